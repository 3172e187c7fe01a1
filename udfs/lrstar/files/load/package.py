"""What calamine cannot tell of a workbook: its size beforehand, empty formulas and hidden rows."""

import html
import io
import re
import zipfile
import zlib
from xml.etree import ElementTree

from lrstar.files.archive import unzipped, zipped
from lrstar.files.limits import MOST_SHEET_CELLS, MOST_UNPACKED_BYTES
from lrstar.files.load import hidden_rows, stray_cells

_FORMULA = rb'<c r="([A-Z]+)(\d+)"([^>]*)><f\b[^>]*(?:/>|>([^<]*)</f>)(?:<v ?/>|<v>(0?)</v>)?</c>'
DAMAGED = (
    zipfile.BadZipFile,
    zlib.error,
    ElementTree.ParseError,
    EOFError,
    LookupError,  # a missing part, or an unknown encoding
    UnicodeError,
    RuntimeError,
    StopIteration,
)
DAMAGE = "The workbook is damaged or incomplete. Save or download it again."


class Package:
    """Raises ValueError if the workbook is too large or damaged."""

    def __init__(self, content: bytes) -> None:
        self.content = content  # for calamine
        self._parts: dict[str, bytes] = {}
        self._sheets: dict[str, bytes] = {}  # of an xlsx, by name
        self._is_zipped = content.startswith(b"PK")
        try:
            if self._is_zipped:
                self._unpack()
        except DAMAGED:
            raise ValueError(DAMAGE) from None

    @property
    def tells_merges(self) -> bool:
        """calamine reads merged cells of xlsx and xls, but not of ods."""
        return bool(self._sheets) or not self._is_zipped

    def member_ending(self, ending: str) -> bytes | None:
        found = (name for name in self._parts if name.endswith(ending) and "__MACOSX" not in name)
        return next(map(self._parts.get, found), None)

    def refuse_if_vast(self, name: str) -> None:
        if stray_cells.span(self._sheets.get(name, b"")) > MOST_SHEET_CELLS:
            raise ValueError(
                f"The sheet '{name}' spans over {MOST_SHEET_CELLS:,} cells. Save the table as CSV."
            )

    def hidden_rows(self, name: str, height: int) -> list[int]:
        try:
            if name in self._sheets:
                return hidden_rows.in_xlsx(self._sheets[name])
            if not self._is_zipped:
                return hidden_rows.in_xls(self.content, name)
            return list(hidden_rows.in_ods(self._parts.get("content.xml", b""), name, height))
        except Exception:  # xlrd has no one error for a damaged file
            raise ValueError(DAMAGE) from None

    def uncalculated(self, name: str) -> dict[tuple[int, int], str]:
        """Each formula that was never calculated, by its row and column from 0."""
        return uncalculated(self._sheets.get(name, b""), self._parts.get("xl/workbook.xml", b""))

    def _unpack(self) -> None:
        with zipfile.ZipFile(io.BytesIO(self.content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MOST_UNPACKED_BYTES:
                limit = f"{MOST_UNPACKED_BYTES // 10**6:,} MB"
                raise ValueError(
                    f"Unpacked, the workbook is over the limit of {limit}. Save it as CSV."
                )
        parts = unzipped(self.content)
        sheets = sheet_parts(parts) if "xl/workbook.xml" in parts else {}
        self._parts = parts | {
            each: stray_cells.drawn_in_xlsx(parts[each]) for each in sheets.values()
        }
        if "content.xml" in parts:
            self._parts["content.xml"] = stray_cells.drawn_in_ods(parts["content.xml"])
        self._sheets = {name: self._parts[part] for name, part in sheets.items()}
        if self._parts != parts:
            self.content = zipped(self._parts, zipfile.ZIP_STORED)


def uncalculated(xml: bytes, workbook: bytes) -> dict[tuple[int, int], str]:
    if b"<f" not in xml:
        return {}
    # Libraries that cannot calculate store nothing, or store 0 and ask Excel to recalculate.
    recalculates = b'fullCalcOnLoad="1"' in workbook
    return {
        (int(row) - 1, stray_cells.column_number(letters) - 1): html.unescape(formula.decode())
        for letters, row, attributes, formula, zero in re.findall(_FORMULA, xml)
        if (recalculates if zero else b't="str"' not in attributes)
    }


def sheet_parts(parts: dict[str, bytes]) -> dict[str, str]:
    links = ElementTree.fromstring(parts["xl/_rels/workbook.xml.rels"])
    targets = {link.attrib["Id"]: link.attrib["Target"] for link in links}
    found = {}
    for sheet in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet"):
        target = next(targets[value] for key, value in sheet.items() if key.endswith("}id"))
        found[sheet.attrib["name"]] = target[1:] if target[0] == "/" else f"xl/{target}"
    return found
