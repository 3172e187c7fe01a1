"""Inputs, clocks and tables for all the sections."""

import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np

from lrstar.functions import FUNCTIONS
from lrstar.functions.declaration import Function, Kind
from tests.support.samples import draw

SIZES = (1, 1000, 100_000)
SIZE_HEADINGS = ("Function", "First call", "1 value", "1,000 rows", "100,000 rows")
RATIO_HEADINGS = ("Job", "Alternative", "Its time", "lrstar", "Speed-up", "Goal")
GROWTH_HEADINGS = ("Job", "Size", "Its time", "Ten times the size")
RNG = np.random.default_rng()
# The arguments that are a column of data. The others are one value for all rows.
_DATA = {
    "mean": (5, 15),
    "mu": (5, 15),
    "lr": (0.01, 50),
    "t": (-5, 5),
    "p": (0.001, 0.3),
    "prior_h1": (0.1, 0.9),
    "mu1": (5, 15),
}


def arguments_for(function: Function, rows: int) -> list[Any]:
    """The required arguments, the first of them a list of rows if there are several."""
    if function.kind is Kind.TABLE:
        return [[["estimate", "se"], *RNG.uniform((-1, 0.1), (1, 1), (rows, 2)).tolist()]]
    first, *others = (
        each for each in function.parameters if not each.optional or each is function.parameters[0]
    )
    single = draw(function, RNG, wild=False) | {
        "mu1": 7.0,
        "mu2": 10.0,
        "c": 10.0,
        "sigma": 3.0,
        "sd": 3.0,
        "n": 40.0,
    }
    data = (
        RNG.uniform(*_DATA[first.name], rows)
        if first.name in _DATA
        else RNG.integers(0, 41, rows) * 1.0
    )
    return [
        data.item() if rows == 1 else data[:, None].tolist(),
        *(single[each.name] for each in others),
    ]


def sweep(seconds_for: Callable[[Function, int], float]) -> Iterator[list[str]]:
    """A row for each function: its first call, then the best of three at each size."""
    for function in FUNCTIONS:
        sizes = SIZES[:1] if function.kind is Kind.REPORT else SIZES
        first = seconds_for(function, 1)
        best = [min(seconds_for(function, rows) for _ in range(3)) for rows in sizes]
        yield [function.name, *map(duration, [first, *best]), *[""] * (len(SIZES) - len(sizes))]


def timed(action: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def race(theirs: Callable[[], float], ours: Callable[[], float], rounds: int = 5) -> list[str]:
    """The best of each, taking turns, and their ratio."""
    slow, fast = map(min, zip(*((theirs(), ours()) for _ in range(rounds)), strict=True))
    return [duration(slow), duration(fast), f"**{slow / fast:.1f}×**"]


def growth(job: str, size: int, prepare: Callable[[int], Callable[[], float]]) -> list[str]:
    """The best of two, at a size and at ten times that. `prepare` gives the run for a size."""
    runs = map(prepare, (size, 10 * size))
    return [job, f"{size:,}", *(duration(min(run(), run())) for run in runs)]


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.{0 if seconds * scale >= 10 else 1}f} {unit}"


def print_table(title: str, headings: tuple[str, ...], rows: Iterable[list[str]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(headings)} |\n|{'---|' * len(headings)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
