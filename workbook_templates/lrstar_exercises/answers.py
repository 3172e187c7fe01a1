"""What students type, as numbers. A sheet that marks itself reads the same forms."""

import datetime
import math
import re
from typing import Any

from lrstar.number_text import read_number
from lrstar_exercises.exercise import CHOICES, Question

DECISIONS = {"H1": 1.0, "H0": 0.0}
PARTING = (":", "to", "/")  # between the two sides of odds or a fraction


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
        return DECISIONS.get(str(cell).strip().upper(), math.nan)
    try:
        number = _number(cell)
    except (ValueError, ZeroDivisionError, OverflowError):
        return math.nan
    return (
        number
        if math.isfinite(number) and (number > 0 or question.kind not in CHOICES)
        else math.nan
    )


def _number(cell: Any) -> float:
    if type(cell) is datetime.time:
        cell = datetime.datetime.combine(datetime.date.min, cell) - datetime.datetime.min
    if type(cell) is datetime.timedelta:  # a spreadsheet takes the odds 50:1 for a clock time
        minutes, seconds = divmod(round(cell.total_seconds(), 2), 60)
        return math.nan if seconds else minutes // 60 / (minutes % 60)
    if type(cell) is str:
        top, *bottom = re.split(
            "|".join(PARTING), cell.strip().lower().removeprefix("="), maxsplit=1
        )
        return read_number("", top) / (read_number("", bottom[0]) if bottom else 1)
    return float(cell) if type(cell) in (int, float) else math.nan
