"""A declared function as a LAMBDA that keeps the rules for cells: ranges, blanks and errors."""

import re
from functools import cache, reduce
from typing import Any, cast

import numpy as np

from lrstar.functions import FUNCTIONS
from lrstar.functions.declaration import Function, Kind
from lrstar.parameters import Parameter
from lrstar_addin.building import template
from lrstar_addin.standalone.printing import Printer, word_as_number
from lrstar_addin.standalone.symbols import NotCompilable, Symbol, text
from lrstar_addin.standalone.tracing import Traced, argument, trace

_ROW, _COLUMN, _ROWS, _COLUMNS, _ONE = (
    f"_xlpm.{each}_" for each in ("i", "j", "height", "width", "one")
)
_VARIABLE = re.compile(r"\$(\w+)")
_NEWER = re.compile(r"\b(LAMBDA|LET|REDUCE|NUMBERVALUE)\(")


def helpers() -> dict[str, str]:
    """The LAMBDAs that read cells for all the others, by name."""
    lines = template(__package__, "cells.txt").splitlines()
    named = "".join(line.strip() for line in lines if not line.startswith("#")).split(";")
    spelled = (
        _VARIABLE.sub(r"_xlpm.\1_", _NEWER.sub(r"_xlfn.\g<0>", each)) for each in named if each
    )
    return dict(each.split(" = ", 1) for each in spelled)


@cache
def compiled() -> dict[str, str]:
    """The formula of each function that has one, by name."""
    found = {}
    for function in FUNCTIONS:
        try:
            if function.kind is Kind.ELEMENTWISE:
                found[function.name] = _lambda(function)
        except NotCompilable:
            continue
    return found


def _lambda(function: Function) -> str:
    """MAKEARRAY takes one element at a time, so no built-in has to understand arrays."""
    parameters = function.parameters
    given = [_name(each, "given_" * each.optional) for each in parameters]
    bindings = [
        piece
        for each in parameters
        if each.optional
        for piece in (_name(each, "given_"), _or_default(each))
    ]
    for name, measure in ((_ROWS, "ROWS"), (_COLUMNS, "COLUMNS")):
        sizes = (f"{measure}({each})" for each in given)
        bindings += [name, reduce(lambda joint, size: f"lrstar.joint({joint},{size})", sizes)]
    bindings += [_ONE, f"_xlfn.LAMBDA({_ROW},{_COLUMN},{_element(function, given)})"]
    width = str(function.width) if function.results else _COLUMNS
    spill = f"IF({_ROWS}*{width}=1,{_ONE}(1,1),_xlfn.MAKEARRAY({_ROWS},{width},{_ONE}))"
    if function.results:  # they lie side by side, so it takes single cells and columns only
        spill = f"IF({_COLUMNS}>1,#VALUE!,{spill})"
    heads = (
        _name(each).replace("_xlpm", "_xlop" if each.optional else "_xlpm") for each in parameters
    )
    return f"_xlfn.LAMBDA({','.join(heads)},{_let(bindings, spill)})"


def _name(parameter: Parameter, prefix: str = "") -> str:
    """The _ keeps it from looking like a cell (mu1), or like a name in the workbook (sigma)."""
    return f"_xlpm.{prefix}{parameter.name}_"


def _let(bindings: list[str], result: str) -> str:
    return f"_xlfn.LET({','.join(bindings)},{result})" if bindings else result


def _or_default(parameter: Parameter) -> str:
    """A single blank cell is as good as none. Empty text stands for a default to be worked out."""
    name, default = _name(parameter), parameter.default
    spelled = (
        f'"{default or ""}"'
        if isinstance(default, str | None)
        else repr(float(parameter.default_number))
    )
    blank = f'IF(ROWS({name})*COLUMNS({name})>1,FALSE,TRIM({name})="")'
    return f"IF(_xlfn.ISOMITTED({name}),{spelled},IF({blank},{spelled},{name}))"


def _element(function: Function, given: list[str]) -> str:
    bindings: list[str] = []
    arguments: dict[str, Any] = {}
    left_out: dict[str, Symbol] = {}
    for parameter, whole in zip(function.parameters, given, strict=True):
        cell, number = _name(parameter, "cell_"), _name(parameter, "x_")
        read = _as_number(parameter, cell)
        arguments[parameter.name] = parameter.domain.tidy(argument(parameter, number))
        if parameter.optional and parameter.default is None:
            test = f'AND(ROWS({whole})*COLUMNS({whole})=1,{cell}="")'
            left_out[parameter.name] = text(
                test, np.arange(len(arguments[parameter.name].samples)) % 2 == 0
            )
            read = f"IF({test},1,{read})"
        bindings += [cell, f"lrstar.element({whole},{_ROW},{_COLUMN})", number, read]
    is_valid, results = _each_way(function, arguments, left_out)
    printer = Printer("#NUM!", [is_valid, *results])
    valid, shown = printer.formula(is_valid), [printer.result(function, each) for each in results]
    result = f"CHOOSE({_COLUMN},{','.join(shown)})" if function.results else shown[0]
    # The sum passes on the first argument's error, even if the result has no need of it.
    errors = "+".join(f"0*{_name(each, 'x_')}" for each in function.parameters)
    return _let(bindings + printer.bindings, f"IF({errors}=0,IF({valid},{result},#NUM!))")


def _as_number(parameter: Parameter, cell: str) -> str:
    if not parameter.words:
        return f"lrstar.number({cell})"
    return f'IF(TRIM({cell})="",NA(),{word_as_number(parameter, cell, "#VALUE!")})'


def _each_way(function: Function, arguments: dict[str, Any], left_out: dict[str, Symbol]) -> Traced:
    """The body branches in Python on an argument that is None, so it is traced with and without."""
    if not left_out:
        return trace(function, arguments)
    (name, is_left_out), *others = left_out.items()
    without, given = (
        _each_way(function, each, dict(others)) for each in (arguments | {name: None}, arguments)
    )

    def either(first: Any, second: Any) -> Any:
        return np.where(cast(Any, is_left_out), first, second)

    return Traced(
        either(without.is_valid, given.is_valid), [*map(either, without.results, given.results)]
    )
