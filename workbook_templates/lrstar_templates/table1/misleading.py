"""How often LR* misleads."""

from lrstar.files import look
from lrstar_templates import steps, styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.steps import once

_READY = "k_is_given"


def draw(book: Book) -> None:
    page = Page(book, "How often it misleads", [2, 21, 10, 10, 10, 2, 10, 10, 10, 3, 80])
    page.head(
        "How often does LR* mislead?",
        "Evidence misleads when it reaches k for the wrong hypothesis. "
        "The table gives the chance that it reaches k for each side. "
        "The fixed hypotheses are the true mean and its mirror image in c.",
    )
    page.put("B4:C4", "Count a ratio that reaches k =", styles.LABEL)
    page.ask("D4", 8, "good_evidence", styles.ABOVE_ONE)
    steps.define_ready(page, "A4", _READY, "good_evidence", "good_evidence>1")
    steps.prompt(page, "G4:I4", _READY, "Type a k above 1.")
    page.section("C5:E5", "LR*")
    page.section("G5:I5", "Two fixed hypotheses")
    page.put("B6", "Standard errors from\nc to the true mean", styles.NUMBER_HEADING, height=32)
    distances = [step / 5 for step in range(16)]
    last = 6 + len(distances)
    for row, distance in enumerate(distances, 7):
        page.put(f"B{row}", distance, styles.digits("0.0"))
    for first, final, call in (
        ("C", "E", f"LRSTAR_MISLEADING(B7:B{last},0,1,1,good_evidence)"),
        ("G", "I", f"LR_MISLEADING(B7:B{last},-B7:B{last},1,1,good_evidence)"),
    ):
        page.row(
            f"{first}6", ["Wrong\nside", "Neither\nside", "Right\nside"], styles.NUMBER_HEADING
        )
        page.array(f"{first}7:{final}{last}", once(_READY, call), styles.PERCENT)
        page.cite(f"{first}{last + 1}:{final}{last + 1}", call.partition("(")[0] + "(…)")

    chart, x = page.scatter(), page.series(f"B7:B{last}")
    look.add_line(chart, "LR*", x, page.series(f"C7:C{last}"), look.VERMILION)
    look.add_line(
        chart,
        "Two fixed hypotheses",
        x,
        page.series(f"G7:G{last}"),
        look.BLUE,
    )
    chart.set_x_axis(
        look.axis(
            "Distance of the true mean from c, in standard errors", min=0, max=3, num_format="0.0"
        )
    )
    chart.set_y_axis(look.axis("Chance of misleading evidence", min=0, num_format="0%"))
    look.finish(chart, "LR* misleads most when the true mean is close to c", 565, 385)
    page.place(
        "K5", chart, "The chance of misleading evidence for LR* and for a ratio of fixed hypotheses"
    )
    page.put(
        f"K{last - 2}:K{last}",
        once(
            _READY,
            '"LR* reaches "&good_evidence&" for the wrong side up to "&FIXED(100*C7,'
            '1)&"% of the time, at any n. '
            'For two fixed hypotheses the most is "&FIXED(100*'
            'NORM.S.DIST(-SQRT(2*LN(good_evidence)),TRUE),1)&"%. '
            'So quote the p-value beside every LR*."',
        ),
        styles.FINDING,
    )
