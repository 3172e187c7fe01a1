"""The pooled effect of each group of studies, and the evidence that it gives."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lrstar.stats.arithmetic import Flags, Floats
from lrstar.stats.pooling import Groups
from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.columns import COLUMNS, POOL_COLUMNS, PREDICTION_COLUMNS
from lrstar.studies.compute import models
from lrstar.studies.compute.evidence import Hypotheses, confidence_interval, evidence
from lrstar.studies.compute.models import METHODS, MODELS, Fit, Merged, Sample, interleaved
from lrstar.studies.compute.rows import Computed, scattered
from lrstar.studies.interpret.reading import Pools, Reading
from lrstar.studies.shapes.form import Effects
from lrstar.studies.status import Status, texts
from lrstar.studies.vocabulary.measures import Measure

NOT_POOLED = "Test statistics are not pooled: they have no common scale. Give estimates and SEs."


class Block(NamedTuple):
    """The pools of one measure. Its sample has a group for each."""

    pools: Rows
    sample: Sample
    fit: Fit
    hypotheses: Hypotheses  # each is one number, or one for each of a pool's two rows
    merged: Merged | None  # with the setting pooling at studies


class Pooled(NamedTuple):
    table: pd.DataFrame  # the keys, then a common and a random row for each pool
    keys: list[str]  # the columns of `table` that name the pools
    outcomes: Rows  # of each pool
    blocks: list[Block]
    is_c_given: bool

    def block_of(self, pool: int) -> tuple[Block, int] | None:
        """With the pool's group in it. None if none of its rows could be read."""
        found = ((each, np.flatnonzero(each.pools == pool)) for each in self.blocks)
        return next(((block, int(at[0])) for block, at in found if len(at)), None)

    def measure_of(self, pool: int) -> Measure | None:
        return found[0].sample.measure if (found := self.block_of(pool)) else None

    def method_of(self, pool: int) -> int:
        """Of its common effect, as a place in METHODS."""
        found = self.block_of(pool)
        return int(found[0].fit.methods[2 * found[1]]) if found else models.PLAIN

    def hypotheses_of(self, pool: int) -> Hypotheses | None:
        """As single numbers: NaN where the studies differ in one, and None where it is not set.

        Who sets only mu1 and mu2 is not told of LR* at the default c.
        """
        if not (found := self.block_of(pool)):
            return None
        block, group = found
        own = Hypotheses(*(each[2 * group] if np.ndim(each) else each for each in block.hypotheses))
        return own if self.is_c_given or own.mu1 is None else own._replace(c=None)

    @np.errstate(all="ignore")
    def weights(self, rows: int) -> Floats:
        """Each row's share of its pool: a column for each model, NaN where it has none."""
        shares = np.full((rows, 2), np.nan)
        is_pooled = self.table["effect"].notna().to_numpy().reshape(-1, 2)
        for pools, sample, fit, _, merged in self.blocks:
            own = np.column_stack(models.weights_in(sample, fit))
            own = np.where(is_pooled[pools[sample.groups.of_study]], own, np.nan)
            if merged:
                shares[merged.rows] = own[merged.study] * merged.share[:, None]
            else:
                shares[sample.rows] = own
        return shares


