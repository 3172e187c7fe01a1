"""A column that says which way each row's scale runs."""

import re

import numpy as np

from lrstar.number_text import quoted
from lrstar.studies import codes
from lrstar.studies.interpret.reading import Part, Pools
from lrstar.studies.questions import column_option, option, some
from lrstar.studies.settings import Settings
from lrstar.studies.tidy.table import Column

_A_SIGN = re.compile(r"[-−+]1?|pos\w*|neg\w*|(in|de)crease\w*|up|down", re.IGNORECASE)


def refuse_opposed(column: Column, parts: list[Part], pools: Pools, settings: Settings) -> None:
    """Effects that point opposite ways would cancel, and no one H1 suits them both."""
    ways = column.categories.codes
    if len(column.categories.first_rows) == 1 and column.word.startswith(("reverse", "sign")):
        ways = ways + 1  # only the reversed rows are marked
    inside = (pools.of_row >= 0) & (ways >= 0)
    pool, way = pools.of_row[inside], ways[inside]
    if not len(pool) or codes.combined(pool, way).max() == codes.combined(pool).max():
        return
    names_signs = column.word.startswith("favo") or any(
        map(_A_SIGN.fullmatch, column.category_names)
    )
    if names_signs and _tells_signs(ways, parts, settings):
        return
    raise ValueError(
        f"The column {quoted(column.name)} gives the rows different directions "
        f"({some(column.category_names)}), so their effects may cancel.\n"
        "Make them all point one way, by swapping the arms or the sign in some rows, and then set "
        f"{column_option({'direction': ''})}. Or set {option('by', column.name)}."
    )


def _tells_signs(ways: codes.Rows, parts: list[Part], settings: Settings) -> bool:
    """Whether it only repeats the sign that each effect has already."""
    signs = np.zeros(len(ways), np.intp)
    for part in parts:
        signs[part.rows] = np.sign(np.nan_to_num(part.way.effects(settings).effect))
    known = (signs != 0) & (ways >= 0)
    pairs = codes.combined(signs[known], ways[known]).max(initial=-1) + 1
    return bool(pairs == len(np.unique(signs[known])) == len(np.unique(ways[known])))
