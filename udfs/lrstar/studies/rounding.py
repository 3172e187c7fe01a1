"""How far a printed number may lie from the one that it stands for."""

import numpy as np

from lrstar.stats.arithmetic import Floats

_MOST_PLACES = 8


def half_unit(values: Floats) -> Floats:
    """Half a unit in each number's last decimal place.

    It is told from the values, since a sheet keeps no trailing zeros. So a number has at least as
    many places, up to two, as the rest usually have: 1 beside 0.25 and 0.51 is 1.00.
    """
    places = np.full(values.shape, float(_MOST_PLACES + 1))
    for count in range(_MOST_PLACES, -1, -1):
        places[abs(values.round(count) - values) <= 1e-13 * abs(values)] = count
    known = np.sort(places[np.isfinite(values)])
    usual = min(known[len(known) // 2], 2) if len(known) else 0
    return np.where(
        places > _MOST_PLACES, 1e-6 * abs(values), 0.5 * 10 ** -np.maximum(places, usual)
    )
