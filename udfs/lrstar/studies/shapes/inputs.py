"""The checked numbers of some rows, by role. Whatever is wrong in a row goes to its status."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from lrstar.number_text import no_number, two_meanings
from lrstar.parameters import Parameter
from lrstar.stats.arithmetic import Flags, Floats
from lrstar.stats.domains import Domain
from lrstar.studies.status import Status
from lrstar.studies.tidy.table import Column


class Inputs:
    def __init__(
        self, columns: Mapping[str, Column], settings: Mapping[str, float], status: Status
    ) -> None:
        self.columns, self.settings, self.status = columns, settings, status

    def __contains__(self, role: str) -> bool:
        return role in self.columns

    def header(self, role: str) -> str:
        return self.columns[role].name

    def filled(self, role: str) -> Flags:
        return ~self.columns[role].numbers.blank

    def number(self, role: str, domain: Domain, where: Flags | bool = True) -> Floats:
        """A column's numbers: NaN where they are wrong, and outside `where`."""
        read, blank, twofold = self.columns[role].numbers
        values: Floats = domain.tidy(read)
        good = domain.contains(values)
        if good.all() and where is True:
            return values
        wrong = ~good & where
        header = self.header(role)
        self.status.fault(wrong & blank, f"{header} is missing")
        wrong &= ~blank
        typed = self.columns[role].cells[wrong]
        cells = dict(zip(np.flatnonzero(wrong).tolist(), typed, strict=True))

        def reason(row: int) -> str:
            if twofold[row]:
                return f"{two_meanings(header, cells[row])}; set decimal to point or comma"
            if np.isnan(values[row]):
                return no_number(header, cells[row])
            return domain.complaint(header, values[row])

        self.status.fault(wrong, reason)
        return np.where(good & where, values, np.nan)

    def setting(self, parameter: Parameter, domain: Domain, default: float | None) -> Any:
        """A setting for each row: its filled cell, or else the one given, or else the default.

        A single number where all rows share it, and None where no row has one.
        """
        name = parameter.name
        shared = self.settings.get(name, default)
        if name in self.settings and not domain.contains(shared):
            raise ValueError(domain.complaint(name, self.settings[name]))
        if name in self and parameter.words:
            return self._words(parameter, shared)
        if name not in self or not (filled := self.filled(name)).any():
            return None if shared is None else np.float64(shared)
        if shared is None:
            return self.number(name, domain)
        return np.where(filled, self.number(name, domain, filled), shared)

    def _words(self, parameter: Parameter, shared: float | None) -> Floats:
        codes, words = pd.factorize(self.columns[parameter.name].texts)
        values, reasons = [], {}
        for code, word in enumerate(words):
            try:
                values.append(parameter.number(word) if word else shared)
            except ValueError as problem:
                values.append(np.nan)
                reasons[code] = str(problem)
        self.status.fault(np.isin(codes, list(reasons)), lambda row: reasons[codes[row]])
        return np.array(values, float)[codes]
