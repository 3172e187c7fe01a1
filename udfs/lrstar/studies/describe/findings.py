"""What each pooled result shows."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from lrstar.phrases import from_log, percent, rounded
from lrstar.studies.analysis import Analysis
from lrstar.studies.compute.evidence import effects_in, support_interval
from lrstar.studies.compute.pooling import NOT_POOLED
from lrstar.studies.status import OK
from lrstar.studies.tidy.table import text_of
from lrstar.studies.vocabulary.measures import Measure

SUPPORT_K = 8
Line = tuple[str, str]
Row = dict[Any, Any]
_TITLE = "Pooled result"


def findings(analysis: Analysis, most_pools: int) -> Iterator[tuple[str, list[Line]]]:
    pooled = analysis.pooled
    if pooled is None:
        yield _TITLE, [("Pooled", NOT_POOLED)]
        return
    rows = pooled.table.head(2 * most_pools).to_dict("records")
    for measure, common, random in zip(pooled.measures, rows[::2], rows[1::2], strict=False):
        names = [(key, text_of(common[key])) for key in pooled.keys]
        heads = [
            ("Outcome", name) if key == "outcome" else ("Group", f"{key}: {name or 'blank'}")
            for key, name in names
            if name or key != "subgroup"
        ]
        yield _TITLE, [*heads, *_of_pool(measure, common, random)]
    if (more := len(pooled.measures) - most_pools) > 0:
        yield "More", [("More", f"{more:,} more are on the sheet Pooled of an .xlsx output.")]


def _of_pool(measure: Measure | None, common: Row, random: Row) -> Iterator[Line]:
    if measure is None or math.isnan(common["effect"]):
        yield "Pooled", f"None: {common['status'].removeprefix('not pooled: ').rstrip('.')}."
        return
    yield "Common effect", _result(measure, common)
    if math.isnan(random["effect"]):
        yield "Random effects", f"None: {random['status']}."
        return
    yield "Random effects", _result(measure, random)
    yield "Heterogeneity", _heterogeneity(random)


@np.errstate(all="ignore")
def _result(measure: Measure, row: Row) -> str:
    effects = effects_in(row)
    (lower,), (upper,) = support_interval(measure, effects, SUPPORT_K)
    centre = rounded(float(measure.scale.from_effect(effects.effect)[0]))
    interval = f"1/{SUPPORT_K} support interval {rounded(lower)} to {rounded(upper)}"
    studies = f"{row['studies']:,} {'study' if row['studies'] == 1 else 'studies'}"
    name = measure.name[0].upper() + measure.name[1:]
    return " ".join([f"{name} {centre} ({interval}; {studies}).", *_evidence(row)])


def _evidence(row: Row) -> Iterator[str]:
    if not math.isnan(row.get("log_lrstar", math.nan)):
        p_value = f"{row['p_one_sided']:.3g}" if row["p_one_sided"] > 1e-300 else "under 1e-300"
        yield f"LR* for {row['h1_star']} is {from_log(row['log_lrstar'])} (one-sided p {p_value})."
        if isinstance(row["decision_star"], str):
            yield f"Decision: {row['decision_star']}."
    if not math.isnan(row.get("log_lr12", math.nan)):
        yield f"LR is {from_log(row['log_lr12'])}, {row['evidence']}."
        if isinstance(row["decision"], str):
            yield f"P(H1) is {percent(row['posterior'])}. Decision: {row['decision']}."
    if row["status"] != OK:
        yield f"Left out: {row['status']}."


def _heterogeneity(row: Row) -> str:
    share = row["i2"]
    if share == 0:
        verdict = "The studies differ no more than chance would make them."
    elif share < 0.5:
        verdict = "The studies differ somewhat more than chance would make them."
    else:
        verdict = "The studies differ far more than chance would make them: quote random effects."
    return (
        f"{verdict} I2 is {share:.0%}, tau2 {rounded(row['tau2'])}, "
        f"Q {rounded(row['q'])} on {row['studies'] - 1} df."
    )
