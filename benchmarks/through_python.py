"""The Python API."""

from collections.abc import Callable

import numpy as np
import pandas as pd
import pingouin
from scipy import stats

import lrstar
from benchmarks.common import (
    RATIO_HEADINGS,
    RNG,
    SIZE_HEADINGS,
    arguments_for,
    print_table,
    race,
    sweep,
    timed,
)
from lrstar.cells.calling import call
from lrstar.cells.errors_as_text import SPELLING
from lrstar.cells.values import Block
from lrstar.functions.declaration import Function, Kind

_ON_FRAMES: dict[str, Callable[[pd.DataFrame], object]] = {
    "LR_TABLE": lrstar.evaluate,
    "LR_POOL": lrstar.pool,
}


def _seconds_for(function: Function, rows: int) -> float:
    first, *others = arguments_for(function, rows)
    if function.name in _ON_FRAMES:
        on_frames = _ON_FRAMES[function.name]
        return timed(on_frames, pd.DataFrame(first[1:], columns=first[0]))
    if function.kind is Kind.TABLE:  # only a cell function
        return timed(call, function.name, [Block.from_rows(first)], SPELLING)
    return timed(
        getattr(lrstar, function.python_name), first if rows == 1 else np.ravel(first), *others
    )


def run_sweeps() -> None:
    print_table("Python", SIZE_HEADINGS, sweep(_seconds_for))


def run_races() -> None:
    means, t = RNG.normal(9, 1, 10**6), RNG.normal(0, 2, 1000)
    ratio = race(
        lambda: timed(
            lambda: np.exp(stats.norm.logpdf(means, 7, 0.75) - stats.norm.logpdf(means, 10, 0.75))
        ),
        lambda: timed(lrstar.lr12, means, 7, 10, 3, 16),
    )
    factor = race(
        lambda: timed(lambda: [pingouin.bayesfactor_ttest(each, 20, 25) for each in t]),
        lambda: timed(lrstar.bayesfactor_t, t, 20, 25),
    )
    print_table(
        "Python, against the alternatives",
        RATIO_HEADINGS,
        [
            ["`lr12`, a million values", "scipy.stats logpdf difference", *ratio, "2×"],
            ["`bayesfactor_t`, 1,000 values", "pingouin", *factor, "20×"],
        ],
    )
