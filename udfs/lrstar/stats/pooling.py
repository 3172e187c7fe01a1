"""From many effects to one, for all groups of studies at once."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from lrstar.stats.arithmetic import Floats


class Groups(NamedTuple):
    of_study: NDArray[np.intp]
    size: int  # how many groups there are

    def total(self, values: Floats) -> Floats:
        return np.bincount(self.of_study, values, self.size).astype(float)

    def least(self, values: Floats) -> Floats:
        least = np.full(self.size, np.inf)
        np.minimum.at(least, self.of_study, values)
        return least


class Pooled(NamedTuple):
    studies: Floats
    q: Floats
    i2: Floats
    tau2: Floats
    common: Floats
    common_se: Floats
    random: Floats
    random_se: Floats


def pool(effect: Floats, se: Floats, groups: Groups) -> Pooled:
    """Inverse-variance means for each group: common, and random after DerSimonian and Laird."""
    group, total = groups.of_study, groups.total

    def weighted(weight: Floats) -> tuple[Floats, Floats, Floats]:
        """The sum of the weights, the mean, and the weighted squares about it."""
        weights = total(weight)
        mean = total(weight * effect) / weights
        return weights, mean, total(weight * ((effect - mean[group]) / unit[group]) ** 2)

    # Working in each group's smallest SE keeps the squares finite in any units.
    unit = groups.least(se)
    variance = (se / unit[group]) ** 2
    studies = total(np.ones_like(se))
    weights, common, q = weighted(1 / variance)
    excess = np.maximum(q - (studies - 1), 0)
    tau2 = np.where(studies > 1, excess / (weights - total(variance**-2) / weights), np.nan)
    random_weights, random, scatter = weighted(1 / (variance + tau2[group]))
    hartung_knapp = np.maximum(scatter / (studies - 1), 1)  # never below the plain SE
    return Pooled(
        studies,
        np.where(studies > 0, q, np.nan),
        np.where(studies > 1, excess / np.maximum(q, 1), np.nan),
        tau2 * unit**2,
        common,
        unit / np.sqrt(weights),
        random,
        unit * np.sqrt(hartung_knapp / random_weights),
    )


def merge_correlated(
    effect: Floats, se: Floats, rho: float, groups: Groups
) -> tuple[Floats, Floats]:
    """Each group's inverse-variance mean, and its SE √(w'Vw) when its effects correlate at rho."""
    unit = groups.least(se)
    precision = unit[groups.of_study] / se
    weights = groups.total(precision**2)
    variance = (1 - rho) / weights + rho * (groups.total(precision) / weights) ** 2
    return groups.total(precision**2 * effect) / weights, unit * np.sqrt(variance)


# Mantel and Haenszel's estimates, from the events (a, c) and sizes (n1, n2) of two arms. Each
# gives the effect and its SE, which are not finite where an arm has no events at all, and the
# studies' weights.
MantelHaenszel: TypeAlias = Callable[
    [Floats, Floats, Floats, Floats, Groups], tuple[Floats, Floats, Floats]
]


def common_odds_ratio(
    a: Floats, n1: Floats, c: Floats, n2: Floats, groups: Groups
) -> tuple[Floats, Floats, Floats]:
    """With the variance of Robins, Breslow and Greenland."""
    b, d, n, total = n1 - a, n2 - c, n1 + n2, groups.total
    p, q, r, s = (a + d) / n, (b + c) / n, a * d / n, b * c / n
    top, bottom = total(r), total(s)
    variance = (
        total(p * r) / top**2 + total(p * s + q * r) / (top * bottom) + total(q * s) / bottom**2
    ) / 2
    return np.log(top / bottom), np.sqrt(variance), s


def common_risk_ratio(
    a: Floats, n1: Floats, c: Floats, n2: Floats, groups: Groups
) -> tuple[Floats, Floats, Floats]:
    """With the variance of Greenland and Robins."""
    n, total = n1 + n2, groups.total
    top, bottom = total(a * n2 / n), total(c * n1 / n)
    variance = total((n1 * n2 * (a + c) - a * c * n) / n**2) / (top * bottom)
    return np.log(top / bottom), np.sqrt(variance), c * n1 / n


def common_rate_ratio(
    a: Floats, time1: Floats, c: Floats, time2: Floats, groups: Groups
) -> tuple[Floats, Floats, Floats]:
    time, total = time1 + time2, groups.total
    top, bottom = total(a * time2 / time), total(c * time1 / time)
    variance = total(time1 / time * time2 / time * (a + c)) / (top * bottom)
    return np.log(top / bottom), np.sqrt(variance), c * time1 / time


def common_risk_difference(
    a: Floats, n1: Floats, c: Floats, n2: Floats, groups: Groups
) -> tuple[Floats, Floats, Floats]:
    """With the variance of Sato, Greenland and Robins."""
    n, total = n1 + n2, groups.total
    weights = total(n1 * n2 / n)
    difference = total((a * n2 - c * n1) / n) / weights
    p = total((n1**2 * c - n2**2 * a + n1 * n2 * (n2 - n1) / 2) / n**2)
    q = total((a * (n2 - c) + c * (n1 - a)) / (2 * n))
    return difference, np.sqrt(difference * p + q) / weights, n1 * n2 / n
