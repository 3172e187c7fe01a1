"""`lrstar templates`"""

from pathlib import Path

from lrstar.files.saving import save
from lrstar.files.seal import is_unchanged
from lrstar_addin import workbooks
from lrstar_addin.commands.hosts import found_host
from lrstar_templates import workbooks_of

_PROGRAMS = {
    "excel": "Excel for Windows",
    "lite": "Excel with xlwings Lite",
    "calc": "LibreOffice Calc",
    "standalone": "any spreadsheet program, with nothing installed",
}


def write_templates(host: str | None, folder: Path) -> None:
    host = host or found_host() or "standalone"
    print(f"Workbooks for {_PROGRAMS[host]}, in {folder.resolve()}:")
    for name in workbooks_of(workbooks.EDITIONS[host]):
        path = folder / name
        if path.exists() and not is_unchanged(path.read_bytes()):
            print(f"  {name}: kept, as it has been changed. Move it away to get a fresh one.")
        else:
            save(path, workbooks.build(name, host))
            print(f"  {name}", flush=True)
