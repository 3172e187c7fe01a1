"""Effect measures, and the scales on which users state them and on which they are normal."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from lrstar.stats import domains, pooling
from lrstar.stats.arithmetic import expit, logit
from lrstar.stats.domains import Domain


class Scale(NamedTuple):
    effect_name: str  # stored workbooks undo an effect by how this begins
    domain: Domain = domains.FINITE
    to_effect: Callable[[Any], Any] = np.positive
    from_effect: Callable[[Any], Any] = np.positive


PLAIN = Scale("{}")
LOG = Scale("ln {}", domains.POSITIVE, np.log, np.exp)
LOGIT = Scale("logit of a {}", domains.PROBABILITY, logit, expit)
FISHER = Scale("{}, Fisher's z", domains.CORRELATION, np.arctanh, np.tanh)


class Measure(NamedTuple):
    name: str  # completes "H1: ... below 1"
    scale: Scale = PLAIN
    default_c: float | None = 0.0
    choice: str | None = None  # its word in the setting `measure`
    mantel_haenszel: pooling.MantelHaenszel | None = None
    log_of: "Measure | None" = None  # where hypotheses are logs, since the table has only logs

    @property
    def is_ratio(self) -> bool:
        return self.scale is LOG

    @property
    def effect_name(self) -> str:
        """What the column `effect` holds."""
        return self.scale.effect_name.format(self.name)

    def in_logs(self) -> "Measure":
        return Measure(f"log {self.name}", log_of=self)


RATIO = Measure("ratio", LOG, 1.0)
ODDS_RATIO = Measure("odds ratio", LOG, 1.0, "or", pooling.common_odds_ratio)
RISK_RATIO = Measure("risk ratio", LOG, 1.0, "rr", pooling.common_risk_ratio)
PETO = Measure("Peto odds ratio", LOG, 1.0, "peto")
HAZARD_RATIO = Measure("hazard ratio", LOG, 1.0)
RATE_RATIO = Measure("rate ratio", LOG, 1.0, None, pooling.common_rate_ratio)
RATIO_OF_MEANS = Measure("ratio of means", LOG, 1.0)
RISK_DIFFERENCE = Measure("risk difference", PLAIN, 0.0, "rd", pooling.common_risk_difference)
MEAN_DIFFERENCE = Measure("mean difference", choice="md")
SMD = Measure("standardised mean difference", choice="smd")
MEAN_CHANGE = Measure("mean change", choice="md")
EFFECT = Measure("effect")
FISHERS_Z = Measure("Fisher's z")
MEAN = Measure("mean", default_c=None)
PROPORTION = Measure("proportion", LOGIT, None)
CORRELATION = Measure("correlation", FISHER)

# By the words of a header or a cell, in lower case and without spaces or punctuation.
NAMED = {
    word: measure
    for words, measure in {
        "or oddsratio aor": ODDS_RATIO,
        "rr riskratio relativerisk": RISK_RATIO,
        "hr hazardratio hazratio ahr": HAZARD_RATIO,
        "irr rateratio incidencerateratio": RATE_RATIO,
        "peto petoor petooddsratio": PETO,
        "rom ratioofmeans responseratio": RATIO_OF_MEANS,
        "ratio prevalenceratio geometricmeanratio gmr smr expb expcoef expbeta expestimate": RATIO,
        "md wmd meandifference meandiff differenceinmeans": MEAN_DIFFERENCE,
        "smd stdmeandifference standardisedmeandifference standardizedmeandifference "
        "stddiffinmeans cohensd cohend hedgesg hedgessg hedgeg d g": SMD,
        "rd riskdifference": RISK_DIFFERENCE,
        "fisherz fishersz zcor zr": FISHERS_Z,
    }.items()
    for word in words.split()
}
# What the setting `scale` makes of plain estimates.
ON_SCALE = {"log-ratio": RATIO, "fisher-z": CORRELATION, "logit": PROPORTION, "plain": None}
