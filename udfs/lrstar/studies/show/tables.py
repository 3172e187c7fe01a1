"""The two tables of results as every interface shows them, in the columns that were asked for."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lrstar.studies.analysis import Analysis
from lrstar.studies.compute.evidence import confidence_interval, effects_in
from lrstar.studies.compute.pooling import NOT_POOLED


def row_table(analysis: Analysis) -> pd.DataFrame:
    """A row for each of the table's."""
    results, wanted = analysis.results, analysis.reading.settings.results
    if not wanted:
        return results
    size = len(results)
    measures = np.full(size, None, object)
    for rows, way in analysis.reading.parts:
        measures[rows] = way.measure.name
    extras: dict[str, Any] = {"measure": measures, **_interval(results)}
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
    measures = np.full(len(pooled.outcomes), None, object)
    for block in pooled.blocks:
        measures[block.pools] = block.sample.measure.name
    extras = {"measure": np.repeat(measures, 2), **_interval(pooled.table)}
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


@np.errstate(all="ignore")
def _interval(results: pd.DataFrame) -> dict[str, Any]:
    return dict(
        zip(("effect_lower", "effect_upper"), confidence_interval(effects_in(results)), strict=True)
    )


def _chosen(table: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    return table[[name for name in dict.fromkeys(names) if name in table]]
