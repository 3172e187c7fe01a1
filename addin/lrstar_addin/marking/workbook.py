"""A student's workbook, of which only the sheets that are asked for are read.

The hidden sheet of draws is most of the file. Stray cells far out are dropped, where `Package`
would draw them in, since here every cell must keep its address.
"""

import datetime
import html
import io
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, CellError, PasswordError
from xlsxwriter.utility import xl_cell_to_rowcol

from lrstar.files.archive import unzipped, zipped
from lrstar.files.load import package, stray_cells
from lrstar_addin.marking.limits import MOST_UNPACKED_HANDIN_BYTES, over

Address = tuple[str, int, int]  # sheet, row and column, from 0

_NO_WORKBOOK = "It is not an xlsx or ods workbook."
_INDEX = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
_MOST_CELLS = 1_000_000
_MARCH_1900 = datetime.date(1900, 3, 1).toordinal()  # Excel counts a 29 February before it
_FAR_CELL = re.compile(rb'<c\b[^>]*?\br="(?:[A-Z]{3}\d+|[A-Z]+\d{5,})"[^>]*?(?:/>|>.*?</c>)', re.S)
_XLSX_NAME = re.compile(rb'definedName\b[^>]*?\bname="([^"]+)"[^>]*>([^<]+)<')
_ODS_NAME = re.compile(
    rb'<table:named-range table:name="([^"]+)"[^>]*?table:cell-range-address="([^"]+)"'
)
_ODS_TABLE = re.compile(rb'<table:table table:name="([^"]*)"')
_ODS_END = b"</table:table>"
_ODS_ERROR = re.compile(
    rb'(office:string-value=")(" calcext:value-type="error"[^>]*><text:p>)([^<]*)'
)
_ODS_UNCALCULATED = re.compile(rb'<table:table-cell(?![^>]*value-type)[^>]*table:formula="[^>]*/>')
_ODS_DURATION = re.compile(r"PT(\d{1,6})H(\d\d)M(\d\d(?:\.\d+)?)S")  # calamine leaves 25:01 so
_ODS_REFERENCE = re.compile(r"^\$?(.*?)\.(\$?[A-Z]+\$?\d+)(?::.*\.(\$?[A-Z]+\$?\d+))?$")
_CORNER = re.compile(r"(.+)!(\$?[A-Z]{1,3}\$?\d+)(?::[$A-Z\d]+)?")


class Sheet(NamedTuple):
    rows: list[list[Any]]
    uncalculated: dict[tuple[int, int], str]
    is_ods: bool

    def at(self, row: int, column: int) -> Any:
        """An error is its text."""
        cell = self.rows[row][column] if row < len(self.rows) and column < len(self.rows[0]) else ""
        if type(cell) is CellError:
            return cell.value
        if isinstance(cell, datetime.date) and not self.is_ods and cell.toordinal() < _MARCH_1900:
            return cell - datetime.timedelta(days=1)  # so that both count their days alike
        if type(cell) is str and (clock := _ODS_DURATION.fullmatch(cell)):
            hours, minutes, seconds = map(float, clock.groups())
            return datetime.timedelta(hours=hours, minutes=minutes, seconds=seconds)
        return float(cell) if type(cell) is int else cell


