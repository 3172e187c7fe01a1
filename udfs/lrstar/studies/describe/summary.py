"""The summary: what was read, what was left out and why, and the findings."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from lrstar.number_text import quoted
from lrstar.phrases import listed, typed
from lrstar.studies.analysis import Analysis
from lrstar.studies.compute.rows import Computed
from lrstar.studies.describe.findings import Line, Section, findings
from lrstar.studies.interpret.interpreting import SECOND_TABLE
from lrstar.studies.interpret.reading import Reading
from lrstar.studies.interpret.review import is_review
from lrstar.studies.questions import column_option, some
from lrstar.studies.status import OK
from lrstar.studies.vocabulary.measures import PLAIN

POOLS_ON_A_SCREEN = 10
_FAULTS_NAMED = 5
ADVICE = [
    ("Direction", "H1 is on top of every ratio, and every posterior is the probability of H1."),
    (
        "LR*",
        "LR* is far bolder than a ratio of two fixed hypotheses, so quote p_one_sided beside it. "
        "Never multiply it across studies: the pooled result is the evidence of them all.",
    ),
    (
        "Empty ratios",
        "A ratio too large for a cell is left empty. Its natural log stands beside it.",
    ),
]


def summary(analysis: Analysis, most_pools: int) -> list[Section]:
    return [("What was read", what_was_read(analysis)), *findings(analysis, most_pools)]


def with_results(analysis: Analysis) -> int:
    return int(analysis.results["effect"].notna().sum())


def what_was_read(analysis: Analysis) -> list[Line]:
    return [
        *_rows(analysis),
        *_columns(analysis),
        *_studies(analysis.reading),
        *_hypotheses(analysis.computed),
    ]


def _rows(analysis: Analysis) -> Iterator[Line]:
    reading, status = analysis.reading, analysis.results["status"]
    table, label, fates = reading.table, reading.studies.label, reading.fates
    if table.grid.sheet:
        others = f". Not read, but with studies too: {some(table.other_sheets)}"
        yield "Sheet", table.grid.sheet + (others if table.other_sheets else "")
    faulty = np.flatnonzero((status != OK) & ~fates.set_aside)
    explained = f"; the column status explains {len(faulty):,}" if len(faulty) else ""
    rows = int((~fates.set_aside).sum())
    yield "Rows", f"{with_results(analysis):,} of {rows:,} have results{explained}"
    # A study's rows often fail alike.
    named = dict.fromkeys(f"{label(row)}: {status.iloc[row]}" for row in faulty[:_FAULTS_NAMED])
    yield from (("", each) for each in named)
    for reason, found in _by_reason(status.array, fates.set_aside):
        begins = f", from {some([label(found[0])])} on" if reason == SECOND_TABLE else ""
        yield "Set aside", f"{_count(len(found), 'row')}{begins}: {reason}"
    unpooled = fates.unpooled.column()
    for reason, found in _by_reason(unpooled, analysis.results["effect"].notna().to_numpy()):
        names = [*dict.fromkeys(map(label, found[:_FAULTS_NAMED]))]
        shown = some(names + [""] * (len(found) - len(names)), len(names))
        yield "Not pooled", f"{shown}: {reason}"


def _by_reason(reasons: Any, among: Any) -> Iterator[tuple[str, list[int]]]:
    for code in pd.unique(reasons.codes[among & (reasons.codes > 0)]):
        yield reasons.categories[code], np.flatnonzero(among & (reasons.codes == code)).tolist()


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _columns(analysis: Analysis) -> Iterator[Line]:
    reading, ways = analysis.reading, [each.part.way for each in analysis.computed]
    first, second = reading.arms or ("arm 1", "arm 2")
    shapes = (
        f"{each.part.way.form.shape} ({each.method}"
        + (f", {first} against {second})" if each.part.way.form.has_two_arms else ")")
        for each in analysis.computed
    )
    for position, shape in enumerate(dict.fromkeys(shapes)):
        yield "" if position else "Shape", shape
    used = (
        role if role == column.name else f"{role} = {column.name}"
        for columns in (*(way.columns for way in ways), reading.hypotheses)
        for role, column in columns.items()
    )
    yield "Columns", ", ".join(dict.fromkeys(used))
    inputs = {each.name for way in ways for each in way.columns.values()}
    heard = dict.fromkeys(name for way in ways for name in way.witnesses)
    if witnesses := [name for name in heard if name not in inputs]:
        yield "Checked against", listed(witnesses)
    if implied := [way.implied["df"] for way in ways if "df" in way.implied]:
        yield "df", f"{typed(implied[0])}, which the table's own tests imply"
    if reading.unused:
        yield "Not used", ", ".join(reading.unused)
    scales = (
        f"Hypotheses and results are the {each.name} itself; effect is {each.effect_name}."
        if each.scale is not PLAIN
        else "Hypotheses and results are logs. For ratios, set scale to log-ratio."
        for each in (way.measure for way in ways)
        if each.scale is not PLAIN or each.log_of
    )
    if said := list(dict.fromkeys(scales)):
        yield (
            "Scale",
            said[0]
            if len(said) == 1
            else "For ratios, hypotheses and results are the ratio, and effect is its log.",
        )


def _studies(reading: Reading) -> Iterator[Line]:
    """Where the table leaves it open whether rows are independent."""
    studies = reading.studies
    if reading.settings.pooling or reading.fates.counted.sum() < 2 or is_review(reading.table):
        return
    if studies.name is None:
        yield "Studies", "No column names them, so each row counts as one."
    elif coarser := studies.coarser():
        other, count = coarser
        yield (
            "Studies",
            f"Told apart by {quoted(studies.name.name)}. By {quoted(other.name)} there are only "
            f"{count:,}; if those are the studies, set {column_option({'study': other.name})}.",
        )


def _hypotheses(computed: list[Computed]) -> list[Line]:
    lines = dict.fromkeys(line for each in computed for line in _hypotheses_of(each))
    return sorted(lines, key=lambda line: line[0] == "Prior and losses")


def _hypotheses_of(computed: Computed) -> Iterator[Line]:
    hypotheses, name = computed.hypotheses, computed.part.way.measure.name

    def stated(setting: str) -> str:
        value = getattr(hypotheses, setting)
        return f"each row's {setting}" if np.ndim(value) else typed(value)

    if hypotheses.c is not None:
        if np.ndim(hypotheses.side):
            claim = f"on each row's side of {stated('c')}, against the other side"
        else:
            h1, rival = ("below", "above") if hypotheses.side < 0 else ("above", "below")
            claim = f"{h1} {stated('c')}, against {rival}"
        yield "LR*", f"H1: {name} {claim}"
    if hypotheses.mu1 is not None:
        yield "LR", f"H1: {name} is {stated('mu1')}, against H0: it is {stated('mu2')}"
    if hypotheses.c is None and hypotheses.mu1 is None:
        yield "Hypotheses", "none, so effects only. Set c for LR*, or mu1 and mu2 for LR."
    else:
        yield (
            "Prior and losses",
            f"P(H1) is {stated('prior_h1')}; wrongly choosing H1 costs {stated('loss_i')}, "
            f"and missing it costs {stated('loss_ii')}",
        )
