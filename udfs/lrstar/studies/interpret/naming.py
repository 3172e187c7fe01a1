"""Which study each row belongs to, and what to call it."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lrstar.studies import codes
from lrstar.studies.codes import Rows
from lrstar.studies.tidy.table import SAMPLE, Column, Table, matching, text_of
from lrstar.studies.vocabulary.headings import terms_of
from lrstar.studies.vocabulary.words import (
    AUTHOR_WORDS,
    CITATION_WORDS,
    CLUSTER_WORDS,
    NAME_WORDS,
    STUDY_WORDS,
)

YEAR = r"(?:1[89]|20)\d\d"
_LONGEST_NAME = 70
_MOST_COMPARED = 20_000
_VISIT = r"[\s,;:(\[-]+(?:at )?(?:\d{1,3}[ -]?(?:days?|weeks?|wks?|months?|mos?)|follow-?up)[)\]]?$"
_CITING = re.compile(rf"{_VISIT}|\bet al\b\.?|,(?= )|[\s()]")
_DITTO = ('"', "''", "”", "″", "〃", "ditto", "ibid", "ibid.")
_MONTH = (
    r"(?:jan|feb)(?:r?uary)?\W.*|(?:mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?)\W.*"
    r"|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?\W.*"
)
_MOST_REFERENCE_GROUPS = 7  # a column Reference may instead name what each ratio is against
_CODE = r"[\d.]+|[a-z]{1,8}[-_#]?\d+|(?:study|trial|paper) ?#?\d+"


@dataclass
class Studies:
    rows: int
    name: Column | None = None  # tells one study from another
    shown: Column | None = None  # calls it something
    year: Column | None = None
    others: Sequence[Column] = ()  # that could name it too

    @cached_property
    def of_row(self) -> Rows:
        """A name may stand in its study's first row alone. With no names, each row is a study."""
        own = np.arange(self.rows)
        if self.name is None:
            return own
        names = _as_cited(self.name)
        if names.max(initial=-1) + 1 == self.rows:
            return names
        study = codes.filled_down(names)
        study = np.where(study < 0, self.rows + own, study)
        if self.year is None or _is_coded(self.name):
            return codes.combined(study)
        years = self.year.categories.codes
        return codes.combined(study, np.where(names < 0, codes.filled_down(years), years))

    def coarser(self) -> tuple[Column, int] | None:
        """Another column of names that would make fewer studies, and how many."""
        for other in self.others if self.rows <= _MOST_COMPARED else ():
            count = len(codes.firsts(replace(self, name=other).of_row))
            if 1 < count < len(codes.firsts(self.of_row)) and other.holds_words:
                return other, count
        return None

    def label(self, row: int) -> str:
        """Short and printable."""
        name, year = (
            text_of(each.cells.iloc[row]) if each else "" for each in (self.shown, self.year)
        )
        if not name and self.name:
            name = text_of(self.name.cells.iloc[row])
        name = "".join(filter(str.isprintable, " ".join(name.split())))
        has_year = re.search(YEAR, name) or name.isdigit()
        if len(name) > _LONGEST_NAME:
            name, has_year = name[: _LONGEST_NAME - 1].rstrip() + "…", False
        if name and re.fullmatch(YEAR, year) and not has_year:
            return f"{name} {year}"
        return name or f"Row {row + 1}"


def name_studies(table: Table, mapped: Mapping[str, str], taken: Collection[Column]) -> Studies:
    """`taken` are the columns that have a role."""
    free = [each for each in table.columns if each not in taken and each.position is not None]
    year = next((each for each in table.columns if each.heading.stem == "year"), None)
    if "year" in mapped:
        year = table.named(mapped["year"])[0] if mapped["year"] else None
    ranked = [each for words in STUDY_WORDS for each in free if each.word in words]
    texts = [each for each in free if each not in ranked and each.holds_words]
    names = [each for each in texts if _names_studies(each)]
    name = next(iter(ranked + names + [each for each in free if each.word in CLUSTER_WORDS]), None)
    if "study" in mapped:
        name = table.named(mapped["study"])[0] if mapped["study"] else None
    rivals = [] if "study" in mapped else [c for c in ranked + names if c.word not in AUTHOR_WORDS]
    if name and not _is_coded(name):
        return Studies(len(table), name, name, year, rivals)
    authors = [each for each in ranked if each.word in AUTHOR_WORDS]
    others = [each for each in ranked if not _is_coded(each)]
    briefest = sorted(names, key=lambda each: each.take(slice(20)).texts.str.len().sum())
    shown = next(iter([*authors, *others, *briefest, *ranked, *filter(None, [name]), *texts]), None)
    return Studies(len(table), name, shown, year, rivals)


def _as_cited(column: Column) -> Rows:
    """A code for each name. "Ash et al. (2004), 6 weeks" is "Ash 2004"; a ditto is a blank."""
    names, first_rows = column.categories
    if len(first_rows) > _MOST_COMPARED:
        return names
    seen: dict[str, int] = {}
    keys = (_CITING.sub("", name.casefold()) for name in column.category_names)
    merged = [-1 if key in _DITTO else seen.setdefault(key, len(seen)) for key in keys]
    return np.array([*merged, -1], np.intp)[names]


def _is_coded(column: Column) -> bool:
    texts = column.take(slice(SAMPLE)).texts
    return bool(matching(texts, _CODE).sum() > 0.7 * (texts != "").sum())


def _names_studies(column: Column) -> bool:
    """By cells such as "Ash 2004", or by a header such as Name over cells that mostly differ."""
    texts = column.take(slice(SAMPLE)).texts
    texts = texts[texts != ""]
    cited = rf"\D{{3,}}{YEAR}[a-z]?\)?|.*[ _]et[ _]al.*"
    if NAME_WORDS.intersection([column.word, *terms_of(column.name)]):
        cited += rf"|\D{{3}}.*{YEAR}.*"
    if 2 * (matching(texts, cited) & ~matching(texts, _MONTH)).sum() > len(texts):
        return True
    if column.word in CITATION_WORDS and texts.nunique() > _MOST_REFERENCE_GROUPS:
        return True
    return column.word in NAME_WORDS and 2 * texts.nunique() > len(texts)
