"""Opens a file, whatever its name says that it is."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lrstar.files.dialect import Dialect
from lrstar.files.limits import MOST_FILE_BYTES
from lrstar.files.load.text import load_text
from lrstar.studies.grid import Grid

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls


class Loaded(NamedTuple):
    grids: Iterable[Grid]  # each sheet, or the text under each separator; made as they are needed
    dialect: Dialect | None = None  # of a text file, but for its separator


def load(path: Path, sheet: str | None = None, encoding: str | None = None) -> Loaded:
    try:
        with path.open("rb") as file:
            if (size := path.stat().st_size) > MOST_FILE_BYTES:
                limit = f"{MOST_FILE_BYTES // 10**6} MB"
                raise ValueError(f"{path} is larger than the limit of {limit}. Split it up.")
            content = file.read(size or MOST_FILE_BYTES)  # a pipe has no size
    except OSError as problem:
        raise OSError(f"Cannot read {path}: {problem.strerror}.") from None
    settings = None
    if content.startswith(_WORKBOOK_SIGNATURES):
        from lrstar.files.load.package import Package
        from lrstar.files.load.workbook import load_workbook

        package = Package(content)
        rows = package.member_ending("data-rows.csv")  # as in a Cochrane data package
        if rows is None:
            return Loaded(load_workbook(package, sheet))
        content, settings = rows, package.member_ending("overall-estimates-and-settings.csv")
    if sheet:
        raise ValueError(f"{path} is a text file, so it has no sheets. Leave out --sheet.")
    grids, dialect = load_text(content, encoding)
    companion = next(load_text(settings, encoding)[0]) if settings else None
    return Loaded((replace(grid, companion=companion) for grid in grids), dialect)
