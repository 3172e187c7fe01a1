"""A table's way through the steps. Every interface to tables calls `analyse`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from lrstar.studies.compute.pooling import Pooled, pool_all
from lrstar.studies.compute.rows import Computed, compute_rows
from lrstar.studies.grid import Grid
from lrstar.studies.interpret.interpreting import interpret
from lrstar.studies.interpret.reading import Pools, Reading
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
        return self._pooled(self.reading.pools)

    @cached_property
    def overall(self) -> Pooled | None:
        """With `by`, a pool for each outcome that takes all its groups together."""
        return self._pooled(self.reading.overall) if self.reading.overall else None

    @np.errstate(all="ignore")
    def _pooled(self, pools: Pools) -> Pooled | None:
        return pool_all(self.reading, pools, self.computed, self.results["status"])


@np.errstate(all="ignore")
def analyse(grids: Iterable[Grid], settings: Settings) -> Analysis:
    table = tidy(grids, settings.columns, settings.decimal)
    reading = interpret(table, settings)
    return Analysis(reading, *compute_rows(reading))
