"""The sheet to paste studies into."""

from xlsxwriter.utility import xl_rowcol_to_cell

from lrstar_templates import styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page

MOST_STUDIES = 2000
MOST_COLUMNS = 40
# With its row, so that errors in two studies' names do not make them one study.
_ERROR = '"an error in row "&ROW(study_table)'
# Spaces keep the blank rows in the table, so that its results always fill the same range.
# Excel cannot pass VBA an array that holds longer text, nor Calc one that holds an error.
_CELLS = 'IF(study_table=""," ",IF(LEN(study_table)>255,LEFT(study_table,255),study_table))'
TABLE = f"IFERROR({_CELLS},{_ERROR})"
WHOLE_SHEET = "Studies!$A:$CZ"

_MADE_UP_TRIALS = (
    ("study", "mean1", "sd1", "n1", "mean2", "sd2", "n2"),
    ("Made-up trial A", 131.2, 14.1, 48, 137.9, 15.0, 50),
    ("Made-up trial B", 128.4, 12.6, 120, 132.1, 13.2, 118),
    ("Made-up trial C", 140.3, 17.8, 22, 138.6, 16.9, 24),
    ("Made-up trial D", 126.9, 11.4, 75, 134.8, 12.3, 71),
    ("Made-up trial E", 135.0, 15.5, 210, 137.2, 15.1, 205),
    ("Made-up trial F", 129.7, 13.0, 36, 139.1, 14.4, 35),
    ("Made-up trial G", 133.8, 16.2, 64, 136.0, 15.7, 66),
    ("Made-up trial H", 130.5, 12.9, 150, 135.6, 13.8, 149),
)


def draw(book: Book) -> None:
    page = Page(book, "Studies", [22, *[15] * 11])
    page.sheet.fit_to_pages(1, 0)
    page.sheet.hide_gridlines(1)  # on the screen, but not on paper
    page.sheet.freeze_panes(1, 0)
    header, *trials = _MADE_UP_TRIALS
    page.row("A1", list(header), [styles.HEADING, *[styles.NUMBER_HEADING] * 6])
    for row, trial in enumerate(trials, 2):
        page.row(f"A{row}", list(trial), {**styles.INPUT, "align": "general"})
    # By INDEX, so that deleting rows or columns of the table cannot shrink or break it.
    corners = f"INDEX({WHOLE_SHEET},1,1):INDEX({WHOLE_SHEET},{MOST_STUDIES + 1},{MOST_COLUMNS})"
    book.define(
        "study_table",
        corners,
        page.reference(f"A1:{xl_rowcol_to_cell(MOST_STUDIES, MOST_COLUMNS - 1)}"),
    )
