"""The pooled effect of each group of studies, and the evidence that it gives."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrstar.stats import pooling
from lrstar.stats.arithmetic import Flags, Floats
from lrstar.stats.pooling import Groups
from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.compute.evidence import COLUMNS, Hypotheses, evidence
from lrstar.studies.compute.rows import Computed, scattered
from lrstar.studies.interpret.reading import Reading
from lrstar.studies.settings import RHO
from lrstar.studies.shapes.form import Effects
from lrstar.studies.status import Status, texts
from lrstar.studies.vocabulary.measures import Measure

POOL_COLUMNS = ("model", "studies", "q", "i2", "tau2")
NOT_POOLED = "Test statistics are not pooled: they have no common scale. Give estimates and SEs."
MODELS = ("common", "random")
_METHODS = (
    "common effect, inverse variance",
    "common effect, Mantel-Haenszel",
    "common effect, inverse variance with 0.5 added, as Mantel-Haenszel is undefined here",
    "random effects, DerSimonian-Laird, Hartung-Knapp",
)


class Pooled(NamedTuple):
    table: pd.DataFrame  # the keys, then a common and a random row for each pool
    measures: list[Measure | None]  # of each pool
    keys: list[str]  # the columns of `table` that name the pools


class _Members(NamedTuple):
    """The rows of one measure that are in some pool."""

    rows: Rows
    effect: Floats  # NaN in a row that has none
    se: Floats
    arms: Floats  # four rows of counts; NaN where a row has none
    hypotheses: Hypotheses


def pool_all(reading: Reading, computed: list[Computed], results: pd.DataFrame) -> Pooled | None:
    """None for test statistics."""
    if not any(each.part.way.form.poolable for each in computed):
        return None
    pools = reading.pools
    size = len(pools.obstacles)
    status = pools.obstacles.take(np.repeat(np.arange(size), 2))
    measures: list[Measure | None] = [None] * size
    spread = np.full((4, 2 * size), np.nan)
    pieces, places = [], []
    for measure in dict.fromkeys(each.part.way.measure for each in computed):
        alike = [
            each
            for each in computed
            if each.part.way.measure == measure and each.part.way.form.poolable
        ]
        if not alike:
            continue
        members = _members(alike, pools.of_row)
        own, group = np.unique(pools.of_row[members.rows], return_inverse=True)
        if size == 1:  # its columns are there even with no member
            own = np.zeros(1, np.intp)
        rows = _interleaved(2 * own, 2 * own + 1)
        own_status = status.take(rows)
        spread[:, rows], piece = _pool(
            measure, members, Groups(group, len(own)), reading, own_status
        )
        status.put(rows, own_status)
        pieces.append(piece)
        places.append(rows)
        for pool in own.tolist():
            measures[pool] = measure
    # A pool whose rows could not be read has their reason.
    reasons, firsts = results["status"], codes.firsts(pools.of_row)
    status.fault(np.isnan(spread[0]), lambda row: reasons.iloc[firsts[row // 2]])
    taken = (*POOL_COLUMNS, *COLUMNS)
    keys = {f"{name}_group" if name in taken else name: each for name, each in pools.keys.items()}
    heads = {
        **{name: np.repeat(each, 2) for name, each in keys.items()},
        "model": np.tile(np.array(MODELS, object), size),
        "studies": np.nan_to_num(spread[0]).astype(int),
        **dict(zip(POOL_COLUMNS[2:], spread[1:], strict=True)),
    }
    table = pd.concat([pd.DataFrame(heads), scattered(pieces, places, 2 * size)], axis=1)
    return Pooled(table.assign(status=status.column()), measures, list(keys))


def _interleaved(common: Any, random: Any) -> NDArray[Any]:
    return np.column_stack(np.broadcast_arrays(common, random)).ravel()


def _members(alike: list[Computed], pool_of_row: Rows) -> _Members:
    inside = [pool_of_row[each.part.rows] >= 0 for each in alike]

    def joined(values: list[Any]) -> Any:
        """A single value that all parts share stays single."""
        if all(np.ndim(each) == 0 and each == values[0] for each in values):
            return values[0]
        return np.concatenate(
            [
                np.broadcast_to(np.nan if each is None else each, chosen.shape)[chosen]
                for each, chosen in zip(values, inside, strict=True)
            ]
        )

    rows = joined([each.part.rows for each in alike])
    arms = zip(*(each.effects.arms or [None] * 4 for each in alike), strict=True)
    return _Members(
        rows,
        joined([each.effects.effect for each in alike]),
        joined([each.effects.se for each in alike]),
        np.array([joined(list(each)) for each in arms], float),
        Hypotheses(*map(joined, map(list, zip(*(each.hypotheses for each in alike), strict=True)))),
    )


def _pool(
    measure: Measure, members: _Members, groups: Groups, reading: Reading, status: Status
) -> tuple[Floats, dict[str, Any]]:
    """Studies, q, i2 and tau2, and the result columns, for two rows of each group."""
    used = ~np.isnan(members.effect)
    effect, se, counted = members.effect[used], members.se[used], _some(groups, used)
    merges = reading.settings.pooling == "studies"
    pooled = pooling.pool(
        *(
            _by_study(effect, se, counted, members.rows[used], reading)
            if merges
            else (effect, se, counted)
        )
    )
    common, common_se, method = pooled.common, pooled.common_se, np.zeros(groups.size, int)
    if measure.mantel_haenszel and members.arms.ndim == 2 and not merges:
        has_counts = ~np.isnan(members.arms[0])
        a, n1, c, n2 = members.arms[:, has_counts]
        exact, exact_se = measure.mantel_haenszel(a, n1, c, n2, _some(groups, has_counts))
        applies = groups.total((used & ~has_counts) * 1.0) == 0
        is_defined = np.isfinite(exact + exact_se) & (exact_se > 0)
        method = applies * np.where(is_defined, 1, 2)
        common, common_se = np.where(method == 1, [exact, exact_se], [common, common_se])
    is_uniform = pooled.tau2 == 0
    random, random_se = np.where(is_uniform, [common, common_se], [pooled.random, pooled.random_se])

    is_forbidden = status.faulty()
    studies = np.repeat(pooled.studies, 2)
    status.fault(studies == 0, "no study has an effect to pool")
    status.fault(_interleaved(False, pooled.studies < 2), "random effects need two studies or more")
    sound = ~status.faulty()
    effect, se, df = (
        np.where(sound, _interleaved(*both), np.nan)
        for both in ((common, random), (common_se, random_se), (np.nan, pooled.studies - 1))
    )
    hypotheses = Hypotheses(
        *(
            _shared(name, value[used], counted, status) if np.ndim(value) else value
            for name, value in members.hypotheses._asdict().items()
        )
    )
    remark = f"; each study's rows averaged at rho {_rho(reading):g}" if merges else ""
    columns = evidence(measure, Effects("", effect, se, df), hypotheses, status)
    columns["method"] = texts(
        ~is_forbidden,
        lambda at: f"{measure.effect_name}, {_METHODS[at]}{remark}",
        _interleaved(method, len(_METHODS) - 1),
    )
    spread = [
        studies,
        np.repeat(pooled.q, 2),
        np.repeat(pooled.i2, 2),
        _interleaved(0.0, pooled.tau2),
    ]
    return np.where(is_forbidden, np.array([[0], [np.nan], [np.nan], [np.nan]]), spread), columns


def _some(groups: Groups, chosen: Flags) -> Groups:
    return Groups(groups.of_study[chosen], groups.size)


def _rho(reading: Reading) -> float:
    return reading.settings.numbers.get("rho", float(RHO.default_number or 0))


def _by_study(
    effect: Floats, se: Floats, groups: Groups, rows: Rows, reading: Reading
) -> tuple[Floats, Floats, Groups]:
    units = codes.combined(groups.of_study, reading.studies.of_row[rows])
    firsts = codes.firsts(units)
    merged = pooling.merge_correlated(effect, se, _rho(reading), Groups(units, len(firsts)))
    return *merged, Groups(groups.of_study[firsts], groups.size)


def _shared(name: str, values: Floats, groups: Groups, status: Status) -> Floats:
    """The value that all of a group's studies have, for each pooled row; NaN if they differ."""
    shared = np.full(groups.size, np.nan)
    shared[groups.of_study] = values
    shared[groups.of_study[values != shared[groups.of_study]]] = np.nan
    shared = np.repeat(shared, 2)
    status.fault(np.isnan(shared), f"{name} differs between the studies, so it is not pooled")
    return shared
