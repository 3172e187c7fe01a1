"""Shapes whose effect is worked out from means, counts or statistics."""

import numpy as np

from lrstar.stats import effects, student
from lrstar.stats.arithmetic import Floats
from lrstar.stats.domains import CORRELATION, FINITE, NOT_NEGATIVE, POSITIVE, whole
from lrstar.studies.shapes.form import Effects, shape
from lrstar.studies.shapes.inputs import Inputs
from lrstar.studies.shapes.supplied import degrees_of_freedom
from lrstar.studies.vocabulary import measures
from lrstar.studies.vocabulary.measures import Measure

_OF_MEANS = (measures.MEAN_DIFFERENCE, measures.SMD)
_PER_ARM = {
    measures.ODDS_RATIO: effects.log_odds,
    measures.RISK_RATIO: effects.log_risk,
    measures.RISK_DIFFERENCE: effects.risk,
}


@shape(
    "two-means",
    "mean1 sd1 n1 mean2 sd2 n2",
    "mean1 se1 n1 mean2 se2 n2",
    measures=_OF_MEANS,
    outranks="mean",
)
def two_means(inputs: Inputs, measure: Measure) -> Effects:
    mean1, sd1, n1, mean2, sd2, n2 = (*_arm_mean(inputs, "1"), *_arm_mean(inputs, "2"))
    inputs.status.fault((sd1 == 0) & (sd2 == 0), "the spread is 0 in both arms")
    if measure == measures.SMD:
        return Effects("Hedges' g", *effects.hedges_g(mean1 - mean2, sd1, n1, sd2, n2))
    return Effects("Welch", mean1 - mean2, *effects.welch(sd1, n1, sd2, n2))


def _arm_mean(inputs: Inputs, arm: str) -> tuple[Floats, Floats, Floats]:
    spread = f"sd{arm}" if f"sd{arm}" in inputs else f"se{arm}"
    mean, size = inputs.number(f"mean{arm}", FINITE), inputs.number(spread, NOT_NEGATIVE)
    n = inputs.number(f"n{arm}", whole(2))
    return mean, size if spread.startswith("sd") else size * np.sqrt(n), n


@shape("two-means", "mean1 se1 mean2 se2", measures=_OF_MEANS[:1], outranks="mean")
def two_means_without_sizes(inputs: Inputs, measure: Measure) -> Effects:
    mean1, mean2 = (inputs.number(f"mean{arm}", FINITE) for arm in "12")
    se1, se2 = (inputs.number(f"se{arm}", NOT_NEGATIVE) for arm in "12")
    return Effects("from two SEs", mean1 - mean2, np.hypot(se1, se2))


@shape(
    "paired",
    "mean1 sd1 mean2 sd2 n r",
    "mean1 sd1 mean2 sd2 n1 r",
    measures=(measures.MEAN_CHANGE,),
    outranks="mean correlation",
)
def paired(inputs: Inputs, measure: Measure) -> Effects:
    mean1, mean2 = (inputs.number(f"mean{arm}", FINITE) for arm in "12")
    sd1, sd2 = (inputs.number(f"sd{arm}", NOT_NEGATIVE) for arm in "12")
    n, r = inputs.number("n" if "n" in inputs else "n1", whole(2)), inputs.number("r", CORRELATION)
    return Effects("paired", mean1 - mean2, effects.paired_se(sd1, sd2, r, n), n - 1)


@shape(
    "two-proportions",
    "events1 n1 events2 n2",
    "events1 nonevents1 events2 nonevents2",
    measures=(*_PER_ARM, measures.PETO),
    outranks="proportion",
)
def two_proportions(inputs: Inputs, measure: Measure) -> Effects:
    return fourfold(inputs, measure, (*counts(inputs, "1"), *counts(inputs, "2")))


def fourfold(
    inputs: Inputs, measure: Measure, cells: tuple[Floats, ...], keeps_full_arms: bool = False
) -> Effects:
    """RevMan keeps a risk ratio where both arms have only events, and metafor drops it."""
    a, b, c, d = cells
    # Mantel and Haenszel's sums take every sound table, even one with no effect of its own.
    arms = (np.where(inputs.status.faulty(), np.nan, a), a + b, c, c + d)
    if measure.is_ratio:
        inputs.status.fault((a == 0) & (c == 0), "no events in either arm")
        if not (keeps_full_arms and measure == measures.RISK_RATIO):
            inputs.status.fault((b == 0) & (d == 0), "only events in both arms")
    if measure == measures.PETO:
        excess, variance = effects.observed_less_expected(a, b, c, d)
        return Effects("from counts", excess / variance, variance**-0.5)
    per_arm, has_zero = _PER_ARM[measure], (a == 0) | (b == 0) | (c == 0) | (d == 0)
    half = has_zero / 2
    first, variance1 = per_arm(a + half, b + half)
    second, variance2 = per_arm(c + half, d + half)
    uncorrected = per_arm(a, b)[0] - per_arm(c, d)[0]
    # A difference needs the 0.5 only in its SE, and so does a ratio of two full arms.
    is_exact = (b + d == 0) | (not measure.is_ratio)
    return Effects(
        "from counts",
        np.where(is_exact, uncorrected, first - second),
        np.sqrt(variance1 + variance2),
        uncorrected=uncorrected,
        corrected=has_zero,
        arms=arms,
    )


