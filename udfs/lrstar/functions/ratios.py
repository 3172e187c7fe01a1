"""Likelihood ratios and Bayes factors"""

import numpy as np

from lrstar.functions.declaration import Example, as_asked, as_log, declare
from lrstar.parameters import N_WITH_DF, NORMAL_PRIOR_SD, SIDE_OF_MU2, SIDE_OR_BOTH
from lrstar.stats import calibration, counts, jzs, normal, student
from lrstar.stats.arithmetic import Floats, half_gap


@declare(
    Example(
        "LR_12(9.1, 7, 10, 3, 16)",
        0.04076220,
        "A sample mean of 9.1 is 0.041 times as likely if the mean is 7 as if it is 10.",
    ),
    name="LR_12",  # LR12 is a cell address, so Excel cannot call it
    alias="LR12",
)
def lr12(
    mean: Floats, mu1: Floats, mu2: Floats, sigma: Floats, n: Floats, log_scale: Floats
) -> Floats:
    """Likelihood ratio of H1 (on top: the mean is mu1) to H0 (it is mu2), with sigma known. Above
    1, the data favour H1."""
    return as_asked(normal.log_lr(mean, mu1, mu2, sigma, n), log_scale)


@declare(
    Example("LRSTAR(9.1, 10, 3, 16)", 17.81427, "The data favour a mean below 10 over one above.")
)
def lrstar(
    mean: Floats, c: Floats, sigma: Floats, n: Floats, side: Floats, log_scale: Floats
) -> Floats:
    """The one-sided ratio LR* of H1 (on top: the mean is below c, or above it if side is "greater")
    to the other side, with sigma known. Far bolder than LR_12: quote the p-value beside it."""
    return as_asked(normal.log_lrstar(normal.z_score(mean, c, sigma, n), side), log_scale)


@declare(Example("LRSTAR_INV(199)", -1.626854, "LR* is 199 at 1.63 standard errors below c."))
def lrstar_inv(lr: Floats, log_scale: Floats) -> Floats:
    """The z-score at which LR* equals lr, with H1 (the mean is below c) on top."""
    return normal.z_of_lrstar(as_log(lr, log_scale))


@declare(
    Example("LR_T(9.1, 7, 10, 3, 16)", 0.07205195, "With sd estimated, the evidence is milder."),
    variants=(N_WITH_DF,),
)
def lr_t(
    mean: Floats,
    mu1: Floats,
    mu2: Floats,
    sd: Floats,
    n: Floats,
    df: Floats | None,
    log_scale: Floats,
) -> Floats:
    """Likelihood ratio of H1 (on top: the mean is mu1) to H0 (it is mu2), with the standard
    deviation estimated from the sample."""
    return as_asked(student.log_lr(mean, mu1, mu2, *student.se_and_df(sd, n, df)), log_scale)


@declare(
    Example("LRSTAR_T(9.1, 10, 3, 16)", 13.46135, "The data favour a mean below 10."),
    variants=(N_WITH_DF,),
)
def lrstar_t(
    mean: Floats,
    c: Floats,
    sd: Floats,
    n: Floats,
    side: Floats,
    df: Floats | None,
    log_scale: Floats,
) -> Floats:
    """LR* of H1 (on top: the mean is below c, or above it if side is "greater") to the other side,
    with the standard deviation estimated from the sample. Quote the p-value beside it."""
    return as_asked(student.log_lrstar(mean, c, *student.se_and_df(sd, n, df), side), log_scale)


@declare(
    Example(
        "LR_BINOM(8, 10, 0.8, 0.5)",
        6.871948,
        "8 heads in 10 tosses favour a coin with 80% heads over a fair one.",
    )
)
def lr_binom(events: Floats, n: Floats, p1: Floats, p2: Floats, log_scale: Floats) -> Floats:
    """Exact likelihood ratio of H1 (on top: the chance of an event is p1) to H0 (it is p2), for a
    number of events in n trials."""
    return as_asked(counts.log_lr_binomial(events, n, p1, p2), log_scale)


