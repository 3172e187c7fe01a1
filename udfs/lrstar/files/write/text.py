"""Writes the table and its results as CSV, in the manner in which the input was saved."""

import codecs
import math
from collections.abc import Sequence
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lrstar.files.dialect import Dialect
from lrstar.files.write import batches
from lrstar.files.write.batches import Advance, Column, Texts
from lrstar.number_text import readings
from lrstar.studies.analysis import Analysis
from lrstar.studies.show.tables import names_beside, row_table

_FORMULA_STARTS = ("=", "+", "-", "@")
# Whatever starts like a formula, but for the plainest negative numbers.
_MAY_BE_FORMULA = r"^\s*(?:[=+@]|-$|-\D|-.*[^0-9.,]|-.*[.,].*[.,])"


def write_text(analysis: Analysis, file: BinaryIO, dialect: Dialect, advance: Advance) -> None:
    table, separator = analysis.reading.table, dialect.separator
    # Who saves with semicolons has decimal commas, unless the numbers show otherwise.
    comma = table.decimal == "comma" or (separator == ";" and table.decimal != "point")
    results = row_table(analysis)
    names = [*table.frame.columns, *names_beside(results, table.frame.columns)]
    own = [_cells(column, comma, separator) for _, column in table.frame.items()]
    ours = {name: _cells(column, comma, separator) for name, column in results.items()}
    # Digits are most of the work, and but for a ratio or the like these two have the same.
    if {"effect", "result"} <= ours.keys() and results["result"].equals(results["effect"]):
        ours["result"] = ours["effect"]
    columns = [*own, *ours.values()]

    def lines(rows: slice) -> Texts:
        made = {column: column(rows) for column in set(columns)}
        return _lines([made[column] for column in columns], separator)

    header = _lines([_quoted(pa.array([_inert(name)]), separator) for name in names], separator)
    is_utf8 = dialect.encoding == "utf_8"
    encode = codecs.getincrementalencoder(dialect.encoding)(errors="replace").encode
    file.write(codecs.BOM_UTF8 if dialect.marked and is_utf8 else b"")
    file.write(encode(f"sep={separator}\n" if dialect.declared else ""))
    file.write(encode(header[0].as_py()))
    for text in batches.in_batches(len(table), lines, advance):
        file.write(text if is_utf8 else encode(str(text, "utf-8")))


def _lines(cells: Sequence[Texts], separator: str) -> Texts:
    last = batches.concatenated(cells[-1].fill_null(""), "\n")
    return pc.binary_join_element_wise(*cells[:-1], last, separator, null_handling="replace")


def _cells(column: "pd.Series[Any]", comma: bool, separator: str) -> Column:
    if isinstance(column.dtype, pd.CategoricalDtype):
        words = pa.array([*map(_inert, column.cat.categories)], pa.string())
        return batches.by_category(column, _quoted(words, separator))
    unquoted = _unquoted(column, comma)
    return lambda rows: _quoted(unquoted(rows), separator)


def _unquoted(column: "pd.Series[Any]", comma: bool) -> Column:
    if column.dtype.kind == "f":
        numbers = column.to_numpy()
        if comma:
            return lambda rows: pc.replace_substring(batches.digits_of(numbers[rows]), ".", ",")
        return lambda rows: batches.digits_of(numbers[rows])
    if isinstance(column.dtype, pd.ArrowDtype):
        typed = batches.as_typed(column)
        return lambda rows: _all_inert(typed(rows))
    return batches.by_cell(column, lambda value: _inert(_text_of(value, comma)))


def _quoted(texts: Texts, separator: str) -> Texts:
    """Only the cells that need it."""
    if not batches.holds_any(texts, f'"\r\n{separator}'):
        return texts
    special = pc.match_substring_regex(texts, rf'["\r\n\x{{{ord(separator):x}}}]')
    in_quotes = batches.concatenated('"', pc.replace_substring(texts, '"', '""'), '"')
    return pc.if_else(special, in_quotes, texts)


def _all_inert(texts: Texts) -> Texts:
    if not batches.holds_any(texts, "".join(_FORMULA_STARTS)):
        return texts
    return batches.rewritten(texts, _MAY_BE_FORMULA, _inert)


def _inert(text: str) -> str:
    if text.lstrip().startswith(_FORMULA_STARTS) and readings(text) == (None, None):
        return "'" + text  # or a spreadsheet would run it
    return text


def _text_of(value: object, comma: bool) -> str:
    if isinstance(value, float):
        text = "" if math.isnan(value) else repr(value).removesuffix(".0")
        return text.replace(".", ",") if comma else text
    return str(value).upper() if isinstance(value, bool) else str(value)
