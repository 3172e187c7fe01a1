"""Reads a supplied estimate: which column it is, its scale, and what gives its SE."""

import numpy as np

from lrstar.studies.interpret import witnesses
from lrstar.studies.interpret.ratios import confirming_headers, holds_ratios, read_as_ratio
from lrstar.studies.interpret.reading import Way
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.interpret.testimony import (
    implied_df,
    refuse_other_level,
    refuse_refuted_se,
    statistic_of,
    testimony_of,
)
from lrstar.studies.interpret.witnesses import MOST, Printed, Testimony, together
from lrstar.studies.settings import Settings
from lrstar.studies.shapes.form import form_of
from lrstar.studies.tidy.table import Column
from lrstar.studies.vocabulary import measures
from lrstar.studies.vocabulary.measures import Measure


def supplied(roles: Roles, named: Measure | None, settings: Settings) -> Way | None:
    """None unless the table has an estimate and something that gives its SE.

    `named` is the measure that a column of the table names for these rows.
    """
    found = _centre(roles, settings)
    if found is None:
        return None
    role, centre = found
    sources = _sources(roles, centre, named or centre.heading.measure, settings)
    if not sources:
        return None
    columns = sources | {each: roles[each] for each in ("df", "level") if each in roles}
    twin = _ratio_beside(roles, centre) if role == "estimate" else None
    said = (each.heading.measure for each in (centre, twin, *sources.values()) if each)
    named = next(filter(None, (named, *said)), None)
    if role == "z" and not named:
        named = measures.FISHERS_Z
    testimony = testimony_of(centre, columns, roles, settings)
    if role == "z" and _is_statistic(testimony):
        return None
    if role in ("estimate", "ratio", "mean") and holds_ratios(
        role, centre, named, twin, testimony, settings
    ):
        return read_as_ratio(centre, columns, named, testimony, settings)
    if role == "z" or named == measures.FISHERS_Z:
        twin = roles.first("r")
    elif not (named or twin) and (r := roles.first("r")) and _is_fishers_z_of(r, centre):
        twin = r
    if named == measures.RISK_RATIO and "mean2" in roles and "events2" not in roles:
        named = measures.RATIO_OF_MEANS  # ecology's lnRR is the response ratio
    measure = _plain_measure(role, named, twin, settings)
    columns = _with_interval_as_logs(centre, columns)
    testimony = testimony_of(centre, columns, roles, settings)
    refuse_refuted_se(testimony, None, centre)
    refuse_other_level(testimony, None, columns, settings)
    implied = implied_df(columns, roles, testimony, settings)
    columns = {"estimate": centre, **columns}
    confirming = (*([twin.name] if twin else []), *confirming_headers(testimony, None, implied))
    return Way(form_of("estimate"), measure, columns, implied, confirming)


def _centre(roles: Roles, settings: Settings) -> tuple[str, Column] | None:
    """A log with its own spread comes before the ratio beside it."""
    order = ["estimate", "ratio", "mean", "z"]
    has_spread = any(is_filled(roles.first(each)) for each in ("se", "variance"))
    if settings.shape == "ratio" or "ratio" in roles.chosen or not has_spread:
        order[:2] = ["ratio", "estimate"]
    if settings.shape == "estimate":
        order.sort(key="ratio".__eq__)
    present = [role for role in order if role in roles]
    role = next(
        (each for each in present if is_filled(roles.first(each))), next(iter(present), None)
    )
    if role is None or (role == "z" and not has_spread and not _is_fishers(roles, settings)):
        return None
    if role == "estimate" and (log := _log_among(roles.candidates[role], roles.first("ratio"))):
        return role, log
    return role, roles[role]


def _is_fishers(roles: Roles, settings: Settings) -> bool:
    return settings.scale == "fisher-z" and "n" in roles


def _is_fishers_z_of(r: Column, estimate: Column) -> bool:
    """Near 0 the two are alike, so it must fit better than r itself."""
    as_z, as_r = (witnesses.agreeing(r, each(estimate.values)) for each in (np.tanh, np.positive))
    return as_z > max(as_r, MOST)


