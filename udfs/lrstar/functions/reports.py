"""One study in words"""

import math
from typing import Any, NamedTuple, TypeAlias

from lrstar import phrases
from lrstar.functions.declaration import Example, Kind, declare
from lrstar.phrases import from_log, percent, rounded, typed
from lrstar.stats import decision, normal
from lrstar.stats.arithmetic import expit, logit

Number: TypeAlias = Any  # a numpy scalar: a float to the wording, an array to the mathematics
Lines: TypeAlias = list[tuple[str, float | str]]

# Where a range does not spill, only this cell shows, so it must not read as the decision.
_FIRST_LABEL = "What H1 says"


class _Stakes(NamedTuple):
    prior_h1: Number
    loss_i: Number
    loss_ii: Number


@declare(
    Example(
        "INDEX(LR_REPORT(9.1, 7, 10, 3, 16, 0.5, 1, 30), 12, 2)",
        "H1",
        "The decision alone. Type LR_REPORT(...) for the whole report.",
    ),
    kind=Kind.REPORT,
)
def lr_report(
    mean: Number,
    mu1: Number,
    mu2: Number,
    sigma: Number,
    n: Number,
    prior_h1: Number,
    loss_i: Number,
    loss_ii: Number,
) -> Lines:
    """A two-column report on H1 (on top: the mean is mu1) against H0 (it is mu2): the evidence, the
    decision, why, and what would change it."""
    log_lr: Number = normal.log_lr(mean, mu1, mu2, sigma, n)
    stakes = _Stakes(prior_h1, loss_i, loss_ii)
    if abs(log_lr) <= decision.TIE:
        finding = f"equally likely under a mean of {typed(mu1)} and a mean of {typed(mu2)}"
        evidence = "The data favour neither hypothesis."
    else:
        better, worse = (mu1, mu2) if log_lr > 0 else (mu2, mu1)
        finding = (
            f"{from_log(abs(log_lr))} times as likely under a mean of {typed(better)} "
            f"as under a mean of {typed(worse)}"
        )
        favoured = "H1" if log_lr > 0 else "H0"
        evidence = f"This is {phrases.strength(log_lr)} evidence for {favoured}."
    weighed = _decision_lines(log_lr, stakes, h1="H1", rival="H0")
    return [
        (_FIRST_LABEL, f"The mean is {typed(mu1)}."),
        ("What H0 says", f"The mean is {typed(mu2)}."),
        ("Data", _data(mean, sigma, n)),
        ("Likelihood ratio, H1 over H0", _ratio(log_lr)),
        ("Evidence", f"The data are {finding}. {evidence}"),
        *weighed,
        (
            "To quote",
            f"The data (n = {typed(n)}) are {finding}. "
            f"{_update(log_lr, prior_h1, f'of {typed(mu1)}')} {_verdict(weighed)}",
        ),
    ]


@declare(
    Example(
        "INDEX(LRSTAR_REPORT(9.1, 10, 3, 16), 15, 2)",
        "below 10",
        "The decision alone. Type LRSTAR_REPORT(...) for the whole report.",
    ),
    kind=Kind.REPORT,
)
def lrstar_report(
    mean: Number,
    c: Number,
    sigma: Number,
    n: Number,
    side: Number,
    prior_h1: Number,
    loss_i: Number,
    loss_ii: Number,
) -> Lines:
    """A two-column report on H1 (on top: the mean is below c, or above it if side is "greater")
    against the other side: LR*, its p-value, the decision, why, and what would change it."""
    z: Number = normal.z_score(mean, c, sigma, n)
    log_lr: Number = normal.log_lrstar(z, side)
    p_value = float(normal.p_value(z, side))
    below, above = f"below {typed(c)}", f"above {typed(c)}"
    h1, rival = (below, above) if side < 0 else (above, below)
    if z == 0:
        evidence = f"The sample mean is exactly {typed(c)}, so the data favour neither side."
        caution = "An LR* of 1 points neither way."
    else:
        evidence = f"LR* favours a mean {below if z < 0 else above}, {from_log(abs(log_lr))} to 1."
        caution = (
            f"LR* is bold. If the true mean is close to {typed(c)}, the chance of an LR* this "
            f"large for the wrong side is {percent(float(normal.tail_beyond(z)))}."
        )
    weighed = _decision_lines(log_lr, _Stakes(prior_h1, loss_i, loss_ii), h1, rival)
    p_text = f"= {p_value:.3g}" if p_value > 1e-300 else "< 1e-300"
    return [
        (_FIRST_LABEL, f"The mean is {h1}."),
        ("What its rival says", f"The mean is {rival}."),
        ("Data", _data(mean, sigma, n)),
        ("z-score", float(z) if math.isfinite(z) else "beyond any number"),
        ("LR*, H1 over its rival", _ratio(log_lr)),
        ("One-sided p-value, small if H1 is favoured", p_value),
        ("Evidence", evidence),
        ("Caution", caution),
        *weighed,
        (
            "To quote",
            f"For a mean {h1}, LR* is {from_log(log_lr)} "
            f"(z = {rounded(z)}, one-sided p {p_text}). {_update(log_lr, prior_h1, h1)} "
            f"{_verdict(weighed)}",
        ),
    ]


