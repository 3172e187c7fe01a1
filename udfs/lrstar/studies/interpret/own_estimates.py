"""An estimate that stands beside the arms' data witnesses their measure."""

import re
from collections.abc import Iterator

import numpy as np

from lrstar.number_text import quoted
from lrstar.studies.interpret import estimates
from lrstar.studies.interpret.reading import Way
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.interpret.witnesses import MOST, ROWS_HEARD, agreeing
from lrstar.studies.questions import column_option, option
from lrstar.studies.settings import Settings
from lrstar.studies.shapes.form import Form
from lrstar.studies.tidy.table import Column
from lrstar.studies.vocabulary import measures
from lrstar.studies.vocabulary.headings import heading_of, terms_of
from lrstar.studies.vocabulary.measures import Measure

_IN_PERCENT = re.compile(r"(?<!\d)%")  # as 95% is not


def _has_estimates(roles: Roles) -> bool:
    return any(estimates.is_filled(roles.first(role)) for role in ("estimate", "ratio"))


def offered(form: Form, named: Measure | None, settings: Settings) -> Measure | None:
    """The measure that the user or the table asks for, if this form gives it."""
    if settings.measure:
        return next((each for each in form.measures if each.choice == settings.measure), None)
    named = named and (named.log_of or named)
    if named and (named == measures.FISHERS_Z or heading_of(named.name).stem == "r"):
        named = measures.CORRELATION
    alike = (
        each for each in form.measures if named and named.choice and each.choice == named.choice
    )
    return named if named in form.measures else next(alike, None)


def _ways(roles: Roles, forms: list[Form]) -> Iterator[Way]:
    """Every effect of two arms that the first rows give."""
    for form in forms:
        if form.has_two_arms and all(len(roles.candidates[role]) == 1 for role in form.roles):
            columns = {role: roles[role].take(slice(ROWS_HEARD)) for role in form.roles}
            yield from (Way(form, measure, columns) for measure in form.measures)


def _printing(column: Column, ways: list[Way], settings: Settings, how: str) -> Way | None:
    """The way whose results a column prints: as they are, as logs, or with the arms swapped."""

    def fit(way: Way) -> tuple[float, float]:
        effect = way.effects(settings).effect * (-1 if how == "swapped" else 1)
        values = effect if how == "logs" else way.measure.scale.from_effect(effect)
        if way.measure == measures.RISK_DIFFERENCE and _IN_PERCENT.search(column.name):
            values = 100 * values
        give = 0.05 if way.measure == measures.SMD else 0.0  # d or g
        misses = np.nan_to_num(abs(column.values[:ROWS_HEARD] - values))
        return agreeing(column, values, give), -float(misses.sum())

    # Peto's ratio is so near the odds ratio that only a clearly better fit counts.
    fits = [(*fit(way), way) for way in ways]
    ranked = [
        (share, way.measure != measures.PETO, miss, at)
        for at, (share, miss, way) in enumerate(fits)
    ]
    return fits[max(ranked)[-1]][-1] if ranked and max(ranked)[0] > MOST else None


def from_arms_if_printed(roles: Roles, forms: list[Form], settings: Settings) -> Way | None:
    """Estimates that are merely those of the arms beside them, rounded, yield to the arms.

    A difference with an SE of its own stands, as that SE may be of another design.
    """
    column = roles.first("ratio") or roles.first("estimate")
    if column is None or settings.shape or roles.chosen & {"estimate", "ratio"}:
        return None
    has_se = "se" in roles or "variance" in roles
    ways = [way for way in _ways(roles, forms) if way.measure.is_ratio or not has_se]
    ways = [way for way in ways if column.heading.measure in (None, measures.RATIO, way.measure)]
    way = _printing(column, ways, settings, "as they are")
    if way is None:
        return None
    effects = way.effects(settings)
    if agreeing(column, way.measure.scale.from_effect(effects.effect)) < 0.9:
        return None
    if "lower" in roles and "upper" in roles:
        ends = (
            way.measure.scale.to_effect(roles[end].values[:ROWS_HEARD])
            for end in ("upper", "lower")
        )
        widths = (next(ends) - next(ends)) / (2 * 1.96 * effects.se)
        if 2 * (abs(np.log(widths)) > 0.3).sum() > np.isfinite(widths).sum():
            return None  # adjusted for clusters or pairs
    columns = {role: roles[role] for role in way.form.roles}
    has_no_arms = np.all([each.numbers.blank for each in columns.values()], axis=0)
    if (has_no_arms & np.isfinite(column.values)).any():
        return None  # some rows have only the estimate
    return Way(way.form, way.measure, columns, {}, (column.name,))


