"""Lite keeps its code in each workbook, so installing is writing main.py."""

from pathlib import Path

from lrstar.files.saving import save
from lrstar.files.seal import is_unchanged
from lrstar_addin.lite import addin

GET_LITE = "In Excel, choose Home > Add-ins, search for xlwings Lite (free) and add it."


def is_present() -> bool:
    """Whether there is an Excel for Mac to run Lite in."""
    return Path("/Applications/Microsoft Excel.app").exists()


def install(folder: Path | None) -> str:
    path = (folder or Path()) / addin.FILE_NAME
    content = addin.build()
    if path.exists() and not is_unchanged(path.read_bytes()):
        raise ValueError(f"{path} holds other work, so it stays. Choose another folder with --to.")
    save(path, content)
    return (
        f"Wrote {path}\n{GET_LITE}\n"
        "Paste this file into Lite's main.py, make its requirements.txt these lines, "
        "and restart Lite:\n"
        + "".join(f"  {each}\n" for each in addin.REQUIREMENTS)
        + "When Lite asks, click Trust and Continue: nothing calculates until you do."
    )
