"""What interpreting a table gives."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrstar.stats.arithmetic import Flags, Floats
from lrstar.studies.codes import Rows
from lrstar.studies.interpret.naming import Studies
from lrstar.studies.settings import Settings
from lrstar.studies.shapes.form import Effects, Form
from lrstar.studies.shapes.inputs import Inputs
from lrstar.studies.status import Status
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary.measures import Measure


class Way(NamedTuple):
    """How the cells of some rows become effects."""

    form: Form
    measure: Measure
    columns: dict[str, Column]  # by role, for those rows alone
    implied: dict[str, float] = {}  # settings that the table gave away, such as df  # noqa: RUF012
    witnesses: tuple[str, ...] = ()  # the headers of columns that confirm it
    remark: str = ""  # for `method`

    def effects(self, settings: Settings, status: Status | None = None) -> Effects:
        if status is None:
            status = Status(len(next(iter(self.columns.values())).cells))
        inputs = Inputs(self.columns, self.implied | settings.numbers, status)
        return self.form.derive(inputs, self.measure)


class Part(NamedTuple):
    """Rows that are read in one way, whatever their outcomes."""

    rows: Rows
    way: Way


class Outcomes(NamedTuple):
    of_row: Rows
    labels: list[str]  # a table that is not split has one, which is empty
    numbers: list[str] | None = None  # such as 1.2, in a review


class Pools(NamedTuple):
    """The groups of rows that each give a common and a random effect."""

    of_row: Rows  # -1 for a row that is in none
    keys: dict[str, NDArray[Any]]  # for each, its outcome and its cells in the columns of `by`
    obstacles: Status  # why each is not pooled


class Fates:
    """What becomes of each row. The first reason found is the one given."""

    def __init__(self, rows: int) -> None:
        self.left_out = Status(rows)  # why a row has no results
        self.set_aside = np.zeros(rows, bool)  # those of them that are no fault, such as headings
        self.unpooled = Status(rows)  # why a row with results is in no pool

    def put_aside(self, where: Flags, reason: str) -> None:
        self.set_aside |= where & ~self.left_out.faulty()
        self.left_out.fault(where, reason)

    @property
    def counted(self) -> Flags:
        return ~(self.left_out.faulty() | self.unpooled.faulty())


@dataclass
class Reading:
    table: Table
    settings: Settings
    studies: Studies
    fates: Fates
    outcomes: Outcomes
    parts: list[Part]
    pools: Pools
    arms: tuple[str, str] | None = None  # what arms 1 and 2 are called
    unused: list[str] = field(default_factory=list)  # the headers of telling columns
    hypotheses: dict[str, Column] = field(default_factory=dict)  # the settings that are columns
    overall: Pools | None = None  # with `by`, each outcome's groups together

    def numbers_used(self) -> dict[int, Floats]:
        """The columns of the table's frame that were read as numbers, by their position."""
        used = {each.name for part in self.parts for each in part.way.columns.values()}
        return {
            each.position: each.values
            for each in self.table.columns
            if each.position is not None and each.name in used and not each.holds_words
        }


def rows_of(column: Column, rows: Rows) -> Column:
    """`rows` are in order, so as many as the column has are all of it."""
    return column if len(rows) == len(column.cells) else column.take(rows)
