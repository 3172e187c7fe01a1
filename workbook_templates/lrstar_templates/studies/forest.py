"""The forest chart of the pool on show.

A chart's axis cannot turn logarithmic by formula, so its own axes are fixed and unseen. Values are
placed from 0 to 1 across it, and the axis that a reader sees is drawn from labelled points.
"""

from typing import Any

from lrstar.files import look
from lrstar.studies.describe.findings import MODEL_NAMES
from lrstar_templates import styles
from lrstar_templates.page import Page
from lrstar_templates.studies.calculation import ROWS, shown

WIDTH = 92
CHARTED_ROWS = 40
FIRST, LAST = 20, 20 + CHARTED_ROWS + 1  # the hidden rows: the studies, then the two models
TICKS = range(LAST + 2, LAST + 11)
_INTERVAL = ("result", "result_lower", "result_upper")
_LEFT, _RIGHT = -0.95, 1.75  # of the chart, with room for names and numbers
_OFF = -1  # the height of a point with nothing to show, as a gap would need an error value


def draw(page: Page, hidden: Page) -> None:
    _rows(hidden)
    _scale(hidden)
    _places(hidden)
    _ticks(hidden)
    _chart(page, hidden)


def _rows(page: Page) -> None:
    """J finds the next study of the pool. K is its name, and L to N its result and interval."""
    pools = ROWS.column("pool_number")
    results = ROWS.column("result")
    last = ROWS.height
    page.array(
        f"Z2:Z{last}",
        f'=IFERROR(IF(({results}&""<>"")*({pools}&""<>"")*(pooling_problem="")>0,{pools},0),0)',
        {},
    )
    page.put(f"J{FIRST - 1}", 0, {})
    for row in range(FIRST, LAST - 1):
        later = f"INDEX($Z$2:$Z${last + 1},J{row - 1}+1):$Z${last + 1}"
        found = f"IFERROR(J{row - 1}+MATCH(shown_pool,{later},0),{last})"
        cells = (f"INDEX({ROWS.column(name)},J{row})" for name in ("study", *_INTERVAL))
        values = (f'=IF(J{row}<{last},{each},"")' for each in cells)
        page.row(f"J{row}", [f"=IF(J{row - 1}<{last},{found},{last})", *values], {})
    for model, words in enumerate(MODEL_NAMES.values()):
        values = (f'=IF(pooling_problem="",{shown(name, model)},"")' for name in _INTERVAL)
        page.row(f"K{LAST - 1 + model}", [words, *values], {})


def _scale(page: Page) -> None:
    numbers = f"L{FIRST}:N{LAST},K2"
    for row, (name, formula) in enumerate(
        {
            "chart_c": f'IF(pooling_problem="",{shown("c_used", 0)},"")',
            "chart_low": f"MIN({numbers})",
            "chart_high": f"MAX({numbers})",
            "chart_is_log": f"IF(chart_low>0,N({shown('is_ratio', 0)}),0)",
            "chart_start": _on_axis("chart_low"),
            "chart_span": f"MAX({_on_axis('chart_high')}-chart_start,1E-300)",
            "chart_rows": f"COUNT(L{FIRST}:L{LAST})",
            "chart_range": "IF(chart_high>chart_low,chart_high-chart_low,1)",
            "chart_unit": "10^INT(LOG10(chart_range/7))",
            "chart_step": "chart_unit*IF(chart_range/chart_unit>35,10,"
            "IF(chart_range/chart_unit>14,5,2))",
            "chart_digits": "MIN(12,MAX(IF(chart_range>100,0,2),2-INT(LOG10(chart_range))))",
        }.items(),
        2,
    ):
        page.put(f"K{row}", f"={formula}", {}, name)


def _on_axis(value: str) -> str:
    return f"IF(chart_is_log=1,LOG10({value}),{value})"


def _across(value: str) -> str:
    return f"({_on_axis(value)}-chart_start)/chart_span"


def _in_figures(value: str) -> str:
    digits = f"IF(chart_is_log=1,MIN(12,MAX(2,1-INT(LOG10({value})))),chart_digits)"
    return f'IF(ISNUMBER({value}),FIXED({value},{digits},TRUE),"none")'


