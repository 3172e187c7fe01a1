"""What a forest plot shows, as plain values: one for each outcome, with its rows in order."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from lrstar.stats.arithmetic import Floats
from lrstar.studies.analysis import Analysis
from lrstar.studies.codes import Rows
from lrstar.studies.columns import PREDICTION_COLUMNS, RESULT_COLUMNS
from lrstar.studies.compute.evidence import Hypotheses
from lrstar.studies.compute.firmness import Test, between_groups
from lrstar.studies.compute.models import MODELS, SPARSE_PROPORTIONS
from lrstar.studies.compute.pooling import Pooled
from lrstar.studies.describe.findings import MODEL_NAMES
from lrstar.studies.tidy.table import text_of
from lrstar.studies.vocabulary.measures import Measure

Kind = Literal["heading", "study", "common", "random", "prediction"]
Results = dict[Any, Any]  # a row of Pooled.table


class Row(NamedTuple):
    """On the user's scale, with NaN for a number that it lacks. Intervals are at 95%."""

    kind: Kind
    label: str
    result: float = math.nan
    lower: float = math.nan
    upper: float = math.nan
    weights: tuple[float, float] = (math.nan, math.nan)  # shares: common, then random
    arms: tuple[float, ...] = ()  # of counts: the events and size of each arm


class Section(NamedTuple):
    """A group, or the whole outcome."""

    rows: list[Row]
    common: Results
    random: Results
    hypotheses: Hypotheses | None
    is_normal: bool  # its ratios are read off the likelihood of its estimate and SE

    @property
    def is_pooled(self) -> bool:
        return not math.isnan(self.common["effect"])


@dataclass
class Forest:
    title: str  # empty where the table has one outcome
    measure: Measure
    _analysis: Analysis
    _pooled: Pooled
    _pools: Rows
    _weights: Callable[[bool], Floats]  # of the table's rows: overall, or in their groups

    @cached_property
    def studies(self) -> int:
        """Quick to count, unlike the rows."""
        return int(np.isin(self._analysis.reading.pools.of_row, self._pools).sum())

    @property
    def least_rows(self) -> int:
        """Without making them."""
        return self.studies + len(self._pools) - 1

    @property
    def arm_names(self) -> tuple[str, str]:
        return self._analysis.reading.arms or ("Arm 1", "Arm 2")

    @property
    def rows(self) -> list[Row]:
        return [row for section in self.sections for row in section.rows]

    @property
    def sections(self) -> list[Section]:
        return [*self.groups, *([self.overall] if self.overall else [])]

    @cached_property
    def c(self) -> float | None:
        """None unless all the studies share one."""
        found = {each.hypotheses.c for each in self.groups if each.hypotheses}
        c = found.pop() if len(found) == 1 else None
        return None if c is None or math.isnan(c) else float(c)

    @cached_property
    def groups(self) -> list[Section]:
        """Without `by` there is one, with no heading."""
        return [self._group(pool) for pool in self._pools.tolist()]

    @cached_property
    def overall(self) -> Section | None:
        """Of two groups or more. If it is pooled, the studies' weights are their shares of it."""
        overall = self._analysis.overall
        has_pooled = self._pooled.table["effect"].iloc[2 * self._pools].notna().any()
        if overall is None or len(self._pools) < 2 or not has_pooled:
            return None
        pools = np.flatnonzero(overall.outcomes == self._outcome)
        head = [Row("heading", "All groups")]
        return _section(head, overall, int(pools[0]), (1.0, 1.0)) if len(pools) else None

    @property
    def between_groups(self) -> dict[str, Test]:
        """By model. Groups that cannot be pooled cannot be compared either."""
        if not (self.overall and self.overall.is_pooled):
            return {}
        tests = {model: between_groups(self._pooled, self._outcome, model) for model in MODELS}
        return {model: test for model, test in tests.items() if test}

    @property
    def _outcome(self) -> int:
        return int(self._pooled.outcomes[self._pools[0]])

    def _group(self, pool: int) -> Section:
        reading, pooled = self._analysis.reading, self._pooled
        members = np.flatnonzero(reading.pools.of_row == pool)
        results = self._analysis.results.iloc[members][list(RESULT_COLUMNS)].to_numpy(float)
        weights = self._weights(bool(self.overall and self.overall.is_pooled))[members]
        arms = _arms(pooled, pool)
        rows = [
            Row("study", reading.studies.label(row), result, lower, upper, (w1, w2), arms(row))
            for row, (result, lower, upper), (w1, w2) in zip(
                members.tolist(), results.tolist(), weights.tolist(), strict=True
            )
        ]
        if name := _group_name(pooled, pool, is_alone=len(self._pools) == 1):
            rows.insert(0, Row("heading", name))
        common, random = np.where(np.isnan(weights).all(0), np.nan, np.nansum(weights, 0))
        return _section(rows, pooled, pool, (common, random))


def forests(analysis: Analysis) -> Iterator[Forest]:
    """None for test statistics, nor for an outcome of which no row could be read."""
    pooled = analysis.pooled
    if pooled is None:
        return

    @cache
    def weights(overall: bool) -> Floats:
        return ((overall and analysis.overall) or pooled).weights(len(analysis.results))

    for outcome in dict.fromkeys(pooled.outcomes.tolist()):
        pools = np.flatnonzero(pooled.outcomes == outcome)
        if measure := next(filter(None, map(pooled.measure_of, pools.tolist())), None):
            title = analysis.reading.outcomes.labels[outcome]
            yield Forest(title, measure, analysis, pooled, pools, weights)


def _section(above: list[Row], pooled: Pooled, pool: int, shares: tuple[float, float]) -> Section:
    common, random = pooled.table.iloc[2 * pool : 2 * pool + 2].to_dict("records")
    first, second, reach = (
        [float(results.get(name, math.nan)) for name in names]
        for results, names in (
            (common, RESULT_COLUMNS),
            (random, RESULT_COLUMNS),
            (random, PREDICTION_COLUMNS),
        )
    )
    below = [
        Row("common", MODEL_NAMES["common"], first[0], first[1], first[2], (shares[0], math.nan)),
        Row(
            "random", MODEL_NAMES["random"], second[0], second[1], second[2], (math.nan, shares[1])
        ),
        Row("prediction", "Prediction interval", second[0], reach[0], reach[1]),
    ]
    rows = above + [row for row in below if not math.isnan(row.result)]
    is_normal = pooled.method_of(pool) != SPARSE_PROPORTIONS
    return Section(rows, common, random, pooled.hypotheses_of(pool), is_normal)


def _group_name(pooled: Pooled, pool: int, is_alone: bool) -> str:
    cells = {key: text_of(pooled.table[key].iloc[2 * pool]) for key in pooled.keys}
    names = [
        cell if key == "subgroup" else f"{key}: {cell or 'blank'}"
        for key, cell in cells.items()
        if key != "outcome"
    ]
    return ", ".join(filter(None, names)) or ("" if is_alone else "No subgroup")


def _arms(pooled: Pooled, pool: int) -> Callable[[int], tuple[float, ...]]:
    """Gives a row's counts, if it has any."""
    found = pooled.block_of(pool)
    if not found or (arms := found[0].sample.arms) is None:
        return lambda row: ()
    sample, group = found[0].sample, found[1]
    own = np.flatnonzero((sample.groups.of_study == group) & ~np.isnan(arms).any(0))
    by_row = dict(zip(sample.rows[own].tolist(), map(tuple, arms[:, own].T.tolist()), strict=True))
    return lambda row: by_row.get(row, ())
