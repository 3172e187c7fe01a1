"""Columns of numbers as people save them. The other numbers settle what "1,600" means."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lrstar.number_text import readings
from lrstar.stats.arithmetic import Flags, Floats
from lrstar.studies import threads

_PLAIN = r"-?[0-9]+(?:[.,][0-9]+)?(?:[eE][-+]?[0-9]{1,3})?"
_COULD_BE_THOUSANDS = r"-?[1-9][0-9]{0,2}[.,][0-9]{3}"
UNSURE = "unsure"  # for `decimal`, where even a point may well mark thousands
_EITHER = {"point", "comma"}
_ROWS_OF_OTHERS = 1000
MISSING = {"", "na", "n/a", "n.a.", "#n/a", "nan", "null", "none", "nr", ".", "-", "–", "—"}
_INFINITE = {"inf": np.inf, "infinity": np.inf, "∞": np.inf}


class Numbers(NamedTuple):
    values: Floats  # NaN where there is none
    blank: Flags  # empty, or a word such as NA
    twofold: Flags  # could mean two numbers


class _Readings(NamedTuple):
    with_point: Floats
    with_comma: Floats
    blank: Flags

    def twofold(self) -> Flags:
        return (self.with_point < self.with_comma) | (self.with_point > self.with_comma)

    def marks(self) -> set[str]:
        """The decimal marks that some cell could not be read without."""
        no_point, no_comma = np.isnan(self.with_point), np.isnan(self.with_comma)
        needed = {"point": no_comma & ~no_point, "comma": no_point & ~no_comma}
        return {mark for mark, cells in needed.items() if cells.any()}

    def marks_as_counts(self) -> set[str]:
        """In a column of whole numbers, "1,600" has a thousands mark. So has "2,000" by "850"."""
        twofold = self.twofold()
        point, comma = self.with_point[twofold], self.with_comma[twofold]
        has_comma = abs(point) > abs(comma)
        if (point % 1).any() or (comma % 1).any():
            return {"point" if each else "comma" for each in np.unique(has_comma)}
        if twofold.any() and (self.with_point == self.with_comma).any():
            return {"point"} if has_comma.all() else _EITHER  # "20.000" may be only 20
        return set()


def read_columns(
    columns: Sequence["pd.Series[Any]"],
    counts: Collection[int],
    others: Iterable["pd.Series[Any]"],
    decimal: str | None,
) -> tuple[list[Numbers], str | None]:
    """Each column's numbers, and the table's decimal mark if it shows one.

    `counts` are the positions of the columns that hold whole numbers. `others` are the table's
    other columns, which are read only if these leave the mark open.
    """
    read = list(threads.mapped(_read_column, columns, max(map(len, columns), default=0)))
    if decimal in _EITHER:
        return [_settled(each, {decimal}) for each in read], decimal
    own_marks = [each.marks() for each in read]
    marks = _joined(own_marks)
    if not marks and any(each.twofold().any() for each in read):
        marks = (
            _joined(read[position].marks_as_counts() for position in counts)
            or _joined(_read_column(other.head(_ROWS_OF_OTHERS)).marks() for other in others)
            or (_EITHER if decimal == UNSURE else set())
        )
    numbers = [_settled(each, own or marks) for each, own in zip(read, own_marks, strict=True)]
    return numbers, min(marks) if len(marks) == 1 else None


def _joined(marks: Iterable[set[str]]) -> set[str]:
    return {mark for each in marks for mark in each}


def _settled(column: _Readings, marks: set[str]) -> Numbers:
    preferred, other = column.with_point, column.with_comma
    if marks == {"comma"}:
        preferred, other = other, preferred
    values = np.where(np.isnan(preferred), other, preferred)
    twofold = column.twofold() & (len(marks) != 1)
    if not marks:  # with nothing to go by, a point is a decimal point
        twofold &= abs(column.with_point) > abs(column.with_comma)
    values[twofold] = np.nan
    return Numbers(values, column.blank, twofold)


def _read_column(column: "pd.Series[Any]") -> _Readings:
    if column.dtype.kind in "fiu":
        values = column.to_numpy(float, na_value=np.nan)
        return _Readings(values, values, np.isnan(values))
    if isinstance(column.dtype, pd.StringDtype) or column.dtype.kind == "U":
        return _read_texts(column.fillna(""))
    cells = column.to_numpy(object)
    is_text = np.array([isinstance(cell, str) for cell in cells], bool)
    values = np.array([cell if type(cell) is float else _as_float(cell) for cell in cells], float)
    read = _Readings(values, values.copy(), pd.isna(cells))
    if is_text.any():
        for whole, part in zip(read, _read_texts(pd.Series(cells[is_text])), strict=True):
            whole[is_text] = part
    return read


def _as_float(cell: Any) -> float:
    is_number = hasattr(cell, "__float__") and not isinstance(cell, bool | np.bool_)
    return float(cell) if is_number else np.nan


def _read_texts(texts: "pd.Series[str]") -> _Readings:
    """Plain digits are read as whole columns; the rest once for each different text."""
    plain = texts.str.fullmatch(_PLAIN).to_numpy(bool)
    blank = np.zeros(len(texts), bool)
    if plain.all():
        return _Readings(*_read_plain(texts), blank)
    read = _Readings(np.empty(len(texts)), np.empty(len(texts)), blank)
    read.with_point[plain], read.with_comma[plain] = _read_plain(texts[plain])
    codes, others = pd.factorize(texts[~plain])
    words = [text.strip().lower() for text in others]
    found = [[_INFINITE[word]] * 2 if word in _INFINITE else readings(word) for word in words]
    read.with_point[~plain], read.with_comma[~plain] = np.array(found, float)[codes].T
    read.blank[~plain] = np.array([word in MISSING for word in words])[codes]
    return read


def _read_plain(texts: "pd.Series[str]") -> tuple[Floats, Floats]:
    has_point, has_comma = (texts.str.contains(mark, regex=False).to_numpy(bool) for mark in ".,")
    pointed = texts.str.replace(",", ".", regex=False) if has_comma.any() else texts
    # Arrow parses in place what numpy would first make into Python strings.
    in_arrow = isinstance(texts.dtype, pd.ArrowDtype)
    values = (pointed.astype("double[pyarrow]") if in_arrow else pointed).to_numpy(float)
    if not (has_point.any() or has_comma.any()):
        return values, values
    grouped = texts.str.fullmatch(_COULD_BE_THOUSANDS).to_numpy(bool)
    as_thousands = np.where(grouped, np.round(values * 1000), np.nan)
    return np.where(has_comma, as_thousands, values), np.where(has_point, as_thousands, values)
