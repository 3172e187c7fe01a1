"""Which measure each outcome of a review has, and which of its columns give each row's effect.

The review's own estimate and interval are the witnesses. They also serve as the estimate where no
other way reproduces them.
"""

from typing import NamedTuple

import numpy as np

from lrstar.number_text import quoted
from lrstar.stats.arithmetic import Floats
from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.interpret.reading import Fates, Outcomes, Part, rows_of
from lrstar.studies.interpret.review_trials import (
    Trial,
    has_estimate,
    own_columns,
    tried,
    ways_to_read,
)
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.questions import option
from lrstar.studies.settings import Settings
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary import measures
from lrstar.studies.vocabulary.headings import heading_of, plain
from lrstar.studies.vocabulary.measures import Measure

TRUE = ("true", "1", "yes")
_UNROUNDED = (measures.RISK_RATIO, measures.ODDS_RATIO, measures.MEAN_DIFFERENCE, measures.SMD)


class Stated(NamedTuple):
    """What the review says of each outcome, if anything."""

    measures: list[Measure | None]
    swaps: list[str]
    levels: list[str]


def parts_of(
    table: Table, roles: Roles, split: Outcomes, stated: Stated, fates: Fates, settings: Settings
) -> list[Part]:
    own = own_columns(table)
    is_study, outcome = ~fates.set_aside, split.of_row
    trials = [tried(way, own, is_study, is_raw) for way, is_raw in ways_to_read(table, roles, own)]
    if not trials:
        raise ValueError(f"This export has neither data nor estimates. {table.columns_found()}")
    size = len(split.labels)
    sums = (
        np.array([np.bincount(outcome[is_study], each[is_study], size) for each in columns]).T
        for columns in zip(
            *((each.fit, each.usable, each.has_data) for each in trials), strict=True
        )
    )
    verdicts = [
        _in_shape(_verdict(trials, _Tally(*tally), measure, swap, settings), trials, settings.shape)
        for *tally, measure, swap in zip(*sums, stated.measures, stated.swaps, strict=True)
    ]
    choice = _trial_of_each_row(trials, verdicts, outcome, own, fates)
    kinds = list(zip((each.measure for each in verdicts), stated.levels, strict=True))
    kind = np.array([kinds.index(each) for each in kinds])
    part_of_row = codes.among(codes.combined(choice, kind[outcome]), is_study & (choice >= 0))
    parts = []
    for part, first in enumerate(codes.firsts(part_of_row)):
        rows, way = np.flatnonzero(part_of_row == part), trials[choice[first]].way
        measure, level = kinds[kind[outcome[first]]]
        implied = {"level": heading_of(f"{level} CI").level or 0.95}
        columns = {role: rows_of(column, rows) for role, column in way.columns.items()}
        parts.append(Part(rows, way._replace(measure=measure, columns=columns, implied=implied)))
    if not parts:
        raise ValueError(fates.left_out.column()[np.flatnonzero(is_study)[0]])
    return parts


class _Tally(NamedTuple):
    """For each trial, its sums over the rows of one outcome."""

    fits: Floats
    usable: Floats
    effects: Floats


class _Verdict(NamedTuple):
    measure: Measure
    raw: int = -1  # the trial that works it out from the arms' data
    insists: bool = False  # on that trial, whatever the review's estimates are
    problem: str = ""