def pool_all(
    reading: Reading, pools: Pools, computed: list[Computed], reasons: "pd.Series[str]"
) -> Pooled | None:
    """None for test statistics. `reasons` are the rows' statuses."""
    by_measure: dict[Measure, list[Computed]] = {}
    for each in computed:
        if each.part.way.form.poolable:
            by_measure.setdefault(each.part.way.measure, []).append(each)
    if not by_measure:
        return None
    size = len(pools.obstacles)
    status = pools.obstacles.take(np.repeat(np.arange(size), 2))
    spread = np.full((4, 2 * size), np.nan)
    blocks, pieces, places = [], [], []
    for alike in by_measure.values():
        own, sample, hypotheses = _members(alike, pools.of_row, size)
        rows = interleaved(2 * own, 2 * own + 1)
        own_status = status.take(rows)
        block, spread[:, rows], piece = _pool(own, sample, hypotheses, reading, own_status)
        status.put(rows, own_status)
        blocks.append(block)
        pieces.append(piece)
        places.append(rows)
    firsts = codes.firsts(pools.of_row) if size > 1 else np.array([np.argmax(pools.of_row == 0)])
    status.fault(np.isnan(spread[0]), lambda row: reasons.iloc[firsts[row // 2]])  # none was read
    taken = (*POOL_COLUMNS, *COLUMNS)
    keys = {f"{name}_group" if name in taken else name: each for name, each in pools.keys.items()}
    heads = {
        **{name: np.repeat(each, 2) for name, each in keys.items()},
        "model": np.tile(np.array(MODELS, object), size),
        "studies": np.nan_to_num(spread[0]).astype(int),
        **dict(zip(POOL_COLUMNS[2:], spread[1:], strict=True)),
    }
    table = pd.concat([pd.DataFrame(heads), scattered(pieces, places, 2 * size)], axis=1)
    outcomes = reading.outcomes.of_row[firsts[:size]]
    is_c_given = "c" in (*reading.settings.numbers, *reading.hypotheses)
    return Pooled(table.assign(status=status.column()), list(keys), outcomes, blocks, is_c_given)


def _members(
    alike: list[Computed], pool_of_row: Rows, size: int
) -> tuple[Rows, Sample, Hypotheses]:
    """The pools of one measure, their rows, and those rows' hypotheses."""
    inside = [pool_of_row[each.part.rows] >= 0 for each in alike]

    def joined(values: Any) -> Any:
        """A single value that all parts share stays single."""
        if all(np.ndim(each) == 0 and each == values[0] for each in values):
            return values[0]
        return np.concatenate(
            [
                np.broadcast_to(np.nan if each is None else each, chosen.shape)[chosen]
                for each, chosen in zip(values, inside, strict=True)
            ]
        )

    rows, effect, se = map(
        joined,
        zip(
            *((each.part.rows, each.effects.effect, each.effects.se) for each in alike), strict=True
        ),
    )
    own_df = joined([each.effects.df for each in alike])
    df = np.full(len(rows), np.nan) if own_df is None else own_df
    counted = (each.effects.arms or each.effects.binomial or [None] * 4 for each in alike)
    arms = [*map(joined, zip(*counted, strict=False))]
    if size == 1:  # its columns are there even with no member
        own, group = np.zeros(1, np.intp), np.zeros(len(rows), np.intp)
    else:
        own, group = np.unique(pool_of_row[rows], return_inverse=True)
    measure, counts = alike[0].part.way.measure, None if arms[0] is None else np.array(arms)
    hypotheses = Hypotheses(*map(joined, zip(*(each.hypotheses for each in alike), strict=True)))
    return own, Sample(measure, rows, Groups(group, len(own)), effect, se, df, counts), hypotheses


def _pool(
    pools: Rows, sample: Sample, of_rows: Hypotheses, reading: Reading, status: Status
) -> tuple[Block, Floats, dict[str, Any]]:
    """With studies, q, i2 and tau2, and the result columns, for two rows of each pool."""
    measure, of_each_row, remark, merged = sample.measure, sample, "", None
    if reading.settings.pooling == "studies":
        sample, merged = models.one_for_each_study(
            sample, reading.studies.of_row, reading.settings.rho
        )
        remark = f"; each study's rows averaged at rho {reading.settings.rho:g}"
    fit = models.fit(sample)
    studies, q, i2, tau2 = fit.pooled[:4]
    is_forbidden = status.faulty()
    status.fault(np.repeat(studies == 0, 2), "no study has an effect to pool")
    status.fault(interleaved(False, studies < 2), "random effects need two studies or more")
    effects = _only(fit.effects, ~is_forbidden)
    hypotheses = Hypotheses(
        *(
            _shared(name, value, of_each_row, status) if np.ndim(value) else value
            for name, value in of_rows._asdict().items()
        )
    )
    columns = evidence(measure, effects, hypotheses, status)
    of_a_new_study = replace(effects, se=np.hypot(effects.se, interleaved(np.nan, np.sqrt(tau2))))
    ends = map(measure.scale.from_effect, confidence_interval(of_a_new_study))
    columns |= zip(PREDICTION_COLUMNS, ends, strict=True)
    columns["method"] = texts(
        ~is_forbidden, lambda at: f"{measure.effect_name}, {METHODS[at]}{remark}", fit.methods
    )
    spread = np.array([*(np.repeat(each, 2) for each in (studies, q, i2)), interleaved(0.0, tau2)])
    spread[0, is_forbidden], spread[1:, is_forbidden] = 0, np.nan
    return Block(pools, sample, fit, hypotheses, merged), spread, columns


def _only(effects: Effects, kept: Flags) -> Effects:
    effect, se, df = (
        np.where(kept, each, np.nan)
        for each in (effects.effect, effects.se, np.asarray(effects.df))
    )
    return replace(effects, effect=effect, se=se, df=df, corrected=effects.corrected & kept)


def _shared(name: str, values: Floats, sample: Sample, status: Status) -> Floats:
    """The value that all of a group's studies have, for each pooled row; NaN if they differ."""
    values, group = values[sample.has_effect], sample.with_effects().groups.of_study
    shared = np.full(sample.groups.size, np.nan)
    shared[group] = values
    shared[group[values != shared[group]]] = np.nan
    shared = np.repeat(shared, 2)
    status.fault(np.isnan(shared), f"{name} differs between the studies, so it is not pooled")
    return shared
