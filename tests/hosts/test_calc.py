import math
import os
import signal
import subprocess
import time

import pytest

from lrstar.functions import BY_NAME
from lrstar.functions.declaration import Kind
from tests.support import cases
from tests.support.calc import in_calc_syntax, lrstar_command, require_calc, running_calc
from tests.support.comparing import near

# Calc hands an add-in TRUE as 1.
CALC_DIFFERS = {"=POSTERIOR(TRUE)": 0.5}
NA = {"error": "#N/A"}
FORMATS = [("ods", "calc8"), ("xlsx", "Calc MS Excel 2007 XML")]


def shown(calc, address):
    return [
        [cell["error"] if isinstance(cell, dict) else cell for cell in row]
        for row in calc.get(address)
    ]


def workers():
    found = subprocess.run(
        ["pgrep", "-f", "lrstar_addin.calc.worker$"], capture_output=True, text=True
    )
    return set(map(int, found.stdout.split()))


def test_formula_cases_in_cells(calc):
    calc.open()
    for position, (formula, expected) in enumerate(cases.ALL):
        rows, top = cases.as_rows(expected), 10 + 5 * position
        address = f"D{top}:{'DEFG'[len(rows[0]) - 1]}{top + len(rows) - 1}"
        (calc.type_array if isinstance(expected, list) else calc.type)(
            address, in_calc_syntax(formula)
        )
        cases.assert_gives(shown(calc, address), CALC_DIFFERS.get(formula, expected), formula)


def test_a_column_with_gaps_gives_a_column(calc):
    calc.open()
    calc.put("A1:A3", [[-1.0], ["typo"], [1.0]])
    calc.put("A5", [[0.0]])
    calc.type_array("C1:C5", "=LRSTAR(A1:A5;0;1;1;;1)")
    expected = [[2.0], ["#VALUE!"], [-2.0], ["#N/A"], [0.0]]
    cases.assert_gives(shown(calc, "C1:C5"), expected, "column")


def test_a_grid_of_numbers_keeps_its_places_and_its_checks(calc):
    calc.open()
    calc.put("A1:B2", [[3.0, -1.0], [0.0, 1.0]])
    calc.type_array("D1:E2", "=POSTERIOR(A1:B2)")
    assert shown(calc, "D1:E2") == near([[0.75, "#NUM!"], [0.0, 0.5]])


def test_a_number_that_suits_one_argument_is_still_refused_for_another(calc):
    calc.open()
    calc.put("A1:B3", [[2.5, 4.0], [4.0, 2.5], [2.5, 4.0]])
    calc.type("C1:C3", "=LRSTAR(0;0;A1;B1)")
    assert shown(calc, "C1:C3") == [[1], ["#NUM!"], [1]]


def test_a_filled_down_decision_tells_a_blank_from_zero(calc):
    calc.open()
    calc.put("A1", [[9.1]])
    calc.put("A3", [[0.0]])
    calc.type("B1:B3", "=BAYESDECIDE(LR_12(A1;7;10;3;16))")
    assert calc.get("B1:B3") == [["H0"], [NA], ["H1"]]


@pytest.mark.parametrize(
    "name", [name for name, each in BY_NAME.items() if each.kind is Kind.ELEMENTWISE]
)
def test_no_required_argument_takes_a_blank_cell_for_a_number(calc, name):
    calc.open()
    special = {"mu1": "2", "n": "9", "n1": "9", "p1": "0.5", "p2": "0.25"}
    required = [each for each in BY_NAME[name].parameters if not each.optional]
    for blank in required:
        given = ("A1" if each is blank else special.get(each.name, "1") for each in required)
        calc.type("B1", f"={name}({';'.join(given)})")
        expected = "#N/A" if blank.domain.contains(0.0) else "#NUM!"
        assert calc.get("B1") == [[{"error": expected}]], blank.name


def test_a_report_names_a_blank_cell(calc):
    calc.open()
    calc.type_array("B1:C1", "=LR_REPORT(A1;7;10;3;16)")
    assert calc.get("B1:C1") == [["Problem", "mean is blank or left out"]]


