"""The paper's Table 1 and Figure 1, one's own study, and how often LR* misleads."""

from lrstar.files import look
from lrstar_templates import styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page

# z, LR*, p-value and posterior, from Table 1 of Derryberry and Bimali.
PRINTED = (
    (0.00, 1.000, 0.50, 0.50),
    (-0.45, 1.500, 0.674, 0.60),
    (-0.65, 2.333, 0.742, 0.70),
    (-0.83, 4.000, 0.797, 0.80),
    (-1.05, 9.000, 0.853, 0.90),
    (-1.21, 19.00, 0.887, 0.95),
    (-1.52, 99.00, 0.936, 0.99),
    (-1.62, 199.0, 0.947, 0.995),
)
_DIFFERENCES = (
    (
        "Why LR* differs",
        "The rows were worked back from round posteriors, and z was then shortened to two places. "
        "Start from the posterior, and the printed LR* returns exactly.",
    ),
    (
        "The last two rows",
        "LR* grows fast, so the second place of z matters: −1.52 gives 101.58, not 99. "
        "An LR* of 199 needs z = −1.6269, which rounds to −1.63.",
    ),
    (
        "The p-value",
        "The paper's is P(Z ≥ z), large when the data favour H1. It is also the probability of "
        "H1 under a flat prior. lrstar's one-sided p-value is 1 minus this.",
    ),
)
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
_DATA = "sample_mean,dividing_value,sigma,sample_size,side"
_STAKES = "prior_h1,loss_i,loss_ii,TRUE"
_FINDINGS = (
    ("z", "(sample_mean-dividing_value)/sigma*SQRT(sample_size)", styles.THREE_PLACES),
    ("LR*", f"LRSTAR({_DATA})", styles.RATIO),
    ("Its natural log", f"LRSTAR({_DATA},TRUE)", styles.THREE_PLACES),
    ("One-sided p-value", 'NORM.S.DIST(IF(side="less",F5,-F5),TRUE)', styles.RATIO),
    ("The cautious ratio, with a flat prior", f"BAYESFACTOR_SIDE({_DATA})", styles.RATIO),
    ("Posterior probability of H1", "POSTERIOR(log_lrstar,prior_h1,TRUE)", styles.PERCENT),
    (
        "Risk of deciding against H1",
        f"INDEX(BAYESRISK(log_lrstar,{_STAKES}),1,1)",
        styles.THREE_PLACES,
    ),
    ("Risk of deciding H1", f"INDEX(BAYESRISK(log_lrstar,{_STAKES}),1,2)", styles.THREE_PLACES),
    ("Decision", f"BAYESDECIDE(log_lrstar,{_STAKES})", {**styles.VALUE, **styles.STRONG}),
)
_REPORT_HEIGHTS = (19,) * 7 + (34,) + (19,) * 7 + (34, 34, 50, 50)
_FIGURE_POINTS = 31


def draw(book: Book) -> None:
    table = _table(book)
    _own_study(book)
    _misleading(book)
    _figure(book, table)


def _table(book: Book) -> Page:
    page = Page(book, "Table 1", [2, 9, 10, 10, 12, 2, 10, 10, 12, 2, 13, 13], landscape=False)
    page.head(
        "Table 1, recomputed",
        "Derryberry and Bimali's comparison of p-values and posteriors, for H1: μ < c "
        "against μ > c.",
    )
    for address, title in (
        ("B4:E4", "As printed"),
        ("G4:I4", "From the printed z"),
        ("K4:L4", "Back from the posterior"),
    ):
        page.section(address, title)
    page.row("B5", ["z", "LR*", "p-value", "Posterior"], styles.NUMBER_HEADING)
    page.row("G5", ["LR*", "p-value", "Posterior"], styles.NUMBER_HEADING)
    page.row("K5", ["LR*", "z"], styles.NUMBER_HEADING)
    three, four = styles.THREE_PLACES, styles.digits("0.0000")
    for row, printed in enumerate(PRINTED, 6):
        page.row(f"B{row}", list(printed), [styles.TWO_PLACES, three, three, three])
        forward = [f"=LRSTAR(B{row},0,1,1)", f"=NORM.S.DIST(-B{row},TRUE)", f"=POSTERIOR(G{row})"]
        page.row(f"G{row}", forward, three)
        page.row(f"K{row}", [f"=E{row}/(1-E{row})", f"=LRSTAR_INV(K{row})"], [three, four])
    page.highlight("G6:G13", "ABS(G6/C6-1)>0.02", styles.FOR_H1)
    page.put("B14:E14", "Shaded: more than 2% from the printed ratio.", styles.NOTE)
    page.cite("G14:I14", "LRSTAR(z,0,1,1), =POSTERIOR(LR*)")
    page.cite("K14:L14", "LRSTAR_INV(LR*)")
    for row, (label, words) in enumerate(_DIFFERENCES, 15):
        page.put(f"B{row}:C{row}", label, {**styles.LABEL, **styles.STRONG}, height=36)
        page.put(f"D{row}:L{row}", words, {**styles.LABEL, **styles.PROSE})
    return page


