"""What the lessons' charts share: a hidden sheet of points, and the picture of a ratio."""

from typing import Any, NamedTuple

from lrstar.files import look
from lrstar_templates import styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.steps import once

_POINTS = 41
_REACH = 4  # standard errors each way


class Hypothesis(NamedTuple):
    label: str
    mean: str  # a cell's name


def hidden_page(book: Book) -> Page:
    page = Page(book, "Chart data", [2, *[13] * 13])
    page.head("Chart data", "The points of this workbook's charts.")
    page.sheet.hide()
    return page


def scatter(page: Page) -> Any:
    chart = page.scatter()
    chart.show_hidden_data()
    return chart


def two_heights(points: Page, ready: str, h1: Hypothesis, rival: Hypothesis) -> Any:
    """Both densities of sample_mean, marked where it fell. Takes columns B to I of `points`."""
    points.row("B4", ["z", h1.label, rival.label, "Density"], styles.NUMBER_HEADING)
    last = 4 + _POINTS
    for step in range(_POINTS):
        row = 5 + step
        z = round(_REACH * (2 * step / (_POINTS - 1) - 1), 6)
        formulas = [f"{each.mean}+B{row}*standard_error" for each in (h1, rival)]
        formulas.append(f"NORM.S.DIST(B{row},FALSE)/standard_error")
        points.row(f"B{row}", [z, *(once(ready, each) for each in formulas)], styles.THREE_PLACES)
    points.row("G4", ["Sample mean", "Line", "Heights"], styles.NUMBER_HEADING)
    for row, end, each in ((5, "0", h1), (6, f"MAX(E5:E{last})", rival)):
        height = f"NORM.DIST(sample_mean,{each.mean},standard_error,FALSE)"
        cells = [once(ready, formula) for formula in ("sample_mean", end, height)]
        points.row(f"G{row}", cells, styles.THREE_PLACES)

    chart, density, observed = scatter(points), points.series(f"E5:E{last}"), points.series("G5:G6")
    look.add_line(chart, h1.label, points.series(f"C5:C{last}"), density, look.ORANGE)
    look.add_line(chart, rival.label, points.series(f"D5:D{last}"), density, look.BLUE)
    look.add_line(chart, "Observed mean", observed, points.series("H5:H6"), look.INK, dashed=True)
    look.add_points(chart, "Heights to divide", observed, points.series("I5:I6"), look.INK)
    chart.set_y_axis(look.axis("Density", min=0, num_format="General", crossing="min"))
    return chart
