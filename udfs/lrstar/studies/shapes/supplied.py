"""Shapes with a supplied estimate. Each row's SE is from the first source that it fills."""

import numpy as np
import pandas as pd

from lrstar.number_text import quoted
from lrstar.parameters import Parameter
from lrstar.stats import effects, special
from lrstar.stats.arithmetic import Flags, Floats, half_gap, logit
from lrstar.stats.domains import FINITE, POSITIVE, Domain, whole
from lrstar.studies.rounding import half_unit
from lrstar.studies.shapes.form import Effects, shape
from lrstar.studies.shapes.inputs import Inputs
from lrstar.studies.status import Status
from lrstar.studies.vocabulary.measures import CORRELATION, LOG, PLAIN, Measure, Scale

LEVEL = Parameter(
    "level",
    "The confidence level of lower and upper.",
    Domain(
        "a confidence level, such as 0.95",
        lambda x: ((x >= 0.5) & (x < 1)) | ((x >= 50) & (x < 100)),
    ),
    0.95,
)
DF = Parameter("df", "Degrees of freedom; inf is normal.", Domain("above 0", lambda x: x > 0), None)
_SOURCES = {
    "se": "its SE",
    "ratio_se": "the ratio's own SE",
    "variance": "its variance",
    "lower": "its interval",
    "n1": "the arms' sizes",
    "n": "n",
    "statistic": "its test statistic",
    "p": "its p-value",
}


@shape("estimate", "estimate se", "estimate variance", "estimate lower upper", "estimate p")
def estimate(inputs: Inputs, measure: Measure) -> Effects:
    """The column is on the scale of the effect: a difference, or a log already."""
    return _with_se(inputs, "estimate", PLAIN)


@shape("ratio", "ratio lower upper", "ratio se", "ratio p")
def ratio(inputs: Inputs, measure: Measure) -> Effects:
    return _with_se(inputs, "ratio", LOG)


@shape("correlation", "r lower upper", measures=(CORRELATION,), spare=True)
def correlation_with_interval(inputs: Inputs, measure: Measure) -> Effects:
    return _with_se(inputs, "r", measure.scale)


def degrees_of_freedom(inputs: Inputs, default: float | None) -> Floats | None:
    """NaN in rows that are taken as normal. With no default, a blank cell is a fault."""
    df = inputs.setting(DF, DF.domain, default)
    if df is None:
        inputs.status.fault(True, "df is missing")
    if df is None or not np.isfinite(df).any():
        return None
    return np.where(np.isfinite(df), df, np.full(len(inputs.status), np.nan))


def confidence_level(inputs: Inputs) -> Floats:
    stated = (each.heading.level for each in inputs.columns.values() if each.heading.level)
    level = inputs.setting(LEVEL, LEVEL.domain, next(stated, LEVEL.default_number))
    return np.asarray(np.where(level > 1, level / 100, level))


def quantile(tail: Floats | float, df: Floats | None) -> Floats:
    """The statistic that has this share beyond it."""
    normal: Floats = np.asarray(-special.ndtri(tail))
    if df is None:
        return normal
    # Student's quantile is slow, and most tables have only a few different df.
    places, distinct = (
        pd.factorize(df, use_na_sentinel=False) if df.ndim and not normal.ndim else (..., df)
    )
    return np.where(np.isnan(distinct), normal, -special.stdtrit(distinct, tail))[places]


def _with_se(inputs: Inputs, centre: str, scale: Scale) -> Effects:
    effect = scale.to_effect(inputs.number(centre, scale.domain))
    df = degrees_of_freedom(inputs, np.inf)
    sources = [each for each in _SOURCES if each in inputs]
    se, left, used = np.full(len(effect), np.nan), np.ones(len(effect), bool), []
    for source in sources:
        if (rows := left & inputs.filled(source)).any():
            found = _se_from(source, inputs, rows, centre, scale, effect, df)
            se, left = np.where(rows, found, se), left & ~rows
            used.append(_SOURCES[source])
    inputs.status.fault(left, f"{inputs.header(sources[0])} is missing")
    if "lower" in sources[1:]:
        _check_spare_interval(inputs, centre, scale)
    return Effects(f"from {' or '.join(used or [_SOURCES[sources[0]]])}", effect, se, df)


