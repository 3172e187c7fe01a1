"""Turning columns into text with Arrow, many rows at a time."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeAlias

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

Texts: TypeAlias = Any  # an Arrow array of strings, null where a cell is empty
Column: TypeAlias = Callable[[slice], Texts]  # gives the finished cells of some rows
Advance: TypeAlias = Callable[[int], None]  # told of each batch's rows, for a progress bar

_BATCH_ROWS = 1 << 13
_BATCHES_AT_ONCE = 8


def in_batches(rows: int, write: Callable[[slice], Any], advance: Advance) -> Iterator[Any]:
    """What `write` makes of each batch of rows, in order. Arrow works outside Python's lock."""
    batches = [
        slice(start, min(start + _BATCH_ROWS, rows)) for start in range(0, rows, _BATCH_ROWS)
    ]
    with ThreadPoolExecutor(min(pa.cpu_count(), _BATCHES_AT_ONCE)) as threads:
        for first in range(0, len(batches), _BATCHES_AT_ONCE):
            group = batches[first : first + _BATCHES_AT_ONCE]
            for batch, written in zip(group, threads.map(write, group), strict=True):
                yield written
                advance(batch.stop - batch.start)


def concatenated(*pieces: Texts | str) -> Texts:
    """Null wherever a piece is."""
    return pc.binary_join_element_wise(*pieces, "")


def digits_of(numbers: Any) -> Texts:
    """The shortest text that reads back as each number; null for NaN."""
    return pa.array(numbers, from_pandas=True).cast(pa.string())


def as_typed(column: "pd.Series[Any]") -> Column:
    texts = pa.chunked_array(pa.array(column))
    return lambda rows: texts[rows].combine_chunks()


def by_category(column: "pd.Series[Any]", write: Callable[[Any], str | None]) -> Column:
    cells = pa.array([write(each) for each in column.cat.categories], pa.string())
    codes = column.cat.codes.to_numpy()
    return lambda rows: cells.take(pa.array(codes[rows], mask=codes[rows] < 0))


def by_cell(column: "pd.Series[Any]", write: Callable[[Any], str | None]) -> Column:
    cells = column.to_numpy(object)
    return lambda rows: pa.array([write(each) for each in cells[rows]], pa.string())


def rewritten(texts: Texts, pattern: str, write: Callable[[str], str]) -> Texts:
    """Only the few texts that match the pattern pass through Python."""
    special = pc.match_substring_regex(texts, pattern)
    if not special.true_count:
        return texts
    cells = [write(text) for text in texts.filter(special).to_pylist()]
    return pc.replace_with_mask(texts, special, pa.array(cells, pa.string()))