def _log_among(estimates: list[Column], ratio: Column | None) -> Column | None:
    """The one of several estimates whose header says that it is the log of another."""
    logs = [each for each in estimates if each.heading.logged]
    return logs[0] if len(logs) == 1 and (ratio or len(estimates) == 2) else None


def is_filled(column: Column | None) -> bool:
    """Exports pad unused columns with blanks or with 0."""
    return column is not None and bool(np.nan_to_num(column.values).any())


def _sources(
    roles: Roles, centre: Column, named: Measure | None, settings: Settings
) -> dict[str, Column]:
    ways = [("se",), ("variance",), ("lower", "upper")]
    spreads = [each for role in ("se", "variance", "lower") if (each := roles.first(role))]
    is_complete = any(not each.numbers.blank.any() for each in spreads)
    if not is_complete and (named == measures.SMD or settings.measure == "smd"):
        ways.append(("n1", "n2"))
    if not is_complete and (named == measures.FISHERS_Z or _is_fishers(roles, settings)):
        ways.append(("n",))
    ways = [way for way in ways if all(role in roles for role in way)]
    filled = [way for way in ways if is_filled(roles.first(way[-1]))]
    sources = {role: roles[role] for way in filled or ways for role in way}
    if not filled and centre.heading.stem not in ("mean", "z"):
        tests = {"statistic": statistic_of(roles), "p": roles.first("p") and roles["p"]}
        sources |= {role: column for role, column in tests.items() if column}
    return sources


def _is_statistic(testimony: Testimony) -> bool:
    """A z beside an SE is Fisher's, unless a p-value shows it to be a test's."""
    if "p" not in testimony.others:
        return False
    unit = Printed(*np.ones((2, len(testimony.centre.least))))
    as_statistic = testimony._replace(others={"se": unit, "p": testimony.others["p"]})
    return together(as_statistic.of(None)).share > max(together(testimony.of(None)).share, MOST)


def _ratio_beside(roles: Roles, estimate: Column) -> Column | None:
    """A column whose logs the estimates are."""
    others = [*roles.candidates.get("ratio", []), *roles.candidates["estimate"]]
    logs = Printed.of(estimate)
    ratios = Printed(np.exp(logs.least), np.exp(logs.most))
    for other in others:
        given = Printed.of(other)
        if witnesses.Verdict(given.known & logs.known, given.meets(ratios)).share > MOST:
            return other
    return None


def _plain_measure(
    role: str, named: Measure | None, twin: Column | None, settings: Settings
) -> Measure:
    ratio = named and (named.log_of or (named if named.is_ratio else None))
    if settings.scale and (natural := measures.ON_SCALE[settings.scale]):
        return ratio if ratio and natural.is_ratio else natural
    if twin and not settings.scale:
        return measures.CORRELATION if twin.heading.stem == "r" else ratio or measures.RATIO
    if role == "mean":
        return measures.MEAN
    if settings.measure == "smd" and not named:
        return measures.SMD
    return ratio.in_logs() if ratio else named or measures.EFFECT


def _with_interval_as_logs(centre: Column, columns: dict[str, Column]) -> dict[str, Column]:
    """SPSS and metafor print the interval of the ratio beside its log."""
    if "lower" not in columns:
        return columns
    logs, ends = Printed.of(centre), (Printed.of(columns["lower"]), Printed.of(columns["upper"]))
    ratios = Printed(np.exp(logs.least), np.exp(logs.most))
    as_is, as_ratios = (
        np.mean((ends[0].least <= each.most) & (each.least <= ends[1].most))
        for each in (logs, ratios)
    )
    fit = witnesses.centred(ratios, *ends, True).share > witnesses.centred(logs, *ends, False).share
    if not (fit and as_ratios >= as_is and as_ratios > 0) or (ends[0].most < 0).any():
        return columns
    return columns | {
        end: columns[end].holding(np.log(columns[end].values)) for end in ("lower", "upper")
    }
