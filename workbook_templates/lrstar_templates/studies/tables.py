"""The sheets that list each row's results and each pool's."""

from typing import NamedTuple

from xlsxwriter.utility import xl_col_to_name

from lrstar.files import look
from lrstar.studies.status import OK
from lrstar_templates import styles
from lrstar_templates.page import Page
from lrstar_templates.studies import printing
from lrstar_templates.studies.calculation import MOST_POOLS, POOLS, ROWS, Answer
from lrstar_templates.studies.wording import FORMATS, HEADINGS, displayed

FIRST_ROW = 4
_ON_A_PAGE = 20
_TEXT_WIDTHS = {
    "study": 23,
    "pool_name": 14,
    "model": 13,
    "measure": 15,
    "h1_star": 19,
    "decision_star": 10,
    "decision": 9,
    "evidence": 18,
    "method": 48,
    "status": 32,
}
_NUMBER_WIDTHS = {"pool_number": 5, "sheet_row": 5, "i2": 6, "studies": 7}


class Listing(NamedTuple):
    title: str
    heading: str
    remark: str  # a formula
    answer: Answer
    problem: str
    names: tuple[str, ...]

    @property
    def widths(self) -> list[float]:
        return [(_TEXT_WIDTHS | _NUMBER_WIDTHS).get(name, 9.5) for name in self.names]

    def letter(self, name: str) -> str:
        return str(xl_col_to_name(self.names.index(name)))


_INTERVAL = ("result", "result_lower", "result_upper")
RESULTS = Listing(
    "Results",
    "Each study's result",
    '"Results and their 95% confidence intervals are on the scale of your hypotheses, which '
    'Summary states. Row is the row of the sheet Studies."',
    ROWS,
    "table_problem",
    (
        *("sheet_row", "study", "pool_name", *_INTERVAL),
        *("weight_common", "weight_random", "method", "status"),
    ),
)
EVIDENCE = Listing(
    "Evidence",
    "Each study's evidence",
    '"H1 is on top of every ratio. Effect is on the scale that Method names, on the sheet Results. '
    'LR12 and the columns after it need the settings mu1 and mu2."',
    ROWS,
    "table_problem",
    (
        *("sheet_row", "study", "pool_name", "effect", "effect_se", "h1_star", "p_one_sided"),
        *("lrstar", "posterior_star", "decision_star", "lr12", "posterior", "decision", "evidence"),
    ),
)
POOLED = Listing(
    "Pooled",
    "Each outcome or group, pooled",
    '"Results with their 95% confidence and prediction intervals. The sheet Overview shows any one '
    f'in full."&IF(pools>={MOST_POOLS}," Only the first {MOST_POOLS} are here: lrstar batch gives '
    'them all.","")',
    POOLS,
    "pooling_problem",
    (
        *("pool_number", "pool_name", "model", "measure", "studies", *_INTERVAL),
        *("prediction_lower", "prediction_upper", "i2", "p_one_sided", "lrstar", "lr12", "status"),
    ),
)
LISTINGS = (RESULTS, EVIDENCE, POOLED)


def draw(page: Page, listing: Listing) -> None:
    answer, problem = listing.answer, listing.problem
    last_column, last_row = listing.letter(listing.names[-1]), FIRST_ROW + answer.height - 2
    remark = f'IF({problem}="",{listing.remark},"{styles.CROSS} "&{problem})'
    filled = f"COUNT({page.title}!$A${FIRST_ROW}:$A${last_row})"
    printing.head(page, listing.heading, remark, last_column, filled, _ON_A_PAGE)
    page.colour_marks("A2")
    page.sheet.set_default_row(26)  # for two lines of text
    page.sheet.set_row(FIRST_ROW - 2, 32)
    page.sheet.freeze_panes(FIRST_ROW - 1, 2)
    page.sheet.repeat_rows(FIRST_ROW - 2)
    for name in listing.names:
        letter = listing.letter(name)
        side: styles.Style = {"indent": 1} if name in _TEXT_WIDTHS else {"align": "right"}
        style = {"font_size": 10, "num_format": FORMATS.get(name, "General"), **side}
        if name in _TEXT_WIDTHS:
            style |= {**styles.PROSE, "font_size": 9}
        heading = {**styles.HEADING, "font_size": 9, **side}
        page.put(f"{letter}{FIRST_ROW - 1}", HEADINGS[name], heading)
        address = f"{letter}{FIRST_ROW}:{letter}{last_row}"
        # Cell by cell, so that the range is filled even when there is a problem.
        is_sound = f'({answer.column(name)}&""<>"")*0+({problem}="")>0'
        page.array(
            address, f'=IFERROR(IF({is_sound},{displayed(name, answer.column)},""),"")', style
        )
    whole = f"A{FIRST_ROW}:{last_column}{last_row}"
    if "status" in listing.names:
        status = f'${listing.letter("status")}{FIRST_ROW}&""'
        page.highlight(whole, f'AND({status}<>"",{status}<>"{OK}")', styles.BAD)
    page.highlight(whole, f"ISNUMBER($A{FIRST_ROW})", {"bottom": 1, "bottom_color": look.RULE})
