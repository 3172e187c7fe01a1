"""The words with which a question tells users what to type. They are the same in every interface.

A question is a ValueError of three lines at most, which is what stored workbooks show of it.
"""

import re
from collections.abc import Iterable, Mapping

from lrstar.number_text import quoted
from lrstar.phrases import listed


def option(setting: str, value: str) -> str:
    """Such as: se_of = log (--se-of log)."""
    return f"{setting} = {value} (--{setting.replace('_', '-')} {_as_argument(value)})"


def column_option(mapping: Mapping[str, str]) -> str:
    pairs = ", ".join(f"{role}={header}" for role, header in mapping.items())
    return f"columns: {pairs} (--column {_as_argument(pairs)})"


def some(names: Iterable[object], most: int = 4, conjunction: str = "and") -> str:
    """The first few names in quotation marks, and a count of the rest."""
    shown = [quoted(name) for name in names]
    if len(shown) > most:
        shown[most:] = [f"{len(shown) - most:,} more"]
    return listed(shown, conjunction) if shown else "none"


def _as_argument(value: str) -> str:
    return value if re.fullmatch(r"[\w.=-]+", value) else f'"{value}"'
