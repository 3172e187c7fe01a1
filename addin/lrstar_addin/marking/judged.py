"""Reads marks back from their workbook, once the lecturer has added or changed points in it."""

import math
from pathlib import Path

from lrstar.number_text import read_number
from lrstar_addin.marking.handin import as_text
from lrstar_addin.marking.limits import MOST_HANDIN_BYTES
from lrstar_addin.marking.notes import Note
from lrstar_addin.marking.workbook import Workbook
from lrstar_exercises.draws import same_id
from lrstar_exercises.exercise import Exercise

SHEET = "Marks"


def marks_in(path: Path) -> list[dict[str, str]] | None:
    """Each student's row by heading. None if this is no workbook of marks."""
    is_workbook = path.suffix.lower() in (".xlsx", ".ods") and path.is_file()
    if not is_workbook or path.stat().st_size > MOST_HANDIN_BYTES:
        return None
    try:
        book = Workbook(path.read_bytes())
        if SHEET not in book.sheet_names:
            return None
        sheet = book.sheet(SHEET)
    except ValueError:
        return None  # it is then reported as a hand-in
    rows = [
        [as_text(sheet.at(row, column)).strip() for column in range(len(cells))]
        for row, cells in enumerate(sheet.rows)
    ]
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def totals_of(
    rows: list[dict[str, str]], exercise: Exercise, notes: list[Note]
) -> dict[str, float | None]:
    """The sheet's own totals, which the lecturer sees. Without one, the sum of the points."""
    names = [each.name for each in exercise.questions]
    if not rows or not {"student_id", "total", *names} <= rows[0].keys():
        raise ValueError(f"The sheet {SHEET} lacks this homework's columns, or has no students.")
    totals: dict[str, float | None] = {}
    seen = set()
    for row in (each for each in rows if each["student_id"]):
        student = row["student_id"]
        if same_id(student) in seen:
            raise ValueError(f"The sheet {SHEET} has {student} twice. Keep one row.")
        seen.add(same_id(student))
        points = [read_number(f"{each} of {student}", row[each] or "0") for each in names]
        total = summed = round(sum(points), 6)
        if row["total"]:
            total = round(read_number(f"total of {student}", row["total"]), 6)
        if not math.isclose(total, summed):
            words = f"The total is {total:g}, which is taken, but the points add up to {summed:g}."
            notes.append(Note("Check", student, words))
        for each, given in zip(exercise.questions, points, strict=True):
            if each.points and not row[each.name]:
                notes.append(Note("Check", student, f"'{each.name}' has no points yet."))
            elif not 0 <= given <= each.points:
                words = f"'{each.name}' has {given:g} points of {each.points:g}, which are taken."
                notes.append(Note("Check", student, words))
        totals[student] = total
    if not totals:
        raise ValueError(f"The sheet {SHEET} has no student IDs.")
    return totals
