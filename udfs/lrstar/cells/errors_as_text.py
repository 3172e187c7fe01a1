"""For hosts that write an error as its text and a range as rows: xlwings and xlwings Lite."""

from collections.abc import Sequence
from typing import Any

from lrstar.cells import calling
from lrstar.cells.values import Block, CellError, Spelling

_ERRORS = {error.value: error for error in CellError}
_CANNOT_RETURN = (CellError.SPILL, CellError.CALC)  # Lite makes error values of the others
SPELLING = Spelling(
    read_error=lambda cell: _ERRORS.get(cell) if type(cell) is str else None,
    write_error=lambda error: (CellError.VALUE if error in _CANNOT_RETURN else error).value,
)


def call(name: str, given: Sequence[Any], spelling: Spelling = SPELLING) -> Any:
    """Each argument, and the result, is a cell's value or a list of rows."""
    arguments = [Block.from_rows(each) if type(each) is list else each for each in given]
    return calling.call(name, arguments, spelling).cell_or_rows()
