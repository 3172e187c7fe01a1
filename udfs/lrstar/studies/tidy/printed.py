"""Splits cells as papers print them: 12/50, 5.2 (1.3), 1.25 (0.98 to 1.60), t(28) = 2.1."""

import re
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pandas as pd

from lrstar.studies.tidy.numbers import MISSING
from lrstar.studies.tidy.table import Column, texts_of
from lrstar.studies.vocabulary.headings import Heading, heading_of, measure_in

UNSTATED_SPREAD = "unstated spread"  # the stem of 5.2 (1.3) under a header that says no more
_CELLS_LOOKED_AT = 40
_LONGEST = 120
_NUMBER = r"([-−–+]?(?:\d+(?:[.,]\d+)*|[.,]\d+)(?:e[-+]?\d+)?(?: ?%)?)"
_COUNT = r"(\d+(?:[., ]\d{3})*)"
_LEVEL = r"(?:(\d\d(?:\.\d+)?) ?% ?c\.?i\.?[:=, ]*|ci[:= ]*)?"
# A comma parts two limits only before a space or a sign, or where they have decimal points.
_TO = r"(?: ?(?:to|[-–—−;~]) ?|, |,(?=[-−–+]|\d*\.\d))"
_LIMITS = rf"{_LEVEL}[(\[]? ?{_NUMBER}{_TO}{_NUMBER} ?[)\]]?"
_SPREAD_WORD = re.compile(
    r"(?<![a-z])(?:(s\.?d\.?|st\w*\.? ?dev\w*)|s\.?e\.?m?\.?|st\w*\.? ?err\w*)(?![a-z])", re.I
)
_INTERVAL_WORD = re.compile(r"(?<![a-z])(c\.?i\.?|conf\w*\.?(?: int\w*)?|interval)(?![a-z])", re.I)
_TYPESET = str.maketrans("\u00b7\u2010\u2011\uff08\uff09\uff0c\uff5e", ".--(),~")
_FOOTNOTE = re.compile(r"(?:(?<=[)\]])[a-z]|[*†‡§¶ᵃᵇᶜᵈ]*)(?:[,;]? [pP] ?[=<>] ?[\d.,]+\**)?$")
_ESTIMATE = rf"{_NUMBER}\**[,;]? ?(?=[(\[]|\d\d ?%)[(\[]?{_LIMITS}"
_NAMED_ESTIMATE = re.compile(rf"([a-z][a-z' ]{{0,30}}?) ?[=:,]? ?{_ESTIMATE}", re.IGNORECASE)
_DRESSED_P = re.compile(r"^[pP] ?(?:= ?|(?=[<>≤]))|(?<=\d) ?[*†‡]+$")  # p = 0.02*
_NOT_AN_INTERVAL = re.compile("median|iqr|range|quartile|min|predict", re.I)


class _Style(NamedTuple):
    pattern: str  # a group for each part
    parts: Callable[[str], list[Heading] | None]  # from the header; None if that rules it out


def split(column: Column) -> list[Column]:
    """The parts of a column of printed cells, or else the column itself."""
    if column.cells.dtype.kind in "fiub":
        return [column]
    sample = texts_of(column.cells.head(10 * _CELLS_LOOKED_AT)).tolist()
    sample = [text for text in sample if text.lower() not in MISSING][:_CELLS_LOOKED_AT]
    if column.heading.stem == "p" and any(map(_DRESSED_P.search, sample)):
        bare = column.texts.astype(object).str.replace(_DRESSED_P, "", regex=True)
        return [Column(column.name, bare.astype("string"), column.heading)]
    if sample and 2 * sum(map(named_estimate, sample)) >= len(sample):
        stems = ("measure", "estimate", "level", "lower", "upper")
        measure, *numbers = _split(column, _NAMED_ESTIMATE, [*map(Heading, stems)])
        return [*numbers, measure]
    for pattern, style in _STYLES:
        fitting = sum(_parts_of(text, pattern) is not None for text in sample)
        if fitting and 2 * fitting >= len(sample) and (headings := style.parts(column.name)):
            return _split(column, pattern, headings)
    return [column]


def named_estimate(text: str) -> bool:
    """Whether it is such as "HR 0.72 (0.55 to 0.94)"."""
    parts = _parts_of(text, _NAMED_ESTIMATE)
    return bool(parts and measure_in(parts[0]))


def _parts_of(text: str, pattern: re.Pattern[str]) -> tuple[str, ...] | None:
    if len(text) > _LONGEST:
        return None
    found = pattern.fullmatch(_FOOTNOTE.sub("", " ".join(text.translate(_TYPESET).split())))
    return found.groups("") if found else None


