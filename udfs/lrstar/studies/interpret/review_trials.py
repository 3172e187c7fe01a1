"""Tries every way to read a review's rows, on all outcomes at once, against its own estimates."""

from typing import NamedTuple

import numpy as np

from lrstar.stats.arithmetic import Flags, Floats
from lrstar.studies.codes import Rows
from lrstar.studies.interpret.reading import Way
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.rounding import half_unit
from lrstar.studies.settings import Settings
from lrstar.studies.shapes import raw
from lrstar.studies.shapes.form import Effects, form_of
from lrstar.studies.shapes.inputs import Inputs
from lrstar.studies.shapes.supplied import quantile
from lrstar.studies.status import Status
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary import measures
from lrstar.studies.vocabulary.measures import Measure

_LEVELS = (0.95, 0.99, 0.9)  # that RevMan offers

_SWAPPED = "non-events counted as events, as in the review"

# Where the witnesses cannot tell two apart, the first is the likelier.
_OF_COUNTS = (measures.RISK_RATIO, measures.ODDS_RATIO, measures.RISK_DIFFERENCE, measures.PETO)


class Trial(NamedTuple):
    way: Way
    usable: Flags  # the row fills its columns
    has_effect: Flags
    fit: Rows  # 1 where it gives the review's estimate, and 2 where its interval too
    is_raw: bool

    @property
    def is_own(self) -> bool:
        """Whether it only takes the review's estimate."""
        return any(each.name in self.way.witnesses for each in self.way.columns.values())

    @property
    def has_data(self) -> Flags:
        events = (
            each.values for role, each in self.way.columns.items() if role.startswith("events")
        )
        return self.has_effect & (
            sum(events, start=np.zeros(1)) > 0 if "events1" in self.way.columns else True
        )


def own_columns(table: Table) -> dict[str, Column]:
    found = {
        "estimate": table.find("effectestimate", "mean"),
        "lower": table.find("cistart"),
        "upper": table.find("ciend"),
    }
    own = {role: column for role, column in found.items() if column}
    return own if len(own) == len(found) else {}


def _counts_as_in_revman(inputs: Inputs, measure: Measure) -> Effects:
    cells = (*raw.counts(inputs, "1"), *raw.counts(inputs, "2"))
    return raw.fourfold(inputs, measure, cells, keeps_full_arms=True)


def _swapped_counts(inputs: Inputs, measure: Measure) -> Effects:
    (a, b), (c, d) = raw.counts(inputs, "1"), raw.counts(inputs, "2")
    return raw.fourfold(inputs, measure, (b, a, d, c), keeps_full_arms=True)


def ways_to_read(table: Table, roles: Roles, own: dict[str, Column]) -> list[tuple[Way, bool]]:
    """The best first, each with whether it is worked out from the arms' data."""

    def columns(**given: Column | None) -> dict[str, Column]:
        return {role: each for role, each in given.items() if each} if all(given.values()) else {}

    means, counts = (
        columns(**{role: roles.first(role) for role in form_of(name).roles})
        for name in ("two-means", "two-proportions")
    )
    of_arms = [Way(form_of("two-means"), each, means) for each in form_of("two-means").measures]
    for derive, remark in ((_counts_as_in_revman, ""), (_swapped_counts, _SWAPPED)):
        form = form_of("two-proportions")._replace(derive=derive)
        of_arms += [Way(form, each, counts, remark=remark) for each in _OF_COUNTS]
    generic = columns(estimate=table.find("givmean"), se=table.find("givse"))
    excess = columns(oe=table.find("oe"), variance=table.find("variance", "var"))
    supplied = [
        Way(form_of("estimate"), measures.RATIO, generic),
        Way(form_of("estimate"), measures.EFFECT, generic),
        Way(form_of("o-e"), measures.RATIO, excess),
    ]
    # RevMan 5 prints a ratio with the SE of its log.
    for given in (columns(estimate=own.get("estimate"), se=table.find("se")), own):
        as_ratio = {"ratio" if role == "estimate" else role: each for role, each in given.items()}
        supplied.append(Way(form_of("ratio"), measures.RATIO, as_ratio))
        supplied.append(Way(form_of("estimate"), measures.EFFECT, given))
    witnesses = tuple(each.name for each in own.values())
    return [
        (way._replace(witnesses=witnesses), is_raw)
        for ways, is_raw in ((of_arms, True), (supplied, False))
        for way in ways
        if way.columns
    ]


def tried(way: Way, own: dict[str, Column], is_study: Flags, is_raw: bool) -> Trial:
    values = {role: np.nan_to_num(column.values) for role, column in way.columns.items()}
    if "events1" in values:  # an export pads the columns that an outcome does not use with 0
        usable = (values["n1"] > 0) & (values["n2"] > 0)
    elif "sd1" in values:
        usable = (values["sd1"] > 0) | (values["sd2"] > 0)
    else:
        usable = (
            values["upper"] > values["lower"] if "lower" in values else list(values.values())[1] > 0
        )
    status = Status(len(usable))
    status.fault(~(usable & is_study), "not tried")
    effects = way.effects(Settings(), status)
    has_effect = ~status.faulty() & np.isfinite(effects.effect + effects.se)
    if not own:
        return Trial(way, usable, has_effect, has_effect.astype(np.intp) * (not is_raw), is_raw)

    def prints(role: str, effect: Floats, give: float) -> Flags:
        value, printed = way.measure.scale.from_effect(effect), own[role].values
        slack = np.minimum(half_unit(printed), 0.005) + 1e-6
        near: Flags = abs(value - printed) <= slack + give * abs(printed)
        return near

    gives_estimate = has_effect & has_estimate(own) & prints("estimate", effects.effect, 1e-4)
    gives_interval = np.any(
        [
            prints("lower", effects.effect - reach, 2e-3)
            & prints("upper", effects.effect + reach, 2e-3)
            for level in _LEVELS
            for reach in [quantile((1 - level) / 2, None) * effects.se]
        ],
        axis=0,
    )
    gives_estimate &= gives_interval | (effects.effect != 0)  # padding gives no effect, too
    return Trial(way, usable, has_effect, gives_estimate * (1 + gives_interval), is_raw)


def has_estimate(own: dict[str, Column]) -> Flags:
    return own["upper"].values > own["lower"].values
