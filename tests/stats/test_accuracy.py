"""Sweeps against mpmath, at the accuracy that the manual promises."""

import math

import pytest
from mpmath import mpf

import lrstar
from lrstar.functions import BY_NAME
from tests.support import oracle
from tests.support.samples import ELEMENTWISE, draws

WHOLE = {"n", "events", "count", "n1", "n2"}
SWEPT = [each for each in ELEMENTWISE if each.name not in ("BAYESFACTOR_T", "BAYESDECIDE")]


def assert_accurate(function, given, relative=1e-11, result=None):
    logged = function.returns_ratio
    if result is None:
        result = getattr(lrstar, function.python_name)(
            **given, **({"log_scale": True} if logged else {})
        )
    expected = oracle.exact(function, given.values())
    for part, (got, want) in enumerate(
        zip(result if function.results else [result], expected, strict=True)
    ):
        allowed = max(relative * max(abs(want), 1 if logged else 0), mpf("1e-300"))
        if abs(got - want) > allowed:
            allowed += effect_of_rounding_the_inputs(function, given, part, want)
        assert abs(got - want) <= allowed, (given, part, got, float(want))


def effect_of_rounding_the_inputs(function, given, part, want):
    total = 0
    for name, value in given.items():
        if name not in WHOLE and not isinstance(value, str):
            nudged = {**given, name: mpf(value) - 2 * math.ulp(value)}
            total += abs(oracle.exact(function, nudged.values())[part] - want)
    return total


@pytest.mark.parametrize("function", SWEPT, ids=lambda function: function.name)
def test_agrees_with_mpmath_over_many_magnitudes(function):
    searches = function.name in ("LR_INTERVAL_BINOM", "LR_SAMPLESIZE")
    for given in draws(function, 80 if searches else 400):
        assert_accurate(function, given)


def test_decision_is_the_smaller_risk():
    function = BY_NAME["BAYESDECIDE"]
    for given in draws(function, 400):
        assert (lrstar.bayesdecide(**given),) == oracle.exact(function, given.values())


def test_two_sided_jzs_factor_agrees_with_quadrature():
    function = BY_NAME["BAYESFACTOR_T"]
    for given in draws(function, 30):
        assert_accurate(function, {**given, "side": "two"}, 1e-9)


@pytest.mark.parametrize("side", ["less", "greater"])
@pytest.mark.parametrize(
    "t, n1, n2, prior_scale",
    [(1e-4, 2, 0, 5.0), (2.1, 12, 15, 0.707), (-30.0, 60, 0, 0.01), (1e6, 3, 0, 1.0)],
)
def test_one_sided_jzs_factor_agrees_with_quadrature(t, n1, n2, prior_scale, side):
    given = {"t": t, "n1": n1, "n2": n2, "prior_scale": prior_scale, "side": side}
    assert_accurate(BY_NAME["BAYESFACTOR_T"], given, 1e-9)


@pytest.mark.parametrize(
    "name, arguments",
    [
        ("LR_12", (1.5e308, 1e308, -1e308, 1e308, 4)),
        ("LR_12", (1e300, 1.0, 1.0, 1e-300, 4)),
        ("LR_T", (1e200, 1e200, 0.0, 1e-200, 5)),
        ("LRSTAR_T", (-1e200, 0.0, 1e-200, 5)),
        ("BAYESFACTOR_SIDE", (1e6, 0.0, 1.0, 1)),
        ("BAYESFACTOR_T", (1e200, 2)),
        ("BAYESFACTOR_T", (0.0, 10**9)),
        ("LR_BINOM", (1, 1, 0.5, 5e-324)),
        ("LR_BINOM", (0, 9, 0.0, 0.3)),
        ("LR_BINOM", (9, 9, 0.3, 1.0)),
        ("LR_POISSON", (0, 2.0, 0.0, 0.0)),
        ("LR_INTERVAL_T", (0.0, 1.0, 2, 1e300)),
        ("LR_INTERVAL_BINOM", (1, 2, 1e250)),
        ("LR_INTERVAL_BINOM", (1, 10**15, 1.000001)),
        ("LRSTAR_MOMENTS", (1e-200, 0.0, 1.0, 1)),
        ("LR_MISLEADING", (0.0, 70.0, 1.0, 1, 1.0001)),
    ],
)
def test_extremes_and_boundaries(name, arguments):
    function = BY_NAME[name]
    given = {each.name: value for each, value in zip(function.parameters, arguments, strict=False)}
    assert_accurate(function, given, 1e-9 if name == "BAYESFACTOR_T" else 1e-11)
