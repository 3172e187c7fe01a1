"""Two hypotheses weighed against each other, in words that name the side the data favour."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from lrstar.phrases import from_log, percent, rounded, typed
from lrstar.stats import decision
from lrstar.studies.compute.evidence import Hypotheses

Row = Mapping[Any, Any]  # of results


class Weighing(NamedTuple):
    ratio: str  # its name
    column: str  # of its log
    h1: str  # such as "below 1", or "0.8"
    rival: str
    stakes: tuple[Any, Any, Any]  # the prior of H1, and the two losses

    def side(self, for_h1: bool) -> str:
        return self.h1 if for_h1 else self.rival

    def is_in(self, row: Row) -> bool:
        return not math.isnan(row[self.column])

    def amount(self, log_ratio: float) -> str:
        """Such as: 17.8 for below 1."""
        return f"{times(abs(log_ratio))} for {self.side(log_ratio > 0)}"

    @property
    def has_stakes(self) -> bool:
        return not math.isnan(decision.log_threshold(*self.stakes))

    @property
    def is_mere_sign(self) -> bool:
        """Whether the decision is only the side that the data favour."""
        return bool(abs(decision.log_threshold(*self.stakes)) <= decision.TIE)

    def chooses_h1(self, log_ratio: Any) -> Any:
        return decision.chooses_h1(log_ratio, *self.stakes)


def weighings(hypotheses: Hypotheses, row: Row) -> Iterator[Weighing]:
    """Those that this row has."""
    c, mu1, mu2, side, *_ = hypotheses
    stakes = hypotheses.prior_h1, hypotheses.loss_i, hypotheses.loss_ii
    if c is not None and not math.isnan(row.get("log_lrstar", math.nan)):
        h1, rival = ("below", "above") if side < 0 else ("above", "below")
        yield Weighing("LR*", "log_lrstar", f"{h1} {typed(c)}", f"{rival} {typed(c)}", stakes)
    if not math.isnan(row.get("log_lr12", math.nan)):
        yield Weighing("LR", "log_lr12", typed(mu1), typed(mu2), stakes)


def evidence_in_words(weighing: Weighing, name: str, row: Row) -> str:
    log_ratio = row[weighing.column]
    better, worse = weighing.side(log_ratio > 0), weighing.side(log_ratio <= 0)
    a_value = f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
    if abs(log_ratio) <= decision.TIE:
        words = f"The data favour neither {better} nor {worse}."
    elif weighing.ratio == "LR*":
        words = (
            f"The data favour {a_value} {better}: LR* is {times(abs(log_ratio))} for that side "
            f"(one-sided p {p_value(row['p_two_sided'] / 2)})."
        )
    else:
        words = (
            f"The data are {times(abs(log_ratio))} times as likely with {a_value} of {better} as "
            f"of {worse}, which is {row['evidence'].split()[0]} evidence."
        )
        if weighing.has_stakes:
            words += f" The probability of {weighing.h1} is then {percent(row['posterior'])}."
    if weighing.has_stakes and not weighing.is_mere_sign:
        chosen = weighing.side(weighing.chooses_h1(log_ratio))
        though = " all the same" * (chosen != better)
        words += f" With your prior and losses, decide on {chosen}{though}."
    return words


def times(log_ratio: float) -> str:
    """A ratio of 1 or more: in full up to a million, and then as a power of ten."""
    if log_ratio < math.log(1e6) or math.isinf(log_ratio):
        return from_log(log_ratio)
    power, rest = divmod(log_ratio / math.log(10), 1)
    leading, _, carried = f"{10**rest:.1e}".partition("e")
    return f"{leading} × 10^{power + int(carried):.0f}"


def p_value(p: float) -> str:
    return "under 0.0001" if p < 1e-4 else f"{p:.2g}" if abs(p - 0.05) > 0.001 else f"{p:.4f}"


def within(value: float, lower: float, upper: float) -> str:
    """To four digits, or to as many more as tell the ends of its interval apart."""
    if not 0 < 100 * (upper - lower) < abs(value):
        return rounded(value)
    places = 1 - math.floor(math.log10(max(upper - lower, 1e-11 * abs(value))))
    return f"{value:,.{max(places, 0)}f}" if 1e-4 < abs(value) < 1e15 else typed(value)


def interval(lower: float, upper: float) -> str:
    return f"{within(lower, lower, upper)} to {within(upper, lower, upper)}"
