"""Stock xlwings under Wine: its import, the VBA that it writes, its DLL and its server."""

import math
import re

import pytest
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.interpreter._objects import VBAObject, method
from pyopenvba.interpreter._values import MISSING

import lrstar_xlwings
from lrstar.cells import CellError
from lrstar.functions import BY_NAME, FUNCTIONS
from tests.support import cases, vba
from tests.support.comparing import near
from tests.support.remote import ROOT
from tests.support.wine import CODES, com_client, rows_of, sent, windows_path

SPILL, CALC, BUSY = 2045, 2050, 2051
LEFT_OUT = {"error": 0x80020004 - 0x800A0000}  # how VBA passes on an argument that is missing
IN_PLACE_OF_THE_ADDIN = """
Public XLPy As Object
Public Sub UseServer(ByVal given As Object)
    Set XLPy = given
End Sub
"""


class Server(VBAObject):
    def __init__(self, client):
        self.client = client

    @method
    def CallUDF(self, module, function, arguments, workbook=None, caller=None):
        given = [LEFT_OUT if each is MISSING else vba.from_vba(each) for each in arguments.items]
        return vba.to_vba(self.client.call_udf(module, function, given))


@pytest.fixture(scope="module")
def client():
    client = com_client("xlwings_client.py")
    command = client.stock_command()
    assert client.activate(command) is None
    yield client
    client.activate(command, -1)
    client.close()


@pytest.fixture(scope="module")
def excel(client):
    code, _ = client.import_functions("lrstar_xlwings")
    excel = ExcelApplication()
    excel.add_workbook()
    # The interpreter has no calling cell, and reads neither attributes nor a directive's comment.
    code = re.sub(r"(?m)^Attribute .*|'.*", "", code.replace("Application.Caller", 'Range("A1")'))
    excel.add_module(code, name="xlwings_udfs")
    excel.add_module(IN_PLACE_OF_THE_ADDIN, name="xlwings")
    excel.run("UseServer", Server(client))
    return excel


def test_formula_cases(excel):
    def host(name, arguments):
        given = [
            MISSING if each is None and parameter.optional else vba.to_vba(sent(each))
            for each, parameter in zip(arguments, BY_NAME[name].parameters, strict=False)
        ]
        rows = rows_of(vba.from_vba(excel.interpreter.run(name, given)))
        return [
            [CellError(cell) if cell in list(CellError) else cell for cell in row] for row in rows
        ]

    cases.Forwarding(host).check(cases.ALL)
    for formula, expected in cases.EXAMPLES:
        rows = cases.Forwarding(host).values_of("Sheet1", formula)
        cases.assert_gives(rows, expected, formula, 1e-6)


def test_import_functions_finds_each_function_once_with_its_help(client, tmp_path):
    (tmp_path / "mine.py").write_text("from lrstar_xlwings import *\n")
    code, described = client.import_functions("mine", windows_path(tmp_path))
    assert sorted(re.findall(r"(?m)^Function (\w+)", code)) == sorted(f.name for f in FUNCTIONS)
    assert "Function POSTERIOR(lr, Optional prior_h1, Optional log_scale)" in code
    for function in FUNCTIONS:
        shown = described[function.name]
        assert (shown["Category"], shown["Description"]) == ("lrstar", function.help)
        assert shown["ArgumentDescriptions"] == [each.full_help for each in function.parameters]


@pytest.mark.parametrize(
    "code, shown",
    [*((code, error.value) for error, code in CODES.items())]
    + [(code, "#VALUE!") for code in (SPILL, CALC, BUSY)],
)
def test_an_error_is_neither_a_number_nor_a_blank(client, code, shown):
    error = {"error": code}
    for name, arguments in (("LRSTAR", [error, 10.0, 3.0, 16.0]), ("POSTERIOR", [3.0, error])):
        assert client.call_udf("lrstar_xlwings", name, arguments) == shown
    column = {"rows": [[1.0], [error], [1.0]]}
    assert client.call_on_ranges("POSTERIOR", [column]) == [[0.5], [shown], [0.5]]


@pytest.mark.parametrize(
    "arguments, expected",
    [
        ([{"rows": [[None]]}], "#N/A"),
        ([{"rows": [[0.0]]}], 0.0),
        ([{"rows": [[True]]}], "#VALUE!"),
        ([3.0, {"rows": [[None]]}], 0.75),
        ([{"rows": [[1.0], [None], [3.0], [None]]}], [[0.5], ["#N/A"], [0.75]]),
        ([{"rows": [[1.0, 3.0]]}], [0.5, 0.75]),
        ([{"rows": [[1.0], [3.0]]}, {"rows": [[0.5, 0.25]]}], [[0.5, 0.25], [0.75, 0.5]]),
        ([{"rows": [[0.00004]], "format": "currency"}], 4 / 100_004),
        ([{"rows": [[99.0]], "format": "date"}], 0.99),
        ([{"rows": [[1.0]], "areas": 2}], "#VALUE!"),
        ([{"rows": None}], "#VALUE!"),
    ],
)
def test_ranges(client, arguments, expected):
    # With even prior odds, the posterior is lr / (1 + lr).
    assert client.call_on_ranges("POSTERIOR", arguments) == near(expected, 1e-12)


def test_a_result_too_large_for_a_cell_is_an_error(client):
    assert client.call_udf("lrstar_xlwings", "LRSTAR", [5.0, 10.0, 3.0, 1600.0]) == "#NUM!"


def test_long_text_is_cut_to_what_a_vba_array_can_return(client):
    table = {"grid": [["outcome", "yi", "vi"], ["😀" * 200, -0.4, 0.04], ["pain", -0.1, 0.01]]}
    assert "😀" * 127 in client.call_udf("lrstar_xlwings", "LR_POOL", [table])["grid"][1]


def test_the_manuals_script(client):
    (script,) = re.findall(r"```python\n([^`]*)```", (ROOT / "docs/xlwings.md").read_text("utf-8"))
    ranges = {
        "A2:A4": {"rows": [[7.0], [None], [8.5]]},
        "B2:B4": {"rows": [[3.0], [3.0], [3.0]]},
        "C2:C4": {"rows": [[16.0], [16.0], [{"error": 2007}]]},
    }
    # The log ratio is n·((mean − 10)² − (mean − 7)²) / (2·3²) = 8.
    assert client.run_script(script, ranges) == {
        "D2": [[pytest.approx(math.exp(8))], ["#N/A"], ["#DIV/0!"]],
        "E2": [["H1"], ["#N/A"], ["#DIV/0!"]],
    }


@pytest.mark.parametrize("given", [[], [[]], [[1.0], [1.0, 2.0]], {}, object()])
def test_what_is_no_range_gives_an_error_on_any_system(given):
    assert lrstar_xlwings.POSTERIOR(given) == "#VALUE!"
