"""Chooses the way to read some rows: the fullest that fits, if no telling column objects."""

from dataclasses import replace

import numpy as np

from lrstar.number_text import quoted
from lrstar.phrases import listed
from lrstar.studies.interpret import estimates, refusals, units
from lrstar.studies.interpret.own_estimates import (
    from_arms_if_printed,
    measure_shown,
    named_by_arms,
    offered,
)
from lrstar.studies.interpret.reading import Way
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.questions import column_option, option
from lrstar.studies.settings import Settings
from lrstar.studies.shapes import FORMS
from lrstar.studies.shapes.form import Form
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary.headings import is_control
from lrstar.studies.vocabulary.measures import Measure

_NEVER_ZERO = {"se", "variance", "sd", "sigma", "n", "time", "df"}
_SPREADS = {"se", "ratio_se", "variance", "lower"}


def choose(table: Table, roles: Roles, named: Measure | None, settings: Settings) -> Way:
    """`roles` are those of the rows; `named` is the measure that a column gives them."""
    forms = _raw_forms(roles, named, settings)
    full = [form for form in forms if not form.spare and not _is_padding(form, roles)]
    wants_raw = settings.shape not in (None, "estimate", "ratio")
    way = None
    if not wants_raw and not (settings.measure and full):
        way = from_arms_if_printed(roles, full, settings) or _supplied(roles, full, named, settings)
    if way and _is_better_than(way, full, roles):
        if settings.measure not in (None, (way.measure.log_of or way.measure).choice):
            raise refusals.no_such_measure(settings.measure, way.form)
        return units.in_one_unit(named_by_arms(way, roles, full, settings))
    if not forms:
        raise refusals.nothing_fits(table, roles, settings)
    form = _fullest(full or forms, roles, named, settings)
    if not settings.shape:
        _refuse_unused(form, table, roles)
    columns = {role: roles[role] for role in form.roles if role in roles}
    measure, witnesses = measure_shown(Way(form, form.measures[0], columns), roles, named, settings)
    return units.in_one_unit(Way(form, measure, columns, {}, witnesses))


def _supplied(
    roles: Roles, forms: list[Form], named: Measure | None, settings: Settings
) -> Way | None:
    """The variance beside O−E is its own, and far from that of a ratio beside them."""
    if any(form.shape == "o-e" for form in forms) and "variance" not in roles.chosen:
        if not any(estimates.is_filled(roles.first(role)) for role in ("se", "lower")):
            return None
        others = {role: each for role, each in roles.candidates.items() if role != "variance"}
        roles = replace(roles, candidates=others)
    return estimates.supplied(roles, named, settings)


def _raw_forms(roles: Roles, named: Measure | None, settings: Settings) -> list[Form]:
    """Those whose columns are there, less any that an export has only padded, if others are not."""
    present = {*roles.candidates, *settings.numbers}
    fitting = [
        form
        for form in FORMS
        if form.measures
        and form.fits(present)
        and settings.shape in (None, form.shape)
        and (not form.only_if_named or offered(form, named, settings))
    ]
    return [form for form in fitting if not _is_padding(form, roles)] or fitting


def _is_padding(form: Form, roles: Roles) -> bool:
    empty = {
        role for role in form.roles if role in roles and not estimates.is_filled(roles.first(role))
    }
    pairs = ({"events1", "events2"}, {"sd1", "sd2"})
    never_zero = {role for role in empty if role.rstrip("12") in _NEVER_ZERO} - pairs[1]
    return bool(never_zero) or any(pair <= empty for pair in pairs)


def _is_better_than(way: Way, forms: list[Form], roles: Roles) -> bool:
    """An estimate with a spread of its own may be adjusted, so raw data do not replace it."""
    centre = next(iter(way.columns.values()))
    if not forms or way.form in forms:
        return True
    if centre.heading.stem in ("mean", "z") and not roles.chosen & {"estimate", "ratio"}:
        return centre.heading.stem == "z" and "r" not in roles
    return bool(_SPREADS & set(way.columns)) or not any(form.has_two_arms for form in forms)


