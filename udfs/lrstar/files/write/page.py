"""What the sheets of a result workbook share: their styles, their digits and how they print."""

import textwrap
from typing import Any

import pandas as pd

from lrstar.files import look

TITLE = {"bold": True, "font_size": 14, "font_color": look.NAVY}
NOTE = {"font_color": look.GREY}
HEADER = {"bold": True, "font_color": "white", "bg_color": look.NAVY, "valign": "vcenter"}
_A4 = 9
_TALLEST_ROW = 409


def add_page(book: Any, title: str) -> Any:
    sheet = book.add_worksheet(title)
    sheet.set_paper(_A4)
    sheet.set_margins(left=0.5, right=0.5, top=0.5, bottom=0.7)
    sheet.set_footer("&L&A&RPage &P of &N")
    return sheet


def digits(column: "pd.Series[Any]") -> dict[str, Any]:
    """The style for a column of results."""
    pattern = look.NUMBER_FORMATS.get(str(column.name))
    if pattern is None:
        return {"align": "left", "indent": 1}
    if column.name in look.IN_UNITS:
        sizes = abs(column[column.notna() & (column != 0)])
        if len(sizes) and not 0.01 <= sizes.median() < 1e7:
            pattern = "0.00E+00"
        elif column.min() > 0 and sizes.median() < 1e3 and not sizes.between(1e-3, 1e4).all():
            pattern = look.NUMBER_FORMATS["lr12"]  # a wide interval's end must not read as 0.000
    return {"num_format": pattern}


def write_cell(sheet: Any, row: int, column: int, value: str | float, style: Any) -> None:
    """Text stays text, and a number that no cell can hold is left empty."""
    if isinstance(value, str):
        sheet.write_string(row, column, look.literal(value), style)
    elif abs(value) < float("inf"):
        sheet.write_number(row, column, value, style)
    else:
        sheet.write_blank(row, column, None, style)


def height_for(text: str, width: int) -> int:
    """In points, for text that wraps in so many characters."""
    return min(4 + 15 * max(len(textwrap.wrap(text, width)), 1), _TALLEST_ROW)
