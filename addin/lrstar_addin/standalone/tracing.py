"""Runs a declared function's checks and its body on symbols."""

import operator
import zlib
from collections.abc import Mapping
from functools import reduce
from typing import Any, NamedTuple

import numpy as np

from lrstar.functions.declaration import Function
from lrstar.parameters import Parameter
from lrstar_addin.standalone.symbols import Symbol, as_symbol, text

_SAMPLES = 4000
_EDGES = np.array([-1, 0, 0.25, 0.5, 1, 2, 3])  # few, so that ties and bounds are often drawn


class Traced(NamedTuple):
    is_valid: Symbol  # the arguments keep their domains and rules
    results: list[Symbol]


def argument(parameter: Parameter, formula: str) -> Symbol:
    """A piece of formula that gives this parameter's number."""
    allowed = _EDGES[parameter.domain.contains(_EDGES)]
    pool = list(parameter.words.values()) if parameter.words else allowed
    draws = np.random.default_rng(zlib.crc32(parameter.name.encode()))
    return text(formula, draws.choice(pool, _SAMPLES))


@np.errstate(all="ignore")
def trace(function: Function, arguments: Mapping[str, Any]) -> Traced:
    """Each argument is a Symbol, or None where the function works out its own default."""
    given = [each for each in function.parameters if arguments[each.name] is not None]
    checks = [each.domain.contains(arguments[each.name]) for each in given if not each.words]
    checks += [each.rule.holds(arguments) for each in given if each.rule]
    result = function.body(**arguments)
    return Traced(
        reduce(operator.and_, map(as_symbol, checks), as_symbol(True)),
        [as_symbol(each) for each in (result if function.results else [result])],
    )
