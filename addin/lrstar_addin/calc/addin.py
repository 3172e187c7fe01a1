"""Builds lrstar.oxt."""

import json
import sys
import zlib
from importlib import metadata
from xml.sax.saxutils import escape

import numpy as np

from lrstar.files.archive import zipped
from lrstar.functions import BY_NAME
from lrstar.functions.declaration import Function, Kind
from lrstar_addin.building import isolation_flags, template

FILE_NAME = "lrstar.oxt"
IDENTIFIER = "org.lrstar"
SERVICE = "org.lrstar.Functions"  # saved in users' workbooks, so it never changes


def worker_command() -> list[str]:
    return [sys.executable, *isolation_flags(), "-m", f"{__package__}.worker"]


def _settings() -> str:
    return json.dumps(
        {
            "command": worker_command(),
            "service": SERVICE,
            "functions": [*BY_NAME],
            "text_functions": [name for name, function in BY_NAME.items() if function.labels],
            "text_arguments": {name: _text_positions(each) for name, each in BY_NAME.items()},
        }
    )


def version() -> str:
    """Its last part differs for each Python, so that a stale extension can be told."""
    return f"{metadata.version('lrstar')}.{zlib.crc32(_settings().encode()) % 100_000}"


def build() -> bytes:
    fields = {
        "identifier": IDENTIFIER,
        "version": version(),
        "service": SERVICE,
        "methods": "\n".join(_method(name, function) for name, function in BY_NAME.items()),
        "functions": "".join(_wizard_help(name, function) for name, function in BY_NAME.items()),
    }
    names = ("description.xml", "lrstar.components", "lrstar.idl", "CalcAddIns.xcu")
    return zipped(
        {
            "META-INF/manifest.xml": _part("manifest.xml"),
            **{name: _part(name, **fields) for name in names},
            "shim.py": template(__package__, "shim.py"),
            "pythonpath/lrstar_pipe.py": template(__package__, "pipe.py"),
            "pythonpath/lrstar_as_text.py": template(__package__, "as_text.py"),
            "settings.json": _settings(),
        }
    )


def _method(name: str, function: Function) -> str:
    as_text = _text_positions(function)
    arguments = ", ".join(
        f"[in] {_rows_of('string') if at in as_text else 'any'} {_identifier(at)}"
        for at in range(len(function.parameters))
    )
    # Calc finds text from an add-in's array unequal to the same text in a formula, so a
    # decision must not come as an array of one.
    result = "any" if function.labels else _rows_of("any")
    return f"        {result} {name}({arguments});"


def _text_positions(function: Function) -> list[int]:
    """The arguments that Calc is to hand over as text, since as a number a blank cell is 0.

    Text costs digits and cannot be left out, so it is used only where that 0 would be believed.
    """
    if function.kind is Kind.TABLE:
        return []
    return [
        at
        for at, each in enumerate(function.parameters)
        if not each.optional and each.domain.contains(np.float64(0))
    ]


def _rows_of(cell_type: str) -> str:
    return f"sequence< sequence< {cell_type} > >"


def _wizard_help(name: str, function: Function) -> str:
    parameters = "".join(
        _part(
            "parameter.xml", identifier=_identifier(at), name=each.name, help=escape(each.full_help)
        )
        for at, each in enumerate(function.parameters)
    )
    return _part(
        "function.xml",
        name=name,
        help=escape(function.help),
        parameters=parameters,
    )


def _identifier(position: int) -> str:
    """IDL allows no underscore in a lower-case name."""
    return f"argument{position}"


def _part(file_name: str, /, **fields: str) -> str:
    return template(__package__, f"oxt/{file_name}", **fields)
