"""Text for each row of a table, written once for each different case."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrstar.stats.arithmetic import Flags

OK = "ok"
Reason = str | Callable[[int], str]


class Status:
    """The first reason that each row lacks results."""

    def __init__(self, rows: int) -> None:
        self._codes = np.zeros(rows, np.int32)
        self._code_of = {OK: 0}

    def __len__(self) -> int:
        return len(self._codes)

    def fault(self, where: Flags | bool, reason: Reason) -> None:
        """`reason` may be a function of the row's position."""
        rows = np.flatnonzero(where & (self._codes == 0))
        if not len(rows):
            return
        reasons = [reason] if isinstance(reason, str) else map(reason, rows.tolist())
        self._codes[rows] = [self._code_of.setdefault(each, len(self._code_of)) for each in reasons]

    def fault_rows(self, rows: Sequence[int] | NDArray[np.intp], reason: Reason) -> None:
        where = np.zeros(len(self), bool)
        where[rows] = True
        self.fault(where, reason)

    def take(self, rows: NDArray[np.intp] | slice) -> "Status":
        """A copy for some of the rows."""
        taken = Status(0)
        taken._codes, taken._code_of = self._codes[rows].copy(), dict(self._code_of)
        return taken

    def put(self, rows: NDArray[np.intp] | slice, other: "Status") -> None:
        codes = [self._code_of.setdefault(each, len(self._code_of)) for each in other._code_of]
        self._codes[rows] = np.array(codes, np.int32)[other._codes]

    def faulty(self) -> Flags:
        faulty: Flags = self._codes != 0
        return faulty

    def column(self) -> "pd.Categorical[str]":
        return pd.Categorical.from_codes(self._codes, pd.Index(self._code_of))


def texts(known: Flags, write: Callable[..., str], *columns: Any) -> pd.Categorical:
    """`write` of each row's values in `columns`, which may be single values; empty if not known."""
    cases = known.astype(np.int64)
    for column in columns:
        if np.ndim(column):
            codes, distinct = pd.factorize(column, use_na_sentinel=False)
            cases = cases * len(distinct) + codes
            if len(distinct) > 8:  # renumber, lest the product of the counts overflow
                cases = pd.factorize(cases)[0]
    cases, distinct = pd.factorize(cases)
    examples = np.empty(len(distinct), np.int64)
    examples[cases] = np.arange(len(cases))
    written = [
        write(*(each[row] if np.ndim(each) else each for each in columns)) if known[row] else None
        for row in examples
    ]
    return pd.Categorical(written).take(cases)
