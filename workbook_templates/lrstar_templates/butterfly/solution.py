"""The ratio step by step, and the way from it to a decision."""

from lrstar_templates import styles
from lrstar_templates.book import Book
from lrstar_templates.page import Page

_STEPS = (
    ("Standard error", "σ ÷ √n", "=sigma/SQRT(sample_size)", "standard_error", styles.THREE_PLACES),
    (
        "z under H1",
        "(mean − H1's mean) ÷ standard error",
        "=(sample_mean-mean_h1)/standard_error",
        "z_h1",
        styles.THREE_PLACES,
    ),
    (
        "z under H0",
        "(mean − H0's mean) ÷ standard error",
        "=(sample_mean-mean_h0)/standard_error",
        "z_h0",
        styles.THREE_PLACES,
    ),
    (
        "Likelihood of H1",
        "normal density at the sample mean",
        "=NORM.DIST(sample_mean,mean_h1,standard_error,FALSE)",
        "likelihood_h1",
        styles.RATIO,
    ),
    (
        "Likelihood of H0",
        "normal density at the sample mean",
        "=NORM.DIST(sample_mean,mean_h0,standard_error,FALSE)",
        "likelihood_h0",
        styles.RATIO,
    ),
    (
        "Likelihood ratio, by hand",
        "likelihood of H1 ÷ likelihood of H0",
        '=IFERROR(likelihood_h1/likelihood_h0,"out of range")',
        "ratio_by_hand",
        {**styles.RATIO, **styles.STRONG},
    ),
    (
        "Likelihood ratio, in one step",
        "LR_12(mean, H1's, H0's, σ, n)",
        '=IFERROR(LR_12(sample_mean,mean_h1,mean_h0,sigma,sample_size),"out of range")',
        "ratio",
        {**styles.RATIO, **styles.STRONG},
    ),
    (
        "Its natural log",
        "LR_12(…, TRUE), which never overflows",
        "=LR_12(sample_mean,mean_h1,mean_h0,sigma,sample_size,TRUE)",
        "log_ratio",
        styles.THREE_PLACES,
    ),
)
_STAKES = "prior_h1,loss_i,loss_ii"


def draw(book: Book) -> None:
    page = Page(book, "Solution", [2, 28, 13, 36, 3, 30, 13, 13])
    page.head(
        "From the data to a decision",
        "The data come from the sheet Exercise. The prior and the losses are yours to change.",
    )
    page.section("B4:D4", "1. The evidence")
    for row, (label, how, formula, name, style) in enumerate(_STEPS, 5):
        page.put(f"B{row}", label, styles.LABEL)
        page.put(f"C{row}", formula, style, name)
        page.put(f"D{row}", how, styles.REMARK)
    _stakes(page)
    _decision(page)
    _beside_the_classical_test(page)


def _stakes(page: Page) -> None:
    page.section("F4:H4", "2. What you believe, and what errors cost")
    page.put("F5:G5", "Prior probability of H1, the mimic", styles.LABEL)
    page.ask("H5", 0.5, "prior_h1", styles.PROBABILITY)
    page.put("F6:G6", "Prior odds", styles.LABEL)
    page.put("H6", "=prior_h1/(1-prior_h1)", styles.RATIO)
    page.put("F7:G7", "Posterior probability of H1 (POSTERIOR)", {**styles.LABEL, **styles.STRONG})
    page.put(
        "H7",
        "=POSTERIOR(log_ratio,prior_h1,TRUE)",
        {**styles.PERCENT, **styles.STRONG},
        "posterior_h1",
    )
    page.row(
        "F9", ["Loss", "H0 is true", "H1 is true"], [styles.HEADING, *[styles.NUMBER_HEADING] * 2]
    )
    page.row("F10", ["Decide H0", 0], [styles.LABEL, styles.VALUE])
    page.ask("H10", 30, "loss_ii", styles.ABOVE_ZERO)
    page.put("F11", "Decide H1", styles.LABEL)
    page.ask("G11", 1, "loss_i", styles.ABOVE_ZERO)
    page.put("H11", 0, styles.VALUE)


