"""How a pooled result moves: without each study, and from one group to another."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from lrstar.stats import pooling, special
from lrstar.stats.pooling import Groups
from lrstar.studies.compute import models
from lrstar.studies.compute.evidence import evidence
from lrstar.studies.compute.models import MODELS
from lrstar.studies.compute.pooling import Pooled
from lrstar.studies.status import Status

MOST_LEFT_OUT = 500  # studies in a pool; the work grows as their square


@np.errstate(all="ignore")
def without_each(pooled: Pooled, pool: int) -> pd.DataFrame | None:
    """The pool's two rows of results with each study left out, and that study's `row`.

    None where there is but one study, or too many.
    """
    found, hypotheses = pooled.block_of(pool), pooled.hypotheses_of(pool)
    if (
        not found
        or not hypotheses
        or not 1 < pooled.table["studies"].iloc[2 * pool] <= MOST_LEFT_OUT
    ):
        return None
    block, group = found
    sample = block.sample.take(block.sample.groups.of_study == group)
    absent = np.flatnonzero(sample.has_effect)
    trial, kept = np.nonzero(absent[:, None] != np.arange(len(sample.rows)))
    effects = models.fit(sample.take(kept, Groups(trial, len(absent)))).effects
    columns = evidence(sample.measure, effects, hypotheses, Status(2 * len(absent)))
    return pd.DataFrame(
        {"row": np.repeat(sample.rows[absent], 2), "model": MODELS * len(absent), **columns}
    )


class Test(NamedTuple):
    """Of whether some effects differ."""

    q: float
    df: int

    @property
    def p(self) -> float:
        return float(special.chdtrc(self.df, self.q))


@np.errstate(all="ignore")
def between_groups(pooled: Pooled, outcome: int, model: str) -> Test | None:
    """Wald's test on one model's results. None unless two groups have one."""
    rows = pooled.table.iloc[2 * np.flatnonzero(pooled.outcomes == outcome) + MODELS.index(model)]
    effect, se = rows[["effect", "effect_se"]].dropna().to_numpy().T
    if len(effect) < 2:
        return None
    return Test(
        float(pooling.pool(effect, se, Groups(np.zeros(len(se), np.intp), 1)).q[0]), len(se) - 1
    )
