"""A table's way through the steps. Every interface to tables calls `analyse`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lrstar.studies.compute.pooling import NOT_POOLED, Pooled, pool_all
from lrstar.studies.compute.rows import Computed, compute_rows
from lrstar.studies.grid import Grid
from lrstar.studies.interpret.interpreting import interpret
from lrstar.studies.interpret.reading import Reading
from lrstar.studies.settings import Settings
from lrstar.studies.tidy.tidying import tidy


@dataclass
class Analysis:
    reading: Reading
    computed: list[Computed]
    results: pd.DataFrame  # a row for each of the table's, without the groups that do not apply

    @cached_property
    def pooled(self) -> Pooled | None:
        """None for test statistics."""
        with np.errstate(all="ignore"):
            return pool_all(self.reading, self.computed, self.results)

    def pooled_table(self) -> pd.DataFrame:
        if self.pooled is None:
            raise ValueError(NOT_POOLED)
        return self.pooled.table

    def result_names(self, beside: Iterable[object]) -> list[str]:
        """The results' headers, kept clear of those that they stand beside."""
        taken, names = set(map(str, beside)), []
        for name in self.results.columns:
            free, copy = name, 1
            while free in taken:
                copy += 1
                free = f"{name}_{copy}"
            names.append(free)
        return names


@np.errstate(all="ignore")
def analyse(grids: Iterable[Grid], settings: Settings) -> Analysis:
    table = tidy(grids, settings.columns, settings.decimal)
    reading = interpret(table, settings)
    return Analysis(reading, *compute_rows(reading))
