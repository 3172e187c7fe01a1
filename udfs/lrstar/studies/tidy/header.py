"""Finds the header among titles and notes."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from lrstar.studies.grid import Grid
from lrstar.studies.tidy import printed
from lrstar.studies.tidy.numbers import MISSING
from lrstar.studies.tidy.spanning import UNNAMED, joined
from lrstar.studies.tidy.table import text_of
from lrstar.studies.vocabulary.headings import heading_of, plain
from lrstar.studies.vocabulary.words import LABEL_STEMS, STUDY_WORDS

SEARCH_ROWS = 100
_DATUM = re.compile(r"[-−+<(\[]?\s*[.,]?\d(?:[\d\W]|to|[eE]|CI(?=.*\d))*|t ?\(\d.*")


class Score(NamedTuple):
    """Highest for the row most like a header."""

    number_roles: int
    label_roles: int
    filled: int

    @property
    def is_certain(self) -> bool:
        return self.number_roles > 1  # a lone "z" may be a title


class Header(NamedTuple):
    score: Score
    row: int  # in the grid; -1 for a frame's own names
    names: list[str]


def find_header(grid: Grid, mapped: Collection[str]) -> Header:
    """The last sure header above the first data, or else the likeliest row."""
    rows: list[tuple[int, Any]] = [] if grid.above is None else [(-1, [*map(_name, grid.above)])]
    head = grid.cells.head(SEARCH_ROWS).to_numpy(object)
    best, above = Header(Score(-1, 0, 0), 0, []), []
    seen: list[list[str]] = [[]]  # the filled rows so far, the last first
    for row, cells in rows + list(enumerate(head)):
        names = [text_of(cell) for cell in cells]
        if not any(names):
            continue
        if row >= 0 and is_data(names, strictly=best.score.is_certain):
            if best.score.is_certain:
                break
        elif (score := score_of(names, mapped)) > best.score or score.is_certain:
            best, above = Header(score, row, names), seen
        elif seen[0] is best.names and best.score.is_certain and _names_arms(seen[0], names):
            best, above = Header(best.score, row, names), seen
        seen = [names, *seen]
    if not best.names and seen[0]:  # nothing but numbers
        return Header(Score(0, 0, 0), 0, [*map(text_of, head[0])])
    return best._replace(names=joined(best.names, takewhile(lambda row: not is_data(row), above)))


def is_data(cells: Sequence[str], strictly: bool = False) -> bool:
    """A header may have a number or two, such as 2.5%. `strictly`, it may have none."""
    numbers = [cell for cell in cells if _DATUM.fullmatch(cell) or printed.named_estimate(cell)]
    if not numbers:
        return False
    words = set(cells).difference(numbers)
    known = [
        cell
        for cell in cells
        if cell in words and heading_of(cell).stem not in LABEL_STEMS and len(cell) > 1
    ]
    # 0.025 heads a lower limit only beside its 0.975, and under a header only among words.
    ends = {cell: each for cell in numbers if (each := heading_of(cell)).stem in ("lower", "upper")}
    levels = Counter(each.level for each in set(ends.values()))
    if known or not strictly:
        paired = [cell for cell, each in ends.items() if levels[each.level] > 1]
        numbers, known = [cell for cell in numbers if cell not in paired], known + paired
    return bool(numbers) and (strictly or len(numbers) >= len(known))


def score_of(names: Sequence[str], mapped: Collection[str] = ()) -> Score:
    chosen = {plain(each) for each in mapped if each}
    headings = [(heading_of(name), plain(name)) for name in names if name.lower() not in MISSING]
    roles = {
        word if word in chosen else heading[:2]
        for heading, word in headings
        if word in chosen or heading.stem not in LABEL_STEMS
    }
    labels = sum(
        heading.stem in LABEL_STEMS - {""} or any(word in each for each in STUDY_WORDS)
        for heading, word in headings
    )
    return Score(len(roles), labels, len(headings))


def _name(label: object) -> str:
    levels = label if isinstance(label, tuple) else (label,)
    return " ".join(text for text in map(text_of, levels) if not UNNAMED.fullmatch(text)).strip()


def _names_arms(upper: list[str], lower: list[str]) -> bool:
    """Whether the lower row repeats names under headers that span them: Events, then Drug."""
    repeats = Counter(name for name in lower if name.lower() not in MISSING)
    spanned = zip(upper, upper[1:], lower[1:], strict=False)
    return any(over in ("", left) and repeats[name] > 1 for left, over, name in spanned)
