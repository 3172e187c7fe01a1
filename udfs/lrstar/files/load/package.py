"""What calamine cannot tell of a workbook: its size beforehand, empty formulas and hidden rows."""

import html
import io
import re
import zipfile
import zlib
from xml.etree import ElementTree

from lrstar.files.limits import MOST_SHEET_CELLS, MOST_UNPACKED_BYTES
from lrstar.files.load import hidden_rows

_DIMENSION = re.compile(rb'<dimension ref="(?:\w+:)?([A-Z]+)(\d+)"')
_FILLED_CELL = re.compile(rb'<c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
_FORMULA = rb'<c r="([A-Z]+)(\d+)"([^>]*)><f\b[^>]*(?:/>|>([^<]*)</f>)(?:<v ?/>|<v>(0?)</v>)?</c>'
_DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    EOFError,
    KeyError,
    UnicodeError,
    RuntimeError,
)
_DAMAGE = "The workbook is damaged or incomplete. Save or download it again."


class Package:
    """Raises ValueError if the workbook is too large or damaged."""

    def __init__(self, content: bytes) -> None:
        self._parts: dict[str, str] = {}
        self._content, self._recalculates = content, False
        self._hidden: dict[str, list[int]] = {}
        self._is_zipped = content.startswith(b"PK")
        if not self._is_zipped:
            return
        try:
            self._archive = zipfile.ZipFile(io.BytesIO(content))
            if sum(entry.file_size for entry in self._archive.infolist()) > MOST_UNPACKED_BYTES:
                limit = f"{MOST_UNPACKED_BYTES // 10**6:,} MB"
                raise ValueError(
                    f"Unpacked, the workbook is over the limit of {limit}. Save it as CSV."
                )
            if "xl/workbook.xml" in self._archive.namelist():
                self._find_sheets()
        except _DAMAGED:
            raise ValueError(_DAMAGE) from None

    @property
    def tells_merges(self) -> bool:
        """calamine reads merged cells of xlsx and xls, but not of ods."""
        return bool(self._parts) or not self._is_zipped

    def member_ending(self, ending: str) -> bytes | None:
        names = self._archive.namelist() if self._is_zipped else []
        found = (name for name in names if name.endswith(ending) and "__MACOSX" not in name)
        return next(map(self._read, found), None)

    def hidden_rows(self, name: str, height: int) -> list[int]:
        """Of a sheet that `inspect_sheet` has seen."""
        try:
            if name in self._hidden:
                return self._hidden[name]
            if not self._is_zipped:
                return hidden_rows.in_xls(self._content, name)
            return list(hidden_rows.in_ods(self.member_ending("content.xml") or b"", name, height))
        except Exception:  # xlrd has no one error for a damaged file
            raise ValueError(_DAMAGE) from None

    def _read(self, name: str) -> bytes:
        try:
            return self._archive.read(name)
        except _DAMAGED:
            raise ValueError(_DAMAGE) from None

    def _find_sheets(self) -> None:
        book = self._archive.read("xl/workbook.xml")
        self._recalculates = b'fullCalcOnLoad="1"' in book
        links = ElementTree.fromstring(self._archive.read("xl/_rels/workbook.xml.rels"))
        targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
        for sheet in ElementTree.fromstring(book).iterfind("{*}sheets/{*}sheet"):
            target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
            self._parts[sheet.attrib["name"]] = target[1:] if target[0] == "/" else f"xl/{target}"

    def inspect_sheet(self, name: str) -> dict[tuple[int, int], str]:
        """Each formula that was never calculated, by its row and column from 0."""
        if name not in self._parts:
            return {}
        xml = self._read(self._parts[name])
        _refuse_vast_sheet(name, xml)
        self._hidden[name] = hidden_rows.in_xlsx(xml)
        if b"<f" not in xml:
            return {}
        # Libraries that cannot calculate store nothing, or store 0 and ask Excel to recalculate.
        return {
            (int(row) - 1, _column_number(letters) - 1): html.unescape(formula.decode())
            for letters, row, attributes, formula, zero in re.findall(_FORMULA, xml)
            if (self._recalculates if zero else b't="str"' not in attributes)
        }


def _refuse_vast_sheet(name: str, xml: bytes) -> None:
    """One stray cell far from the table would make calamine allocate everything between."""
    declared = _DIMENSION.search(xml, 0, 4096)
    if declared and _column_number(declared[1]) * int(declared[2]) <= MOST_SHEET_CELLS:
        return
    width = height = 0
    for cell in _FILLED_CELL.finditer(xml):
        width, height = max(width, _column_number(cell[1])), max(height, int(cell[2]))
        if width * height > MOST_SHEET_CELLS:
            raise ValueError(
                f"The sheet '{name}' spans over {MOST_SHEET_CELLS:,} cells, out to "
                f"{(cell[1] + cell[2]).decode()}. Delete stray cells, or save the table as CSV."
            )


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
