"""Which rows are the table's own."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from lrstar.stats.arithmetic import Flags
from lrstar.studies.codes import Rows
from lrstar.studies.tidy.header import is_data, score_of
from lrstar.studies.tidy.numbers import MISSING
from lrstar.studies.tidy.table import Column, text_of, texts_of

_MOST_TRIED = 5000
_EXCLUDED = re.compile(r"(excluded|not included)( studies| trials)?:?$", re.IGNORECASE)
_CAPTION = re.compile(r"table \w?\d(?!.*cont)|excluded|sensitivity analys", re.IGNORECASE)


def blank_cells(cells: "pd.Series[Any]") -> Flags:
    if cells.dtype.kind in "fiub":
        return cells.isna().to_numpy(bool)
    return (texts_of(cells) == "").to_numpy(bool)


def blank_rows(frame: pd.DataFrame) -> Flags:
    blank = np.ones(len(frame), bool)
    for _, cells in frame.items():
        rows = np.flatnonzero(blank)
        blank[rows] = blank_cells(cells if len(rows) == len(cells) else cells.iloc[rows])
    return blank


def second_table(frame: pd.DataFrame, numeric: Sequence[Column], grid_rows: Rows) -> int:
    """The row where another header begins a second table, or else the number of rows."""
    has_number = np.zeros(len(frame), bool)
    for column in numeric:
        has_number |= ~np.isnan(column.values)
    begun = np.logical_or.accumulate(has_number)
    for row in np.flatnonzero(begun & ~has_number)[:_MOST_TRIED].tolist():
        cells = [text_of(cell) for cell in frame.iloc[row]]
        words = {cell for cell in cells if cell.lower() not in MISSING}
        # Other headers count only after an empty row, or after a title that follows one.
        first = max(row - (1 if has_number[row - 1] else 2), 0)
        after_gap = (np.diff(grid_rows[first : row + 1]) > 1).any()
        caption = min(words) if len(words) == 1 and has_number[row:].any() else ""
        if _EXCLUDED.match(caption) or (after_gap and _CAPTION.match(caption)):
            return int(row)
        if len(words) < 2 or is_data(cells, strictly=True):
            continue
        over_numbers = [text_of(each.cells.iloc[row]) for each in numeric]
        if score_of(over_numbers).is_certain or (after_gap and len(words) > 2):
            return int(row)
    return len(frame)
