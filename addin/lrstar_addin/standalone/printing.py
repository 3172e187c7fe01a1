"""Spells symbols as a formula, in the form in which a file stores it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from lrstar.functions.declaration import Function
from lrstar.parameters import Parameter
from lrstar_addin.standalone.symbols import COMPARISONS, Symbol

_RANKS = dict.fromkeys(COMPARISONS.values(), 0) | {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}
_ATOM = 4


class Printer:
    def __init__(self, beyond: str, shared: Sequence[Symbol] = ()) -> None:
        """`beyond` is the error for ∞ and NaN. Steps that `shared` repeats get names, for LET."""
        self._beyond = beyond
        self._uses = Counter(step.key for step in _steps(shared))
        self._names: dict[int, str] = {}
        self.bindings: list[str] = []  # a name and its formula, in the order of need

    def formula(self, symbol: Symbol, least_rank: int = 0) -> str:
        if symbol.key in self._names:
            return self._names[symbol.key]
        spelled, rank = self._spelled(symbol)
        if self._uses[symbol.key] > 1 and symbol.operation not in ("number", "text"):
            name = self._names[symbol.key] = f"_xlpm.s_{len(self._names) + 1}"
            self.bindings += [name, spelled]
            return name
        return spelled if rank >= least_rank else f"({spelled})"

    def result(self, function: Function, symbol: Symbol) -> str:
        if not function.labels:
            return self.formula(symbol)
        no, yes = function.labels
        return f'IF({self.formula(symbol)},"{yes}","{no}")'

    def _spelled(self, symbol: Symbol) -> tuple[str, int]:
        operation, operands = symbol.operation, symbol.operands
        if operation == "text":
            return operands[0], _ATOM
        if operation == "number":
            return (self._beyond, _ATOM) if symbol.is_beyond else _number(symbol.value)
        if operation == "-" and len(operands) == 1:  # it binds tighter than ^ in a spreadsheet
            return f"-{self.formula(operands[0], _ATOM)}", 1
        if operation not in _RANKS:
            return f"{operation}({','.join(self._arguments(operation, symbol))})", _ATOM
        left, right = operands
        rank = _RANKS[operation]
        # Spreadsheets take close numbers for equal, and some take any tiny number for 0.
        if not rank and not abs(right.value or 0) > 1e-6:
            return f"SIGN({self.formula(left - right)}){operation}0", rank
        return f"{self.formula(left, rank)}{operation}{self.formula(right, rank + 1)}", rank

    def _arguments(self, operation: str, symbol: Symbol) -> Iterator[str]:
        for each in symbol.operands:
            if each.operation == operation and operation in ("AND", "OR"):
                yield from self._arguments(operation, each)
            else:
                yield self.formula(each)


def _number(value: float) -> tuple[str, int]:
    if str(value) in ("True", "False"):
        return str(value).upper(), _ATOM
    return repr(float(value) + 0.0).removesuffix(".0").upper(), 1 if value < 0 else _ATOM


def _steps(symbols: Sequence[Symbol]) -> Iterator[Symbol]:
    """Each use of each step, not counting those inside a step that was met before."""
    seen, pending = set(), list(symbols)
    while pending:
        yield (symbol := pending.pop())
        if symbol.key not in seen and symbol.operation not in ("number", "text"):
            seen.add(symbol.key)
            pending += symbol.operands


def word_as_number(parameter: Parameter, cell: str, otherwise: str) -> str:
    """For a parameter that takes words, such as side. A switch takes 0 and 1, too."""
    choices = [(f'TRIM({cell})="{word}"', value) for word, value in (parameter.words or {}).items()]
    if parameter.is_switch:
        choices[:0] = [(f"OR({cell}=TRUE,{cell}=1)", 1), (f"OR({cell}=FALSE,{cell}=0)", 0)]
    for test, value in reversed(choices):
        otherwise = f"IF({test},{value:g},{otherwise})"
    return otherwise
