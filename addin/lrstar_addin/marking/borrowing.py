"""Finds answers that are right for a classmate's data, and not for the student's own."""

from collections.abc import Iterator, Sequence

import numpy as np

from lrstar_addin.marking.handin import HandIn
from lrstar_exercises.exercise import Exercise
from lrstar_exercises.marking import Mark, with_ratio
from lrstar_exercises.quantities import QUANTITIES
from lrstar_exercises.rules import third_digit

_EXACT = 1e-4  # of a unit in the third digit
_MISSED = ("wrong", "slip", "near")


def borrowed(
    exercise: Exercise, marked: Sequence[tuple[HandIn, list[Mark]]]
) -> Iterator[tuple[HandIn, str]]:
    questions = [each for each in exercise.questions if each.kind in QUANTITIES]
    if not (questions and marked):
        return
    handins = [handin for handin, _ in marked]
    data = {name: np.array([each.data[name] for each in handins]) for name in handins[0].data}
    values = with_ratio(exercise, data)
    keys = np.column_stack([QUANTITIES[each.kind].right(values) for each in questions])
    units = third_digit(keys)
    for handin, marks in marked:
        verdicts = np.array([each.verdict for each in marks if each.question in questions])
        if not (missed := np.isin(verdicts, _MISSED).sum()):
            continue
        numbers = np.array([each.number for each in marks if each.question in questions])
        given = np.isfinite(numbers)
        # A copied formula is right for the copier too. Two other answers then are no chance.
        if missed > 1:
            given &= verdicts != "right"
        with np.errstate(over="ignore"):
            misses = (abs(keys - numbers) / units)[:, given].max(axis=1)
        # A known slip or a near miss explains itself, unless it is another's answer to the digit.
        fits = np.flatnonzero(misses <= (0.501 if "wrong" in verdicts else _EXACT))
        others = [at for at in fits if handins[at].data != handin.data]
        if others:
            nearest = min(
                others, key=lambda at: (handins[at].answers != handin.answers, misses[at])
            )
            other, is_slight = handins[nearest], given.sum() == 1 and misses[nearest] > _EXACT
            words = (
                f"Its answers are right for the data of {other.student_id} ({other.file}), "
                "and not for its own."
            )
            yield handin, words + " One rounded number can fit by chance." * bool(is_slight)