def _figure(book: Book, shown_on: Page) -> None:
    page = Page(book, "Chart data", [2, 12, 14, 14, 14], landscape=False)
    page.head("Chart data", "The points of Figure 1.")
    page.row("B4", ["|z|", "Posterior", "p-value"], styles.NUMBER_HEADING)
    last = 4 + _FIGURE_POINTS
    for step in range(_FIGURE_POINTS):
        page.put(f"B{5 + step}", step / 10, styles.TWO_PLACES)
        page.put(f"D{5 + step}", f"=NORM.S.DIST(B{5 + step},TRUE)", styles.THREE_PLACES)
    page.array(f"C5:C{last}", f"=POSTERIOR(LRSTAR(-B5:B{last},0,1,1))", styles.THREE_PLACES)

    chart, z = page.scatter(), page.series(f"B5:B{last}")
    look.add_line(chart, "Posterior from LR*", z, page.series(f"C5:C{last}"), look.VERMILION)
    look.add_line(chart, "The paper's p-value", z, page.series(f"D5:D{last}"), look.BLUE)
    chart.set_x_axis(look.axis("|z|: standard errors below c", min=0, max=3, num_format="0.0"))
    chart.set_y_axis(look.axis("Probability", min=0.5, max=1, major_unit=0.1, num_format="0.0"))
    look.finish(chart, "Figure 1. The posterior from LR* climbs faster than the p-value", 775, 330)
    shown_on.place("B19", chart, "The posterior probability and the p-value against the size of z")


def _own_study(book: Book) -> None:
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
    page.section("E4:F4", "What it shows")
    (_report if book.edition.has("LRSTAR_REPORT") else _findings)(page)


def _findings(page: Page) -> None:
    """The report's numbers, for an edition that has no reports."""
    for row, (label, call, style) in enumerate(_FINDINGS, 5):
        page.put(f"E{row}", label, styles.LABEL)
        page.put(f"F{row}", f'=IFERROR({call},"out of range")', {**style, "align": "left"})
        page.cite(f"G{row}", call)
    page.book.define("log_lrstar", page.reference("F7"))
    page.sheet.set_column("F:F", 14)
    page.sheet.set_column("G:G", 66)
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
    page.array(f"E5:F{last}", f"=LRSTAR_REPORT({arguments})", [styles.LABEL, words])
    page.highlight(f"E5:F{last}", '$E5&""="Decision"', {**styles.FOR_H0, **styles.STRONG})
    page.highlight(
        f"F5:F{last}", "IF(ISNUMBER(F5),OR(ABS(F5)<0.001,F5>1000000))", {"num_format": "0.00E+00"}
    )


def _misleading(book: Book) -> None:
    page = Page(book, "How often it misleads", [2, 16, 13, 9, 9, 2, 13, 9, 9, 3, 78])
    page.head(
        "How often does LR* mislead?",
        "Evidence misleads when it reaches k for the wrong hypothesis.",
    )
    page.put("B4:C4", "Good evidence is a ratio of k =", styles.LABEL)
    page.ask("D4", 8, "good_evidence", styles.ABOVE_ONE)
    page.section("C5:E5", "LR*")
    page.section("G5:I5", "Two fixed hypotheses")
    page.put("B6", "True mean, SEs from c", styles.NUMBER_HEADING, height=32)
    distances = [step / 5 for step in range(16)]
    last = 6 + len(distances)
    for row, distance in enumerate(distances, 7):
        page.put(f"B{row}", distance, styles.digits("0.0"))
    for first, final, call in (
        ("C", "E", f"LRSTAR_MISLEADING(B7:B{last},0,1,1,good_evidence)"),
        ("G", "I", f"LR_MISLEADING(B7:B{last},-B7:B{last},1,1,good_evidence)"),
    ):
        page.row(f"{first}6", ["Misleading", "Weak", "Strong"], styles.NUMBER_HEADING)
        page.array(f"{first}7:{final}{last}", f"={call}", styles.PERCENT)
        page.cite(f"{first}{last + 1}:{final}{last + 1}", call.partition("(")[0] + "(…)")

    chart, x = page.scatter(), page.series(f"B7:B{last}")
    look.add_line(chart, "LR*", x, page.series(f"C7:C{last}"), look.VERMILION)
    look.add_line(
        chart,
        "The true mean against its mirror image in c",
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
        '="LR* reaches "&good_evidence&" for the wrong side up to "&FIXED(100*C7,'
        '1)&"% of the time, at any n. '
        'For two fixed hypotheses the most is "&FIXED(100*NORM.S.DIST(-SQRT(2*LN(good_evidence)),'
        'TRUE),1)&"%. So quote the p-value beside every LR*."',
        styles.FINDING,
    )
