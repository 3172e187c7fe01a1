"""The hidden sheet: what LR_TABLE, LR_POOL and LR_SUMMARY return, each called once."""

from typing import Any, NamedTuple

from xlsxwriter.utility import xl_col_to_name, xl_range

from lrstar.cells.calling import PROBLEM
from lrstar.studies.columns import COLUMNS, POOL_COLUMNS, PREDICTION_COLUMNS
from lrstar_templates.book import Evaluator
from lrstar_templates.page import Page
from lrstar_templates.studies.pasting import MOST_COLUMNS, MOST_STUDIES, TABLE, WHOLE_SHEET
from lrstar_templates.studies.settings import SETTINGS

MOST_POOLS = 100
MOST_LINES = 250


class Answer(NamedTuple):
    """Where a function's answer lies, from row 1 down."""

    left: int
    height: int
    names: tuple[str, ...]

    def address(self, left: int | None = None) -> str:
        left = self.left if left is None else left
        return str(xl_range(0, left, self.height - 1, left + len(self.names) - 1))

    def column(self, name: str, first_row: int = 2) -> str:
        letter = xl_col_to_name(self.left + self.names.index(name))
        return f"Calculation!${letter}${first_row}:${letter}${self.height}"

    def cell(self, row: int, column: int) -> str:
        return f"Calculation!{xl_col_to_name(self.left + column)}{row}"


_OF_BOTH = ("pool_number", "pool_name")
_OF_ROWS = ("sheet_row", "study", "weight_common", "weight_random", *_OF_BOTH)
_OF_POOLS = (*POOL_COLUMNS, "measure", "is_ratio", "c_used", *_OF_BOTH, *COLUMNS)
# Columns A to Z are for the sheets' own working.
LINES = Answer(26, MOST_LINES, ("label", "text"))
ROWS = Answer(
    29, MOST_STUDIES + 1, (*_OF_ROWS, *(each for each in COLUMNS if each not in PREDICTION_COLUMNS))
)
POOLS = Answer(ROWS.left + len(ROWS.names) + 1, 2 * MOST_POOLS + 1, _OF_POOLS)
_EMPTY_COLUMN = 200
_SETTINGS_ROW = 20


def shown(name: str, model: int) -> str:
    """A result of the pool on show: model 0 is the common effect, 1 random effects."""
    return f"INDEX({POOLS.column(name)},shown_row+{model})"


class _Padding:
    """The evaluator of stored values cannot give INDEX arrays, so it pads those answers itself."""

    def __init__(self, inner: Evaluator) -> None:
        self.inner, self.calls = inner, dict[str, tuple[str, Answer]]()
        self.add_sheet, self.define, self.put = inner.add_sheet, inner.define, inner.put

    def values_of(self, sheet: str, formula: str) -> list[list[Any]]:
        if formula not in self.calls:
            return self.inner.values_of(sheet, formula)
        call, answer = self.calls[formula]
        rows = self.inner.values_of(sheet, call)
        return rows + [[""] * len(answer.names)] * (answer.height - len(rows))


def draw(page: Page) -> None:
    for_rows, for_pools = _settings(page)
    page.array(ROWS.address(), f"=LR_TABLE({TABLE},{for_rows})", {})
    page.book.evaluator = padding = _Padding(page.book.evaluator)
    for answer, call in (
        (POOLS, f"LR_POOL({TABLE},{for_pools})"),
        (LINES, f"LR_SUMMARY({TABLE},settings)"),
    ):
        # Stretched to one size whatever the table, as an array in Calc cannot grow or shrink.
        frame = answer.address(_EMPTY_COLUMN)
        formula = f'=IFERROR(INDEX({call},ROW({frame}),COLUMN({frame})-{_EMPTY_COLUMN}),"")'
        padding.calls[formula] = call, answer
        page.array(answer.address(), formula, {})
    _problems(page)
    page.put("B4", f"=COUNT({POOLS.column('pool_number')})/2", {}, "pools")
    page.put("B1", "=1+2*pools", {}, "pooled_rows")
    page.put("B6", "=MAX(1,MIN(pools,INT(N(pool_to_show))))", {}, "shown_pool")
    page.put("B7", "=2*shown_pool-1", {}, "shown_row")
    effects = ROWS.column("effect")
    method = f"INDEX({ROWS.column('method')},MATCH(MAX({effects}),{effects},0))"
    page.put("C5", f'=IFERROR({method},"")', {})
    page.put("B5", '=LEFT(C5,FIND(";",C5&";")-1)', {}, "first_method")


def _settings(page: Page) -> tuple[str, str]:
    """Two ranges that share a copy of the user's settings, each with its own list of results."""
    copy = _SETTINGS_ROW + len(ROWS.names)
    after = copy + len(SETTINGS)
    for first, answer in ((_SETTINGS_ROW, ROWS), (after, POOLS)):
        for row, name in enumerate(answer.names, first):
            page.row(f"A{row}", ["results", name], {})
    page.array(f"A{copy}:B{after - 1}", '=IF(settings=""," ",settings)', {})
    return f"A{_SETTINGS_ROW}:B{after - 1}", f"A{copy}:B{after + len(POOLS.names) - 1}"


def _problems(page: Page) -> None:
    """Why the studies have no results, and why there is no pooled result. Either may be empty."""
    too_long = (
        f"This workbook takes {MOST_STUDIES:,} studies in {MOST_COLUMNS} columns, and the sheet "
        "Studies has more. For a larger table, use the command lrstar batch."
    )
    page.put(
        "B3",
        f'=IF(COUNTA({WHOLE_SHEET})>COUNTA(study_table),"{too_long}",{_refusal(ROWS)})',
        {},
        "table_problem",
    )
    page.put("B2", f'=IF(table_problem<>"",table_problem,{_refusal(POOLS)})', {}, "pooling_problem")


def _refusal(answer: Answer) -> str:
    """Its lines, of which there are at most three. An older Excel repeats a lone one."""
    first, *others = (f'{answer.cell(row, 1)}&""' for row in (1, 2, 3))
    said = first + "".join(f'&IFERROR(IF({each}={first},""," "&{each}),"")' for each in others)
    corner = answer.cell(1, 0)
    return (
        f'IF(IFERROR(LEN({corner}),0)=0,"The table cannot be calculated.",'
        f'IF({corner}&""="{PROBLEM}",TRIM({said}),""))'
    )
