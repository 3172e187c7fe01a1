"""The compiled functions in IronCalc, which shares no code with them."""

import itertools
import math
import re
from xml.etree import ElementTree

import mpmath
import numpy as np
import pytest

from lrstar import cells
from lrstar.cells import CellError, Spelling
from lrstar.files.archive import unzipped
from lrstar.functions import BY_NAME
from lrstar.functions.declaration import Example, declare
from lrstar_addin import workbooks
from lrstar_addin.standalone import lambdas
from lrstar_addin.standalone.lambdas import compiled, helpers
from lrstar_addin.standalone.plain import without_calls
from lrstar_templates import workbooks_of
from tests.stats.test_accuracy import assert_accurate
from tests.support import cases, oracle
from tests.support.books import built
from tests.support.comparing import near
from tests.support.ironcalc_book import IronBook
from tests.support.samples import draws

FUNCTIONS = [BY_NAME[name] for name in compiled()]
NA, NUM, VALUE = CellError.NA, CellError.NUM, CellError.VALUE


@pytest.fixture(scope="module")
def book():
    return IronBook(built("butterfly.xlsx", "standalone"))


def call(function, values):
    spelled = (f'"{each}"' if isinstance(each, str) else repr(each).upper() for each in values)
    return f"={function.name}({','.join(spelled)})"


def test_all_but_the_two_searches_compile():
    elementwise = {name for name, each in BY_NAME.items() if each.kind.name == "ELEMENTWISE"}
    assert elementwise - set(compiled()) == {"BAYESFACTOR_T", "LR_INTERVAL_BINOM", "LR12"}


def test_the_table_of_formulas(book):
    ours = [
        (formula, expected)
        for formula, expected in cases.ALL
        if not set(re.findall(r"(\w+)\(", formula)) & set(BY_NAME) - set(compiled())
    ]
    found = book.calculate([formula for formula, _ in ours])
    different = {
        formula: rows
        for (formula, expected), rows in zip(ours, found, strict=True)
        if rows != near(cases.as_rows(expected), 1e-8)
    }
    # The add-in leaves off the blank rows at the end of a range.
    assert different == {'=POSTERIOR({1;"";"x";""})': [[0.5], [NA], [VALUE], [NA]]}
    assert len(ours) > 100


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.name)
def test_agrees_with_mpmath_over_many_magnitudes(book, function):
    sample = draws(function, 40 if function.name == "LR_SAMPLESIZE" else 120, seed=3)
    logged = [True] * function.returns_ratio
    found = book.calculate([call(function, [*given.values(), *logged]) for given in sample])
    for given, (row,) in zip(sample, found, strict=True):
        if function.labels:
            assert tuple(row) == oracle.exact(function, given.values())
        else:
            assert_accurate(function, given, 1e-8, row if function.results else row[0])


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.name)
def test_at_and_beyond_the_edges_it_agrees_with_the_add_in_or_gives_an_error(book, function):
    rng = np.random.default_rng(1)
    tame = [-1.0, 0.0, 0.0, 0.5, 0.5, 1.0, 1.0, 2.0, 3.0]
    sample = [
        [
            str(rng.choice(list(each.words))) if each.words else float(rng.choice(pool))
            for each in function.parameters
        ]
        for pool in [tame] * 150 + [[*tame, 1e-300, 1e-160, 1e160, 1e300, -1e300]] * 100
    ]
    spelling = Spelling(read_error=lambda cell: None, write_error=lambda error: error)
    found = book.calculate([call(function, each) for each in sample])
    for place, (values, (row,)) in enumerate(zip(sample, found, strict=True)):
        answer = cells.call(function.name, values, spelling).cell_or_rows()
        for got, wanted in zip(row, answer[0] if function.results else [answer], strict=True):
            if type(got) is CellError:
                assert type(wanted) is CellError or place >= 150, values
            else:
                assert got == (wanted if function.labels else pytest.approx(wanted, 1e-8, 1e-9)), (
                    values
                )


@pytest.mark.parametrize(
    "formula, expected",
    [
        ("=POSTERIOR(Z1:Z6)", [[0.5], [NA], [VALUE], [VALUE], [0.0], [NUM]]),
        ("=POSTERIOR(Z2)", [[NA]]),
        ("=POSTERIOR(3,Z2)", [[0.75]]),
        ("=LR_12(9,,1,1,1)", [[NA]]),
        ("=BAYESDECIDE(0.5,,,4)", [["H1"]]),
        ('=LRSTAR(1,0,1,1," Greater",TRUE)', [[2.0]]),
        ('=LRSTAR(1,0,1,1,"up")', [[VALUE]]),
        ("=LR_T(1,1,0,1,1,Z1:Z2)", [[2.0], [NA]]),
        ("=POSTERIOR({1;3},{0.5,0.25})", [[0.5, 0.25], [0.75, 0.5]]),
        ("=BAYESRISK({1,2})", [[VALUE]]),
        ('=POSTERIOR({"1/2";"1-2";"."})', [[VALUE]] * 3),
        ("=BAYESTHRESHOLD(0.5,1/0)", [[CellError.DIV0]]),
    ],
)
def test_the_rules_for_cells(book, formula, expected):
    assert book.calculate([formula], [1, None, "x", "TRUE", 0, -1]) == [near(expected)]


