"""The hidden sheet: the pooled rows as LR_POOL gives them, and the points of the forest chart."""

from xlsxwriter.utility import xl_rowcol_to_cell

from lrstar.cells.calling import PROBLEM
from lrstar.files import look
from lrstar.studies.columns import POOL_COLUMNS
from lrstar.studies.columns import SPILLED_COLUMNS as COLUMNS
from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.studies.tables import (
    ARGUMENTS,
    MOST_COLUMNS,
    MOST_STUDIES,
    WHOLE_SHEET,
    result,
    results_below,
)

CHARTED_ROWS = 40
_POOL_NAMES = (*POOL_COLUMNS, *COLUMNS)
_POOL_ROW = 70  # last, so that a longer answer has room to spill
_FIRST, _LAST = 10, 10 + CHARTED_ROWS + 1  # the chart's rows: the studies, then the two models


def pooled(name: str, model: int) -> str:
    """The address of one pooled result: model 0 is the common effect, 1 random effects."""
    return f"Calculation!{xl_rowcol_to_cell(_POOL_ROW + model, _POOL_NAMES.index(name))}"


def on_own_scale(effect: str) -> str:
    return (
        f'IF(ISNUMBER({effect}),IF(LEFT(first_method,3)="ln ",EXP({effect}),IF(LEFT(first_method,'
        f'5)="logit",1/(1+EXP(-{effect})),'
        f'IF(LEFT(first_method,11)="correlation",TANH({effect}),{effect}))),"")'
    )


def draw(book: Book, shown_on: Page, address: str) -> None:
    page = Page(book, "Calculation", [24, *[12] * 8])
    page.sheet.hide()
    end = xl_rowcol_to_cell(_POOL_ROW + 1, len(_POOL_NAMES) - 1)
    page.array(f"A{_POOL_ROW}:{end}", f"=LR_POOL({ARGUMENTS})", {})
    _problems(page)
    methods = results_below("method")
    effects = results_below("effect")
    page.put("B4", f'=IFERROR(INDEX({methods},MATCH(MAX({effects}),{effects},0)),"")', {})
    page.put("B5", '=LEFT(B4,FIND(";",B4&";")-1)', {}, "first_method")
    _chart_points(page)
    _chart(page, shown_on, address)


def _problems(page: Page) -> None:
    """Why the studies have no results, and why there is no pooled result. Either may be empty."""
    # As an array, or Calc would not apply ARGUMENTS cell by cell, and one error would fail it.
    page.array("B1", f"=ROWS(LR_POOL({ARGUMENTS}))", {})
    page.book.define("pooled_rows", page.reference("B1"))
    said = "&".join(
        f'IF(pooled_rows>{line},IFERROR(" "&B{_POOL_ROW + line},""),"")' for line in range(3)
    )
    too_long = (
        f"This workbook takes {MOST_STUDIES:,} studies in {MOST_COLUMNS} columns, and the sheet "
        "Studies has more. "
        "For a larger table, use the command lrstar batch."
    )
    page.put(
        "C2",
        f'=IF(COUNTA({WHOLE_SHEET})>COUNTA(study_table),"{too_long}",IF(ISERROR(A{_POOL_ROW}),'
        f'"The table cannot be calculated.",IF(A{_POOL_ROW}&""="{PROBLEM}",TRIM({said}),"")))',
        {},
        "refusal",
    )
    several = (
        "The table holds several outcomes or groups, and this sheet can pool only one. Each row's "
        "own results are on the sheet Results. To pool one, type its name in the setting outcome, "
        "or leave only its rows. LR_POOL pools them all."
    )
    page.put(
        "B2", f'=IF(refusal<>"",refusal,IF(pooled_rows>3,"{several}",""))', {}, "pooling_problem"
    )
    # Test statistics have results of their own, though they are not pooled.
    page.put("B3", '=IF(LEFT(refusal,15)="Test statistics","",refusal)', {}, "table_problem")


def _chart_points(page: Page) -> None:
    """A row without a result gets a point below the chart, as a gap would need an error value."""
    centre = pooled("effect", 0)
    page.put("B6", f"=IF(ISNUMBER({centre}),{centre},0)", {})
    page.row(
        f"A{_FIRST - 1}",
        ["label", "shown", "effect", "se", "df", "lower", "upper", "radius", "height", "left"],
        {},
    )
    names = ("effect", "effect_se", "effect_df")
    sources = [
        (f"LEFT(Results!A{row},30)", *(result(name, row) for name in names))
        for row in range(2, 2 + CHARTED_ROWS)
    ] + [
        (f'"Pooled: {label}"', *(pooled(name, model) for name in names))
        for model, label in enumerate(("common", "random"))
    ]
    for row, (label, effect, se, df) in enumerate(sources, _FIRST):
        page.row(
            f"A{row}",
            [
                f'=IF(B{row}=1,{label}," ")',
                f'=IF(pooling_problem="",IF(ISNUMBER({effect}),1,0),0)',
                f"=IF(B{row}=1,{effect},$B$6)",
                f"=IF(B{row}=1,{se},1)",
                f"=IF(ISNUMBER({df}),{df},1E+15)",  # with so many, Student's form is the normal one
            ],
            {},
        )
        height = f"=IF(B{row}=1,1-SUM(B${_FIRST}:B{row})/(SUM(B${_FIRST}:B${_LAST})+1),-1)"
        page.row(f"H{row}", [f"=B{row}*(G{row}-C{row})", height, "=$B$7"], {})
    effects, ses, dfs, radii = (f"{column}{_FIRST}:{column}{_LAST}" for column in "CDEH")
    page.array(f"F{_FIRST}:G{_LAST}", f"=LR_INTERVAL_T({effects},{ses},1,8,{dfs})", {})
    page.array("B7", f"=MIN(D1,MIN({effects}-{radii}))", {})
    page.array("C7", f"=MAX({effects}+{radii})", {})
    page.row("B8", [-1, -1], {})
    statistic, se = pooled("statistic", 0), pooled("effect_se", 0)
    page.row(
        "D1",
        [f"=IF(ISNUMBER({statistic}),B6-{statistic}*{se},B6)", f"=IF(ISNUMBER({statistic}),0,-1)"],
        {},
    )
    page.row("D2", ["=D1", "=IF(E1=0,1,-1)"], {})


def _chart(page: Page, shown_on: Page, address: str) -> None:
    def whiskers(first: int, last: int) -> look.Whiskers:
        return look.Whiskers(*(page.series(f"{column}{first}:{column}{last}") for column in "CIHH"))

    chart = page.book.workbook.add_chart({"type": "scatter"})
    look.add_forest_rows(chart, whiskers(_FIRST, _LAST - 2), whiskers(_LAST - 1, _LAST))
    look.add_line(chart, "c", page.series("D1:D2"), page.series("E1:E2"), look.GREY, dashed=True)
    # An axis makes room for points but not for their whiskers, so both ends get a hidden point.
    look.add_line(chart, "Ends", page.series("B7:C7"), page.series("B8:C8"), look.GREY)
    for row in range(_FIRST, _LAST + 1):
        look.add_row_label(chart, *(page.series(f"{column}{row}") for column in "AJI"))
    chart.set_x_axis(
        look.axis(
            "Effect (a ratio as its log), with its 1/8 support interval. Dashed: c.",
            num_format="General",
        )
    )
    look.frame_forest(
        chart,
        f"Each study (in the first {CHARTED_ROWS} rows), and all of them pooled",
        1,
        1025,
        640,
    )
    chart.show_hidden_data()
    shown_on.place(
        address, chart, "A forest chart of each study's support interval and the pooled ones"
    )