class Workbook:
    """Raises ValueError, as `sheet` does, if the file is too large, damaged or no workbook."""

    def __init__(self, content: bytes) -> None:
        self.names: dict[str, str] = {}  # in lower case, each with its reference in Excel's form
        self._content = content
        self._parts: dict[str, str] = {}  # of an xlsx, by sheet
        self._tables: dict[str, bytes] = {}  # of an ods
        with _explained():
            if content.startswith(b"\xd0\xcf\x11\xe0"):  # xls, or a workbook with a password
                self.sheet_names = _calamine(content).sheet_names
                return
            if not content.startswith(b"PK"):
                raise ValueError(_NO_WORKBOOK if content else "It is empty.")
            self._archive = zipfile.ZipFile(io.BytesIO(content))
            if (
                sum(each.file_size for each in self._archive.infolist())
                > MOST_UNPACKED_HANDIN_BYTES
            ):
                raise ValueError(f"Unpacked, it is {over(MOST_UNPACKED_HANDIN_BYTES)}.")
            if _INDEX[0] in self._archive.namelist():
                self._index_xlsx()
            elif "content.xml" in self._archive.namelist():
                self._index_ods()
            self.sheet_names = [*self._parts, *self._tables]
            if not self.sheet_names:
                raise ValueError(_NO_WORKBOOK)

    def address_of(self, name: str) -> Address | None:
        found = _CORNER.fullmatch(self.names.get(name.lower(), ""))
        if found and (sheet := unquoted(found[1])) in self.sheet_names:
            row, column = xl_cell_to_rowcol(found[2])
            return sheet, row, column
        return None

    def sheet(self, name: str) -> Sheet:
        content, uncalculated = self._content, {}
        with _explained():
            if name in self._parts:
                xml = self._archive.read(self._parts[name])
                if stray_cells.span(xml) > _MOST_CELLS:
                    xml = re.sub(rb"<dimension [^>]*/>", b"", _FAR_CELL.sub(b"", xml))
                    content = zipped(
                        unzipped(content) | {self._parts[name]: xml}, zipfile.ZIP_STORED
                    )
                uncalculated = package.uncalculated(xml, self._index)
            elif name in self._tables:
                content = self._ods_of(self._tables[name])
            sheet = _calamine(content).get_sheet_by_name(name, load_merged_cells=False)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            return Sheet(rows, uncalculated, name in self._tables)

    def _index_xlsx(self) -> None:
        parts = {name: self._archive.read(name) for name in _INDEX}
        self._index = parts[_INDEX[0]]
        self._parts = package.sheet_parts(parts)
        for name, reference in _XLSX_NAME.findall(self._index):
            self.names[_text(name).lower()] = _text(reference)

    def _index_ods(self) -> None:
        xml = self._archive.read("content.xml")
        starts = list(_ODS_TABLE.finditer(xml))
        if not starts:
            return
        self._head = xml[: starts[0].start()]
        for start in starts:
            end = xml.find(_ODS_END, start.end())
            self._tables[_text(start[1])] = xml[start.start() : end] + _ODS_END
        for name, reference in _ODS_NAME.findall(xml):
            in_excel = _ODS_REFERENCE.sub(r"\1!\2:\3", _text(reference))
            self.names[_text(name).lower()] = in_excel.removesuffix(":")

    def _ods_of(self, table: bytes) -> bytes:
        """A file of this sheet alone, since calamine reads all of an ods at once."""
        if _ODS_UNCALCULATED.search(table):
            raise ValueError("Its formulas were never calculated. Open it, save it and mark again.")
        table = _ODS_ERROR.sub(rb"\1\3\2\3", stray_cells.drawn_in_ods(table))  # or it reads blank
        if _ods_cells(table) > _MOST_CELLS:
            raise ValueError(f"A sheet fills over the limit of {_MOST_CELLS:,} cells.")
        tail = b"</office:spreadsheet></office:body></office:document-content>"
        parts = {name: self._archive.read(name) for name in ("mimetype", "META-INF/manifest.xml")}
        return zipped(parts | {"content.xml": self._head + table + tail}, zipfile.ZIP_STORED)


def _ods_cells(table: bytes) -> int:
    """How many cells the rows that hold something stand for, since a few bytes may repeat one."""

    def count(xml: bytes, what: bytes) -> int:
        return sum(int(each) - 1 for each in re.findall(rb'number-%s-repeated="(\d+)' % what, xml))

    rows = table.split(b"<table:table-row")[1:]
    return sum(
        (1 + count(row, b"rows")) * (row.count(b"<table:table-cell") + count(row, b"columns"))
        for row in rows
        if b"value-type" in row
    )


def unquoted(sheet: str) -> str:
    return sheet[1:-1].replace("''", "'") if sheet.startswith("'") else sheet


def _text(xml: bytes) -> str:
    return html.unescape(xml.decode())


def _calamine(content: bytes) -> CalamineWorkbook:
    return CalamineWorkbook.from_filelike(io.BytesIO(content))


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise ValueError("It has a password. Ask for a copy without one.") from None
    except (CalamineError, OSError, OverflowError, *package.DAMAGED):
        raise ValueError(package.DAMAGE) from None
