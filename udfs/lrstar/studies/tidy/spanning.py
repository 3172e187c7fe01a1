"""Joins a header of several rows into one: Control above Mean, SD and N."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from itertools import islice

from lrstar.studies.vocabulary.headings import heading_of, is_only_control, plain, terms_of
from lrstar.studies.vocabulary.words import PER_ARM

UNNAMED = re.compile(r"Unnamed: \d+(_level_\d)?")  # as pandas heads a blank
_MOST_ROWS = 3


def joined(names: list[str], above: Iterable[list[str]]) -> list[str]:
    """`above` are the rows over the header, the nearest first. They count while names repeat."""
    for row in islice(above, _MOST_ROWS):
        upper = ["" if UNNAMED.fullmatch(cell) else cell for cell in row]
        fuller = _under(upper, names) if any(upper) else names
        if fuller == names or not _blocks(fuller, numbered=False):
            return fuller
        names = fuller
    return names


def _under(upper: list[str], lower: list[str]) -> list[str]:
    """A name in the upper row holds for the repeated names beneath it and to its right."""
    labels = [each for each in upper if each]
    has_control = any(map(is_only_control, labels))
    if len(labels) < 2 and not has_control:  # a title
        return lower
    blocks = _blocks(lower, numbered=has_control)
    if not any(upper[place] for block in blocks[1:] for place in block) and len(labels) > 1:
        blocks = _blocks(lower, numbered=False)  # a note such as Comparator, Placebo
    repeated = {place for block in blocks for place in block}
    # A name may as well be typed over the middle of its block, or over its end.
    own: dict[int, str] = {}
    for block in blocks:
        if len(inside := [upper[place] for place in block if upper[place]]) == 1:
            own |= dict.fromkeys(block, inside[0])
    if len(labels) < 2:
        return [f"{own.get(place, '')} {name}".strip() for place, name in enumerate(lower)]
    names, spanning = [], ""
    for place, (over, name) in enumerate(zip(upper, lower, strict=True)):
        spanning = own.get(place) or over or spanning
        if not name:
            names.append(over)
        elif place in repeated or heading_of(spanning).level:
            names.append(f"{spanning} {name}".strip())
        else:
            names.append(name)
    return names


def _blocks(names: list[str], numbered: bool) -> list[list[int]]:
    """The places of the names that repeat. A block ends where one of its names comes again.

    Total repeats N. If `numbered`, Mean2 repeats Mean1 too.
    """

    def meaning(name: str) -> Hashable:
        heading = heading_of(name)
        if heading.stem not in PER_ARM:
            return plain(name)
        is_number = numbered and heading.arm in terms_of(name)
        return heading._replace(arm="") if is_number else heading

    meanings = [meaning(name) for name in names]
    counts = Counter(meanings)
    blocks: list[list[int]] = []
    for place, each in enumerate(meanings):
        if names[place] and counts[each] > 1:
            if not blocks or any(meanings[other] == each for other in blocks[-1]):
                blocks.append([])
            blocks[-1].append(place)
    return blocks