def _places(page: Page) -> None:
    """O is a row's height, P its place, Q and R its whiskers, and S to V its two labels."""
    for row in range(FIRST, LAST + 1):
        result, lower, upper = (f"{column}{row}" for column in "LMN")
        name = f'IF(LEN(K{row})>36,LEFT(K{row},29)&"…"&RIGHT(K{row},5),K{row})'  # keeps a year
        gap = 0.5 if row >= LAST - 1 else 0
        height = f"1-(COUNT(L${FIRST}:{result})+{gap})/(chart_rows+1.5)"
        numbers = f'{_in_figures(result)}&" ("&{_in_figures(lower)}&" to "&{_in_figures(upper)}&")"'
        page.row(
            f"O{row}",
            [
                f"=IF(ISNUMBER({result}),{height},{_OFF})",
                f"=IF(ISNUMBER({result}),{_across(result)},0)",
                f"=IF(ISNUMBER({lower}),P{row}-{_across(lower)},0)",
                f"=IF(ISNUMBER({upper}),{_across(upper)}-P{row},0)",
                f'=IF(ISNUMBER({result}),{name}," ")',
                f'=IF(ISNUMBER({result}),{numbers}," ")',
                _LEFT,
                1.03,
            ],
            {},
        )
    is_drawn = "AND(ISNUMBER(chart_c),chart_rows>0)"
    page.row("M2", [f"=IF({is_drawn},{_across('chart_c')},0)", f"=IF({is_drawn},0,{_OFF})"], {})
    page.row("M3", ["=M2", f"=IF({is_drawn},1,{_OFF})"], {})
    page.row("M4", [0, 0], {})
    page.row("M5", [1, 0], {})
    title = (
        f'{shown("measure", 0)}&" with its 95% interval"&IF(chart_is_log=1,", on a log axis","")'
        '&IF(ISNUMBER(chart_c),". Dashed: c","")'
    )
    page.put("K14", f'=IF(chart_rows=0," ",{title})', {})
    page.row("L14", ["=UPPER(LEFT(K14,1))&MID(K14,2,200)", 0.5, -0.035], {})
    studies = f"COUNTIF(Z2:Z{ROWS.height},shown_pool)"
    page.put(
        "L15",
        f'=IF(chart_rows=0,"Nothing to chart: see the sheet Overview",shown_name'
        f'&IF({studies}>{CHARTED_ROWS}," (showing {CHARTED_ROWS} of "&{studies}&")",""))',
        {},
    )


def _ticks(page: Page) -> None:
    """Round values: even steps, or for ratios far apart 1, 2, 5, 10, or else powers of ten."""
    for count, row in enumerate(TICKS):
        even = f"ROUND((INT(chart_low/chart_step)+{count})*chart_step,14)"
        third = f"(INT(3*chart_start)+{count})"
        by_thirds = f"10^INT({third}/3)*CHOOSE(MOD({third},3)+1,1,2,5)"
        decades = "(INT(chart_span/7)+1)"
        by_decades = f"10^((INT(chart_start/{decades})+{count})*{decades})"
        is_inside = f"AND(chart_rows>0,L{row}>=chart_low,L{row}<=chart_high)"
        page.row(
            f"L{row}",
            [
                f"=IF(chart_is_log*chart_span<0.9,{even},"
                f"IF(chart_span<2.5,{by_thirds},{by_decades}))",
                f'=IF({is_inside},L{row}&""," ")',
                f"=IF({is_inside},{_across(f'L{row}')},0)",
                f"=IF({is_inside},0,{_OFF})",
            ],
            {},
        )


def _chart(page: Page, hidden: Page) -> None:
    def whiskers(first: int, last: int) -> look.Whiskers:
        return look.Whiskers(*(hidden.series(f"{each}{first}:{each}{last}") for each in "POQR"))

    def label(row: int, columns: str, position: str, marker: Any = None) -> None:
        """Text beside a point: a series' name, which Calc too keeps live."""
        name, x, y = (hidden.series(f"{column}{row}") for column in columns)
        font = {"name": look.FONT, "size": 10, "color": look.INK}
        chart.add_series(
            {
                "name": name,
                "categories": x,
                "values": y,
                "marker": marker or {"type": "none"},
                "data_labels": {"series_name": True, "position": position, "font": font},
            }
        )

    chart = page.book.workbook.add_chart({"type": "scatter"})
    look.add_forest_rows(chart, whiskers(FIRST, LAST - 2), whiskers(LAST - 1, LAST))
    look.add_line(chart, "c", hidden.series("M2:M3"), hidden.series("N2:N3"), look.GREY, True)
    look.add_line(chart, "Axis", hidden.series("M4:M5"), hidden.series("N4:N5"), look.GREY)
    for row in range(FIRST, LAST + 1):
        label(row, "SUO", "right")
        label(row, "TVO", "right")
    grey = {"color": look.GREY}
    for row in TICKS:
        label(row, "MNO", "below", {"type": "circle", "size": 5, "fill": grey, "border": grey})
    label(14, "LMN", "below")
    unseen = {"visible": False, "major_gridlines": {"visible": False}}
    chart.set_x_axis({"min": _LEFT, "max": _RIGHT, **unseen})
    chart.set_y_axis({"min": -0.09, "max": 1, **unseen})
    look.finish(chart, "", 640, 780, legend=False)
    chart.set_title({"none": True})  # Calc would not keep it live, so it stands in a cell
    chart.set_plotarea({"layout": {"x": 0.01, "y": 0.01, "width": 0.98, "height": 0.98}})
    chart.show_hidden_data()
    title = {**styles.TITLE, "font_size": 16, "shrink": True}
    page.put("A1", hidden.series("L15"), title, height=26)
    page.place("A2", chart, "A forest chart of each study's result and the pooled ones")
