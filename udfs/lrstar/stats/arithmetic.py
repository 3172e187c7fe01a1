"""Small steps that lose digits or overflow when written the obvious way."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]


def choose(condition: Flags, if_true: Floats | float, if_false: Floats | float) -> Floats:
    """`np.where`, without its microseconds when the condition is a single value."""
    if condition.ndim:
        return np.where(condition, if_true, if_false)
    return np.float64(if_true if condition else if_false)  # type: ignore[return-value]


def half_gap(a: Floats, b: Floats) -> Floats:
    """(a − b)/2, which is finite for all finite a and b."""
    return 0.5 * a - 0.5 * b


def product(a: Floats, b: Floats) -> Floats:
    """a·b, where an exact zero wins over an infinity."""
    return choose((a == 0) | (b == 0), 0.0, a * b)


def log_quotient(a: Floats, b: Floats, difference: Floats) -> Floats:
    """ln(a/b), given a − b, so that close values keep their digits."""
    gap, least = abs(difference), np.minimum(a, b)
    return choose(gap < least, np.sign(difference) * np.log1p(gap / least), np.log(a) - np.log(b))


def softplus(x: Floats) -> Floats:
    """ln(1 + eˣ)."""
    result: Floats = np.maximum(x, 0) + np.log1p(np.exp(-abs(x)))
    return result


def logit(probability: Floats) -> Floats:
    """The log odds of a probability."""
    result: Floats = np.log(probability) - np.log1p(-probability)
    return result


def expit(log_odds: Floats) -> Floats:
    """The probability that has these log odds."""
    smaller: Floats = np.exp(-abs(log_odds))
    return choose(log_odds < 0, smaller, 1.0) / (1 + smaller)
