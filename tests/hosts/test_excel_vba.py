"""The add-in's VBA: its text against VBA's and Excel's rules, and its logic in an interpreter."""

import re
from dataclasses import replace

import pytest
from pyopenvba.apps.excel._model import Range
from pyopenvba.interpreter._parse import parse_module
from pyopenvba.interpreter._values import error

from lrstar.functions import FUNCTIONS
from lrstar_addin.excel import addin
from tests.support import vba

# The reserved identifiers of [MS-VBAL] section 3.3.5.2.
RESERVED = set(
    """abs addressof and any array as attribute boolean byref byte byval call case cbool cbyte ccur
    cdate cdbl cdec cdecl cint circle clng clnglng clngptr close const csng cstr currency cvar cverr
    date debug decimal declare defbool defbyte defcur defdate defdbl defdec defint deflng deflnglng
    deflngptr defobj defsng defstr defvar dim do doevents double each else elseif empty end endif
    enum eqv erase event exit false fix for friend function get global gosub goto if imp implements
    in input inputb int integer is lbound len lenb let like lineinput lock long longlong longptr
    loop lset me mod new next not nothing null on open option optional or paramarray preserve print
    private pset public put raiseevent redim rem resume return rset scale seek select set sgn shared
    single spc static stop string sub tab then to true type typeof ubound unlock until variant wend
    while with withevents write xor""".split()  # noqa: SIM905
)
VALUE, NAME = {"error": 2015}, {"error": 2029}
START, STOP = 1, -1
ESC = 18  # VBA's "User interrupt occurred"


@pytest.fixture(scope="module")
def xlam(tmp_path_factory):
    path = tmp_path_factory.mktemp("addin") / addin.FILE_NAME
    path.write_bytes(addin.build())
    return path


class Recorder:
    """Stands for the DLL and Python: notes each request, and gives the next answer."""

    def __init__(self, *answers, refusal=None):
        self.answers, self.refusal = list(answers), refusal
        self.requests, self.activations = [], []

    def load(self, path):
        pass

    def activate(self, command, mode):
        self.activations.append(mode)
        if isinstance(self.refusal, Exception):
            raise self.refusal
        return self.refusal

    def call_udf(self, module, function, arguments):
        self.requests += arguments
        answer = self.answers.pop(0) if self.answers else 0.0
        if isinstance(answer, Exception):
            raise answer
        return answer


def com_error(status):
    return RuntimeError(f"COM error {status:#x}")


def recalculated(excel, cells):
    """The values of so many cells, when the user has Excel calculate them after a pause."""
    excel.run("Wait", 5)
    values = []
    for _ in range(cells):
        values.append(vba.evaluated(excel, "POSTERIOR(1)"))
        excel.run("Wait", 0.5)
    return values


@pytest.fixture
def untrimmed_value2(monkeypatch):
    """Excel's Value2 has every row of a range. The interpreter's stops at the last used one."""
    trimmed = Range._vba_members["value2"]

    def whole(source):
        values = trimmed.getter(source)
        if source.single:
            return values
        height, rows = source.first.rows, vba.from_vba(values)["grid"]
        return vba.to_vba({"grid": rows + [[None] * len(rows[0])] * (height - len(rows))})

    monkeypatch.setitem(Range._vba_members, "value2", replace(trimmed, getter=whole))


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.name)
def test_names_and_help_keep_to_the_rules(function, xlam):
    assert not re.fullmatch(r"[A-Z]{1,3}\d+|R\d*C?\d*|C\d*", function.name), "a cell address"
    names = [function.name, *(each.name for each in function.parameters)]
    assert all(re.fullmatch(r"[A-Za-z]\w{0,254}", name, re.ASCII) for name in names)
    assert len({name.lower() for name in names}) == len(names)
    assert not {name.lower() for name in names} & (
        RESERVED | {name.lower() for name in vba.modules_of(xlam)}
    )
    optional = [each.optional for each in function.parameters]
    assert optional == sorted(optional)
    for text in (function.help, *(each.full_help for each in function.parameters)):
        assert 0 < len(text) <= 255
        assert text.isascii()


