"""Columns beside the numbers which show that rows are not alike, or not independent."""

import re

import numpy as np

from lrstar.number_text import quoted
from lrstar.phrases import listed
from lrstar.stats.arithmetic import Flags
from lrstar.studies import codes
from lrstar.studies.interpret.naming import YEAR, Studies
from lrstar.studies.interpret.reading import Fates, Part, Pools
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.questions import column_option, option, some
from lrstar.studies.tidy.table import SAMPLE, Column, Table
from lrstar.studies.vocabulary import measures
from lrstar.studies.vocabulary.headings import plain, terms_of
from lrstar.studies.vocabulary.words import DESCRIBING, EXCLUDED, INCLUDED, NO, TERMS, YES

_IN_UNITS = (measures.MEAN, measures.MEAN_CHANGE, measures.MEAN_DIFFERENCE)
# The roles of columns that select rows, and the cells that keep a row out.
_SELECTING = {"include": NO | EXCLUDED, "exclude": YES | EXCLUDED}
# How the paper gave it before it was converted, or where a marker was split.
_OF_OTHER_THINGS = re.compile("orig|source|conver|cut|split|threshold")
_CITED = re.compile(
    rf"(?!study|trial|row|exp|site|cent)([^\W\d]{{3,}})(?:.*?({YEAR}))?", re.IGNORECASE
)
_LARGE_ARM = 90
_MOST_COMPARED = 200


def leave_out_other_statistics(table: Table, part: Part, fates: Fates) -> None:
    """A column such as Reported as may say that a row's mean is a median, or its SD an SE."""
    used = {role.rstrip("12") for role in part.way.columns} & {"mean", "sd", "se"}
    if not used:
        return
    for column in table.columns:
        is_other = _OF_OTHER_THINGS.search(column.word) or DESCRIBING & {*terms_of(column.name)}
        if column.heading.stem not in ("", "statistic") or is_other:
            continue
        names = column.take(slice(SAMPLE)).category_names if column.holds_words else []
        if not (names and all(map(_statistics_in, names))):
            continue
        for code, name in enumerate(column.category_names):
            said = _statistics_in(name)
            spreads_said, spreads_used = said & {"sd", "se"}, used - {"mean"}
            if "median" in said and "mean" in used:
                why = "medians and their ranges give no likelihood here"
            elif len(spreads_used) == 1 and spreads_said - spreads_used:
                why = "SD is SE times √n"
            else:
                continue
            fates.left_out.fault_rows(
                part.rows[column.categories.codes[part.rows] == code],
                f"{column.name} is {quoted(name)}, unlike the header; {why}",
            )


def _statistics_in(cell: str) -> set[str]:
    """Empty unless it names nothing else."""
    stems = {TERMS.get(term, term) for term in terms_of(cell)} - {"and", "range"}
    return stems if stems <= {"mean", "median", "sd", "se"} and len(cell) > 1 else set()


def leave_excluded_unpooled(roles: Roles, fates: Fates) -> None:
    """By a column Include or Exclude that says yes or no."""
    for role in _SELECTING:
        column = roles.first(role)
        if column and (excluded := _excluded(column, role)) is not None:
            fates.unpooled.fault(excluded, f"excluded by the column {quoted(column.name)}")


def _excluded(column: Column, role: str) -> Flags | None:
    if not (YES | NO | INCLUDED | EXCLUDED).issuperset(map(plain, column.category_names)):
        return None
    return column.rows_where(lambda cell: plain(cell) in _SELECTING[role])


def forbid_mixed_units(pools: Pools, unit: Column, part: Part) -> None:
    if not unit.holds_words or part.way.measure not in _IN_UNITS:
        return
    rows = part.rows[(pools.of_row[part.rows] >= 0) & (unit.categories.codes[part.rows] >= 0)]
    firsts = rows[codes.firsts(codes.combined(pools.of_row[rows], unit.categories.codes[rows]))]
    cures = [option("measure", "smd")] if measures.SMD in part.way.form.measures else []
    cures.append(option("by", unit.name))

    def reason(pool: int) -> str:
        names = unit.texts.iloc[firsts[pools.of_row[firsts] == pool]]
        return (
            f"not pooled: the column {quoted(unit.name)} has {some(names)}. Convert them to one, "
            f"or set {listed(cures, 'or')}. If they are not the units of the results, set "
            f"{column_option({'unit': ''})}"
        )

    is_mixed = np.bincount(pools.of_row[firsts], minlength=len(pools.obstacles)) > 1
    pools.obstacles.fault(is_mixed, reason)


def forbid_shared_controls(pools: Pools, studies: Studies, part: Part) -> None:
    """Such as "Ash 2004 (low dose)" above "Ash 2004 (high dose)", with the same control arm."""
    controls = [each.values for role, each in part.way.columns.items() if role.endswith("2")]
    if len(controls) < 2:
        return
    pool = pools.of_row[part.rows]
    repeats = np.all([each[1:] == each[:-1] for each in (pool, *controls)], axis=0)
    for at in np.flatnonzero(repeats & (pool[1:] >= 0))[:_MOST_COMPARED]:
        names = [studies.label(row) for row in part.rows[at : at + 2]]
        first, second = (_CITED.match(name) for name in names)
        # With no year to go by, small counts are too often equal by chance.
        is_telling = len(controls) > 2 or max(each[at] for each in controls) >= _LARGE_ARM
        if first and second and first.groups() == second.groups() and (first[2] or is_telling):
            pools.obstacles.fault(
                np.arange(len(pools.obstacles)) == pool[at],
                f"not pooled: {some(names)} have the same control arm, which must count once. "
                f"Merge their other arms, or set {option('pooling', 'rows')} if the controls are "
                "different people",
            )


def is_unclear_selection(column: Column) -> bool:
    """A column such as Include, whose cells are not just yes and no."""
    return column.heading.stem in _SELECTING and _excluded(column, column.heading.stem) is None