def _verdict(
    trials: list[Trial], tally: _Tally, stated: Measure | None, swap: str, settings: Settings
) -> _Verdict:
    """For one outcome: as the user asks, or the review states, or its estimates show."""
    fits, is_swapped = tally.fits, plain(swap) in TRUE
    order = sorted(
        range(len(trials)), key=lambda at: (-fits[at], bool(trials[at].way.remark) != is_swapped)
    )
    of_arms = [at for at in order if trials[at].is_raw and tally.usable[at]]
    from_data = [at for at in order if fits[at] and not trials[at].is_own]
    best = (from_data or order)[0]
    witnessed = next((at for at in of_arms if fits[at]), -1)
    # Sizes with no events are only padding in an outcome that has other data.
    if fits[best] or any(tally.effects[at] for at in of_arms if "sd1" in trials[at].way.columns):
        of_arms = [at for at in of_arms if fits[at] or tally.effects[at]]
    for at in of_arms:
        way = trials[at].way
        is_alike = witnessed < 0 or way.form == trials[witnessed].way.form
        if settings.measure == way.measure.choice and is_alike:
            return _Verdict(way.measure, at, insists=True)
    if stated:
        at = next((at for at in of_arms if trials[at].way.measure == stated), -1)
        is_generic = any(not trials[each].is_raw for each in from_data)
        is_refuted = at >= 0 and not fits[at] and not is_generic
        return _Verdict(stated, at, is_refuted and (stated in _UNROUNDED or not fits.any()))
    is_ratio = trials[best].way.measure.is_ratio
    if witnessed >= 0 and trials[witnessed].way.measure.is_ratio == is_ratio:
        return _Verdict(trials[witnessed].way.measure, witnessed)
    rivals = [at for at in from_data or order if fits[at] == fits[best]]
    if fits[best] and all(trials[at].way.measure.is_ratio == is_ratio for at in rivals):
        return _Verdict(trials[best].way.measure)
    if fits[best] and settings.shape in ("ratio", "estimate"):
        return _Verdict(measures.RATIO if settings.shape == "ratio" else measures.EFFECT)
    cure = option("shape", "ratio or estimate") if fits[best] else option("measure", "NAME")
    return _Verdict(
        measures.RISK_RATIO,
        next((at for at in of_arms if "events1" in trials[at].way.columns), -1),
        problem=f"the review's estimates do not show its measure. Give its zip, or set {cure}",
    )


def _in_shape(verdict: _Verdict, trials: list[Trial], shape: str | None) -> _Verdict:
    """The setting `shape` picks outcomes, and never changes their measure."""
    measure = verdict.measure
    own = trials[verdict.raw].way.form.shape if verdict.raw >= 0 else None
    if verdict.problem or shape in (None, own, "ratio" if measure.is_ratio else "estimate"):
        return verdict
    problem = f"The measure {quoted(measure.name)} cannot be worked out in the shape {shape}."
    return _Verdict(measure, problem=problem)


def _trial_of_each_row(
    trials: list[Trial],
    verdicts: list[_Verdict],
    outcome: Rows,
    own: dict[str, Column],
    fates: Fates,
) -> Rows:
    """The first that gives the review's estimate and interval, or else the nearest; or -1."""
    raw_trial, insists, is_ratio, is_refused = (
        np.array(each)[outcome]
        for each in zip(
            *(
                (each.raw, each.insists, each.measure.is_ratio, bool(each.problem))
                for each in verdicts
            ),
            strict=True,
        )
    )

    def merit(at: int, trial: Trial) -> Floats:
        """From the best: the arms' data where they fit in full, another trial that fits in full or
        in its estimate, the arms' data all the same, and any trial that has numbers."""
        if trial.is_raw:
            return np.where(raw_trial == at, np.where(insists | (trial.fit == 2), 5.0, 1.0), 0.0)
        is_on_scale = (is_ratio == trial.way.measure.is_ratio) & ~is_refused
        return np.where(is_on_scale, 2 * trial.fit + 0.5 * trial.usable, 0.0)

    merits = np.array([merit(at, trial) for at, trial in enumerate(trials)])
    choice = np.where(merits.max(axis=0) > 0, merits.argmax(axis=0), -1)
    has_effect = np.array([each.has_effect for each in trials])[choice, np.arange(len(choice))]
    has_means = np.any([each.usable for each in trials if "sd1" in each.way.columns], axis=0)
    is_refused &= has_effect | has_means | (choice < 0)
    fates.left_out.fault(is_refused, lambda row: verdicts[outcome[row]].problem)
    if own:
        others_have = codes.totals(outcome, has_estimate(own) & ~fates.set_aside) > 0
        lacks = others_have & ~has_estimate(own) & has_effect
        fates.left_out.fault(lacks | (choice < 0), "the review gives no estimate for this row")
    fates.left_out.fault(choice < 0, "this row has no data for its outcome's measure")
    return np.where(is_refused, -1, choice)
