"""The ratio step by step, and the way from it to a decision."""

from lrstar_templates import steps, styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.steps import BOLD_RATIO, BOLD_VALUE, Step, called, once

HAS_DATA = "data_are_given"
NEEDS_DATA = "Fill in the five data on the sheet Exercise, with σ above 0 and a whole number for n."
_HAS_PRIOR, _HAS_LOSSES, _HAS_ALPHA = "prior_is_given", "losses_are_given", "alpha_is_given"
_HAS_ALL = f"{HAS_DATA}*{_HAS_PRIOR}*{_HAS_LOSSES}"
_COLUMNS = "BCDFG"
_DATA = "sample_mean,mean_h1,mean_h0,sigma,sample_size"
_STAKES = "prior_h1,loss_i,loss_ii"

_EVIDENCE = (
    Step("Standard error", "sigma/SQRT(sample_size)", "σ ÷ √n", "standard_error"),
    *(
        Step(
            f"z under {each}",
            f"(sample_mean-mean_{each.lower()})/standard_error",
            f"(sample mean − {each}'s mean) ÷ standard error",
            f"z_{each.lower()}",
        )
        for each in ("H1", "H0")
    ),
    *(
        Step(
            f"Likelihood of {each}",
            f"NORM.DIST(sample_mean,mean_{each.lower()},standard_error,FALSE)",
            f"the height of {each}'s curve at the sample mean",
            f"likelihood_{each.lower()}",
            styles.RATIO,
        )
        for each in ("H1", "H0")
    ),
    Step(
        "Likelihood ratio, by hand",
        "likelihood_h1/likelihood_h0",
        "likelihood of H1 ÷ likelihood of H0",
        "ratio_by_hand",
        BOLD_RATIO,
    ),
    called(
        "Likelihood ratio, in one step",
        f"LR_12({_DATA})",
        "the sheet Wingspans works through its formula",
        "ratio",
        BOLD_RATIO,
    ),
    called(
        "Its natural log",
        f"LR_12({_DATA},TRUE)",
        "above 0 favours H1, and below 0 favours H0",
        "log_ratio",
        styles.THREE_PLACES,
    ),
)
_PRIOR_ODDS = Step(
    "Prior odds",
    "prior_h1/(1-prior_h1)",
    "P(H1) ÷ P(H0), before the data",
    "odds_before",
    styles.RATIO,
)
_POSTERIOR = (
    Step(
        "Posterior odds",
        "EXP(log_ratio)*odds_before",
        "likelihood ratio × prior odds",
        "odds_after",
        BOLD_RATIO,
    ),
    called(
        "Posterior probability of H1",
        "POSTERIOR(log_ratio,prior_h1,TRUE)",
        "posterior odds ÷ (1 + posterior odds)",
        "posterior_h1",
        {**styles.PERCENT, **styles.STRONG},
    ),
)
_RISKS = tuple(
    called(
        f"Risk of deciding {choice}",
        f"INDEX(BAYESRISK(log_ratio,{_STAKES},TRUE),1,{place})",
        f"type {error} loss × posterior probability of {other}",
        f"risk_{choice.lower()}",
        styles.THREE_PLACES,
    )
    for choice, place, error, other in (("H1", 2, "I", "H0"), ("H0", 1, "II", "H1"))
)
_DECISION = called(
    "Decision",
    f"BAYESDECIDE(log_ratio,{_STAKES},TRUE)",
    "the one with the smaller risk; a tie keeps H0",
    "decision",
    BOLD_VALUE,
)
_THRESHOLD = called(
    "Threshold",
    f"BAYESTHRESHOLD({_STAKES})",
    "(type I loss ÷ type II loss) ÷ prior odds",
    "threshold",
)
_WHAT_THE_THRESHOLD_IS = (
    "The threshold is the likelihood ratio at which the two risks are equal. It comes from your "
    "prior and losses alone, so you can fix it before you see any data. Decide H1 when the ratio "
    "is above it. The slides print this rule with the two losses swapped."
)
_IN_WORDS = (
    'IF(decision="H1","Reject H0: treat the colony as the mimic.","Keep H0: treat the '
    'colony as the model.")'
    '&" The probability that it is the mimic is "&IF(posterior_h1<0.001,"under 0.1",'
    'IF(posterior_h1>0.999,"over 99.9",FIXED(100*posterior_h1,1)))&"%"'
    '&IF((decision="H1")=(posterior_h1>0.5),", and",", but the two errors do not cost the '
    'same, and")'
    '&" this choice has an expected loss of "&FIXED(MIN(risk_h0,risk_h1),3)&" against "'
    '&FIXED(MAX(risk_h0,risk_h1),3)&"."'
)


def draw(book: Book) -> None:
    page = Page(book, "Solution", [2, 30, 13, 15, 14, 14, 76])
    page.head(
        "From the data to a decision",
        "The data come from the sheet Exercise. The prior and the losses are yours to change.",
    )
    _readiness(page)
    page.section(page.across(5), "1. The evidence")
    steps.write(page, 6, HAS_DATA, _EVIDENCE, _COLUMNS)
    _belief(page)
    _decision(page)
    _beside_the_classical_test(page)


