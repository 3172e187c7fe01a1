"""The add-in's VBA in an interpreter, calling the real xlwings DLL and COM server under Wine."""

import csv

import pytest

from tests.support import cases, vba
from tests.support.remote import ROOT
from tests.support.wine import (
    CODES,
    PYTHON,
    com_client,
    rows_of,
    sent,
    windows_lrstar,
    windows_path,
    wine,
)

ERRORS = {code: error for error, code in CODES.items()}


@pytest.fixture(scope="module")
def client():
    client = com_client()
    yield client
    client.close()


@pytest.fixture(scope="module")
def excel(tmp_path_factory, client):
    folder = tmp_path_factory.mktemp("addin")
    built = windows_lrstar("install", "excel", "--to", windows_path(folder))
    assert built.returncode == 0, built.stderr
    return vba.loaded(folder / "lrstar.xlam", client)


def test_formula_cases(excel):
    def host(name, arguments):
        given = [vba.to_vba(sent(each)) for each in arguments]
        rows = rows_of(vba.from_vba(excel.interpreter.run(name, given)))
        return [
            [ERRORS[cell["error"]] if type(cell) is dict else cell for cell in row] for row in rows
        ]

    assert "Windows Pythön\\pythonw.exe" in excel.run("PythonCommand")
    cases.Forwarding(host).check(cases.ALL)


def test_whole_columns_give_as_many_rows_as_have_data(excel):
    for address, value in (("A1", 3.0), ("A3", 1.0), ("B1", 0.5), ("B2", 0.5), ("B3", 0.25)):
        excel.sheet().set_value(address, value)
    answer = vba.evaluated(excel, 'POSTERIOR(Range("A:A"), Range("B:B"))')
    assert answer == {"grid": [[pytest.approx(0.75)], [{"error": 2042}], [pytest.approx(0.25)]]}
    assert vba.evaluated(excel, 'POSTERIOR(Range("A:A"), Range("B1:B5000"))') == {"error": 2015}


def test_a_killed_server_is_replaced(excel, client):
    assert vba.evaluated(excel, "POSTERIOR(1)") == 0.5
    client.kill_server()
    assert vba.evaluated(excel, "POSTERIOR(3)") == pytest.approx(0.75)
    assert not excel.dialogs


def test_install_doctor_batch_and_uninstall_on_a_legacy_console(tmp_path):
    def lrstar(*arguments):
        return windows_lrstar(*arguments, PYTHONIOENCODING="cp437")

    assert "XLSTART" in lrstar("install", "excel").stdout
    doctor = lrstar("doctor")
    assert doctor.returncode == 0, doctor.stdout
    assert "The DLL starts Python" in doctor.stdout

    holding = (
        "import os, subprocess, sys; "
        r"held = open(os.environ['APPDATA'] + r'\Microsoft\Excel\XLSTART\lrstar.xlam'); "
        "subprocess.run([sys.executable, '-m', 'lrstar_addin', 'install', 'excel'])"
    )
    assert "If Excel or another program has it open" in wine(PYTHON, "-c", holding).stderr
    assert lrstar("install", "excel").returncode == 0

    (tmp_path / "in.csv").write_text("study,estimate,se\nŁódź,-0.4,0.2\n用户,x,1\n", "utf-8")
    for source, target in (
        ("in.csv", "out.xlsx"),
        ("out.xlsx", "out.csv"),
        (ROOT / "examples/trials.csv", "t.csv"),
    ):
        batch = lrstar(
            "batch", windows_path(tmp_path / source), "-o", windows_path(tmp_path / target)
        )
        assert batch.returncode == 0, batch.stderr
    first = next(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    assert (first["study"], float(first["log_lrstar"])) == ("Łódź", pytest.approx(8))
    assert lrstar("eval", "=2*3").stdout.strip() == "6"

    assert "Removed" in lrstar("uninstall").stdout
    assert "No lrstar add-in" in lrstar("uninstall").stdout
