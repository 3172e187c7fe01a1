"""The paper's Table 1 and Figure 1."""

from lrstar.files import look
from lrstar_templates import charts, styles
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
_FIGURE_POINTS = 31


def draw(book: Book) -> Page:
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
    page.sheet.set_row(13, 26)
    page.cite("K14:L14", "LRSTAR_INV(LR*)")
    for row, (label, words) in enumerate(_DIFFERENCES, 15):
        page.put(f"B{row}:C{row}", label, {**styles.LABEL, **styles.STRONG}, height=36)
        page.put(f"D{row}:L{row}", words, {**styles.LABEL, **styles.PROSE})
    return page


def draw_figure(points: Page, table: Page) -> None:
    """Takes columns K to N of `points`."""
    points.row("K4", ["|z|", "Posterior", "p-value", "Printed |z|"], styles.NUMBER_HEADING)
    last = 4 + _FIGURE_POINTS
    for step, row in enumerate(range(5, last + 1)):
        points.put(f"K{row}", step / 10, styles.TWO_PLACES)
        points.put(f"M{row}", f"=NORM.S.DIST(K{row},TRUE)", styles.THREE_PLACES)
    points.array(f"L5:L{last}", f"=POSTERIOR(LRSTAR(-K5:K{last},0,1,1))", styles.THREE_PLACES)
    for row, (z, *_) in enumerate(PRINTED, 5):
        points.put(f"N{row}", abs(z), styles.TWO_PLACES)

    chart, sizes = charts.scatter(points), points.series(f"K5:K{last}")
    look.add_line(chart, "Posterior from LR*", sizes, points.series(f"L5:L{last}"), look.VERMILION)
    look.add_line(chart, "The paper's p-value", sizes, points.series(f"M5:M{last}"), look.BLUE)
    printed = points.series(f"N5:N{4 + len(PRINTED)}")
    look.add_points(chart, "Table 1's posteriors", printed, table.series("E6:E13"), look.VERMILION)
    look.add_points(
        chart, "Table 1's p-values", printed, table.series("D6:D13"), look.BLUE, "square"
    )
    chart.set_x_axis(look.axis("|z|: standard errors below c", min=0, max=3, num_format="0.0"))
    chart.set_y_axis(look.axis("Probability", min=0.5, max=1, major_unit=0.1, num_format="0.0"))
    look.finish(chart, "Figure 1. The posterior from LR* climbs faster than the p-value", 775, 330)
    table.place("B19", chart, "The posterior probability and the p-value against the size of z")
