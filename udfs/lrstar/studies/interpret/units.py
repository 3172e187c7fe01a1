"""A percent sign on only one of a mean and its SD is a unit or a share, 100 times apart."""

import numpy as np

from lrstar.studies.interpret.reading import Way
from lrstar.studies.questions import some
from lrstar.studies.tidy.table import Column, is_text

_CENTRES = ("mean", "estimate")
_SPREADS = ("sd", "sigma", "se", "lower", "upper")


def in_one_unit(way: Way) -> Way:
    columns = {
        role: column
        for role, column in way.columns.items()
        if role.rstrip("12") in _CENTRES + _SPREADS
    }
    marked = {role for role, column in columns.items() if _has_percent_signs(column)}
    if not marked or marked == set(columns):
        return way
    sizes = [
        np.concatenate([abs(columns[role].values) for role in roles])
        for roles in (marked, set(columns) - marked)
    ]
    if any(np.isnan(each).all() for each in sizes):
        return way
    shares, bare = map(np.nanmedian, sizes)
    if any(role.startswith(_CENTRES) for role in marked):
        are_points, are_shares = bare > max(4 * shares, 0.3), bare < shares or bare <= 0.02
    else:  # a mean is some times its spread in any unit
        are_points, are_shares = bare > max(50 * shares, 1), bare <= min(20 * shares, 1)
    if are_points:
        points = {
            role: columns[role].holding((100 * columns[role].values).round(12)) for role in marked
        }
        return way._replace(columns=way.columns | points, remark="in percentage points")
    if are_shares:
        return way
    names = [
        some(columns[role].name for role in columns if (role in marked) == kind)
        for kind in (True, False)
    ]
    raise ValueError(
        f"There are percent signs in {names[0]}, but none in {names[1]}.\n"
        "Put % after the numbers in all of these columns, or in none."
    )


def _has_percent_signs(column: Column) -> bool:
    if column.cells.dtype.kind != "O" and not is_text(column.cells):
        return False
    texts = column.take(slice(50)).texts
    return bool(2 * texts.str.endswith("%").sum() > (texts != "").sum())