def test_an_independent_reader_finds_sound_modules(xlam):
    modules = vba.modules_of(xlam)
    for function in FUNCTIONS:
        assert f"Public Function {function.name}(" in modules["lrstarFunctions"]
        assert f'Describe "{function.name}"' in modules["lrstarHelp"]
    for name, code in modules.items():
        assert code.isascii()
        assert max(map(len, code.splitlines())) <= 1023
        assert not re.search(r"(?:.* _\n){25}", code)
        declared = re.findall(
            r"(?:Dim|ByVal|ByRef|Optional|Function|Sub|Const|,) (\w+)(?:\(\))? As ", code
        )
        assert not {each.lower() for each in declared} & RESERVED
        parse_module(re.sub(r"(?m)^Attribute .*\n|WithEvents ", "", code), name=name)


def test_any_path_stays_text(xlam):
    path = 'C:\\Łódź "x" & 100%\\用户' * 12
    assert vba.evaluated(vba.loaded(xlam), addin.vba_text(path)) == path


def test_arguments_reach_python_as_plain_values(xlam):
    python = Recorder()
    excel = vba.loaded(xlam, python)
    for address, value in (("A1", 1.5), ("B1", "text"), ("A2", True)):
        excel.sheet().set_value(address, value)
    vba.evaluated(excel, 'BAYESDECIDE(Range("A1:B2"), , Range("C9"), CVErr(2007))')
    grid = {"grid": [[1.5, "text"], [True, None]]}
    assert python.requests == [
        ["BAYESDECIDE", [grid, None, None, {"error": 2007}, None], [2, 0, 1, 0, 0]]
    ]


@pytest.mark.parametrize(
    "address, rows_sent, height",
    [
        ("A:A", [[None], [None], [2.5], [None], [4.5]], 1048576),
        ("A3:B5000", [[2.5, 3.5], [None, None], [4.5, None]], 4998),
        ("A5:A5000", [[4.5], [None]], 4996),  # a second row keeps it an array
        ("A9:A5000", [[None], [None]], 4992),
        ("A5:A8", [[4.5], [None], [None], [None]], 4),  # too short to be worth trimming
    ],
)
def test_a_long_range_sends_only_its_used_rows_and_its_height(
    xlam, untrimmed_value2, address, rows_sent, height
):
    python = Recorder()
    excel = vba.loaded(xlam, python)
    for cell, value in (("A3", 2.5), ("B3", 3.5), ("A5", 4.5)):
        excel.sheet().set_value(cell, value)
    vba.evaluated(excel, f'POSTERIOR(Range("{address}"))')
    ((_, values, heights),) = python.requests
    assert (len(values[0]["grid"]), heights[0]) == (len(rows_sent), height)
    assert values[0]["grid"] == rows_sent


def test_values_below_a_used_range_that_lags_are_not_cut_off(xlam, untrimmed_value2, monkeypatch):
    python = Recorder()
    excel = vba.loaded(xlam, python)
    sheet_members = type(excel.application.vba_get("ActiveSheet"))._vba_members
    lagging = replace(sheet_members["usedrange"], getter=lambda s: s.vba_get("Range", ["A1:A3"]))
    monkeypatch.setitem(sheet_members, "usedrange", lagging)
    excel.sheet().set_value("A4", 2.5)
    vba.evaluated(excel, 'POSTERIOR(Range("A1:A2000"))')
    assert python.requests[0][1][0]["grid"][:4] == [[None], [None], [None], [2.5]]


def test_a_range_in_pieces_is_refused(xlam):
    python = Recorder()
    vba.evaluated(vba.loaded(xlam, python), 'POSTERIOR(Range("A1,C1"))')
    assert python.requests[0][1][0] == {"error": 2015}


@pytest.mark.parametrize(
    "answer, result",
    [
        (2036, {"error": 2036}),
        (2036.0, 2036.0),
        ("#NUM!", "#NUM!"),
        ([1.0, 2042], [1.0, {"error": 2042}]),
        (
            {"grid": [[2015, "H1"], [2.0, 2007]]},
            {"grid": [[{"error": 2015}, "H1"], [2.0, {"error": 2007}]]},
        ),
    ],
)
def test_codes_become_error_values_element_by_element(xlam, answer, result):
    assert vba.evaluated(vba.loaded(xlam, Recorder(answer)), "POSTERIOR(1)") == result


def test_a_failed_start_is_tried_once_in_each_recalculation_and_reported_once(xlam):
    python = Recorder(refusal="Could not create Python process.")
    excel = vba.loaded(xlam, python)
    assert recalculated(excel, 10) == [NAME] * 10
    assert python.activations == [START]
    assert recalculated(excel, 10) == [NAME] * 10
    assert python.activations == [START, START]
    ((_, message, _, _),) = excel.dialogs
    assert "lrstar doctor" in message
    assert "Ctrl+Alt+F9" in message
    assert "Could not create Python process." in message