def _readiness(page: Page) -> None:
    steps.define_ready(page, "A5", HAS_DATA, _DATA, "sigma>0", steps.is_count("sample_size"))
    steps.define_ready(page, "A6", _HAS_PRIOR, "prior_h1", "prior_h1>0", "prior_h1<1")
    steps.define_ready(page, "A7", _HAS_LOSSES, "loss_i,loss_ii", "loss_i>0", "loss_ii>0")
    steps.define_ready(page, "A8", _HAS_ALPHA, "alpha", "alpha>0", "alpha<1")
    words = "A datum on the sheet Exercise, or a yellow cell here, is empty or out of bounds."
    steps.prompt(page, page.across(4), f"{_HAS_ALL}*{_HAS_ALPHA}", words)


def _belief(page: Page) -> None:
    page.section(
        page.across(14), "2. What to believe: posterior odds = likelihood ratio × prior odds"
    )
    page.put("B15", "Prior probability of H1", styles.LABEL)
    page.ask("C15", 0.5, "prior_h1", styles.PROBABILITY)
    page.put("D15:F15", "how likely the mimic was, before you measured", styles.REMARK)
    steps.write(page, 16, _HAS_PRIOR, [_PRIOR_ODDS], _COLUMNS)
    steps.write(page, 17, f"{HAS_DATA}*{_HAS_PRIOR}", _POSTERIOR, _COLUMNS)


def _decision(page: Page) -> None:
    page.section(page.across(19), "3. What to do: take the smaller risk, or expected loss")
    page.row(
        "B20", ["Loss", "H1 is true", "H0 is true"], [styles.HEADING, *[styles.NUMBER_HEADING] * 2]
    )
    page.row("B21", ["Decide H1", 0], [styles.LABEL, styles.VALUE])
    page.ask("D21", 1, "loss_i", styles.ABOVE_ZERO)
    page.put("E21:G21", "A type I error calls the model a mimic.", styles.REMARK)
    page.put("B22", "Decide H0", styles.LABEL)
    page.ask("C22", 30, "loss_ii", styles.ABOVE_ZERO)
    page.put("D22", 0, styles.VALUE)
    page.put("E22:G22", "A type II error misses a mimic.", styles.REMARK)
    steps.write(page, 23, _HAS_ALL, [*_RISKS, _DECISION], _COLUMNS)
    page.put(page.across(26), once(_HAS_ALL, _IN_WORDS), styles.FINDING, "decision_in_words", 36)

    page.section(page.across(27), "4. The same decision, from a threshold")
    steps.write(page, 28, f"{_HAS_PRIOR}*{_HAS_LOSSES}", [_THRESHOLD], _COLUMNS)
    beats = Step(
        "Is the likelihood ratio above it?",
        'IF(decision="H1","yes: H1",IF(decision="H0","no: H0",decision))',
        "this always agrees with the smaller risk",
        style=BOLD_VALUE,
    )
    steps.write(page, 29, _HAS_ALL, [beats], _COLUMNS)
    page.put(page.across(30), _WHAT_THE_THRESHOLD_IS, styles.FINDING, height=36)


def _beside_the_classical_test(page: Page) -> None:
    page.section(page.across(31), "5. Beside the classical test")
    page.put("B32", "Rule", styles.HEADING)
    page.row(
        "C32", ["Decision", "Cut-off mean", "Type I rate", "Type II rate"], styles.NUMBER_HEADING
    )
    ready, toward_h1 = f"{HAS_DATA}*{_HAS_ALPHA}", "IF(mean_h1<mean_h0,-1,1)"
    decision = once(ready, f'IF({toward_h1}*(sample_mean-classical_cutoff)>0,"H1","H0")')
    page.row("B33", ["Classical: fix the type I rate", decision], [styles.LABEL, styles.VALUE])
    cutoff = f"mean_h0-{toward_h1}*NORM.S.INV(alpha)*standard_error"
    page.put("D33", once(ready, cutoff), styles.THREE_PLACES, "classical_cutoff")
    page.put("E33", 0.05, {**styles.PERCENT, **styles.INPUT}, "alpha")
    page.sheet.data_validation("E33", dict(styles.PROBABILITY))
    missed = f"NORM.S.DIST({toward_h1}*(classical_cutoff-mean_h1)/standard_error,TRUE)"
    page.put("F33", once(ready, missed), styles.PERCENT)

    call = f"BAYESCUTOFF(mean_h1,mean_h0,sigma,sample_size,{_STAKES})"
    page.row("B34", ["Bayes: least expected loss", "=decision"], [styles.LABEL, styles.VALUE])
    page.row(
        "D34",
        [once(_HAS_ALL, f"INDEX({call},1,{place})", "none") for place in (1, 2, 3)],
        [styles.THREE_PLACES, styles.PERCENT, styles.PERCENT],
    )
    page.cite("G34", call)
    page.book.define("bayes_cutoff", page.reference("D34"))
    note = (
        "Both rules reject H0 when the sample mean lies on H1's side of the cut-off. "
        "They differ only in where they put it."
    )
    page.put(page.across(35), note, styles.NOTE, height=24)
