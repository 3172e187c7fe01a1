"""The first sheet: the settings, and one pooled result in full."""

from functools import partial

from lrstar.studies.describe.findings import MODEL_NAMES
from lrstar.studies.status import OK
from lrstar_templates import styles
from lrstar_templates.page import Page
from lrstar_templates.studies.calculation import LINES, shown
from lrstar_templates.studies.pasting import MOST_STUDIES
from lrstar_templates.studies.settings import SETTINGS
from lrstar_templates.studies.wording import FORMATS, HEADINGS, displayed

WIDTHS: list[float] = [2, 10, 13, 42, 2, 22, 29, 29]
_POOLED = (
    *("studies", "measure", "result", "result_lower", "result_upper"),
    *("prediction_lower", "prediction_upper", "i2"),
    *("h1_star", "lrstar", "p_one_sided", "posterior_star", "decision_star"),
    *("lr12", "evidence", "posterior", "decision", "effect", "effect_se"),
)
_STORED_NAMES = {"result": "estimate"}  # as users' formulas know it
_NAMES_ROW = 150  # of the hidden sheet


def draw_settings(page: Page) -> None:
    page.head(
        "Weigh a table of studies",
        f"Clear the sheet Studies and paste up to {MOST_STUDIES:,} of your own at A1, with their "
        "headers. The sheet Summary says what they show, and how firm it is.",
    )
    page.section("B5:D5", "Hypotheses and settings")
    page.row(
        "B6",
        ["Setting", "Value", "Meaning"],
        [styles.HEADING, styles.NUMBER_HEADING, {**styles.HEADING, "indent": 1}],
    )
    for row, (name, value, meaning, accepts) in enumerate(SETTINGS, 7):
        page.put(f"B{row}", name, styles.LABEL)
        page.ask(f"C{row}", value, f"setting_{name}", accepts)
        page.put(f"D{row}", meaning, styles.REMARK)
    after = 7 + len(SETTINGS)
    page.book.define("settings", page.reference(f"B7:C{after - 1}"))
    page.put(f"B{after}", "Show", {**styles.LABEL, **styles.STRONG})
    page.ask(f"C{after}", 1, "pool_to_show", styles.COUNT)
    page.put(f"D{after}", "Which No. of the sheet Pooled to show and chart.", styles.REMARK)


def draw_result(page: Page, hidden: Page) -> None:
    status = f'{shown("status", 0)}&""'
    page.put(
        page.across(4),
        f'=IF(pooling_problem<>"","{styles.CROSS} "&pooling_problem,"{styles.TICK} "'
        f'&{LINES.cell(1, 0)}&": "&{LINES.cell(1, 1)}&". "'
        '&IF(pools>1,pools&" outcomes or groups are on the sheet Pooled. ",'
        '"Read as: "&first_method&". ")'
        f'&IF({status}="{OK}","","Pooling: "&{status}&"."))',
        {**styles.FINDING, "font_size": 10},
        "reading",
        height=94,  # for the longest question; a merged cell does not grow
    )
    page.colour_marks(page.across(4))
    hidden.put(
        "B9",
        f'=IF(pools>1,"No. "&shown_pool&" of "&pools&": "&{shown("pool_name", 0)},'
        '"All studies pooled")',
        {},
        "shown_name",
    )
    page.section("F5:H5", "=shown_name")
    page.row("F6", ["", *MODEL_NAMES.values()], styles.NUMBER_HEADING)
    for row, name in enumerate(_POOLED, 7):
        weight = styles.STRONG if name == "result" else {}
        page.put(f"F{row}", HEADINGS[name], {**styles.LABEL, **weight})
        style = {**styles.digits(FORMATS.get(name, "General")), **weight, "shrink": True}
        for model, (key, column) in enumerate(zip(MODEL_NAMES, "GH", strict=True)):
            value = displayed(name, partial(shown, model=model))
            page.put(f"{column}{row}", f'=IF(pooling_problem="",{value},"")', style)
            # The names stand for all the studies, so one group of several must not fill them.
            hidden.put(
                f"{'AB'[model]}{_NAMES_ROW + row}",
                f'=IF(pools=1,{page.reference(f"{column}{row}")},"")',
                {},
                f"{key}_{_STORED_NAMES.get(name, name)}",
            )