@pytest.mark.parametrize(
    "formula, first_row",
    [
        ("=POSTERIOR(A1:A5)", [0.75]),
        ("=BAYESRISK(A1:A5)", [0.75, 0.25]),
        ("=POSTERIOR(A1:A5;{0.5,0.25})", [0.75, 0.5]),
        ("=BAYESDECIDE(A1:A5)", ["H1"]),
        ("=BAYESTHRESHOLD(0.5;A1:A5)", [3.0]),
    ],
)
def test_one_filled_row_is_not_copied_down_an_array(calc, formula, first_row):
    calc.open()
    calc.put("A1", [[3.0]])
    address = f"C1:{'CD'[len(first_row) - 1]}5"
    calc.type_array(address, formula)
    assert shown(calc, address) == near([first_row, *[["#N/A"] * len(first_row)] * 4], 1e-12)


@pytest.mark.parametrize("suffix, kind", FORMATS)
def test_decisions_with_gaps_can_be_counted_and_compared(calc, tmp_path, suffix, kind):
    calc.open()
    calc.put("A1:A5", [[3.0], [""], [0.5], [-1.0], [2.0]])
    calc.clear("A2")
    calc.type_array("B1:B5", "=BAYESDECIDE(A1:A5)")
    calc.type("C1:C5", '=IF(B1="H1";1;0)')
    calc.type("D1", '=COUNTIF(B1:B5;"H1")')
    calc.type("D2", '=COUNTIF(B1:B5;"H0")')
    saved = (tmp_path / f"saved.{suffix}").as_uri()
    calc.save(saved, kind)
    for _ in ("as typed", "opened again"):
        assert calc.get("D1:D2") == [[2], [1]]
        assert calc.get("B1:C5") == [["H1", 1], ["#N/A", 0], ["H0", 0], ["#NUM!", 0], ["H1", 1]]
        calc.open(saved)
        calc.recalculate()


@pytest.mark.parametrize("locale, comma_text", [("en-US", "#VALUE!"), ("de-DE", 1.234)])
def test_numbers_arrive_whole_in_any_locale_and_format(calc, locale, comma_text):
    numbers = [1.234, -1234.5, 1 / 3, 1.23456789012e-5, 1.23456789012e-20, 1.23456789012e40, 0.0]
    calc.set_locale(locale)
    try:
        calc.open()
        calc.put("A1:A9", [[each] for each in [*numbers, "9.5", "1,234"]])
        for address, code in (("A1", "0%"), ("A2", "#,##0"), ("A3", "HH:MM")):
            calc.format(address, code)
        # Where k is e^(1/2) the interval is the mean ± sigma, so this gives the mean back.
        mean_of = "=LR_INTERVAL({};1E-99;1;EXP(1/2))".format
        calc.type("B1:B10", mean_of("A1"))
        calc.type_array("C1:C10", mean_of("A1:A10"))
        calc.type_array("D1:D7", mean_of("A1:A7*1"))
        expected = [[each] for each in [*numbers[:-1], -1e-99, 9.5, comma_text, "#N/A"]]
        for address, rows in (("B1:B10", 10), ("C1:C10", 10), ("D1:D7", 7)):
            assert shown(calc, address) == near(expected[:rows], 1e-13), address
    finally:
        calc.set_locale("")


def test_limiting_the_decimals_shown_does_not_round_a_cell(calc):
    calc.open()
    calc.set_document("StandardDecimals", 2)
    calc.put("A1:A2", [[1 / 3], [1 / 999]])
    calc.type("B1:B2", "=POSTERIOR(A1)")
    calc.type_array("C1:C2", "=POSTERIOR(A1:A2)")
    assert calc.get("B1:C2") == near([[0.25, 0.25], [0.001, 0.001]], 1e-13)


