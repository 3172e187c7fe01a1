"""Marks each hand-in, and then looks across the class for repeated IDs and borrowed answers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from lrstar.phrases import listed, typed
from lrstar_addin.marking.borrowing import borrowed
from lrstar_addin.marking.finding import Found, opened_up
from lrstar_addin.marking.handin import HandIn, read_handin
from lrstar_exercises.draws import same_id
from lrstar_exercises.issued import Issued
from lrstar_exercises.marking import Mark, mark


class Marked(NamedTuple):
    handin: HandIn
    marks: list[Mark]

    @property
    def total(self) -> float:
        return round(sum(each.points or 0.0 for each in self.marks), 6)


class Note(NamedTuple):
    kind: str
    about: str  # a file or a student
    words: str


@dataclass
class Results:
    issued: Issued
    marked: list[Marked] = field(default_factory=list)  # one for each student
    undecided: list[str] = field(default_factory=list)  # IDs with differing hand-ins
    notes: list[Note] = field(default_factory=list)

    @property
    def possible(self) -> float:
        return sum(each.points for each in self.issued.exercise.questions)


def mark_class(issued: Issued, files: Iterable[Found]) -> Results:
    results = Results(issued)
    by_student: dict[str, list[Marked]] = defaultdict(list)
    for handin in _handins(files, results):
        marks = mark(issued.exercise, handin.data, handin.answers)
        by_student[same_id(handin.student_id)].append(Marked(handin, marks))
    for _, versions in sorted(by_student.items()):
        _settle(versions, results)
    for handin, _ in results.marked:
        results.notes += [_check(handin, words) for words in handin.notes]
    results.notes += [_check(*each) for each in borrowed(issued.exercise, results.marked)]
    return results


def _check(handin: HandIn, words: str) -> Note:
    return Note("Check", f"{handin.student_id} ({handin.file})", words)


def _handins(files: Iterable[Found], results: Results) -> Iterator[HandIn]:
    for found in files:
        try:
            inside = opened_up(found)
        except ValueError as problem:
            results.notes.append(Note("Not marked", found.name, str(problem)))
            continue
        for each in inside:
            try:
                yield read_handin(each.name, each.content(), results.issued)
            except ValueError as problem:
                results.notes.append(Note("Not marked", each.name, str(problem)))


def _settle(versions: list[Marked], results: Results) -> None:
    """One student's files count once if they agree. If not, the choice is the lecturer's."""
    first = versions[0].handin
    if any(each.handin.answers != first.answers for each in versions):
        files = listed([f"{each.handin.file} (total {typed(each.total)})" for each in versions])
        words = f"This ID is repeated, with different answers, in {files}. Keep one and mark again."
        results.notes.append(Note("Not marked", first.student_id, words))
        results.undecided.append(first.student_id)
        return
    results.marked.append(versions[0])
    if len(versions) > 1:
        files = listed([each.handin.file for each in versions])
        words = f"This ID is repeated, with the same answers, in {files}. It counts once."
        results.notes.append(Note("Check", first.student_id, words))
