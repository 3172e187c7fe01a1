"""A sheet with the results of each pool in the summary, with each study left out in turn."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from lrstar.files import look
from lrstar.files.write import page
from lrstar.studies.analysis import Analysis
from lrstar.studies.columns import RESULT_COLUMNS
from lrstar.studies.compute.firmness import MOST_LEFT_OUT, without_each
from lrstar.studies.compute.pooling import Pooled
from lrstar.studies.describe.findings import MODEL_NAMES, Line
from lrstar.studies.describe.weighing import Weighing, weighings
from lrstar.studies.tidy.table import text_of

TITLE = "Each left out"
_NAME_WIDTH, _NUMBER_WIDTH, _WORDS_WIDTH = 34, 12, 27
_ROWS_ON_A_PAGE = (52, 32)  # upright, and on its side
_PAGE_WIDTH = 125  # in characters, beyond which an upright page would be too small to read


def add_left_out_sheet(book: Any, analysis: Analysis, most_pools: int) -> list[Line]:
    """Gives its line for the list of sheets, or none if no study can be left out."""
    tables = [
        table
        for name, pooled, pool in _shown_pools(analysis, most_pools)
        for table in _tables(name, analysis, pooled, pool)
    ]
    if not tables:
        return []
    sheet = page.add_page(book, TITLE)
    sheet.hide_gridlines(2)
    sheet.fit_to_pages(1, 0)
    numbers, widest = len(RESULT_COLUMNS) + 1, max(table.shape[1] for _, table in tables)
    widths = [_NAME_WIDTH, *[_NUMBER_WIDTH] * numbers, *[_WORDS_WIDTH] * (widest - numbers - 1)]
    for column, width in enumerate(widths):
        sheet.set_column(column, column, width)
    if is_wide := sum(widths) > _PAGE_WIDTH:
        sheet.set_landscape()
    sheet.write_string(0, 0, "With each study left out in turn", book.add_format(page.TITLE))
    note = f"For the pools on the sheet Summary that have 2 to {MOST_LEFT_OUT} studies."
    sheet.write_string(1, 0, note, book.add_format(page.NOTE))
    row, breaks = 3, [0]
    for caption, table in tables:
        if row > 3 and row + len(table) + 2 - breaks[-1] > _ROWS_ON_A_PAGE[is_wide]:
            breaks.append(row)  # so that a table keeps its header
        sheet.merge_range(row, 0, row, widest - 1, "")
        sheet.set_row(row, page.height_for(caption, sum(widths)))
        page.write_cell(sheet, row, 0, caption, book.add_format({"bold": True, "text_wrap": True}))
        _write_table(book, sheet, row + 1, table)
        row += len(table) + 3
    sheet.set_h_pagebreaks(breaks[1:])
    return [
        (TITLE, f"Each pooled result above without each of its studies, up to {MOST_LEFT_OUT}.")
    ]


def _shown_pools(analysis: Analysis, most_pools: int) -> Iterator[tuple[str, Pooled, int]]:
    """The first pools, and all groups together for each of their outcomes that has several."""
    if (pooled := analysis.pooled) is None:
        return
    shown = pooled.outcomes[:most_pools]
    for outcome in dict.fromkeys(shown.tolist()):
        for pool in np.flatnonzero(shown == outcome).tolist():
            yield _name(pooled, pool), pooled, pool
        if (pooled.outcomes == outcome).sum() > 1 and (overall := analysis.overall):
            for pool in np.flatnonzero(overall.outcomes == outcome).tolist():
                yield _name(overall, pool, "all groups"), overall, pool


def _name(pooled: Pooled, pool: int, *more: str) -> str:
    cells = {key: text_of(pooled.table[key].iloc[2 * pool]) for key in pooled.keys}
    return ", ".join([*(f"{key}: {cell}" for key, cell in cells.items() if cell), *more])


def _tables(
    name: str, analysis: Analysis, pooled: Pooled, pool: int
) -> Iterator[tuple[str, pd.DataFrame]]:
    """One for each model, under its caption. Its first row has all the studies."""
    without = without_each(pooled, pool)
    measure, hypotheses = pooled.measure_of(pool), pooled.hypotheses_of(pool)
    if without is None or not measure or not hypotheses:
        return
    others = without.to_dict("records")
    for whole in pooled.table.iloc[2 * pool : 2 * pool + 2].to_dict("records"):
        own = [row for row in others if row["model"] == whole["model"]]
        if math.isnan(whole["effect"]) or all(math.isnan(row["effect"]) for row in own):
            continue
        rows = [whole, *own]
        columns = {
            "Left out": ["None", *(analysis.reading.studies.label(row["row"]) for row in own)],
            **{
                column: [row.get(column, math.nan) for row in rows]
                for column in (*RESULT_COLUMNS, "p_two_sided")
            },
        }
        for weighing in weighings(hypotheses, whole):
            columns |= _weighed(weighing, [row[weighing.column] for row in rows])
        caption = f"{MODEL_NAMES[whole['model']]}, {measure.name}"
        yield f"{name}. {caption}" if name else caption, pd.DataFrame(columns)


def _weighed(weighing: Weighing, logs: list[float]) -> dict[str, list[str]]:
    columns = {weighing.ratio: ["" if math.isnan(each) else weighing.amount(each) for each in logs]}
    if weighing.has_stakes and not weighing.is_mere_sign:
        choices = weighing.chooses_h1(np.array(logs)).tolist()
        columns[f"Decision by {weighing.ratio}"] = [
            "" if math.isnan(each) else "turns to " * (h1 != choices[0]) + weighing.side(h1)
            for each, h1 in zip(logs, choices, strict=True)
        ]
    return columns


def _write_table(book: Any, sheet: Any, top: int, table: pd.DataFrame) -> None:
    for column, (name, cells) in enumerate(table.items()):
        style = page.digits(cells) | {"valign": "top"}
        side = {"align": "right"} if "num_format" in style else style
        heading = look.HEADINGS.get(str(name), str(name))
        sheet.write_string(top, column, heading, book.add_format(side | page.HEADER))
        plain = book.add_format(style | {"text_wrap": True})
        whole = book.add_format(style | {"text_wrap": True, "bg_color": look.PALE, "bold": True})
        for row, cell in enumerate(cells.tolist()):
            page.write_cell(sheet, top + 1 + row, column, cell, plain if row else whole)
