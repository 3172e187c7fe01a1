"""A tidy table: one header, and the rows that belong under it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lrstar.number_text import quoted
from lrstar.phrases import typed
from lrstar.stats.arithmetic import Flags, Floats
from lrstar.studies import threads
from lrstar.studies.codes import Rows, firsts
from lrstar.studies.grid import Grid
from lrstar.studies.questions import some
from lrstar.studies.tidy.numbers import Numbers, read_columns
from lrstar.studies.vocabulary.headings import Heading, plain

SAMPLE = 2000  # rows enough to tell what a column holds
_PIECE = 1 << 16  # rows of text for one thread


class Categories(NamedTuple):
    """Cells that differ only in case and spacing are one category."""

    codes: Rows  # -1 for a blank
    first_rows: Rows  # where each first appears


@dataclass(eq=False)
class Column:
    name: str  # its header, as typed
    cells: "pd.Series[Any]"
    heading: Heading = field(default_factory=Heading)
    position: int | None = None  # in the table's frame; None for a part of a printed cell
    read: Numbers | None = None  # None until its numbers are asked for
    decimal: str | None = None

    @property
    def numbers(self) -> Numbers:
        if self.read is None:
            (self.read,), _ = read_columns([self.cells], (), (), self.decimal)
        return self.read

    @property
    def values(self) -> Floats:
        return self.numbers.values

    @property
    def word(self) -> str:
        return plain(self.name)

    @cached_property
    def texts(self) -> "pd.Series[str]":
        return texts_of(self.cells)

    @cached_property
    def categories(self) -> Categories:
        codes, _ = pd.factorize(_in_pieces(_keys, self.texts))
        return Categories(codes, firsts(codes))

    @property
    def category_names(self) -> list[str]:
        return list(self.texts.iloc[self.categories.first_rows])

    def rows_where(self, holds: Callable[[str], bool]) -> Flags:
        """Each different cell is tested once, and a blank never."""
        by_category: Flags = np.array([*map(holds, self.category_names), False])
        return by_category[self.categories.codes]

    @cached_property
    def holds_words(self) -> bool:
        """Whether most of its filled cells are no numbers."""
        values, blank, twofold = (self if self.read else self.take(slice(SAMPLE))).numbers
        return bool(2 * (np.isnan(values) & ~blank & ~twofold).sum() > (~blank).sum())

    @cached_property
    def holds_counts(self) -> bool:
        """Whether its numbers are whole, and some are above 1."""
        values = self.values[np.isfinite(self.values)]
        return bool(len(values) and (values % 1 == 0).all() and values.max() > 1)

    def take(self, rows: Rows | slice) -> "Column":
        read = self.read and Numbers._make(each[rows] for each in self.read)
        return replace(self, cells=self.cells.iloc[rows], read=read)

    def holding(self, values: Floats) -> "Column":
        """The same column on another scale."""
        return replace(self, read=self.numbers._replace(values=values))


@dataclass
class Table:
    grid: Grid
    frame: pd.DataFrame  # as typed, under its header; without blank rows or empty unnamed columns
    grid_rows: Rows  # where each row lies in the grid
    header_row: int  # likewise; -1 for a frame's own names
    columns: list[Column]  # a column of printed cells is here as its parts
    decimal: str | None  # the mark that its numbers show
    hidden: Flags
    malformed: dict[int, str]  # rows whose cells may have shifted, and why
    end: int  # the first row of a second table, or else the number of rows
    other_sheets: Sequence[str] = ()  # that hold studies too
    companion: "Table | None" = None

    def __len__(self) -> int:
        return len(self.frame)

    def find(self, *words: str) -> Column | None:
        """The column whose header is the first of these words that there is."""
        return next((each for word in words for each in self.columns if each.word == word), None)

    def named(self, name: str) -> list[Column]:
        """The column that a user names, or its parts."""
        for same in (str.strip, plain):
            if found := [each for each in self.columns if same(each.name) == same(name)]:
                return found
        raise ValueError(f"There is no column {quoted(name)}.\n{self.columns_found()}")

    def columns_found(self) -> str:
        names = (str(name) for name in self.frame.columns if str(name).strip())
        return f"Columns found: {some(names, 20)}."


def text_of(cell: object) -> str:
    if isinstance(cell, str):
        return cell.strip()
    if cell is None or cell is pd.NA or cell != cell:
        return ""
    return typed(cell) if isinstance(cell, float) else str(cell)


def is_text(cells: "pd.Series[Any]") -> bool:
    return isinstance(cells.dtype, pd.StringDtype) or cells.dtype.kind == "U"


def texts_of(cells: "pd.Series[Any]") -> "pd.Series[str]":
    """Each cell as trimmed text, which is empty for a blank."""
    if is_text(cells):
        return cells.fillna("").str.strip()
    return pd.Series([text_of(cell) for cell in cells.tolist()], dtype="string")


def matching(texts: "pd.Series[str]", pattern: str) -> Flags:
    found = _in_pieces(lambda piece: piece.str.fullmatch(f"(?:{pattern})", case=False), texts)
    return found.to_numpy(bool, na_value=False)


def _keys(texts: "pd.Series[str]") -> "pd.Series[str]":
    keys = texts.str.lower()
    for space in " \u00a0":
        keys = keys.str.replace(space, "", regex=False)
    return keys.where(keys != "")


def _in_pieces(
    work: Callable[[Any], "pd.Series[Any]"], texts: "pd.Series[str]"
) -> "pd.Series[Any]":
    if len(texts) <= _PIECE:
        return work(texts)
    pieces = (texts.iloc[rows] for rows in threads.slices(len(texts), _PIECE))
    joined: pd.Series[Any] = pd.concat(threads.mapped(work, pieces, len(texts)))
    return joined
