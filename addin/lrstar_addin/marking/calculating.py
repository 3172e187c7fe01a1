"""Calculates the formulas of a workbook that was saved without their values."""

import re
from collections.abc import Mapping
from typing import Any

from xlsxwriter.utility import quote_sheetname, xl_cell_to_rowcol, xl_rowcol_to_cell

from lrstar.cells import CellError
from lrstar_addin.embedded.engine import Engine, tokens
from lrstar_addin.marking.workbook import Address, Workbook, unquoted

_PREFIX = re.compile(r"^(?:_xlfn\.|_xlws\.|_xldudf_|\[\d+\]!)+")
_CALC_SHEET = re.compile(r"\$?\b([A-Za-z]\w*)\.(?=\$?[A-Z]{1,3}\$?\d+\b)")
_CELL = re.compile(r"\$?[A-Z]{1,3}\$?\d+")


class Calculation:
    """`given` cells hold these values, whatever the file says. `named` makes up for lost names."""

    def __init__(
        self, book: Workbook, given: Mapping[Address, float], named: Mapping[str, Address]
    ) -> None:
        self._book, self._given = book, given
        self._names = {
            name: f"{quote_sheetname(sheet)}!{xl_rowcol_to_cell(row, column)}"
            for name, (sheet, row, column) in named.items()
        } | book.names
        self._engine = Engine()
        self._waiting: dict[str, dict[tuple[int, int], str]] = {}  # by sheet, once it is loaded
        self._values: dict[Address, Any] = {}

    def value_at(self, address: Address) -> Any:
        """Of a formula with no stored value. An error is its text."""
        try:
            self._calculate(address)
        except RecursionError:
            raise ValueError("Its formulas were never calculated. Open it and save it.") from None
        value = self._values.get(address, CellError.VALUE)
        return value.value if type(value) is CellError else value

    def of_typed(self, address: Address, text: str) -> Any:
        """Of a formula that a cell holds as text, in Excel's spelling or Calc's."""
        sheet, row, column = address
        formula = text.replace(",", ".").replace(";", ",") if _has_decimal_commas(text) else text
        self._formulas_of(sheet)[row, column] = _CALC_SHEET.sub(r"\1!", formula)
        return self.value_at(address)

    def _calculate(self, address: Address) -> None:
        sheet, row, column = address
        formula = self._formulas_of(sheet).pop((row, column), None)
        if formula is None:
            return
        self._engine.put(sheet, row, column, [[CellError.REF]])  # what a circle comes back to
        try:
            pieces = [self._piece(sheet, each.value, str(each.subtype)) for each in tokens(formula)]
            value = self._engine.values_of(sheet, "".join(pieces))[0][0]
        except ValueError:
            value = CellError.NAME
        self._values[address] = value
        self._engine.put(sheet, row, column, [[value]])

    def _piece(self, sheet: str, text: str, role: str) -> str:
        """A token as the engine knows it, once all that it refers to is calculated."""
        if role != "Range":
            return _PREFIX.sub("", text) if role == "Open" else text
        reference = self._names.get(text.lower(), text)
        other, _, cells = reference.rpartition("!")
        sheet = unquoted(other) or sheet
        if sheet in self._book.sheet_names:
            corners = [xl_cell_to_rowcol(each) for each in _CELL.findall(cells.upper())]
            for row, column in list(self._formulas_of(sheet)):
                if _is_within(row, column, corners) if corners else ":" in cells:
                    self._calculate((sheet, row, column))
        return reference

    def _formulas_of(self, name: str) -> dict[tuple[int, int], str]:
        if name not in self._waiting:
            sheet = self._book.sheet(name)
            self._waiting[name] = dict(sheet.uncalculated)
            self._engine.add_sheet(name)
            for row, cells in enumerate(sheet.rows):
                values = (sheet.at(row, column) for column in range(len(cells)))
                self._engine.put(name, row, 0, [[None if each == "" else each for each in values]])
            for (where, row, column), value in self._given.items():
                if where == name:
                    self._waiting[name].pop((row, column), None)
                    self._engine.put(name, row, column, [[value]])
        return self._waiting[name]


def _has_decimal_commas(formula: str) -> bool:
    """Whether no comma in it can be parting arguments."""
    return ";" in formula or not re.search(r"\w\(", formula)


def _is_within(row: int, column: int, corners: list[tuple[int, int]]) -> bool:
    rows, columns = zip(*corners, strict=True)
    return bool(min(rows) <= row <= max(rows) and min(columns) <= column <= max(columns))
