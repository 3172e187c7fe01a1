"""The sheet Summary. A row does not grow with its formula's text, so each line gets a row."""

from lrstar.files import look
from lrstar_templates import styles
from lrstar_templates.page import Page
from lrstar_templates.studies import printing
from lrstar_templates.studies.calculation import LINES, MOST_LINES

WIDTHS: list[float] = [17, 104]
MOST_ROWS = 400
_LINE, _LONGEST_WORD = 110, 12  # a row ends with the word that passes the first
_ON_A_PAGE = 58


def draw(page: Page, hidden: Page) -> None:
    labels, texts = (LINES.column(name, 1) for name in LINES.names)
    hidden.row("D1", ["line", "text left", "length", "label", "shown"], {})
    hidden.row("D2", [0, '=""', 0], {})
    last = MOST_ROWS + 2
    for row in range(3, last + 1):
        rest = f"MID(E{row - 1},F{row - 1}+1,32000)"
        is_new = f"LEN(E{row - 1})<=F{row - 1}"
        is_over = f'OR(table_problem<>"",D{row}>{MOST_LINES})'
        hidden.row(
            f"D{row}",
            [
                f"=D{row - 1}+IF({is_new},1,0)",
                f'=IF({is_new},IF({is_over},"",INDEX({texts},D{row})&""),{rest})',
                f"=IF(LEN(E{row})<={_LINE},LEN(E{row}),"
                f'MIN({_LINE + _LONGEST_WORD},FIND(" ",E{row}&" ",{_LINE})))',
                f'=IF({is_new},IF({is_over},"",INDEX({labels},D{row})&""),"")',
                f"=LEFT(E{row},F{row})",
            ],
            {},
        )
    hidden.put("B8", f'=COUNTIF(F3:F{last},">0")', {}, "summary_rows")
    remark = (
        f'IF(table_problem<>"","{styles.CROSS} "&table_problem,"What was read, what the studies '
        'show together, and how firm that is."'
        f'&IF(summary_rows>={MOST_ROWS}," It is cut short here: lrstar batch gives it all.",""))'
    )
    printing.head(page, "Summary", remark, "B", "summary_rows", _ON_A_PAGE)
    page.colour_marks("A2")
    page.sheet.set_default_row(13.5)
    page.sheet.set_row(2, 4)
    small = {"font_size": 10}
    page.array(
        f"A4:B{MOST_ROWS + 3}",
        f'={hidden.reference(f"G3:H{last}")}&""',
        [{**small, **styles.STRONG, "font_color": look.NAVY}, small],
    )
    page.highlight(f"A4:B{MOST_ROWS + 3}", "LEN($A4)>0", {"top": 1, "top_color": look.RULE})
