"""Functions that work element by element, on single cells or on ranges."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from lrstar.cells.reading import read_many, read_single
from lrstar.cells.values import Answer, Block, CellError, Refusal, Spelling
from lrstar.functions import BY_NAME
from lrstar.functions.declaration import Function
from lrstar.functions.running import Values, run, run_each, violations
from lrstar.stats.arithmetic import Flags

MOST_RESULTS = 10_000_000
_ERRORS = list(CellError)


def checked_singles(function: Function, cells: Sequence[Any], spelling: Spelling) -> Values:
    """The value of each argument, or the first Refusal."""
    values, needs_checking = {}, False
    for position, parameter in enumerate(function.parameters):
        cell = cells[position]
        value = _valid_number(function.name, position, cell) if type(cell) is float else None
        if value is None:
            value = read_single(parameter, cell, spelling)
            needs_checking |= cell is not None  # a default is valid
        needs_checking |= parameter.rule is not None
        values[parameter.name] = value
    if needs_checking and (broken := next(violations(function, values), None)):
        raise Refusal(CellError.NUM, broken.first_in(broken.where))
    return values


@lru_cache(maxsize=64)  # down a column most arguments repeat, and checks are half of a call
def _valid_number(name: str, position: int, number: float) -> Any:
    """The number as the function takes it, or None if it is outside the argument's domain."""
    parameter = BY_NAME[name].parameters[position]
    value = parameter.domain.tidy(np.float64(number + 0.0))  # to the cache, -0 is 0
    return value if parameter.takes_numbers and parameter.domain.contains(value) else None


def on_singles(function: Function, cells: Sequence[Any], spelling: Spelling) -> Answer:
    """A filled-down formula makes this call once a cell, so it builds no arrays."""
    try:
        values = checked_singles(function, cells, spelling)
    except Refusal as refusal:
        return Answer.refusing(refusal, spelling, function.width)
    result = run(function, values)
    if function.labels:
        return Answer([function.labels[int(result)]], 1)
    numbers = [float(each) + 0.0 for each in (result if function.results else (result,))]
    reasons = [_not_finite(function, values, each) for each in numbers if not math.isfinite(each)]
    if reasons:
        error = spelling.write_error(CellError.NUM)
        numbers = [each if math.isfinite(each) else error for each in numbers]
    return Answer(numbers, len(numbers), reasons)


def on_ranges(function: Function, arguments: Sequence[Any], spelling: Spelling) -> Answer:
    blocks = [each for each in arguments if isinstance(each, Block)]
    shape = _joint_shape(function, blocks)
    faults = _Faults(shape)
    values = _read_all(function, arguments, spelling, faults)
    for broken in violations(function, values):
        if (wrong := faults.fresh(broken.where)).any():
            faults.add(wrong, Refusal(CellError.NUM, broken.first_in(wrong)))
    valid = faults.codes == 0
    numbers = np.hstack(run_each(function, values, shape, None if valid.all() else valid))

    codes = np.repeat(faults.codes, function.width, axis=1)
    lost = ~np.isfinite(numbers) & (codes == 0)
    if lost.any():
        codes[lost] = _code(CellError.NUM)
        faults.reasons.append(_not_finite(function, values, numbers[lost][0]))
    result: Any = numbers
    if function.labels:
        result = np.array(function.labels, object)[np.nan_to_num(numbers).astype(int)]
    if codes.any():
        spelled = np.array([None, *map(spelling.write_error, _ERRORS)], object)
        result = np.where(codes == 0, result, spelled[codes])
    is_trimmed = any(block.height > shape[0] for block in blocks)
    return Answer(result.ravel().tolist(), result.shape[1], faults.reasons, is_trimmed)


def _joint_shape(function: Function, blocks: list[Block]) -> tuple[int, int]:
    """The ranges broadcast together, less the rows at the end that are empty in all of them."""
    try:
        _, width = np.broadcast_shapes(*((block.height, block.width) for block in blocks))
    except ValueError:
        sizes = " and ".join(f"{block.height} by {block.width}" for block in blocks)
        raise Refusal(CellError.VALUE, f"ranges of {sizes} cells do not fit together") from None
    height = max([1, *(block.filled_height() for block in blocks if block.height > 1)])
    if function.results and width > 1:
        reason = "its results lie side by side, so it takes single cells and columns only"
        raise Refusal(CellError.VALUE, reason)
    if height * width * function.width > MOST_RESULTS:
        raise Refusal(CellError.VALUE, f"it would give more than {MOST_RESULTS:,} results")
    return height, width


class _Faults:
    """The first error of each element, and the reasons."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.codes = np.zeros(shape, np.uint8)
        self.reasons: list[Refusal] = []

    def fresh(self, where: Flags | bool) -> Flags:
        fresh: Flags = where & (self.codes == 0)
        return fresh

    def add(self, where: Flags | bool, refusal: Refusal) -> None:
        self.codes[self.fresh(where)] = _code(refusal.error)
        self.reasons.append(refusal)


def _read_all(
    function: Function, arguments: Sequence[Any], spelling: Spelling, faults: _Faults
) -> Values:
    values: dict[str, Any] = {}
    for parameter, argument in zip(function.parameters, arguments, strict=True):
        if isinstance(argument, Block):
            shape = (min(argument.height, len(faults.codes)), argument.width)
            numbers, refused = read_many(parameter, argument.top(shape[0]), spelling)
            values[parameter.name] = numbers.reshape(shape)
            for refusal, places in refused:
                where = np.zeros(shape, bool)
                where.flat[places] = True
                faults.add(where, refusal)
            continue
        try:
            values[parameter.name] = read_single(parameter, argument, spelling)
        except Refusal as refusal:
            values[parameter.name] = np.float64(np.nan)
            faults.add(True, refusal)
    return values


def _code(error: CellError) -> int:
    return _ERRORS.index(error) + 1


def _not_finite(function: Function, values: Values, number: float) -> Refusal:
    reason = "the result is undefined" if math.isnan(number) else "the result is infinite"
    if number > 0 and function.returns_ratio and not np.any(values["log_scale"]):
        reason += (
            ", or too large for a cell. For its log, set log_scale to TRUE here "
            "and in any function that takes this ratio"
        )
    return Refusal(CellError.NUM, reason)
