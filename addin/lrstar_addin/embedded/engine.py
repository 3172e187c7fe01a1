"""A workbook in memory that knows our functions."""

import math
import re
from functools import partial
from typing import Any, NamedTuple

import formualizer

from lrstar import cells
from lrstar.cells import Block, CellError, Spelling
from lrstar.functions import BY_NAME

_KINDS = {
    "Null": CellError.NULL,
    "Div": CellError.DIV0,
    "Value": CellError.VALUE,
    "Ref": CellError.REF,
    "Name": CellError.NAME,
    "Num": CellError.NUM,
    "Na": CellError.NA,
    "Spill": CellError.SPILL,
    "Calc": CellError.CALC,
}
_WRITTEN = {error: {"type": "Error", "kind": kind} for kind, error in _KINDS.items()}
_SPELLING = Spelling(
    read_error=lambda cell: (
        _KINDS.get(cell["kind"], CellError.VALUE) if type(cell) is dict else None
    ),
    write_error=_WRITTEN.__getitem__,
)
# Formulas are calculated where nothing is likely to refer to, and handed to this function,
# since a spill into cells stops at 10,000 of them.
_SCRATCH_CELL = (1, 16384)
_CATCH = "LRSTAR.CATCH"


class Outcome(NamedTuple):
    rows: list[list[Any]]  # numbers, text, booleans and CellErrors
    reasons: dict[str, CellError]  # what our functions said of each error, caught ones too

    def errors(self) -> list[CellError]:
        found = (cell for row in self.rows for cell in row if type(cell) is CellError)
        return list(dict.fromkeys(found))


class Engine:
    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._book = formualizer.Workbook()
        self._reasons: dict[str, CellError] = {}
        self._caught: list[Any] = []
        self._book.register_function(_CATCH, self._catch, volatile=True)
        for name in BY_NAME:
            self._book.register_function(name, partial(self._call, name))

    def add_sheet(self, sheet: str) -> None:
        self._book.add_sheet(sheet)

    def define(self, name: str, reference: str) -> None:
        self._names[name] = reference

    def values_of(self, sheet: str, formula: str) -> list[list[Any]]:
        return self.evaluate(sheet, formula).rows

    def put(self, sheet: str, row: int, column: int, rows: list[list[Any]]) -> None:
        """Fill cells from this corner, counting from 0."""
        written = [
            [_WRITTEN[cell] if type(cell) is CellError else cell for cell in each] for each in rows
        ]
        self._book.set_values_batch(sheet, row + 1, column + 1, written)

    def evaluate(self, sheet: str, formula: str) -> Outcome:
        """Raises ValueError if the text is no formula."""
        self._reasons.clear()
        self._caught.clear()
        self._book.set_formula(sheet, *_SCRATCH_CELL, f"={_CATCH}({self._prepared(formula)})")
        try:
            uncaught = self._book.evaluate_cell(sheet, *_SCRATCH_CELL)
        except RuntimeError as problem:
            raise ValueError(str(problem)) from None
        finally:  # or it would be calculated, and caught, along with another sheet's formula
            self._book.set_value(sheet, *_SCRATCH_CELL, None)
        value = self._caught[-1] if self._caught else uncaught
        rows = [
            [_shown(cell) for cell in row]
            for row in (value if isinstance(value, list) else [[value]])
        ]
        return Outcome(rows, dict(self._reasons))

    def _catch(self, *values: Any) -> bool:
        self._caught.append(values[0] if len(values) == 1 else _WRITTEN[CellError.VALUE])
        return True

    def _call(self, name: str, *given: Any) -> Any:
        arguments = [
            Block.from_rows(each or [[None]]) if type(each) is list else each for each in given
        ]
        answer = cells.call(name, arguments, _SPELLING)
        self._reasons |= {f"{name}: {refusal}": refusal.error for refusal in answer.reasons}
        return answer.cell_or_rows()

    def _prepared(self, formula: str) -> str:
        """Put references for names, and blanks for our skipped arguments, which would be 0."""
        pieces: list[str] = []
        inside: list[str] = []  # what each open bracket belongs to
        awaiting_argument = False
        for token in tokens(formula):
            text, role = token.value, str(token.subtype)
            if awaiting_argument and role in ("Arg", "Close") and inside[-1] in BY_NAME:
                pieces.append('""')
            if role == "Open":
                inside.append(text[:-1].upper())
            elif role == "Close":
                inside.pop()
            if not text.isspace():
                awaiting_argument = bool(inside) and role in ("Open", "Arg")
            pieces.append(self._names.get(text, text) if role == "Range" else text)
        return "".join(pieces)


def tokens(formula: str) -> list[formualizer.Token]:
    """Raises ValueError, with the parser's reason, if the text is no formula."""
    formula = "=" + formula.strip().removeprefix("=")
    try:
        formualizer.parse(formula)
    except formualizer.ParserError as problem:
        raise ValueError(
            re.sub(r"^ParserError[^:]*: |, got .*| at position.*", "", str(problem))
        ) from None
    return formualizer.tokenize(formula).tokens()


def _shown(cell: Any) -> Any:
    if type(cell) is float:
        return cell if math.isfinite(cell) else CellError.NUM
    if cell is None:
        return 0.0  # as a spreadsheet shows a reference to a blank
    return _SPELLING.read_error(cell) or (float(cell) if type(cell) is int else cell)
