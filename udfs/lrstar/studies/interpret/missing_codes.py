"""Numbers such as −99 that stand for a missing value."""

from collections.abc import Iterator

import numpy as np

from lrstar.studies.codes import Rows
from lrstar.studies.interpret.reading import Part

_CODES = (-99, -999, -9999, 999, 9999, 99999)
_NEVER_CODED = ("n", "events", "nonevents", "time", "df", "level")  # any of them may be 999


def coded_rows(part: Part) -> Iterator[tuple[Rows, str]]:
    """The rows that hold a code far from the rest of its column, and the reason to give."""
    for role, column in part.way.columns.items():
        values = column.values
        if role.rstrip("12") in _NEVER_CODED or not (abs(values) >= 99).any():
            continue
        rest = values[np.isfinite(values) & ~np.isin(values, _CODES)]
        if not len(rest):
            continue
        least, most = rest.min(), rest.max()
        far = max(3 * (most - least), abs(np.median(rest)))
        for code in _CODES:
            if max(least - code, code - most) > far and (found := values == code).any():
                yield (
                    part.rows[found],
                    f"{column.name} is {code}, which looks like a code for a missing value",
                )
