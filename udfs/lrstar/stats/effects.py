"""From a study's summary to an effect and its standard error."""

import numpy as np

from lrstar.stats.arithmetic import Floats


def welch(sd1: Floats, n1: Floats, sd2: Floats, n2: Floats) -> tuple[Floats, Floats]:
    """The SE of a difference of means, and its degrees of freedom."""
    se1, se2 = sd1 / np.sqrt(n1), sd2 / np.sqrt(n2)
    se = np.hypot(se1, se2)
    return se, 1 / ((se1 / se) ** 4 / (n1 - 1) + (se2 / se) ** 4 / (n2 - 1))


def hedges_g(
    difference: Floats, sd1: Floats, n1: Floats, sd2: Floats, n2: Floats
) -> tuple[Floats, Floats]:
    """The standardised mean difference and its SE, in the form that RevMan uses."""
    pooled_sd = np.hypot(sd1 * np.sqrt(n1 - 1), sd2 * np.sqrt(n2 - 1)) / np.sqrt(n1 + n2 - 2)
    return g_of_d(difference / pooled_sd, n1, n2)


def g_of_d(d: Floats, n1: Floats, n2: Floats) -> tuple[Floats, Floats]:
    """Cohen's d without its small-sample bias, and the SE of that."""
    g = d * (1 - 3 / (4 * (n1 + n2) - 9))
    return g, smd_se(g, n1, n2)


def smd_se(g: Floats, n1: Floats, n2: Floats) -> Floats:
    se: Floats = np.sqrt(1 / n1 + 1 / n2 + g**2 / (2 * (n1 + n2 - 3.94)))
    return se


def paired_se(sd1: Floats, sd2: Floats, r: Floats, n: Floats) -> Floats:
    """√((sd1² + sd2² − 2·r·sd1·sd2)/n), as a sum that cannot cancel."""
    se: Floats = np.hypot(sd1 - sd2, np.sqrt(2 * (1 - r) * sd1) * np.sqrt(sd2)) / np.sqrt(n)
    return se


def log_odds(events: Floats, others: Floats) -> tuple[Floats, Floats]:
    """ln(events/others) and its variance."""
    return np.log(events / others), 1 / events + 1 / others


def log_risk(events: Floats, others: Floats) -> tuple[Floats, Floats]:
    """ln(events/n) and its variance."""
    return -np.log1p(others / events), others / events / (events + others)


def risk(events: Floats, others: Floats) -> tuple[Floats, Floats]:
    """events/n and its variance."""
    n = events + others
    return events / n, events * others / n**3


def log_rate(events: Floats, time: Floats) -> tuple[Floats, Floats]:
    """ln(events/time) and its variance."""
    return np.log(events / time), 1 / events


def observed_less_expected(a: Floats, b: Floats, c: Floats, d: Floats) -> tuple[Floats, Floats]:
    """Peto's O − E for the first arm of a fourfold table, and its hypergeometric variance."""
    n = a + b + c + d
    return (a * d - b * c) / n, (a + b) * (c + d) * (a + c) * (b + d) / (n**2 * (n - 1))
