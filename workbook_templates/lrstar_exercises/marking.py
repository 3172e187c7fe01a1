"""One student's answers, marked."""

from collections.abc import Mapping
from itertools import islice, product
from typing import Any, NamedTuple

import numpy as np

from lrstar_exercises.answers import advice, is_blank, meanings, number_in
from lrstar_exercises.exercise import Exercise, Question
from lrstar_exercises.models import Step, Values
from lrstar_exercises.quantities import QUANTITIES
from lrstar_exercises.rules import NOTHING, Rule, rules_of


class Mark(NamedTuple):
    question: Question
    answers: tuple[Any, ...]  # its cells, as they were meant
    points: float | None  # None for an explanation, which the lecturer judges
    verdict: str  # right, follows, near, slip, wrong, blank, unreadable or words
    slip: str
    words: str
    number: float = np.nan  # the answer, as it was read


def with_ratio(exercise: Exercise, data: Values) -> dict[str, Any]:
    values = {**data, "side": exercise.side}
    return values | {"log_ratio": exercise.model.log_ratio(values)}


@np.errstate(all="ignore")
def mark(exercise: Exercise, data: Mapping[str, float], answers: Mapping[str, Any]) -> list[Mark]:
    """`answers` has the value of each answer cell, by its name."""
    values = with_ratio(exercise, {name: np.float64(value) for name, value in data.items()})
    rules, marks = rules_of(exercise), []
    for question in exercise.questions:
        cells = [meanings(answers.get(cell)) for cell in question.cells]
        # Only a number that is asked for can confirm a meaning: many choices are right.
        tried = islice(product(*cells), None if question.kind in QUANTITIES else 1)
        read = [(each, values | _numbers(question, each)) for each in tried]
        best, values = max(
            ((_mark(question, rules.get(question.name), its, each), its) for each, its in read),
            key=lambda marked: (marked[0].points or 0, marked[0].verdict == "slip"),
        )
        marks.append(best)
    return marks


def _numbers(question: Question, answers: tuple[Any, ...]) -> dict[str, Any]:
    numbers = (np.float64(number_in(each, question)) for each in answers)
    return dict(zip(question.cells, numbers, strict=True))


def _mark(question: Question, rule: Rule | None, values: Values, answers: tuple[Any, ...]) -> Mark:
    if all(map(is_blank, answers)):
        return Mark(question, answers, 0.0, "blank", "", "No answer.")
    if rule is None:
        return Mark(question, answers, None, "words", "", "Your lecturer will read this.")
    if any(np.isnan(values[cell]) for cell in question.cells):
        return Mark(question, answers, 0.0, "unreadable", "", advice(question))
    steps = {name: _worked_out(step, values) for name, step in rule.steps.items()}
    outcome = rule.outcomes[int(rule.judge({**values, **steps}))]
    # Marks are final, so they do not say "yet".
    words = outcome.words.replace("Not yet.", "Not right.")
    points, number = question.points * outcome.credit, values[question.cells[0]]
    return Mark(question, answers, points, outcome.verdict, outcome.slip, words, number)


def _worked_out(step: Step, values: Values) -> Any:
    """As in a sheet, nothing follows from the log of 0."""
    try:
        with np.errstate(divide="raise"):
            result = step(values)
    except FloatingPointError:
        result = NOTHING
    return np.float64(result if np.isfinite(result) else NOTHING)
