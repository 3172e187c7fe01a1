"""Marks as a workbook: the points, how the class did, the slips, the explanations and the notes."""

import io
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import xlsxwriter
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from lrstar.files import look
from lrstar.files.seal import sealed_zip
from lrstar_addin.marking.grading import Results
from lrstar_addin.marking.handin import as_text
from lrstar_addin.marking.judged import SHEET

_VERDICTS = {
    "right": "Right",
    "follows": "Follows on",
    "near": "Near miss",
    "slip": "Known slip",
    "wrong": "Wrong",
    "unreadable": "Unreadable",
    "blank": "Blank",
}
_TALLEST_ROW = 409


class _Formula(NamedTuple):
    text: str
    value: float
    shown_as: str = "General"


def marks_workbook(results: Results) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        for add in (_marks, _questions, _slips, _explanations, _notes):
            add(book, results)
    return sealed_zip(file.getvalue(), results.issued.fingerprint)


def _marks(book: Any, results: Results) -> None:
    questions = results.issued.exercise.questions
    columns = [
        ("student_id", 24),
        *((each.name, max(10, len(each.name) + 3)) for each in questions),
    ]
    rows = [
        [
            marked.handin.student_id,
            *(each.points for each in marked.marks),
            _Formula(f"=SUM({xl_range(row, 1, row, len(questions))})", marked.total),
        ]
        for row, marked in enumerate(results.marked, 1)
    ]
    _table(book, SHEET, [*columns, ("total", 10)], rows)


def _questions(book: Any, results: Results) -> None:
    rows, size = [], len(results.marked)
    for at, question in enumerate(results.issued.exercise.questions):
        marks = [each.marks[at] for each in results.marked]
        counts = Counter[str](each.verdict for each in marks)
        mean = sum(each.points or 0 for each in marks) / size
        points = f"{SHEET}!{xl_range(1, at + 1, size, at + 1)}"
        share = f"={xl_rowcol_to_cell(at + 1, 3)}/{xl_rowcol_to_cell(at + 1, 2)}"
        rows.append(
            [
                question.name,
                question.text,
                question.points,
                _Formula(f"=SUM({points})/{size}", mean, "0.00"),
                _Formula(share, mean / question.points, "0%") if question.points else "",
                *("" if question.is_in_words else counts[each] for each in _VERDICTS),
            ]
        )
    columns = [("Question", 16), ("Asks", 50), ("Points", 9), ("Mean", 9), ("Share", 14)]
    sheet = _table(book, "Class", columns + [(each, 13) for each in _VERDICTS.values()], rows)
    bar = {"type": "data_bar", "bar_color": look.ORANGE, "bar_solid": True}
    ends = {"min_type": "num", "min_value": 0, "max_type": "num", "max_value": 1}
    sheet.conditional_format(1, 4, len(rows), 4, bar | ends)


def _slips(book: Any, results: Results) -> None:
    slips = [each for marked in results.marked for each in marked.marks if each.slip]
    words = {(each.question.name, each.slip): each.words for each in slips}
    counts = Counter((each.question.name, each.slip) for each in slips)
    rows = [[*key, count, words[key]] for key, count in counts.most_common()]
    columns = [("Question", 16), ("Slip", 30), ("Students", 12), ("What they were told", 80)]
    _table(book, "Slips", columns, rows)


def _explanations(book: Any, results: Results) -> None:
    questions = [each for each in results.issued.exercise.questions if each.is_in_words]
    rows = [
        [handin.student_id, *(as_text(handin.answers[each.cells[0]]) for each in questions)]
        for handin, _ in results.marked
    ]
    columns = [("student_id", 24), *((f"{each.name}: {each.text}", 90) for each in questions)]
    _table(book, "Explanations", columns, rows if questions else [])


def _notes(book: Any, results: Results) -> None:
    _table(book, "Notes", [("What", 20), ("File or student", 45), ("Why", 80)], results.notes)


def _table(
    book: Any, name: str, columns: list[tuple[str, int]], rows: Sequence[Sequence[Any]]
) -> Any:
    """None is a cell for the lecturer to fill. A table with no rows gets no sheet."""
    if not rows:
        return None
    sheet = book.add_worksheet(name)
    sheet.hide_gridlines(2)
    sheet.freeze_panes(1, 1)
    sheet.repeat_rows(0)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    ruled = {"valign": "top", "bottom": 1, "bottom_color": look.RULE, "text_wrap": True}
    heading = ruled | {"bold": True, "font_color": "white", "bg_color": look.NAVY}
    text = book.add_format(ruled | {"num_format": "@", "align": "left", "indent": 1})
    to_fill = book.add_format(ruled | {"bg_color": "#FFF8DC"})
    numbers = {
        each: book.add_format(ruled | {"num_format": each}) for each in ("General", "0.00", "0%")
    }
    for column, (title, width) in enumerate(columns):
        is_text = all(isinstance(row[column], str) for row in rows)
        side = {"align": "left", "indent": 1} if is_text else {"align": "right"}
        sheet.set_column(column, column, width)
        sheet.write_string(0, column, look.literal(title), book.add_format(heading | side))
    for row, cells in enumerate([[title for title, _ in columns], *rows]):
        lines = max(
            sum(len(line) // (width - 2) + 1 for line in cell.split("\n"))
            for cell, (_, width) in zip(cells, columns, strict=True)
            if isinstance(cell, str)
        )
        sheet.set_row(row, min(3 + 15 * lines, _TALLEST_ROW))
        for column, cell in enumerate(cells if row else ()):
            if isinstance(cell, _Formula):
                sheet.write_formula(row, column, cell.text, numbers[cell.shown_as], cell.value)
            elif isinstance(cell, str):
                sheet.write_string(row, column, look.literal(_storable(cell)), text)
            elif cell is None:
                sheet.write_blank(row, column, None, to_fill)
            else:
                sheet.write_number(row, column, cell, numbers["General"])
    return sheet


def _storable(text: str) -> str:
    """A file's name may hold bytes that are no text."""
    return text.encode(errors="replace").decode()
