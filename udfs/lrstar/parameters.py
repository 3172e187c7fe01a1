"""Every argument that a function or a table setting takes, declared once."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any, NamedTuple, SupportsFloat

import numpy as np

from lrstar.number_text import no_number, quoted, read_number
from lrstar.phrases import listed
from lrstar.stats import domains
from lrstar.stats.domains import Domain


class Required(Enum):
    REQUIRED = "required"


REQUIRED = Required.REQUIRED


class Rule(NamedTuple):
    """A condition that ties one argument to others."""

    wording: str
    holds: Callable[[Mapping[str, Any]], Any]  # given all the arguments by name


@dataclass(frozen=True)
class Parameter:
    name: str
    help: str
    domain: Domain = domains.FINITE
    default: float | str | bool | Required | None = REQUIRED
    words: Mapping[str, float] | None = None  # the text it takes, and the number each stands for
    rule: Rule | None = None

    @property
    def optional(self) -> bool:
        return self.default is not REQUIRED

    @property
    def is_switch(self) -> bool:
        return self.domain is domains.SWITCH

    @property
    def takes_numbers(self) -> bool:
        return self.words is None or self.is_switch

    @property
    def full_help(self) -> str:
        if self.default in (REQUIRED, None):
            return self.help
        if isinstance(self.default, str):
            return f'{self.help} Default: "{self.default}".'
        shown = quoted(self.default) if self.is_switch else f"{self.default:.4g}"
        return f"{self.help} Default: {shown}."

    def number(self, value: object) -> float:
        """The number that one given value stands for. Its domain is not checked here."""
        if self.words is None:
            if isinstance(value, str):
                return read_number(self.name, value)
            if isinstance(value, bool) or not isinstance(value, SupportsFloat):
                raise ValueError(no_number(self.name, value))
            return float(value)
        if self.is_switch and isinstance(value, float | int):
            return float(value)
        word = str(value).strip().lower()
        if word not in self.words:
            choices = listed(
                [each.upper() if self.is_switch else each for each in self.words], "or"
            )
            raise ValueError(f"{self.name} must be {choices}, not {quoted(value)}")
        return self.words[word]

    @cached_property
    def default_number(self) -> Any:
        """A numpy number, or None where the function works out its own default."""
        return None if self.default is None else np.float64(self.number(self.default))

    def complaint(self, value: float) -> str:
        return self.domain.complaint(self.name, value)

    def rule_complaint(self, value: float) -> str:
        assert self.rule
        return domains.complaint(self.name, self.rule.wording, value)


_SIDES = {"less": -1.0, "greater": 1.0}
_COMMON = (
    Parameter("mean", "The observed sample mean, or any estimate with a normal error."),
    Parameter("mu", "The true mean of the population."),
    Parameter("mu1", "The mean under H1, the hypothesis on top of the ratio."),
    Parameter("mu2", "The mean under the rival hypothesis, H0."),
    Parameter("c", "The dividing value: one hypothesis puts the mean below c, the other above."),
    Parameter(
        "sigma",
        "The known standard deviation of one observation, not the standard error. "
        "If you have a standard error, give it here with n = 1.",
        domains.POSITIVE,
    ),
    Parameter(
        "sd",
        "The sample standard deviation of one observation, not the standard error. "
        "If you have a standard error, give it here with n = 1, and give df.",
        domains.POSITIVE,
    ),
    Parameter("n", "The number of observations.", domains.whole(1)),
    Parameter("df", "The degrees of freedom of sd. Default: n - 1.", domains.POSITIVE, None),
    Parameter(
        "side", 'Where H1 lies: "less" (below c) or "greater".', default="less", words=_SIDES
    ),
    Parameter(
        "lr",
        "The likelihood ratio or Bayes factor, with H1 on top. "
        "The ratio itself, not its log, unless log_scale is TRUE.",
        domains.EXTENDED,
        rule=Rule(
            "0 or more unless log_scale is TRUE",
            lambda given: (given["lr"] >= 0) | (given["log_scale"] == 1),
        ),
    ),
    Parameter("prior_h1", "The probability of H1 before the data.", domains.PROBABILITY, 0.5),
    Parameter(
        "loss_i", "The cost of choosing H1 when H0 is true (type I error).", domains.POSITIVE, 1.0
    ),
    Parameter(
        "loss_ii", "The cost of keeping H0 when H1 is true (type II error).", domains.POSITIVE, 1.0
    ),
    Parameter("target", "The posterior probability of H1 to reach.", domains.PROBABILITY, 0.5),
    Parameter("k", "The ratio that counts as good evidence; not a log.", domains.above(1), 8.0),
    Parameter(
        "probability", "The wanted chance of a ratio of k or more.", domains.PROBABILITY, 0.8
    ),
    Parameter(
        "prior_sd",
        "The spread of the half-normal prior on the distance from c, in the units of the mean. "
        "Default: a flat prior.",
        domains.POSITIVE,
        None,
    ),
    Parameter("prior_mean", "The centre of the prior under H1. Default: mu2.", default=None),
    Parameter(
        "p",
        "The p-value of a test of H0, as a number: 0.05, not 5.",
        Domain("above 0 and at most 1", lambda x: (x > 0) & (x <= 1)),
    ),
    Parameter(
        "events",
        "How many of the n observations were events.",
        domains.whole(0),
        rule=Rule("at most n", lambda given: given["events"] <= given["n"]),
    ),
    Parameter("p1", "The chance of an event under H1, on top of the ratio.", domains.PROPORTION),
    Parameter("p2", "The chance of an event under the rival, H0.", domains.PROPORTION),
    Parameter("count", "The number of events observed.", domains.whole(0)),
    Parameter("exposure", "The time, area or person-years observed.", domains.POSITIVE),
    Parameter("rate1", "Events per unit of exposure under H1, on top.", domains.NOT_NEGATIVE),
    Parameter("rate2", "Events per unit of exposure under the rival, H0.", domains.NOT_NEGATIVE),
    Parameter("t", "The t statistic: positive when the (first) group's mean is higher."),
    Parameter(
        "n1",
        "The size of the sample, or of the first group.",
        domains.whole(1),
        rule=Rule(
            "2 or more (or 1, beside an n2 of 2 or more)",
            lambda given: (given["n1"] >= 2) | (given["n2"] >= 2),
        ),
    ),
    Parameter("n2", "The size of the second group; 0 for one sample.", domains.whole(0), 0.0),
    Parameter(
        "prior_scale",
        "The scale of the Cauchy prior on the standardised effect.",
        domains.POSITIVE,
        math.sqrt(0.5),
    ),
    Parameter(
        "log_scale",
        "TRUE if the ratio, given or returned, is a natural log. A log that one function returns "
        "needs TRUE in the function that takes it, too.",
        domains.SWITCH,
        False,
        words={"true": 1.0, "false": 0.0},
    ),
    Parameter("table", "The study summaries, one study a row, with their header row."),
    Parameter(
        "settings",
        "Two columns of names and values, such as c and 10, or side and greater.",
        default=None,
    ),
)
PARAMETERS = {parameter.name: parameter for parameter in _COMMON}

# The same arguments, where a function asks more or allows more.
N_WITH_DF = replace(
    PARAMETERS["n"],
    rule=Rule(
        "2 or more when df is left out", lambda given: (given["n"] >= 2) | (given["df"] is not None)
    ),
)
MU2_DISTINCT = replace(
    PARAMETERS["mu2"],
    rule=Rule("different from mu1", lambda given: given["mu2"] != given["mu1"]),
)
SIDE_OR_BOTH = replace(
    PARAMETERS["side"],
    help='Where H1 puts the effect: "two" (either side of 0), "greater" or "less".',
    default="two",
    words={"two": 0.0, **_SIDES},
)
SIDE_OF_MU2 = replace(
    SIDE_OR_BOTH,
    help='Where H1 puts the mean: "two" (either side of mu2), "greater" or "less". '
    "A side cuts the prior off at mu2.",
)
NORMAL_PRIOR_SD = replace(
    PARAMETERS["prior_sd"],
    help="The standard deviation of the normal prior under H1, in the units of the mean. "
    "For a half-normal prior, the size of effect that you expect.",
    default=REQUIRED,
)
