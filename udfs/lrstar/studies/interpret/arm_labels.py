"""Two arms side by side, each with a column of its names. They tell which is the control."""

import re
from dataclasses import replace
from itertools import takewhile

import numpy as np

from lrstar.number_text import quoted
from lrstar.stats.arithmetic import Flags
from lrstar.studies.interpret.naming import Studies
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.tidy.numbers import Numbers
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary.headings import is_control, is_only_control
from lrstar.studies.vocabulary.words import PER_ARM

_LABEL = "(t|trt|treat|treatment|drug|arm|group|intervention|condition)(name|label)?{}(name|label)?"


def with_controls_second(table: Table, roles: Roles, studies: Studies, by: list[Column]) -> Roles:
    """Unless the arms' own headers, or the user, have said which is which."""
    stems = [stem for stem in PER_ARM if f"{stem}1" in roles and f"{stem}2" in roles]
    arms = [[roles.candidates[stem + arm][0] for stem in stems] for arm in "12"]
    is_said = any(role[-1] in "12" for role in roles.chosen) or roles.is_paired
    if not stems or is_said or any(is_control(each.name) for each in arms[1]):
        return roles
    first, second = (_label(table, *each, studies) for each in zip(arms, "12", strict=True))
    if first is None or second is None or first in by or second in by:
        return roles
    controls = _controls(first), _controls(second)
    backward, forward = controls[0] & ~controls[1], controls[1] & ~controls[0]
    if 2 * backward.sum() > len(backward):  # a row with no control goes with most
        backward = ~forward
    if not backward.any():
        return roles
    turned = {
        stem + arm: [
            _mixed(ours, theirs, backward)
            for ours, theirs in zip(
                roles.candidates[stem + arm], roles.candidates[stem + other], strict=False
            )
        ]
        for stem in stems
        for arm, other in ("12", "21")
    }
    named = (
        quoted(first.name) if backward.all() else f"{quoted(first.name)} or {quoted(second.name)}"
    )
    names = "the other arm", f"the control that {named} names"
    return replace(roles, candidates=roles.candidates | turned, arms=names)


def _label(table: Table, arm: list[Column], number: str, studies: Studies) -> Column | None:
    """The column of words that bears the arm's number, or else stands just before its columns."""
    pattern = _LABEL.format(number)
    # pandas heads a second column Group as Group.1.
    numbered = [each for each in table.columns if re.fullmatch(pattern, each.word)]
    numbered = [each for each in numbered if not each.heading.stem]
    start = min(map(table.columns.index, arm))
    # Intervention and Comparator side by side belong to the study, not to the arm after them.
    before = [*takewhile(_is_headed_as_arm, reversed(table.columns[:start]))]
    before = before if len(before) == 1 else []
    return next(
        (
            each
            for each in (*numbered, *before)
            if each.holds_words and each not in (studies.name, studies.shown)
        ),
        None,
    )


def _is_headed_as_arm(column: Column) -> bool:
    return column.heading.stem == "arm" or column.word == "drug" or is_only_control(column.name)


def _controls(label: Column) -> Flags:
    return label.rows_where(is_only_control) | is_only_control(label.name)


def _mixed(ours: Column, theirs: Column, taken: Flags) -> Column:
    if taken.all():
        return theirs
    cells = ours.cells.astype(object).mask(taken, theirs.cells.astype(object))
    pairs = zip(theirs.numbers, ours.numbers, strict=True)
    return replace(ours, cells=cells, read=Numbers._make(np.where(taken, *each) for each in pairs))
