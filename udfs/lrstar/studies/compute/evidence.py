"""From effects and hypotheses to the result columns."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from lrstar import phrases
from lrstar.phrases import typed
from lrstar.stats import counts, decision, normal, student
from lrstar.stats.arithmetic import Flags, Floats
from lrstar.studies import threads
from lrstar.studies.columns import EFFECT_COLUMNS, FIXED_COLUMNS, RESULT_COLUMNS, STAR_COLUMNS
from lrstar.studies.shapes.form import Effects
from lrstar.studies.shapes.supplied import quantile
from lrstar.studies.status import Status, texts
from lrstar.studies.vocabulary.measures import Measure

_ONE: Any = np.float64(1)  # an effect is its own sample: n is 1, and sigma its SE


class Hypotheses(NamedTuple):
    """On the user's scale. Each is one number, or one for each row, or None if not known."""

    c: Any
    mu1: Any
    mu2: Any
    side: Any
    prior_h1: Any
    loss_i: Any
    loss_ii: Any


def evidence(
    measure: Measure, effects: Effects, hypotheses: Hypotheses, status: Status
) -> dict[str, Any]:
    """All result columns that apply, but for `method` and `status`."""
    no_df = np.full(len(effects.effect), np.nan)
    columns = {
        "effect": effects.effect,
        "effect_se": effects.se,
        "effect_df": no_df if effects.df is None else effects.df,
    }
    on_scale = map(measure.scale.from_effect, (effects.effect, *confidence_interval(effects)))
    columns |= zip(RESULT_COLUMNS, map(_finite, on_scale), strict=True)
    if hypotheses.c is not None:
        columns |= zip(STAR_COLUMNS, _one_sided(measure, effects, hypotheses, status), strict=True)
    if hypotheses.mu1 is not None:
        columns |= zip(FIXED_COLUMNS, _fixed(measure, effects, hypotheses, status), strict=True)
    return columns


def _one_sided(
    measure: Measure, effects: Effects, hypotheses: Hypotheses, status: Status
) -> tuple[Any, ...]:
    side, c = hypotheses.side, measure.scale.to_effect(hypotheses.c)
    effect = np.where(_crossed(effects, c, "c", status), np.nan, effects.effect)
    statistic, *numbers, decided, for_h1 = threads.by_rows(
        _star_numbers, effect, effects.se, effects.df, *hypotheses._replace(c=c)
    )

    def claim(c: float, side: float) -> str:
        return f"{'below' if side < 0 else 'above'} {typed(c)}"

    return (
        texts(
            ~np.isnan(statistic),
            lambda *h1: f"{measure.name} {claim(*h1)}",
            hypotheses.c,
            side,
        ),
        statistic,
        *numbers,
        texts(decided, claim, hypotheses.c, np.where(for_h1, side, -side)),
    )


def _star_numbers(effect: Floats, se: Floats, df: Floats | None, *given: Any) -> tuple[Any, ...]:
    """`given` are the hypotheses, with c on the effect's scale."""
    hypotheses = Hypotheses(*given)
    c, side = hypotheses.c, hypotheses.side
    statistic = np.where(np.isnan(side), np.nan, normal.z_score(effect, c, se, _ONE))
    log_lr = _by_df(
        df,
        lambda: normal.log_lrstar(statistic, side),
        lambda df: student.log_lrstar(effect, c, se, df, side),
    )
    tail = _by_df(
        df, lambda: normal.tail_beyond(statistic), lambda df: student.tail_beyond(statistic, df)
    )
    p_values = np.where(side * statistic > 0, tail, 1 - tail), 2 * tail
    return statistic, *p_values, *_log_and_ratio(log_lr), *_decide(log_lr, hypotheses)