@declare(
    Example(
        "LR_POISSON(7, 10, 0.8, 0.3)",
        6.461134,
        "7 events in 10 years favour 0.8 a year over 0.3 a year.",
    )
)
def lr_poisson(
    count: Floats, exposure: Floats, rate1: Floats, rate2: Floats, log_scale: Floats
) -> Floats:
    """Exact likelihood ratio of H1 (on top: events come at rate1) to H0 (they come at rate2), for a
    Poisson count."""
    return as_asked(counts.log_lr_poisson(count, exposure, rate1, rate2), log_scale)


@declare(
    Example(
        "BAYESFACTOR_SIDE(9.1, 10, 3, 16)",
        7.690387,
        "With a flat prior, the odds are 7.7 to 1 that the mean is below 10.",
    )
)
def bayesfactor_side(
    mean: Floats,
    c: Floats,
    sigma: Floats,
    n: Floats,
    side: Floats,
    prior_sd: Floats | None,
    log_scale: Floats,
) -> Floats:
    """Bayes factor of H1 (on top: the mean is below c, or above it if side is "greater") to the
    other side, with a half-normal or flat prior on the distance from c. The cautious counterpart of
    LR*."""
    z = normal.z_score(mean, c, sigma, n)
    se_over_prior_sd = 0.0 if prior_sd is None else sigma / np.sqrt(n) / prior_sd
    return as_asked(normal.log_side_factor(z, side, se_over_prior_sd), log_scale)


@declare(
    Example(
        "BAYESFACTOR_T(3.5, 20, 20)",
        26.74355,
        "t = 3.5 from two groups of 20 favours an effect over none.",
    ),
    variants=(SIDE_OR_BOTH,),
)
def bayesfactor_t(
    t: Floats, n1: Floats, n2: Floats, prior_scale: Floats, side: Floats, log_scale: Floats
) -> Floats:
    """JZS Bayes factor (BF10) of a t-test: H1 (on top: an effect with a Cauchy prior) to H0 (no
    effect)."""
    return as_asked(jzs.log_factor(t, n1, n2, prior_scale, side), log_scale)


@declare(
    Example(
        "BAYESFACTOR_NORMAL(9.1, 10, 3, 16, 2)",
        0.6600864,
        "The data slightly favour a mean of exactly 10 over one within a few units of it.",
    ),
    variants=(NORMAL_PRIOR_SD, SIDE_OF_MU2),
)
def bayesfactor_normal(
    mean: Floats,
    mu2: Floats,
    sigma: Floats,
    n: Floats,
    prior_sd: Floats,
    side: Floats,
    prior_mean: Floats | None,
    log_scale: Floats,
) -> Floats:
    """Dienes' Bayes factor of H1 (on top: the mean has a normal prior, or a half-normal one if side
    is "greater" or "less") to H0 (the mean is exactly mu2), with sigma known."""
    centre = mu2 if prior_mean is None else prior_mean
    log_factor = normal.log_prior_factor(
        z=normal.z_score(mean, mu2, sigma, n),
        prior_z=normal.z_score(centre, mu2, sigma, n),
        sd_over_se=prior_sd / sigma * np.sqrt(n),
        prior_shift=half_gap(centre, mu2) / prior_sd * 2,
        side=side,
    )
    return as_asked(log_factor, log_scale)


@declare(
    Example("BAYESFACTOR_P(0.05)", 2.456023, "p = 0.05 favours an effect by 2.5 to 1 at the most.")
)
def bayesfactor_p(p: Floats, log_scale: Floats) -> Floats:
    """The most that a p-value can favour H1 (on top: an effect) over H0 (none): the bound of
    Sellke, Bayarri and Berger. The true Bayes factor may be far smaller."""
    return as_asked(calibration.log_greatest_factor(p), log_scale)
