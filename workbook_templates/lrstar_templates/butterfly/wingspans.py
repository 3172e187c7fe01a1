"""The slides' closed form of the ratio, and its sum over the raw data."""

from lrstar_templates import steps, styles
from lrstar_templates.book import Book
from lrstar_templates.butterfly.solution import HAS_DATA
from lrstar_templates.page import Page
from lrstar_templates.steps import BOLD_RATIO, Step, once

MOST_WINGSPANS = 60  # as many as print on a page
_TOP = 7
_LAST = _TOP + MOST_WINGSPANS - 1
_HAS_MODEL = "species_are_given"
_READY = "wingspans_are_given"
_LISTED = f"IF({_READY},wingspan_count<={MOST_WINGSPANS},FALSE)"
_COLUMNS = "GHIIJ"

_SHARED = (
    Step(
        "Butterflies, n",
        "IF(own_count>0,own_count,sample_size)",
        "",
        "wingspan_count",
        styles.digits("#,##0"),
    ),
    Step(
        "Their mean, x̄",
        "IF(own_count>0,AVERAGE(own_wingspans),sample_mean)",
        "",
        "wingspan_mean",
    ),
    Step(
        "The factor",
        "(mean_h1-mean_h0)/(2*sigma^2)",
        "(μ1 − μ0) ÷ (2σ²)",
        "wingspan_factor",
        styles.digits("#,##0.0000"),
    ),
)
_BY_SUM = (
    Step("Sum of the terms", f"SUM(E{_TOP}:E{_LAST})", "Σ(2x − μ1 − μ0)", "sum_of_terms"),
    Step("Log of the ratio", "wingspan_factor*sum_of_terms", "factor × sum", "log_by_sum"),
    Step("Likelihood ratio", "EXP(log_by_sum)", "EXP of the log", "ratio_by_sum", BOLD_RATIO),
)
_BY_MEAN = (
    Step(
        "The same sum",
        "wingspan_count*(2*wingspan_mean-mean_h1-mean_h0)",
        "n(2x̄ − μ1 − μ0)",
        "sum_by_mean",
    ),
    Step("Log of the ratio", "wingspan_factor*sum_by_mean", "factor × sum", "log_by_mean"),
    Step("Likelihood ratio", "EXP(log_by_mean)", "EXP of the log", "ratio_by_mean", BOLD_RATIO),
    Step(
        "In one step",
        "LR_12(wingspan_mean,mean_h1,mean_h0,sigma,wingspan_count)",
        "",
        "ratio_of_wingspans",
        BOLD_RATIO,
    ),
)
_SOURCE = (
    '=IF(COUNTA(own_wingspans)>own_count,"One of your wingspans is not a number.",'
    f'IF({_READY}=0,"A datum on the sheet Exercise is empty or out of bounds.",'
    'IF(own_count>0,"These are your own wingspans. The other sheets still use the mean and n on '
    f'the sheet Exercise.",IF(sample_size>{MOST_WINGSPANS},"There is room to list {MOST_WINGSPANS} '
    'wingspans, so only the closed form is worked out.","These wingspans are made up, to have the '
    'mean and n on the sheet Exercise. Type your own in the yellow cells to replace them all."))))'
)


def draw(book: Book) -> None:
    page = Page(book, "Wingspans", [2, 10, 12, 14, 16, 3, 22, 13, 30], landscape=False)
    page.head(
        "The ratio from the raw data",
        "Likelihood ratio = exp[ (μ1 − μ0) ÷ (2σ²) × Σ(2x − μ1 − μ0) ], where μ1 is H1's mean and "
        "μ0 is H0's.",
    )
    page.put(page.across(4), _SOURCE, styles.FINDING, "wingspan_source", 36)
    book.define("own_wingspans", page.reference(f"C{_TOP}:C{_LAST}"))
    page.put("A5", "=COUNT(own_wingspans)", styles.UNSEEN, "own_count")
    steps.define_ready(page, "A6", _HAS_MODEL, "mean_h1,mean_h0,sigma", "sigma>0")
    ready = f"=IF(COUNTA(own_wingspans)>own_count,0,IF(own_count>0,{_HAS_MODEL},{HAS_DATA}))"
    page.put("A7", ready, styles.UNSEEN, _READY)
    _list(page)

    page.section("G5:I5", "What both ways need")
    steps.write(page, 6, _READY, _SHARED, _COLUMNS)
    page.put("G10:I10", "One wingspan at a time", styles.SECTION)
    steps.write(page, 11, _LISTED, _BY_SUM, _COLUMNS)
    page.put("G15:I15", "The closed form, from the mean", styles.SECTION)
    steps.write(page, 16, _READY, _BY_MEAN, _COLUMNS)
    page.cite("G20:I20", "LR_12(x̄, μ1, μ0, σ, n)")
    page.put(
        "G22:I26",
        "Each wingspan pulls the ratio towards the species whose mean it is nearer. The terms add "
        "up to n(2x̄ − μ1 − μ0), so any wingspans with the same mean and n give the same ratio. "
        "That is why the exercise gives you only the mean.",
        styles.FINDING,
    )


def _list(page: Page) -> None:
    page.section("B5:E5", "The wingspans")
    page.row("B6", ["Butterfly", "Your own", "Wingspan, x", "2x − μ1 − μ0"], styles.NUMBER_HEADING)
    for number, row in enumerate(range(_TOP, _LAST + 1), 1):
        page.put(f"B{row}", number, styles.VALUE)
        page.put(f"C{row}", None, styles.INPUT)
        # Evenly spaced quantiles are symmetric, so their mean is the sample's exactly.
        made_up = f"sample_mean+sigma*NORM.S.INV((B{row}-0.5)/sample_size)"
        used = f'IF(own_count>0,IF(ISNUMBER(C{row}),C{row},""),IF(B{row}>sample_size,"",{made_up}))'
        term = once(f"ISNUMBER(D{row})", f"2*D{row}-mean_h1-mean_h0")
        page.row(f"D{row}", [once(_LISTED, used), term], styles.TWO_PLACES)
    page.sheet.data_validation(f"C{_TOP}:C{_LAST}", dict(styles.ANY_NUMBER))
