"""Stand-ins for numpy arrays, which record what a declared body does to them.

A spreadsheet has no infinity: LN(0) is an error. So wherever a step can be infinite, it becomes
IF(that case, ∞, the step), and later steps are worked out for each branch until the ∞ is gone.
Each symbol carries its values at some sample arguments, which tell where such cases arise. One
that no sample meets is left as the spreadsheet's own error, and so never gives another number.
"""

import math
from typing import Any

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin

from lrstar_addin.standalone.composed import COMPOSED

# By the name of the ufunc.
COMPARISONS = {"less": "<", "less_equal": "<=", "greater": ">", "greater_equal": ">="}
COMPARISONS |= {"equal": "=", "not_equal": "<>"}
OPERATORS = {"add": "+", "subtract": "-", "multiply": "*", "divide": "/", "power": "^"}
BUILT_INS = {
    "negative": "-",
    "absolute": "ABS",
    "sign": "SIGN",
    "sqrt": "SQRT",
    "exp": "EXP",
    "log": "LN",
    "floor": "INT",
    "minimum": "MIN",
    "maximum": "MAX",
    "bitwise_and": "AND",
    "bitwise_or": "OR",
    "invert": "NOT",
    "isfinite": "ISNUMBER",
    "erf": "ERF",
    "ndtr": "NORMSDIST",
    "ndtri": "NORMSINV",
}
_SPELLED = COMPARISONS | OPERATORS | BUILT_INS
_NEUTRAL = {"+": 0, "-": 0, "*": 1, "/": 1, "^": 1, "AND": 1, "OR": 0}


class NotCompilable(TypeError):
    """The body does what a formula cannot, such as looping until it converges."""


class Symbol(NDArrayOperatorsMixin):
    ndim = 1  # so that `choose` takes it for an array

    def __init__(self, operation: str, operands: tuple[Any, ...], samples: Any) -> None:
        """The operand of a "number" is its value, and that of a "text" is a piece of formula."""
        self.operation, self.operands, self.samples = operation, operands, samples
        self.key = hash((operation, *(getattr(each, "key", repr(each)) for each in operands)))

    @property
    def value(self) -> Any:
        """None unless it is a constant."""
        return self.operands[0] if self.operation == "number" else None

    @property
    def is_beyond(self) -> bool:
        return self.value is not None and not math.isfinite(self.value)

    @property
    def has_case_beyond(self) -> bool:
        return self.operation == "IF" and self.operands[1].is_beyond

    def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> "Symbol":
        if method != "__call__" or options:
            raise NotCompilable(ufunc.__name__)
        return _apply(ufunc, *map(as_symbol, inputs))

    def __array_function__(self, function: Any, types: Any, inputs: Any, options: Any) -> "Symbol":
        if function is not np.where:
            raise NotCompilable(function.__name__)
        return _choose(*map(as_symbol, inputs))

    def __bool__(self) -> bool:
        raise NotCompilable("a branch in Python")

    def any(self) -> bool:
        return bool(self)


def as_symbol(value: Any) -> Symbol:
    return value if isinstance(value, Symbol) else Symbol("number", (value,), np.array(value)[()])


def text(formula: str, samples: Any) -> Symbol:
    return Symbol("text", (formula,), samples)


def _choose(condition: Symbol, if_true: Symbol, if_false: Symbol) -> Symbol:
    """Cases that are beyond any number come first, where `_apply` looks for them."""
    if condition.value is not None:
        return if_true if condition.value else if_false
    if if_true.key == if_false.key or (if_true.is_beyond and not condition.samples.any()):
        return if_false
    if if_false.is_beyond and not if_true.is_beyond:
        return _choose(~condition, if_false, if_true)
    if if_true.has_case_beyond:
        case, beyond, rest = if_true.operands
        return _choose(condition & case, beyond, _choose(condition, rest, if_false))
    if if_false.has_case_beyond and not if_true.is_beyond:
        case, beyond, rest = if_false.operands
        return _choose(~condition & case, beyond, _choose(condition, if_true, rest))
    samples = np.where(condition.samples, if_true.samples, if_false.samples)
    return Symbol("IF", (condition, if_true, if_false), samples)


def _apply(ufunc: Any, *operands: Symbol) -> Symbol:
    name = ufunc.__name__
    if all(each.value is not None for each in operands):
        return as_symbol(ufunc(*(each.value for each in operands)))
    for place, operand in enumerate(operands):
        if operand.has_case_beyond:
            case, *branches = operand.operands
            each_way = (
                _apply(ufunc, *operands[:place], each, *operands[place + 1 :]) for each in branches
            )
            return _choose(case, *each_way)
    if any(each.is_beyond for each in operands):
        return _with_infinity(ufunc, operands)
    if name in COMPOSED:
        return as_symbol(COMPOSED[name](*operands))
    if name not in _SPELLED:
        raise NotCompilable(name)
    if simpler := _simplified(_SPELLED[name], *operands):
        return simpler[0]
    step = Symbol(_SPELLED[name], operands, ufunc(*(each.samples for each in operands)))
    if name == "log":
        return _choose(operands[0] == 0, as_symbol(-math.inf), step)
    if name == "divide" and (operands[1].samples == 0).any():
        return _choose(operands[1] == 0, operands[0] * math.inf, step)
    return step


def _with_infinity(ufunc: Any, operands: tuple[Symbol, ...]) -> Symbol:
    """One operand is ±∞ or NaN. The other is finite, so at most its sign matters."""
    finite = next(each for each in operands if not each.is_beyond)

    def given(value: float) -> Any:
        return ufunc(*(each.value if each.is_beyond else value for each in operands))

    below, nil, above = map(given, (-2.0, 0.0, 2.0))
    if ufunc.__name__ == "less" and finite is operands[0] and above:
        return _apply(np.isfinite, finite)  # where Python overflows, a spreadsheet has an error
    if (below, above) == (-2, 2):
        return finite
    if ufunc.__name__ == "power":
        return as_symbol(math.nan)
    signed = _choose(
        finite > 0, as_symbol(above), _choose(finite < 0, as_symbol(below), as_symbol(nil))
    )
    return as_symbol(above) if below == nil == above else signed


def _simplified(operation: str, first: Symbol, second: Symbol | None = None) -> list[Symbol]:
    """The same with a step less, if there is such a form."""
    if second is None:
        is_plain = first.operation == "text" or (
            first.operation == "ABS" and first.operands[0].operation == "text"
        )
        return [as_symbol(True)] if operation == "ISNUMBER" and is_plain else []
    # Beside being shorter, it spares IronCalc (-(a*b))^2, which that reads as -a*b^2.
    if (operation, second.value, first.operation, len(first.operands)) == ("^", 2, "-", 1):
        return [first.operands[0] ** 2]
    if operation not in _NEUTRAL:
        return []
    for kept, other in ((first, second), (second, first))[: 1 if operation in "-/^" else 2]:
        if other.value == _NEUTRAL[operation]:
            return [kept]
        if other.value is not None and operation in ("AND", "OR"):
            return [other]
    return [np.sqrt(first)] if operation == "^" and second.value == 0.5 else []
