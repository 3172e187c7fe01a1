"""The two tables of results as every interface shows them, in the columns that were asked for."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lrstar.studies.analysis import Analysis
from lrstar.studies.compute.evidence import confidence_interval, effects_in
from lrstar.studies.compute.models import interleaved
from lrstar.studies.compute.pooling import NOT_POOLED, Pooled
from lrstar.studies.tidy.table import text_of
from lrstar.studies.vocabulary.measures import Measure


def row_table(analysis: Analysis) -> pd.DataFrame:
    """A row for each of the table's."""
    results, wanted = analysis.results, analysis.reading.settings.results
    if not wanted:
        return results
    size = len(results)
    parts = (
        (each.part.rows, each.part.way.measure, each.hypotheses.c) for each in analysis.computed
    )
    extras = _scales(size, parts) | _interval(results)
    if any(name.startswith("pool_") for name in wanted) and analysis.pooled:
        pools = _pools(analysis.pooled).reindex(analysis.reading.pools.of_row)
        extras |= {name: column.to_numpy() for name, column in pools.items()}
    if "study" in wanted:
        extras["study"] = np.array([*map(analysis.reading.studies.label, range(size))], object)
    if analysis.pooled and any(name.startswith("weight") for name in wanted):
        extras["weight_common"], extras["weight_random"] = analysis.pooled.weights(size).T
    return _chosen(results.assign(**extras), wanted)


def pooled_table(analysis: Analysis) -> pd.DataFrame:
    """The names of any outcomes and groups come first."""
    pooled, wanted = analysis.pooled, analysis.reading.settings.results
    if pooled is None:
        raise ValueError(NOT_POOLED)
    if not wanted:
        return pooled.table
    blocks = (
        (interleaved(2 * each.pools, 2 * each.pools + 1), each.sample.measure, each.hypotheses.c)
        for each in pooled.blocks
    )
    extras = _scales(len(pooled.table), blocks) | _interval(pooled.table)
    extras |= {name: np.repeat(column.to_numpy(), 2) for name, column in _pools(pooled).items()}
    table = pooled.table.assign(
        **{name: each for name, each in extras.items() if name not in pooled.keys}
    )
    return _chosen(table, [*pooled.keys, *wanted])


def names_beside(results: pd.DataFrame, others: Iterable[object]) -> list[str]:
    """The results' headers, kept clear of those that they stand beside."""
    taken, names = set(map(str, others)), []
    for name in results.columns:
        free, copy = name, 1
        while free in taken:
            copy += 1
            free = f"{name}_{copy}"
        names.append(free)
    return names


def _scales(size: int, parts: Iterable[tuple[Any, Measure, Any]]) -> dict[Any, Any]:
    """Each part is some rows, their measure and their c."""
    names, (is_ratio, c_used) = np.full(size, None, object), np.full((2, size), np.nan)
    for rows, measure, c in parts:
        names[rows], is_ratio[rows] = measure.name, measure.is_ratio
        c_used[rows] = np.nan if c is None else c
    return {"measure": names, "is_ratio": is_ratio, "c_used": c_used}


def _pools(pooled: Pooled) -> pd.DataFrame:
    keys = pooled.table[pooled.keys].to_numpy(object)[::2]
    names = [", ".join(filter(None, map(text_of, each))) for each in keys]
    return pd.DataFrame({"pool_number": np.arange(len(names)) + 1.0, "pool_name": names})


@np.errstate(all="ignore")
def _interval(results: pd.DataFrame) -> dict[str, Any]:
    return dict(
        zip(("effect_lower", "effect_upper"), confidence_interval(effects_in(results)), strict=True)
    )


def _chosen(table: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    return table[[name for name in dict.fromkeys(names) if name in table]]
