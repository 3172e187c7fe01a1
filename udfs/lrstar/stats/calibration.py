"""The most evidence that a p-value can carry (Sellke, Bayarri and Berger, 2001)."""

import numpy as np

from lrstar.stats.arithmetic import Floats


def log_greatest_factor(p: Floats) -> Floats:
    """ln of 1/(−e·p·ln p) below 1/e, and 0 from there on."""
    surprise = np.maximum(-np.log(p), 1)
    log_factor: Floats = surprise - 1 - np.log(surprise)
    return log_factor
