"""Arguments that Calc hands over as text, because as a number a single blank cell would be 0."""

import math
import re
from contextlib import suppress
from functools import cache

import numpy as np

from lrstar.functions import BY_NAME
from lrstar.functions.declaration import Kind

# All that Calc writes in a number, but for the decimal mark. Python would read "nan" and "1_0".
_NUMERALS = "-+0123456789E"


@cache
def text_positions(name: str) -> tuple[int, ...]:
    """Text costs digits and cannot be left out, so it is used only where 0 would be believed."""
    function = BY_NAME.get(name)
    if function is None or function.kind is Kind.TABLE:
        return ()
    return tuple(
        position
        for position, parameter in enumerate(function.parameters)
        if not parameter.optional and parameter.domain.contains(np.float64(0))
    )


def with_numbers(texts: list[str], decimal_mark: str) -> list[float | str]:
    """Turn the numbers that Calc wrote back into numbers. Other text is left for the cell rules."""
    if re.fullmatch(f"[{_NUMERALS}{decimal_mark}]*", "".join(texts)):
        with suppress(ValueError):
            pointed = "\n".join(texts).replace(decimal_mark, ".").split("\n")
            numbers: list[float | str] = list(map(float, pointed))
            if math.inf not in numbers and -math.inf not in numbers:
                return numbers
    return [number_or_text(text, decimal_mark) for text in texts]


def number_or_text(text: str, decimal_mark: str) -> float | str:
    if not text or text.strip(_NUMERALS + decimal_mark):
        return text
    try:
        number = float(text.replace(decimal_mark, "."))
    except ValueError:
        return text
    return number if math.isfinite(number) else text
