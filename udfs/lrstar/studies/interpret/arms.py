"""Two arms side by side, under any names: Zinc mean and Placebo mean, or Mean and Mean."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from lrstar.studies.tidy.table import Column
from lrstar.studies.vocabulary.headings import Heading, is_control, terms_of
from lrstar.studies.vocabulary.words import LIKELY_CONTROLS, PER_ARM, TERMS

_Headings = dict[Column, Heading]
_Arm = dict[str, Column]  # by stem
# An arm with a free name must have all that its centre needs, or it may be any measurement.
_CENTRES = ("mean", "events", "estimate", "ratio", "r", "oe", "z", "t")
_NEEDS = {"mean": ({"n"}, {"se"}), "events": ({"n"}, {"nonevents"}, {"time"})}


class Arms(NamedTuple):
    headings: _Headings  # of the columns whose arm this settles
    names: tuple[str, str] | None
    is_paired: bool
    third: list[str]  # the headers of a third arm


def find_arms(all_headings: Mapping[Column, Heading]) -> Arms:
    """A recognisable control is arm 2; otherwise the first is arm 1."""
    headings = _with_neighbours_arms(
        {column: heading for column, heading in all_headings.items() if heading.stem in PER_ARM}
    )
    marks = {heading.arm for heading in headings.values() if heading.stem in _NEEDS}
    has_r = any(heading.stem == "r" for heading in all_headings.values())
    is_paired = "pre" in marks and not marks & {"1", "2"} and ("post" in marks or has_r)
    renamed = {"post": "1", "pre": "2"} if is_paired else {"0": "2"} if "2" not in marks else {}
    headings = {
        column: heading._replace(arm=renamed.get(heading.arm, heading.arm))
        for column, heading in headings.items()
    }
    third = [
        column.name
        for column, heading in headings.items()
        if heading.stem in _NEEDS and heading.arm in ("0", "3")
    ]
    free = _free_arms({column: each for column, each in headings.items() if not each.arm})
    for centre, needs in _NEEDS.items():
        marked = {each.arm for each in headings.values() if each.stem == centre} & {"1", "2"}
        lacking = sorted({"1", "2"} - marked)
        arms = [arm for arm in free if centre in arm]
        if not marked or len(arms) > 1:
            arms = [arm for arm in arms if any(each <= set(arm) for each in needs)]
        if not lacking:
            arms = [arm for arm in arms if headings[arm[centre]].rest and {"sd", "n"} <= set(arm)]
        if len(arms) < len(lacking):
            continue
        third += [arm[centre].name for arm in arms[len(lacking) :]]
        for number, arm in zip(lacking, arms, strict=False):
            for stem, column in arm.items():
                if not (is_paired and stem == "n"):
                    headings[column] = headings[column]._replace(arm=number, rest=())
    sizes = [column for column, each in headings.items() if each.stem == "n"]
    if len(sizes) == len(headings) == 2 and sorted(headings[c].arm for c in sizes) == ["", "2"]:
        other = next(each for each in sizes if not headings[each].arm)
        if headings[other].rest:  # n Zinc beside n Control, where a bare n may be both together
            headings[other] = headings[other]._replace(arm="1", rest=())
    centres = [column for column, each in all_headings.items() if each.stem in _CENTRES]
    if len(centres) == 1 and centres[0] in headings:  # so its other words name no arm
        own = set(headings[centres[0]].rest)
        headings |= {
            column: each._replace(rest=())
            for column, each in headings.items()
            if own >= set(each.rest)
        }
    first, second = _namers(headings)
    if first and second and not is_paired and _is_control_of(first.name, second.name):
        swapped = {"1": "2", "2": "1"}
        headings = {
            column: each._replace(arm=swapped.get(each.arm, each.arm))
            for column, each in headings.items()
        }
    return Arms(headings, _names(*_namers(headings)), is_paired, third)


def _with_neighbours_arms(headings: _Headings) -> _Headings:
    """In Control mean, SD, N, Zinc mean, SD, N, a bare header belongs to the arm beside it."""
    repeats = _bare_repeats(headings)
    unnamed = {column for columns in repeats for column in columns}
    taken = {
        (each.stem, each.arm, each.rest) for each in headings.values() if each.arm or each.rest
    }
    before, after = (
        _last_arm_named(order, headings, unnamed) for order in (headings, reversed(headings))
    )
    settled = dict(headings)
    for columns in repeats:
        stem = headings[columns[0]].stem
        ways = set()
        for side in (before, after):
            arms = tuple(side[each] for each in columns if each in side)
            if len(set(arms)) == len(columns) and taken.isdisjoint((stem, *arm) for arm in arms):
                ways.add(arms)
        if len(ways) == 1:
            for column, (arm, rest) in zip(columns, ways.pop(), strict=True):
                settled[column] = headings[column]._replace(arm=arm, rest=rest)
    return settled


def _bare_repeats(headings: _Headings) -> list[list[Column]]:
    """Columns of one stem that name no arm. Of N total, N and N, the two that are spelt alike."""
    bare: dict[str, list[Column]] = {}
    for column, heading in headings.items():
        if not heading.arm and not heading.rest:
            bare.setdefault(heading.stem, []).append(column)
    spelt = Counter(column.word for column in headings)
    return [
        [each for each in columns if spelt[each.word] > 1] or columns
        for columns in bare.values()
        if len(columns) > 1
    ]


def _last_arm_named(
    order: Iterable[Column], headings: _Headings, unnamed: set[Column]
) -> dict[Column, tuple[str, tuple[str, ...]]]:
    found, last = {}, None
    for column in order:
        if column not in unnamed:
            last = headings[column].arm, headings[column].rest
        elif last:
            found[column] = last
    return found


def _is_control_of(header: str, other_header: str) -> bool:
    """By the words that only one of the two has: Saline, Group 1 (control), Non-smokers."""
    ours, theirs = (set(terms_of(each)) for each in (header, other_header))
    own, other = ours - theirs, theirs - ours
    if any(map(is_control, other)):
        return False
    denies = ("non" in own and not other) or any(
        prefix + term in own for term in other for prefix in ("un", "non")
    )
    is_likely = bool(own & LIKELY_CONTROLS and not other & LIKELY_CONTROLS)
    is_likely |= ours - set(TERMS) == {"healthy"}  # and not a healthy diet
    return denies or is_likely or any(map(is_control, own))


def _free_arms(headings: _Headings) -> list[_Arm]:
    """Columns grouped by the other words of their headers or, with none, by their turn."""
    alike = Counter((heading.stem, heading.rest) for heading in headings.values())
    arms: dict[tuple[frozenset[str], int], _Arm] = {}
    turns: Counter[tuple[str, frozenset[str]]] = Counter()
    twice = [each for each in headings.values() if alike[each.stem, each.rest] > 1]
    by_aside = len(set(twice)) == len(twice) and all(each.aside for each in twice)
    for column, heading in headings.items():
        name = frozenset(heading.rest + (heading.aside if by_aside and heading in twice else ()))
        arms.setdefault((name, turns[heading.stem, name]), {})[heading.stem] = column
        turns[heading.stem, name] += 1
    # "Zinc n" serves "Zinc pain mean".
    for (name, _), arm in arms.items():
        for (shorter, _), other in arms.items():
            if shorter and shorter < name and set(other) == {"n"}:
                arm.setdefault("n", other["n"])
    return list(arms.values())


def _namers(headings: _Headings) -> list[Column | None]:
    """The columns whose headers name arm 1 and arm 2: their means or events, if those differ."""
    found = {(each.stem, each.arm): column for column, each in reversed(headings.items())}
    pairs = [[found.get((stem, arm)) for arm in "12"] for stem in (*_NEEDS, *PER_ARM)]
    whole = [(first, second) for first, second in pairs if first and second]
    if not whole or not any(all(pair) for pair in pairs[: len(_NEEDS)]):
        return [None, None]
    return list(next((pair for pair in whole if pair[0].heading != pair[1].heading), whole[0]))


def _names(first: Column | None, second: Column | None) -> tuple[str, str] | None:
    """What the headers call the arms, unless it is only 1 and 2."""
    if first is None or second is None:
        return None
    if first.name == second.name:
        return f"the first {first.name}", "the second"
    named = any(
        len(terms_of(each.name)) > 1 and (is_control(each.name) or not re.search("[12]", each.name))
        for each in (first, second)
    )
    return (first.name, second.name) if named or first.position is None else None
