"""The function reference and the type stub, as text made from the declarations."""

from lrstar.functions import FUNCTIONS, GROUPS
from lrstar.functions.declaration import Function, Kind
from lrstar.parameters import Parameter

_NOTICE = "Made from the declarations by tools/regenerate.py; change those, not this."
_INTRODUCTION = f"""# Functions

<!-- {_NOTICE} -->

Arguments in [brackets] may be left out. Any number may be a range: [cells](cells.md) has the rules.
In [Python](python.md) the names are in lower case. The [method](method.md) has the formulas.
"""
_STUB_HEAD = f"""# {_NOTICE}
from collections.abc import Sequence
from typing import Any, overload

from numpy.typing import ArrayLike

from lrstar.tables import evaluate as evaluate
from lrstar.tables import pool as pool
"""


def reference() -> str:
    sections = [_INTRODUCTION]
    for title, functions in GROUPS.items():
        links = ", ".join(f"[{each.name}](#{each.name.lower()})" for each in functions)
        sections[0] += f"\n- **{title}:** {links}"
        sections += [f"## {title}", *map(_entry, functions)]
    return "\n\n".join(sections) + "\n"


def _entry(function: Function) -> str:
    formula, _, meaning = function.example
    values = function.example.values
    shown = ", ".join(each if isinstance(each, str) else f"{each:.7g}" for each in values)
    rows = (
        f"| `{each.name}` | {each.full_help} | {_accepted(each, function)} |"
        for each in function.parameters
    )
    table = "\n".join(["| Argument | Meaning | Must be |", "|---|---|---|", *rows])
    text = f"### {function.name}\n\n`{function.usage}`\n\n{function.help}\n\n{table}\n\n"
    return (
        text.replace("*", r"\*") + f"`={formula}` gives **{shown}**. " + meaning.replace("*", r"\*")
    )


def _accepted(parameter: Parameter, function: Function) -> str:
    if function.kind is Kind.TABLE:
        return "a range; see [tables](tables.md)"
    if not parameter.takes_numbers:
        return "text"
    return parameter.domain.wording + (f"; {parameter.rule.wording}" if parameter.rule else "")


def stub() -> str:
    results: dict[str, set[str]] = {}
    for each in FUNCTIONS:
        if each.results:
            results.setdefault(each.results.__module__, set()).add(each.results.__name__)
    imports = "".join(
        f"from {module} import {', '.join(sorted(results[module]))}\n" for module in sorted(results)
    )
    head = _STUB_HEAD.replace("from lrstar.tables", imports + "from lrstar.tables", 1)
    return head + "".join(map(_signatures, FUNCTIONS))


def _signatures(function: Function) -> str:
    def signature(result: str, kind: str | None = None) -> str:
        parameters = ", ".join(_typed(each, kind) for each in function.parameters)
        return f"def {function.python_name}({parameters}) -> {result}:"

    described = f'\n    """{function.help}"""\n'
    if function.kind is Kind.TABLE:
        return "\n" + signature("list[list[float | str]]", "Sequence[Sequence[object]]") + described
    if function.kind is Kind.REPORT:
        return "\n" + signature("list[tuple[str, float | str]]") + described
    if function.results:
        return "\n" + signature(function.results.__name__, "ArrayLike") + described
    single = signature("str" if function.labels else "float")
    return f"\n@overload\n{single}{described}@overload\n{signature('Any', 'ArrayLike')} ...\n"


def _typed(parameter: Parameter, kind: str | None) -> str:
    kind = kind or ("bool" if parameter.is_switch else "str" if parameter.words else "float")
    if not parameter.optional:
        return f"{parameter.name}: {kind}"
    return (
        f"{parameter.name}: {kind}{' | None' * (parameter.default is None)} = {parameter.default!r}"
    )
