"""Each row's effect and evidence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lrstar.stats import domains
from lrstar.stats.arithmetic import Flags
from lrstar.studies.codes import Rows
from lrstar.studies.columns import COLUMNS, RESULT_COLUMNS
from lrstar.studies.compute.evidence import Hypotheses, evidence
from lrstar.studies.interpret.reading import Part, Reading, rows_of
from lrstar.studies.settings import HYPOTHESES
from lrstar.studies.shapes.form import Effects
from lrstar.studies.shapes.inputs import Inputs
from lrstar.studies.status import OK, Status, texts


class Computed(NamedTuple):
    part: Part
    effects: Effects  # NaN in rows that have none
    hypotheses: Hypotheses
    method: str
    has_effect: Flags


def compute_rows(reading: Reading) -> tuple[list[Computed], pd.DataFrame]:
    """Each part's numbers, and a row of results for each of the table's."""
    status = reading.fates.left_out.take(slice(None))
    computed, pieces = zip(
        *(_compute(part, reading, status) for part in reading.parts), strict=True
    )
    results = scattered(pieces, [part.rows for part in reading.parts], len(status))
    results["status"] = status.column()
    return list(computed), results


def scattered(pieces: Sequence[dict[str, Any]], places: Sequence[Rows], size: int) -> pd.DataFrame:
    """Result columns for some of the rows each, as one frame. Text stays categorical."""
    if len(pieces) == 1 and len(places[0]) == size:
        return pd.DataFrame(
            {name: pieces[0][name] for name in COLUMNS if name in pieces[0]}, copy=False
        )
    columns: dict[str, Any] = {}
    for name in COLUMNS:
        found = [
            (piece[name], rows) for piece, rows in zip(pieces, places, strict=True) if name in piece
        ]
        if not found:
            continue
        if isinstance(found[0][0], pd.Categorical):
            words = pd.Index(
                dict.fromkeys(word for each, _ in found for word in each.categories), dtype=object
            )
            codes = np.full(size, -1)
            for each, rows in found:
                codes[rows] = np.append(words.get_indexer(each.categories), -1)[each.codes]
            columns[name] = pd.Categorical.from_codes(codes, words)
        else:
            columns[name] = np.full(size, np.nan)
            for each, rows in found:
                columns[name][rows] = each
    return pd.DataFrame(columns, index=pd.RangeIndex(size), copy=False)


def _compute(part: Part, reading: Reading, all_status: Status) -> tuple[Computed, dict[str, Any]]:
    way, status = part.way, all_status.take(part.rows)
    effects = way.effects(reading.settings, status)
    in_range = np.isfinite(effects.effect) & (effects.se > 0) & (effects.se < np.inf)
    status.fault(~in_range, "the effect or its SE is too large or too small to work with")
    sound = ~status.faulty()
    if not sound.all():
        effects = replace(
            effects,
            effect=np.where(sound, effects.effect, np.nan),
            se=np.where(sound, effects.se, np.nan),
            df=None if effects.df is None else np.where(sound, effects.df, np.nan),
        )
    columns = {name: rows_of(each, part.rows) for name, each in reading.hypotheses.items()}
    hypotheses = _hypotheses(Inputs(columns, reading.settings.numbers, status), effects, part)
    named = way.measure.effect_name if way.form.poolable else ""
    method = "; ".join(filter(None, [", ".join(filter(None, [named, effects.source])), way.remark]))
    unpooled = reading.fates.unpooled.take(part.rows).column()

    def method_of_row(corrected: bool, code: int) -> str:
        why = unpooled.categories[code]
        notes = {"0.5 added to each count": corrected, f"{why}, so not pooled": why != OK}
        return "; ".join([method, *(note for note, applies in notes.items() if applies)])

    results = evidence(way.measure, effects, hypotheses, status)
    if not way.form.poolable:  # a test statistic is no estimate
        results |= {name: np.full(len(sound), np.nan) for name in RESULT_COLUMNS}
    results["method"] = texts(sound, method_of_row, effects.corrected, unpooled.codes)
    all_status.put(part.rows, status)
    return Computed(part, effects, hypotheses, method, sound), results


def _hypotheses(inputs: Inputs, effects: Effects, part: Part) -> Hypotheses:
    measure = part.way.measure
    # The exact binomial ratio takes hypotheses of 0 and 1, which have no logit.
    fixed = domains.PROPORTION if effects.binomial else measure.scale.domain
    c = inputs.setting(HYPOTHESES["c"], measure.scale.domain, measure.default_c)
    mu1, mu2 = (inputs.setting(HYPOTHESES[name], fixed, None) for name in ("mu1", "mu2"))
    if (mu1 is None) != (mu2 is None):
        lacking = "mu1" if mu1 is None else "mu2"
        raise ValueError(f"A likelihood ratio needs two hypotheses: give {lacking} as well.")
    if mu1 is not None and not part.way.form.poolable:
        inputs.status.fault(True, "a test statistic gives LR* only, not a ratio of mu1 to mu2")
        mu1 = mu2 = None
    stakes = [HYPOTHESES[name] for name in Hypotheses._fields[3:]]
    return Hypotheses(
        c, mu1, mu2, *(inputs.setting(each, each.domain, each.default_number) for each in stakes)
    )
