"""Splits a table into outcomes, which are read and pooled apart."""

import numpy as np

from lrstar.number_text import quoted
from lrstar.stats.arithmetic import Flags
from lrstar.studies import codes
from lrstar.studies.interpret.naming import Studies
from lrstar.studies.interpret.reading import Outcomes
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.questions import option, some
from lrstar.studies.settings import Settings
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary.headings import heading_of, measure_in
from lrstar.studies.vocabulary.measures import LOG, Measure

NOT_CHOSEN = "not in the chosen outcome"
_MOST_MEASURES = 20


def split(
    table: Table, roles: Roles, studies: Studies, counted: Flags, settings: Settings
) -> tuple[Outcomes, list[Measure | None]]:
    """The outcomes, and the measure that the table names for each."""
    outcome = roles.first("outcome")
    if outcome and not (settings.outcome or _parts_repeats(outcome, studies, counted, roles)):
        outcome = None
    measure = _measure_column(table, roles, studies)
    if not outcome and not measure:
        return Outcomes(np.zeros(len(table), np.intp), [""]), [None]
    unsplit = np.zeros(len(table), np.intp)
    of_outcome, of_spelling = (
        _carried_down(each, studies) if each else unsplit for each in (outcome, measure)
    )
    titles = [*outcome.category_names, "No outcome"] if outcome else [""]
    spellings = [*measure.category_names, ""] if measure else [""]
    if measure and len(spellings) == 2:  # named once, it holds for all
        of_spelling = unsplit
    named = [named_measure(each) for each in spellings]
    of_measure = np.array([named.index(each) for each in named])[of_spelling]
    of_row = codes.combined(of_outcome, of_measure)
    firsts = codes.firsts(of_row)
    is_shared = np.bincount(of_outcome[firsts] + 1)[of_outcome[firsts] + 1] > 1
    labels = [
        _label(titles[of_outcome[row]], spellings[of_spelling[row]], shared)
        for row, shared in zip(firsts, is_shared, strict=True)
    ]
    return Outcomes(of_row, labels), [named[each] for each in of_measure[firsts]]


def _label(title: str, measure: str, has_other_measures: bool) -> str:
    if title and measure and has_other_measures:
        return f"{title} ({measure})"
    return title or measure or "No measure"


def named_measure(spelled: str) -> Measure | None:
    """One that we do not know keeps its name."""
    if not spelled or (known := measure_in(spelled)):
        return known if spelled else None
    name = spelled.lower()
    is_ratio = "ratio" in name.split() and not name.startswith(("log", "ln"))
    return Measure(name, LOG, 1.0) if is_ratio else Measure(name)


def chosen(outcomes: Outcomes, present: Flags, wanted: str | None) -> Flags:
    """The outcomes that the setting `outcome` picks: by number, by name or by part of a name."""
    if not wanted:
        return present
    if outcomes.labels == [""]:
        raise ValueError(
            f"The table has no column of outcomes. For groups, set {option('by', 'HEADER')}."
        )
    labels = [each.casefold() for each in outcomes.labels]
    for matches in (
        [wanted == each for each in outcomes.numbers or labels],
        [wanted.casefold() == each for each in labels],
        [wanted.casefold() in each for each in labels],
    ):
        if (picked := present & matches).any():
            return picked
    raise ValueError(
        f"The table has no outcome {quoted(wanted)}.\nIt has {listing(outcomes, present)}."
    )


def listing(outcomes: Outcomes, present: Flags) -> str:
    return some((outcomes.labels[each] for each in np.flatnonzero(present)), 10)


def _parts_repeats(outcome: Column, studies: Studies, counted: Flags, roles: Roles) -> bool:
    """Whether some study has several outcomes. Where each has its own, they are one by design."""
    named = counted & (outcome.categories.codes >= 0)
    study, kind = studies.of_row[named], outcome.categories.codes[named]
    is_serial = not outcome.holds_words and len(np.unique(kind)) == len(kind)
    if is_serial or not len(study):
        return False
    if studies.name is None or "outcome" in roles.chosen:
        return True
    if len(kind) < counted.sum() / 2 and len(np.unique(kind)) == len(kind):  # written once each
        study, kind = studies.of_row[counted], codes.filled_down(outcome.categories.codes)[counted]
    units = codes.combined(study, kind).max() + 1
    if not outcome.holds_words:  # numbers may only count a study's outcomes
        return bool(
            len(study) == units > codes.combined(study).max() + 1 and outcome.word == "outcome"
        )
    return bool(units > codes.combined(study).max() + 1)


def _carried_down(column: Column, studies: Studies) -> codes.Rows:
    """A name written once, at the top of its block, holds for the block; and for its total."""
    own, above = column.categories.codes, codes.filled_down(column.categories.codes)
    if (own >= 0).sum() == len(column.categories.first_rows):
        return above
    return np.where(studies.name.categories.codes < 0, above, own) if studies.name else own


def _measure_column(table: Table, roles: Roles, studies: Studies) -> Column | None:
    """By its header or its cells. A column called measure is as often a questionnaire's name."""
    if "measure" in roles.chosen:
        return roles.first("measure")
    has_estimates = "estimate" in roles or "ratio" in roles
    for column in table.columns:
        headed = column.heading.stem == "measure"
        is_free = (
            (
                column.heading.stem in ("", "estimate", "statistic")
                or column.word == "outcomemeasure"
            )
            and column.position is not None
            and column is not studies.name
        )
        if not (headed or (is_free and has_estimates and column.holds_words)):
            continue
        names = column.take(slice(200)).category_names
        if not 0 < len(names) <= _MOST_MEASURES:
            continue
        known = [heading_of(name).stem in ("estimate", "ratio", "r") for name in names]
        says_kind = column.word.endswith(("type", "statistic"))
        if headed and ("effect" in column.word or 2 * sum(known) > len(names)):
            if any(known) or column.word == "effectmeasure":
                return column
        elif all(known) and (
            says_kind or all(measure_in(name) and len(name) > 1 for name in names)
        ):
            return column
    return None
