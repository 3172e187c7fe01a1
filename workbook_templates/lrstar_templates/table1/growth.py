"""Both ratios as n grows: the paper's §3, §6 and appendix."""

from lrstar.files import look
from lrstar_templates import steps, styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.steps import once

_READY = "truth_is_given"
_SIZES = (1, 2, 4, 8, 16, 25, 36, 50, 75, 100)
_TOP = 10
_LAST = _TOP + len(_SIZES) - 1
_INPUTS = (
    ("Which is true: H1 (c − Δ) or H2 (c + Δ)", "H1", "true_hypothesis", styles.one_of("H1", "H2")),
    ("Distance of the true mean from c, Δ", 0.9, "true_distance", styles.ABOVE_ZERO),
    ("σ of one observation", 3, "true_sigma", styles.ABOVE_ZERO),
)
_LESSONS = (
    "The paper's §3 and §6: as n grows, both ratios head for infinity if H1 is true, "
    "and for 0 if H2 is. "
    "Per observation their logs come to agree, at 2Δ²/σ² in size, although LR* does not know Δ. "
    "The price is a wider spread.",
    "The appendix gives a mean of 2 + 2nΔ²/σ² and a variance of 8 + 16nΔ²/σ². "
    "Those belong to the size of ln LR*, without its sign. They fit ln LR* itself only once n is "
    "so large that the sample mean seldom falls on the wrong side of c.",
)


def draw(book: Book) -> None:
    page = Page(book, "As n grows", [2, 8, 14, 14, 14, 2, 14, 14, 14, 2, 17, 17])
    page.head(
        "Both ratios as n grows",
        "What to expect of their natural logs, over many samples. "
        "LR_12 is told the distance Δ; LR* estimates it.",
    )
    for row, (label, value, name, accepts) in enumerate(_INPUTS, 4):
        page.put(f"B{row}:D{row}", label, styles.LABEL)
        page.ask(f"E{row}", value, name, accepts)
    steps.define_ready(
        page,
        "A4",
        _READY,
        "true_distance,true_sigma",
        "true_distance>0",
        "true_sigma>0",
        'OR(true_hypothesis="H1",true_hypothesis="H2")',
    )
    from_c = once(_READY, 'IF(true_hypothesis="H1",-1,1)*true_distance')
    page.put("A5", from_c, styles.UNSEEN, "true_offset")
    page.put("G4:L6", _LESSONS[0], styles.FINDING)
    steps.prompt(page, page.across(7), _READY, "A yellow cell is empty or out of bounds.")
    _table(page)
    page.put(page.across(_LAST + 2), _LESSONS[1], styles.FINDING, height=36)
    _chart(page, "B", "CG", "The logs grow in step with n", "Mean of the log")
    _chart(page, "H", "EI", "Per observation, they come to agree", "Mean of the log ÷ n")


def _table(page: Page) -> None:
    page.put("B9", "n", styles.NUMBER_HEADING)
    three = ["Mean", "Variance", "Mean ÷ n"]
    for first, final, title, headings, call in (
        ("C", "E", "ln LR_12", three, "LR_MOMENTS(c − Δ, c + Δ, σ, n)"),
        ("G", "I", "ln LR*", three, "LRSTAR_MOMENTS(true mean, c, σ, n)"),
        ("K", "L", "Its size, |ln LR*|", three[:2], "LRSTAR_MOMENTS(…), cells 3 and 4"),
    ):
        page.section(f"{first}8:{final}8", title)
        page.row(f"{first}9", headings, styles.NUMBER_HEADING)
        page.cite(f"{first}{_LAST + 1}:{final}{_LAST + 1}", call)
    for row, size in enumerate(_SIZES, _TOP):
        page.put(f"B{row}", size, styles.VALUE)
        fixed = f"LR_MOMENTS(-true_distance,true_distance,true_sigma,B{row})"
        star = f"LRSTAR_MOMENTS(true_offset,0,true_sigma,B{row})"
        formulas = {
            "C": f"-SIGN(true_offset)*INDEX({fixed},1,1)",  # the function takes H1 to be true
            "D": f"INDEX({fixed},1,2)",
            "E": f"C{row}/B{row}",
            **{column: f"INDEX({star},1,{place})" for place, column in enumerate("GHKL", 1)},
            "I": f"G{row}/B{row}",
        }
        for column, formula in formulas.items():
            page.put(f"{column}{row}", once(_READY, formula), styles.THREE_PLACES)


def _chart(page: Page, at: str, columns: str, title: str, measure: str) -> None:
    chart, sizes = page.scatter(), page.series(f"B{_TOP}:B{_LAST}")
    for column, name, colour in zip(
        columns, ("LR_12", "LR*"), (look.BLUE, look.VERMILION), strict=True
    ):
        look.add_line(chart, name, sizes, page.series(f"{column}{_TOP}:{column}{_LAST}"), colour)
    chart.set_x_axis(
        look.axis("Observations, n", min=0, max=_SIZES[-1], num_format="0", label_position="low")
    )
    chart.set_y_axis(look.axis(measure, num_format="General"))
    look.finish(chart, title, 470, 290)
    page.place(f"{at}{_LAST + 3}", chart, f"{measure} against n, for LR_12 and LR*")
