"""What students type, as numbers.

A sheet that marks itself reads the plain forms, and asks again for any other. A hand-in cannot be
asked, so here a label, a unit or a sentence around the answer is passed over too.
"""

import datetime
import math
import re
import unicodedata
from typing import Any

from lrstar.number_text import read_number
from lrstar_exercises.exercise import CHOICES, Question

DECISIONS = {"H1": 1.0, "H0": 0.0}
PARTING = (":", "to", "/")  # between the two sides of odds or a fraction
_DRESSED = re.compile(r"(?:.*[=≈~])?\s*[$€£¥]?(.*?)(?:[$€£¥×]|[^\W\d]+)?\.?")  # LR = 4.5 times.
_DECIDED = re.compile(r"(?:(reject)|accept|keep|decide|choose)?\s*h[ _]?([01])\.?")
_LONGEST = 200  # characters in an answer that is a number


def advice(question: Question) -> str:
    """For an answer that cannot be read."""
    if question.kind == "decision":
        return "Type H1 or H0."
    if question.kind in CHOICES:
        return "Both ratios must be above 0. Type each as a number, or such as 50:1 or 1/2."
    return (
        "That is not a number. Type one, or a formula such as =1/2; a bare 1/2 may become a date."
    )


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def number_in(cell: Any, question: Question) -> float:
    """NaN if it cannot be read."""
    if question.kind == "decision":
        found = _DECIDED.fullmatch(unicodedata.normalize("NFKC", str(cell)).strip().lower())
        return float((found[2] == "1") != bool(found[1])) if found else math.nan
    try:
        number = _number(as_typed(cell))
    except (ValueError, ZeroDivisionError, OverflowError):
        return math.nan
    return (
        number
        if math.isfinite(number) and (number > 0 or question.kind not in CHOICES)
        else math.nan
    )


def as_typed(cell: Any) -> Any:
    """A spreadsheet takes the odds 50:1 for hours and minutes, and 1:24.5 for a shorter time."""
    if type(cell) is datetime.time:
        cell = datetime.datetime.combine(datetime.date.min, cell) - datetime.datetime.min
    if type(cell) is not datetime.timedelta:
        return cell
    minutes, seconds = divmod(round(cell.total_seconds(), 5), 60)
    hours, minutes = divmod(minutes, 60)
    parts = [hours, minutes]
    if seconds:
        parts = [hours, minutes, seconds] if hours else [minutes, seconds]
    return ":".join(f"{each:g}" for each in parts)


def _number(cell: Any) -> float:
    if type(cell) is str and len(cell) <= _LONGEST:
        dressed = _DRESSED.fullmatch(" ".join(cell.lower().split()))
        top, *bottom = re.split("|".join(PARTING), dressed[1] if dressed else cell, maxsplit=1)
        return read_number("", top) / (read_number("", bottom[0]) if bottom else 1)
    return float(cell) if type(cell) in (int, float) else math.nan
