"""Rows that lack a cell, so that the values after it may stand in the wrong columns."""

from collections.abc import Iterator, Sequence

import numpy as np

from lrstar.number_text import quoted
from lrstar.stats.arithmetic import Flags
from lrstar.studies.codes import Rows
from lrstar.studies.grid import Grid
from lrstar.studies.tidy.rows import blank_cells
from lrstar.studies.tidy.table import Column

_FAR = 10  # times the largest value of the whole rows


def shifted_rows(
    grid: Grid, header_row: int, grid_rows: Rows, columns: Sequence[Column], kept: Sequence[int]
) -> dict[int, str]:
    """Rows with more or fewer cells than the header. `kept` has each column's place in the grid."""
    reasons = _out_of_place(columns)
    if not grid.lengths:
        return reasons
    expected = grid.lengths.get(header_row, grid.usual_length)
    lengths = np.full(len(grid.cells), grid.usual_length)
    lengths[list(grid.lengths)] = list(grid.lengths.values())
    lengths = lengths[grid_rows]
    suspect = np.zeros(len(lengths), bool)
    for column, place in zip(columns, kept, strict=True):
        filled = ~blank_cells(column.cells)
        if place >= expected:
            suspect |= filled
            continue
        # People leave out the last cells where those would be empty notes.
        suspect |= (lengths == place + 1) & (lengths < expected) & ~filled
        if filled.any() and not column.holds_words:
            suspect |= lengths <= place
    for row in np.flatnonzero(suspect & (lengths > 1)).tolist():
        reasons[row] = (
            f"this row has {lengths[row]} cells, but the header has {expected}, "
            "so its values may have shifted"
        )
    return reasons


def _out_of_place(columns: Sequence[Column]) -> dict[int, str]:
    """In a sheet or frame, a cell left out shows as a last blank, and a value that is strange."""
    # The very last columns may be of notes, which are blank as a rule.
    blanks = ((at, blank_cells(columns[at].cells)) for at in range(len(columns) - 1, 0, -1))
    last, short = next((each for each in blanks if 2 * each[1].sum() <= len(each[1])), (0, None))
    if short is None or not short.any():
        return {}
    return {
        row: f"{column.name} is {quoted(column.cells.iloc[row])} and {columns[last].name} is "
        "empty, so this row's values may have shifted"
        for column, is_strange in (*_of_the_next(columns[: last + 1], short), *_no_years(columns))
        for row in np.flatnonzero(short & is_strange).tolist()
    }


def _no_years(columns: Sequence[Column]) -> Iterator[tuple[Column, Flags]]:
    for year in (each for each in columns if each.heading.stem == "year"):
        is_year = (year.values >= 1800) & (year.values % 1 == 0)
        if 2 * is_year.sum() > len(is_year):
            yield year, ~is_year & ~np.isnan(year.values)


def _of_the_next(columns: Sequence[Column], short: Flags) -> Iterator[tuple[Column, Flags]]:
    """Cells unlike their own column, in rows where all from there on suit the next column."""
    suits = short
    for column, following in zip(columns[-2::-1], columns[::-1], strict=False):
        if column.holds_words or not suits.any():
            return
        values, blank, twofold = column.numbers
        if following.holds_words:
            suits = suits & np.isnan(values) & ~blank & ~twofold
            yield column, suits
            continue
        own, theirs = (abs(each.values[~short]) for each in (column, following))
        suits = (
            suits & (values >= np.fmin.reduce(theirs) / 2) & (values <= 2 * np.fmax.reduce(theirs))
        )
        yield column, suits & (values > _FAR * np.fmax.reduce(own)) & (np.fmax.reduce(own) > 1e-9)
