"""LR* for one's own study."""

from lrstar_templates import steps, styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.steps import once

HAS_STUDY = "study_is_given"
_HAS_STAKES = "stakes_are_given"
_HAS_ALL = f"{HAS_STUDY}*{_HAS_STAKES}"
_STUDY = (
    ("Sample mean", 9.1, "sample_mean", styles.ANY_NUMBER),
    ("Dividing value, c", 10, "dividing_value", styles.ANY_NUMBER),
    ("σ of one observation", 3, "sigma", styles.ABOVE_ZERO),
    ("Observations, n", 16, "sample_size", styles.COUNT),
    ("Side of c where H1 lies", "less", "side", styles.one_of("less", "greater")),
    ("Prior probability of H1", 0.5, "prior_h1", styles.PROBABILITY),
    ("Loss of a type I error", 1, "loss_i", styles.ABOVE_ZERO),
    ("Loss of a type II error", 1, "loss_ii", styles.ABOVE_ZERO),
)
DATA = "sample_mean,dividing_value,sigma,sample_size,side"
_STAKES = "prior_h1,loss_i,loss_ii,TRUE"
_FINDINGS = (
    ("z", "(sample_mean-dividing_value)/sigma*SQRT(sample_size)", styles.THREE_PLACES),
    ("LR*", f"LRSTAR({DATA})", styles.RATIO),
    ("Its natural log", f"LRSTAR({DATA},TRUE)", styles.THREE_PLACES),
    ("One-sided p-value", 'NORM.S.DIST(IF(side="less",F5,-F5),TRUE)', styles.RATIO),
    ("The cautious ratio, with a flat prior", f"BAYESFACTOR_SIDE({DATA})", styles.RATIO),
    ("Posterior probability of H1", "POSTERIOR(log_lrstar,prior_h1,TRUE)", styles.PERCENT),
    ("Risk of deciding H1", f"INDEX(BAYESRISK(log_lrstar,{_STAKES}),1,2)", styles.THREE_PLACES),
    (
        "Risk of deciding against H1",
        f"INDEX(BAYESRISK(log_lrstar,{_STAKES}),1,1)",
        styles.THREE_PLACES,
    ),
    ("Decision", f"BAYESDECIDE(log_lrstar,{_STAKES})", {**styles.VALUE, **styles.STRONG}),
)
_REPORT_HEIGHTS = (19,) * 7 + (34,) + (19,) * 7 + (34, 34, 50, 50)


def draw(book: Book) -> None:
    page = Page(book, "Your study", [2, 24, 11, 3, 40, 62])
    page.head(
        "Your own study",
        "Type its summary in the yellow cells. If you have a standard error, give it as σ, "
        "with n = 1.",
    )
    page.section("B4:C4", "The study")
    for row, (label, value, name, accepts) in enumerate(_STUDY, 5):
        page.put(f"B{row}", label, styles.LABEL)
        page.ask(f"C{row}", value, name, accepts)
    steps.define_ready(
        page,
        "A5",
        HAS_STUDY,
        "sample_mean,dividing_value,sigma,sample_size",
        "sigma>0",
        steps.is_count("sample_size"),
        'OR(side="less",side="greater")',
    )
    bounds = ("prior_h1>0", "prior_h1<1", "loss_i>0", "loss_ii>0")
    steps.define_ready(page, "A6", _HAS_STAKES, "prior_h1,loss_i,loss_ii", *bounds)
    steps.prompt(page, "B14:C15", _HAS_ALL, "A yellow cell is empty or out of bounds.")
    page.section("E4:F4", "What it shows")
    (_report if book.edition.has("LRSTAR_REPORT") else _findings)(page)


def _findings(page: Page) -> None:
    """The report's numbers, for an edition that has no reports."""
    for row, (label, call, style) in enumerate(_FINDINGS, 5):
        page.put(f"E{row}", label, styles.LABEL)
        formula = steps.formula_of(steps.Step(label, call, "", style=style), _HAS_ALL)
        page.put(f"F{row}", formula, {**style, "align": "left"})
        if call[0].isupper() and not call.startswith("NORM."):  # one of ours
            page.cite(f"G{row}", call)
    page.book.define("log_lrstar", page.reference("F7"))
    page.sheet.set_column("F:F", 14)
    page.sheet.set_column("G:G", 72)
    page.put(
        "E15:G15",
        "LR* is far bolder than a ratio of two fixed hypotheses, so quote the p-value beside it.",
        styles.FINDING,
        height=30,
    )


def _report(page: Page) -> None:
    for row, height in enumerate(_REPORT_HEIGHTS, 4):
        page.sheet.set_row(row, height)
    arguments = ",".join(name for _, _, name, _ in _STUDY)
    words = {
        **styles.digits("#,##0.000"),
        **styles.PROSE,
        "align": "left",
    }
    last = 4 + len(_REPORT_HEIGHTS)
    page.array(f"E5:F{last}", once(_HAS_ALL, f"LRSTAR_REPORT({arguments})"), [styles.LABEL, words])
    page.highlight(f"E5:F{last}", '$E5&""="Decision"', {**styles.FOR_H0, **styles.STRONG})
    page.highlight(
        f"F5:F{last}", "IF(ISNUMBER(F5),OR(ABS(F5)<0.001,F5>1000000))", {"num_format": "0.00E+00"}
    )
