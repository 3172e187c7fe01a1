"""Loads CSV and its relatives. Every cell stays text, as typed."""

import codecs
import csv
import io
import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

import charset_normalizer
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.csv

from lrstar.files.dialect import Dialect
from lrstar.studies.grid import Grid

_SEPARATORS = "\t;|,"  # where two split the rows as evenly, the comma is likelier a decimal one
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_UNCLOSED = "has a quotation mark that is never closed."
_HEAD_BYTES = 120_000  # under the csv module's limit for one field
_HEAD_ROWS = 200
_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


class _Split(NamedTuple):
    """How a separator splits the first rows."""

    separator: str
    usual: int  # the commonest number of cells
    most: int
    even_rows: int  # how many have the usual number


def load_text(content: bytes, encoding: str | None) -> tuple[Iterator[Grid], Dialect]:
    encoding = _encoding(content, encoding)
    head = content[:_HEAD_BYTES].decode(encoding, "ignore").removeprefix("\ufeff")
    if not head.strip():
        raise ValueError("The file is empty.")
    declared = re.match(r'"?sep=(.)', head, re.IGNORECASE)
    splits = [_split(head, each) for each in (declared[1] if declared else _SEPARATORS)]
    likely = sorted((each for each in splits if each.most > 1), key=lambda each: -each.even_rows)
    dialect = Dialect(",", encoding, content.startswith(_MARKS), bool(declared))
    return (_grid(content, encoding, each) for each in likely or splits[-1:]), dialect


def _encoding(content: bytes, stated: str | None) -> str:
    if stated:
        try:
            content.decode(stated)
        except (LookupError, UnicodeError):
            raise ValueError(f"The file cannot be read in the encoding '{stated}'.") from None
        return codecs.lookup(stated).name.replace("-", "_")
    # Its ranking, made for prose, can put Windows-1252 above valid UTF-8 in a table of numbers.
    matches = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=math.inf)
    found = next(
        (each for each in _ENCODINGS for match in matches if each in match.could_be_from_charset),
        None,
    )
    if found is None:
        raise ValueError(
            "The file is neither a workbook nor text in UTF-8, UTF-16 or Windows-1252. "
            "If it is text, name its encoding with --encoding."
        )
    return found


def _split(head: str, separator: str) -> _Split:
    reader = csv.reader(io.StringIO(head.replace("\0", ""), newline=""), delimiter=separator)
    lengths = Counter(len(cells) for cells in islice(reader, _HEAD_ROWS) if len(cells) > 1)
    usual = max(lengths, key=lambda length: (lengths[length], length), default=1)
    return _Split(separator, usual, max(lengths, default=1), lengths[usual])


def _grid(content: bytes, encoding: str, split: _Split) -> Grid:
    ragged: dict[int, str] = {}

    def set_aside(row: Any) -> str:
        ragged[row.number - 1] = row.text
        return "skip"

    fields = [str(position) for position in range(split.usual)]
    try:
        table = pyarrow.csv.read_csv(
            pa.BufferReader(content),
            pyarrow.csv.ReadOptions(
                use_threads=False,  # with threads, a ragged row comes without its number
                block_size=1 << 22,
                column_names=fields,
                encoding=encoding.replace("_", "-"),
            ),
            pyarrow.csv.ParseOptions(
                delimiter=split.separator,
                newlines_in_values=True,
                ignore_empty_lines=False,
                invalid_row_handler=set_aside,
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(fields, pa.string())),
        )
    except pa.ArrowInvalid:
        raise ValueError(f"The file {_UNCLOSED}") from None
    if table.num_rows and "\n" in table[-1][-1].as_py() and content.count(b'"') % 2:
        raise ValueError(f"The file {_UNCLOSED}")
    rows = {position: _cells(text, position, split) for position, text in ragged.items()}
    cells = (_with_rows(table, rows, split) if rows else table).to_pandas(
        types_mapper=pd.ArrowDtype
    )
    lengths = {position: len(row) for position, row in rows.items()}
    return Grid(cells, lengths=lengths, usual_length=split.usual, separator=split.separator)


def _cells(text: str, position: int, split: _Split) -> list[str]:
    if text.count('"') % 2 and ("\n" in text.strip() or "\r" in text.strip()):
        raise ValueError(f"Row {position + 1} {_UNCLOSED}")
    return next(csv.reader([text[: csv.field_size_limit()]], delimiter=split.separator), [])


def _with_rows(table: Any, rows: dict[int, list[str]], split: _Split) -> Any:
    """Puts back the rows that Arrow set aside. All that lies far out shares one last column."""
    width = max(min(max(map(len, rows.values())), split.most + 1), split.usual)
    for position in range(split.usual, width):
        table = table.append_column(str(position), pa.repeat("", table.num_rows))
    fitted = (
        [
            *(cells + [""] * width)[: width - 1],
            split.separator.join(cells[width - 1 :]).rstrip(split.separator),
        ]
        for cells in rows.values()
    )
    put_back = pa.table([list(column) for column in zip(*fitted, strict=True)], table.column_names)
    is_ragged = np.zeros(table.num_rows + len(rows), bool)
    is_ragged[list(rows)] = True
    order = np.empty(len(is_ragged), int)
    order[np.argsort(is_ragged, kind="stable")] = np.arange(len(order))
    return pa.concat_tables([table, put_back]).take(order)
