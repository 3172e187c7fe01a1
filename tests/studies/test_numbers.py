import contextlib

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lrstar
from lrstar.studies.vocabulary.words import ROLES
from tests.support.tables import table


@pytest.mark.parametrize(
    "rows, means",
    [
        ("1,600|3|16\n9,1|3|16", [1.6, 9.1]),
        ("1,600|3|16\n9.1|3|16", [1600, 9.1]),
        ("1.600|3|16\n9,1|3|16", [1600, 9.1]),
        ("1,600|2,5|16", [1.6]),
        ("1,600|2.5|16", [1600]),
        ("1.600|3|16", [1.6]),
        ("1,600|3|1,250", [1600]),
        ("9.100|3.000|16.000", [9.1]),
        ("1,600|3|16\n1,234,567|3|16", [1600, 1234567]),
        ("−2,5|3|16\n12 345,5|3|16\n5 %|3|16\n1'200|3|16", [-2.5, 12345.5, 0.05, 1200]),
    ],
)
def test_the_other_numbers_settle_the_decimal_mark(rows, means):
    assert lrstar.evaluate(table(f"mean|sd|n\n{rows}")).effect.tolist() == means


@pytest.mark.parametrize("rows", ["1,600|3|16", "1,600|3|16\n2.5|3|16\n2,5|3|16"])
def test_where_they_cannot_it_says_so(rows):
    frame = table(f"mean|sd|n\n{rows}")
    assert "'1,600', which could mean 1600 or 1.6" in lrstar.evaluate(frame).status[0]
    assert lrstar.evaluate(frame, decimal="comma").effect[0] == 1.6


def test_a_column_that_is_not_used_may_settle_it():
    assert lrstar.evaluate(table("age|mean|sd|n\n45,5|1.600|250|30")).effect[0] == 1600


def test_a_count_that_is_whole_either_way_settles_nothing():
    results = lrstar.evaluate(table("mean|sd|n\n5.123|1.234|20.000\n6|1|30"))
    assert results.effect.isna().tolist() == [True, False]


def test_a_count_with_a_mark_is_in_thousands():
    results = lrstar.evaluate(table("r|n\n0|1.603\n0|103"))
    assert results.effect_se.tolist() == pytest.approx([1 / 40, 1 / 10])


def test_a_boolean_or_a_date_is_no_number():
    frame = pd.DataFrame({"z": [True, pd.Timestamp("2020-01-02"), 1, None]}, dtype=object)
    assert lrstar.evaluate(frame).effect.notna().tolist() == [False, False, True, False]


HEADERS = st.one_of(
    st.sampled_from([*ROLES, "Effect Measure", "Outcome Number", "Data Type"]), st.text(max_size=6)
)
CELLS = st.one_of(
    st.text("0123456789.,-−e% ", max_size=6),
    st.floats(),
    st.integers(0, 30),
    st.sampled_from([None, True, "OR", "less", "Total"]),
)
SHAPES = st.sampled_from(
    [
        "",
        "yi vi",
        "mean sd n",
        "or lower upper",
        "ai n1i ci n2i",
        "events n",
        "t df",
        "estimate lower upper",
    ]
)


@given(data=st.data(), shape=SHAPES, others=st.lists(HEADERS, max_size=4))
def test_any_table_gives_results_or_one_of_our_own_errors(data, shape, others):
    names = [*shape.split(), *others]
    rows = data.draw(
        st.lists(st.lists(CELLS, min_size=len(names), max_size=len(names)), max_size=4)
    )
    for function in (lrstar.evaluate, lrstar.pool):
        with only_our_errors():
            results = function(pd.DataFrame(rows, columns=names, dtype=object))
            assert results.iloc[:, -1].notna().all()


@contextlib.contextmanager
def only_our_errors():
    try:
        yield
    except ValueError as problem:
        last = pytest.ExceptionInfo.from_exception(problem).traceback[-1]
        assert "lrstar" in last.path.parts
        assert "raise" in str(last.statement)
