"""How each question is judged. This is the one statement of it, for sheets and for `mark`."""

import math
import operator
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

import numpy as np

from lrstar.stats import decision
from lrstar_exercises.exercise import CHOICES, Exercise, Question
from lrstar_exercises.models import Slip, Step, Values
from lrstar_exercises.quantities import QUANTITIES, Quantity

NOTHING = -1e300  # a step that cannot be worked out, such as one from an answer left blank
_ROUGH = 0.01  # as far as rounding each step to three digits can take a slip
_DATES = 36_526, 73_050  # the years from 2000 to 2099, as spreadsheets count days
_NEAR = 0.1  # as far as rounding two likelihoods to a digit or two can take a ratio


class Outcome(NamedTuple):
    verdict: str
    credit: float  # the share of the points
    words: str
    slip: str = ""


class Rule(NamedTuple):
    steps: dict[str, Step]  # from the data, `log_ratio`, and earlier answers
    judge: Step  # from those steps and its own answers, the place of its outcome
    outcomes: list[Outcome]


_RIGHT = Outcome("right", 1, "Right.")
_FOLLOWS = Outcome("follows", 1, "This follows rightly from your earlier answer.")
_OTHER_MARK = Outcome(
    "right", 1, "Right, but for a factor of 1,000. Mind the unit, and your program's decimal mark."
)
_PERCENT = Outcome(
    "slip",
    0.5,
    "Right as a percentage. Give a probability from 0 to 1, or add the % sign.",
    "percent",
)
_NEAR_MISS = Outcome(
    "near", 0.5, "Close. Keep more digits in each step, and give three significant digits."
)
_DATED = Outcome(
    "wrong",
    0,
    "Not yet. If you typed odds or a fraction, it became a time or a date: for 1:25, type =1/25.",
)


@cache
def rules_of(exercise: Exercise) -> dict[str, Rule]:
    """By the question's name. An answer in words has none."""
    rules = {}
    for place, question in enumerate(exercise.questions):
        earlier = exercise.questions[:place]
        if question.kind in QUANTITIES:
            rules[question.name] = _for_number(exercise, question, earlier)
        elif question.kind in CHOICES:
            rules[question.name] = _for_choice(question, earlier)
        elif question.kind == "decision":
            rules[question.name] = _for_decision(question, earlier)
    return rules


def slips_of(exercise: Exercise, kind: str) -> tuple[Slip, ...]:
    return QUANTITIES[kind].slips + (exercise.model.slips if kind == "ratio" else ())


def _first_of(cases: Sequence[tuple[Any, Any]]) -> Any:
    """The place that goes with the first true condition, or else 0."""
    return reduce(
        lambda rest, case: np.where(case[0], case[1], rest), reversed(cases), np.zeros(())
    )


def _following(step: Step, earlier: Sequence[Question]) -> Iterator[tuple[str, Step]]:
    """The step, redone from each earlier answer that stands for a ratio."""
    for question in earlier:
        quantity = QUANTITIES.get(question.kind)
        if quantity and (implies := quantity.implies):

            def redone(
                values: Values, implies: Any = implies, cell: str = question.cells[0]
            ) -> Any:
                followed = step({**values, "log_ratio": implies(values, values[cell])})
                return np.where(_may_be_date(values[cell]), NOTHING, followed)

            yield f"after_{question.name}", redone


def _is_whole(value: Any) -> Any:
    return abs(value - np.floor(value + 0.5)) < 1e-6


def _may_be_date(answer: Any) -> Any:
    return _is_whole(answer) & (answer >= _DATES[0]) & (answer <= _DATES[1])


def _may_be_time(answer: Any) -> Any:
    """Whole hundredths of a second, which a number of a few digits would not be typed as."""
    return _is_whole(answer * 8_640_000) & ~_is_whole(answer * 1_000_000)


def third_digit(value: Any) -> Any:
    """One unit in the third significant digit."""
    places = np.floor(np.log(np.maximum(abs(value), 1e-300)) / math.log(10) + 1e-12) - 2
    return np.exp(places * math.log(10))


