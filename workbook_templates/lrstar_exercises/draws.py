"""Each student's own numbers: vetted draws, and the one that an ID picks."""

import string
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from lrstar.stats.arithmetic import Flags, Floats
from lrstar_exercises.exercise import Exercise
from lrstar_exercises.marking import with_ratio
from lrstar_exercises.models import Values
from lrstar_exercises.quantities import QUANTITIES
from lrstar_exercises.rules import margin, slips_of

# Handed-out workbooks hold this hash as formulas, so none of these may change. It uses FIND in a
# fixed alphabet, since CODE and UPPER differ between programs. Other characters are passed over.
DRAWS = 2999
MULTIPLIER = 131
LONGEST_ID = 64
ALPHABET = string.digits + string.ascii_uppercase + string.digits + string.ascii_lowercase
CASE_LENGTH = len(ALPHABET) // 2

_TRIES = 200_000
_FEWEST_DISTINCT = 30
_APART = 0.03  # between a right answer and any slip, and between slips


def same_id(student_id: str) -> str:
    return "".join(student_id.split()).casefold()


def draw_of(student_id: str) -> int | None:
    """From 0. None if the ID has no Latin letter or digit."""
    codes = [
        ALPHABET.index(each) % CASE_LENGTH
        for each in student_id.strip()[:LONGEST_ID]
        if each in ALPHABET
    ]
    place = 0
    for code in codes:
        place = (place * MULTIPLIER + code + 1) % DRAWS
    return place if codes else None


@np.errstate(all="ignore")
def vetted_draws(exercise: Exercise, seed: int, is_practice: bool) -> Floats:
    """A row for each draw, and a column for each datum."""
    rng = np.random.default_rng([seed, is_practice])
    tried = np.column_stack([rng.choice(each.values, _TRIES) for each in exercise.data])
    tried = rng.permutation(np.unique(tried, axis=0))
    values = with_ratio(
        exercise, dict(zip((each.name for each in exercise.data), tried.T, strict=True))
    )
    checks = [(why, np.broadcast_to(holds, len(tried))) for why, holds in _checks(exercise, values)]
    good: Floats = tried[np.all([holds for _, holds in checks], axis=0)]
    if len(good) < min(_FEWEST_DISTINCT, len(tried) / 2):
        why, _ = min(checks, key=lambda check: check[1].sum())
        raise ValueError(
            f"The ranges under data give only {len(good)} sets of numbers that make a fair "
            f"exercise. Most often, {why}. Widen or move the ranges."
        )
    for_practice = _is_for_practice(exercise, good)
    if min(for_practice.sum(), (~for_practice).sum()) >= _FEWEST_DISTINCT:
        good = good[for_practice == is_practice]
    return good[np.arange(DRAWS) % len(good)]


def _is_for_practice(exercise: Exercise, draws: Floats) -> Flags:
    """A quarter of the model's data, whatever the seed, or practice would mark the homework."""
    places = sum(
        np.searchsorted(np.sort(datum.values), column)
        for datum, column in zip(exercise.data, draws.T, strict=True)
        if datum.name in exercise.model.data
    )
    return np.asarray(places % 4 == 0)


def _checks(exercise: Exercise, values: Values) -> Iterator[tuple[str, Any]]:
    """What would be wrong, and the draws in which it is not."""
    yield "data.events is above data.sample_size", exercise.model.is_possible(values)
    size = abs(values["log_ratio"])
    yield "the ratio is beyond 1/1000 to 1000", size < np.log(1000)
    yield "the ratio is too near 1", size > 0.25
    for question in exercise.questions:
        if question.kind == "decision":
            yield f"the question {question.name} is nearly a tie", abs(margin(values)) > 0.15
        if quantity := QUANTITIES.get(question.kind):
            right = quantity.right(values)
            if quantity.is_probability:
                yield (
                    f"the answer to {question.name} is too near 0 or 1",
                    (right > 0.002) & (right < 0.98),
                )
            answers = {"the right answer": right} | {
                f"the slip '{each.name}'": each.value(values)
                for each in slips_of(exercise, question.kind)
            }
            for (one, first), (other, second) in combinations(answers.items(), 2):
                if not np.allclose(first, second, 1e-9, 0):  # as a prior of 0.5 is, left out or not
                    apart = abs(first - second) > _APART * np.maximum(abs(first), abs(second))
                    yield f"in the question {question.name}, {other} looks like {one}", apart