def _split(column: Column, pattern: re.Pattern[str], headings: list[Heading]) -> list[Column]:
    """A cell in another style stays whole in the first number, to be named as no number."""
    if headings[-1].stem == UNSTATED_SPREAD:  # no part can be trusted, so it is only marked
        return [column, Column(column.name, column.cells, headings[-1])]
    codes, texts = pd.factorize(column.texts)
    rest = ("",) * (len(headings) - 1)
    parts = np.array([_parts_of(text, pattern) or (text, *rest) for text in texts], object)
    # In 55 ± 8%, the sign is the unit of both numbers.
    numbers = parts[:, [each.stem not in ("level", "measure") for each in headings]].tolist()
    signs = [{part.endswith("%") for part in row if part} for row in numbers]
    if any(len(each) > 1 for each in signs):
        parts = np.array([[part.rstrip(" %") for part in row] for row in parts.tolist()], object)
    if headings[0].stem in ("level", "measure"):
        unsplit = parts[:, 1] == ""
        parts[unsplit, :2] = parts[unsplit, 1::-1]
    return [
        Column(column.name, pd.Series(cells[codes], dtype="string"), heading)
        for heading, cells in zip(headings, parts.T, strict=True)
        if heading.stem and (heading.stem != "level" or cells.any())
    ]


def _labelled(stem: str, header: str) -> Heading:
    """A stem, with whatever the header says of its arm."""
    return heading_of(stem + " " + re.sub(r"\W", " ", header))


def _centre(header: str, otherwise: str) -> Heading:
    header = re.sub(r"\(\W*\)|\[\W*\]|±|\+/-", " ", header)
    heading = heading_of(header)
    if heading.stem in ("estimate", "ratio", "reduction", "mean", "median", "r"):
        return heading
    return _labelled(otherwise, header)


def _fraction(header: str) -> list[Heading] | None:
    label = re.sub(r"(?i)\b(n|events?|cases) ?/ ?(n|total)\b|percent\w*|rate", "", header)
    if "/" in label or (heading_of(label).stem == "n" and "n/" not in header):
        return None  # the sizes of two arms, or men and women
    events = _labelled("events", label)
    return [events, events._replace(stem="n")] if events.stem == "events" else None


def _count_and_share(header: str) -> list[Heading] | None:
    events = _labelled("events", re.sub(r"(?i)\bn\b|percent\w*", "", header))
    has_share = re.search(r"(?<!\d)(?<!\d )%", header)  # which 95% is not
    return [events, Heading()] if events.stem == "events" and has_share else None


def _with_spread(header: str) -> list[Heading] | None:
    said = _SPREAD_WORD.search(header)
    centre = _centre(_SPREAD_WORD.sub("", header), "mean")
    if not centre.stem or ("%" in header and not said):
        return None
    if centre.stem == "median":
        return [centre, Heading()]
    kinds = {"sd" if each else "se" for each in _SPREAD_WORD.findall(header)}
    stem = kinds.pop() if len(kinds) == 1 else UNSTATED_SPREAD
    return [centre, centre._replace(stem=stem)]


def _with_interval(header: str) -> list[Heading] | None:
    level = heading_of(header).level
    label = re.sub(r"\d[\d.]* ?%", "", _INTERVAL_WORD.sub("", header))
    centre = _centre(label, "estimate")
    if not centre.stem or (centre.stem != "median" and _NOT_AN_INTERVAL.search(header)):
        return None
    ends = [centre._replace(stem=stem, level=level) for stem in ("lower", "upper")]
    if centre.stem == "median" or centre.arm:
        return [centre, Heading(), Heading(), Heading()]
    return [centre, Heading("level"), *ends]


def _interval(header: str) -> list[Heading] | None:
    parts = _with_interval(header) if _INTERVAL_WORD.search(header) else None
    return parts[1:] if parts and parts[1].stem else None


_STYLES = [
    (re.compile(style.pattern, re.IGNORECASE), style)
    for style in (
        _Style(rf"{_COUNT} ?(?:/|of) ?{_COUNT}(?: ?\([\d.,]+ ?%?\))?", _fraction),
        _Style(rf"{_COUNT} ?\(([\d.,]+ ?%?)\)", _count_and_share),
        _Style(_ESTIMATE, _with_interval),
        _Style(rf"{_NUMBER}\** ?(?:[(\[] ?±?|±|\+/?-) ?{_NUMBER} ?[)\]]?", _with_spread),
        _Style(_LIMITS, _interval),
        _Style(
            rf"t ?[(\[]{_NUMBER}[)\]] ?= ?{_NUMBER}(?:[,;] .*)?",
            lambda header: [Heading("df"), Heading("t")],
        ),
    )
]
