"""The numbers that a question can ask for, and the usual slips in each."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lrstar.stats import decision, normal
from lrstar.stats.arithmetic import expit, logit
from lrstar_exercises.models import Slip, Step, Values, z_score


class Quantity(NamedTuple):
    label: str
    right: Step
    hint: str  # for an answer that is no known slip; the ratio's comes from the model
    needs: tuple[str, ...] = ()  # data beyond the model's
    slips: tuple[Slip, ...] = ()
    is_probability: bool = False
    # The log ratio that a student's answer stands for, by which later steps may follow from it.
    implies: Callable[[Values, Any], Any] | None = None


def _posterior(values: Values) -> Any:
    return decision.posterior(values["log_ratio"], values["prior_h1"])


def _ratio_behind(values: Values, posterior: Any) -> Any:
    """Above 1, it is a percentage."""
    return logit(posterior / np.where(posterior > 1, 100, 1)) - logit(values["prior_h1"])


def _risk(loss: str, sign: int) -> Step:
    """A loss, times the probability of H1 (sign 1) or of H0 (sign −1)."""
    return lambda v: v[loss] * expit(sign * decision.log_odds(v["log_ratio"], v["prior_h1"]))


def _risk_of(decided: str, loss: str, other_loss: str, sign: int) -> Quantity:
    rival = "H1" if decided == "H0" else "H0"
    return Quantity(
        f"Risk of deciding {decided}, in the unit of the losses",
        _risk(loss, sign),
        f"Deciding {decided} costs something only if {rival} is true.",
        ("prior_h1", "loss_i", "loss_ii"),
        (
            Slip(
                "risks swapped", f"That is the risk of deciding {rival}.", _risk(other_loss, -sign)
            ),
            Slip(
                "the other loss", "That uses the loss of the other error.", _risk(other_loss, sign)
            ),
            Slip(
                "the other probability",
                f"Use the probability that deciding {decided} is wrong, not that it is right.",
                _risk(loss, -sign),
            ),
            Slip(
                "prior for posterior",
                "Use the posterior probability, not the prior.",
                lambda v: v[loss] * expit(sign * logit(v["prior_h1"])),
            ),
        ),
    )


def _p_value(values: Values) -> Any:
    return normal.p_value(z_score(values), values["side"])


def _least_prior(values: Values) -> Any:
    return decision.prior_needed(values["log_ratio"], values["target"])


QUANTITIES = {
    "ratio": Quantity(
        "Likelihood ratio, H1 over H0",
        lambda v: np.exp(v["log_ratio"]),
        "",
        slips=(
            Slip("upside down", "Upside down: put H1 on top.", lambda v: np.exp(-v["log_ratio"])),
            Slip(
                "the log", "That is the log of the ratio. Take EXP of it.", lambda v: v["log_ratio"]
            ),
            Slip(
                "posterior for ratio",
                "That is the posterior probability at equal priors, not the ratio.",
                lambda v: expit(v["log_ratio"]),
            ),
        ),
        implies=lambda values, answer: np.log(answer),
    ),
    "posterior": Quantity(
        "Posterior probability of H1",
        _posterior,
        "Posterior odds are the ratio times the prior odds. Turn those into a probability.",
        ("prior_h1",),
        (
            Slip("H0 for H1", "That is the probability of H0.", lambda v: 1 - _posterior(v)),
            Slip(
                "odds for probability",
                "Those are the posterior odds. Divide them by 1 plus themselves.",
                lambda v: np.exp(decision.log_odds(v["log_ratio"], v["prior_h1"])),
            ),
            Slip("prior left out", "You left out the prior.", lambda v: expit(v["log_ratio"])),
            Slip(
                "prior for its odds",
                "Multiply the ratio by the prior odds, not by the prior probability.",
                lambda v: expit(v["log_ratio"] + np.log(v["prior_h1"])),
            ),
        ),
        is_probability=True,
        implies=_ratio_behind,
    ),
    "risk_h0": _risk_of("H0", "loss_ii", "loss_i", 1),
    "risk_h1": _risk_of("H1", "loss_i", "loss_ii", -1),
    "p_value": Quantity(
        "One-sided p-value",
        _p_value,
        "Find z, and then the normal tail on H1's side of it.",
        ("dividing_value",),
        (
            Slip(
                "the other tail",
                "That is the other tail. Ours is small when the data favour H1.",
                lambda v: 1 - _p_value(v),
            ),
            Slip(
                "two-sided",
                "That is the two-sided p-value.",
                lambda v: 2 * normal.tail_beyond(z_score(v)),
            ),
            Slip(
                "σ for the standard error",
                "You used σ where the standard error, σ/√n, belongs.",
                lambda v: normal.p_value(z_score(v) / np.sqrt(v["sample_size"]), v["side"]),
            ),
        ),
        is_probability=True,
    ),
    "minimum_prior": Quantity(
        "Smallest prior probability of H1",
        _least_prior,
        "Divide the target's odds by the ratio, and turn those odds into a probability.",
        ("target",),
        (
            Slip("H0 for H1", "That is the prior of H0.", lambda v: 1 - _least_prior(v)),
            Slip(
                "odds for probability",
                "Those are the prior odds. Divide them by 1 plus themselves.",
                lambda v: np.exp(logit(v["target"]) - v["log_ratio"]),
            ),
            Slip(
                "multiplied by the ratio",
                "Divide by the ratio: good evidence needs a smaller prior.",
                lambda v: expit(logit(v["target"]) + v["log_ratio"]),
            ),
        ),
        is_probability=True,
    ),
}