def _fixed(
    measure: Measure, effects: Effects, hypotheses: Hypotheses, status: Status
) -> tuple[Any, ...]:
    log_lr = np.full(len(effects.effect), np.nan)
    is_exact = ~np.isnan(effects.binomial[0] if effects.binomial else log_lr)
    if not is_exact.all():
        mu1, mu2 = (measure.scale.to_effect(each) for each in (hypotheses.mu1, hypotheses.mu2))
        rough = replace(effects, corrected=effects.corrected & ~is_exact)
        crossed = _crossed(rough, mu1, "mu1", status) | _crossed(rough, mu2, "mu2", status)
        log_lr = _by_df(
            effects.df,
            lambda: normal.log_lr(effects.effect, mu1, mu2, effects.se, _ONE),
            lambda df: student.log_lr(effects.effect, mu1, mu2, effects.se, df),
        )
        log_lr = np.where(np.isfinite(mu1 + mu2) & ~crossed, log_lr, np.nan)
    if effects.binomial:
        exact = counts.log_lr_binomial(*effects.binomial, hypotheses.mu1, hypotheses.mu2)
        log_lr = np.where(is_exact, exact, log_lr)
    log_lr = np.where(np.isfinite(effects.effect + hypotheses.mu1 + hypotheses.mu2), log_lr, np.nan)
    status.fault(np.isnan(log_lr), "mu1 and mu2 give no likelihood ratio for these data")
    posterior, decided, for_h1 = _decide(log_lr, hypotheses)
    leaning = np.where(abs(log_lr) > decision.TIE, np.sign(log_lr), 0)
    strength = np.searchsorted(phrases.STRENGTH_BOUNDS, abs(log_lr), side="right")

    def wording(leaning: float, strength: int, mu1: float, mu2: float) -> str:
        if not leaning:
            return f"weak: {typed(mu1)} and {typed(mu2)} fit equally"
        better, worse = (mu1, mu2) if leaning > 0 else (mu2, mu1)
        return f"{phrases.STRENGTH_WORDS[strength]} for {typed(better)} over {typed(worse)}"

    return (
        *_log_and_ratio(log_lr),
        posterior,
        texts(decided, lambda for_h1: "H1" if for_h1 else "H0", for_h1),
        texts(~np.isnan(log_lr), wording, leaning, strength, hypotheses.mu1, hypotheses.mu2),
    )


def effects_in(results: Any) -> Effects:
    """From the result columns of a frame, or of one row."""
    effect, se, df = (np.atleast_1d(results[name]) for name in EFFECT_COLUMNS)
    return Effects("", effect, se, df)


def confidence_interval(effects: Effects) -> tuple[Floats, Floats]:
    """At 95%, on the scale of the effect."""
    reach = quantile(0.025, effects.df) * effects.se
    return effects.effect - reach, effects.effect + reach


def _finite(values: Floats) -> Floats:
    return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values


def support_interval(measure: Measure, effects: Effects, k: float) -> tuple[Floats, Floats]:
    """The ends of each row's 1/k support interval, on the user's scale."""
    bound: Any = np.float64(k)
    radius = _by_df(
        effects.df,
        lambda: normal.support_radius(effects.se, _ONE, bound),
        lambda df: student.support_radius(effects.se, df, bound),
    )
    back = measure.scale.from_effect
    return back(effects.effect - radius), back(effects.effect + radius)


def _by_df(df: Floats | None, as_normal: Any, as_student: Any) -> Floats:
    """Student's form in the rows that have degrees of freedom, the normal one in the rest."""
    result: Floats = as_normal() if df is None else as_student(df)
    if df is not None and np.isnan(df).any():
        return np.where(np.isnan(df), as_normal(), result)
    return result


def _crossed(effects: Effects, hypothesis: Any, name: str, status: Status) -> Flags:
    """Where the 0.5 for a zero cell has carried the effect over a hypothesis."""
    if effects.uncorrected is None:
        return np.zeros(len(effects.effect), bool)
    before, after = np.sign(effects.uncorrected - hypothesis), np.sign(effects.effect - hypothesis)
    crossed: Flags = effects.corrected & (abs(before - after) > 0)
    status.fault(crossed, f"adding 0.5 for a zero cell moves the effect across {name}")
    return crossed


def _decide(log_lr: Floats, hypotheses: Hypotheses) -> tuple[Floats, Flags, Flags]:
    """The posterior, where there is a decision, and where it is for H1."""
    stakes = hypotheses.prior_h1, hypotheses.loss_i, hypotheses.loss_ii
    decided = ~np.isnan(log_lr) & ~np.isnan(decision.log_threshold(*stakes))
    return decision.posterior(log_lr, stakes[0]), decided, decision.chooses_h1(log_lr, *stakes)


def _log_and_ratio(log_lr: Floats) -> tuple[Floats, Floats]:
    log_lr, ratio = log_lr + 0.0, np.exp(log_lr)
    log_lr[np.isinf(log_lr)] = np.nan
    ratio[np.isinf(ratio)] = np.nan
    return log_lr, ratio
