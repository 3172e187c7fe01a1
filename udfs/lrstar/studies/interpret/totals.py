"""Rows that are totals of other rows, and would count every study twice."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lrstar.stats import pooling
from lrstar.stats.arithmetic import Flags, Floats
from lrstar.studies.codes import Rows
from lrstar.studies.interpret.naming import YEAR, Studies
from lrstar.studies.interpret.reading import Fates, Part, Way
from lrstar.studies.rounding import half_unit
from lrstar.studies.settings import Settings
from lrstar.studies.tidy.table import Column, Table, matching, text_of
from lrstar.studies.vocabulary.headings import plain

_MODEL = r"(?:fixed|common|random)(?:[- ]effects?)?|[efr]e model|d\+l|i-?v|m-?h|dl|reml"
_TOTAL = (
    rf"(?:(?:{_MODEL}),? )?(?:(?:grand |sub-? ?)?totals?|overall|(?:\S+ )?pooled|summary|combined"
    r"|(?:weighted |grand )(?:mean|average)|average"
    r"|(?:95 ?% )?predict\w+ interval"
    r"|(?:all|whole|entire|overall|total|full) (?:patients|participants|subjects|population|cohort)"
    rf"|all(?: studies| trials)?|sum|theta|exp\(theta\)|meta-?analysis|gesamt|summe|{_MODEL})"
    rf"(?:[,:]? (?:effects?|estimate|model|results?|events|size|mean|es|or|rr|hr|s?md|{_MODEL}))*"
    r"\s*(?:[(\[].*[)\]])?:?"
)
_LEADING_COLUMNS = 3
_MOST_TRIED = 500
_SIZES = ("n", "events", "nonevents", "time")


def by_label(table: Table, studies: Studies, taken: Sequence[Column]) -> Flags:
    """By the cell that names the study or, where that is blank, by the row's first text."""
    totals, unnamed = np.zeros(len(table), bool), np.ones(len(table), bool)
    leading = [each for each in table.columns if each not in taken][:_LEADING_COLUMNS]
    naming = [each for each in (studies.name, studies.shown) if each]
    for column in dict.fromkeys([*naming, *leading]):
        if column.cells.dtype.kind in "fiub":
            unnamed &= column.cells.isna().to_numpy() | (column not in naming)
        elif unnamed.any() or column in naming:
            labelled = matching(column.texts, _TOTAL)
            # A column of designs may say "random" in many rows.
            if studies.name or labelled.sum() <= max(2, len(table) / 3):
                totals |= labelled & (unnamed | (column in naming))
            unnamed &= (column.texts == "").to_numpy(bool)
    return _without_namesakes(totals, studies, taken) & (not totals.all())


def _without_namesakes(totals: Flags, studies: Studies, taken: Sequence[Column]) -> Flags:
    """A trial called TOTAL has a year, and a sample called All is smaller than a row above."""
    n = next((each for each in taken if each.heading.stem == "n"), None)
    if studies.shown is None:
        return totals
    for start, row in pairwise([-1, *np.flatnonzero(totals)[:_MOST_TRIED].tolist()]):
        label = text_of(studies.shown.cells.iloc[row])
        is_small = n and plain(label) == "all" and (n.values[start + 1 : row] > n.values[row]).any()
        is_acronym = label.isalpha() and label.isupper() and not label.startswith("SUB")
        year = text_of(studies.year.cells.iloc[row]) if studies.year else ""
        if is_small or (is_acronym and re.fullmatch(YEAR, year) and row + 1 < len(totals)):
            totals[row] = False
    return totals


def by_arithmetic(
    part: Part, blocks: Rows, is_hidden: Flags, fates: Fates, studies: Studies, settings: Settings
) -> Rows:
    """The rows that end a block, have no year, and are the sum or the pool of those above."""
    rows, way = part
    blocks, at = blocks[rows], np.flatnonzero(fates.counted[rows])
    if len(at) < 3 or not way.form.poolable:
        return at[:0]
    ends = np.append(blocks[at][1:] != blocks[at][:-1], True)
    ends &= ~np.append(fates.unpooled.faulty()[1:], False)[rows[at]]  # its total is below it
    unnamed = np.zeros(len(at), bool)
    if studies.shown:
        ends |= (unnamed := (studies.shown.texts == "").to_numpy(bool)[rows[at]])
    hidden = np.flatnonzero(is_hidden[rows])
    start, found = 0, list[int]()
    for end in np.flatnonzero(ends)[:_MOST_TRIED].tolist():
        above = np.delete(np.arange(end), found)
        in_block = above[above >= start]
        choices = [at[in_block]] if len(in_block) == len(above) else [at[in_block], at[above]]
        if len(unseen := hidden[hidden < at[end]]):  # which a spreadsheet's SUM takes in
            choices.append(np.append(at[above], unseen))
        if not _has_year(studies, rows[at[end]]) and any(
            len(each) > 1 and _is_total(way, each, at[end], unnamed[end], settings)
            for each in choices
        ):
            found.append(end)
        if end in found or end + 1 == len(at) or blocks[at[end]] != blocks[at[end + 1]]:
            start = end + 1
    return rows[at[found]]


def _has_year(studies: Studies, row: int) -> bool:
    cells = (text_of(each.cells.iloc[row]) for each in (studies.year, studies.shown) if each)
    return any(re.search(YEAR, cell) for cell in cells)


def _is_total(way: Way, above: Rows, row: int, is_unnamed: bool, settings: Settings) -> bool:
    sizes = {role: each.values for role, each in way.columns.items() if role.rstrip("12") in _SIZES}
    adds_up = all(np.isclose(np.nansum(each[above]), each[row], 1e-3, 0) for each in sizes.values())
    if not adds_up or len(sizes) == len(way.columns) or (is_unnamed and len(sizes) > 1):
        return adds_up
    chosen = np.append(above, row)
    way = way._replace(columns={role: each.take(chosen) for role, each in way.columns.items()})
    effects = way.effects(settings)
    sound = np.isfinite(effects.effect + effects.se)[:-1]
    effect, se = effects.effect[:-1][sound], effects.se[:-1][sound]
    if len(effect) < 2:
        return False
    pooled = pooling.pool(effect, se, pooling.Groups(np.zeros(len(se), np.intp), 1))
    plain_random_se = (1 / (se**2 + pooled.tau2)).sum() ** -0.5
    # Numbers that are printed too coarsely would match by chance.
    slack = np.minimum(_slack(way, settings), 0.2 * pooled.common_se)
    return any(
        abs(estimate - effects.effect[-1]) <= slack[0] + 0.02 * its_se
        and abs(its_se - effects.se[-1]) <= slack[1] + 0.01 * its_se
        for estimate, its_se in (
            (pooled.common[0], pooled.common_se[0]),
            (pooled.random[0], pooled.random_se[0]),
            (pooled.random[0], plain_random_se),
        )
    )


def _slack(way: Way, settings: Settings) -> Floats:
    """How far the rounding of the last row's cells can move its effect and its SE."""
    steps = {
        role: half_unit(column.values[-200:])[-1]
        for role, column in way.columns.items()
        if role.rstrip("12") not in (*_SIZES, "df", "level")
    }
    copies = np.full(len(steps) + 1, -1)
    columns = {role: column.take(copies) for role, column in way.columns.items()}
    for moved, (role, step) in enumerate(steps.items(), 1):
        columns[role].values[moved] += step
    effects = way._replace(columns=columns).effects(settings)
    both = np.array([effects.effect, effects.se])
    return np.nansum(abs(both[:, 1:] - both[:, :1]), axis=1)  # type: ignore[no-any-return]
