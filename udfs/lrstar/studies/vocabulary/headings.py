"""What one header says, taken on its own."""

import re
from functools import lru_cache
from typing import NamedTuple

from lrstar.studies.vocabulary import measures, words
from lrstar.studies.vocabulary.measures import NAMED, Measure

_BRACKET = re.compile(r"[(\[].*?[)\]]")
_LEVEL = re.compile(r"(?<![\d.,])([5-9]\d(?:[.,]\d+)?)(?= ?%)|(?<![\d.,])(80|90|95|99)(?![\d.,])")
_LEVEL_AS_SHARE = re.compile(r"(?<=[a-z]) 0?\.(80|90|95|99)$")  # R's "lower .95"
_NUMBER_OF = re.compile(r"\bno(?:\. |(?= of\b))", re.IGNORECASE)
_QUANTILE = re.compile(r"\[?(0?\.\d+)\]?|q?(\d+\.\d|5|95) ?%")  # as statsmodels and R head them
_TOKEN = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_a-zA-Z]+")
_GLUED = re.compile(rf"(se|var|v)?(log|ln)?({'|'.join(NAMED)})(lower|upper|lb|ub|ll|ul|low|high)?")
_NOT_TWO_SIDED = re.compile(r"adj|corr|bonf|holm|fdr|tukey|(one|1)\W*(side|tail)|het", re.I)
# 1 less a ratio, or a ratio less 1.
_REDUCTION = re.compile(
    r"(relative ?risk|relative|hazard|odds) reduction|excess relative ?risk|^(a?ve|rrr)\b"
    r"|vaccine (efficacy|effectiveness)"
)
_POOLING = re.compile(r"(M-H|IV|Peto), ?(Fixed|Random),?")  # as RevMan heads its forest plots
_PHRASES = {*words.TERMS, *words.ARMS, *NAMED, "logrank"}
# Where a header has several terms, the first of these is what it holds: "SE of the mean".
_PRECEDENCE = (
    *("median", "lower", "upper", "se", "sd", "variance", "time", "nonevents", "events"),
    *("oe", "mean", "estimate", "n"),
)
_LONGEST = 200


class Heading(NamedTuple):
    stem: str = ""  # a role without its arm; empty if it tells nothing
    arm: str = ""  # a digit, pre or post
    rest: tuple[str, ...] = ()  # the other words, which may name an arm or an outcome
    aside: tuple[str, ...] = ()  # words in brackets after a known header, such as a unit
    measure: Measure | None = None
    logged: bool = False
    level: float | None = None


