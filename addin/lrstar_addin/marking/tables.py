"""Marks as CSV."""

import csv
import io
from collections.abc import Iterable

from lrstar.number_text import inert
from lrstar.phrases import typed
from lrstar_addin.marking.grading import Results

NO_GRADE = "-"  # as Moodle writes and reads it


def marks_table(results: Results) -> list[list[str]]:
    header = ["student_id", *(each.name for each in results.issued.exercise.questions), "total"]
    return [header] + [
        [
            marked.handin.student_id,
            *("" if each.points is None else typed(each.points) for each in marked.marks),
            typed(marked.total),
        ]
        for marked in results.marked
    ]


def as_csv(rows: Iterable[list[str]], separator: str = ",", marked: bool = False) -> bytes:
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [cell if cell == NO_GRADE else inert(cell) for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig" if marked else "utf-8")


def holds_all_of(new: bytes, old: bytes, separator: str) -> bool:
    """Whether replacing the old CSV loses nothing, such as points that the lecturer typed in."""
    try:
        new_rows, old_rows = (
            set(map(tuple, csv.reader(io.StringIO(each.decode("utf-8-sig")), delimiter=separator)))
            for each in (new, old)
        )
    except (UnicodeError, csv.Error):
        return False
    return all(
        any(
            len(row) == len(other)
            and all(was in (now, "", NO_GRADE) for was, now in zip(row, other, strict=True))
            for other in new_rows
        )
        for row in old_rows - new_rows
    )
