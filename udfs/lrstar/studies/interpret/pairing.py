"""One arm a row: puts each study's control beside its other arm."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lrstar.number_text import quoted
from lrstar.stats.arithmetic import Flags
from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.interpret import refusals
from lrstar.studies.interpret.naming import Studies
from lrstar.studies.interpret.reading import Fates, Outcomes
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.questions import option, some
from lrstar.studies.settings import Settings
from lrstar.studies.tidy.table import Column
from lrstar.studies.vocabulary.headings import is_control, plain
from lrstar.studies.vocabulary.words import PER_ARM

CONTROL = "the control arm; its study's result is in the other arm's row"


def with_pairs(
    roles: Roles,
    split: Outcomes,
    studies: Studies,
    by: Sequence[Column],
    fates: Fates,
    filled: Flags,
    settings: Settings,
) -> Roles:
    """The roles with two arms in each row, if the table has one arm a row; else as they are."""
    if "arm" not in roles and not settings.control:
        return roles
    # With `control`, each group of arms is compared with it. Without, they are only pooled apart.
    apart = [
        each for each in by if not (settings.control and each in roles.candidates.get("arm", []))
    ]
    units = codes.combined(split.of_row, studies.of_row, *(each.categories.codes for each in apart))
    return _paired(roles, codes.among(units, fates.counted & filled), fates, settings) or roles


def _has_one_arm(roles: Roles) -> bool:
    """Whether each row could be the summary of a single arm."""
    two_arms = any(stem + "2" in roles for stem in PER_ARM)
    return not two_arms and ("ratio" not in roles or ("events" in roles and "lower" not in roles))


def _paired(roles: Roles, units: Rows, fates: Fates, settings: Settings) -> Roles | None:
    """`units` has a code for each study in each outcome and group, and -1 for other rows."""
    arm = _arm_column(roles, units)
    if arm is None or not _has_one_arm(roles):
        if settings.control:
            raise ValueError(
                "control is for a table with one arm a row: a column of studies, a column arm, "
                "and two rows for each study."
            )
        return None
    names, of_row = arm.category_names, np.where(units >= 0, arm.categories.codes, -1)
    present = [names[code] for code in np.unique(of_row[of_row >= 0])]
    if settings.control:
        is_named = [plain(name) == plain(settings.control) for name in names]
        if not any(is_named):
            raise ValueError(f"{arm.name} has no {quoted(settings.control)}, only {some(present)}.")
    else:
        is_named = [is_control(name) for name in names]
    controls = np.array([*is_named, False])[of_row]
    arms_in_unit = _distinct_in_unit(units, of_row)
    controls_in_unit = codes.totals(units, controls)
    # Estimates are as a rule differences already, so only the user can say that they are arms.
    if "estimate" in roles and not settings.control and not (controls.any() and len(present) > 2):
        return None
    if not settings.control:
        lacks_control = (controls_in_unit == 0) & (arms_in_unit > 1) & (units >= 0)
        _refuse_unclear(
            arm, present, of_row, controls, lacks_control, arms_in_unit[units >= 0].max()
        )
    if "estimate" in roles:
        if not settings.control:
            return None
        renamed = {
            "mean" if role == "estimate" else role: each for role, each in roles.candidates.items()
        }
        roles = replace(roles, candidates=renamed)
    partner = np.zeros(units.max() + 2, np.intp)
    partner[units[controls]] = np.flatnonzero(controls)
    paired = {role: each for role, each in roles.candidates.items() if role not in PER_ARM}
    for stem in PER_ARM:
        if stem in roles:
            paired |= {f"{stem}1": [roles[stem]], f"{stem}2": [roles[stem].take(partner[units])]}
    others = [name for name in present if not is_named[names.index(name)]]
    named = some(others, 3, "or"), some([name for name in present if name not in others], 3, "or")
    alone = (units >= 0) & ((controls_in_unit != 1) | (arms_in_unit < 2))
    fates.left_out.fault(alone, "its study needs one control arm and another arm")
    fates.put_aside(controls, CONTROL)
    fates.put_aside(fates.unpooled.faulty(), "a total, or a hidden or excluded row, so not paired")
    return replace(roles, candidates=paired, arms=named)


def _distinct_in_unit(units: Rows, values: Rows) -> Rows:
    first = np.zeros(len(units), bool)
    first[codes.firsts(codes.combined(units, values))] = True
    return codes.totals(units, first & (values >= 0)).astype(np.intp)


def _arm_column(roles: Roles, units: Rows) -> Column | None:
    """One that varies within most studies. A column called group may as well hold subgroups."""
    for column in roles.candidates.get("arm", []):
        varies = (_distinct_in_unit(units, column.categories.codes) > 1)[units >= 0]
        names = column.category_names
        is_vague = column.word in ("group", "condition") and "arm" not in roles.chosen
        is_arm = not is_vague or len(names) == 2 or any(map(is_control, names))
        if is_arm and varies.any() and (varies.mean() > 0.3 or not is_vague):
            return column
    return None


def _refuse_unclear(
    arm: Column, names: list[str], of_row: Rows, controls: Flags, lacks_control: Flags, most: int
) -> None:
    if most <= 2 and not lacks_control.any():
        return
    counts = np.bincount(of_row[(of_row >= 0) & (controls | ~controls.any())])
    likeliest = arm.category_names[counts.argmax()]
    if len(names) > 2:
        raise refusals.network(
            f"the column {quoted(arm.name)} names {len(names)}, with up to {most} in a study",
            f"To weigh each against one of them, set {option('control', likeliest)} and "
            f"{option('by', arm.name)}.",
        )
    raise ValueError(
        f"Each study has rows for {some(names)} in the column {quoted(arm.name)}. Which is the "
        f"control?\nSet {option('control', names[1])} or {option('control', names[0])}. If they "
        f"are not arms to compare, set {option('by', arm.name)}."
    )
