"""Numbers as people type them: "9,1", "1 234.5", "5%", "−2"."""

import re
from typing import NamedTuple

FORMULA_STARTS = ("=", "+", "-", "@")
_TIDY = str.maketrans({"−": "-", "–": "-", "’": "'", "\u00a0": " ", "\u202f": " ", "\u2009": " "})
_TIDY |= {code + 0xFEE0: chr(code) for code in range(33, 127)}  # full-width forms


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?P<gap>[{other} '])\d{{3}}(?:(?P=gap)\d{{3}})*"
    digits = rf"(?:{grouped}|\d+)(?:[{mark}]\d*)?|[{mark}]\d+"
    power = r"(?:[eE](?P<power>[-+]?\d{1,4}))?"
    return re.compile(rf"(?P<sign>[-+]?) ?(?P<digits>{digits}){power} ?(?P<percent>%?)", re.ASCII)


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


class Readings(NamedTuple):
    """What a text means under each decimal mark; None where it is then no number."""

    with_point: float | None
    with_comma: float | None


def readings(text: str) -> Readings:
    tidy = text.translate(_TIDY).strip()
    return Readings(_read(tidy, "."), _read(tidy, ","))


def _read(text: str, mark: str) -> float | None:
    found = _PATTERNS[mark].fullmatch(text)
    if not found:
        return None
    digits = found["digits"].replace(found["gap"] or " ", "").replace(mark, ".")
    # A percent sign moves the exponent, so that "0.7%" is the very double that 0.007 is.
    power = int(found["power"] or 0) - (2 if found["percent"] else 0)
    return float(f"{found['sign']}{digits}e{power}")


def read_number(name: str, text: str) -> float:
    """Read one text on its own, where a point is a decimal point whenever it can be."""
    with_point, with_comma = readings(text)
    if with_point is not None and with_comma not in (None, with_point) and "," in text:
        raise ValueError(two_meanings(name, text))
    number = with_comma if with_point is None else with_point
    if number is None:
        raise ValueError(no_number(name, text))
    return number


def inert(text: str) -> str:
    """For a CSV file: text that a spreadsheet would run as a formula gets a quote before it."""
    starts_formula = text.lstrip().startswith(FORMULA_STARTS)
    return f"'{text}" if starts_formula and readings(text) == (None, None) else text


def two_meanings(name: str, text: str) -> str:
    with_point, with_comma = readings(text)
    return f"{name} is {quoted(text)}, which could mean {with_point:g} or {with_comma:g}"


def no_number(name: str, value: object) -> str:
    return f"{name} must be a number, not {quoted(value)}"


def quoted(value: object) -> str:
    """A user's value, short enough for a message."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.15g}"
    text = str(value).strip()
    return f"'{text if len(text) <= 40 else text[:37] + '...'}'"
