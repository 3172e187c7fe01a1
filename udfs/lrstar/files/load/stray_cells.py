"""Draws a sheet's stray cells in, since calamine allocates all the empty cells between them."""

import re
from collections.abc import Iterable

import numpy as np
from xlsxwriter.utility import xl_col_to_name

_SMALL = 2_000_000  # cells that cost too little to bother
_EMPTY_CELL = re.compile(rb"<c\b[^>]*/>")
_CELL = re.compile(rb'<c\b[^>]*?\br="([A-Z]+)(\d+)"')
_FAR_COLUMN = re.compile(rb' r="([A-Z]{2,})\d')
_ADDRESS = re.compile(rb'(?:(?<= r=")|(?<=<mergeCell ref="))[A-Z]*\d+(?::[A-Z]+\d+)?')
_ROW = re.compile(rb'<row\b[^>]*?\br="(\d+)"[^>]*?(?:/>|>\s*</row>)')
_ODS_ROW = re.compile(
    rb'(<table:table-row\b[^>]*number-rows-repeated=")\d{4,}("[^>]*>(?:<table:table-cell\b[^>]*/>)*</)'
)
_ODS_CELL = re.compile(rb'(<table:table-cell\b[^>]*number-columns-repeated=")\d{4,}("[^>]*/>)')


def column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def span(sheet: bytes) -> int:
    """At least as many cells as lie between A1 and the farthest. The declared size may be wrong."""
    last = _CELL.match(sheet, max(sheet.rfind(b"<c "), 0))
    width = max(map(column_number, set(_FAR_COLUMN.findall(sheet))), default=26)
    return width * int(last[2]) if last else 0


def drawn_in_xlsx(sheet: bytes) -> bytes:
    """The same cells in the same order, with each run of empty rows or columns cut to one."""
    if span(sheet) <= max(_SMALL, 10 * sheet.count(b"</c>")):
        return sheet
    sheet = _ROW.sub(b"", _EMPTY_CELL.sub(b"", sheet))
    cells = _CELL.findall(sheet)
    columns = _Places(column_number(letters) for letters in {letters for letters, _ in cells})
    rows = _Places(int(row) for _, row in cells)

    def moved(found: re.Match[bytes]) -> bytes:
        corners = re.findall(rb"([A-Z]*)(\d+)", found[0])
        return ":".join(
            (xl_col_to_name(columns[column_number(letters)] - 1) if letters else "")
            + str(rows[int(row)])
            for letters, row in corners
        ).encode()

    return re.sub(rb"<dimension [^>]*/>", b"", _ADDRESS.sub(moved, sheet))


def drawn_in_ods(content: bytes) -> bytes:
    return _ODS_CELL.sub(rb"\g<1>1\2", _ODS_ROW.sub(rb"\g<1>1\2", content))


class _Places:
    """Where each row or column moves to. An empty one goes to the gap that stands for it."""

    def __init__(self, filled: Iterable[int]) -> None:
        self._old = np.array([0, *sorted(set(filled))])
        self._new = np.cumsum(np.minimum(np.diff(self._old, prepend=0), 2))

    def __getitem__(self, place: int) -> int:
        at = int(self._old.searchsorted(place, side="right")) - 1
        return int(self._new[at] + (place > self._old[at]))
