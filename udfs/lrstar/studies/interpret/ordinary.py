"""Reads a table that is no review's export: its outcomes, arms, shape, totals and pools."""

from collections.abc import Iterator, Sequence

import numpy as np

from lrstar.phrases import listed
from lrstar.stats.arithmetic import Flags
from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.interpret import direction, outcomes, pairing, pools, refusals, totals, unlike
from lrstar.studies.interpret.arm_labels import with_controls_second
from lrstar.studies.interpret.choosing import choose
from lrstar.studies.interpret.missing_codes import coded_rows
from lrstar.studies.interpret.naming import Studies
from lrstar.studies.interpret.reading import Fates, Outcomes, Part, Pools, Reading
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.interpret.unused import unused
from lrstar.studies.settings import Settings
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary.headings import is_control
from lrstar.studies.vocabulary.measures import Measure
from lrstar.studies.vocabulary.words import TELLING_STEMS

TOTAL = "a total"
_UNLIKE_GROUPS = "not pooled: the groups compare different things, or point different ways"
_MOST_READ_APART = 200


def read(table: Table, roles: Roles, studies: Studies, fates: Fates, settings: Settings) -> Reading:
    refusals.refuse_wide_network(table, settings)
    data = [
        each[0] for role, each in roles.candidates.items() if role.rstrip("12") in TELLING_STEMS
    ]
    empty = np.all([each.numbers.blank for each in data], axis=0) & np.full(len(table), bool(data))
    fates.unpooled.fault(totals.by_label(table, studies, data), TOTAL)
    unlike.leave_excluded_unpooled(roles, fates)

    split, named = outcomes.split(table, roles, studies, fates.counted & ~empty, settings)
    live = ~fates.set_aside & ~empty if not empty.all() else empty
    present = np.bincount(split.of_row, live, len(split.labels)) > 0
    wanted = outcomes.chosen(split, present, settings.outcome)[split.of_row]
    fates.put_aside(live & ~wanted, outcomes.NOT_CHOSEN)
    by = pools.by_columns(table, settings)
    roles = with_controls_second(table, roles, studies, by)
    roles = pairing.with_pairs(roles, split, studies, by, fates, ~empty, settings)

    live &= ~fates.set_aside
    parts = list(_parts(table, roles, split, named, live, fates, settings))
    headers = list(dict.fromkeys(each.name for each in parts[0].way.columns.values()))
    fates.left_out.fault(empty, f"no numbers in {listed(headers, 'or')}")
    blocks = _blocks(table, split, by, fates)
    for part in parts:
        for rows, reason in coded_rows(part):
            fates.left_out.fault_rows(rows, reason)
        unlike.leave_out_other_statistics(table, part, fates)
        found = totals.by_arithmetic(part, blocks, table.hidden, fates, studies, settings)
        fates.unpooled.fault_rows(found, TOTAL)

    members = live & ~fates.unpooled.faulty()
    arms = roles.arms if any(part.way.form.has_two_arms for part in parts) else None
    pooled = pools.pools_of(split, by, members, settings)
    spare = unused(table, parts, split.labels != [""], by)
    reading = Reading(table, settings, studies, fates, split, parts, pooled, arms, spare)
    _forbid_unsound(pooled, reading, roles)
    for column in roles.candidates.get("direction", []):
        direction.refuse_opposed(column, parts, pooled, settings)
    if by:
        reading.overall = pools.pools_of(split, [], members, settings)
        _forbid_unsound(reading.overall, reading, roles)
        opposing = [*roles.candidates.get("direction", []), *refusals.treatment_columns(table)[1:]]
        reading.overall.obstacles.fault(any(each in by for each in opposing), _UNLIKE_GROUPS)
    return reading


def _forbid_unsound(pooled: Pools, reading: Reading, roles: Roles) -> None:
    if not reading.settings.pooling:
        has_one_arm = reading.parts[0].way.measure.default_c is None
        pools.forbid_repeats(pooled, reading, has_one_arm)
        for part in reading.parts:
            unlike.forbid_shared_controls(pooled, reading.studies, part)
        arm = roles.first("arm")
        if arm and has_one_arm and not is_control(arm.name):  # Control type describes a study
            pools.forbid_mixed_arms(pooled, arm)
    if "unit" in roles and reading.settings.pooling != "rows":
        for part in reading.parts:
            unlike.forbid_mixed_units(pooled, roles.candidates["unit"][0], part)


def _parts(
    table: Table,
    roles: Roles,
    split: Outcomes,
    named: list[Measure | None],
    live: Flags,
    fates: Fates,
    settings: Settings,
) -> Iterator[Part]:
    """Outcomes that name one measure and fill the same columns are read together.

    Where that raises a question, each is tried alone, and the question is the status of those
    that still cannot be read. It is raised if none can.
    """
    questions, found = [], False
    pending = _alike(roles, split, named, live)
    while pending:
        rows = pending.pop(0)
        own = split.of_row[rows]
        try:
            yield Part(rows, choose(table, roles.take(rows), named[own[0]], settings))
            found = True
        except ValueError as question:
            questions.append(question)
            if len(split.labels) > 1 and 1 < len(apart := np.unique(own)) <= _MOST_READ_APART:
                pending += [rows[own == outcome] for outcome in apart]
            else:
                fates.left_out.fault_rows(rows, " ".join(str(question).splitlines()))
    if not found:
        raise questions[0]


def _alike(roles: Roles, split: Outcomes, named: list[Measure | None], live: Flags) -> list[Rows]:
    if not live.any():
        raise ValueError("The table has a header but no studies.")
    if len(split.labels) == 1:
        return [np.flatnonzero(live)]
    traits = [np.array([named.index(each) for each in named])]
    for role in ("estimate", "ratio", "mean", "mean1", "events", "events1", "time1", "r"):
        if column := roles.first(role):
            filled = live & (np.nan_to_num(column.values) != 0)
            traits.append(np.sign(np.bincount(split.of_row, filled, len(named))).astype(np.intp))
    kinds = codes.among(codes.combined(*traits)[split.of_row], live)
    return [np.flatnonzero(kinds == kind) for kind in range(kinds.max() + 1)]


def _blocks(table: Table, split: Outcomes, by: Sequence[Column], fates: Fates) -> Rows:
    """A block ends at an empty row, a heading, a total, or another outcome or group."""
    breaks = (np.diff(table.grid_rows, prepend=0) > 1) | ~fates.counted
    for kinds in (split.of_row, *(each.categories.codes for each in by)):
        breaks[1:] |= (kinds[1:] != kinds[:-1]) & (kinds[1:] >= 0)
    return np.cumsum(breaks)
