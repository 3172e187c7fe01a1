"""What we write for Excel, held to two outside checkers: one for VBA and one for Open XML."""

import datetime
import importlib.util
import subprocess
import sys

import openpyxl
import pytest
from pyopenvba import ExcelFile

from lrstar.files.archive import unzipped, zipped
from lrstar_addin import cli
from lrstar_addin.excel import addin
from tests.support.remote import ROOT, require
from tests.support.validator import schema_faults


def vba_analysis(xlam):
    require(importlib.util.find_spec("pyvbaanalysis"), "pyvbaanalysis, of the test extra")
    command = [sys.executable, "-m", "pyvbaanalysis", "--fail-level", "warning", xlam]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.fixture
def xlam(tmp_path):
    path = tmp_path / addin.FILE_NAME
    path.write_bytes(addin.build())
    return path


def test_the_add_in_has_sound_vba(xlam):
    analysis = vba_analysis(xlam)
    assert analysis.returncode == 0, analysis.stdout + analysis.stderr


def test_the_vba_checker_reads_the_events_that_the_interpreter_cannot_run(xlam):
    with ExcelFile(xlam) as book:
        events = book.vba_modules()["ThisWorkbook"]
        book.set_module("ThisWorkbook", events.replace("RepointLinks book", "RepointLynx book"))
        book.save()
    analysis = vba_analysis(xlam)
    assert analysis.returncode == 1
    assert "RepointLynx" in analysis.stdout


def test_the_add_in_keeps_to_the_schemas():
    assert schema_faults(addin.build(), suffix=".xlam") == []


def test_the_validator_notices_an_element_out_of_place():
    parts = unzipped(addin.build())
    parts["xl/workbook.xml"] = parts["xl/workbook.xml"].replace(b"<sheets>", b"<row/><sheets>")
    (fault,) = schema_faults(zipped(parts), suffix=".xlam")
    assert "/xl/workbook.xml" in fault


def editions():
    (option,) = (each for each in cli.lrstar.commands["templates"].params if "--for" in each.opts)
    return option.type.choices


@pytest.mark.parametrize("edition", editions())
def test_course_workbooks_keep_to_the_schemas(run, tmp_path, edition):
    done = run("templates", "--for", edition, "--to", "course")
    assert done.returncode == 0, done.stderr
    faults = {path.name: schema_faults(path.read_bytes()) for path in tmp_path.rglob("*.xlsx")}
    assert faults
    assert faults == {name: [] for name in faults}


def checked_results(run, folder, table, *options):
    """The names of the parts in the workbook that `lrstar batch` writes."""
    done = run("batch", table, "-o", "results.xlsx", *options)
    assert done.returncode == 0, done.stderr
    workbook = (folder / "results.xlsx").read_bytes()
    assert schema_faults(workbook) == []
    return set(unzipped(workbook))


def test_results_with_dates_groups_awkward_text_and_charts_keep_to_the_schemas(run, tmp_path):
    names = ["A & B <c>", "=1+1", " Łódź 用户 ", "_x0041_", 'a "b"\nc', "long " * 100]
    moments = [
        datetime.date(2020, 2, 29),
        datetime.datetime(2021, 3, 4, 5, 6),
        datetime.time(7, 8),
        datetime.timedelta(hours=30),
        True,
        "#N/A",
    ]
    book = openpyxl.Workbook()
    book.active.append(["study", "when", "site", "estimate", "se"])
    for place, (name, moment) in enumerate(zip(names, moments, strict=True)):
        book.active.append([name, moment, ["R&D <1>", "'b'"][place % 2], place / 10 - 0.4, 0.2])
    book.active["A3"].data_type = "s"
    book.active.append(["No number", None, "'b'", "x", 0.2])
    book.save(tmp_path / "made-up.xlsx")
    parts = checked_results(run, tmp_path, "made-up.xlsx", "--by", "site")
    assert "xl/charts/chart1.xml" in parts
    results = openpyxl.load_workbook(tmp_path / "results.xlsx")["Results"]
    assert any(cell.is_date for row in results for cell in row)


@pytest.mark.parametrize(
    "table, options",
    [
        ("examples/trials.csv", ["--by", "dose", "--mu1", "-5", "--mu2", "0"]),
        ("examples/trials.csv", ["--pooling", "none"]),
        ("tests/studies/tables/zero_cells.csv", []),
        ("tests/studies/tables/outcomes.csv", []),
    ],
    ids=["groups", "unpooled", "ratios", "outcomes"],
)
def test_each_kind_of_results_keeps_to_the_schemas(run, tmp_path, table, options):
    checked_results(run, tmp_path, ROOT / table, *options)
