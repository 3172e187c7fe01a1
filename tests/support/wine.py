"""Windows Python under Wine, in a folder whose name has a space and an accent."""

import os
import shutil
import subprocess
import tomllib
from functools import cache
from pathlib import Path

from tests.support.remote import HOSTS, ROOT, Remote, require

WINDOWS = HOSTS / "Windows Pythön"
PYTHON = WINDOWS / "python.exe"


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
