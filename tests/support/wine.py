"""Windows Python under Wine, in a folder whose name has a space and an accent."""

import os
import shutil
import subprocess
import tomllib
from functools import cache
from pathlib import Path

from lrstar.cells import CellError
from tests.support.remote import HOSTS, ROOT, Remote, require

WINDOWS = HOSTS / "Windows Pythön"
PYTHON = WINDOWS / "python.exe"
CODES = {CellError.DIV0: 2007, CellError.VALUE: 2015, CellError.NUM: 2036, CellError.NA: 2042}


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


ENVIRONMENT = {
    name: value for name, value in os.environ.items() if not name.startswith("PYTHON")
} | {
    "LC_ALL": "C.UTF-8",
    "WINEPREFIX": str(HOSTS / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=;ucrtbase=n,b",
}


@cache
def require_wine():
    """Also brings Windows Python's copy of lrstar up to date."""
    require(
        shutil.which("wine") and PYTHON.exists(), "Wine and Windows Python; .ci/hosts sets them up"
    )
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    for package in project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
        copy = WINDOWS / "Lib" / "site-packages" / Path(package).name
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(ROOT / package, copy)
    # Left to start on demand, Wine's services would inherit our pipes and hold them open.
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    subprocess.run(["wineserver", "--persistent=60"], env=ENVIRONMENT, **quiet)
    subprocess.run(["wine", "cmd", "/c", "exit"], env=ENVIRONMENT, **quiet)


def wine(*command, **variables):
    require_wine()
    return subprocess.run(
        ["wine", *map(str, command)],
        env=ENVIRONMENT | variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="cp1252",
        errors="replace",
        timeout=300,
    )


def windows_lrstar(*arguments, **variables):
    return wine(PYTHON, "-m", "lrstar_addin", *arguments, **variables)


def com_client(program="com_client.py"):
    require_wine()
    return Remote(
        ["wine", PYTHON, "-B", windows_path(Path(__file__).with_name(program))], ENVIRONMENT
    )


def sent(value):
    """A formula's argument, in the JSON of com_client.py."""
    if type(value) is list:  # Excel passes an array of one row with one dimension
        rows = [list(map(sent, row)) for row in value]
        return rows[0] if len(rows) == 1 else {"grid": rows}
    return {"error": CODES[value]} if type(value) is CellError else value


def rows_of(answer):
    """A result in the JSON of com_client.py, as rows."""
    if type(answer) is dict and "grid" in answer:
        return answer["grid"]
    return [answer if type(answer) is list else [answer]]
