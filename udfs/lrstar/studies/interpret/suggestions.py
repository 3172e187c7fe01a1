"""Guesses which unknown columns could play the roles that a table lacks."""

import re
from itertools import pairwise

import numpy as np

from lrstar.studies.interpret.naming import YEAR
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.questions import column_option, option, some
from lrstar.studies.tidy.table import SAMPLE, Column, Table, matching
from lrstar.studies.vocabulary.headings import is_control, terms_of
from lrstar.studies.vocabulary.words import DESCRIBING, STUDY_WORDS, TERMS

_CORRELATION = re.compile("pearson|correl", re.IGNORECASE)
_NO_SUMMARY = re.compile(
    r"%|²|\^|1 ?/|percent|inverse|weight|ci[lu]\b|lower|upper|(?<![a-z])p(?![a-z])", re.IGNORECASE
)


def spare_numbers(table: Table, roles: Roles) -> list[Column]:
    """The columns of numbers that have no role, and are neither years nor serial numbers."""
    taken = [each for columns in roles.candidates.values() for each in columns]

    def is_data(column: Column) -> bool:
        sample = column.take(slice(SAMPLE))
        return not (
            not column.name
            or any(column.word in words for words in STUDY_WORDS)
            or DESCRIBING.union(["id", "ref"]).intersection(terms_of(column.name))
            or _NO_SUMMARY.search(column.name)
            or sample.holds_words
            or matching(sample.texts, f"{YEAR}|").all()
        )

    return [each for each in table.columns if each not in taken and is_data(each)]


def _is_count(column: Column) -> bool:
    return column.holds_counts and not (column.values[np.isfinite(column.values)] < 0).any()


def _stems(column: Column) -> set[str]:
    """What the words of its header say that it holds."""
    terms = terms_of(column.name)
    stems = {TERMS[term] for term in terms if term in TERMS and len(term) > 1}
    return stems | {"time"} if {"days", "years"}.intersection(terms) else stems


def _fits_in(events: Column, n: Column) -> bool:
    return _is_count(events) and not (events.values > n.values).any()


def guessed_counts(table: Table, roles: Roles, spare: list[Column]) -> str | None:
    """Four columns of counts side by side, under headers that we do not know."""
    if "n1" in roles or "mean" in roles or "mean1" in roles:
        return None
    sizes = [
        each
        for columns in roles.candidates.values()
        for each in columns
        if each.heading.stem == "n"
    ]
    counts = [each for each in table.columns if each in spare + sizes and _is_count(each)]
    runs = [
        run
        for run in zip(counts, counts[1:], counts[2:], counts[3:], strict=False)
        if all(a.position is not None and b.position == a.position + 1 for a, b in pairwise(run))
    ]
    alike = [run for run in runs if len({len(terms_of(each.name)) for each in run}) == 1]
    if len(alike or runs) != 1:
        return None
    (run,) = alike or runs
    if is_control(run[0].name) and not is_control(run[2].name):
        run = (*run[2:], *run[:2])
    if _stems(run[1]) == _stems(run[3]) == {"time"}:
        two = dict(
            zip(("events1", "time1", "events2", "time2"), (c.name for c in run), strict=True)
        )
        return f"If it has the events and person-time of two arms, set {column_option(two)}."
    for order in ((0, 1, 2, 3), (1, 0, 3, 2)):
        events1, n1, events2, n2 = (run[at] for at in order)
        are_sizes = all(re.search(r"total|^n|n$", each.word) for each in (n1, n2))
        if are_sizes and _fits_in(events1, n1) and _fits_in(events2, n2):
            two = {"events1": events1.name, "n1": n1.name, "events2": events2.name, "n2": n2.name}
            return f"If it has the events and sizes of two arms, set {column_option(two)}."
    cells = ("events1", "nonevents1", "events2", "nonevents2")
    two = {role: column.name for role, column in zip(cells, run, strict=True)}
    return f"If it has the four cells of two arms, set {column_option(two)}."


def cure_for(lacking: list[str], roles: Roles, spare: list[Column]) -> str:
    def could_be(role: str) -> list[Column]:
        stem, arm = role.rstrip("12"), role[len(role.rstrip("12")) :]
        if stem in ("events", "n", "nonevents", "df"):
            n = roles.first(f"n{arm}") if stem == "events" else None
            fitting = [each for each in spare if (_fits_in(each, n) if n else _is_count(each))]
        elif stem in ("se", "sd", "variance", "time"):
            fitting = [
                each for each in spare if not (each.values < 0).any() and not _is_count(each)
            ]
        else:
            fitting = spare
        fitting = [each for each in fitting if _stems(each) <= {stem} or stem in _stems(each)]
        sibling = roles.first(f"n{arm}") if arm else None
        name = set(terms_of(sibling.name)) if sibling else set()
        return [each for each in fitting if name.intersection(terms_of(each.name))] or fitting

    if lacking == ["df"]:
        return f"Add a column df, or set {option('df', 'NUMBER')} for all rows."
    found = {role: could_be(role) for role in lacking}
    sure = {role: columns[0].name for role, columns in found.items() if len(columns) == 1}
    if lacking == ["estimate"] and sure and "n" in roles and _CORRELATION.search(sure["estimate"]):
        sure = {"r": sure["estimate"]}
    # Any count looks like a size.
    if len(set(sure.values())) == len(lacking) and not {"n1", "n2"}.intersection(lacking):
        return f"If that is in {some(sure.values())}, set {column_option(sure)}."
    names = dict.fromkeys(each.name for columns in found.values() for each in columns)
    blank = column_option(dict.fromkeys(lacking, "HEADER"))
    if not names:
        return f"Add what is lacking. If it is there under another header, set {blank}."
    return f"If it is among {some(names, 8)}, say which with {blank}."
