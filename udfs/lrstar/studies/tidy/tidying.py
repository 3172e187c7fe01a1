"""The way in: picks the grid that holds studies, and makes a table of it."""

import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from lrstar.studies.grid import Grid
from lrstar.studies.tidy import printed, rows, shifts
from lrstar.studies.tidy.header import Header, find_header
from lrstar.studies.tidy.numbers import UNSURE, read_columns
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary.headings import heading_of, plain
from lrstar.studies.vocabulary.words import LABEL_STEMS

_COUNTS = ("n", "events", "nonevents")
# As pandas, readr and a merge in R head a second column of the same name.
_COPY = re.compile(r"(.+?)(\.\.\.\d+|\.\d|_1|[._][xy])")


def tidy(grids: Iterable[Grid], mapped: dict[str, str], decimal: str | None) -> Table:
    """`grids` are a workbook's sheets, or a text under each separator, the likeliest first."""
    best: tuple[Header, Grid] | None = None
    other_sheets: list[str] = []
    for grid in grids:
        header = find_header(grid, mapped.values())
        if header.score.is_certain and plain(grid.sheet) == "studies":  # as in our own workbook
            best, other_sheets = (header, grid), []
        elif best and best[0].score.is_certain:
            other_sheets += [str(grid.sheet)] if header.score.is_certain else []
        elif best is None or header.score > best[0].score:
            best = header, grid
        if header.score.is_certain and grid.sheet is None:
            break
    if best is None or not best[0].names:
        raise ValueError("The table is empty. It needs a header row, and studies under it.")
    return replace(_table(*best, mapped, decimal), other_sheets=other_sheets)


def _table(header: Header, grid: Grid, mapped: dict[str, str], decimal: str | None) -> Table:
    body = grid.cells.iloc[header.row + 1 :]
    kept = [
        place
        for place, name in enumerate(header.names)
        if name or not rows.blank_cells(body.iloc[:, place]).all()
    ]
    filled = ~rows.blank_rows(body)
    frame = body.iloc[:, kept] if filled.all() else body.iloc[filled, kept]
    names = [header.names[place] for place in kept]
    typed = {
        at: _narrowed(cells) for at, (_, cells) in enumerate(frame.reset_index(drop=True).items())
    }
    frame = pd.DataFrame(typed, copy=False).set_axis(pd.Index(names, dtype=object), axis=1)
    grid_rows = header.row + 1 + np.flatnonzero(filled)

    whole = [
        Column(name, cells, heading_of(_uncopied(name, names)), position)
        for position, (name, (_, cells)) in enumerate(zip(names, frame.items(), strict=True))
    ]
    columns = [part for column in whole for part in printed.split(column)]
    chosen = {plain(name): role for role, name in mapped.items() if name}
    stems = [chosen.get(each.word, each.heading.stem).rstrip("12") for each in columns]
    numeric = {
        each: stem for each, stem in zip(columns, stems, strict=True) if stem not in LABEL_STEMS
    }
    # Who saves with semicolons has decimal commas, so there even a point may mark thousands.
    numbers, mark = read_columns(
        [each.cells for each in numeric],
        [position for position, stem in enumerate(numeric.values()) if stem in _COUNTS],
        (each.cells for each in columns if each not in numeric),
        decimal or (UNSURE if grid.separator == ";" else None),
    )
    for column, read in zip(numeric, numbers, strict=True):
        column.read = read
    for column in columns:
        column.decimal = mark
    return Table(
        grid,
        frame,
        grid_rows,
        header.row,
        columns,
        mark,
        hidden=np.isin(grid_rows, grid.hidden),
        malformed=shifts.shifted_rows(grid, header.row, grid_rows, whole, kept),
        end=rows.second_table(frame, list(numeric), grid_rows),
        companion=tidy([grid.companion], {}, None) if grid.companion else None,
    )


def _narrowed(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    """Without its header, a sheet's column may be all numbers, which are quicker as floats."""
    kind = pd.api.types.infer_dtype(cells) if cells.dtype == object else ""
    return cells.astype(float) if kind in ("floating", "integer", "mixed-integer-float") else cells


def _uncopied(name: str, names: list[str]) -> str:
    copy = _COPY.fullmatch(name)
    if not copy:
        return name
    base, suffix = copy.groups()
    if suffix == "_1":
        bases = [each.removesuffix(suffix) for each in names if each.endswith(suffix)]
        is_copy = set(bases) <= set(names) and not {f"{base}_0", f"{base}_2"}.intersection(names)
    elif suffix[-1] in "xy":
        is_copy = {f"{name[:-1]}x", f"{name[:-1]}y"}.issubset(names)
    else:
        is_copy = base in names or suffix.startswith("...")
    return base if is_copy else name
