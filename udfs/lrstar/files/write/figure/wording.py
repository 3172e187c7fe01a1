"""The figure's numbers and notes, as a journal prints them."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lrstar.phrases import listed, typed
from lrstar.studies.compute.firmness import Test
from lrstar.studies.describe.findings import MODEL_NAMES
from lrstar.studies.show.forests import Forest, Row, Section
from lrstar.studies.vocabulary.measures import LOGIT, PLAIN

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


class Digits(NamedTuple):
    """One number of decimals for a whole figure, so that its columns line up."""

    decimals: int
    is_positive: bool  # then a small value must not read as 0

    def number(self, value: float) -> str:
        if math.isnan(value):  # an interval's end that overflowed
            return "∞"
        is_lost = self.is_positive and value < 10**-self.decimals / 2
        if is_lost or abs(value) >= (1e5 if self.is_positive else 1e12) or self.decimals > 8:
            return signed(f"{value:.{1 if is_lost else 2 if self.is_positive else 4}g}")
        return signed(f"{value:z.{self.decimals}f}")

    def interval(self, lower: float, upper: float) -> str:
        return f"{self.number(lower)} to {self.number(upper)}"


def digits_for(forest: Forest) -> Digits:
    """Two, or more for narrow intervals and fewer for wide ones."""
    widths = [row.upper - row.lower for row in forest.rows if row.upper > row.lower] or [1.0]
    usual, least = (math.floor(math.log10(each)) for each in (np.median(widths), min(widths)))
    if forest.measure.is_ratio:
        return Digits(min(max(2, -usual), 6), True)
    decimals = max(0, min(2, 2 - usual), 1 - usual, min(1 - least, 2 - usual))
    return Digits(decimals, forest.measure.scale is LOGIT)


def signed(words: str) -> str:
    return re.sub(r"-(?=\d)", "−", words)


def exact(value: float) -> str:
    return signed(typed(value))


def with_powers(words: str) -> str:
    return re.sub(r"\^(\d+)", lambda power: power[1].translate(_RAISED), signed(words))


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def weight(share: float) -> str:
    return "" if math.isnan(share) else "<0.1" if 0 < share < 0.0005 else f"{100 * share:.1f}"


def counts(row: Row) -> list[str]:
    numbers = [f"{each:.0f}" if each >= 1e4 else f"{each:.5g}" for each in row.arms]
    return ["/".join(numbers[:2]), "/".join(numbers[2:])]


def _has_zero_cell(row: Row) -> bool:
    arms = zip(row.arms[::2], row.arms[1::2], strict=True)
    return not math.isnan(row.result) and any(events in (0, size) for events, size in arms)


def notes_on(section: Section, forest: Forest) -> Iterator[str]:
    random = section.random
    if not section.is_pooled:
        yield "Not pooled"
    elif not math.isnan(random["effect"]):
        spread = _unbroken(f"I² = {random['i2']:.0%},", signed(f"τ² = {random['tau2']:.3g};"))
        yield f"Heterogeneity: {spread} {_test(Test(random['q'], random['studies'] - 1))}"
    if section is forest.overall:
        for model, test in forest.between_groups.items():
            yield f"Between groups, {MODEL_NAMES[model].lower()}: {_test(test)}"


def _test(test: Test) -> str:
    p = "< 0.001" if test.p < 0.001 else f"= {test.p:.{3 if test.p < 0.1 else 2}f}"
    return _unbroken(f"Q = {test.q:.2f}, df = {test.df}, p {p}")


def _unbroken(*phrases: str) -> str:
    return " ".join(each.replace(" ", "\xa0") for each in phrases)


def footnote(forest: Forest, sized_by: str | None, has_arrows: bool, has_curves: bool) -> str:
    sentences = []
    for model, name in MODEL_NAMES.items():
        rows = (getattr(section, model) for section in forest.sections)
        methods = dict.fromkeys(
            row["method"].partition(f"{name.lower()}, ")[2]
            for row in rows
            if not math.isnan(row["effect"])
        )
        if methods:
            sentences.append(f"{name}: {listed([*methods], 'or')}.")
    if sized_by:
        sentences.append(f"Squares grow with the weight under {sized_by}.")
    if len(forest.groups) > 1 and sized_by:
        whole = "all groups" if forest.overall and forest.overall.is_pooled else "each group"
        sentences.append(f"Weights are shares of {whole}.")
    if forest.measure.scale is not PLAIN and any(map(_has_zero_cell, forest.rows)):
        sentences.append("A study with a zero cell is drawn with 0.5 added to each count.")
    if has_arrows:
        sentences.append("An arrow marks an interval that runs off the axis.")
    if has_curves:
        sentences.append("Values in a 1/8 interval have at least 1/8 of the greatest likelihood.")
    return " ".join(sentences)
