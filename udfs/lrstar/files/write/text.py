"""Writes the table and its results as CSV, in the manner in which the input was saved."""

import codecs
import math
from collections.abc import Sequence
from itertools import compress
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lrstar.files.dialect import Dialect
from lrstar.files.write import batches
from lrstar.files.write.batches import Advance, Column, Texts
from lrstar.number_text import FORMULA_STARTS, inert
from lrstar.studies.analysis import Analysis
from lrstar.studies.show.tables import names_beside, row_table

# Whatever starts like a formula, but for the plainest negative numbers.
_MAY_BE_FORMULA = r"^\s*(?:[=+@]|-$|-\D|-.*[^0-9.,]|-.*[.,].*[.,])"


def write_text(analysis: Analysis, file: BinaryIO, dialect: Dialect, advance: Advance) -> None:
    table, separator = analysis.reading.table, dialect.separator
    # Who saves with semicolons has decimal commas, unless the numbers show otherwise.
    comma = table.decimal == "comma" or (separator == ";" and table.decimal != "point")
    results = row_table(analysis)
    names = [*table.frame.columns, *names_beside(results, table.frame.columns)]
    columns = [column for frame in (table.frame, results) for _, column in frame.items()]
    cells = [_cells(column, comma) for column in columns]
    # Digits are most of the work, and but for a ratio or the like these two have the same.
    if {"effect", "result"} <= {*results} and results["result"].equals(results["effect"]):
        place = {name: at for at, name in enumerate(results, table.frame.shape[1])}
        cells[place["result"]] = cells[place["effect"]]
    is_text = [comma or column.dtype.kind != "f" for column in columns]

    def lines(rows: slice) -> Texts:
        made = {each: each(rows) for each in set(cells)}
        return _lines([made[each] for each in cells], is_text, separator)

    header = _lines([pa.array([inert(name)]) for name in names], [True] * len(names), separator)
    is_utf8 = dialect.encoding == "utf_8"
    encode = codecs.getincrementalencoder(dialect.encoding)(errors="replace").encode
    file.write(codecs.BOM_UTF8 if dialect.marked and is_utf8 else b"")
    file.write(encode(f"sep={separator}\n" if dialect.declared else ""))
    file.write(encode(header[0].as_py()))
    for text in batches.in_batches(len(table), lines, advance):
        file.write(text if is_utf8 else encode(str(text, "utf-8")))


def _lines(cells: Sequence[Texts], is_text: Sequence[bool], separator: str) -> Texts:
    """All text is in quotes or none, so none where that will do."""
    if any(batches.holds_any(each, f'"\r\n{separator}') for each in compress(cells, is_text)):
        cells = [_quoted(each) if text else each for each, text in zip(cells, is_text, strict=True)]
    last = batches.concatenated(cells[-1].fill_null(""), "\n")
    return pc.binary_join_element_wise(*cells[:-1], last, separator, null_handling="replace")


def _cells(column: "pd.Series[Any]", comma: bool) -> Column:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return batches.by_category(column, inert)
    if column.dtype.kind == "f":
        numbers = column.to_numpy()
        if comma:
            return lambda rows: pc.replace_substring(batches.digits_of(numbers[rows]), ".", ",")
        return lambda rows: batches.digits_of(numbers[rows])
    if isinstance(column.dtype, pd.ArrowDtype):
        typed = batches.as_typed(column)
        return lambda rows: _all_inert(typed(rows))
    return batches.by_cell(column, lambda value: inert(_text_of(value, comma)))


def _quoted(texts: Texts) -> Texts:
    doubled = pc.replace_substring(texts, '"', '""') if batches.holds_any(texts, '"') else texts
    return batches.concatenated('"', doubled, '"')


def _all_inert(texts: Texts) -> Texts:
    if not batches.holds_any(texts, "".join(FORMULA_STARTS)):
        return texts
    return batches.rewritten(texts, _MAY_BE_FORMULA, inert)


def _text_of(value: object, comma: bool) -> str:
    if isinstance(value, float):
        text = "" if math.isnan(value) else repr(value).removesuffix(".0")
        return text.replace(".", ",") if comma else text
    return str(value).upper() if isinstance(value, bool) else str(value)
