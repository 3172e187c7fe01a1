"""`lrstar start`"""

import os
import subprocess
import sys
from pathlib import Path

from lrstar_addin.calc import office
from lrstar_addin.commands import hosts
from lrstar_addin.commands.evaluate import as_text
from lrstar_addin.commands.templates import write_templates
from lrstar_addin.embedded.explaining import explained

_RATIO = "LR_12(9.1,7,10,3,16)"
_ANSWERS = (
    ("Part 1. The likelihood ratio, mimic over model", _RATIO),
    ("        The probability of the mimic, from even odds", f"POSTERIOR({_RATIO})"),
    ("Part 2. With equal losses and even odds, decide", f"BAYESDECIDE({_RATIO})"),
    ("Part 3. If missing a mimic costs 30 times as much", f"BAYESDECIDE({_RATIO},0.5,1,30)"),
    ("        It turns where loss ratio x prior odds is", f"1/{_RATIO}"),
)


def start(folder: Path) -> None:
    host = hosts.found_host()
    installed = _installed(host)
    write_templates(host if installed else "standalone", folder)
    exercise = (folder / "butterfly.xlsx").resolve()
    if host and _has_screen():
        print(f"\nOpening {exercise.name}")
        _open(exercise, host)
        return
    print("\nThe butterfly exercise: are 16 butterflies with a mean wingspan of 9.1 (sigma 3)")
    print("the mimic (H1: mean 7) or the model (H0: mean 10)?\n")
    for question, formula in _ANSWERS:
        print(f"{question:<54}{as_text(explained(formula).rows, digits=4):<9}={formula}")
    print('\nTry your own: lrstar eval "=LR_REPORT(9.1,7,10,3,16,0.5,1,30)"')


def _installed(host: str | None) -> bool:
    if host is None:
        print("Neither Excel nor LibreOffice was found, so no add-in was installed.")
        return False
    if host == "lite":  # only its user can add Lite to Excel
        print("No add-in was installed. For tables of studies, run: lrstar install lite")
        return False
    try:
        print(hosts.install(host, None))
    except (OSError, ValueError) as problem:
        print(f"The add-in was not installed. {problem}", file=sys.stderr)
        return False
    return True


def _has_screen() -> bool:
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _open(path: Path, host: str | None) -> None:
    if sys.platform == "win32" and host == "excel":
        os.startfile(path)
        return
    command = (
        [str(office.program("soffice"))] if host == "calc" else ["open", "-a", "Microsoft Excel"]
    )
    quiet = subprocess.DEVNULL
    subprocess.Popen(
        [*command, str(path)],
        env=office.environment(),
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        start_new_session=True,
    )
