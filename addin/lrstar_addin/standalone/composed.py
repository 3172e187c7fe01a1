"""numpy's and SciPy's functions that a spreadsheet lacks, in terms of those that it has."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from lrstar.stats import special
from lrstar.stats.normal import mills_series

_SMALL = 1e-4  # below it three terms of a series are right to 1e-12, and above it so is 1 + x


def _log1p(x: Any) -> Any:
    return np.where(abs(x) < _SMALL, x * (1 - x * (0.5 - x / 3)), np.log(1 + x))


def _expm1(x: Any) -> Any:
    return np.where(abs(x) < _SMALL, x * (1 + x * (0.5 + x / 6)), np.exp(x) - 1)


def _hypot(a: Any, b: Any) -> Any:
    """Scaled, since a square that underflows would be a silent 0."""
    larger, smaller = np.maximum(abs(a), abs(b)), np.minimum(abs(a), abs(b))
    return np.where(larger == 0, 0.0, larger * np.sqrt(1 + (smaller / larger) ** 2))


def _log_ndtr(x: Any) -> Any:
    u = 1 / np.maximum(x**2, 1)
    far = -(x**2) / 2 + np.log(mills_series(u) * np.sqrt(u / (2 * math.pi)))
    near = np.where(x > 0, np.log1p(-special.ndtr(-x)), np.log(special.ndtr(x)))
    return np.where(x < -30, far, near)


COMPOSED: dict[str, Callable[..., Any]] = {
    "log1p": _log1p,
    "expm1": _expm1,
    "hypot": _hypot,
    "log_ndtr": _log_ndtr,
    "ceil": lambda x: -np.floor(-x),
    "rint": lambda x: np.floor(x + 0.5),
    "square": lambda x: x**2,
}
