"""Whether a supplied estimate is a ratio, and what an SE beside one belongs to.

A ratio that was taken for a difference would be weighed against 0, which can reverse the decision.
"""

import numpy as np

from lrstar.number_text import quoted
from lrstar.stats.arithmetic import Floats
from lrstar.studies.interpret import witnesses
from lrstar.studies.interpret.reading import Way
from lrstar.studies.interpret.testimony import (
    is_one_sided,
    refuse_other_level,
    refuse_refuted_se,
)
from lrstar.studies.interpret.witnesses import MOST, Printed, Testimony, together
from lrstar.studies.questions import option
from lrstar.studies.settings import Settings
from lrstar.studies.shapes.form import form_of
from lrstar.studies.tidy.table import Column
from lrstar.studies.vocabulary import measures
from lrstar.studies.vocabulary.headings import terms_of
from lrstar.studies.vocabulary.measures import Measure
from lrstar.studies.vocabulary.words import ADDITIVE, LOGS


def holds_ratios(
    role: str,
    centre: Column,
    named: Measure | None,
    twin: Column | None,
    testimony: Testimony,
    settings: Settings,
) -> bool:
    values = centre.values[np.isfinite(centre.values)]
    has_negatives = ((values < 0) & (values > -9)).sum() > 0.1 * len(values)  # codes aside
    if settings.scale == "log-ratio" and role in ("ratio", "estimate") and not has_negatives:
        return _are_no_logs(centre, testimony)
    if settings.scale or settings.shape == "estimate":
        return False
    if role == "ratio" or settings.shape == "ratio":
        if has_negatives and len(values) > 1:
            raise ValueError(
                f"The column {quoted(centre.name)} has negative numbers, which no ratio can be.\n"
                f"If they are logs of ratios, set {option('scale', 'log-ratio')}. "
                f"If they are differences, set {option('shape', 'estimate')}."
            )
        return True
    if twin or centre.heading.logged or (named and not named.is_ratio):
        return False
    if settings.se_of and not has_negatives and centre.word not in ADDITIVE:
        return True
    as_plain, as_ratio = _shares(centre, testimony, can_mix=not named)
    is_skewed = "lower" in testimony.others and as_ratio > MOST and as_plain < 0.5
    if centre.word in ("yi", "te") and is_skewed and not (has_negatives or named):
        raise _could_be_ratios(centre, "its intervals are centred on the log scale")
    if has_negatives or as_plain > as_ratio or centre.word in ADDITIVE or role == "mean":
        return False
    if not named and as_ratio > MOST and _suit_proportions(testimony):
        raise _could_be_ratios(centre, "its intervals are skewed, though proportions' are too")
    if named or (as_ratio > MOST and as_ratio > as_plain):
        return True
    is_near_one = as_ratio and "lower" in testimony.others and 0.1 < np.median(values) < 10
    if as_ratio > MOST and is_near_one:
        raise _could_be_ratios(centre, "its intervals are positive and suit either scale")
    return False


def _are_no_logs(centre: Column, testimony: Testimony) -> bool:
    """The setting scale says that they are logs, but the table may show that they are not."""
    if centre.heading.logged:
        return False
    as_plain, as_ratio = _shares(centre, testimony, can_mix=False)
    is_of_log = centre.heading.stem == "ratio" and LOGS & {
        *terms_of(testimony.headers.get("se", ""))
    }
    return (as_ratio > MOST and as_plain < 0.5) or bool(is_of_log and as_plain <= MOST)


def _suit_proportions(testimony: Testimony) -> bool:
    """All under 1, and centred on the scale of their odds."""
    if "lower" not in testimony.others or (testimony.others["upper"].most >= 1).any():
        return False
    printed = testimony.centre, testimony.others["lower"], testimony.others["upper"]
    centre, lower, upper = (Printed(*(end / (1 - end) for end in each)) for each in printed)
    as_odds = witnesses.centred(centre, lower, upper, True).share
    return as_odds > MOST and as_odds >= witnesses.centred(*printed, True).share


