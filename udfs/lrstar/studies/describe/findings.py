"""What each pooled result shows."""

import math
from collections.abc import Iterator

import numpy as np

from lrstar.phrases import rounded, typed
from lrstar.studies.analysis import Analysis
from lrstar.studies.compute.firmness import MOST_LEFT_OUT, Test, between_groups, without_each
from lrstar.studies.compute.models import MODELS, NO_EVENTS_IN_AN_ARM, SPARSE_PROPORTIONS
from lrstar.studies.compute.pooling import NOT_POOLED, Pooled
from lrstar.studies.describe.firmness import firmness
from lrstar.studies.describe.weighing import (
    Row,
    Weighing,
    evidence_in_words,
    interval,
    p_value,
    weighings,
    within,
)
from lrstar.studies.status import OK
from lrstar.studies.tidy.table import text_of

Line = tuple[str, str]
Section = tuple[str, list[Line]]
MODEL_NAMES = {"common": "Common effect", "random": "Random effects"}
_TITLE = "Pooled result"
_ZERO_CELLS = {
    NO_EVENTS_IN_AN_ARM: "With all events or none in one arm, Mantel-Haenszel is undefined. The "
    "estimate rests on adding 0.5 to the counts, and is rough.",
    SPARSE_PROPORTIONS: "Adding 0.5 to the counts pulls the estimate towards one half. A common "
    "effect's LR is exact, from the summed counts.",
}
_NEITHER_IS_SAFE = (
    "Neither is safe: the common effect ignores differences between the studies, and random "
    "effects give small studies more weight."
)
_SAME_ESTIMATE = (
    "The estimate is the same, but random effects allow that so few studies could hide real "
    "differences."
)
_CHANCE = 0.05  # a p-value below it is said to be more than chance


def findings(analysis: Analysis, most_pools: int) -> Iterator[Section]:
    pooled = analysis.pooled
    if pooled is None:
        yield _TITLE, [("Pooled", NOT_POOLED)]
        return
    for pool, outcome in enumerate(pooled.outcomes[:most_pools].tolist()):
        yield _TITLE, [*_names(pooled, pool), *_of_pool(analysis, pooled, pool)]
        is_last_group = outcome not in pooled.outcomes[pool + 1 : most_pools]
        if is_last_group and analysis.overall and (pooled.outcomes == outcome).sum() > 1:
            yield "All groups", list(_of_all_groups(analysis, pooled, analysis.overall, outcome))
    if (more := len(pooled.outcomes) - most_pools) > 0:
        yield (
            "More",
            [("More", f"{more:,} more are in LR_POOL, or on the sheet Pooled of an .xlsx output.")],
        )


def _names(pooled: Pooled, pool: int) -> Iterator[Line]:
    for key in pooled.keys:
        name = text_of(pooled.table[key].iloc[2 * pool])
        if key == "outcome":
            yield "Outcome", name
        elif name or key != "subgroup":
            yield "Group", f"{key}: {name or 'blank'}"


def _of_all_groups(
    analysis: Analysis, groups: Pooled, overall: Pooled, outcome: int
) -> Iterator[Line]:
    for pool in np.flatnonzero(overall.outcomes == outcome).tolist():
        yield from _names(overall, pool)
        yield "Overall", "All groups together."
        yield from _of_pool(analysis, overall, pool)
        # Groups that cannot be pooled, as when they share a study, cannot be compared either.
        tests = {model: between_groups(groups, outcome, model) for model in MODELS}
        if overall.table["studies"].iloc[2 * pool] and any(tests.values()):
            said = (
                f"{MODEL_NAMES[model]}: {_differing('groups', test)} ({_statistic(test)})."
                for model, test in tests.items()
                if test
            )
            yield "Between groups", " ".join(said)


