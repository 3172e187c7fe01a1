"""The headers whose meaning hangs on the others, or on their cells."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lrstar.studies.interpret.families import CENTRES
from lrstar.studies.tidy.spanning import UNNAMED
from lrstar.studies.tidy.table import SAMPLE, Column, Table
from lrstar.studies.vocabulary.conventions import CASE_CONTROL, CONVENTIONS, heading_for
from lrstar.studies.vocabulary.headings import Heading, heading_of, is_control, plain, terms_of
from lrstar.studies.vocabulary.words import ARMS, EXCLUDED, INCLUDED, LABEL_STEMS, NEVER_WEIGHED

_OUR_RESULTS = {"effect", "effectse", "effectdf", "method", "status"}
_SHORT_EVENTS = re.compile("r[12tc]?|e[012]")  # r is how BUGS and NICE head them
_INTERVAL = re.compile(r"(\d\d)?(ci|confidenceinterval)(\d\d)?")
_MAY_BE_DIRECTION = ("polarity", "flip", "flipped", "invert", "inverted", "better")
_A_WAY = re.compile(r"[-−+]?[01]?|y(es)?|no?|true|false|x|(pos|neg|high|low|up|down).*", re.I)
_OF_SELECTION = {"status", "decision", "screening", "selection", "eligibility", "analysis"}
_BETTER = re.compile(r"(high|low).*(better|worse|good|bad|improv).*")


def in_context(table: Table, columns: Sequence[Column]) -> dict[Column, Heading]:
    words = {each.word for each in table.columns}
    ignored = _OUR_RESULTS if words >= _OUR_RESULTS else ()
    headings = {each: each.heading for each in columns if each.word not in ignored}
    headings = _with_described_outcome(headings)
    stems = {each.stem for each in headings.values()} | {
        each.heading.stem for each in table.columns
    }
    names = {each.name for each in table.columns}
    said = {
        word: heading_for(role)
        for convention in CONVENTIONS
        if convention.holds_among(words)
        for word, role in convention.roles.items()
        if not role or stems.isdisjoint(CENTRES if role == "estimate" else [role])
    }
    headings = {
        column: said.get(column.word)
        or _by_cells(column, _beside_stems(column, heading, stems, names), words)
        for column, heading in headings.items()
    }
    headings |= _interval_over_two_columns(columns)
    spelt = {" ".join(sorted(terms_of(column.name))): column for column in headings}
    if layout := next((each for each in CASE_CONTROL if set(each) <= set(spelt)), None):
        headings |= {column: Heading() for column, each in headings.items() if each.stem == "n"}
        headings |= {spelt[name]: heading_for(role) for name, role in layout.items()}
    if "arm" not in stems and not any(each.arm for each in headings.values()):
        unknown = [column for column, heading in headings.items() if not heading.stem]
        if stems & {"events", "mean"} and not stems & {"estimate", "ratio"}:
            headings |= {column: Heading("arm") for column in unknown if _names_arms(column)}
    return headings


def _with_described_outcome(headings: dict[Column, Heading]) -> dict[Column, Heading]:
    """BMI or a duration is the outcome where it completes two arms, and there is no other."""
    stems = Counter(
        each.stem for column, each in headings.items() if each.stem and not _is_prose(column)
    )
    if stems["mean"] > 1 or any(stems[each] for each in ("events", "estimate", "ratio")):
        return headings
    lifted = {
        column: heading if heading.stem else heading_of(column.name, NEVER_WEIGHED)
        for column, heading in headings.items()
    }
    stems = Counter(each.stem for each in lifted.values())
    is_paired = stems["r"] and any(each.arm == "pre" for each in lifted.values())
    return lifted if stems["mean"] == 2 and (stems["n"] > 1 or is_paired) else headings


def _beside_stems(column: Column, heading: Heading, stems: set[str], names: set[str]) -> Heading:
    """What it holds, given what the other columns hold: events or people, an effect or a code."""
    terms = terms_of(column.name)
    if column.word in ("d", "g") and stems & {"events", "mean"} and _holds_codes(column):
        return Heading()
    says_r = heading.stem == "estimate" and {"r", "correlation"}.intersection(heading.aside)
    if says_r and not stems & {"se", "variance"}:
        return Heading("r")
    if "events" not in stems:
        capital = re.sub(r"\bn\b", "N", column.name)
        is_small_n = heading.stem == "n" and capital != column.name and capital in names
        if "mean" not in stems and ((is_small_n and len(terms) > 1) or "failures" in terms):
            return heading._replace(stem="events") if heading.stem else heading
    elif "mean" in stems and len(terms) == 2 and "cases" in terms:  # the arm, in "Cases mean"
        of_arm = heading_of(re.sub("cases", "treated", column.name, flags=re.I))
        return of_arm if of_arm.stem in ("mean", "sd", "n") and "sd" in stems else heading
    return heading


def _holds_codes(column: Column) -> bool:
    values = column.values[np.isfinite(column.values)]
    return len(values) > 1 and not (values % 1).any()


def _names_arms(column: Column) -> bool:
    """Under any header, such as Drug: the control's name comes in one row of every two or three."""
    if not column.holds_words:
        return False
    texts = column.take(slice(SAMPLE)).texts.tolist()
    controls = [len(terms_of(text)) == 1 and len(text) > 4 and is_control(text) for text in texts]
    return bool(0.3 <= np.mean(controls) <= 0.5)


