"""Rows in groups, as a whole number for each row. A row that is in no group has -1."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrstar.stats.arithmetic import Flags

Rows: TypeAlias = NDArray[np.intp]


def combined(*codes: Rows) -> Rows:
    """A code for each combination, numbered as they first appear. Here -1 is a value too."""
    joined = np.zeros(len(codes[0]), np.intp)
    for each in codes:
        joined = pd.factorize(joined * (each.max(initial=0) + 2) + each + 1)[0]
    return joined


def among(codes: Rows, chosen: Flags) -> Rows:
    """Numbered afresh for the chosen rows, and -1 for the others."""
    renumbered = np.full(len(codes), -1)
    renumbered[chosen] = pd.factorize(codes[chosen])[0]
    return renumbered


def firsts(codes: Rows) -> Rows:
    """The row in which each code first appears."""
    rows = np.zeros(codes.max(initial=-1) + 2, np.intp)
    rows[codes[::-1]] = np.arange(len(codes))[::-1]
    return rows[:-1]


def totals(codes: Rows, values: NDArray[Any]) -> NDArray[np.float64]:
    """For each row, the sum of the values of its group."""
    return np.bincount(codes + 1, values)[codes + 1].astype(float)


def filled_down(codes: Rows) -> Rows:
    """Each -1 takes the code above it."""
    return codes[np.maximum.accumulate(np.where(codes >= 0, np.arange(len(codes)), 0))]
