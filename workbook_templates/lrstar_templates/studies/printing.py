"""Prints a sheet's filled rows, and not the formulas that wait below them."""

from lrstar_templates import styles
from lrstar_templates.page import Page


def head(page: Page, title: str, remark: str, last_column: str, filled: str, on_page: int) -> None:
    """Rows 1 and 2 of a sheet whose content starts in row 4. `filled` counts its rows."""
    page.sheet.fit_to_pages(1, 0)
    page.sheet.set_footer("&C&A, page &P")
    page.put("A1", title, {**styles.TITLE, "font_size": 16}, height=26)
    if page.book.edition.spills:
        column = f"{page.title}!${last_column}:${last_column}"
        page.book.workbook.define_name(
            f"{page.title}!_xlnm.Print_Area", f"={page.title}!$A$1:INDEX({column},3+{filled})"
        )
    else:  # Calc's print range cannot be a formula
        page.sheet.print_area(f"A1:{last_column}{3 + on_page}")
        remark += (
            f'&IF({filled}>{on_page}," This prints to row {3 + on_page} only: select rows 1 to "'
            f'&(3+{filled})&" and choose Format, Print Ranges, Define.","")'
        )
    page.put(f"A2:{last_column}2", f"={remark}", {**styles.NOTE, "valign": "top"}, height=42)
