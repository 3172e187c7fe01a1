"""Which rows are pooled together, and what stands in the way. A study counts once."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lrstar.number_text import quoted
from lrstar.stats.arithmetic import Flags
from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.interpret.naming import Studies
from lrstar.studies.interpret.reading import Outcomes, Pools, Reading
from lrstar.studies.questions import column_option, option, some
from lrstar.studies.settings import Settings
from lrstar.studies.status import Status
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary.headings import is_control
from lrstar.studies.vocabulary.words import LABEL_STEMS

_MOST_KINDS = 20


def by_columns(table: Table, settings: Settings) -> list[Column]:
    """A header may itself hold a comma."""
    headers = {column.name.casefold() for column in table.columns}
    names = [
        name
        for text in settings.by
        for name in ([text] if text.casefold() in headers else text.replace(";", ",").split(","))
        if name.strip()
    ]
    return list(dict.fromkeys(table.named(name)[0] for name in names))


def pools_of(outcomes: Outcomes, by: Sequence[Column], members: Flags, settings: Settings) -> Pools:
    """A pool for each outcome and each group of `by`, in which `members` has a row."""
    keys: dict[str, NDArray[Any]] = {}
    if outcomes.labels == [""] and not (by and members.any()):
        of_row, size = np.where(members, 0, -1), 1
    else:
        of_row = codes.among(
            codes.combined(outcomes.of_row, *(each.categories.codes for each in by)), members
        )
        firsts = codes.firsts(of_row)
        size = len(firsts)
        if outcomes.labels != [""]:
            keys["outcome"] = np.array(outcomes.labels, object)[outcomes.of_row[firsts]]
        for column in by:
            cells = column.cells.iloc[firsts].tolist()
            names = [cell.strip() if isinstance(cell, str) else cell for cell in cells]
            keys[f"{column.name}_group" if column.name in keys else column.name] = np.array(
                names, object
            )
    obstacles = Status(size)
    obstacles.fault(settings.pooling == "none", "not pooled, as the setting pooling is none")
    return Pools(of_row, keys, obstacles)


def forbid_repeats(pools: Pools, reading: Reading, has_one_arm: bool) -> None:
    table, studies = reading.table, reading.studies
    if studies.name is None or len(codes.firsts(studies.of_row)) == len(table):
        return
    counted = reading.fates.counted & (pools.of_row >= 0)
    for own, way in reading.parts:  # a row that gives nothing is not counted at all
        effects = way.effects(reading.settings)
        counted[own] &= np.isfinite(
            effects.arms[0] if effects.arms else effects.effect + effects.se
        )
    rows = np.flatnonzero(counted)
    if not len(rows):
        return
    units = codes.combined(pools.of_row[rows], studies.of_row[rows])
    times = np.bincount(units)
    repeated = rows[codes.firsts(units)[times > 1]]
    if not len(repeated):
        return
    cure = f"Set {option('pooling', 'studies')} to average each study's rows first, or "
    cure += f"{option('pooling', 'rows')} if the rows are independent"
    if parting := _parting_column(table, studies, rows, units):
        cure += f", or {option('by', parting.name)}"
        if has_one_arm and len(parting.categories.first_rows) == 2:
            cure += f". If those are arms to compare, set {column_option({'arm': parting.name})}"
    header = quoted(studies.name.name)
    examples: dict[int, list[int]] = {}
    for pool, row in zip(pools.of_row[repeated].tolist(), repeated.tolist(), strict=True):
        examples.setdefault(pool, []).append(row)

    def reason(pool: int) -> str:
        found = examples[pool]
        names = [studies.label(row) for row in found[:3]] + [""] * (len(found) - 3)
        has = "has" if len(found) == 1 else "each have"
        return (
            f"not pooled: {some(names, 3)} (by the column {header}) "
            f"{has} several rows, and a study must count once. {cure}"
        )

    pools.obstacles.fault(np.isin(np.arange(len(pools.obstacles)), list(examples)), reason)


def _parting_column(table: Table, studies: Studies, rows: Rows, units: Rows) -> Column | None:
    """A column of a few categories, within each of which no study repeats."""
    for column in table.columns:
        if column.heading.stem not in LABEL_STEMS or column in (studies.name, studies.shown):
            continue
        kinds = column.categories.codes[rows]
        most = min(len(rows) / 2, _MOST_KINDS) if column.holds_words else len(rows) / 5
        is_few = len(column.categories.first_rows) <= min(max(most, 2), _MOST_KINDS)
        if is_few and codes.combined(units, kinds).max() + 1 == len(rows):
            return column
    return None


def forbid_mixed_arms(pools: Pools, arm: Column) -> None:
    """Rows of single arms that could not be paired: a drug and its placebo have no common mean."""
    controls = arm.rows_where(is_control)
    size = len(pools.obstacles) + 1
    has = [np.bincount(pools.of_row + 1, each, size)[1:] > 0 for each in (controls, ~controls)]
    pools.obstacles.fault(
        has[0] & has[1],
        f"not pooled: the column {quoted(arm.name)} has both controls and other arms. Name each "
        f"row's study in a column study to compare them, or set {option('by', arm.name)}",
    )
