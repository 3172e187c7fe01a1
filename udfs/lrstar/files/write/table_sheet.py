"""A sheet that holds a table: a frozen header, filters, and sensible widths and digits."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import pandas as pd
from xlsxwriter.utility import xl_rowcol_to_cell

from lrstar.files import look
from lrstar.files.write import page, sheet_rows
from lrstar.files.write.batches import Advance, Column
from lrstar.stats.arithmetic import Floats
from lrstar.studies.analysis import Analysis
from lrstar.studies.show.tables import names_beside

# Other digits, such as 007 or 1.10, would not come back as typed.
_WHOLE = r"0|-?[1-9][0-9]{0,14}"
_DECIMAL = r"-?(?:0|[1-9][0-9]{0,6})\.[0-9]{0,7}[1-9]"
_STYLE = re.compile(rb'<c r="[A-Z]+2"(?: s="(\d+)")?')
_PAGE_WIDTH, _PRINT_SCALE = 140, 70  # characters across a page at full size; per cent
_DIMENSION = re.compile(rb'(?<=<dimension ref=")[^"]*')


class TableSheet:
    """XlsxWriter writes all of the sheet but the rows under the header, which `filled` adds.

    In their place it gets one row with a cell in each style, which tells us the styles' numbers.
    """

    def __init__(
        self, book: Any, title: str, results: pd.DataFrame, inputs: Analysis | None = None
    ) -> None:
        """With `inputs`, the table that was read stands before its results."""
        self._inputs, self._count = inputs, len(results)
        frame = pd.DataFrame() if inputs is None else inputs.reading.table.frame
        self._own, self._ours = (
            [column for _, column in each.items()] for each in (frame, results)
        )
        names = [
            *frame.columns,
            *(names_beside(results, frame.columns)),
        ]
        self._corner = xl_rowcol_to_cell(len(results), len(names) - 1)

        sheet = page.add_page(book, title)
        self.part_name = f"xl/worksheets/sheet{sheet.index + 1}.xml"
        grey, navy = (
            book.add_format({**page.HEADER, "bg_color": each}) for each in (look.GREY, look.NAVY)
        )
        widths = [*map(_width, names, self._own + self._ours)]
        for position, (name, width) in enumerate(zip(names, widths, strict=True)):
            sheet.set_column(position, position, width)
            sheet.write_string(
                0, position, look.literal(name), grey if position < len(self._own) else navy
            )
        sheet.set_row(0, 22)
        dated = [{"num_format": pattern} for pattern in sheet_rows.DATE_FORMATS.values()]
        for position, style in enumerate([*dated, *map(page.digits, self._ours)]):
            sheet.write_number(1, position, 0, book.add_format(style))
        sheet.autofilter(0, 0, len(results), len(names) - 1)
        sheet.freeze_panes(1, 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        _set_printing(sheet, widths, _naming_columns(names, inputs))

    def filled(self, outline: bytes, advance: Advance) -> Iterator[Any]:
        """The sheet's XML in pieces, from what XlsxWriter made of it."""
        styles = iter([int(each or 0) for each in _STYLE.findall(outline)])
        dated = dict(zip(sheet_rows.DATE_FORMATS, styles, strict=False))
        columns = [
            *(self._input_cells(position, dated) for position in range(len(self._own))),
            *(sheet_rows.cells_of(each, next(styles), dated) for each in self._ours),
        ]
        head = outline[: outline.index(b'<row r="2"')]
        yield _DIMENSION.sub(f"A1:{self._corner}".encode(), head, count=1)
        yield from sheet_rows.rows_xml(columns, self._count, advance)
        yield outline[outline.index(b"</sheetData>") :]

    def _input_cells(self, position: int, dated: Mapping[type, int]) -> Column:
        column = self._own[position]
        if self._inputs and isinstance(column.dtype, pd.ArrowDtype):
            return sheet_rows.typed_cells_of(column, _numbers_in(self._inputs, position))
        return sheet_rows.cells_of(column, 0, dated)


def _naming_columns(names: list[str], inputs: Analysis | None) -> tuple[int, int]:
    """The first and last of the columns that tell the rows apart."""
    if inputs is None:
        return 0, names.index("model") if "model" in names else 0
    shown = inputs.reading.studies.shown
    at = (shown.position or 0) if shown else 0
    return at, at


def _set_printing(sheet: Any, widths: list[float], repeated: tuple[int, int]) -> None:
    """A wide table runs on over more pages, each with the rows' names, and is never tiny."""
    sheet.set_landscape()
    sheet.repeat_rows(0)
    sheet.hide_gridlines(0)  # they lead the eye along a printed row
    if sum(widths) * _PRINT_SCALE / 100 < _PAGE_WIDTH:
        sheet.fit_to_pages(1, 0)
        return
    sheet.set_print_scale(_PRINT_SCALE)
    if sum(widths[repeated[0] : repeated[1] + 1]) < _PAGE_WIDTH:
        sheet.repeat_columns(*repeated)


def _numbers_in(analysis: Analysis, position: int) -> Floats:
    """The cells of a text file's column that were read as numbers, or plainly are numbers."""
    table = analysis.reading.table
    if (read := analysis.reading.numbers_used().get(position)) is not None:
        return read
    column, numbers = table.frame.iloc[:, position], np.full(len(table), np.nan)
    pattern = (
        _WHOLE if table.decimal == "comma" else f"{_WHOLE}|{_DECIMAL}"
    )  # 1.205 may be thousands
    plain = column.str.fullmatch(f"(?:{pattern})").to_numpy(bool)
    numbers[plain] = column[plain].astype("double[pyarrow]").to_numpy(float)
    return numbers


def _width(name: str, column: "pd.Series[Any]") -> float:
    cells = column.cat.categories[:500] if column.dtype == "category" else column.head(500)
    longest = max(map(_length, set(cells.to_numpy(object))), default=0)
    return min(max(len(name) + 4, longest + 3), 60)  # a filter button takes some of the header


def _length(cell: object) -> int:
    return len(
        cell if isinstance(cell, str) else sheet_rows.DATE_FORMATS.get(type(cell), "9,999.999")
    )
