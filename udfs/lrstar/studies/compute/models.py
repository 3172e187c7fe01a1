"""The common-effect and random-effects models, fitted to many groups of studies at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrstar.stats import pooling
from lrstar.stats.arithmetic import Flags, Floats
from lrstar.stats.pooling import Groups
from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.shapes.form import Effects
from lrstar.studies.vocabulary.measures import Measure

MODELS = ("common", "random")
METHODS = (
    "common effect, inverse variance",
    "common effect, Mantel-Haenszel",
    "common effect, inverse variance with 0.5 added, as Mantel-Haenszel is undefined here",
    "random effects, DerSimonian-Laird, Hartung-Knapp",
)


class Sample(NamedTuple):
    """Studies of one measure, in groups."""

    measure: Measure
    rows: Rows  # of the table
    groups: Groups
    effect: Floats  # NaN in a study that has none
    se: Floats
    arms: Floats | None  # the events and size of each arm, as four rows; NaN where there are none

    def take(self, chosen: Rows | Flags, groups: Groups | None = None) -> "Sample":
        groups = groups or Groups(self.groups.of_study[chosen], self.groups.size)
        arms = None if self.arms is None else self.arms[:, chosen]
        return Sample(
            self.measure, self.rows[chosen], groups, self.effect[chosen], self.se[chosen], arms
        )

    @property
    def has_effect(self) -> Flags:
        return ~np.isnan(self.effect)

    def with_effects(self) -> "Sample":
        return self if (has_effect := self.has_effect).all() else self.take(has_effect)


class Fit(NamedTuple):
    pooled: pooling.Pooled
    effects: Effects  # a common and a random row for each group
    methods: Rows  # of those rows, as places in METHODS
    exact_weights: Floats | None  # of each study, where its group has Mantel and Haenszel's


def interleaved(common: Any, random: Any) -> NDArray[Any]:
    return np.column_stack(np.broadcast_arrays(common, random)).ravel()


def fit(sample: Sample) -> Fit:
    used = sample.with_effects()
    pooled = pooling.pool(used.effect, used.se, used.groups)
    common, common_se = pooled.common, pooled.common_se
    method, weights = np.zeros(sample.groups.size, np.intp), None
    if sample.measure.mantel_haenszel and sample.arms is not None:
        has_counts = ~np.isnan(sample.arms[0])
        a, n1, c, n2 = sample.arms[:, has_counts]
        exact, exact_se, own = sample.measure.mantel_haenszel(
            a, n1, c, n2, sample.take(has_counts).groups
        )
        applies = sample.groups.total((sample.has_effect & ~has_counts) * 1.0) == 0
        method = applies * np.where(np.isfinite(exact + exact_se) & (exact_se > 0), 1, 2)
        common, common_se = np.where(method == 1, [exact, exact_se], [common, common_se])
        weights = np.zeros(len(has_counts))
        weights[has_counts] = own
    random, random_se = np.where(
        pooled.tau2 == 0, [common, common_se], [pooled.random, pooled.random_se]
    )
    is_fitted = interleaved(pooled.studies > 0, pooled.studies > 1)
    effect, se, df = (
        np.where(is_fitted, interleaved(*both), np.nan)
        for both in ((common, random), (common_se, random_se), (np.nan, pooled.studies - 1))
    )
    return Fit(pooled, Effects("", effect, se, df), interleaved(method, len(METHODS) - 1), weights)


def weights_in(sample: Sample, fitted: Fit) -> tuple[Floats, Floats]:
    """Each study's share of its group, in each model."""
    group = sample.groups.of_study
    tau2 = fitted.pooled.tau2[group]
    common = (fitted.pooled.common_se[group] / sample.se) ** 2
    if fitted.exact_weights is not None:
        common = np.where(fitted.methods[::2][group] == 1, fitted.exact_weights, common)
    random = np.where(tau2 == 0, common, 1 / (sample.se**2 + tau2))
    first, second = (
        each / sample.groups.total(np.nan_to_num(each))[group] for each in (common, random)
    )
    return first, second


def one_for_each_study(sample: Sample, study_of_row: Rows, rho: float) -> Sample:
    """Each study's rows in a group, as one. It stands in the first of them."""
    used = sample.with_effects()
    units = codes.combined(used.groups.of_study, study_of_row[used.rows])
    firsts = codes.firsts(units)
    effect, se = pooling.merge_correlated(used.effect, used.se, rho, Groups(units, len(firsts)))
    return used.take(firsts)._replace(effect=effect, se=se, arms=None)