def plain(text: object) -> str:
    """Without its case, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", str(text).casefold())


def terms_of(text: str) -> list[str]:
    """Its words, with known phrases such as "standard error" joined into one."""
    text = _NUMBER_OF.sub("number ", text)
    tokens, terms = [each.casefold() for each in _TOKEN.findall(text)], []
    while tokens:
        length = next((n for n in (4, 3, 2) if "".join(tokens[:n]) in _PHRASES), 1)
        following = "".join(tokens[1:2])
        if tokens[0] in words.LETTERED and len(following) == 1 and following not in words.TERMS:
            length = 2
        elif tokens[0] == "no" and following in words.TERMS and length == 1:  # "No deaths"
            tokens[0] = "number"
        terms.append("".join(tokens[:length]))
        del tokens[:length]
    return terms


@lru_cache(maxsize=4096)
def heading_of(header: str, describing: frozenset[str] = words.DESCRIBING) -> Heading:
    header = _POOLING.sub("", header.strip()[:_LONGEST])
    if end := _quantile(header):
        return end
    header = _LEVEL_AS_SHARE.sub(r" \1%", _NUMBER_OF.sub("number ", header))
    stated = _LEVEL.search(header)
    level = float(stated[0].replace(",", ".")) / 100 if stated else None
    text = re.sub(r"^\W*%|% ?(?=c\W?i|conf)", " ", _LEVEL.sub("", header), flags=re.I)
    if level and plain(text) in ("l", "u"):  # L95
        text += " CI"
    heading = _whole(header) or _whole(_BRACKET.sub("", text), text) or _whole(text)
    if heading is None:
        terms = terms_of(text)
        heading = Heading() if describing.intersection(terms) else _by_terms(terms)
    elif describing.intersection(heading.aside) - {"weeks", "months"}:  # those may be its unit
        return Heading()
    if heading.stem in ("", "estimate") and _REDUCTION.search(" ".join(terms_of(text))):
        return Heading("reduction")
    if heading.stem in ("events", "nonevents", "n") and re.search("%|percent|rate", header, re.I):
        return Heading()
    if heading.stem in ("sd", "se") and {"sd", "se"} <= set(terms_of(header)):
        return Heading()
    if heading.stem == "p" and _NOT_TWO_SIDED.search(header):
        return Heading()
    if heading.stem == "estimate" and terms_of(header)[-1] in words.NUMBERING:
        return Heading()
    if heading.stem == "r" and heading.measure is measures.FISHERS_Z:
        heading = heading._replace(stem="estimate")
    if heading.stem == "estimate" and heading.logged and not heading.measure:
        heading = heading._replace(measure=measures.RATIO)
    if heading.stem in ("estimate", "ratio"):
        is_ratio = heading.measure and heading.measure.is_ratio and not heading.logged
        additive = plain(_BRACKET.sub("", text)) in words.ADDITIVE
        heading = heading._replace(stem="ratio" if is_ratio and not additive else "estimate")
    return heading._replace(level=level)


def measure_in(text: str) -> Measure | None:
    """The measure that a cell names, such as "Odds Ratio" or "lnRR"."""
    heading = heading_of(text)
    if heading.stem not in ("estimate", "ratio") or heading.rest or not heading.measure:
        return None
    is_log = heading.logged and heading.measure.is_ratio
    return heading.measure.in_logs() if is_log else heading.measure


def is_control(name: str) -> bool:
    """Whether the name of an arm says that it is the control."""
    terms = terms_of(name)
    is_marked = any(words.ARMS.get(term) == "2" and len(term) > 1 for term in terms)
    return is_marked or terms[:1] in (["no"], ["none"])


def is_only_control(name: str) -> bool:
    """Such as Placebo group, and unlike Aspirin + placebo or Glycaemic control."""
    others = {term for term in terms_of(name) if words.ARMS.get(term) != "2"}
    return is_control(name) and others <= words.FILLERS | words.LIKELY_CONTROLS | words.OF_CONTROLS


def _quantile(header: str) -> Heading | None:
    found = _QUANTILE.fullmatch(header.lower())
    share = 0.5 if not found else float(found[1]) if found[1] else float(found[2]) / 100
    if not 0 < min(share, 1 - share) < 0.051:
        return None
    return Heading("lower" if share < 0.5 else "upper", level=round(abs(2 * share - 1), 6))


def _whole(text: str, with_brackets: str = "") -> Heading | None:
    word = plain(text)
    if word in words.HEADERS:
        heading = Heading(words.HEADERS[word])
    elif word in words.COMPACT:
        heading = Heading(*words.COMPACT[word])
    elif (glued := _GLUED.fullmatch(word)) and (len(glued[3]) > 1 or glued[3] == word):
        spread, log, name, end = glued.groups()
        stem = words.HEADERS[end] if end else {None: "estimate", "se": "se"}.get(spread, "variance")
        heading = Heading(stem, measure=NAMED[name], logged=bool(log))
    else:
        return None
    aside = terms_of(" ".join(_BRACKET.findall(with_brackets)))
    named = [NAMED[term] for term in aside if term in NAMED and heading.stem not in _IN_UNITS]
    arms = [_arm(term) for term in aside if _arm(term) and heading.stem in words.PER_ARM]
    return heading._replace(
        arm=heading.arm or next(iter(arms), ""),
        aside=tuple(term for term in aside if term not in words.FILLERS),
        measure=heading.measure or next(iter(named), None),
        logged=heading.logged or bool(words.LOGS.intersection(aside)),
    )


_IN_UNITS = ("mean", "sd", "sigma", "time")  # where (g), (d) or (hr) is a unit


def _arm(term: str) -> str:
    return term if term in ("0", "1", "2", "3", "4") else words.ARMS.get(term, "")


def _by_terms(terms: list[str]) -> Heading:
    for term in terms:
        if len(term) > 2 and term in words.COMPACT and words.COMPACT[term][1] and term[-1] == "i":
            return Heading(*words.COMPACT[term], tuple(each for each in terms if each != term))
    stems = {words.TERMS[term] for term in terms if term in words.TERMS}
    stem = next((each for each in _PRECEDENCE if each in stems), "")
    named = [term for term in terms if term in NAMED and stem not in (*_IN_UNITS, "n", "events")]
    rest = [term for term in terms if term not in (*words.TERMS, *words.FILLERS, *named)]
    if stem in words.PER_ARM and not named and not words.LOGS.intersection(rest):
        # A digit outranks a word, and an arm a time: "treatment 2 mean", "control baseline SD".
        mark = min(filter(_arm, rest), key=lambda term: (len(_arm(term)), term), default="")
        rest = [term for term in rest if term != mark]
        return Heading(stem, _arm(mark), tuple(rest))
    logged = bool(words.LOGS.intersection(rest))
    rest = [term for term in rest if term not in words.QUALIFIERS | words.LOGS]
    # Among other words, "or", "d" and "ratio" are seldom measures.
    if not stem and (not named or (rest and len(named[0]) < 3) or (rest and named == ["ratio"])):
        return Heading(rest=tuple(terms))
    measure = NAMED[named[0]] if named else None
    if rest == ["z"] and not measure:
        rest, measure = [], measures.FISHERS_Z
    return Heading(stem or "estimate", "", tuple(rest), (), measure, logged)
