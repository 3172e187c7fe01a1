"""The models that an exercise can have: their data, their ratio, and the usual slips in it."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from lrstar.stats import counts, normal
from lrstar.stats.domains import FINITE, POSITIVE, PROBABILITY, Domain, whole

Values = Mapping[str, Any]  # by the name of a cell
Step = Callable[[Values], Any]


class Slip(NamedTuple):
    name: str
    words: str  # for the student; they never give the answer away
    value: Step  # the answer that it leads to


class Model(NamedTuple):
    data: dict[str, Domain]
    log_ratio: Step
    method: str  # a hint on how to get the ratio
    slips: tuple[Slip, ...] = ()
    is_possible: Step = lambda values: True


def z_score(values: Values) -> Any:
    mean, c = values["sample_mean"], values["dividing_value"]
    return normal.z_score(mean, c, values["sigma"], values["sample_size"])


def _per_observation(values: Values) -> Any:
    return values["log_ratio"] / values["sample_size"]


_SAMPLE = {"sigma": POSITIVE, "sample_size": whole(1), "sample_mean": FINITE}
_SIGMA_SLIPS = (
    Slip(
        "σ for the standard error",
        "You used σ where the standard error, σ/√n, belongs.",
        lambda values: np.exp(_per_observation(values)),
    ),
    Slip(
        "upside down, and σ for the standard error",
        "Two slips: put H1 on top, and use the standard error σ/√n for σ.",
        lambda values: np.exp(-_per_observation(values)),
    ),
)
STAKES = {"prior_h1": PROBABILITY, "loss_i": POSITIVE, "loss_ii": POSITIVE, "target": PROBABILITY}
MODELS = {
    "normal": Model(
        {"mean_h1": FINITE, "mean_h0": FINITE, **_SAMPLE},
        lambda v: normal.log_lr(
            v["sample_mean"], v["mean_h1"], v["mean_h0"], v["sigma"], v["sample_size"]
        ),
        "Find the normal density of the sample mean under each hypothesis, and divide.",
        _SIGMA_SLIPS,
    ),
    "one-sided": Model(
        {"dividing_value": FINITE, **_SAMPLE},
        lambda v: normal.log_lrstar(z_score(v), v["side"]),
        "Weigh the sample mean against its mirror image in the dividing value.",
        (
            *_SIGMA_SLIPS,
            Slip(
                "c for the mirror image",
                "You weighed the sample mean against c itself. LR* takes its mirror image in c.",
                lambda v: np.exp(v["log_ratio"] / 4),
            ),
        ),
    ),
    "binomial": Model(
        {
            "chance_h1": PROBABILITY,
            "chance_h0": PROBABILITY,
            "sample_size": whole(1),
            "events": whole(0),
        },
        lambda v: counts.log_lr_binomial(
            v["events"], v["sample_size"], v["chance_h1"], v["chance_h0"]
        ),
        "Find the binomial probability of the count under each hypothesis, and divide.",
        (
            Slip(
                "non-events left out",
                "You counted only the events. The other trials are evidence too.",
                lambda v: np.exp(v["events"] * np.log(v["chance_h1"] / v["chance_h0"])),
            ),
        ),
        lambda v: v["events"] <= v["sample_size"],
    ),
    "poisson": Model(
        {"rate_h1": POSITIVE, "rate_h0": POSITIVE, "exposure": POSITIVE, "events": whole(0)},
        lambda v: counts.log_lr_poisson(v["events"], v["exposure"], v["rate_h1"], v["rate_h0"]),
        "Find the Poisson probability of the count under each hypothesis, and divide.",
        (
            Slip(
                "exposure left out",
                "The expected count is the rate times the exposure, not the rate alone.",
                lambda v: np.exp(
                    counts.log_lr_poisson(v["events"], np.ones(()), v["rate_h1"], v["rate_h0"])
                ),
            ),
        ),
    ),
}
