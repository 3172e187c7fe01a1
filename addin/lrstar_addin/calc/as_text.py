"""Numbers that Calc hands over as text. The extension carries a copy of this file.

Text that is no such number stays text, for the rules of cells to read or refuse.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress

# All that Calc writes in a number with a decimal point. Python alone would read "1_0" too.
_NUMERALS = "0123456789.-+E"


def one_cell(text: str, decimal_mark: Callable[[], str]) -> float | str:
    """`decimal_mark` gives the office's. That takes time, so it is asked only in doubt."""
    pointed = text
    if text.strip(_NUMERALS):
        pointed = text.replace(decimal_mark(), ".")
        if pointed.strip(_NUMERALS):
            return text
    try:
        number = float(pointed)
    except ValueError:
        return text
    return number if math.isfinite(number) else text


def many_cells(texts: list[str], decimal_mark: str) -> Sequence[float | str]:
    """Numbers alone come packed, and so cross the pipe and reach numpy as one piece."""
    written = "".join(texts).replace(decimal_mark, ".")
    if not written.encode(errors="replace").translate(None, _NUMERALS.encode()):
        pointed = texts if decimal_mark == "." else [t.replace(decimal_mark, ".") for t in texts]
        with suppress(ValueError):
            numbers = list(map(float, filter(None, pointed)))
            if math.isfinite(sum(numbers)):
                if len(numbers) == len(texts):
                    return array("d", numbers)
                remaining = iter(numbers)
                return [next(remaining) if text else text for text in pointed]
    return [one_cell(text, lambda: decimal_mark) for text in texts]