def _for_number(exercise: Exercise, question: Question, earlier: Sequence[Question]) -> Rule:
    quantity: Quantity = QUANTITIES[question.kind]
    slips = slips_of(exercise, question.kind)
    slipped = {f"slip_{place}": slip.value for place, slip in enumerate(slips)}
    follows = (
        {} if question.kind in ("ratio", "p_value") else dict(_following(quantity.right, earlier))
    )
    hint = quantity.hint or exercise.model.method
    outcomes = [
        Outcome("wrong", 0, f"Not yet. {hint}"),
        _RIGHT,
        _FOLLOWS,
        _NEAR_MISS,
        _OTHER_MARK,
        _PERCENT,
        _DATED,
    ]
    at = outcomes.index
    first_slip = len(outcomes)
    outcomes += [Outcome("slip", 0, slip.words, slip.name) for slip in slips]

    def judge(values: Values) -> Any:
        answer, right = values[question.cells[0]], values["right"]

        def within(name: str, units: float, given: Any = answer) -> Any:
            return abs(given - values[name]) <= units * third_digit(values[name])

        def fits(rescaled: Any) -> Any:
            return reduce(operator.or_, (within(name, 1, rescaled) for name in ("right", *follows)))

        def slips_within(units: float) -> list[tuple[Any, int]]:
            return [(within(name, units), place) for place, name in enumerate(slipped, first_slip)]

        size = np.minimum(right, 1 - right) if quantity.is_probability else right
        is_near = abs(answer - right) <= np.maximum(_NEAR * size, 5 * third_digit(right))
        followed = np.where(within("right", 1), at(_RIGHT), at(_FOLLOWS))
        # Where the decimal mark is a point, a typed 0,744 becomes 744, and 5.116 is not 5116.
        is_marked_otherwise = (fits(answer / 1000) & (answer >= 100) & _is_whole(answer)) | (
            fits(answer * 1000) & (right >= 1000)
        )
        # A formula can give a slip exactly where three digits would not tell it from the answer.
        return _first_of(
            [
                (within("right", 1e-6), at(_RIGHT)),
                *((within(name, 1e-6), followed) for name in follows),
                *slips_within(1e-6),
                (within("right", 0.501), at(_RIGHT)),
                *((within(name, 1), followed) for name in follows),
                *slips_within(0.501),
                (within("right", 1), at(_RIGHT)),  # cut short, or rounded on the way
                (is_marked_otherwise, at(_OTHER_MARK)),
                *([(fits(answer / 100), at(_PERCENT))] if quantity.is_probability else []),
                (is_near, at(_NEAR_MISS)),
                *(
                    (abs(answer - values[name]) <= _ROUGH * abs(values[name]), place)
                    for place, name in enumerate(slipped, first_slip)
                ),
                (_may_be_date(answer) | _may_be_time(answer), at(_DATED)),
            ]
        )

    return Rule({"right": quantity.right, **slipped, **follows}, judge, outcomes)


def _log_ratio(values: Values) -> Any:
    return values["log_ratio"]


def _for_choice(question: Question, earlier: Sequence[Question]) -> Rule:
    wanted = CHOICES[question.kind]
    sign = 1 if wanted == "H1" else -1
    follows = dict(_following(_log_ratio, earlier))

    def judge(values: Values) -> Any:
        losses, odds = (np.log(values[cell]) for cell in question.cells)

        def works(name: str, losses: Any = losses) -> Any:
            for_h1 = values[name] + odds + losses > decision.TIE
            return (for_h1 if sign > 0 else ~for_h1) & (values[name] > NOTHING)

        # With a prior that pulls the wrong way too, it is only a wrong choice.
        is_inverted = works("right", -losses) & (sign * odds >= 0)
        return _first_of(
            [(works("right"), 1), *((works(each), 2) for each in follows), (is_inverted, 3)]
        )

    move = "larger" if sign > 0 else "smaller"
    inverted = (
        "That works only with the losses upside down, as the slides print the rule. "
        "A costlier type II error pushes towards H1."
    )
    outcomes = [
        Outcome("wrong", 0, f"Not yet. Make one of the ratios {move}."),
        Outcome("right", 1, f"Right. With these, the decision is to {question.kind} H0."),
        _FOLLOWS,
        Outcome("slip", 0, inverted, "losses upside down"),
    ]
    return Rule({"right": _log_ratio, **follows}, judge, outcomes)


def margin(values: Values) -> Any:
    """Above 0 where the decision is H1."""
    stakes = (values[name] for name in ("prior_h1", "loss_i", "loss_ii"))
    return values["log_ratio"] - decision.log_threshold(*stakes)


def _for_decision(question: Question, earlier: Sequence[Question]) -> Rule:
    follows = dict(_following(margin, earlier))
    risks = {each.kind: each.cells[0] for each in earlier}
    if "risk_h0" in risks and "risk_h1" in risks:
        follows["after_risks"] = lambda values: values[risks["risk_h0"]] - values[risks["risk_h1"]]

    def judge(values: Values) -> Any:
        says_h1 = values[question.cells[0]] > 0.5

        def agrees(name: str) -> Any:
            return np.where(values[name] > decision.TIE, says_h1, ~says_h1) & (
                values[name] > NOTHING
            )

        # With two answers to choose from, only the student's last step can earn the points.
        last = reduce(
            lambda before, name: np.where(values[name] > NOTHING, agrees(name), before),
            follows,
            agrees("right"),
        )
        return _first_of([(agrees("right"), 1), (last, 2)])

    wrong = Outcome("wrong", 0, "Not yet. Take the decision whose risk is the smaller.")
    return Rule({"right": margin, **follows}, judge, [wrong, _RIGHT, _FOLLOWS])
