"""One student's answers, marked."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from lrstar_exercises.answers import advice, is_blank, number_in
from lrstar_exercises.exercise import Exercise, Question
from lrstar_exercises.models import Values
from lrstar_exercises.rules import NOTHING, Rule, rules_of


class Mark(NamedTuple):
    question: Question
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
    for question in exercise.questions:
        values |= {
            cell: np.float64(number_in(answers.get(cell), question)) for cell in question.cells
        }
    rules = rules_of(exercise)
    return [_mark(each, rules.get(each.name), values, answers) for each in exercise.questions]


def _mark(
    question: Question, rule: Rule | None, values: Values, answers: Mapping[str, Any]
) -> Mark:
    if all(is_blank(answers.get(cell)) for cell in question.cells):
        return Mark(question, 0.0, "blank", "", "No answer.")
    if rule is None:
        return Mark(question, None, "words", "", "Your lecturer will read this.")
    if any(np.isnan(values[cell]) for cell in question.cells):
        return Mark(question, 0.0, "unreadable", "", advice(question))
    steps = {name: step(values) for name, step in rule.steps.items()}
    steps = {
        name: np.float64(each if np.isfinite(each) else NOTHING) for name, each in steps.items()
    }
    outcome = rule.outcomes[int(rule.judge({**values, **steps}))]
    # Marks are final, so they do not say "yet".
    words = outcome.words.replace("Not yet.", "Not right.")
    points, number = question.points * outcome.credit, values[question.cells[0]]
    return Mark(question, points, outcome.verdict, outcome.slip, words, number)
