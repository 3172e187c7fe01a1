"""Evidence about the mean of a normal population whose sigma is known."""

import numpy as np

from lrstar.stats import special
from lrstar.stats.arithmetic import Floats, choose, half_gap, product


def z_score(mean: Floats, mu: Floats, sigma: Floats, n: Floats) -> Floats:
    """(mean − mu)/se."""
    return half_gap(mean, mu) / sigma * (2 * n**0.5)


def log_lr(mean: Floats, mu1: Floats, mu2: Floats, sigma: Floats, n: Floats) -> Floats:
    """(mu1 − mu2)·((mean − mu1) + (mean − mu2))/(2·se²)."""
    # Each factor is divided by se on its own, since se² overflows in large or small units.
    from_midpoint = half_gap(mean, mu1) + half_gap(mean, mu2)
    return product(z_score(mu1, mu2, sigma, n), from_midpoint / sigma * n**0.5)


def log_lrstar(z: Floats, side: Floats) -> Floats:
    return 2 * side * z * abs(z)


def z_of_lrstar(log_ratio: Floats) -> Floats:
    """The z at which ln LR*, for a mean below c, has this value."""
    z: Floats = -np.sign(log_ratio) * np.sqrt(abs(log_ratio) / 2)
    return z


def log_side_factor(z: Floats, side: Floats, se_over_prior_sd: Floats | float) -> Floats:
    """The Bayes factor for one side of c, with a half-normal prior on the distance from c."""
    shrunk = side * z / np.hypot(1, se_over_prior_sd)
    return special.log_ndtr(shrunk) - special.log_ndtr(-shrunk)


def log_prior_factor(
    z: Floats, prior_z: Floats, sd_over_se: Floats, prior_shift: Floats, side: Floats
) -> Floats:
    """The Bayes factor of a normal prior on the mean, cut off at mu2 by `side`, to mu2 itself.

    It is N(mean; prior_mean, se² + prior_sd²)/N(mean; mu2, se²) · Φ(after)/Φ(before), where
    those are the shares of the posterior and the prior on that side. `z` and `prior_z` are
    distances from mu2 in SEs, and `prior_shift` is the second in prior SDs.
    """
    widening = np.hypot(1, sd_over_se)
    weight = sd_over_se / widening
    before, after = side * prior_shift, side * (z * weight + prior_shift / widening)
    # The densities give exp((after² − before²)/2), here factored so that no digits cancel.
    gap = z * weight * (sd_over_se / (widening + 1)) + prior_z / widening
    squares = product(gap, z + (z - prior_z) / widening)
    # In a lower tail, Φ would take its square away again: leave it out of both.
    in_a_tail = np.minimum(before, after) < 0
    squares = choose(in_a_tail, np.maximum(after, 0) ** 2 - np.maximum(before, 0) ** 2, squares)
    return squares / 2 - np.log(widening) + _log_scaled_ndtr(after) - _log_scaled_ndtr(before)


def _log_scaled_ndtr(x: Floats) -> Floats:
    """ln Φ(x), plus x²/2 below 0."""
    near, far = np.maximum(x, -30), np.maximum(-x, 30)
    return choose(
        x < -30,
        np.log(mills_series((1 / far) ** 2) / np.sqrt(2 * np.pi)) - np.log(far),
        np.log(special.ndtr(near)) + np.minimum(near, 0) ** 2 / 2,
    )


def mills_series(u: Floats) -> Floats:
    """x·Φ(−x)/φ(x) for x above 30, where Φ is near underflow, from u = 1/x²."""
    return 1 - u * (1 - 3 * u * (1 - 5 * u * (1 - 7 * u * (1 - 9 * u))))


def p_value(z: Floats, side: Floats) -> Floats:
    """One-sided, and small when the data lie on that side."""
    return special.ndtr(-side * z)


def tail_beyond(z: Floats) -> Floats:
    """Φ(−|z|): the p-value for the side that the data favour."""
    return special.ndtr(-abs(z))


def support_radius(sigma: Floats, n: Floats, k: Floats) -> Floats:
    """How far from the sample mean the likelihood falls to 1/k of its peak."""
    radius: Floats = sigma * np.sqrt(2 * np.log(k) / n)
    return radius
