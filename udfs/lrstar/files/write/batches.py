"""Turning columns into text with Arrow, many rows at a time."""

from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from lrstar.studies import threads

Texts: TypeAlias = Any  # an Arrow array of strings, null where a cell is empty
Column: TypeAlias = Callable[[slice], Texts]  # gives the finished cells of some rows
Advance: TypeAlias = Callable[[int], None]  # told of each batch's rows, for a progress bar

_BATCH_ROWS = 1 << 14


def in_batches(rows: int, write: Callable[[slice], Any], advance: Advance) -> Iterator[Any]:
    """The bytes that `write` makes of each batch of rows, in order."""
    batches = threads.slices(rows, _BATCH_ROWS)
    written = threads.mapped(write, batches, rows)
    for batch, content in zip(batches, written, strict=True):
        yield content
        advance(batch.stop - batch.start)


def bytes_of(texts: Texts) -> Any:
    """All the texts, end to end, which is how Arrow holds them."""
    _, offsets, content = texts.buffers()
    starts = np.frombuffer(offsets, np.int32, len(texts) + 1, 4 * texts.offset)
    return content[starts[0] : starts[-1]]


def holds_any(texts: Texts, characters: str) -> bool:
    """Far quicker than a pattern, so it says first whether one can match."""
    content = bytes_of(texts).to_pybytes()
    return any(each.encode() in content for each in characters)


def concatenated(*pieces: Texts | str) -> Texts:
    """Null wherever a piece is."""
    return pc.binary_join_element_wise(*pieces, "")


def numbers_of(numbers: Any) -> Any:
    """Null for NaN. As integers, whole numbers give the same digits in a third of the time."""
    values = pa.array(numbers, from_pandas=True)
    is_whole = ((numbers == np.rint(numbers)) & (numbers > 0) & (numbers < 1e9)).all()
    return values.cast(pa.int32()) if is_whole else values


def digits_of(numbers: Any) -> Texts:
    """The shortest text that reads back as each number."""
    return numbers_of(numbers).cast(pa.string())


def as_typed(column: "pd.Series[Any]") -> Column:
    texts = pa.chunked_array(pa.array(column)).cast(pa.string())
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
