"""Marks each hand-in, and then looks across the class for repeated IDs and borrowed answers."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lrstar.number_text import quoted
from lrstar.phrases import listed, typed
from lrstar_addin.marking.borrowing import borrowed
from lrstar_addin.marking.handin import HandIn, as_text
from lrstar_addin.marking.notes import Note, not_marked
from lrstar_exercises.draws import same_id
from lrstar_exercises.issued import Issued
from lrstar_exercises.marking import Mark, mark


class Marked(NamedTuple):
    handin: HandIn
    marks: list[Mark]

    @property
    def total(self) -> float:
        return round(sum(each.points or 0.0 for each in self.marks), 6)


@dataclass
class Results:
    issued: Issued
    marked: list[Marked] = field(default_factory=list)  # one for each student
    undecided: list[str] = field(default_factory=list)  # IDs with differing hand-ins
    notes: list[Note] = field(default_factory=list)

    @property
    def totals(self) -> dict[str, float | None]:
        totals = {each.handin.student_id: each.total for each in self.marked}
        return {**totals, **dict.fromkeys(self.undecided)}


def mark_class(issued: Issued, handins: Iterable[HandIn | Note]) -> Results:
    results = Results(issued)
    by_student: dict[str, list[Marked]] = defaultdict(list)
    for handin in handins:
        if isinstance(handin, Note):
            results.notes.append(handin)
            continue
        marks = mark(issued.exercise, handin.data, handin.answers)
        by_student[same_id(handin.student_id)].append(Marked(handin, marks))
    for _, versions in sorted(by_student.items()):
        _settle(versions, results)
    for handin, marks in results.marked:
        results.notes += [_check(handin, words) for words in (*handin.notes, *_unreadable(marks))]
    results.notes += [_check(*each) for each in borrowed(issued.exercise, results.marked)]
    return results


def _unreadable(marks: list[Mark]) -> Iterator[str]:
    """The lecturer may well understand them."""
    for each in marks:
        if each.verdict == "unreadable":
            given = listed([quoted(as_text(cell)) for cell in each.answers])
            yield f"'{each.question.name}' has no points, as {given} could not be read."


def _check(handin: HandIn, words: str) -> Note:
    return Note("Check", f"{handin.student_id} ({handin.file})", words)


def _are_alike(one: Marked, other: Marked) -> bool:
    """Programs store the same formula's value to different numbers of digits."""
    pairs = ((cell, other.handin.answers[name]) for name, cell in one.handin.answers.items())
    return all(
        math.isclose(a, b, rel_tol=1e-9) if type(a) is type(b) is float else a == b
        for a, b in pairs
    )


def _settle(versions: list[Marked], results: Results) -> None:
    """One student's files count once if they agree. If not, the choice is the lecturer's."""
    first = versions[0].handin
    if not all(_are_alike(versions[0], each) for each in versions):
        files = listed([f"{each.handin.file} (total {typed(each.total)})" for each in versions])
        words = f"This ID is repeated, with different answers, in {files}. Keep one and mark again."
        results.notes.append(not_marked(first.student_id, words))
        results.undecided.append(first.student_id)
        return
    results.marked.append(versions[0])
    if len(versions) > 1:
        files = listed([each.handin.file for each in versions])
        words = f"This ID is repeated, with the same answers, in {files}. It counts once."
        results.notes.append(Note("Check", first.student_id, words))
