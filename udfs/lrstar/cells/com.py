"""For hosts that reach Excel through COM and VBA: our add-in, and stock xlwings."""

from typing import Any

from lrstar.cells.values import CellError

ERROR_CODES = {
    CellError.NULL: 2000,
    CellError.DIV0: 2007,
    CellError.VALUE: 2015,
    CellError.REF: 2023,
    CellError.NAME: 2029,
    CellError.NUM: 2036,
    CellError.NA: 2042,
    CellError.SPILL: 2045,
    CellError.CALC: 2050,
}
_FIRST_ERROR = 0x800A0000 - 2**32  # COM gives an error value as this plus Excel's code for it
_ERRORS = {_FIRST_ERROR + code: error for error, code in ERROR_CODES.items()}
_LONGEST_TEXT = 255  # a longer one turns a VBA function's whole array into #VALUE!


def read_error(cell: Any) -> CellError | None:
    if type(cell) is int and 0 <= cell - _FIRST_ERROR <= 0xFFFF:
        return _ERRORS.get(cell, CellError.VALUE)
    return None


def with_text_cut(rows: list[list[Any]]) -> list[list[Any]]:
    """A result as VBA can return it."""
    if len(rows[0]) == 1:  # only reports and tables hold long text
        return rows
    return [[_cut(cell) if type(cell) is str else cell for cell in row] for row in rows]


def _cut(text: str) -> str:
    """Excel counts UTF-16 units, of which a character may be two."""
    if 2 * len(text) <= _LONGEST_TEXT:
        return text
    units = text.encode("utf-16-le", "surrogatepass")
    return units[: 2 * _LONGEST_TEXT].decode("utf-16-le", "ignore")