def named_by_arms(way: Way, roles: Roles, forms: list[Form], settings: Settings) -> Way:
    """The counts beside metafor's yi tell that it is a log."""
    if way.form.shape != "estimate" or settings.scale or settings.shape:
        return way
    ways = [each for each in _ways(roles, forms) if each.measure.is_ratio]
    if way.measure != measures.EFFECT:
        return way
    found = _printing(way.columns["estimate"], ways, settings, "logs")
    return way._replace(measure=found.measure.in_logs()) if found else way


def _measure_of_spread(
    way: Way, roles: Roles, settings: Settings
) -> tuple[Measure, tuple[str, ...]]:
    """With no estimate beside the raw data, an SE or an interval may tell the measure.

    A p-value does not, since the usual tests of counts are close to several measures'.
    """
    sole = {role: each[0] for role, each in roles.candidates.items() if len(each) == 1}
    for role in ("se", "variance", "lower"):
        if role in sole and (stated := offered(way.form, sole[role].heading.measure, settings)):
            return stated, ()
    heard = [role for role in ("se", "lower", "upper") if role in sole]
    for each in _ways(roles, [way.form]) if heard else ():
        effects, back = each.effects(settings), each.measure.scale.from_effect
        ends = (back(effects.effect + side * 1.96 * effects.se) for side in (-1, 1))
        worked_out = dict(zip(("se", "lower", "upper"), (effects.se, *ends), strict=True))
        if all(agreeing(sole[role], worked_out[role]) > MOST for role in heard):
            return each.measure, tuple(sole[role].name for role in heard)
    return way.measure, ()


def measure_shown(
    way: Way, roles: Roles, named: Measure | None, settings: Settings
) -> tuple[Measure, tuple[str, ...]]:
    """As asked, or as an estimate beside the raw data shows; and the header of that estimate."""
    if asked := offered(way.form, named, settings):
        return asked, ()
    column = roles.first("ratio") or roles.first("estimate")
    if len(way.form.measures) == 1 and not way.form.has_two_arms:
        return way.measure, ()
    if not column:
        return _measure_of_spread(way, roles, settings)
    said = column.heading.measure if column.heading.measure != measures.RATIO else None
    stated = offered(way.form, said, settings)
    if not _has_estimates(roles):  # an empty column headed SMD is waiting for them
        return stated or way.measure, ()
    ignoring = column_option({column.heading.stem: ""})
    if said and not stated:
        raise ValueError(
            f"The column {quoted(column.name)} has no SE or interval, and these data do not give "
            f"a {said.name}.\nAdd its SE or interval, or set "
            f"{ignoring} for the {way.measure.name}."
        )
    ways = list(_ways(roles, [way.form]))
    how = "logs" if column.heading.logged else "as they are"
    if stated and _printing(
        column, [each for each in ways if each.measure == stated], settings, how
    ):
        return stated, (column.name,)
    found = _printing(column, ways, settings, how) or _printing(column, ways, settings, "logs")
    swapped = None if found else _printing(column, ways, settings, "swapped")
    if swapped or (found and stated):
        measure = (swapped or found or way).measure
        what = f"the {measure.name} of " + ("arm 2 over arm 1" if swapped else "the raw data")
        other_way = {
            role.translate(str.maketrans("12", "21")): each.name
            for role, each in way.columns.items()
        }
        mend = f"To swap the arms, set {column_option(other_way)}. To keep them, set"
        raise ValueError(
            f"The column {quoted(column.name)} holds {what}, which is not how it would be read.\n"
            f"{mend if swapped else 'Set'} {option('measure', measure.choice or 'or')}."
        )
    is_adjusted = {"adjusted", "adj", "aor"}.intersection(terms_of(column.name))
    if stated and ways and not (found or is_adjusted):
        raise ValueError(
            f"The column {quoted(column.name)} is not the {stated.name} of the data beside it, and "
            f"has no SE of its own.\nAdd its SE or interval. To work from those data, set "
            + (option("measure", stated.choice) if stated.choice else ignoring)
            + "."
        )
    return (found.measure, (column.name,)) if found else (stated or way.measure, ())
