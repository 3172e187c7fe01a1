"""Whether a table's redundant columns agree with a reading, to within their printed rounding."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from lrstar.stats import special
from lrstar.stats.arithmetic import Flags, Floats
from lrstar.studies.rounding import half_unit
from lrstar.studies.shapes.supplied import quantile
from lrstar.studies.tidy.table import Column

ROWS_HEARD = 200
MOST = 0.6  # of the rows, for a witness to have spoken


class Printed(NamedTuple):
    """The least and the most that some printed numbers can stand for."""

    least: Floats
    most: Floats

    @classmethod
    def of(cls, column: Column, *alike: Column) -> "Printed":
        """Columns that are `alike` have as many decimal places in each row."""
        values = np.array([each.values[:ROWS_HEARD] for each in (column, *alike)])
        slack = np.fmin.reduce([half_unit(each) for each in values])
        return cls(values[0] - slack, values[0] + slack)

    @classmethod
    def spanning(cls, corners: Floats) -> "Printed":
        return cls(corners.min(axis=0), corners.max(axis=0))

    @property
    def known(self) -> Flags:
        return ~np.isnan(self.least)

    def meets(self, other: "Printed") -> Flags:
        give = 0.002 * np.minimum(abs(self.least), abs(self.most))  # for such as 1.96
        return (self.least - give <= other.most) & (other.least <= self.most + give)

    def middle(self) -> "Printed":
        middle = (self.least + self.most) / 2
        return Printed(middle, middle)

    def size(self) -> "Printed":
        least = np.maximum(np.maximum(self.least, -self.most), 0)
        return Printed(least, np.maximum(self.most, -self.least))


class Verdict(NamedTuple):
    """Of one witness, or of several together."""

    heard: Flags  # the rows in which it has something to say
    agrees: Flags

    @property
    def share(self) -> float:
        return float((self.agrees & self.heard).sum() / max(self.heard.sum(), 1))


def together(verdicts: Mapping[str, Verdict]) -> Verdict:
    heard = np.any([each.heard for each in verdicts.values()], axis=0)
    agrees = np.all([each.agrees | ~each.heard for each in verdicts.values()], axis=0)
    return Verdict(heard, agrees & heard)


def centred(centre: Printed, lower: Printed, upper: Printed, as_ratio: bool) -> Verdict:
    """Whether each estimate is the middle of its interval."""
    heard = centre.known & lower.known & upper.known
    if not as_ratio:
        middle = Printed((lower.least + upper.least) / 2, (lower.most + upper.most) / 2)
        return Verdict(heard, centre.meets(middle))
    middle = Printed(
        np.sqrt(np.maximum(lower.least, 0) * upper.least), np.sqrt(lower.most * upper.most)
    )
    return Verdict(heard, centre.meets(middle))


def leans_to_ratio(centre: Printed, lower: Printed, upper: Printed) -> Flags:
    """An exact or profiled interval fits neither scale, but lies much nearer to its own."""
    value, low, high = (each.middle().least for each in (centre, lower, upper))
    return (low > 0) & (abs(np.sqrt(low * high) - value) < abs((low + high) / 2 - value) / 2)


class Testimony(NamedTuple):
    """An estimate with a spread, and whichever of statistic, p, lower and upper stand beside it."""

    centre: Printed
    others: dict[str, Printed]  # by role; `se` is there if a spread is
    tail: Floats  # beyond each end of the interval
    headers: dict[str, str]  # of the others

    def of(self, se_of: str | None, df: Floats | None = None) -> dict[str, Verdict]:
        """Each witness's verdict. `se_of` is None where the estimate is no ratio."""
        others, verdicts = self.others, {}
        if "lower" in others:
            ends = others["lower"], others["upper"]
            verdicts["lower"] = centred(self.centre, *ends, as_ratio=se_of is not None)
        if "se" not in others and "lower" not in others:
            return verdicts
        centre = np.maximum(self.centre, 1e-300) if se_of else np.array(self.centre)
        effect = (np.log(centre) if se_of else centre)[[0, 0, 1, 1]]
        reach = quantile(self.tail, df)
        if "se" in others:
            se = np.maximum(others["se"], 1e-300)[[0, 1, 0, 1]]
            se = se / centre[[0, 0, 1, 1]] if se_of == "ratio" else se
        else:
            low, high = (
                np.log(np.maximum(end, 1e-300)) if se_of else np.array(end) for end in ends
            )
            se = (np.maximum(high - low[::-1], 1e-300) / (2 * reach))[[0, 1, 0, 1]]
        z = Printed.spanning(effect / se).size()
        possible = self.centre.most > 0 if se_of else self.centre.known
        if "lower" in others and "se" in others:
            back = np.exp if se_of else np.positive
            fits = [
                Printed.spanning(back(effect + way * reach * se)).meets(end)
                for way, end in zip((-1, 1), ends, strict=True)
            ]
            verdicts["lower"] = Verdict(verdicts["lower"].heard & z.known, fits[0] & fits[1])
        if "statistic" in others:
            given = others["statistic"].size()
            verdicts["statistic"] = Verdict(given.known & z.known, z.meets(given) & possible)
        if "p" in others:
            p = Printed(*(2 * _beyond(each, df) for each in (z.most, z.least)))
            verdicts["p"] = Verdict(others["p"].known & z.known, p.meets(others["p"]) & possible)
        return verdicts


def _beyond(statistic: Floats, df: Floats | None) -> Floats:
    normal: Floats = special.ndtr(-statistic)
    return normal if df is None else np.where(np.isnan(df), normal, special.stdtr(df, -statistic))


def agreeing(printed: Column, values: Floats, give: float = 0.0) -> float:
    """The share of rows in which a column prints these values. `give` is a share of each."""
    values = values[:ROWS_HEARD]
    given, worked_out = (
        Printed.of(printed),
        Printed(values - give * abs(values), values + give * abs(values)),
    )
    return Verdict(given.known & np.isfinite(values), given.meets(worked_out)).share
