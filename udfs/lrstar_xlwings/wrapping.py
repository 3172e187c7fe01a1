"""From a declared function to an `@xw.func`."""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

import xlwings as xw

from lrstar.cells import errors_as_text
from lrstar.functions.declaration import Function
from lrstar_xlwings.converting import READING, SPELLING, as_argument, as_result


def wrapped(function: Function) -> Callable[..., Any]:
    # No type hints: xlwings would take each for the name of a converter.
    signature = Signature(
        [
            Parameter(
                each.name,
                Parameter.POSITIONAL_OR_KEYWORD,
                default=None if each.optional else Parameter.empty,
            )
            for each in function.parameters
        ]
    )

    def wrapper(*given: Any, **named: Any) -> Any:
        bound = signature.bind(*given, **named)
        bound.apply_defaults()
        arguments = list(map(as_argument, bound.args))
        return as_result(errors_as_text.call(function.name, arguments, SPELLING))

    wrapper.__name__ = wrapper.__qualname__ = function.name
    wrapper.__doc__ = function.help
    wrapper.__annotations__ = {}
    wrapper.__signature__ = signature  # type: ignore[attr-defined]
    for each in function.parameters:
        xw.arg(each.name, doc=each.full_help, **READING)(wrapper)
    # Last, since each xw.arg puts the category back to xlwings' own.
    return xw.func(category="lrstar")(wrapper)
