"""`lrstar homework`, from a TOML file that a lecturer has edited."""

import io
from math import exp

import openpyxl
import pytest
from click.testing import CliRunner

from lrstar_addin import cli
from lrstar_exercises.exercise import BUILT_IN
from lrstar_exercises.issued import read_issued
from lrstar_exercises.marking import mark
from tests.support.validator import schema_faults

MINE = """
title = "=1+1"
story = "{=A1} <r>&</r>"
notes = "http://example.org"
model = "poisson"
[data]
rate_h1 = { label = "=H1", value = 0.8 }
rate_h0 = { label = "H0", values = [0.3, 0.4] }
exposure = { label = "Years", from = 8, to = 15, step = 0.5 }
events = { label = "Floods", from = 2, to = 12, step = 1 }
[[questions]]
name = "floods"
kind = "ratio"
text = "=SUM(1) \\"quoted\\""
points = 2.5
"""


@pytest.fixture
def homework(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(definition, *options, output="out.xlsx"):
        if definition not in BUILT_IN:
            (tmp_path / "my.toml").write_text(definition, "utf-8")
        arguments = ["homework", definition if definition in BUILT_IN else "my.toml", "-o", output]
        CliRunner().invoke(cli.lrstar, [*arguments, *options], catch_exceptions=False)
        return tmp_path / output

    return run


@pytest.mark.parametrize("options", [[], ["--practice"]])
def test_a_new_exercise_takes_only_a_file_and_its_text_stays_text(homework, options):
    path = homework(MINE, *options)
    assert schema_faults(path.read_bytes()) == []
    cells = [cell for row in openpyxl.load_workbook(path)["Exercise"] for cell in row]
    texts = {cell.value.strip() for cell in cells if cell.data_type == "s"}
    assert {"=1+1", "{=A1} <r>&</r>", "=H1", '=SUM(1) "quoted"', "http://example.org"} <= texts
    assert not any(cell.hyperlink for cell in cells)
    issued = read_issued(path)
    _, rate, years, floods = (data := issued.data_of("s1")).values()
    ratio = (0.8 / rate) ** floods * exp((rate - 0.8) * years)
    assert mark(issued.exercise, data, {"answer_floods": ratio})[0].points == 2.5


@pytest.mark.parametrize(
    "old, new, words",
    [
        ('model = "poisson"', 'model = "gamma"', "model must be normal, one-sided"),
        ("story", "storey", "no key storey. Did you mean story"),
        ("value = 0.8", "value = -1", "data.rate_h1 must be above 0"),
        ("value = 0.8", 'value = "high"', "data.rate_h1.value must be a number"),
        (", value = 0.8", "", "data.rate_h1 needs one of these"),
        ("step = 1", "step = 0.5", "data.events must be a whole number"),
        ("step = 1", "step = 0", "data.events.step"),
        ("exposure =", "#", "data.exposure is missing"),
        ('"ratio"', '"posterior"', r"questions\[1\].kind is posterior, which needs data.prior_h1"),
        ('"floods"\n', '"Floods!"\n', r"questions\[1\].name"),
        ("points = 2.5", "points = 2,5", "line 15.*\npoints = 2,5\nWrite a number as 0.8"),
        ('"poisson"', '"poisson"\nside = "less"', "side is only for"),
        ("from = 2, to = 12", "from = 200, to = 212", "beyond 1/1000 to 1000"),
    ],
)
def test_a_mistake_is_named_by_its_key(homework, old, new, words):
    with pytest.raises(ValueError, match=words):
        homework(MINE.replace(old, new))


@pytest.mark.parametrize("name", BUILT_IN)
def test_homework_holds_no_answers_and_gives_a_class_different_numbers(homework, name):
    path = homework(name)
    book = openpyxl.load_workbook(io.BytesIO(path.read_bytes()))
    assert book.sheetnames == ["Exercise", "Working", "Draws"]
    sheet, issued = book["Exercise"], read_issued(path)
    free = {
        (cell.row - 1, cell.column - 1)
        for row in sheet
        for cell in row
        if not cell.protection.locked
    }
    assert sheet.protection.sheet
    assert issued.addresses["student_id"][1:] in free
    assert not free & {issued.addresses[each.name][1:] for each in issued.exercise.data}
    assert len({str(issued.data_of(f"2027{each:03}")) for each in range(120)}) > 110
    for options in (["--seed", "1"], ["--practice"]):
        assert (
            read_issued(homework(name, *options, output=f"{options[0][2:]}.xlsx")).draws
            != issued.draws
        )


@pytest.mark.parametrize("name", BUILT_IN)
def test_practice_shares_no_ratio_with_homework_of_any_seed(homework, name):
    def data_of_ratios(*options):
        issued = read_issued(homework(name, *options, "--force"))
        return {tuple(row[: len(issued.exercise.model.data)]) for row in issued.draws}

    assert data_of_ratios("--practice").isdisjoint(data_of_ratios("--seed", "3"))


def test_homework_that_may_have_been_handed_out_is_not_replaced(homework):
    before = homework("factory").read_bytes()
    with pytest.raises(ValueError, match="may have been handed out"):
        homework("factory", "--seed", "2")
    assert homework("factory").read_bytes() == before


def test_the_definition_can_be_written_out_and_used(homework):
    definition = homework("screening", output="copy.toml").read_text("utf-8")
    assert (
        read_issued(homework(definition)).draws
        == read_issued(homework("screening", output="b.xlsx")).draws
    )