def _fullest(forms: list[Form], roles: Roles, named: Measure | None, settings: Settings) -> Form:
    if settings.measure or named:
        offering = [form for form in forms if offered(form, named, settings)]
        if not offering:
            asked = settings.measure or (named.name if named else "")
            raise refusals.no_such_measure(asked, forms[0])
        forms = offering
    outranked = {name for form in forms for name in form.outranks}
    if any(form.shape == "paired" for form in forms):
        has_sizes = "n1" in roles and "n2" in roles
        sizes_differ = has_sizes and not roles["n1"].cells.equals(roles["n2"].cells)
        outranked.add("paired" if sizes_differ else "two-means" if roles.is_paired else "")
    forms = [form for form in forms if form.shape not in outranked] or forms
    rivals = list(dict.fromkeys(form.shape for form in forms))
    if len(rivals) > 1:
        options = listed([option("shape", each) for each in rivals], "or")
        raise ValueError(f"These columns fit the shapes {listed(rivals)}.\nSet {options}.")
    return forms[0]


def _refuse_unused(form: Form, table: Table, roles: Roles) -> None:
    """A column that would make it another design."""
    if form.has_two_arms and roles.third_arm:
        raise refusals.third_arm(form, roles)
    if roles.is_paired and form.shape == "two-means":
        raise refusals.unpaired(roles)
    if form.shape == "statistic" and "z" in form.roles and "n" in roles and "p" not in roles:
        z = roles["z"].values
        if (abs(z) < 1).sum() > 2 and not (abs(z) >= 1).any():
            raise ValueError(
                f"The column {quoted(roles['z'].name)} is small for test statistics, and has "
                f"sizes beside it.\nIf it is Fisher's z, set {option('scale', 'fisher-z')}. "
                f"Otherwise set {option('shape', 'statistic')}."
            )
    if {"t", "n2"} <= set(form.roles) and "df" in roles:
        df, n1, n2 = (roles[each].values for each in ("df", "n1", "n2"))
        if 2 * ((df == n1 - 1) & (n1 == n2)).sum() > np.isfinite(df).sum():
            raise ValueError(
                f"The column {quoted(roles['df'].name)} shows paired t tests, which give no "
                f"difference between groups.\nIf the groups are apart, set "
                f"{column_option({'df': ''})}."
            )
    if form.shape not in ("mean", "proportion"):
        return
    for column in table.columns:
        if column.heading.stem not in roles.chosen and _tells_of_comparison(column):
            raise refusals.one_arm_only(form, column)
    if form.shape == "proportion" and _has_foreign_interval(roles):
        raise refusals.one_arm_only(form, roles["lower"])
    for role, (column, *_) in roles.candidates.items():
        if role.rstrip("12") in (*form.roles, "time") and role not in form.roles:
            what = "person-time" if role == "time" else "a second arm"
            raise ValueError(
                f"The column {quoted(column.name)} tells of {what}, which the shape {form.shape} "
                "would leave out.\nFor two arms, give each its own columns, such as events1, n1, "
                f"events2 and n2. To read one arm alone, set {column_option({role: ''})}."
            )


def _tells_of_comparison(column: Column) -> bool:
    heading = column.heading
    if heading.stem in ("estimate", "ratio") and heading.measure:
        return estimates.is_filled(column) or column.holds_words
    names_control = is_control(column.name) and column.word != "no"  # which numbers the rows
    return names_control and not heading.stem and estimates.is_filled(column)


def _has_foreign_interval(roles: Roles) -> bool:
    """Limits that seldom hold events over n, whether as a share, a percentage or per 100,000."""
    if not all(role in roles for role in ("events", "n", "lower", "upper")):
        return False
    share, lower, upper = roles["events"].values / roles["n"].values, roles["lower"], roles["upper"]
    known = np.isfinite(share + lower.values + upper.values).sum()
    scaled = (share * 10**power for power in (0, 2, 3, 4, 5))
    return all(2 * ((lower.values <= x) & (x <= upper.values)).sum() < known for x in scaled)