def _of_pool(analysis: Analysis, pooled: Pooled, pool: int) -> Iterator[Line]:
    rows = pooled.table.iloc[2 * pool : 2 * pool + 2].to_dict("records")
    measure, hypotheses = pooled.measure_of(pool), pooled.hypotheses_of(pool)
    if not measure or not hypotheses or math.isnan(rows[0]["effect"]):
        yield "Pooled", f"None: {rows[0]['status'].removeprefix('not pooled: ').rstrip('.')}."
        return
    weighed = list(weighings(hypotheses, rows[0]))
    for row in rows:
        yield MODEL_NAMES[row["model"]], _result(measure.name, weighed, row)
    if sparse := _ZERO_CELLS.get(pooled.method_of(pool)):
        yield "Zero cells", sparse
    if math.isnan(rows[1]["effect"]):
        del rows[1]
    else:
        yield "Heterogeneity", _heterogeneity(measure.name, rows[1])
        if how := _disagreement(weighed, hypotheses.c, *rows):
            why = _SAME_ESTIMATE if rows[1]["tau2"] == 0 else _NEITHER_IS_SAFE
            yield "Models disagree", f"{how} {why} Report both."
    without, title = without_each(pooled, pool) if weighed else None, "How firm is it?"
    for row in rows:
        own = None if without is None else without[without["model"] == row["model"]]
        for weighing in (each for each in weighed if each.is_in(row)):
            if words := " ".join(firmness(weighing, row, own, analysis.reading.studies.label)):
                ratio = f", by {weighing.ratio}" * (len(weighed) > 1)
                yield title, f"{MODEL_NAMES[row['model']]}{ratio}: {words}"
                title = ""
    if weighed and rows[0]["studies"] > MOST_LEFT_OUT:
        yield title, f"With over {MOST_LEFT_OUT} studies, none is left out in turn."


def _result(name: str, weighed: list[Weighing], row: Row) -> str:
    if math.isnan(row["effect"]):
        return f"None: {row['status']}."
    studies = f"{row['studies']:,} {'study' if row['studies'] == 1 else 'studies'}"
    ends = row["result_lower"], row["result_upper"]
    estimate = (
        f"{name[0].upper()}{name[1:]} {within(row['result'], *ends)} "
        f"(95% CI {interval(*ends)}; {studies})."
    )
    given = [evidence_in_words(each, name, row) for each in weighed if each.is_in(row)]
    why = row["status"].removesuffix(", so it is not pooled")
    lacking = [f"{'Some' if given else 'The'} evidence is withheld: {why}."] * (row["status"] != OK)
    return " ".join([estimate, *given, *lacking])


def _heterogeneity(name: str, row: Row) -> str:
    test = Test(row["q"], row["studies"] - 1)
    words = _differing("studies", test)
    return (
        f"{words[0].upper()}{words[1:]} ({_statistic(test)}; I² {row['i2']:.0%}, tau² "
        f"{rounded(row['tau2'])}). A new study's true {name} may be "
        f"{interval(row['prediction_lower'], row['prediction_upper'])} (95% prediction interval)."
    )


def _differing(things: str, test: Test) -> str:
    if test.p < _CHANCE:
        return f"the {things} differ more than chance would make them"
    return f"chance could explain how the {things} differ"


def _statistic(test: Test) -> str:
    return f"Q {rounded(test.q)} on {test.df} df, p {p_value(test.p)}"


def _disagreement(weighed: list[Weighing], c: float | None, common: Row, random: Row) -> str:
    for weighing in (each for each in weighed if each.is_in(random)):
        first, second = (row[weighing.column] for row in (common, random))
        if first * second < 0:
            return f"One favours {weighing.h1}, and the other {weighing.rival}."
        if weighing.has_stakes and weighing.chooses_h1(first) != weighing.chooses_h1(second):
            return "They lead to different decisions."
    if (
        c is not None
        and len({row["result_lower"] <= c <= row["result_upper"] for row in (common, random)}) > 1
    ):
        return f"One interval holds {typed(c)}, and the other does not."
    if not common["result_lower"] <= random["result"] <= common["result_upper"]:
        return "The random-effects estimate lies outside the common effect's interval."
    return ""
