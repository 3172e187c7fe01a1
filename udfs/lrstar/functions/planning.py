"""Planning a study"""

from typing import NamedTuple

from lrstar.functions.declaration import Example, declare
from lrstar.parameters import MU2_DISTINCT
from lrstar.stats import normal, sampling
from lrstar.stats.arithmetic import Floats


class Chances(NamedTuple):
    misleading: Floats
    weak: Floats
    strong: Floats


class Moments(NamedTuple):
    mean: Floats
    variance: Floats


class StarMoments(NamedTuple):
    mean: Floats
    variance: Floats
    absolute_mean: Floats
    absolute_variance: Floats


@declare(
    Example(
        "LR_MISLEADING(7, 10, 3, 16)",
        (0.005870070, 0.06354793, 0.9305820),
        "16 observations give a ratio of 8 for the true mean 93% of the time.",
    )
)
def lr_misleading(mu1: Floats, mu2: Floats, sigma: Floats, n: Floats, k: Floats) -> Chances:
    """Three cells: the chances that LR_12 will be misleading (k or more for the false
    hypothesis), weak, and strong (k or more for the true one)."""
    return Chances(*sampling.lr_chances(sampling.separation(mu1, mu2, sigma, n), k))


@declare(
    Example(
        "LRSTAR_MISLEADING(10, 10, 3, 16)",
        (0.1539432, 0.6921136, 0.1539432),
        "When the true mean is c, LR* reaches 8 for each side 15% of the time.",
    )
)
def lrstar_misleading(mu: Floats, c: Floats, sigma: Floats, n: Floats, k: Floats) -> Chances:
    """Three cells: when the true mean is mu, the chances that LR* will mislead (reach k for the
    wrong side of c), reach k for neither side, and reach k for the right side."""
    return Chances(*sampling.lrstar_chances(normal.z_score(mu, c, sigma, n), k))


@declare(
    Example("LR_SAMPLESIZE(7, 10, 3)", 10.0, "10 observations give an 80% chance of a ratio of 8."),
    variants=(MU2_DISTINCT,),
)
def lr_samplesize(
    mu1: Floats, mu2: Floats, sigma: Floats, k: Floats, probability: Floats
) -> Floats:
    """The smallest n that gives the wanted chance of a likelihood ratio of k or more for
    whichever hypothesis is true."""
    return sampling.sample_size(mu1, mu2, sigma, k, probability)


@declare(
    Example("LR_MOMENTS(7, 10, 3, 16)", (8.0, 16.0), "If H1 is true, ln LR is 8, give or take 4.")
)
def lr_moments(mu1: Floats, mu2: Floats, sigma: Floats, n: Floats) -> Moments:
    """Two cells: the mean and variance of the natural log of LR_12, with H1 on top, when H1 is
    true."""
    variance = sampling.separation(mu1, mu2, sigma, n) ** 2
    return Moments(variance / 2, variance)


@declare(
    Example(
        "LRSTAR_MOMENTS(9, 10, 3, 16)",
        (5.416818, 37.96673, 5.555556, 36.44444),
        "Near c, the moments of ln LR* differ from those of its absolute value.",
    )
)
def lrstar_moments(mu: Floats, c: Floats, sigma: Floats, n: Floats) -> StarMoments:
    """Four cells: when the true mean is mu, the mean and variance of the natural log of LR*,
    with H1 (the mean is below c) on top; then those of its absolute value."""
    return StarMoments(*sampling.lrstar_moments(normal.z_score(mu, c, sigma, n)))