def test_formulas_work_once_python_can_start_and_a_new_failure_is_reported(xlam):
    python = Recorder(0.5, 0.75, error(462), refusal="Timed out.")
    excel = vba.loaded(xlam, python)
    assert recalculated(excel, 2) == [NAME] * 2
    python.refusal = None
    assert recalculated(excel, 2) == [0.5, 0.75]
    python.refusal = "Access is denied."
    assert recalculated(excel, 2) == [NAME] * 2
    assert [dialog[1].splitlines()[-1] for dialog in excel.dialogs] == [
        "Timed out.",
        "Access is denied.",
    ]


def test_a_start_that_failed_before_midnight_is_retried_after_it(xlam):
    python = Recorder(0.5, refusal="Timed out.")
    excel = vba.loaded(xlam, python)
    excel.run("Wait", 86_000)
    assert recalculated(excel, 1) == [NAME]
    python.refusal = None
    excel.run("Wait", -86_000)
    assert recalculated(excel, 1) == [0.5]


@pytest.mark.parametrize(
    "death", [error(462), *map(com_error, (0x800706BA, 0x800706BE, 0x80010108))], ids=str
)
def test_a_python_that_has_died_is_started_again(xlam, death):
    python = Recorder(death, 0.5, 0.75)
    assert recalculated(vba.loaded(xlam, python), 2) == [0.5, 0.75]
    assert python.activations == [START, STOP, START]


def test_a_call_that_kills_python_twice_fails_alone(xlam):
    python = Recorder(error(462), error(462), 0.75)
    assert recalculated(vba.loaded(xlam, python), 2) == [VALUE, 0.75]


@pytest.mark.parametrize(
    "failure",
    # Out of memory; an exception in Python; and a moment at which Excel may not call out.
    [error(7), *map(com_error, (0x80004005, 0x8001010D))],
    ids=str,
)
def test_a_living_python_is_kept_when_calls_fail(xlam, failure):
    python = Recorder(*[failure] * 10, 0.5)
    excel = vba.loaded(xlam, python)
    assert recalculated(excel, 11) == [*[VALUE] * 10, 0.5]
    assert python.activations == [START]
    assert excel.application.cancel_key == vba.XL_INTERRUPT


@pytest.mark.parametrize("esc", [error(ESC), com_error(0x80010002)], ids=str)
def test_esc_gives_up_the_recalculation_and_keeps_python(xlam, esc):
    python = Recorder(0.25, esc, 0.5, 0.75)
    excel = vba.loaded(xlam, python)
    assert recalculated(excel, 10) == [0.25, *[VALUE] * 9]
    assert len(python.requests) == 2
    assert recalculated(excel, 2) == [0.5, 0.75]
    assert python.activations == [START]
    assert not excel.dialogs


def test_esc_while_python_starts_is_no_failed_start(xlam):
    python = Recorder(0.5, refusal=error(ESC))
    excel = vba.loaded(xlam, python)
    assert recalculated(excel, 2) == [VALUE] * 2
    assert python.activations == [START]
    python.refusal = None
    assert recalculated(excel, 1) == [0.5]
    assert not excel.dialogs


@pytest.mark.parametrize(
    "before, during",
    [(vba.XL_INTERRUPT, vba.XL_ERROR_HANDLER), (vba.XL_DISABLED, vba.XL_DISABLED)],
)
def test_esc_opens_no_debugger_in_a_call_and_a_macro_keeps_its_own_choice(xlam, before, during):
    python = Recorder()
    excel = vba.loaded(xlam, python)
    python.call_udf = lambda *request: float(excel.application.cancel_key)
    excel.application.cancel_key = before
    assert recalculated(excel, 1) == [during]
    assert excel.application.cancel_key == before


@pytest.mark.parametrize(
    "link, repointed",
    [
        (r"C:\Users\other\XLSTART\LRSTAR.xlam", True),
        ("https://example.org/class/lrstar.xlam", True),
        ("lrstar.xlam", True),
        (r"c:\me\xlstart\lrstar.xlam", False),
        (r"C:\data\my-lrstar.xlam", False),
    ],
)
def test_only_links_to_another_copy_are_repointed(xlam, link, repointed):
    assert vba.loaded(xlam).run("IsOtherCopy", link, r"C:\me\XLSTART\lrstar.xlam") is repointed
