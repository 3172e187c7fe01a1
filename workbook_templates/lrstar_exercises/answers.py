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
_DRESSED = re.compile(  # LR = 4.5 times as likely.
    r"(?:.*[=≈~]|about|approx\w*\.?|roughly)?\s*[$€£¥]?(.*?)(?:[$€£¥×()\s]|[^\W\d])*\.?"
)
_TURNING = re.compile(r"\d[^=≈~]*\b(less|lower|smaller|against)\b[^=≈~]*$")  # 4.5 times less likely
_MAGNITUDE = re.compile(r"hundred|thousand|illion|\d ?[km]\b")  # in a risk, it is only the unit
_REWRITTEN = {
    r" ?per ?cent\b": "%",
    r"(?<=\d),(?=000\b)": "",  # no one means 1 by 1,000
    r"(?<=\d) in (?=\d)": "/",
    r"(?<=\d) ?[x×*] ?10\^": "e",
    r"(?<![\d.,])10\^": "1e",
}
_DAY_ZERO = datetime.datetime(1899, 12, 30)
_DECIDED = re.compile(r"(?:(reject)|accept|keep|decide|choose)?\s*h[ _]?([01])\.?")
_LONGEST = 200  # characters in an answer that is a number


def advice(question: Question) -> str:
    """For an answer that cannot be read."""
    if question.kind == "decision":
        return "Type H1 or H0."
    if question.kind in CHOICES:
        return "Type each ratio as a number above 0 with no thousands mark, or as 50:1 or 1/2."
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
    if question.kind in CHOICES and _MAGNITUDE.search(str(cell).lower()):
        return math.nan
    try:
        number = _number(cell)
    except (ValueError, ZeroDivisionError, OverflowError):
        return math.nan
    return (
        number
        if math.isfinite(number) and (number > 0 or question.kind not in CHOICES)
        else math.nan
    )


def meanings(cell: Any) -> list[Any]:
    """What may have been typed, the likelier first.

    A spreadsheet takes the odds 50:1 for a time, and 1/2 for a date. The cell keeps that format
    for any number or formula that the student then types over it.
    """
    if type(cell) is datetime.time:
        cell = datetime.datetime.combine(_DAY_ZERO, cell) - _DAY_ZERO
    if type(cell) is datetime.date:
        return [cell, float(cell.toordinal() - _DAY_ZERO.toordinal())]
    if type(cell) is datetime.datetime:
        return [(cell - _DAY_ZERO) / datetime.timedelta(days=1)]
    if type(cell) is datetime.timedelta:
        return [_as_odds(cell), cell / datetime.timedelta(days=1)]
    return [cell]


def _as_odds(clock: datetime.timedelta) -> str:
    """50:1 became hours and minutes, and 1:24.5 minutes and seconds."""
    minutes, seconds = divmod(round(clock.total_seconds(), 5), 60)
    hours, minutes = divmod(minutes, 60)
    parts = [hours, minutes]
    if seconds:
        parts = [hours, minutes, seconds] if hours else [minutes, seconds]
    return ":".join(f"{each:g}" for each in parts)


def _number(cell: Any) -> float:
    if type(cell) is str and len(cell) <= _LONGEST and not _TURNING.search(cell.lower()):
        text = " ".join(cell.lower().split())
        for pattern, plainer in _REWRITTEN.items():
            text = re.sub(pattern, plainer, text)
        dressed = _DRESSED.fullmatch(text)
        top, *bottom = re.split("|".join(PARTING), dressed[1] if dressed else text, maxsplit=1)
        return read_number("", top) / (read_number("", bottom[0]) if bottom else 1)
    return float(cell) if type(cell) in (int, float) else math.nan
