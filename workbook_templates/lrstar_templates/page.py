"""One sheet of a course workbook."""

from collections.abc import Mapping
from typing import Any

from xlsxwriter.utility import quote_sheetname, xl_range_abs

from lrstar.files import look
from lrstar_templates import styles
from lrstar_templates.book import Area, Book, Formula
from lrstar_templates.styles import Style


class Page:
    """A sheet. Text that begins with = is a formula, and an address such as B2:F2 is merged."""

    def __init__(self, book: Book, title: str, widths: list[float], landscape: bool = True) -> None:
        self.book, self.title = book, title
        self.addresses: dict[str, str] = {}  # of the named cells
        self.sheet = book.workbook.add_worksheet(title)
        book.evaluator.add_sheet(title)
        self.sheet.hide_gridlines(2)
        self.sheet.set_default_row(19)
        for column, width in enumerate(widths):
            self.sheet.set_column(column, column, width)
        if landscape:
            self.sheet.set_landscape()
        self.sheet.set_paper(9)  # A4
        self.sheet.set_margins(0.4, 0.4, 0.5, 0.5)
        self.sheet.fit_to_pages(1, 1)
        self._last_column = chr(ord("A") + len(widths) - 1)

    def across(self, row: int) -> str:
        """The address of a row, from margin to margin."""
        return f"B{row}:{self._last_column}{row}"

    def reference(self, address: str) -> str:
        return f"{quote_sheetname(self.title)}!{xl_range_abs(*Area.at(address))}"

    def series(self, address: str) -> str:
        return f"={self.reference(address)}"

    def head(self, title: str, subtitle: str) -> None:
        """Rows 1 to 3. On the first sheet, row 1 speaks up when the add-in is missing."""
        if self.sheet.index == 0 and not self.book.compiler:
            # NOW() has this one call calculated even where stored values are trusted.
            edition = self.book.edition
            ratio = "1" if edition.recalculates_on_opening and not edition.compiler else "1+0*NOW()"
            self.put("A1", f"=POSTERIOR({ratio})", styles.UNSEEN, name="addin_probe")
            missing = "The lrstar add-in is not running, so this workbook cannot calculate. "
            if edition.compiler:
                missing = "This program has no LAMBDA, so these functions cannot be typed in it. "
            warning = f'=IF(ISNUMBER(addin_probe),"","{missing}"&"{edition.remedy}")'
            self.put(
                self.across(1),
                warning,
                {**styles.PROSE, **styles.STRONG, "font_size": 10},
                height=28,
            )
            self.highlight(self.across(1), '$B$1<>""', styles.BAD)
        else:
            self.sheet.set_row(0, 10)
        self.sheet.set_selection("B2")  # not A1, where a stray key would replace the call
        self.words("B2", title, styles.TITLE, 30)
        self.put("B3", subtitle, styles.SUBTITLE, height=24)

    def put(
        self, address: str, value: Any, style: Style, name: str = "", height: float = 0
    ) -> None:
        area, cell_format = Area.at(address), self.book.format(style)
        if area[:2] != area[2:]:
            self.sheet.merge_range(*area, "", cell_format)
        if height:
            self.sheet.set_row(area.top, height)
        if name:
            self.addresses[name] = address.partition(":")[0]
            self.book.define(name, self.reference(self.addresses[name]))
        if isinstance(value, str) and value.startswith("="):
            corner = Area(*area[:2], *area[:2])
            self.book.formulas.append(Formula(self.sheet, corner, value, [cell_format], False))
        else:
            self.sheet.write(area.top, area.left, value, cell_format)
            if value is not None:
                self.book.evaluator.put(self.title, area.top, area.left, [[value]])

    def words(self, address: str, text: str, style: Style, height: float = 0) -> None:
        """Someone else's text, which is never a formula or a link."""
        self.put(address, None, style, height=height)
        self.sheet.write_string(*Area.at(address)[:2], look.literal(text), self.book.format(style))

    def row(self, start: str, values: list[Any], style: Style | list[Style]) -> None:
        for offset, value in enumerate(values):
            address = f"{chr(ord(start[0]) + offset)}{start[1:]}"
            self.put(address, value, style[offset] if isinstance(style, list) else style)

    def array(
        self, address: str, formula: str, style: Style | list[Style], keeps_blanks: bool = True
    ) -> None:
        """One formula that fills the range exactly.

        Calc finds text from an add-in's array equal to no other text until &"" is added to it.
        """
        area = Area.at(address)
        each = style if isinstance(style, list) else [style] * (area.right - area.left + 1)
        self.book.formulas.append(
            Formula(self.sheet, area, formula, [*map(self.book.format, each)], True, keeps_blanks)
        )

    def cite(self, address: str, call: str) -> None:
        """Shows the call that a result stands for, as its own formula may be in built-ins."""
        self.put(address, f" ={call}", styles.CALL)

    def section(self, address: str, title: str) -> None:
        self.put(address, title, styles.SECTION, height=24)

    def ask(self, address: str, value: Any, name: str, accepts: Mapping[str, Any] | None) -> None:
        """An input cell."""
        self.put(address, value, styles.INPUT, name)
        if accepts:
            self.sheet.data_validation(address, dict(accepts))

    def highlight(self, address: str, condition: str, style: Style) -> None:
        rule = {"type": "formula", "criteria": f"={condition}"}
        self.sheet.conditional_format(
            address, {**rule, "format": self.book.workbook.add_format(style)}
        )

    def colour_marks(self, address: str) -> None:
        """Green for text that begins with a tick, orange with a cross."""
        corner = address.partition(":")[0]
        for mark, style in ((styles.TICK, styles.GOOD), (styles.CROSS, styles.BAD)):
            self.highlight(address, f'LEFT(${corner},1)="{mark}"', style)

    def scatter(self) -> Any:
        return self.book.workbook.add_chart({"type": "scatter", "subtype": "straight"})

    def place(self, address: str, chart: Any, description: str) -> None:
        self.sheet.insert_chart(address, chart, {"y_offset": 4, "description": description})
