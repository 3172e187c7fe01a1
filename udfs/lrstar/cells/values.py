"""What passes between a host and the cell layer."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import chain
from typing import Any, NamedTuple


class CellError(StrEnum):
    NULL = "#NULL!"
    DIV0 = "#DIV/0!"
    VALUE = "#VALUE!"
    REF = "#REF!"
    NAME = "#NAME?"
    NUM = "#NUM!"
    NA = "#N/A"
    SPILL = "#SPILL!"
    CALC = "#CALC!"


class Spelling(NamedTuple):
    """How a host writes error values. Numbers, text and booleans are Python's own in all of
    them, and a blank is None or empty text."""

    read_error: Callable[[Any], CellError | None]  # None if this cell is no error
    write_error: Callable[[CellError], Any]


class Block(NamedTuple):
    """A range or an array. A host may pack numbers alone in an `array.array`, which is quicker."""

    cells: Sequence[Any]  # row by row; a host may leave out blank rows at the end
    height: int
    width: int

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[Any]], height: int = 0) -> "Block":
        return cls(list(chain.from_iterable(rows)), height or len(rows), len(rows[0]))

    def filled_height(self) -> int:
        """The number of rows down to the last that holds anything.

        A space reads as a blank but counts here, so a formula can keep a result's size fixed.
        """
        for blanks, cell in enumerate(reversed(self.cells)):
            if cell is not None and cell != "":
                return (len(self.cells) - blanks - 1) // self.width + 1
        return 0

    def top(self, height: int) -> Sequence[Any]:
        """The cells of the first rows."""
        size = height * self.width
        if size <= len(self.cells):
            return self.cells[:size]
        return [*self.cells, *[None] * (size - len(self.cells))]


class Refusal(Exception):
    """A value that gives an error in its cell."""

    def __init__(self, error: CellError, reason: str) -> None:
        super().__init__(reason)
        self.error = error


class Answer(NamedTuple):
    cells: list[Any]  # row by row, errors in the host's spelling
    width: int
    reasons: Sequence[Refusal] = ()  # why there are errors
    is_trimmed: bool = False  # whether blank rows at the end of the ranges were left out

    @classmethod
    def refusing(cls, refusal: Refusal, spelling: Spelling, width: int = 1) -> "Answer":
        return cls([spelling.write_error(refusal.error)] * width, width, [refusal])

    def cell_or_rows(self) -> Any:
        return self.cells[0] if len(self.cells) == 1 else self.rows()

    def rows(self) -> list[list[Any]]:
        cells, width = self.cells, self.width
        if width == 1:
            return [[cell] for cell in cells]
        return [cells[start : start + width] for start in range(0, len(cells), width)]