def counts(inputs: Inputs, arm: str) -> tuple[Floats, Floats]:
    """Events and non-events."""
    events = inputs.number(f"events{arm}", whole(0))
    if f"n{arm}" not in inputs:
        others = inputs.number(f"nonevents{arm}", whole(0))
        inputs.status.fault(events + others == 0, "there are no observations")
        return events, others
    n = inputs.number(f"n{arm}", whole(1))
    rule = f"{inputs.header(f'events{arm}')} must be at most {inputs.header(f'n{arm}')}"
    inputs.status.fault(events > n, lambda row: f"{rule}, not {events[row]:.0f} of {n[row]:.0f}")
    return events, n - events


@shape(
    "rates",
    "events1 time1 events2 time2",
    measures=(measures.RATE_RATIO,),
    outranks="two-proportions proportion",
)
def rates(inputs: Inputs, measure: Measure) -> Effects:
    a, c = (inputs.number(f"events{arm}", whole(0)) for arm in "12")
    time1, time2 = (inputs.number(f"time{arm}", POSITIVE) for arm in "12")
    inputs.status.fault((a == 0) & (c == 0), "no events in either arm")
    has_zero = (a == 0) | (c == 0)
    first, variance1 = effects.log_rate(a + has_zero / 2, time1)
    second, variance2 = effects.log_rate(c + has_zero / 2, time2)
    return Effects(
        "from events and person-time",
        first - second,
        np.sqrt(variance1 + variance2),
        uncorrected=effects.log_rate(a, time1)[0] - effects.log_rate(c, time2)[0],
        corrected=has_zero,
        arms=(np.where(inputs.status.faulty(), np.nan, a), time1, c, time2),
    )


@shape(
    "o-e",
    "oe variance",
    measures=(measures.RATIO, measures.HAZARD_RATIO, measures.PETO),
    outranks="two-proportions proportion",
)
def observed_less_expected(inputs: Inputs, measure: Measure) -> Effects:
    excess, variance = inputs.number("oe", FINITE), inputs.number("variance", POSITIVE)
    return Effects("from O−E and its variance", excess / variance, variance**-0.5)


@shape("mean", "mean sigma n", "mean sd n", measures=(measures.MEAN,))
def mean(inputs: Inputs, measure: Measure) -> Effects:
    known = "sigma" in inputs
    centre = inputs.number("mean", FINITE)
    spread = inputs.number("sigma" if known else "sd", POSITIVE)
    se, df = student.se_and_df(spread, inputs.number("n", whole(1 if known else 2)), None)
    return Effects("known sigma", centre, se) if known else Effects("estimated sd", centre, se, df)


@shape("proportion", "events n", "events nonevents", measures=(measures.PROPORTION,))
def proportion(inputs: Inputs, measure: Measure) -> Effects:
    events, others = counts(inputs, "")
    has_zero = (events == 0) | (others == 0)
    effect, variance = effects.log_odds(events + has_zero / 2, others + has_zero / 2)
    return Effects(
        "",
        effect,
        np.sqrt(variance),
        uncorrected=effects.log_odds(events, others)[0],
        corrected=has_zero,
        binomial=(events, events + others),
    )


@shape("correlation", "r n", measures=(measures.CORRELATION,))
def correlation(inputs: Inputs, measure: Measure) -> Effects:
    r, n = inputs.number("r", CORRELATION), inputs.number("n", whole(4))
    return Effects("", np.arctanh(r), (n - 3) ** -0.5)


@shape("statistic", "t n1 n2", measures=(measures.SMD,), only_if_named=True)
def smd_of_t(inputs: Inputs, measure: Measure) -> Effects:
    n1, n2 = (inputs.number(f"n{arm}", whole(2)) for arm in "12")
    d = inputs.number("t", FINITE) * np.sqrt(1 / n1 + 1 / n2)
    return Effects("Hedges' g from t", *effects.g_of_d(d, n1, n2))


@shape("statistic", "t df", "z", measures=(measures.EFFECT,), spare=True, poolable=False)
def statistic(inputs: Inputs, measure: Measure) -> Effects:
    role = "t" if "t" in inputs else "z"
    value = inputs.number(role, FINITE)
    df = degrees_of_freedom(inputs, None) if role == "t" else None
    return Effects(f"{role} statistic", value, np.ones(len(value)), df)