def test_in_built_ins_a_blank_or_a_bad_value_gives_no_number(book):
    formulas = ["=POSTERIOR(Z1)", "=POSTERIOR(Z2)", "=POSTERIOR(Z3)", "=POSTERIOR(Z4)"]
    found = book.calculate([without_calls(each) for each in formulas], [3, None, -1, 0])
    assert found == [[[0.75]], [[NA]], [[NA]], [[0.0]]]


def test_a_new_function_needs_no_work_in_the_compiler(book):
    @declare(Example("HALF_LIFE(0.5, 4)", 8 * math.log(2), "Made up."))
    def half_life(rate1, exposure):
        return np.log(2) * exposure / np.expm1(np.log1p(rate1))

    formula = re.sub(r"_xl(fn|pm)\.", "", lambdas._lambda(half_life))
    assert book.calculate([f"={formula}({{0.5;-1}},4)"]) == [near([[8 * math.log(2)], [NUM]])]


def nesting(formula):
    marks = re.findall(r"\w\(|[()]", re.sub(r'"[^"]*"', "", formula))
    return max(itertools.accumulate(-1 if each == ")" else 1 for each in marks), default=0)


def test_the_names_are_stored_as_excel_stores_them():
    """As in files that Excel saved: no = sign, and a prefix on new functions and on parameters."""
    workbook = ElementTree.fromstring(
        unzipped(built("table1.xlsx", "standalone"))["xl/workbook.xml"]
    )
    names = {each.get("name"): each for each in workbook.iterfind(".//{*}definedName")}
    assert names["POSTERIOR"].text.startswith(
        "_xlfn.LAMBDA(_xlpm.lr_,_xlop.prior_h1_,_xlop.log_scale_,"
    )
    assert "IF(_xlfn.ISOMITTED(_xlpm.prior_h1_)," in names["POSTERIOR"].text
    assert len({name.upper() for name in names}) == len(names)
    for name in [*compiled(), *helpers()]:
        formula = names[name].text
        assert name in helpers() or 20 < len(names[name].get("comment")) <= 255
        assert len(formula) < 8192
        assert nesting(formula) < 64
        variables = set(re.findall(r"_xl(?:pm|op)\.(\w+)", formula))
        assert len(variables) < 126
        assert not any(re.fullmatch(r"[a-z]{1,3}\d+|[rc]", each) for each in variables)
        bare = re.sub(r'"[^"]*"|_xl\w\w\.\w+|#\w+!|\dE[-+]', "", formula)
        assert set(re.findall(r"[A-Za-z][\w.]*", bare)) <= IN_EXCEL_2010 | set(helpers())


IN_EXCEL_2010 = set(
    "ABS AND CHOOSE COLUMNS COUNT COUNTA ERF EXP FALSE FIND FIXED IF IFERROR INDEX INT ISBLANK "  # noqa: SIM905
    "ISNUMBER LEFT LEN LN MAX MIN NA NORM.DIST NORM.S.DIST NORM.S.INV NORMSDIST NORMSINV NOT OR "
    "RIGHT ROWS SIGN SQRT SUBSTITUTE TRIM TRUE ROUND SUM MID MOD VALUE ISERROR CEILING FLOOR "
    "SUMPRODUCT AVERAGE UPPER LOWER ISTEXT LOG10 ROUNDUP ROUNDDOWN".split()
)


@pytest.mark.parametrize("name", workbooks_of(workbooks.EDITIONS["standalone"]))
def test_cells_hold_only_old_built_ins_within_excels_limits(name):
    sheets = [
        xml for part, xml in unzipped(built(name, "standalone")).items() if "worksheets/s" in part
    ]
    formulas = [
        each for xml in sheets for each in ElementTree.fromstring(xml).iterfind(".//{*}c/{*}f")
    ]
    assert formulas
    for formula in formulas:
        assert len(formula.text) < 8192
        assert nesting(formula.text) < 64
        if name != "functions.xlsx":
            bare = re.sub(r'"[^"]*"|_xlfn\.', "", formula.text)
            assert set(re.findall(r"([\w.]+)\(", bare)) <= IN_EXCEL_2010
            assert formula.get("t") != "array"


def test_a_far_tail_on_either_side_in_built_ins(book):
    formulas = [f'=BAYESFACTOR_SIDE(Z1,0,1,1,"{side}",,TRUE)' for side in ("less", "greater")]
    found = book.calculate([without_calls(each) for each in formulas], [40])
    tail = float(mpmath.log(mpmath.ncdf(-40)))
    assert found == [near([[tail]]), near([[-tail]])]