def test_text_that_only_python_would_read_is_refused(calc):
    texts = ["nan", "inf", "1_0", "1.2.3", "E", "1E999"]
    calc.open()
    calc.put("A1:A6", [[each] for each in texts])
    calc.type("B1:B6", "=POSTERIOR(A1)")
    calc.type_array("C1:C6", "=POSTERIOR(A1:A6)")
    assert shown(calc, "B1:C6") == [["#VALUE!"] * 2] * 5 + [["#NUM!"] * 2]


def test_a_nested_ratio_keeps_its_digits(calc):
    calc.open()
    means = [[8.5 + step / 3] for step in range(30)]
    calc.put("A1:A30", means)
    calc.type("B1:B30", "=POSTERIOR(LR_12(A1;7;10;3;16))")
    # By hand, the log of this ratio is 16·(8.5 - mean)/3.
    expected = [[1 / (1 + math.exp(16 * (mean - 8.5) / 3))] for (mean,) in means]
    assert calc.get("B1:B30") == near(expected, 1e-6)


def test_an_array_of_decisions_follows_its_inputs(calc):
    calc.open()
    calc.put("A1:A2", [[0.5], [2.0]])
    calc.type_array("B1:B2", "=BAYESDECIDE(A1:A2)")
    for ratios, decisions in (((3.0, 0.1), ("H1", "H0")), ((0.5, 2.0), ("H0", "H1"))):
        calc.put("A1:A2", [[each] for each in ratios])
        assert calc.get("B1:B2") == [[each] for each in decisions]


def test_the_function_wizard_has_the_declared_help(calc):
    for name, function in BY_NAME.items():
        summary, arguments = calc.wizard_help(name)
        assert summary == function.help
        assert [each[:2] for each in arguments] == [
            [each.name, each.full_help] for each in function.parameters
        ]


@pytest.mark.parametrize("suffix, kind", FORMATS)
def test_a_saved_workbook_calculates_when_opened_again(calc, tmp_path, suffix, kind):
    calc.open()
    calc.put("A1", [[1.0]])
    calc.type("B1", "=POSTERIOR(A1)")
    calc.save((tmp_path / f"saved.{suffix}").as_uri(), kind)
    calc.open((tmp_path / f"saved.{suffix}").as_uri())
    calc.put("A1", [[3.0]])
    assert calc.get("B1") == [[pytest.approx(0.75)]]


def test_the_worker_survives_a_kill_and_ends_with_the_office(tmp_path):
    require_calc()
    others = workers()
    with running_calc(tmp_path) as calc:
        calc.type("A1", "=POSTERIOR(1)")
        (first,) = workers() - others
        os.kill(first, signal.SIGKILL)
        calc.type("A2", "=POSTERIOR(3)")
        assert calc.get("A2") == [[pytest.approx(0.75)]]
        (second,) = workers() - others
    for _ in range(100):
        if second in workers():
            time.sleep(0.1)
    assert second not in workers()


def test_start_doctor_and_uninstall(tmp_path, monkeypatch):
    require_calc()
    for screen in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(screen, raising=False)
    before = lrstar_command(tmp_path, "doctor")
    assert before.returncode == 1
    assert "lrstar install calc" in before.stdout
    assert "Installed the Calc extension" in lrstar_command(tmp_path, "start").stdout
    assert lrstar_command(tmp_path, "install").returncode == 0  # over the one that is there
    assert lrstar_command(tmp_path, "doctor").returncode == 0
    assert "Removed" in lrstar_command(tmp_path, "uninstall").stdout
    assert "No lrstar add-in" in lrstar_command(tmp_path, "uninstall").stdout


def test_a_blank_prior_mean_is_not_taken_for_0(calc):
    calc.open()
    for row, prior_mean in enumerate(["Z9", '"0"'], 1):
        calc.type(f"A{row}", f"=IFNA(BAYESFACTOR_NORMAL(1;1;1;1;1;;{prior_mean});-1)")
    # By hand: the normal density at 1 with variance 2, over that at 0 with variance 1.
    assert calc.get("A1:A2") == [[-1], [pytest.approx(math.exp(-0.25) / math.sqrt(2))]]
