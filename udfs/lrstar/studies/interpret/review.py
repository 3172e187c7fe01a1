"""The dialect of RevMan's exports and Cochrane's data packages: follow the review's authors.

They say what the outcomes are and what is pooled, so no repeats, totals or codes are sought.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrstar.stats.arithmetic import Flags
from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.interpret import outcomes, pools
from lrstar.studies.interpret.naming import Studies
from lrstar.studies.interpret.reading import Fates, Outcomes, Pools, Reading
from lrstar.studies.interpret.review_measures import TRUE, Stated, parts_of
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.questions import option
from lrstar.studies.settings import Settings
from lrstar.studies.tidy.table import Column, Table, texts_of
from lrstar.studies.vocabulary.headings import plain

Texts = NDArray[Any]
NOT_A_STUDY = "not a study: a heading or a pooled total"
_APART = f"the review does not pool these studies. To pool them, set {option('pooling', 'rows')}"
_NUMBERING = (("comparisonnumber", "outcomenumber"), ("analysisgroup", "analysisnumber"))


def is_review(table: Table) -> bool:
    words = {column.word for column in table.columns}
    marks = (*_NUMBERING, ("q", "pq", "name"), ("effectmeasure", "datatype", "name"))
    return any(words.issuperset(mark) for mark in marks)


def read(table: Table, roles: Roles, studies: Studies, fates: Fates, settings: Settings) -> Reading:
    if name := table.find("study", "name"):
        studies = Studies(len(table), name, name, studies.year)
    is_summary = _summary_rows(table)
    split = _outcomes(table, is_summary)
    fates.put_aside(is_summary | (split.of_row < 0), NOT_A_STUDY)
    present = np.isin(np.arange(len(split.labels)), split.of_row[~fates.set_aside])
    if not present.any():
        raise ValueError("The table has no studies.")
    wanted = outcomes.chosen(split, present, settings.outcome)[split.of_row]
    fates.put_aside(~wanted, outcomes.NOT_CHOSEN)

    spelled = _of_each_outcome(table, split, "effectmeasure")
    stated = Stated(
        [outcomes.named_measure(each) for each in spelled],
        _of_each_outcome(table, split, "swapeventandnonevent"),
        _of_each_outcome(table, split, "studyci"),
    )
    parts = parts_of(table, roles, split, stated, fates, settings)
    pooled, overall = _pools(table, split, is_summary, fates, settings)
    return Reading(table, settings, studies, fates, split, parts, pooled, overall=overall)


def _texts(table: Table, *words: str) -> Texts:
    """The first of these columns that there is, as text; blanks if there is none."""
    column = table.find(*words)
    return column.texts.to_numpy(object) if column else np.full(len(table), "", object)


def _numbers(table: Table) -> Texts:
    group, item = (_texts(table, *words) for words in zip(*_NUMBERING, strict=True))
    return np.where(item == "", "", group + "." + item)


def _summary_rows(table: Table) -> Flags:
    """Only a pooled row has a heterogeneity test; and only an outcome's own row names its type."""
    item = _texts(table, "outcomenumber")
    is_summary: Flags = (_texts(table, "pq") != "") | (item == "0")
    for marker in (_texts(table, "datatype"), _texts(table, "effectmeasure" if item.any() else "")):
        if (marker[~is_summary] == "").any():
            is_summary |= marker != ""
    return is_summary


def _outcomes(table: Table, is_summary: Flags) -> Outcomes:
    numbers, measures = _numbers(table), _texts(table, "effectmeasure")
    if numbers.any():
        of_row = codes.among(pd.factorize(numbers)[0], numbers != "")
    else:  # each outcome begins with its own row
        begins = is_summary & (measures != "") if measures.any() else is_summary
        of_row = codes.combined(np.cumsum(begins))
    titles = _texts(table, "analysisname")
    if not titles.any():
        titles = np.where(is_summary, _texts(table, "name"), "")
    own = numbers[codes.firsts(of_row)].tolist()
    labels = [
        f"{number} {title}".strip()
        for number, title in zip(own, _first_filled(titles, of_row), strict=True)
    ]
    return Outcomes(of_row, labels, own)


