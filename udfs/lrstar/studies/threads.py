"""Long columns on several cores. numpy, SciPy and Arrow all work outside Python's lock."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import copy_context
from typing import Any, TypeVar

import numpy as np

Item = TypeVar("Item")
Result = TypeVar("Result")

_THREADS = 1 if sys.platform == "emscripten" else min(os.cpu_count() or 1, 8)  # Pyodide has none
_WORTH_THREADS = 20_000  # rows
_CACHED_ROWS = 1 << 15  # a formula's steps over so many stay in the processor's cache


def slices(rows: int, step: int) -> list[slice]:
    return [slice(start, min(start + step, rows)) for start in range(0, rows, step)]


def mapped(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> Iterator[Result]:
    """`map`, on threads if the table's rows are many. It keeps only a few results waiting."""
    if _THREADS == 1 or rows < _WORTH_THREADS:
        yield from map(work, items)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    with ThreadPoolExecutor(_THREADS) as pool:
        waiting: deque[Future[Result]] = deque()
        for item in items:
            waiting.append(pool.submit(copy_context().run, work, item))  # it holds np.errstate
            if len(waiting) > 2 * _THREADS:
                yield waiting.popleft().result()
        yield from (each.result() for each in waiting)


def by_rows(formula: Callable[..., Sequence[Any]], *columns: Any) -> Sequence[Any]:
    """The columns that `formula` makes, row for row. Any but the first may be a single value."""
    size = len(columns[0])
    if size <= _CACHED_ROWS:
        return formula(*columns)

    def of(rows: slice) -> Sequence[Any]:
        return formula(*(each[rows] if np.ndim(each) else each for each in columns))

    def fill(rows: slice) -> None:
        for whole, part in zip(results, of(rows), strict=True):
            whole[rows] = part

    results = [np.empty(size, each.dtype) for each in of(slice(1))]
    list(mapped(fill, slices(size, _CACHED_ROWS), size))
    return results
