"""How firm is it? What a pooled result's decision would survive, and what would turn it."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from lrstar.phrases import from_log, listed, percent
from lrstar.stats import decision
from lrstar.stats.arithmetic import expit
from lrstar.studies.describe.weighing import Row, Weighing, interval, times

_STUDIES_NAMED = 5


def firmness(
    weighing: Weighing, row: Row, without: pd.DataFrame | None, label: Callable[[int], str]
) -> Iterator[str]:
    """`without` has this model's results with each study left out."""
    log_ratio = row[weighing.column]
    if without is not None:
        has_evidence = without[weighing.column].notna()
        if has_evidence.any():
            yield from _without_each(weighing, log_ratio, without[has_evidence], label)
        if lost := without["row"][~has_evidence & without["effect"].notna()].tolist():
            yield f"Without {_some(lost, label)}, the rest give no evidence."
        elif not has_evidence.any():
            yield "With only two studies, neither can be left out."
    if weighing.has_stakes:
        yield _turning_point(weighing, log_ratio)


def _without_each(
    weighing: Weighing, log_ratio: float, without: pd.DataFrame, label: Callable[[int], str]
) -> Iterator[str]:
    logs, rows = without[weighing.column].to_numpy(), without["row"].to_numpy()
    weakest, strongest = (logs.argmin(), logs.argmax())[:: 1 if log_ratio > 0 else -1]
    first, last = (
        f"{weighing.amount(logs[at])} (without {label(rows[at])})" for at in (weakest, strongest)
    )
    yield (
        f"With each study left out in turn, the estimate runs from "
        f"{interval(without['result'].min(), without['result'].max())}, and {weighing.ratio} from "
        f"{first} to {last}."
    )
    if not weighing.has_stakes:
        return
    what = "the side that the data favour" if weighing.is_mere_sign else "the decision"
    turning = rows[weighing.chooses_h1(logs) != weighing.chooses_h1(log_ratio)].tolist()
    if not turning:
        yield f"No one study turns {what}."
        return
    other = weighing.side(not weighing.chooses_h1(log_ratio))
    yield f"Without {_some(turning, label)}, {what} turns to {other}."


def _some(rows: list[int], label: Callable[[int], str]) -> str:
    if len(rows) <= _STUDIES_NAMED + 1:
        return listed([*map(label, rows)], "or")
    named = ", ".join(map(label, rows[:_STUDIES_NAMED]))
    return f"{named} or any of {len(rows) - _STUDIES_NAMED:,} more"


def _turning_point(weighing: Weighing, log_ratio: Any) -> str:
    """Told from the chosen side, so that no ratio is nearly 0."""
    prior_h1, loss_i, loss_ii = weighing.stakes
    for_h1 = bool(weighing.chooses_h1(log_ratio))
    sign, chosen, other = 1 if for_h1 else -1, weighing.side(for_h1), weighing.side(not for_h1)
    log_odds: Any = sign * decision.turning_log_odds(log_ratio, loss_i, loss_ii)
    prior = f"{chosen} were under {percent(float(expit(np.asarray(log_odds))))}"
    if abs(log_odds) >= math.log(999):
        which = f"{chosen} were under" if log_odds < 0 else f"{other} were over"
        prior = f"{which} 1 in {times(abs(log_odds))}"
    log_cost = float(sign * decision.log_odds(log_ratio, prior_h1))
    cost = times(log_cost) if log_cost >= 0 else from_log(log_cost)
    return (
        f"You would decide on {other} if your prior for {prior}, or if wrongly "
        f"deciding on {chosen} cost more than {cost} times as much as the opposite mistake."
    )
