"""An exercise's first sheet: the story above, the data on the left, the questions on the right."""

import math
from collections.abc import Mapping
from typing import Any

from lrstar.phrases import typed
from lrstar_exercises.answers import DECISIONS
from lrstar_exercises.exercise import CHOICES, Exercise, Question
from lrstar_exercises.quantities import QUANTITIES
from lrstar_templates import styles
from lrstar_templates.book import Book
from lrstar_templates.exercises.self_marking import SelfMarking
from lrstar_templates.page import Page

FIRST_ROW = 5
PRECISION = (
    "Type a number or a formula. Round only at the end, to three significant digits or more."
)
_LINE = 15  # points
_ANSWER = {**styles.INPUT, "locked": False}
# A General cell would keep the format of a time or date, once it had taken odds for one.
_MARKED_AT_ONCE = {**_ANSWER, "num_format": "[<0.0001]0.00E+00;0.0######"}
_AS_TYPED = {**_ANSWER, "num_format": "@"}  # or 50:1 would become a time, and 1/2 a date
_CHOICE_LABELS = ("Type II loss ÷ type I loss", "Prior odds, P(H1) ÷ P(H0)")


def first_sheet(book: Book, exercise: Exercise, title: str, subtitle: str, left: float) -> Page:
    """The questions start beside the data, so that the first answer is on a small screen."""
    page = Page(book, "Exercise", [2, left, 14, 2, 31, 14, 44])
    page.head(title, subtitle)
    lines = lines_of(exercise.story, left + 105)
    page.words(page.across(4), exercise.story, {**styles.PROSE, "valign": "top"}, 8 + _LINE * lines)
    page.sheet.ignore_errors({"number_stored_as_text": "A1:G999"})
    return page


def lines_of(text: str, width: float) -> int:
    """How many lines it takes in a cell this wide."""
    return sum(max(math.ceil(len(line) / width), 1) for line in text.split("\n"))


def draw_notes(page: Page, exercise: Exercise, row: int, width: float) -> None:
    rows = math.ceil(lines_of(exercise.notes, width) * _LINE / 19) + 1
    page.words(f"B{row}:C{row + rows - 1}", exercise.notes, styles.NOTE)


def draw_questions(
    page: Page,
    exercise: Exercise,
    marking: SelfMarking | None,
    answers: Mapping[str, Any] | None = None,
    shows_points: bool = False,
) -> None:
    """With `marking`, each answer has its feedback beside it. `answers` fill in a key."""
    row, headed = FIRST_ROW, 0
    for number, question in zip(exercise.numbers, exercise.questions, strict=True):
        if number > headed:
            headed = number
            row += number > 1
            unit = "point" if question.points == 1 else "points"
            points = f" ({typed(question.points)} {unit})" * bool(shows_points and question.points)
            title = f"{number}. {question.title}" if question.title else f"Question {number}"
            page.words(f"E{row}:G{row}", title + points, styles.SECTION)
            row += 1
        rows = lines_of(question.text, 92)
        page.words(f"E{row}:G{row + rows - 1}", question.text, styles.PROSE)
        row = _draw_answer(page, question, row + rows, marking, answers or {})
    page.sheet.fit_to_pages(1, 0 if row > 45 else 1)


def _draw_answer(
    page: Page,
    question: Question,
    row: int,
    marking: SelfMarking | None,
    answers: Mapping[str, Any],
) -> int:
    """Gives the next free row."""
    (cell, *_) = question.cells
    if question.is_in_words:
        style = {**_AS_TYPED, **styles.PROSE, "align": "left", "valign": "top"}
        last = row + (2 if question.title else 1)
        page.put(f"E{row}:G{last}", answers.get(cell), _for(style, cell in answers), cell)
        return last + 1
    if question.kind in CHOICES:
        for place, (label, cell) in enumerate(zip(_CHOICE_LABELS, question.cells, strict=True)):
            page.put(f"E{row + place}", label, styles.LABEL)
            page.put(f"F{row + place}", answers.get(cell), _for(_AS_TYPED, cell in answers), cell)
        _prompt(page, f"F{row}:F{row + 1}", "A number, or such as 50:1 or 1/2.")
        last = row + 1 + bool(marking)
        if marking:
            page.put(f"E{last}", "The decision that follows", styles.LABEL)
            page.put(
                f"F{last}",
                marking.decision(question),
                {**styles.VALUE, **styles.STRONG},
                f"{question.name}_decision",
            )
    else:
        last, quantity = row + 1, QUANTITIES.get(question.kind)
        label = quantity.label if quantity else "Decision"
        page.put(f"E{row}:E{last}", label, {**styles.LABEL, **styles.PROSE})
        empty = _MARKED_AT_ONCE if marking and quantity else _ANSWER
        style = {**styles.RATIO, **_ANSWER} if cell in answers else empty
        page.put(f"F{row}:F{last}", answers.get(cell), style, cell)
        if quantity:
            _prompt(page, f"F{row}", "A number, or a formula. For odds of 1:25, type =1/25.")
        else:
            page.sheet.data_validation(f"F{row}", styles.one_of(*DECISIONS))
    if marking:
        address = f"G{row}:G{last}"
        quiet = {**styles.FINDING, **styles.NOTE}
        page.put(address, marking.feedback(question), quiet, f"mark_{question.name}")
        page.colour_marks(address)
    return last + 1


def _for(style: styles.Style, is_formula: bool) -> styles.Style:
    return {**style, "num_format": "General"} if is_formula else style


def _prompt(page: Page, address: str, words: str) -> None:
    page.sheet.data_validation(address, {"validate": "any", "input_message": words})
