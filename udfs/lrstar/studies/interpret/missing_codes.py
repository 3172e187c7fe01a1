"""Numbers such as −99 that stand for a missing value."""

from collections.abc import Iterator

import numpy as np

from lrstar.studies.codes import Rows
from lrstar.studies.interpret.reading import Part

# Each code, and by how many times their range it must lie beyond the other values.
_CODES = dict.fromkeys((-99, -99.9, -999, -999.9, -9999, 999, 999.9, 9999, 9999.9, 99999), 3)
_CODES |= dict.fromkeys((99, -9, -88, 888, -888), 15)
_NEVER_CODED = ("n", "events", "nonevents", "time", "df", "level")  # any of them may be 999


def coded_rows(part: Part) -> Iterator[tuple[Rows, str]]:
    """The rows that hold a code far from the rest of its column, and the reason to give."""
    for role, column in part.way.columns.items():
        values = column.values
        if role.rstrip("12") in _NEVER_CODED or not (abs(values) >= 9).any():
            continue
        rest = values[np.isfinite(values) & ~np.isin(values, list(_CODES))]
        if not len(rest):
            continue
        least, most = rest.min(), rest.max()
        for code, times in _CODES.items():
            beyond = max(least - code, code - most)
            # One or two other values have no range to speak of.
            reach = abs(rest).max() if times > 3 and len(rest) < 3 else most - least
            if beyond <= times * reach:
                continue
            if (found := values == code).any() and beyond > abs(np.median(rest)):
                yield (
                    part.rows[found],
                    f"{column.name} is {code}, which looks like a code for a missing value",
                )
