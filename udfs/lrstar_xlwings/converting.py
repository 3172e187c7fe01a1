"""Cells as xlwings must read and write them, where its defaults would change an answer."""

import sys
from typing import Any

import xlwings as xw
from xlwings.conversion import Accessor, Pipeline, ReadValueFromRangeStage, ValueAccessor

from lrstar.cells import CellError, com, errors_as_text


def _read_error(cell: Any) -> CellError | None:
    # xlwings has text for the seven old errors only. #SPILL! and its like stay numbers.
    return com.read_error(cell) or errors_as_text.SPELLING.read_error(cell)


SPELLING = errors_as_text.SPELLING._replace(read_error=_read_error)


def _read_value2(context: Any) -> None:
    """Value2, because Value rounds currency cells to four places and makes objects of dates."""
    if context.range is None:
        return
    try:
        source = context.range.api
        # Of several areas, Excel would give the first alone.
        context.value = source.Value2 if source.Areas.Count == 1 else CellError.VALUE.value
    except Exception:  # such as too large a range; xlwings would put the traceback in the cell
        context.value = CellError.VALUE.value


class _Unformatted(Accessor):
    """xlwings' usual reading, of the numbers that cells hold whatever their format."""

    @classmethod
    def reader(cls, options: Any) -> Pipeline:
        stages: Pipeline = ValueAccessor.reader(options)
        stages.insert_stage(
            _read_value2, replace=ReadValueFromRangeStage, only_if=sys.platform == "win32"
        )
        return stages


# Without these, a column would arrive as a row, and an error as a blank.
READING: dict[str, Any] = {"convert": _Unformatted, "ndim": 2, "err_to_str": True}


def as_argument(given: Any) -> Any:
    """A cell's value or a list of rows. A script may also give a Range, or a list as one row."""
    if isinstance(given, xw.Range):
        given = given.options(**READING).value
    if not isinstance(given, list | tuple):
        return given
    rows = list(given) if all(isinstance(row, list | tuple) for row in given) else [given]
    widths = set(map(len, rows))
    return rows if len(widths) == 1 and 0 not in widths else CellError.VALUE.value


def as_result(answer: Any) -> Any:
    return com.with_text_cut(answer) if type(answer) is list else answer
