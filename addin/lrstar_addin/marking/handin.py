"""What one student handed in: an ID and answers."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from lrstar.phrases import listed, typed
from lrstar_addin.marking.finding import File
from lrstar_addin.marking.notes import Note, not_marked
from lrstar_addin.marking.workbook import Address, Workbook
from lrstar_exercises.exercise import CHOICES
from lrstar_exercises.issued import Issued


@dataclass
class HandIn:
    file: str
    student_id: str  # as typed
    data: dict[str, float]  # the ID's
    answers: dict[str, Any]  # by the name of the cell
    notes: list[str] = field(default_factory=list)  # for the lecturer and the student


def read_handins(files: Iterable[File | Note], issued: Issued) -> Iterator[HandIn | Note]:
    for file in files:
        try:
            yield file if isinstance(file, Note) else _read(file.name, file.content, issued)
        except ValueError as problem:
            yield not_marked(file[0], problem)


def _read(file: str, content: bytes, issued: Issued) -> HandIn:
    """Raises ValueError with the reason why it cannot be marked."""
    book = Workbook(content)
    addresses, is_sure = _addresses(book, issued)
    sheets = {name: book.sheet(name) for name in {each[0] for each in addresses.values()}}
    cells = {name: sheets[sheet].at(*place) for name, (sheet, *place) in addresses.items()}
    waiting = {
        name
        for name, (sheet, row, column) in addresses.items()
        if (row, column) in sheets[sheet].uncalculated
    }
    is_ours = as_text(cells["homework_id"]) == issued.fingerprint
    if not is_ours and not any(
        issued.fingerprint in row for sheet in sheets.values() for row in sheet.rows
    ):
        raise ValueError("It is other homework, or another workbook altogether.")
    if not (is_ours and is_sure):
        raise ValueError("Its cells have moved and lost their names. Mark it by hand.")
    student_id = as_text(cells["student_id"])
    data = None if "student_id" in waiting else issued.data_of(student_id)
    if data is None:
        raise ValueError(
            "Its student ID has no Latin letter or digit."
            if student_id.strip()
            else "It has no student ID."
        )
    answers = {name: cells[name] for each in issued.exercise.questions for name in each.cells}
    handin = HandIn(file, student_id, data, answers)
    uncalculated = waiting & answers.keys()
    # The cells for odds hold text, so that 50:1 is no clock time. A formula stays text there too.
    in_text = {
        name
        for each in issued.exercise.questions
        for name in each.cells
        if each.kind in CHOICES and as_text(answers[name]).startswith("=")
    }
    if uncalculated or in_text:
        from lrstar_addin.marking.calculating import Calculation

        given = {addresses[name]: value for name, value in data.items() if name in addresses}
        calculation = Calculation(book, given, addresses)
        answers |= {name: calculation.value_at(addresses[name]) for name in uncalculated}
        values = {name: calculation.of_typed(addresses[name], answers[name]) for name in in_text}
        answers |= {name: value for name, value in values.items() if type(value) is float}
    if uncalculated:
        handin.notes.append("The file was never calculated, so lrstar calculated its formulas.")
    changes = [
        f"{each.name} is {typed(shown)}, not {typed(data[each.name])}"
        for each in issued.exercise.data
        if each.name not in waiting
        and type(shown := cells[each.name]) is float
        and not math.isclose(shown, data[each.name], rel_tol=1e-9)
    ]
    if changes:
        handin.notes.append(
            f"The data in the file are not this ID's: {listed(changes)}. It is marked on the ID's."
        )
    return handin


def as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return "" if cell is None else str(cell)


def _addresses(book: Workbook, issued: Issued) -> tuple[dict[str, Address], bool]:
    """By the file's own names, else where the cells were issued: unsure if others have moved."""
    named = {name: found for name in issued.addresses if (found := book.address_of(name))}
    sheet = next(iter(named.values()), issued.addresses["student_id"])[0]
    sheet = sheet if sheet in book.sheet_names else book.sheet_names[0]
    as_issued = {name: (sheet, row, column) for name, (_, row, column) in issued.addresses.items()}
    addresses = as_issued | named
    return addresses, addresses in (named, as_issued)
