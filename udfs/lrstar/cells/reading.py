"""From the cells of one argument to its numbers."""

import math
from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np

from lrstar.cells.values import CellError, Refusal, Spelling
from lrstar.parameters import Parameter
from lrstar.stats.arithmetic import Floats


def is_blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def read_single(parameter: Parameter, cell: Any, spelling: Spelling) -> Any:
    """An argument that is one cell: a numpy number, or None where that is its default."""
    if type(cell) is not float or not parameter.takes_numbers:
        if parameter.optional and is_blank(cell):
            return parameter.default_number
        cell = _read_cell(parameter, cell, spelling)
    return parameter.domain.tidy(np.float64(cell))


def read_many(
    parameter: Parameter, cells: Sequence[Any], spelling: Spelling
) -> tuple[Floats, list[tuple[Refusal, list[int]]]]:
    """The numbers of a range, and for each kind of error its first reason and its places."""
    takes_numbers = parameter.takes_numbers
    if takes_numbers and isinstance(cells, array):
        return parameter.domain.tidy(np.array(cells, float)), []
    numbers = list(cells)
    refused: dict[CellError, tuple[Refusal, list[int]]] = {}
    if not takes_numbers or set(map(type, cells)) != {float}:
        for place, cell in enumerate(cells):
            if takes_numbers and type(cell) is float:
                continue
            try:
                numbers[place] = _read_cell(parameter, cell, spelling)
            except Refusal as refusal:
                numbers[place] = np.nan
                refused.setdefault(refusal.error, (refusal, []))[1].append(place)
    return parameter.domain.tidy(np.array(numbers, float)), list(refused.values())


def _read_cell(parameter: Parameter, cell: Any, spelling: Spelling) -> float:
    if is_blank(cell):
        raise Refusal(CellError.NA, f"{parameter.name} is blank or left out")
    if error := spelling.read_error(cell):
        raise Refusal(error, f"{parameter.name} is the error {error}")
    try:
        number = parameter.number(cell)
    except ValueError as problem:
        raise Refusal(CellError.VALUE, str(problem)) from None
    if math.isinf(number):
        raise Refusal(CellError.NUM, f"{parameter.name} is too large for a cell")
    return number
