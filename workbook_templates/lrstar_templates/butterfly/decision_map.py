"""The decision for every prior and loss ratio, and the line on which it turns."""

from lrstar.files import look
from lrstar_templates import styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page

_LOSS_RATIOS = (0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30, 50, 100, 200, 500)
_PRIOR_ODDS = (50, 20, 10, 5, 2, 1, 0.5, 0.2, 0.1, 0.05, 0.02)


def draw(book: Book) -> None:
    page = Page(book, "Map", [2, 14, *[7] * len(_LOSS_RATIOS), 2, 15])
    page.head(
        "When does the decision turn?",
        "Each cell is the Bayes decision for one prior and one pair of losses, on the same data.",
    )
    centred = {"align": "center"}
    page.put(
        "C4:O4",
        "Loss of a type II error ÷ loss of a type I",
        {**styles.HEADING, **centred},
        height=22,
    )
    page.put("B4:B5", "Prior odds of H1", {**styles.HEADING, **centred})
    page.put("Q4:Q5", "Break-even loss ratio", {**styles.HEADING, **centred})
    edge = {**styles.INPUT, **centred}
    page.row("C5", list(_LOSS_RATIOS), edge)
    for row, odds in enumerate(_PRIOR_ODDS, 6):
        page.put(f"B{row}", odds, edge, height=23)
        turning = f'=IFERROR(EXP(-log_ratio)/B{row},"out of range")'
        page.put(f"Q{row}", turning, styles.digits("[<0.01]0.0E+00;[<1000000]#,##0.00;0.0E+00"))
    for address in ("C5:O5", "B6:B16"):
        page.sheet.data_validation(address, dict(styles.ABOVE_ZERO))
    page.array("C6:O16", '=BAYESDECIDE(log_ratio,B6:B16/(1+B6:B16),1,C5:O5,TRUE)&""', centred)

    page.cite("B17:O17", "BAYESDECIDE(likelihood ratio, prior probability, 1, loss ratio)")

    # A cell takes only its first true format in Calc, so each case has its own.
    left, bottom = 'B6="H0"', 'C7="H0"'
    for condition, borders in (
        (f"AND({left},{bottom})", {"left": 1, "bottom": 1}),
        (left, {"left": 1}),
        (bottom, {"bottom": 1}),
        ("TRUE", {}),
    ):
        colours = {f"{side}_color": look.INK for side in borders}
        page.highlight(
            "C6:O16", f'AND(C6="H1",{condition})', {**styles.FOR_H1, **borders, **colours}
        )
    page.highlight("C6:O16", 'C6="H0"', styles.FOR_H0)

    shown = (
        '=IF(ABS(log_ratio)<6,FIXED(EXP(-log_ratio),IF(log_ratio<0,2,4)),"10^"'
        "&FIXED(-log_ratio/LN(10),2,TRUE))"
    )
    page.put(
        "B18:O18",
        "The break-even line: prior odds × loss ratio = 1 ÷ likelihood ratio =",
        {**styles.STRONG, "align": "right"},
    )
    page.put("Q18", shown, {**styles.STRONG, "align": "right"}, "break_even_text")
    page.put(
        page.across(19),
        '="Above and to the right of the dark line, the product exceeds "&break_even_text'
        '&" and the decision is H1, the mimic. '
        "A stronger prior belief in the mimic and a higher cost of missing it trade off exactly: "
        'double one, and you may halve the other."',
        styles.FINDING,
        height=42,
    )
