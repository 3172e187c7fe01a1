"""The headers whose meaning hangs on the others, or on their cells."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from lrstar.studies.tidy.table import SAMPLE, Column, Table
from lrstar.studies.vocabulary.headings import Heading, heading_of, is_control, terms_of
from lrstar.studies.vocabulary.words import LABEL_STEMS, NEVER_WEIGHED

_OUR_RESULTS = {"effect", "effectse", "effectdf", "method", "status"}
_SHORT_EVENTS = ("r", "r1", "r2", "e0", "e1", "e2")  # r is how BUGS and NICE head them
_FOURFOLD = {"a": "events1", "b": "nonevents1", "c": "events2", "d": "nonevents2"}
# The two ways to head a case-control study, with each header's words in alphabetical order.
_CASE_CONTROL = (
    {
        "cases exposed": Heading("events", "1"),
        "controls exposed": Heading("nonevents", "1"),
        "cases unexposed": Heading("events", "2"),
        "controls unexposed": Heading("nonevents", "2"),
    },
    {
        "cases exposed": Heading("events", "1"),
        "cases total": Heading("n", "1"),
        "controls exposed": Heading("events", "2"),
        "controls total": Heading("n", "2"),
    },
)


def in_context(table: Table, columns: Sequence[Column]) -> dict[Column, Heading]:
    words = {each.word for each in table.columns}
    ignored = _OUR_RESULTS if words >= _OUR_RESULTS else ()
    headings = {each: each.heading for each in columns if each.word not in ignored}
    headings = _with_described_outcome(headings)
    stems = {each.stem for each in headings.values()} | {
        each.heading.stem for each in table.columns
    }
    names = {each.name for each in table.columns}
    headings = {
        column: _beside_others(column, _as_count(column, heading, stems, names), words)
        for column, heading in headings.items()
    }
    spelt = {" ".join(sorted(terms_of(column.name))): column for column in headings}
    if layout := next((each for each in _CASE_CONTROL if set(each) <= set(spelt)), None):
        headings |= {column: Heading() for column, each in headings.items() if each.stem == "n"}
        headings |= {spelt[name]: heading for name, heading in layout.items()}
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


def _as_count(column: Column, heading: Heading, stems: set[str], names: set[str]) -> Heading:
    """Whether a count is of events or of people."""
    terms = terms_of(column.name)
    if "events" not in stems:
        capital = re.sub(r"\bn\b", "N", column.name)
        is_small_n = heading.stem == "n" and capital != column.name and capital in names
        if "mean" not in stems and ((is_small_n and len(terms) > 1) or "failures" in terms):
            return heading._replace(stem="events") if heading.stem else heading
    elif "mean" in stems and len(terms) == 2 and "cases" in terms:  # the arm, in "Cases mean"
        of_arm = heading_of(re.sub("cases", "treated", column.name, flags=re.I))
        return of_arm if of_arm.stem in ("mean", "sd", "n") and "sd" in stems else heading
    return heading


def _names_arms(column: Column) -> bool:
    """Under any header, such as Drug: the control's name comes in one row of every two or three."""
    if not column.holds_words:
        return False
    texts = column.take(slice(SAMPLE)).texts.tolist()
    controls = [len(text.split()) == 1 and len(text) > 4 and is_control(text) for text in texts]
    return bool(0.3 <= np.mean(controls) <= 0.5)


def _beside_others(column: Column, heading: Heading, words: set[str]) -> Heading:
    word = column.word
    if words >= set(_FOURFOLD) and word in _FOURFOLD:
        return Heading(_FOURFOLD[word][:-1], _FOURFOLD[word][-1])
    if word == "ci" and "ai" in words:
        return Heading("events", "2")
    if word == "mi" and "xi" in words and "sdi" not in words:
        return Heading("nonevents")
    if word in ("v", "voe", "varoe", "varianceoe") and words & {"oe", "ome", "yi", "y"}:
        return Heading("variance")
    if word == "y" and words & {"v", "se"} and not words & {"x", "yi"}:
        return Heading("estimate")
    if word in ("t", "tx") and column.holds_words and "study" in words:
        return Heading("arm")
    if word in _SHORT_EVENTS and f"n{word[1:]}" in words and column.holds_counts:
        return Heading("events", word[1:])
    if word in ("me", "se", "sc") and words >= {"me", "se", "mc", "sc"}:
        return Heading("mean" if word == "me" else "sd", "2" if word == "sc" else "1")
    if word in ("xe", "xc") and words >= {"sde", "sdc"}:
        return heading._replace(stem="mean")
    if word in ("eff", "sdeff") and words >= {"eff", "sdeff"}:  # as statsmodels heads them
        return Heading("estimate" if word == "eff" else "se")
    if word in ("t1", "t2", "time1", "time2") and not column.holds_words:
        return Heading("time", word[-1])
    if not heading.stem and {"time", "exposure"} & set(heading.rest) and not column.holds_words:
        of_arm = heading_of(re.sub("time|exposure", " persontime ", column.name, flags=re.I))
        if of_arm.arm in ("1", "2") and not of_arm.rest:
            return of_arm
    if heading.stem == "p" and (column.values > 1).sum() > 0.1 * np.isfinite(column.values).sum():
        return Heading()  # such as phosphorus
    if word == "level" and column.holds_words:
        return Heading()
    if heading.stem == "df" and "wald" in words:  # it is a chi-squared test's
        return Heading()
    # "Patients" may hold their kind.
    is_own = word == heading.stem + heading.arm and word not in ("c", "time")
    needs_digits = heading.stem not in (*LABEL_STEMS, "p") or word == "studyyear"
    if needs_digits and not is_own and _is_prose(column):
        return Heading()
    return heading


def _is_prose(column: Column) -> bool:
    starts = r"(?:\W*\d|formula|#)"
    return column.holds_words and not column.take(slice(20)).texts.str.match(starts).any()
