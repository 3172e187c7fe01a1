"""Loads the sheets of an xlsx, xls or ods workbook."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from lrstar.files.load.package import Package
from lrstar.number_text import quoted
from lrstar.phrases import listed
from lrstar.studies.grid import Grid

UNCALCULATED = "formula with no stored value"


def load_workbook(package: Package, sheet: str | None) -> Iterator[Grid]:
    """Without `sheet`, every visible one."""
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(package.content))
        for name in _sheet_names(book, sheet):
            rows = _rows(book, name, package)
            yield _grid(name, rows, package.hidden_rows(name, len(rows)))
    except PasswordError:
        raise ValueError("The workbook has a password. Save a copy without it.") from None
    except CalamineError as problem:
        raise ValueError(f"The file is not a workbook, or is damaged: {problem}") from None


def _sheet_names(book: CalamineWorkbook, wanted: str | None) -> list[str]:
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    names = [each.name for each in sheets]
    if wanted is None:
        return [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    matching = [name for name in names if name.casefold() == wanted.casefold()]
    if not matching and wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        matching = [names[int(wanted) - 1]]
    if not matching:
        raise ValueError(
            f"There is no sheet {quoted(wanted)}, only {listed([*map(quoted, names)])}."
        )
    return matching


def _rows(book: CalamineWorkbook, name: str, package: Package) -> list[list[Any]]:
    package.refuse_if_vast(name)
    uncalculated = package.uncalculated(name)
    sheet = book.get_sheet_by_name(name, load_merged_cells=package.tells_merges)
    rows: list[list[Any]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    if uncalculated:
        height, width = (max(ends) + 1 for ends in zip(*uncalculated, strict=True))
        width = max(width, len(rows[0]) if rows else 0)
        rows += [[] for _ in range(height - len(rows))]
        rows = [row + [""] * (width - len(row)) for row in rows]
        for (row, column), formula in uncalculated.items():
            rows[row][column] = f"{UNCALCULATED}: ={formula}"
    for (top, left), (bottom, right) in (package.tells_merges and sheet.merged_cell_ranges) or ():
        if left == right and top < len(rows) and left < len(rows[top]):
            for cells in rows[top : bottom + 1]:  # a cell merged down holds for each of its rows
                cells[left] = rows[top][left]
    return rows


def _grid(name: str, rows: list[list[Any]], hidden: list[int]) -> Grid:
    """A run of empty rows is kept as one."""
    filled = [row.count("") < len(row) for row in rows]
    kept = [at for at, is_filled in enumerate(filled) if is_filled or (at and filled[at - 1])]
    columns = [
        [cell.value if type(cell) is CellError else cell for cell in cells]
        if CellError in set(map(type, cells))
        else cells
        for cells in zip(*(rows[at] for at in kept), strict=True)
    ]
    frame = pd.DataFrame(dict(enumerate(columns)), dtype=object)
    return Grid(frame, hidden=np.flatnonzero(np.isin(kept, hidden)).tolist(), sheet=name)
