"""Writes the table and its results as CSV, in the manner in which the input was saved."""

import codecs
import math
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from lrstar.files.dialect import Dialect
from lrstar.files.write import batches
from lrstar.files.write.batches import Advance, Column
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
    columns = [
        _column(column, comma) for frame in (table.frame, results) for _, column in frame.items()
    ]

    def lines(cells: list[Any]) -> Any:
        """Arrow quotes all text or none, so none where that will do."""
        special = rf'["\r\n\x{{{ord(separator):x}}}]'
        texts = (each for each in reversed(cells) if each.type == pa.string())
        quotes = any(pc.match_substring_regex(each, special).true_count for each in texts)
        options = pyarrow.csv.WriteOptions(
            include_header=False, delimiter=separator, quoting_style="needed" if quotes else "none"
        )
        pyarrow.csv.write_csv(pa.table(cells, names), written := pa.BufferOutputStream(), options)
        return written.getvalue()

    is_utf8 = dialect.encoding == "utf_8"
    encode = codecs.getincrementalencoder(dialect.encoding)(errors="replace").encode
    file.write(codecs.BOM_UTF8 if dialect.marked and is_utf8 else b"")
    file.write(encode(f"sep={separator}\n" if dialect.declared else ""))
    file.write(encode(str(lines([pa.array([_inert(name)]) for name in names]), "utf-8")))
    for text in batches.in_batches(
        len(table), lambda rows: lines([column(rows) for column in columns]), advance
    ):
        file.write(text if is_utf8 else encode(str(text, "utf-8")))


def _column(column: "pd.Series[Any]", comma: bool) -> Column:
    if column.dtype.kind == "f":
        numbers = column.to_numpy()
        if comma:
            return lambda rows: pc.replace_substring(batches.digits_of(numbers[rows]), ".", ",")
        return lambda rows: pa.array(numbers[rows], from_pandas=True)
    if isinstance(column.dtype, pd.CategoricalDtype):
        return batches.by_category(column, _inert)
    if isinstance(column.dtype, pd.ArrowDtype):
        typed = batches.as_typed(column)
        return lambda rows: batches.rewritten(typed(rows), _MAY_BE_FORMULA, _inert)
    return batches.by_cell(column, lambda value: _inert(_text_of(value, comma)))


def _inert(text: str) -> str:
    if text.lstrip().startswith(_FORMULA_STARTS) and readings(text) == (None, None):
        return "'" + text  # or a spreadsheet would run it
    return text


def _text_of(value: object, comma: bool) -> str:
    if isinstance(value, float):
        text = "" if math.isnan(value) else repr(value).removesuffix(".0")
        return text.replace(".", ",") if comma else text
    return str(value).upper() if isinstance(value, bool) else str(value)
