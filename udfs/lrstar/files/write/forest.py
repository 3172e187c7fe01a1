"""Forest sheets: names and numbers in cells, and beside them a native chart, row for row."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd
from xlsxwriter.utility import quote_sheetname, xl_range_abs

from lrstar.files import look
from lrstar.files.write import page
from lrstar.phrases import listed, typed
from lrstar.studies.analysis import Analysis
from lrstar.studies.columns import RESULT_COLUMNS
from lrstar.studies.describe.findings import Line
from lrstar.studies.show.forests import Forest, Row, forests

MOST_STUDIES = 80
MOST_CHARTS = 5
_NUMBERS = (*RESULT_COLUMNS, "weight_common", "weight_random")
_TOP = 3  # the first row of the plot, under the title, the note and the header
_CHART_COLUMN, _DATA_COLUMN = 1, 9  # the chart's own data lie outside the printed area
_CHART_WIDTH, _ROW_HEIGHT, _AXIS_ROWS = 340, 21, 3  # pixels, pixels, rows
_ROWS_ON_A_PAGE = 90
# The colour and marker of each kind of row.
_MARKS = {
    "study": (look.BLUE, "square"),
    "common": (look.VERMILION, "diamond"),
    "random": (look.VERMILION, "diamond"),
    "prediction": (look.GREY, "none"),
}


def add_forest_sheets(book: Any, analysis: Analysis) -> list[Line]:
    """One for each of the first outcomes. Gives their line for the list of sheets."""
    found = list(islice(forests(analysis), MOST_CHARTS + 1))
    titles: list[str] = []
    lacks_some = len(found) > MOST_CHARTS
    for forest in found[:MOST_CHARTS]:
        if forest.studies > MOST_STUDIES:
            lacks_some = True
        elif any(each.is_pooled for each in forest.groups) and any(_drawn(forest)):
            titles.append(f"Forest {len(titles) + 1}" if len(found) > 1 else "Forest")
            _add_sheet(book, titles[-1], forest)
    words = [f"Each study and the pooled results, on {listed(titles)}."] if titles else []
    words += [
        f"Only the first {MOST_CHARTS} outcomes are drawn here, and only with up to "
        f"{MOST_STUDIES} studies. For a plot to publish, use --figure."
    ] * lacks_some
    return [("Forest", " ".join(words))] if words else []


def _drawn(forest: Forest) -> list[bool]:
    """Whether an axis could hold each row's interval."""
    ends = np.array([(row.lower, row.upper) for row in forest.rows]).reshape(-1, 2)
    is_held = abs(ends) < 1e300
    if forest.measure.is_ratio:
        is_held &= ends > 1e-300
    return [all(pair) for pair in is_held.tolist()]


