"""A sheet with a native forest chart of support intervals, for a table of readable size."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from xlsxwriter.utility import quote_sheetname, xl_range_abs

from lrstar.files import look
from lrstar.phrases import typed
from lrstar.studies.analysis import Analysis
from lrstar.studies.codes import Rows
from lrstar.studies.compute.evidence import effects_in, support_interval
from lrstar.studies.compute.pooling import Pooled
from lrstar.studies.tidy.table import text_of
from lrstar.studies.vocabulary.measures import Measure

SUPPORT_K = 8
MOST_ROWS = 80
MOST_CHARTS = 20
_WIDTH = 820
_DATA_COLUMN = 14  # to the right of the chart


def add_forest_sheets(book: Any, analysis: Analysis) -> None:
    """One for each of the first outcomes."""
    pooled = analysis.pooled
    if pooled is None:
        return
    outcomes = (
        pooled.table["outcome"][::2] if "outcome" in pooled.keys else [""] * len(pooled.outcomes)
    )
    of_pool, labels = pd.factorize(np.array(outcomes, object))
    for number, label in enumerate(labels[:MOST_CHARTS]):
        title = f"Forest {number + 1}" if len(labels) > 1 else "Forest"
        _add_sheet(book, title, label, analysis, pooled, np.flatnonzero(of_pool == number))


@np.errstate(all="ignore")
def _add_sheet(
    book: Any, title: str, outcome: str, analysis: Analysis, pooled: Pooled, pools: Rows
) -> None:
    measure = pooled.measure_of(pools[0])
    members = np.flatnonzero(np.isin(analysis.reading.pools.of_row, pools))
    if measure is None or len(members) + 2 * len(pools) > MOST_ROWS:
        return
    labels = map(analysis.reading.studies.label, members.tolist())
    studies = list(_rows(labels, measure, analysis.results.iloc[members]))
    results = pooled.table.iloc[np.column_stack([2 * pools, 2 * pools + 1]).ravel()]
    groups = [key for key in pooled.keys if key != "outcome"]
    names = [
        (", ".join(filter(None, (text_of(row[key]) for key in groups))) or "Pooled") + f": {model}"
        for row, model in zip(results.to_dict("records"), results["model"], strict=True)
    ]
    rows = studies + list(_rows(names, measure, results))
    if not studies or len(rows) == len(studies):
        return

    c = next(each.hypotheses.c for each in analysis.computed if each.part.way.measure == measure)
    marks = [] if c is None or np.ndim(c) else [float(c)]
    ends = [end for _, _, lower, upper in rows for end in (lower, upper)] + marks
    base = (2 if max(ends) / min(ends) < 50 else 10) if measure.is_ratio else None
    left, right = _axis_ends(min(ends), max(ends), base)
    sheet = book.add_worksheet(title)
    sheet.hide_gridlines(2)
    sheet.set_column(_DATA_COLUMN, _DATA_COLUMN, 28)
    headings = (
        "Study",
        measure.name,
        "lower",
        "upper",
        "below",
        "above",
        "height",
        "left",
        "c",
        "c height",
    )
    sheet.write_row(0, _DATA_COLUMN, headings, book.add_format({"bold": True}))
    top = len(rows) + 1
    for row, (label, centre, lower, upper) in enumerate(rows, 1):
        sheet.write_string(row, _DATA_COLUMN, look.literal(label[:36]))
        line = [*marks, top * (row - 1)] if marks and row <= 2 else []
        numbers = (centre, lower, upper, centre - lower, upper - centre, top - row, left, *line)
        sheet.write_row(row, _DATA_COLUMN + 1, numbers)

    def cells(heading: str, first: int, last: int) -> str:
        column = _DATA_COLUMN + (1 if heading == "centre" else headings.index(heading))
        return f"={quote_sheetname(title)}!{xl_range_abs(first, column, last, column)}"

    def whiskers(first: int, last: int) -> look.Whiskers:
        return look.Whiskers(*(cells(each, first, last) for each in look.Whiskers._fields))

    chart = book.add_chart({"type": "scatter"})
    look.add_forest_rows(chart, whiskers(1, len(studies)), whiskers(len(studies) + 1, len(rows)))
    if marks:
        look.add_line(chart, "c", cells("c", 1, 2), cells("c height", 1, 2), look.GREY, dashed=True)
    for row in range(1, top):
        look.add_row_label(chart, *(cells(each, row, row) for each in ("Study", "left", "height")))

    caption = f"{measure.name.capitalize()}, with its 1/{SUPPORT_K} support interval"
    caption += f" (dashed: {typed(marks[0])})" if marks else ""
    chart.set_x_axis(look.axis(caption, min=left, max=right, num_format="General", log_base=base))
    height = 130 + 22 * len(rows)
    # The space keeps a title that starts with = from being taken for a formula.
    look.frame_forest(chart, f" {outcome or 'Each study, and all pooled'}", top, _WIDTH, height)
    sheet.insert_chart(0, 0, chart, {"x_offset": 8, "y_offset": 8})
    sheet.print_area(0, 0, height // 20 + 1, _DATA_COLUMN - 1)
    sheet.fit_to_pages(1, 1)


def _rows(
    labels: Iterable[str], measure: Measure, results: pd.DataFrame
) -> Iterator[tuple[str, float, float, float]]:
    effects = effects_in(results)
    centres, ends = (
        measure.scale.from_effect(effects.effect),
        support_interval(measure, effects, SUPPORT_K),
    )
    for label, centre, lower, upper in zip(labels, centres, *ends, strict=True):
        if measure.scale.domain.contains(np.array([lower, upper])).all():
            yield label, centre, lower, upper


def _axis_ends(lowest: float, highest: float, log_base: int | None) -> tuple[float, float]:
    """Round numbers just outside the data."""
    if log_base:
        first, last = np.log([lowest, highest]) / np.log(log_base)
        return log_base ** np.floor(first), log_base ** np.ceil(last)
    step = 10 ** np.floor(np.log10((highest - lowest) or 1))
    return step * np.floor(lowest / step), step * np.ceil(highest / step)