def _shares(centre: Column, testimony: Testimony, can_mix: bool) -> tuple[float, float]:
    """The share of rows whose witnesses agree with a difference, and with a ratio."""
    if not (verdicts := testimony.of(None)):
        return 0.0, 0.0
    if list(verdicts) == ["p"] and is_one_sided(testimony):
        return 1.0, 0.0
    plain = together(verdicts)
    as_ratio = together(testimony.of("log")).agrees | together(testimony.of("ratio")).agrees
    if "lower" in testimony.others:
        ends = testimony.others["lower"], testimony.others["upper"]
        linear, logarithmic = (
            witnesses.centred(testimony.centre, *ends, each).agrees for each in (False, True)
        )
        as_ratio |= (logarithmic | witnesses.leans_to_ratio(testimony.centre, *ends)) & ~linear
        plain = plain._replace(agrees=plain.agrees | (linear & ~logarithmic) | (ends[0].most < 0))
        only_ratio, only_plain = (as_ratio & ~plain.agrees).sum(), (plain.agrees & ~as_ratio).sum()
        mixed = min(only_ratio, only_plain) > 0.2 * plain.heard.sum()
        if mixed and can_mix and centre.word not in ADDITIVE and centre.heading.stem != "mean":
            raise _could_be_ratios(centre, "some of its intervals are centred on the log scale")
    return plain.share, plain._replace(agrees=as_ratio).share


def _could_be_ratios(centre: Column, why: str) -> ValueError:
    return ValueError(
        f"The column {quoted(centre.name)} could hold ratios, since {why}.\n"
        f"If it does, set {option('shape', 'ratio')}. To pool its numbers as they are, set "
        f"{option('shape', 'estimate')}. If rows differ, name each row's in a column measure."
    )


def read_as_ratio(
    centre: Column,
    columns: dict[str, Column],
    named: Measure | None,
    testimony: Testimony,
    settings: Settings,
) -> Way:
    measure = (named.log_of or named) if named else measures.RATIO
    measure = measure if measure.is_ratio else measures.RATIO
    spreads: dict[str, Column] = {
        role: columns.pop(role) for role in ("se", "variance") if role in columns
    }
    se_of = "log"
    refuse_other_level(testimony, se_of, columns, settings)
    if spreads:
        spread = next(iter(spreads.values()))
        says_log = spread.heading.logged or LOGS.intersection(terms_of(spread.name))
        stated = settings.se_of or ("log" if says_log or spread.word in ("sete", "vi") else None)
        se_of = stated or _witnessed_se(testimony) or ""
        if not se_of and "lower" not in columns:
            raise ValueError(
                f"Does the column {quoted(spread.name)} belong to the ratio "
                f"{quoted(centre.name)} or to its log? Stata prints the ratio's own.\n"
                f"Set {option('se_of', 'log')} or {option('se_of', 'ratio')}. If "
                f"{quoted(centre.name)} holds logs already, set {option('scale', 'log-ratio')}."
            )
        if stated or "lower" not in columns:
            refuse_refuted_se(testimony, se_of, centre)
            own = spread if "se" in spreads else spread.holding(np.sqrt(spread.values))
            columns |= spreads if se_of == "log" else {"ratio_se": own}
    confirming = confirming_headers(testimony, se_of or "log", {})
    return Way(form_of("ratio"), measure, {"ratio": centre, **columns}, {}, confirming)


def _witnessed_se(testimony: Testimony) -> str | None:
    if not testimony.of("log"):
        return None
    shares = {each: together(testimony.of(each)).share for each in ("log", "ratio")}
    best = max(shares, key=shares.__getitem__)
    # Where both fit, the ratios are so near 1 that the two are the same.
    return best if shares[best] > MOST else None


def confirming_headers(
    testimony: Testimony, se_of: str | None, implied: dict[str, float]
) -> tuple[str, ...]:
    df: Floats | None = np.array(implied["df"]) if implied else None
    verdicts = testimony.of(se_of, df)
    return tuple(testimony.headers[role] for role, each in verdicts.items() if each.share > MOST)