def _decision_lines(log_lr: Number, stakes: _Stakes, h1: str, rival: str) -> Lines:
    """From the prior to the decision, which is called `h1` or `rival`."""
    log_odds: Number = decision.log_odds(log_lr, stakes.prior_h1)
    risk_rival, risk_h1 = map(float, decision.risks(log_lr, *stakes))
    for_h1 = bool(decision.chooses_h1(log_lr, *stakes))
    chosen, other = (h1, rival) if for_h1 else (rival, h1)
    if abs(log_lr - decision.log_threshold(*stakes)) <= decision.TIE:
        why = f'Both choices have the same expected loss, and a tie goes to "{rival}".'
    else:
        smaller, larger = map(rounded, sorted((risk_rival, risk_h1)))
        margin = "though only just" if smaller == larger else f"{smaller} against {larger}"
        why = f'Deciding "{chosen}" has the smaller expected loss, {margin}.'
        if for_h1 != (log_lr > 0) and abs(log_lr) > decision.TIE:
            why += f" The data lean the other way, but {_outweighing(stakes, for_h1)} them."
    turning = decision.turning_log_odds(log_lr, stakes.loss_i, stakes.loss_ii)
    return [
        ("Prior probability of H1", float(stakes.prior_h1)),
        ("Prior odds of H1", _ratio(logit(stakes.prior_h1))),
        ("Posterior odds of H1", _ratio(log_odds)),
        ("Posterior probability of H1", float(expit(log_odds))),
        (f'Expected loss of deciding "{rival}"', risk_rival),
        (f'Expected loss of deciding "{h1}"', risk_h1),
        ("Decision", chosen),
        ("Why", why),
        (
            "A prior that would change it",
            f'It would be "{other}" with {_prior_past(turning, "below" if for_h1 else "above")}.',
        ),
        (
            "Losses that would change it",
            f'Deciding "{rival}" by mistake costs {typed(stakes.loss_ii)}, and "{h1}" by mistake '
            f"{typed(stakes.loss_i)}. {_loss_past(log_odds, stakes.loss_i, for_h1, other)}",
        ),
    ]


def _loss_past(log_odds: Number, loss_i: Number, for_h1: bool, other: str) -> str:
    if math.isinf(log_odds):
        return "No other costs would change the decision."
    turning = from_log(math.log(loss_i) - log_odds)  # the loss_ii at which the risks are equal
    past = "less" if for_h1 else "more"
    return f'If the first mistake cost {past} than {turning}, you would decide "{other}".'


def _outweighing(stakes: _Stakes, for_h1: bool) -> str:
    toward = 1 if for_h1 else -1
    prior, losses = (
        toward * (stakes.prior_h1 - 0.5) > 0,
        toward * (stakes.loss_ii - stakes.loss_i) > 0,
    )
    if prior and losses:
        return "the prior and the losses outweigh"
    return "the prior outweighs" if prior else "the losses outweigh"


def _prior_past(log_odds: Number, past: str) -> str:
    if abs(log_odds) < 6:
        return f"a prior probability of H1 {past} {rounded(float(expit(log_odds)))}"
    # Such a probability would round to 0 or 1.
    return f"prior odds of H1 {past} {from_log(log_odds)} to 1"


def _data(mean: float, sigma: float, n: float) -> str:
    se = rounded(sigma / math.sqrt(n))
    return f"A sample mean of {typed(mean)} from n = {typed(n)}, with standard error {se}."


def _update(log_lr: Number, prior_h1: Number, claim: str) -> str:
    before, after = percent(prior_h1), percent(float(decision.posterior(log_lr, prior_h1)))
    return f"The probability of a mean {claim} goes from {before} to {after}."


def _verdict(weighed: Lines) -> str:
    return f'The Bayes decision is "{dict(weighed)["Decision"]}".'


def _ratio(log_value: Number) -> float | str:
    return math.exp(log_value) if abs(log_value) < phrases.LARGEST_LOG else from_log(log_value)
