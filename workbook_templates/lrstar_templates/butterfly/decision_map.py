"""The decision for every prior and loss ratio, and the line on which it turns."""

from lrstar.files import look
from lrstar_templates import steps, styles
from lrstar_templates.book import Book
from lrstar_templates.butterfly.solution import HAS_DATA, NEEDS_DATA
from lrstar_templates.page import Page
from lrstar_templates.steps import once

# Both axes climb the ladder 1, 2, 5, 10, ..., on which rung 0 is 1 and three rungs make a decade.
_LOSS_RUNGS = range(-6, 7)
_ODDS_RUNGS = range(5, -6, -1)
_LOSSES_ALONE = 9  # up to 1,000 the losses move alone, and even odds stay in the middle
_HIGHEST_RUNG = 1700  # shared between two axes, it keeps each within a spreadsheet's numbers
_CENTRED = {"align": "center"}


def draw(book: Book) -> None:
    page = Page(book, "Map", [2, 14, *[8] * len(_LOSS_RUNGS), 2, 15])
    page.head(
        "When does the decision turn?",
        "Each cell is the Bayes decision for one prior and one pair of losses, on the same data. "
        "The axes follow the data.",
    )
    page.put(
        "C4:O4",
        "Loss of a type II error ÷ loss of a type I",
        {**styles.HEADING, **_CENTRED},
        height=22,
    )
    page.put("B4:B5", "Prior odds of H1", {**styles.HEADING, **_CENTRED})
    page.put("Q4:Q5", "Break-even loss ratio", {**styles.HEADING, **_CENTRED})
    _axes(page)
    for row in range(6, 17):
        page.put(f"A{row}", once(HAS_DATA, f"log_ratio+LN(B{row})"), styles.UNSEEN)
        turning = once(HAS_DATA, f"EXP(-A{row})", steps.OUT_OF_RANGE)
        page.put(f"Q{row}", turning, styles.digits("[<0.01]0.0E+00;[<1000000]#,##0.00;0.0E+00"))
    # Prior odds multiply the ratio, which leaves even odds for the function to apply.
    decide = 'BAYESDECIDE(A6:A16,0.5,1,C5:O5,TRUE)&""'
    page.array("C6:O16", once(HAS_DATA, decide, "?"), _CENTRED)
    page.cite("B17:O17", "BAYESDECIDE(likelihood ratio × prior odds, 0.5, 1, loss ratio)")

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
        'IF(ABS(log_ratio)<6,FIXED(EXP(-log_ratio),IF(log_ratio<0,2,4)),"10^"'
        "&FIXED(-log_ratio/LN(10),2,TRUE))"
    )
    page.put(
        "B18:O18",
        "The break-even line: prior odds × loss ratio = 1 ÷ likelihood ratio =",
        {**styles.STRONG, "align": "right"},
    )
    page.put("Q18", once(HAS_DATA, shown), {**styles.STRONG, "align": "right"}, "break_even_text")
    reading = (
        '"Above and to the right of the dark line, the product exceeds "&break_even_text'
        '&" and the decision is H1, the mimic. '
        "A stronger prior belief in the mimic and a higher cost of missing it trade off exactly: "
        'double one, and you may halve the other."'
    )
    beyond = '"The data are so one-sided that the line lies beyond any map."'
    words = f"IF(ABS(break_even_rung)<{_HIGHEST_RUNG},{reading},{beyond})"
    page.put(page.across(19), once(HAS_DATA, words), styles.FINDING, height=42)
    steps.prompt(page, page.across(20), HAS_DATA, NEEDS_DATA)


def _axes(page: Page) -> None:
    """Round numbers that put the break-even line through the middle."""
    rung = f"MAX(-{_HIGHEST_RUNG},MIN({_HIGHEST_RUNG},ROUND(-3*log_ratio/LN(10),0)))"
    page.put("A4", once(HAS_DATA, rung), styles.UNSEEN, "break_even_rung")
    share = f"SIGN(break_even_rung)*INT(MAX(ABS(break_even_rung)-{_LOSSES_ALONE},0)/2)"
    page.put("A5", once(HAS_DATA, share), styles.UNSEEN, "odds_rung")
    edge = {
        **styles.digits("[<0.001]0E+00;[<100000]General;0E+00"),
        **styles.STRONG,
        **_CENTRED,
        "bg_color": look.PALE,
    }
    losses = [_on_ladder(f"break_even_rung-odds_rung{each:+}") for each in _LOSS_RUNGS]
    page.row("C5", losses, edge)
    for row, each in enumerate(_ODDS_RUNGS, 6):
        page.put(f"B{row}", _on_ladder(f"odds_rung{each:+}"), edge, height=23)


def _on_ladder(rung: str) -> str:
    return once(HAS_DATA, f"CHOOSE(MOD({rung},3)+1,1,2,5)*10^INT(({rung})/3)", "?")
