"""The sheet that a result workbook opens on: the findings in words, then what was read."""

from typing import Any

from lrstar.files import look
from lrstar.files.write import page
from lrstar.studies.analysis import Analysis
from lrstar.studies.describe.findings import Line
from lrstar.studies.describe.summary import ADVICE, summary

MOST_POOLS = 10
_WIDTH = 88


def write_summary(book: Any, sheet: Any, analysis: Analysis, contents: list[Line]) -> None:
    """`contents` says what the other sheets hold."""
    sheet.hide_gridlines(2)
    sheet.set_column(0, 0, 18)
    sheet.set_column(1, 1, _WIDTH)
    sheet.fit_to_pages(1, 0)
    heading = book.add_format(page.TITLE)
    ruled = {"valign": "top", "top": 1, "top_color": look.RULE, "text_wrap": True}
    label, text = book.add_format({**ruled, "bold": True}), book.add_format(ruled)
    read, *found = summary(analysis, MOST_POOLS)
    row = 0
    for title, lines in [
        *found,
        read,
        ("The other sheets", contents),
        ("How to read this", ADVICE),
    ]:
        sheet.write_string(row, 0, title, heading)
        for name, words in lines:
            row += 1
            sheet.set_row(row, page.height_for(words, _WIDTH + 6))  # prose is narrower than digits
            page.write_cell(sheet, row, 0, name, label)
            page.write_cell(sheet, row, 1, words, label if name in ("Outcome", "Group") else text)
        row += 2
