"""Columns that belong together by a word in their headers: yi_post with vi_post, not vi_change."""

from collections.abc import Mapping

import numpy as np

from lrstar.studies.tidy.table import Column
from lrstar.studies.vocabulary.headings import Heading, heading_of, plain, terms_of
from lrstar.studies.vocabulary.measures import NAMED
from lrstar.studies.vocabulary.words import ARMS, FILLERS, KINDS_OF_EVENT, LOGS, PER_ARM, TERMS

CENTRES = ("estimate", "ratio")
SPREADS = ("se", "variance", "lower", "upper")
_OF_ROLES = {*TERMS, *FILLERS, "ci", "95"} - KINDS_OF_EVENT
_UNREAD_ARM = "3"
_Headings = dict[Column, Heading]


def family_of(column: Column) -> set[str]:
    """The words of its header that tell neither its role nor its arm."""
    terms = {term for term in terms_of(column.name) if ARMS.get(term) not in ("1", "2")}
    return terms - _OF_ROLES


def with_estimates_of_spreads(headings: _Headings) -> _Headings:
    """Among other words, hr or d is seldom a measure. In pfs_hr beside pfs_hr_lower, it is."""
    families = {each.rest for each in headings.values() if each.stem in SPREADS and each.rest}
    found = {}
    for column, heading in headings.items():
        terms = [] if heading.stem else terms_of(column.name)
        measure = [term for term in terms if term in NAMED or term in LOGS]
        rest = tuple(term for term in terms if term not in measure)
        if measure and rest in families and not column.holds_words:
            found[column] = heading_of(" ".join(measure))._replace(rest=rest)
    return headings | found


def without_unfilled(headings: _Headings) -> _Headings:
    """Less the estimates whose own spreads are all blank, if another's are not."""
    filled: dict[tuple[str, ...], bool] = {}
    for column, each in headings.items():
        if each.stem in SPREADS and not each.arm:
            filled[each.rest] = filled.get(each.rest, False) or not np.isnan(column.values).all()
    if not any(each.stem in CENTRES and filled.get(each.rest) for each in headings.values()):
        return headings
    return {
        column: each
        for column, each in headings.items()
        if each.stem not in CENTRES + SPREADS or each.arm or filled.get(each.rest, True)
    }


def without_rivals(headings: _Headings, chosen: list[Column]) -> _Headings:
    """Who chooses one arm's mean after treatment does not mean the other arm's change."""
    rivals: set[str] = set()
    for column in chosen:
        if column.heading.stem in PER_ARM and column.heading.arm in ("1", "2"):
            alike = (other for other, each in headings.items() if each[:2] == column.heading[:2])
            rivals.update(*(family_of(other) - family_of(column) for other in alike))
    rivals.difference_update(*map(family_of, chosen))
    return {
        column: each
        for column, each in headings.items()
        if each.stem not in PER_ARM or rivals.isdisjoint(family_of(column))
    }


def in_chosen_arms(headings: _Headings, chosen: Mapping[Column, str]) -> _Headings:
    """Who makes Iron mean arm 1's mean makes Iron SD its SD. `chosen` gives each its arm."""

    def arm_of(heading: Heading) -> tuple[str, ...]:
        return (heading.arm,) if heading.arm.isdigit() else (heading.arm, *heading.rest)

    moved = {arm_of(headings[each]): arm for each, arm in chosen.items() if each in headings}
    moved = {old: new for old, new in moved.items() if any(old) and old != (new,)}
    for arm, other in ("12", "21"):
        if arm in moved.values() and (arm,) not in moved:  # its own columns make way
            is_free = (other,) in moved and other not in chosen.values()
            moved[arm,] = other if is_free else _UNREAD_ARM
    settled = dict(headings)
    for column, each in headings.items():
        if each.stem in PER_ARM and arm_of(each) in moved:
            rest = each.rest if each.arm.isdigit() else ()  # or it was the arm's name
            settled[column] = each._replace(arm=moved[arm_of(each)], rest=rest)
    return settled


def nearest(columns: list[Column], family: set[str]) -> list[Column]:
    """Those that share most of its words and, among them, have the fewest others."""
    fits = [(len(own & family), -len(own - family)) for own in map(family_of, columns)]
    best = max(fits)
    return [column for column, fit in zip(columns, fits, strict=True) if fit == best]


def plainest(
    found: dict[str, list[Column]],
    headings: Mapping[Column, Heading],
    chosen: Mapping[str, list[Column]],
) -> dict[str, list[Column]]:
    """A header with other words counts only where it belongs to an arm or to the estimate."""

    def within(role: str, allowed: set[str] | None) -> list[Column]:
        columns = found.get(role, [])
        return [
            each for each in columns if allowed is None or allowed.issuperset(headings[each].rest)
        ]

    def plainest_of(role: str, allowed: set[str] | None) -> list[Column]:
        fitting = within(role, allowed)
        return (
            [each for each in fitting if each.word == plain(role)]
            or [each for each in fitting if not headings[each].rest]
            or fitting
        )

    kept = {role: plainest_of(role, None if role[-1] in "12" else set()) for role in found}
    anchors = [chosen[role][0] for role in CENTRES + SPREADS if role in chosen]
    family = set[str]().union(*map(family_of, anchors))
    if any(role in chosen for role in CENTRES):
        allowed = family
        kept |= {role: plainest_of(role, family) for role in CENTRES}
    else:
        if anchors:
            kept |= {role: nearest(found[role], family) for role in CENTRES if role in found}
        elif not any(kept.get(role) for role in CENTRES):
            kept |= {role: plainest_of(role, None) for role in CENTRES}
        anchors = [each for role in CENTRES for each in kept.get(role, [])]
        allowed = {word for each in anchors for word in headings[each].rest}
    for role in SPREADS:
        fitting = within(role, allowed)
        is_kin = len(anchors) == 1 and any(family_of(anchors[0]) & family_of(c) for c in fitting)
        kept[role] = (
            nearest(fitting, family_of(anchors[0])) if is_kin else plainest_of(role, allowed)
        )
    return {role: columns for role, columns in kept.items() if columns}
