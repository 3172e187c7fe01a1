"""The common-effect and random-effects models, fitted to many groups of studies at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lrstar.stats import pooling
from lrstar.stats.arithmetic import Flags, Floats, logit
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
    "common effect, inverse variance with 0.5 added; LR is from the summed counts",
    "random effects, DerSimonian-Laird, Hartung-Knapp",
)
PLAIN, MANTEL_HAENSZEL, NO_EVENTS_IN_AN_ARM, SPARSE_PROPORTIONS, RANDOM = range(len(METHODS))
_MUCH_ADDED = 0.1  # for zero cells, as a share of all the events, or of the non-events if fewer


class Sample(NamedTuple):
    """Studies of one measure, in groups."""

    measure: Measure
    rows: Rows  # of the table
    groups: Groups
    effect: Floats  # NaN in a study that has none
    se: Floats
    df: Floats
    arms: Floats | None  # the events and size of each arm, as rows; NaN where there are none

    def take(self, chosen: Rows | Flags, groups: Groups | None = None) -> "Sample":
        groups = groups or Groups(self.groups.of_study[chosen], self.groups.size)
        arms = None if self.arms is None else self.arms[:, chosen]
        effect, se, df = self.effect[chosen], self.se[chosen], self.df[chosen]
        return Sample(self.measure, self.rows[chosen], groups, effect, se, df, arms)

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
    used, size = sample.with_effects(), sample.groups.size
    pooled = pooling.pool(used.effect, used.se, used.groups)
    common, common_se = pooled.common, pooled.common_se
    method, weights, exact, summed = np.full(size, PLAIN), None, np.full(size, np.nan), None
    if sample.measure.mantel_haenszel and sample.arms is not None:
        has_counts = ~np.isnan(sample.arms[0])
        a, n1, c, n2 = sample.arms[:, has_counts]
        exact, exact_se, own = sample.measure.mantel_haenszel(
            a, n1, c, n2, sample.take(has_counts).groups
        )
        applies = sample.groups.total((sample.has_effect & ~has_counts) * 1.0) == 0
        is_defined = np.isfinite(exact + exact_se) & (exact_se > 0)
        method[applies] = np.where(is_defined, MANTEL_HAENSZEL, NO_EVENTS_IN_AN_ARM)[applies]
        common, common_se = np.where(applies & is_defined, [exact, exact_se], [common, common_se])
        weights = np.zeros(len(has_counts))
        weights[has_counts] = own
    elif used.arms is not None and len(used.arms) == 2:
        events, n = used.arms
        summed = used.groups.total(events), used.groups.total(n)
        added = used.groups.total((events % n == 0) / 2)
        rarer = np.minimum(summed[0], summed[1] - summed[0])
        method[added > _MUCH_ADDED * rarer] = SPARSE_PROPORTIONS
        exact = logit(summed[0] / summed[1])
    is_alike = pooled.tau2 == 0
    random, random_se = np.where(is_alike, [common, common_se], [pooled.random, pooled.random_se])
    own_df = np.where(pooled.studies == 1, used.groups.total(used.df), np.nan)
    is_fitted = interleaved(pooled.studies > 0, pooled.studies > 1)
    effect, se, df = (
        np.where(is_fitted, interleaved(*both), np.nan)
        for both in ((common, random), (common_se, random_se), (own_df, pooled.studies - 1))
    )
    # Where studies differ, the summed counts say nothing of the mean of their logits.
    is_sparse, has_no_events = method == SPARSE_PROPORTIONS, method == NO_EVENTS_IN_AN_ARM
    is_summed = interleaved(is_sparse, is_sparse & is_alike)
    corrected = is_fitted & (is_summed | np.repeat(has_no_events, 2))
    effects = Effects("", effect, se, df, np.repeat(exact, 2), corrected)
    if summed:
        events, n = (np.where(is_summed, np.repeat(each, 2), np.nan) for each in summed)
        effects.binomial = events, n
    return Fit(pooled, effects, interleaved(method, RANDOM), weights)


def weights_in(sample: Sample, fitted: Fit) -> tuple[Floats, Floats]:
    """Each study's share of its group, in each model."""
    group = sample.groups.of_study
    tau2 = fitted.pooled.tau2[group]
    common = (fitted.pooled.common_se[group] / sample.se) ** 2
    if fitted.exact_weights is not None:
        common = np.where(
            fitted.methods[::2][group] == MANTEL_HAENSZEL, fitted.exact_weights, common
        )
    random = np.where(tau2 == 0, common, 1 / (sample.se**2 + tau2))
    first, second = (
        each / sample.groups.total(np.nan_to_num(each))[group] for each in (common, random)
    )
    return first, second


class Merged(NamedTuple):
    """The rows that went into a sample of one row for each study."""

    rows: Rows
    study: Rows  # its place in that sample
    share: Floats  # of its study's weight


def one_for_each_study(sample: Sample, study_of_row: Rows, rho: float) -> tuple[Sample, Merged]:
    """Each study's rows in a group, as one. It stands in the first of them."""
    used = sample.with_effects()
    units = codes.combined(used.groups.of_study, study_of_row[used.rows])
    firsts = codes.firsts(units)
    studies = Groups(units, len(firsts))
    effect, se = pooling.merge_correlated(used.effect, used.se, rho, studies)
    df = np.where(np.bincount(units) == 1, used.df[firsts], np.nan)
    weight = (se[units] / used.se) ** 2
    merged = Merged(used.rows, units, weight / studies.total(weight)[units])
    return used.take(firsts)._replace(effect=effect, se=se, df=df, arms=None), merged
