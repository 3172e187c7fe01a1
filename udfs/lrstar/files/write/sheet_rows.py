"""The XML of a sheet's rows, made a column at a time. XlsxWriter takes ten times as long."""

import datetime
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from xml.sax.saxutils import escape

import numpy as np
import pandas as pd
import pyarrow.compute as pc
from xlsxwriter.utility import xl_col_to_name

from lrstar.files.write import batches
from lrstar.files.write.batches import Advance, Column, Texts
from lrstar.stats.arithmetic import Floats

DATE_FORMATS = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}
_DAY_ZERO = datetime.datetime(1899, 12, 30)
_DAY = datetime.timedelta(days=1)
_LONGEST_TEXT = 32_767
_PLAIN_STYLE = 0
_CONTROL = "\x00-\x08\x0b-\x1f\ufffe\uffff"
# These are written as _xHHHH_, and so is an underscore that would seem to begin such a code.
_UNPRINTABLE = re.compile(f"[{_CONTROL}]|_(?=x[0-9A-Fa-f]{{4}}[_{_CONTROL}])")
_MAY_NEED_ESCAPES = r"[&<>\x00-\x1f\x{fffe}\x{ffff}]|_x"
# A cell's XML, from after its address. An inline string is never a formula or a link.
_NUMBER = (' s="{}"><v>', "</v></c>")
_TEXT = (' s="{}" t="inlineStr"><is><t xml:space="preserve">', "</t></is></c>")


def rows_xml(columns: Sequence[Column], count: int, advance: Advance) -> Iterator[Any]:
    def lines(rows: slice) -> Any:
        numbers = batches.digits_of(np.arange(rows.start, rows.stop) + 2)
        cells = [
            batches.concatenated(f'<c r="{xl_col_to_name(position)}', numbers, '"', column(rows))
            for position, column in enumerate(columns)
        ]
        pieces = ('<row r="', numbers, '">', *cells, "</row>")
        return batches.bytes_of(pc.binary_join_element_wise(*pieces, "", null_handling="replace"))

    return batches.in_batches(count, lines, advance)


def cells_of(column: "pd.Series[Any]", style: int, dated: Mapping[type, int]) -> Column:
    """Each value keeps its type."""
    if column.dtype.kind in "fi":
        numbers = column.to_numpy(float)
        return lambda rows: _numbers(numbers[rows], style)
    each_of = batches.by_category if column.dtype == "category" else batches.by_cell
    return each_of(column, lambda value: _cell(value, style, dated))


def typed_cells_of(column: "pd.Series[str]", numbers: Floats) -> Column:
    """A column of text, but a number wherever `numbers` has one."""
    typed = batches.as_typed(column)
    if len(column) and column.str.len().max() > _LONGEST_TEXT:
        raise _too_long(max(column, key=len))

    def cells(rows: slice) -> Texts:
        texts = batches.rewritten(typed(rows), _MAY_NEED_ESCAPES, _escaped)
        filled = pc.if_else(pc.equal(texts, ""), None, texts)
        as_text = batches.concatenated(_TEXT[0].format(_PLAIN_STYLE), filled, _TEXT[1])
        return pc.coalesce(_numbers(numbers[rows], _PLAIN_STYLE), as_text)

    return cells


def _numbers(numbers: Floats, style: int) -> Texts:
    digits = batches.digits_of(np.where(np.isfinite(numbers), numbers, np.nan))
    return batches.concatenated(_NUMBER[0].format(style), digits, _NUMBER[1])


def _cell(value: Any, style: int, dated: Mapping[type, int]) -> str | None:
    if value is None:
        return None
    if isinstance(value, str):
        return _TEXT[0].format(style) + _escaped(value) + _TEXT[1] if value else None
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if type(value) in DATE_FORMATS:
        value, style = _in_days(value), dated[type(value)]
    return f"{_NUMBER[0].format(style)}{value}{_NUMBER[1]}" if math.isfinite(value) else None


def _in_days(moment: Any) -> float:
    if type(moment) is datetime.time:
        moment = datetime.datetime.combine(_DAY_ZERO, moment)
    if type(moment) is datetime.timedelta:
        return moment / _DAY
    days = float(
        (moment - (_DAY_ZERO.date() if type(moment) is datetime.date else _DAY_ZERO)) / _DAY
    )
    return days - 1 if 1 < days < 61 else days  # Excel counts a 29 February 1900


def _escaped(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise _too_long(text)
    return _UNPRINTABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text))


def _too_long(text: str) -> ValueError:
    return ValueError(f"The text '{text[:30]}...' is too long for a cell. Write a .csv file.")
