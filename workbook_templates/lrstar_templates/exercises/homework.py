"""One workbook for a whole class. A student's ID picks their numbers from a hidden sheet."""

import hashlib

from xlsxwriter.utility import xl_col_to_name

from lrstar.stats.arithmetic import Floats
from lrstar_exercises import draws, issued
from lrstar_exercises.exercise import Exercise
from lrstar_templates import styles
from lrstar_templates.book import Area, Book
from lrstar_templates.exercises.questions import (
    FIRST_ROW,
    PRECISION,
    draw_notes,
    draw_questions,
    first_sheet,
    lines_of,
)
from lrstar_templates.exercises.self_marking import SelfMarking
from lrstar_templates.page import Page

_LEFT = 44


def draw(book: Book, exercise: Exercise, seed: int, is_practice: bool) -> None:
    table = draws.vetted_draws(exercise, seed, is_practice)
    digest = hashlib.sha256(exercise.definition.encode() + table.tobytes()).hexdigest()
    fingerprint = f"lrstar homework {digest[:12]}"
    subtitle = f"Type your student ID first: it picks your own numbers. {PRECISION}"
    page = first_sheet(book, exercise, exercise.title, subtitle, _LEFT)
    _student_and_data(page, exercise, fingerprint)
    marking = SelfMarking(book, exercise, "Type your student ID first.") if is_practice else None
    draw_questions(page, exercise, marking, shows_points=True)
    page.sheet.protect("", dict.fromkeys(("format_cells", "format_rows", "format_columns"), True))

    working = Page(book, "Working", [2, *[14] * 8])
    working.head(
        "Your working",
        "This sheet is yours. Only the yellow cells of the sheet Exercise are marked.",
    )
    working.sheet.hide_gridlines(1)
    if marking:
        marking.draw()
    names = ["student_id", "homework_id", *(each.name for each in exercise.data)]
    names += [cell for question in exercise.questions for cell in question.cells]
    addresses = {name: (page.title, *Area.at(page.addresses[name])[:2]) for name in names}
    _hidden_draws(book, table, issued.record(exercise, fingerprint, addresses))


def _student_and_data(page: Page, exercise: Exercise, fingerprint: str) -> None:
    row = FIRST_ROW
    page.put(f"B{row}:C{row}", "Your student ID", styles.SECTION, height=24)
    style = {**styles.INPUT, "locked": False, "num_format": "@", "align": "left"}  # keeps 007
    page.put(f"B{row + 1}:C{row + 1}", None, style, "student_id")
    page.sheet.set_selection(f"B{row + 1}")
    advice = "An ID needs letters from A to Z, or digits."
    lacks = f'=IF(AND(draw_number=0,TRIM(student_id)<>""),"{advice}","")'
    page.put(f"B{row + 2}:C{row + 2}", lacks, styles.NOTE)
    page.put(f"B{row + 3}:C{row + 3}", "Your data", styles.SECTION)
    for place, datum in enumerate(exercise.data):
        at, column = row + 4 + place, xl_col_to_name(place)
        drawn = f"INDEX({issued.SHEET}!${column}$2:${column}${draws.DRAWS + 1},draw_number)"
        height = 4 + 15 * lines_of(datum.label, _LEFT + 4)
        page.words(f"B{at}", datum.label, {**styles.LABEL, **styles.PROSE}, height)
        page.put(
            f"C{at}",
            f'=IF(draw_number=0,"",{drawn})',
            {**styles.VALUE, **styles.STRONG},
            datum.name,
        )
    row += 4 + len(exercise.data)
    page.put(
        f"B{row}:C{row}",
        fingerprint,
        {**styles.NOTE, "font_size": 8, "align": "right"},
        "homework_id",
    )
    draw_notes(page, exercise, row + 1, _LEFT + 14)


def _hidden_draws(book: Book, table: Floats, record: str) -> None:
    """The hash is that of `draws.draw_of`, a character a row."""
    page = Page(book, issued.SHEET, [10])
    page.sheet.very_hidden()
    page.words("A1", record, {})
    for row, numbers in enumerate(table.tolist(), 1):
        page.sheet.write_row(row, 0, numbers)
    page.row("L1", [0, 0], {})
    last = draws.LONGEST_ID + 1
    for row in range(2, last + 1):
        letter = f"MID(TRIM(student_id),{row - 1},1)"
        code = f'MOD(FIND({letter},"{draws.ALPHABET}")-1,{draws.CASE_LENGTH})+1'
        found = f'=IF({letter}="",0,IFERROR({code},0))'
        step = f"=IF(L{row}=0,M{row - 1},MOD(M{row - 1}*{draws.MULTIPLIER}+L{row},{draws.DRAWS}))"
        page.row(f"L{row}", [found, step], {})
    page.put("N1", f"=IF(SUM(L2:L{last})=0,0,M{last}+1)", {}, "draw_number")