def _interval_over_two_columns(columns: Sequence[Column]) -> dict[Column, Heading]:
    """95% CI, merged over its two limits."""
    for first, second in pairwise(columns):
        is_spanned = _INTERVAL.fullmatch(first.word) and not UNNAMED.sub("", second.name)
        if (
            is_spanned
            and first.position is not None
            and not (first.holds_words or second.holds_words)
        ):
            return {first: Heading("lower"), second: Heading("upper")}
    return {}


def _by_cells(column: Column, heading: Heading, words: set[str]) -> Heading:
    if column.word in _MAY_BE_DIRECTION:
        names = column.take(slice(200)).category_names
        return Heading("direction") if all(map(_A_WAY.fullmatch, names)) else Heading()
    if column.holds_words:
        return _of_words(column, heading, words)
    word = column.word
    if _SHORT_EVENTS.fullmatch(word) and f"n{word[1:]}" in words and column.holds_counts:
        return Heading("events", ARMS.get(word[1:], word[1:]))
    if word in ("t1", "t2", "time1", "time2"):
        return Heading("time", word[-1])
    if not heading.stem and {"time", "exposure"} & set(heading.rest):
        of_arm = heading_of(re.sub("time|exposure", " persontime ", column.name, flags=re.I))
        return of_arm if of_arm.arm in ("1", "2") and not of_arm.rest else heading
    if heading.stem == "p" and 3 * (column.values > 1).sum() > np.isfinite(column.values).sum():
        return Heading()  # such as phosphorus
    return heading


def _of_words(column: Column, heading: Heading, words: set[str]) -> Heading:
    word = column.word
    if heading.stem in ("", "direction"):
        cells = {plain(name) for name in column.take(slice(200)).category_names}
        if cells <= INCLUDED | EXCLUDED and _OF_SELECTION.intersection(heading.rest):
            return Heading("exclude")
        if cells and all(map(_BETTER.fullmatch, cells)):
            return Heading("direction")
        if any("spective" in each for each in cells):  # the direction of a study in time
            return Heading()
    if word in ("t", "tx") and "study" in words:
        return Heading("arm")
    # "Patients" may hold their kind, and "level" a name.
    is_own = word == heading.stem + heading.arm and word not in ("c", "time")
    needs_digits = heading.stem not in (*LABEL_STEMS, "p") or word == "studyyear"
    if word == "level" or (needs_digits and not is_own and _is_prose(column)):
        return Heading()
    return heading


def _is_prose(column: Column) -> bool:
    starts = r"(?:\W*\d|formula|#)"
    return column.holds_words and not column.take(slice(20)).texts.str.match(starts).any()
