"""The Python process behind the add-in. Excel starts it, and it ends with Excel."""

import gc
from typing import Any

import pythoncom
import xlwings
from win32com.client import VARIANT
from xlwings import com_server

from lrstar import cells
from lrstar.cells import Block, Spelling, com

# pywin32 cannot send an error value, so it goes as an int, which no real result is.
_SPELLING = Spelling(com.read_error, com.ERROR_CODES.__getitem__)


class _Doubles(VARIANT):  # type: ignore[misc]
    """Rows of numbers as a typed array, which crosses COM three times as fast as variants."""

    def __len__(self) -> int:  # xlwings asks, to unwrap a single row
        return len(self.value)


@xlwings.func
@xlwings.arg("request", "raw")
@xlwings.ret("raw")
def calculate(request: Any) -> Any:
    """One call from lrstarCells.bas: a name, its arguments, and each range's full height."""
    name, values, heights = request
    answer = cells.call(name, list(map(_argument, values, heights)), _SPELLING)
    if len(answer.cells) > answer.width and set(map(type, answer.cells)) == {float}:
        return _Doubles(pythoncom.VT_ARRAY | pythoncom.VT_R8, answer.rows())
    # xlwings unwraps one cell to its value and one row to a list, with len() of the first row.
    return com.with_text_cut(answer.rows())


def _argument(value: Any, height: int) -> Any:
    if type(value) is not tuple:
        return value
    return Block.from_rows(value if type(value[0]) is tuple else [value], height)


def serve(class_id: str) -> None:
    # Or the collector walks all that is imported: 100,000 rows then take 160 ms in place of 110.
    gc.freeze()
    com_server.serve(class_id)
