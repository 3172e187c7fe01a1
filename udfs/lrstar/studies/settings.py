"""What a user asks of a table, checked."""

import difflib
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from lrstar.number_text import quoted
from lrstar.parameters import PARAMETERS, Parameter
from lrstar.phrases import listed
from lrstar.stats import domains
from lrstar.studies.columns import COLUMNS, EXTRA_COLUMNS, POOL_COLUMNS
from lrstar.studies.shapes import MEASURE_CHOICES, SHAPES
from lrstar.studies.shapes.supplied import DF, LEVEL
from lrstar.studies.tidy.table import text_of
from lrstar.studies.vocabulary.measures import ON_SCALE
from lrstar.studies.vocabulary.words import ROLES

# These may also be columns, whose filled cells win.
HYPOTHESES = {
    name: PARAMETERS[name] for name in ("c", "mu1", "mu2", "side", "prior_h1", "loss_i", "loss_ii")
}
RHO = Parameter("rho", "How the rows of one study correlate.", domains.PROPORTION, 0.5)
_NUMERIC = {**HYPOTHESES, "level": LEVEL, "df": DF, "rho": RHO}
CHOICES = {
    "shape": SHAPES,
    "measure": MEASURE_CHOICES,
    "scale": tuple(ON_SCALE),
    "se_of": ("log", "ratio"),
    "pooling": ("rows", "studies", "none"),
    "decimal": ("point", "comma"),
}
_ALIASES = {"prior": "prior_h1", "mu0": "mu2", "column": "columns"}
_NAMES = (*_NUMERIC, *CHOICES, "columns", "by", "outcome", "control", "results")
_RESULTS = (*POOL_COLUMNS, *COLUMNS, *EXTRA_COLUMNS)


@dataclass
class Settings:
    numbers: dict[str, float] = field(default_factory=dict)  # only those that were given
    columns: dict[str, str] = field(default_factory=dict)
    shape: str | None = None
    measure: str | None = None
    scale: str | None = None
    se_of: str | None = None
    pooling: str | None = None
    decimal: str | None = None
    by: list[str] = field(default_factory=list)  # each a header, or several with commas between
    outcome: str | None = None
    control: str | None = None
    results: list[str] = field(default_factory=list)

    @property
    def rho(self) -> float:
        return self.numbers.get("rho", RHO.number(RHO.default))

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> "Settings":
        settings = cls()
        for name, value in given.items():
            settings.put(name, value)
        return settings

    def put(self, name: str, value: Any) -> None:
        """A blank value leaves the default."""
        key = re.sub(r"[\s-]+", "_", name.strip().lower())
        key = _ALIASES.get(key, key)
        if key not in _NAMES:
            raise ValueError(_unknown("setting", name, _NAMES))
        if getattr(value, "ndim", 0):
            raise ValueError(f"{key} must be one value. For one in each row, add a column {key}.")
        value = value.item() if hasattr(value, "item") else value
        if value is None or (isinstance(value, str) and not value.strip()):
            return
        if key in _NUMERIC:
            self.numbers[key] = _number(_NUMERIC[key], value)
        elif key == "columns":
            self.columns |= _column_map(value)
        elif key == "results":
            self.results += _result_names(value)
        elif key == "by":
            self.by += map(text_of, value if isinstance(value, list | tuple) else [value])
        elif key in CHOICES:
            word = re.sub(r"[\s_]+", "-", str(value).strip().lower())
            if word not in CHOICES[key]:
                raise ValueError(f"{key} must be {listed(CHOICES[key], 'or')}, not {quoted(value)}")
            setattr(self, key, word)
        else:
            setattr(self, key, text_of(value))


def _number(parameter: Parameter, value: Any) -> float:
    infinite = isinstance(value, str) and value.strip().lower() in ("inf", "infinity", "∞")
    number = math.inf if infinite else parameter.number(value)
    if not parameter.domain.contains(number):
        raise ValueError(parameter.complaint(number))
    return number


def _result_names(value: Any) -> list[str]:
    texts = value if isinstance(value, list | tuple) else [value]
    names = [name for text in texts for name in re.findall(r"[^\s,;]+", str(text).lower())]
    for name in names:
        if name not in _RESULTS:
            raise ValueError(_unknown("result", name, _RESULTS))
    return names


def _column_map(value: Any) -> dict[str, str]:
    """From a mapping, or from text such as "mean=Average, sd=Spread", or a list of such."""
    if not isinstance(value, Mapping):
        texts = value if isinstance(value, list | tuple) else [value]
        pairs = [
            pair.split("=", 1)
            for text in texts
            for pair in re.split(r"[,;](?=\s*\w+\s*=)", str(text))
        ]
        if any(len(pair) != 2 for pair in pairs):
            raise ValueError("columns takes a role and a header, such as mean=Average")
        value = {role: header for role, header in pairs}  # noqa: C416 (lists, not pairs, to mypy)
    mapped = {}
    for name, header in value.items():
        role = str(name).strip().lower()
        role = _ALIASES.get(role, role)
        if role not in ROLES:
            raise ValueError(_unknown("column role", role, ROLES))
        mapped[role] = "" if header is None else str(header).strip()
    return mapped


def _unknown(kind: str, name: str, known: tuple[str, ...]) -> str:
    near = difflib.get_close_matches(name.lower(), known, n=1)
    hint = f"Did you mean {near[0]}?" if near else f"Choose from {listed(known)}."
    return f"There is no {kind} {quoted(name)}. {hint}"