def _add_sheet(book: Any, title: str, forest: Forest) -> None:
    sheet, rows, last = page.add_page(book, title), forest.rows, len(_NUMBERS) + _CHART_COLUMN
    sheet.hide_gridlines(2)
    names = max(len(row.label) for row in rows if row.kind != "heading")
    sheet.set_column(0, 0, max(names, 20) + 3)
    sheet.set_column_pixels(_CHART_COLUMN, _CHART_COLUMN, _CHART_WIDTH)
    sheet.set_column(_CHART_COLUMN + 1, last, 11)
    heading = forest.title or "Each study, and all pooled"
    sheet.merge_range(0, 0, 0, last, "")
    sheet.set_row(0, 1.3 * page.height_for(heading, 90))
    page.write_cell(sheet, 0, 0, heading, book.add_format(page.TITLE | {"text_wrap": True}))
    note = f"{_caption(forest)}, with its 95% confidence interval."
    note += "" if forest.c is None else f" The dashed line is at {typed(forest.c)}."
    page.write_cell(sheet, 1, 0, note, book.add_format(page.NOTE))
    _write_rows(book, sheet, rows)
    bottom = _TOP + len(rows) + _AXIS_ROWS
    for row in range(_TOP, bottom):  # of one fixed height, which keeps the chart in step
        sheet.set_row_pixels(row, _ROW_HEIGHT)
    description = {"description": f"Forest plot of the numbers beside it. {note}"}
    sheet.insert_chart(_TOP, _CHART_COLUMN, _chart(book, sheet, forest), description)
    sheet.print_area(0, 0, bottom, last)
    sheet.fit_to_pages(1, 1 + len(rows) // _ROWS_ON_A_PAGE)


def _caption(forest: Forest) -> str:
    return forest.measure.name[0].upper() + forest.measure.name[1:]


def _write_rows(book: Any, sheet: Any, rows: list[Row]) -> None:
    numbers = pd.DataFrame(
        [(row.result, row.lower, row.upper, *row.weights) for row in rows], columns=list(_NUMBERS)
    )
    numbers.loc[[row.kind == "prediction" for row in rows], "result"] = np.nan
    sheet.set_row(_TOP - 1, 32)
    sheet.write_row(_TOP - 1, 0, [look.HEADINGS["study"], ""], book.add_format(page.HEADER))
    headings = [look.HEADINGS[name] for name in _NUMBERS]
    header = book.add_format(page.HEADER | {"align": "right", "text_wrap": True})
    sheet.write_row(_TOP - 1, _CHART_COLUMN + 1, headings, header)
    looks: dict[str, dict[str, Any]] = {
        "heading": {"bold": True, "font_color": look.NAVY, "bg_color": look.PALE},
        "study": {},
        "common": {"bold": True},
        "random": {"bold": True},
        "prediction": page.NOTE,
    }
    columns = {0: ([row.label for row in rows], dict[str, Any]())}
    for column, (_, cells) in enumerate(numbers.items(), _CHART_COLUMN + 1):
        columns[column] = cells.tolist(), page.digits(cells)
    for column, (values, digits) in columns.items():
        styles = {
            kind: book.add_format({"valign": "vcenter", **each, **digits})
            for kind, each in looks.items()
        }
        for at, (row, value) in enumerate(zip(rows, values, strict=True), _TOP):
            page.write_cell(sheet, at, column, value, styles[row.kind])
            if row.kind == "heading" and not column:
                sheet.write_blank(at, _CHART_COLUMN, None, styles[row.kind])


def _chart(book: Any, sheet: Any, forest: Forest) -> Any:
    rows, chart, grey = forest.rows, book.add_chart({"type": "scatter"}), book.add_format(page.NOTE)
    drawn = {len(rows) - at - 0.5: rows[at] for at in np.flatnonzero(_drawn(forest)).tolist()}
    sheet.write_string(_TOP - 2, _DATA_COLUMN, "What the chart draws", grey)
    sheet.write_row(_TOP - 1, _DATA_COLUMN, look.Whiskers._fields, grey)
    free = _TOP

    def stored(points: Sequence[tuple[float, ...]]) -> list[str]:
        """Writes them, and gives a reference to each of their columns."""
        nonlocal free
        first, free = free, free + len(points)
        for at, point in enumerate(points, first):
            sheet.write_row(at, _DATA_COLUMN, point, grey)
        columns = range(_DATA_COLUMN, _DATA_COLUMN + len(points[0]))
        return [
            f"={quote_sheetname(sheet.name)}!{xl_range_abs(first, each, free - 1, each)}"
            for each in columns
        ]

    # A prediction from few studies is so wide that it would squeeze them: it may run off the axis.
    framed = [row for row in drawn.values() if row.kind != "prediction"]
    ends = [end for row in framed for end in (row.lower, row.upper)]
    if (c := forest.c) is not None:
        ends.append(c)
        x, y = stored([(c, 0), (c, len(rows))])
        look.add_line(chart, "c", x, y, look.GREY, dashed=True)
    for kind, (colour, marker) in _MARKS.items():
        if points := [
            (row.result, height, row.result - row.lower, row.upper - row.result)
            for height, row in drawn.items()
            if row.kind == kind
        ]:
            look.add_whiskers(chart, kind, look.Whiskers(*stored(points)), colour, marker)

    base = (2 if max(ends) / min(ends) < 50 else 10) if forest.measure.is_ratio else None
    left, right = _axis_ends(min(ends), max(ends), base)
    ticks = {"log_base": base, "major_unit": 2 if base == 2 else None}  # Calc ignores the base
    chart.set_x_axis(
        look.axis(_caption(forest), min=left, max=right, num_format="General", **ticks)
    )
    chart.set_y_axis(
        {"min": 0, "max": len(rows), "visible": False, "major_gridlines": {"visible": False}}
    )
    clear = {"border": {"none": True}, "fill": {"none": True}}
    share = len(rows) / (len(rows) + _AXIS_ROWS)
    # XlsxWriter refuses a y of exactly 0.
    chart.set_plotarea({**clear, "layout": {"x": 0.07, "y": 1e-6, "width": 0.86, "height": share}})
    chart.set_chartarea(clear)
    chart.set_title({"none": True})
    chart.set_legend({"none": True})
    chart.set_size({"width": _CHART_WIDTH, "height": _ROW_HEIGHT * (len(rows) + _AXIS_ROWS)})
    return chart


def _axis_ends(lowest: float, highest: float, log_base: int | None) -> tuple[float, float]:
    """Round numbers just outside the data."""
    if log_base:
        first, last = np.log([lowest, highest]) / np.log(log_base)
        return log_base ** np.floor(first), log_base ** np.ceil(last)
    step = 10 ** np.floor(np.log10((highest - lowest) or 1))
    return step * np.floor(lowest / step), step * np.ceil(highest / step)
