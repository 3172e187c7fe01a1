"""Writes the table and its results as CSV, in the manner in which the input was saved."""

import codecs
import math
from collections.abc import Sequence
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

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

    def lines(rows: slice) -> Any:
        return _lines([each(rows) for each in cells], separator)

    header = _lines([pa.array([inert(name)]) for name in names], separator)
    is_utf8 = dialect.encoding == "utf_8"
    encode = codecs.getincrementalencoder(dialect.encoding)(errors="replace").encode
    file.write(codecs.BOM_UTF8 if dialect.marked and is_utf8 else b"")
    file.write(encode(f"sep={separator}\n" if dialect.declared else ""))
    file.write(encode(str(header, "utf-8")))
    for text in batches.in_batches(len(table), lines, advance):
        file.write(text if is_utf8 else encode(str(text, "utf-8")))


def _lines(cells: Sequence[Any], separator: str) -> Any:
    """Arrow quotes all text or none, so none where that will do."""
    texts = (each for each in reversed(cells) if each.type == pa.string())
    quotes = any(batches.holds_any(each, f'"\r\n{separator}') for each in texts)
    options = pyarrow.csv.WriteOptions(
        include_header=False, delimiter=separator, quoting_style="needed" if quotes else "none"
    )
    pyarrow.csv.write_csv(
        pa.table(cells, [""] * len(cells)), out := pa.BufferOutputStream(), options
    )
    return out.getvalue()


def _cells(column: "pd.Series[Any]", comma: bool) -> Column:
    if isinstance(column.dtype, pd.CategoricalDtype):
        return batches.by_category(column, inert)
    if column.dtype.kind == "f":
        numbers = column.to_numpy()
        if comma:
            return lambda rows: pc.replace_substring(batches.digits_of(numbers[rows]), ".", ",")
        return lambda rows: batches.numbers_of(numbers[rows])
    if isinstance(column.dtype, pd.ArrowDtype):
        typed = batches.as_typed(column)
        return lambda rows: _all_inert(typed(rows))
    return batches.by_cell(column, lambda value: inert(_text_of(value, comma)))


def _all_inert(texts: Texts) -> Texts:
    if not batches.holds_any(texts, "".join(FORMULA_STARTS)):
        return texts
    return batches.rewritten(texts, _MAY_BE_FORMULA, inert)


def _text_of(value: object, comma: bool) -> str:
    if isinstance(value, float):
        text = "" if math.isnan(value) else repr(value).removesuffix(".0")
        return text.replace(".", ",") if comma else text
    return str(value).upper() if isinstance(value, bool) else str(value)