def _first_filled(texts: Texts, of_row: Rows) -> list[str]:
    found = np.full(of_row.max(initial=-1) + 2, "", object)
    filled = np.flatnonzero(texts != "")[::-1]
    found[of_row[filled]] = texts[filled]
    return found[:-1].tolist()  # type: ignore[no-any-return]


def _of_each_outcome(table: Table, split: Outcomes, word: str) -> list[str]:
    """What a package's settings state, or else the table itself."""
    if not table.companion:
        return _first_filled(_texts(table, word), split.of_row)
    stated = dict(zip(_numbers(table.companion), _texts(table.companion, word), strict=True))
    return [stated.get(number, "") for number in split.numbers or ()]


def _pools(
    table: Table, split: Outcomes, is_summary: Flags, fates: Fates, settings: Settings
) -> tuple[Pools, Pools | None]:
    """With `by`, also each outcome's groups together."""
    by = pools.by_columns(table, settings)
    applies = _texts(table, "applicability")
    in_overall, in_subgroup = (
        ~np.isin(applies, [each for each in set(applies) if plain(each) == only])
        for only in ("subgrouponly", "overallonly")
    )
    subgroup = _subgroups(table, split, is_summary)
    is_study = ~fates.set_aside
    overall = _is_pooled_overall(table, split, is_study & in_overall, settings)
    together = None
    if by:
        together = pools.pools_of(split, [], fates.counted & in_overall, settings)
        together.obstacles.fault_rows(together.of_row[~overall & (together.of_row >= 0)], _APART)
    asked_apart = any(each.word in ("subgroup", "subgroupnumber") for each in by)
    in_subgroups = ~overall | asked_apart
    fates.unpooled.fault(in_subgroups & ~in_subgroup, "only for the review's overall result")
    fates.unpooled.fault(~in_subgroups & ~in_overall, "only for the review's subgroups")
    is_apart = in_subgroups & (subgroup.categories.codes >= 0)
    if not asked_apart and (is_apart & is_study).any():
        by = [Column("subgroup", subgroup.texts.where(is_apart, "")), *by]
    pooled = pools.pools_of(split, by, is_study & ~fates.unpooled.faulty(), settings)
    pooled.obstacles.fault_rows(
        pooled.of_row[~overall & ~is_apart & (pooled.of_row >= 0)],
        _APART,
    )
    return pooled, together


def _subgroups(table: Table, split: Outcomes, is_summary: Flags) -> Column:
    if named := table.find("subgroup"):
        return named
    number = _texts(table, "subgroupnumber")
    inside = ~np.isin(number, ["", "0"])
    of_row = codes.among(codes.combined(split.of_row, pd.factorize(number)[0]), inside)
    titles = np.array(
        [*_first_filled(np.where(is_summary, _texts(table, "name"), ""), of_row), ""], object
    )
    names = np.where(inside & (titles[of_row] == ""), number, titles[of_row])
    return Column("subgroup", texts_of(pd.Series(names, dtype=object)))


def _is_pooled_overall(table: Table, split: Outcomes, counted: Flags, settings: Settings) -> Flags:
    """For each row. Weights sum to 100 in each result that the authors pooled, and else to 0."""
    weight = table.find("weight")
    if settings.pooling in ("rows", "studies"):
        return np.ones(len(table), bool)
    by_weight = np.ones(len(table), bool)
    if weight:
        is_silent = codes.totals(split.of_row, np.isfinite(weight.values)) == 0
        total = codes.totals(split.of_row, np.where(counted, np.nan_to_num(weight.values), 0))
        by_weight = is_silent | ((total > 0.5) & (total < 150))
    stated = np.array([*map(plain, _of_each_outcome(table, split, "overallestimates")), ""])
    stated = stated[split.of_row]
    return np.where(stated == "", by_weight, np.isin(stated, TRUE))
