"""Builds lrstar.xlam, with no need of Excel."""

import re
import tempfile
from pathlib import Path

from lrstar.files.archive import unzipped, zipped
from lrstar.functions import FUNCTIONS
from lrstar.functions.declaration import Function
from lrstar_addin.building import template
from lrstar_addin.excel import launcher

FILE_NAME = "lrstar.xlam"  # saved in users' workbooks, so it never changes
_MODULES = (
    "lrstarFunctions",
    "lrstarCells",
    "lrstarPython",
    "lrstarBreaks",
    "lrstarLinks",
    "lrstarHelp",
)


def build() -> bytes:
    from pyopenvba import ExcelFile  # late, as every command that looks for Excel loads this file

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, FILE_NAME)
        with ExcelFile.create_new(path) as book:
            project = book.vba_project()
            project.delete_module("Module1")
            for name, source in _modules().items():
                project.add_module(name, source.replace("\n", "\r\n"))
            book.set_module("ThisWorkbook", _vba("ThisWorkbook.cls").replace("\n", "\r\n"))
            book.save()
        parts = unzipped(path.read_bytes())
    return zipped({**parts, "docProps/core.xml": template(__package__, "xml/core.xml")})


def is_current(path: Path) -> bool:
    """Whether that file has the code that `build` would give it now."""
    from pyopenvba import ExcelFile

    try:
        with ExcelFile(path) as book:
            stored = {name: text.replace("\r\n", "\n") for name, text in book.vba_modules().items()}
    except Exception:  # however it is damaged, the remedy is the same
        return False
    return all(source in stored.get(name, "") for name, source in _modules().items())


def _modules() -> dict[str, str]:
    fields = {
        "wrappers": "".join(map(_wrapper, FUNCTIONS)),
        "descriptions": "\n".join(map(_description, FUNCTIONS)),
        "command": vba_text(launcher.command()),
        "dll_folder": vba_text(str(launcher.dll_folder())),
        "xlwings_version": launcher.xlwings_version(),
        "server_module": launcher.SERVER_MODULE,
    }
    return {name: _vba(f"{name}.bas", **fields) for name in _MODULES}


def _wrapper(function: Function) -> str:
    return _vba(
        "wrapper.bas",
        name=function.name,
        help=vba_text(function.help),
        parameters=", ".join(
            f"{'Optional ' if each.optional else ''}{each.name} As Variant"
            for each in function.parameters
        ),
        arguments=", ".join(each.name for each in function.parameters),
    )


def _description(function: Function) -> str:
    arguments = ", _\n        ".join(vba_text(each.full_help) for each in function.parameters)
    summary = vba_text(function.help)
    return f'    Describe "{function.name}", {summary}, Array( _\n        {arguments})'


def vba_text(text: str) -> str:
    """A VBA expression for any text. It is ASCII, so no code page can alter it."""
    pieces = []
    for plain, other in re.findall(r"([ -~]{1,400})|([^ -~])", text):
        if plain:
            pieces.append('"' + plain.replace('"', '""') + '"')
        else:
            units = memoryview(other.encode("utf-16-le")).cast("H")
            pieces += [f"ChrW({unit})" for unit in units]
    # A line holds 1,023 characters, and a statement 25 lines.
    lines = [" & ".join(pieces[start : start + 20]) for start in range(0, len(pieces), 20)]
    return " & _\n        ".join(lines)


def _vba(file_name: str, **fields: str) -> str:
    return template(__package__, f"vba/{file_name}", **fields)
