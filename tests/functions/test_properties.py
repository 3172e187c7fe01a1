"""What must hold of every declared function."""

import math

import numpy as np
import pytest

import lrstar
from lrstar.functions import FUNCTIONS
from tests.support import oracle
from tests.support.comparing import near
from tests.support.samples import ELEMENTWISE, LOCATIONS, SPREADS, draws, names_of

RATIOS = [each for each in ELEMENTWISE if each.returns_ratio and each.name != "BAYESTHRESHOLD"]
IN_UNITS = {"cutoff", "lower", "upper"}


def each_of(functions):
    return pytest.mark.parametrize("function", functions, ids=lambda function: function.name)


def results(function, given):
    result = getattr(lrstar, function.python_name)(**given)
    return result._asdict() if function.results else {"result": result}


AGAINST_A_POINT = ("BAYESFACTOR_T", "BAYESFACTOR_NORMAL", "BAYESFACTOR_P")


@each_of([each for each in RATIOS if each.name not in AGAINST_A_POINT])
def test_swapping_the_hypotheses_inverts_the_ratio(function):
    for given in draws(function, 50):
        swapped = {
            name.translate(str.maketrans("12", "21")): value for name, value in given.items()
        }
        if "side" in given:
            swapped["side"] = "less" if given["side"] == "greater" else "greater"
        forth, back = (
            results(function, {**each, "log_scale": True})["result"] for each in (given, swapped)
        )
        assert forth == pytest.approx(-back, rel=1e-12, abs=1e-12)


def test_the_sides_of_the_jzs_factor_mirror_each_other_and_average_to_both():
    t = np.linspace(-9, 9, 19)
    less, greater, two = (
        lrstar.bayesfactor_t(t, 12, 30, side=side) for side in ("less", "greater", "two")
    )
    assert less == pytest.approx(greater[::-1])
    assert (less + greater) / 2 == pytest.approx(two)
    assert (np.diff(greater) > 0).all()


@each_of([each for each in ELEMENTWISE if set(names_of(each)) & set(SPREADS)])
@pytest.mark.parametrize("unit", [2.0**-700, 1000.0, 2.0**700])
def test_a_change_of_units_changes_nothing(function, unit):
    for given in draws(function, 20, wild=False):
        scaled = {
            name: value * unit if name in LOCATIONS + SPREADS else value
            for name, value in given.items()
        }
        expected = {
            name: value * unit if name in IN_UNITS else value
            for name, value in results(function, given).items()
        }
        assert results(function, scaled) == pytest.approx(expected, rel=1e-9, abs=0)


@each_of(ELEMENTWISE)
def test_an_array_gives_what_its_elements_give(function):
    rows = draws(function, 60)
    together = results(function, {name: [row[name] for row in rows] for name in rows[0]})
    for position, row in enumerate(rows):
        element = {name: values[position] for name, values in together.items()}
        assert element == near(results(function, row), 1e-10)


@each_of(RATIOS)
def test_the_log_form_answers_where_the_ratio_overflows(function):
    for given in draws(function, 200, seed=1):
        assert math.isfinite(results(function, {**given, "log_scale": True})["result"])


@each_of(
    [
        each
        for each in FUNCTIONS
        if {"lr", "log_scale"} & set(names_of(each)) or "REPORT" in each.name
    ]
)
def test_help_says_which_hypothesis_is_on_top(function):
    assert "on top" in function.help


@each_of(ELEMENTWISE)
def test_the_declared_example_is_what_mpmath_gives(function):
    arguments = map(float, function.example.formula.partition("(")[2][:-1].split(","))
    exact = oracle.exact(function, arguments)
    if function.returns_ratio:
        exact = [oracle.mp.exp(exact[0])]
    gives = function.example.gives
    expected = [each if isinstance(each, str) else float(each) for each in exact]
    assert (list(gives) if function.results else [gives]) == near(expected, 5e-7)
