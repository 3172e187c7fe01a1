"""A page of plain text for each student."""

import re
from collections.abc import Iterator

from lrstar.files.seal import sealed
from lrstar.phrases import typed
from lrstar_addin.marking.grading import Marked, Results
from lrstar_addin.marking.handin import as_text
from lrstar_addin.terminal import printable

_DEVICE = re.compile(r"(?i)con|prn|aux|nul|com\d|lpt\d")  # no file on Windows has these names


def feedback_files(results: Results) -> dict[str, bytes]:
    """By file name. The seal lets a later run tell whether the lecturer has added to one."""
    files: dict[str, bytes] = {}
    for marked in results.marked:
        stem = re.sub(r"[^a-z0-9]+", "-", marked.handin.student_id.lower()).strip("-")[:60]
        while not stem or _DEVICE.fullmatch(stem) or f"{stem}.txt" in files:
            stem += "_"
        page = printable("\n".join(_lines(marked, results)))
        files[f"{stem}.txt"] = sealed(f"{page}\n\nChecksum: ".encode(), results.issued.fingerprint)
    return files


def _lines(marked: Marked, results: Results) -> Iterator[str]:
    handin, exercise = marked.handin, results.issued.exercise
    yield exercise.title
    yield f"Student ID: {handin.student_id}"
    unjudged = sum(each.question.points for each in marked.marks if each.points is None)
    yield f"Total: {typed(marked.total)} of {typed(exercise.points)}" + (
        f", with {typed(unjudged)} still for your lecturer to judge" if unjudged else ""
    )
    yield from handin.notes
    yield "\nYour data"
    yield from (f"  {each.label}: {typed(handin.data[each.name])}" for each in exercise.data)
    for number, mark in zip(exercise.numbers, marked.marks, strict=True):
        question = mark.question
        given = [as_text(cell) or "(blank)" for cell in mark.answers]
        yield f"\n{number}. {question.text}"
        yield f"  Your answer: {'; '.join(given)}"
        if mark.points is not None and question.points:
            yield f"  Points: {typed(mark.points)} of {typed(question.points)}"
        yield f"  {mark.words}"
