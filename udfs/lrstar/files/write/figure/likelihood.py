"""The panel beneath the forest: each model's likelihood, the hypotheses and the 1/8 intervals."""

import math
from typing import Any

import numpy as np

from lrstar.files.write.figure import wording
from lrstar.files.write.figure.axis import Axis
from lrstar.files.write.figure.canvas import (
    COLOURS,
    DASHED,
    GREY,
    LEADING,
    SIZE,
    SMALL,
    Canvas,
    width_of,
    wrapped,
)
from lrstar.stats import normal, student
from lrstar.studies.compute.evidence import effects_in, support_interval
from lrstar.studies.describe.findings import MODEL_NAMES
from lrstar.studies.describe.weighing import weighings
from lrstar.studies.show.forests import Results, Section
from lrstar.studies.vocabulary.measures import Measure

_K = 8
_HEIGHT = 72
_STYLES: dict[str, Any] = {"common": (0, (3, 1)), "random": "-"}  # apart in grey print too


def hypotheses_in(section: Section) -> dict[str, float]:
    """Those that all its studies share, by name."""
    given = section.hypotheses
    named = {"c": given.c, "H1": given.mu1, "H0": given.mu2} if given else {}
    return {name: float(x) for name, x in named.items() if x is not None and math.isfinite(x)}


def draw_likelihood(
    canvas: Canvas,
    axis: Axis,
    section: Section,
    measure: Measure,
    digits: wording.Digits,
    y: float,
    margins: tuple[float, float],
) -> float:
    """Gives the height of its floor."""
    marks = {name: axis.place(x) for name, x in hypotheses_in(section).items()}
    labels = {name: f"{name} = {wording.exact(x)}" for name, x in hypotheses_in(section).items()}
    levels = _levels(marks, labels)
    top = y + LEADING * max(levels.values(), default=0) + 8
    floor = top + _HEIGHT
    for name, x in marks.items():
        level = top - 8 - LEADING * levels[name]
        canvas.text(x, level, labels[name], "center", SMALL, colour=GREY)
        dashes = DASHED if name == "c" else ":"
        canvas.line([x, x], [top - 3, floor], GREY, linestyle=dashes, gid=f"hypothesis-{name}")
    edge = axis.left - 5
    canvas.line([edge, edge], [top, floor])
    for height, label in ((0, "0"), (1 / _K, f"1/{_K}"), (0.5, "1/2"), (1, "1")):
        at = floor - _HEIGHT * height
        canvas.line([edge - 3, edge], [at, at])
        canvas.text(edge - 5, at, label, "right", SMALL + 0.5)
    bar = floor - _HEIGHT / _K
    canvas.line([axis.left, axis.right], [bar, bar], "#BCC4CC", 0.4, zorder=1)
    title = wrapped(f"Relative likelihood of the pooled {measure.name}", edge - 30, bold=True)
    canvas.paragraph(margins[0], top, title, bold=True)

    x, y = axis.right + 12, top
    for results in (section.common, section.random):
        if math.isnan(results["effect"]):
            continue
        model, colour = results["model"], COLOURS[results["model"]]
        places, heights = _curve(axis, measure, results)
        style = {"linestyle": _STYLES[model], "zorder": 2.5 if model == "common" else 2}
        canvas.line(places, floor - _HEIGHT * heights, colour, 1.1, gid=f"{model}-curve", **style)
        lower, upper = (float(end[0]) for end in support_interval(measure, effects_in(results), _K))
        ends = [axis.held(axis.place(end)) for end in (lower, upper)]
        thickness, order = (3.5, 4) if model == "common" else (2, 3)
        canvas.line(ends, [bar, bar], colour, thickness, gid=f"{model}-support", zorder=order)

        canvas.line([x, x + 14], [y, y], colour, 1.1, **style)
        canvas.text(x + 18, y, MODEL_NAMES[model], bold=True)
        facts = [f"1/{_K} interval {digits.interval(lower, upper)}"]
        for each in weighings(section.hypotheses, results) if section.hypotheses else ():
            log_ratio = results[each.column]
            over = f" over {each.side(log_ratio <= 0)}" * (each.ratio == "LR")
            facts.append(wording.with_powers(f"{each.ratio} {each.amount(log_ratio)}{over}"))
        lines = [line for fact in facts for line in wrapped(fact, margins[1] - x - 18, SIZE - 0.5)]
        canvas.paragraph(x + 18, y + LEADING, lines, size=SIZE - 0.5)
        y += LEADING * (len(lines) + 1) + 5
    return floor


def _levels(places: dict[str, float], labels: dict[str, str]) -> dict[str, int]:
    """A label that would touch another stands a line higher."""
    levels, taken = {}, [-math.inf] * len(places)
    for name, x in sorted(places.items(), key=lambda each: each[1]):
        half = width_of(labels[name], SMALL) / 2 + 2
        levels[name] = next(at for at, end in enumerate(taken) if end < x - half)
        taken[levels[name]] = x + half
    return levels


@np.errstate(all="ignore")
def _curve(axis: Axis, measure: Measure, results: Results) -> tuple[Any, Any]:
    """Places along the axis, closest around the peak, and the likelihood over its greatest."""
    effect, se, df = (np.float64(results[name]) for name in ("effect", "effect_se", "effect_df"))
    across = (np.geomspace if axis.is_log else np.linspace)(*axis.ends, 200)
    values = np.append(measure.scale.to_effect(across), effect + se * np.linspace(-5, 5, 121))
    values = np.sort(values[np.isfinite(values)])
    peak: Any = effect
    spread: Any = se
    if np.isnan(df):
        log_ratio = normal.log_lr(peak, values, peak, spread, np.ones(1))
    else:
        log_ratio = student.log_lr(peak, values, peak, spread, np.array([df]))
    places = axis.place(measure.scale.from_effect(values))
    shown = (places > axis.left - 0.01) & (places < axis.right + 0.01) & (log_ratio > -9)
    return places[shown], np.exp(log_ratio[shown])