def _decision(page: Page) -> None:
    page.section(page.across(14), "3. The decision")
    for place in (1, 2):
        risk = f"=INDEX(BAYESRISK(log_ratio,{_STAKES},TRUE),1,{place})"
        page.put(f"C{14 + place}", risk, styles.THREE_PLACES)
    lines = (
        ("Risk of deciding H0", "BAYESRISK: type II loss × P(H1)", "risk_h0"),
        ("Risk of deciding H1", "BAYESRISK: type I loss × P(H0)", "risk_h1"),
        ("The ratio that H1 must beat", "BAYESTHRESHOLD", "threshold"),
        ("Decision", "BAYESDECIDE: the smaller risk", "decision"),
    )
    for row, (label, how, name) in enumerate(lines, 15):
        page.put(f"B{row}", label, styles.LABEL)
        page.put(f"D{row}", how, styles.REMARK)
        page.book.define(name, page.reference(f"C{row}"))
    page.put("C17", f"=BAYESTHRESHOLD({_STAKES})", styles.RATIO)
    page.put("C18", f"=BAYESDECIDE(log_ratio,{_STAKES},TRUE)", {**styles.VALUE, **styles.STRONG})
    in_words = (
        '=IF(decision="H1","Reject H0: treat the colony as the mimic.","Keep H0: treat the '
        'colony as the model.")'
        '&" The probability that it is the mimic is "&IF(posterior_h1<0.001,"under 0.1",'
        'IF(posterior_h1>0.999,"over 99.9",FIXED(100*posterior_h1,1)))&"%"'
        '&IF((decision="H1")=(posterior_h1>0.5),", and",", but the two errors do not cost the '
        'same, and")'
        '&" this choice has an expected loss of "&FIXED(MIN(risk_h0,risk_h1),3)&" against "'
        '&FIXED(MAX(risk_h0,risk_h1),3)&"."'
    )
    page.put("F15:H18", in_words, styles.FINDING, "decision_in_words")


def _beside_the_classical_test(page: Page) -> None:
    page.section(page.across(20), "4. Beside the classical test")
    page.row("B21", ["Rule", "Decision"], [styles.HEADING, styles.NUMBER_HEADING])
    page.put("D21:E21", "How it sets its cut-off", {**styles.HEADING, "indent": 1})
    page.row(
        "F21", ["Cut-off for the sample mean", "Type I rate", "Type II rate"], styles.NUMBER_HEADING
    )
    rates = [styles.THREE_PLACES, styles.PERCENT, styles.PERCENT]
    toward_h1 = "IF(mean_h1<mean_h0,-1,1)"
    page.row(
        "B22",
        ["Classical test", f'=IF({toward_h1}*(sample_mean-classical_cutoff)>0,"H1","H0")'],
        [styles.LABEL, styles.VALUE],
    )
    page.put("D22:E22", "to fix the type I rate", styles.REMARK)
    page.put(
        "F22",
        f"=mean_h0+{toward_h1}*NORM.S.INV(1-alpha)*standard_error",
        rates[0],
        "classical_cutoff",
    )
    page.put("G22", 0.05, {**rates[1], **styles.INPUT}, "alpha")
    page.sheet.data_validation("G22", dict(styles.PROBABILITY))
    page.put(
        "H22", f"=NORM.S.DIST({toward_h1}*(classical_cutoff-mean_h1)/standard_error,TRUE)", rates[2]
    )
    page.row("B23", ["Bayes rule", "=decision"], [styles.LABEL, styles.VALUE])
    page.put("D23:E23", "BAYESCUTOFF: for the least expected loss", styles.REMARK)
    page.array(
        "F23:H23",
        f'=IFERROR(BAYESCUTOFF(mean_h1,mean_h0,sigma,sample_size,{_STAKES}),"none")',
        rates,
    )
    page.book.define("bayes_cutoff", page.reference("F23"))
    note = (
        "Both rules reject H0 when the sample mean lies on H1's side of the cut-off. "
        "They differ only in where they put it."
    )
    page.put(page.across(24), note, styles.NOTE, height=24)