def _check_spare_interval(inputs: Inputs, centre: str, scale: Scale) -> None:
    """Beside an SE it still shows a misprint, unless it fits so few rows that it is another's."""
    rows = np.isfinite(inputs.columns["lower"].values + inputs.columns["upper"].values)
    trial = Inputs(inputs.columns, inputs.settings, Status(len(rows)))
    _half_width(trial, rows, centre, scale)
    if 0 < 2 * trial.status.faulty().sum() <= rows.sum():
        _half_width(inputs, rows, centre, scale)


def _se_from(
    source: str,
    inputs: Inputs,
    rows: Flags,
    centre: str,
    scale: Scale,
    effect: Floats,
    df: Floats | None,
) -> Floats:
    match source:
        case "se":
            return inputs.number("se", POSITIVE, rows)
        case "ratio_se":
            return inputs.number(source, POSITIVE, rows) / np.exp(effect)
        case "variance":
            return np.sqrt(inputs.number(source, POSITIVE, rows))
        case "lower":
            width = _half_width(inputs, rows, centre, scale)
            return width / quantile((1 - confidence_level(inputs)) / 2, df)
        case "n1":
            return effects.smd_se(
                effect, *(inputs.number(f"n{arm}", whole(2), rows) for arm in "12")
            )
        case "n":
            return (inputs.number("n", whole(4), rows) - 3) ** -0.5
        case "statistic":
            statistic = inputs.number(source, FINITE, rows)
        case _:
            statistic = quantile(_exact_p(inputs, rows) / 2, df)
    inputs.status.fault(
        rows & ((effect == 0) | (statistic == 0)),
        f"{inputs.header(source)} gives no SE where the effect is exactly nil",
    )
    return abs(effect / statistic)


def _exact_p(inputs: Inputs, rows: Flags) -> Floats:
    column = inputs.columns["p"]
    exact = (column.values > 0) & (column.values < 1)
    inputs.status.fault(
        rows & ~exact,
        lambda row: (
            f"{column.name} is {quoted(column.cells.iloc[row])}, and only an exact "
            "p-value between 0 and 1 gives an SE"
        ),
    )
    return np.where(exact, column.values, np.nan)


def _half_width(inputs: Inputs, rows: Flags, centre: str, scale: Scale) -> Floats:
    lower, upper = (inputs.number(end, scale.domain, rows) for end in ("lower", "upper"))
    value, name = inputs.columns[centre].values, inputs.header(centre)
    ends = " to ".join(dict.fromkeys(map(inputs.header, ("lower", "upper"))))

    def reason(row: int) -> str:
        limits = f"{lower[row]:g} to {upper[row]:g}"
        if lower[row] >= upper[row]:
            return f"{ends} must rise, but is {limits}"
        if not lower[row] <= value[row] <= upper[row]:
            return f"{ends} must hold {name}, but is {limits}"
        return f"{name} is {value[row]:g}, far from the middle of {limits}; check for a misprint"

    wrong = (lower >= upper) | (value < lower) | (value > upper)
    inputs.status.fault(wrong | _lopsided(value, lower, upper), reason)
    return half_gap(scale.to_effect(upper), scale.to_effect(lower))


def _lopsided(value: Floats, lower: Floats, upper: Floats) -> Flags:
    """Outside the middle half of the interval on every plausible scale, rounding allowed for."""

    def off_centre(value: Floats, lower: Floats, upper: Floats, slack: Floats | float) -> Flags:
        off = np.isfinite(value + lower + upper)
        for transform in (np.positive, np.log, logit):
            least, most = (
                (transform(value + way) - transform(lower - way))
                / (transform(upper - way) - transform(lower - way))
                for way in (-slack, slack)
            )
            possible = np.isfinite(transform(lower) + transform(upper))
            off &= ~possible | (most < 0.25) | (least > 0.75)
        return off

    lopsided = off_centre(value, lower, upper, 0.0)
    if lopsided.any():
        numbers = np.array([each[lopsided] for each in (value, lower, upper)])
        lopsided[lopsided] = off_centre(
            numbers[0], numbers[1], numbers[2], half_unit(numbers).min(axis=0)
        )
    return lopsided
