"""The axis that the forest and the likelihood share: its ends, its ticks, and places along it."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.ticker import MaxNLocator

from lrstar.studies.show.forests import Row

_MOST_TICKS = 8
_WIDEST_LOG = 690  # so that a round number beyond it is still a double


class Axis(NamedTuple):
    ends: tuple[float, float]
    ticks: list[float]
    is_log: bool
    left: float
    right: float

    def place(self, value: Any) -> Any:
        """In points. It may lie off the axis."""
        at, low, high = (_straight(each, self.is_log) for each in (value, *self.ends))
        return self.left + (at - low) / (high - low) * (self.right - self.left)

    def held(self, place: float) -> float:
        return min(max(place, self.left), self.right)


def axis_for(
    rows: Sequence[Row], marks: Iterable[float], is_log: bool, left: float, right: float
) -> Axis:
    """It holds every estimate and hypothesis, and the intervals but for the very wide."""
    rows = [row for row in rows if not math.isnan(row.result)]
    numbers = np.array([(row.result, row.lower, row.upper) for row in rows]).reshape(-1, 3)
    centres, lowers, uppers = _straight(numbers, is_log).T
    core = _finite(np.append(centres, _straight(np.array([*marks], float), is_log)))
    widths = _finite((uppers - lowers)[[row.kind == "study" for row in rows]])
    reach = max(0.75 * np.ptp(core), 1.5 * np.median(widths))
    every = _finite(np.concatenate([core, lowers, uppers]))
    low, high = max(every.min(), core.min() - reach), min(every.max(), core.max() + reach)
    if is_log:
        low, high = np.exp(np.clip([low, high], -_WIDEST_LOG, _WIDEST_LOG))
    if is_log and high > 2.5 * low:
        return Axis(*_log_ticks(low, high), is_log, left, right)
    most = 6 if 1e-2 < max(abs(low), abs(high)) < 1e4 else 4  # long numbers need room
    round_ones = MaxNLocator(most, steps=[1, 2, 5, 10]).tick_values(low, high)
    ticks = [float(f"{each:.12g}") for each in round_ones]
    return Axis((ticks[0], ticks[-1]), ticks, is_log, left, right)


def _log_ticks(low: float, high: float) -> tuple[tuple[float, float], list[float]]:
    powers = range(math.floor(math.log10(low)) - 1, math.ceil(math.log10(high)) + 1)
    for steps in ((1, 1.5, 2, 3, 5, 7), (1, 2, 5)):
        ladder = [float(f"{step}e{power}") for power in powers for step in steps]
        ends = max(x for x in ladder if x <= low), min(x for x in ladder if x >= high)
        ticks = [x for x in ladder if ends[0] <= x <= ends[1]]
        if len(ticks) <= _MOST_TICKS:
            return ends, ticks
    stride = math.ceil(math.log10(ends[1]) / 6 - math.log10(ends[0]) / 6)
    decades = (float(f"1e{power}") for power in powers if power % stride == 0)
    ticks = [x for x in decades if ends[0] <= x <= ends[1]]
    return ends, sorted({*ticks, *ends}) if stride == 1 and len(ticks) < 4 else ticks


@np.errstate(all="ignore")
def _straight(value: Any, is_log: bool) -> Any:
    return np.log(value) if is_log else value


def _finite(values: Any) -> Any:
    kept = values[np.isfinite(values)]
    return kept if len(kept) else np.zeros(1)
