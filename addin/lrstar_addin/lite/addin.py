"""Builds main.py."""

import base64
import json
import zlib
from importlib import metadata
from pathlib import Path

import lrstar
from lrstar.files.seal import sealed
from lrstar.functions import FUNCTIONS
from lrstar.functions.declaration import Function
from lrstar_addin.building import template

FILE_NAME = "main.py"
# The first four are Lite's own. Pyodide brings its own versions of the rest.
REQUIREMENTS = (
    "xlwings==0.37.8",  # the version that the tests run main.py with
    *("python-dotenv", "pyodide-http", "black"),
    *("numpy", "scipy", "pandas"),
)


def build() -> bytes:
    source = template(
        __package__,
        "python/main.py.in",
        version=metadata.version("lrstar"),
        wrappers="".join(map(_wrapper, FUNCTIONS)),
        package=base64.encodebytes(zlib.compress(json.dumps(_sources()).encode(), 9)).decode(),
    ).encode()
    return sealed(source + b"# Checksum: ")


def _sources() -> dict[str, str]:
    library = Path(lrstar.__file__).parent
    return {
        path.relative_to(library.parent).as_posix(): path.read_text("utf-8")
        for path in sorted(library.rglob("*.py"))
        if not path.is_relative_to(library / "files")
    }


def _wrapper(function: Function) -> str:
    parameters = function.parameters
    return template(
        __package__,
        "python/wrapper.py.in",
        name=function.name,
        help=repr(function.help),
        decorators="\n".join(
            f"@arg({each.name!r}, doc={each.full_help!r}, ndim=2, err_to_str=True)"
            for each in parameters
        ),
        parameters=", ".join(
            f"{each.name}=None" if each.optional else each.name for each in parameters
        ),
        arguments=", ".join(each.name for each in parameters),
    )
