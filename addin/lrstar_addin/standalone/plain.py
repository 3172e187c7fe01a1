"""Replaces the calls in a cell's formula by the built-in functions of Excel 2010."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from lrstar.functions import BY_NAME
from lrstar.functions.declaration import Function
from lrstar.parameters import Parameter
from lrstar_addin.standalone.printing import Printer, word_as_number
from lrstar_addin.standalone.symbols import as_symbol, text
from lrstar_addin.standalone.tracing import argument, trace

_TEXT = r'"[^"]*"'
# INDEX(CALL(...),1,2) picks one of several results.
_TEXT_OR_CALL = re.compile(rf"{_TEXT}|(INDEX\()?\b({'|'.join(BY_NAME)})\(")
_PICK = re.compile(r",1,(\d)\)")
_ATOM = re.compile(r"[\w.$!']+")
_LITERAL = re.compile(rf"-?\d+\.?\d*|TRUE|FALSE|{_TEXT}")
_NO_RESULT = "NA()"  # the one error that every program can be asked for


def without_calls(formula: str, result: int = 0) -> str:
    """Of a function with several results, the one at this place. Arguments are single values."""
    pieces, done = [], 0
    while found := _TEXT_OR_CALL.search(formula, done):
        if not found[2]:
            pieces.append(formula[done : found.end()])
            done = found.end()
            continue
        *arguments, rest = _arguments(formula[found.end() :])
        pick = _PICK.match(rest) if found[1] else None
        function = BY_NAME[found[2]]
        place = int(pick[1]) - 1 if pick else result if function.results else 0
        pieces += [formula[done : found.start()], _call(function, arguments, place)]
        done = len(formula) - len(rest) + (pick.end() if pick else 0)
    return "".join(pieces) + formula[done:]


def _arguments(formula: str) -> Iterator[str]:
    """Each argument up to the closing bracket, and then all that follows it."""
    depth = start = 0
    for found in re.finditer(rf"{_TEXT}|[(),]", formula):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if depth < 0 or (found[0] == "," and not depth):
            yield formula[start : found.start()].strip()
            start = found.end()
        if depth < 0:
            break
    yield formula[start:]


def _call(function: Function, given: list[str], place: int) -> str:
    given = [without_calls(each) for each in given]
    given += [""] * (len(function.parameters) - len(given))
    pairs = list(zip(function.parameters, given, strict=True))
    is_valid, results = trace(function, {each.name: _symbol(each, cell) for each, cell in pairs})
    printer = Printer(_NO_RESULT)
    # A blank cell would count as 0.
    cells = dict.fromkeys(
        cell
        for each, cell in pairs
        if _ATOM.fullmatch(cell) and not each.words and not _LITERAL.fullmatch(cell)
    )
    checks = [f"COUNT({','.join(cells)})={len(cells)}"] * bool(cells)
    checks += [printer.formula(is_valid)] * (is_valid.value is None or not is_valid.value)
    spelled = printer.result(function, results[place])
    return f"IF(AND({','.join(checks)}),{spelled},{_NO_RESULT})" if checks else f"({spelled})"


def _symbol(parameter: Parameter, cell: str) -> Any:
    if not cell:
        return None if parameter.default is None else as_symbol(parameter.default_number)
    if _LITERAL.fullmatch(cell):
        return as_symbol(parameter.number(cell.strip('"') if parameter.words else float(cell)))
    if parameter.words:
        return argument(parameter, word_as_number(parameter, cell, _NO_RESULT))
    return argument(parameter, cell if _ATOM.fullmatch(cell) else f"({cell})")


@np.errstate(all="ignore")
def spelled(step: Callable[[Mapping[str, Any]], Any], cells: Mapping[str, str]) -> str:
    """Any numpy function of named values, as a formula. Where it has no value, that is an error."""
    draws = np.random.default_rng(0)  # with no ties or zeros, so that no case is made for them
    values = {name: text(cell, draws.uniform(0.1, 0.9, 8)) for name, cell in cells.items()}
    return Printer(_NO_RESULT).formula(as_symbol(step(values)))
