"""What `batch -o` may replace, and what reaches the terminal."""

import openpyxl
import pytest
from click.testing import CliRunner

from lrstar_addin import cli


@pytest.fixture
def batch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(output, *options, text="yi,vi\n1,1\n", encoding="utf-8"):
        (tmp_path / "in.csv").write_text(text, encoding)
        return CliRunner().invoke(cli.lrstar, ["batch", "in.csv", "-o", output, *options])

    return run


@pytest.mark.parametrize("name", ["thesis.xlsx", "thesis.csv"])
def test_someone_elses_file_needs_force(batch, tmp_path, name):
    if name.endswith("xlsx"):
        openpyxl.Workbook().save(tmp_path / name)
    else:
        (tmp_path / name).write_text("notes\neffect,effect_se,effect_df,method,status\n")
    before = (tmp_path / name).read_bytes()
    assert "--force" in str(batch(name).exception)
    assert (tmp_path / name).read_bytes() == before
    assert batch(name, "--force").exit_code == 0
    assert (tmp_path / name).read_bytes() != before


@pytest.mark.parametrize(
    "name, text, encoding",
    [
        ("out.xlsx", "yi,vi\n1,1\n", "utf-8"),
        ("out.csv", 'sep=;\n"a\nb";status;yi;vi\nx;y;1;1\n', "utf-8-sig"),
        ("out.tsv", "yi\tvi\n1\t1\n", "utf-16"),
    ],
)
def test_an_earlier_output_is_replaced_and_keeps_its_permissions(
    batch, tmp_path, name, text, encoding
):
    (tmp_path / name).touch(0o640)
    assert batch(name, text=text, encoding=encoding).exit_code == 0
    before = (tmp_path / name).read_bytes()
    assert batch(name, "--c", "3", text=text, encoding=encoding).exit_code == 0
    assert (tmp_path / name).read_bytes() != before
    assert (tmp_path / name).stat().st_mode & 0o777 == 0o640


def test_an_output_that_the_user_has_worked_on_is_kept(batch, tmp_path):
    batch("out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    book["Results"]["A9"] = "my note"
    book.save(tmp_path / "out.xlsx")
    assert "--force" in str(batch("out.xlsx").exception)
    batch("out.csv")
    lines = (tmp_path / "out.csv").read_text().splitlines()
    (tmp_path / "out.csv").write_text(f"{lines[0]},my notes\n{lines[1]},good\n")
    assert "--force" in str(batch("out.csv").exception)


def test_a_run_with_no_results_replaces_nothing(batch, tmp_path):
    batch("out.csv")
    before = (tmp_path / "out.csv").read_bytes()
    assert batch("out.csv", text="yi,vi\n1,-1\n").exit_code == 1
    assert (tmp_path / "out.csv").read_bytes() == before


@pytest.mark.parametrize(
    "text", ["g\x1b[2J,yi\x07,vi\nA\x1b]0;x\x07\u202e,1,1\nB,\x9b2J,1\n", "a\x1b[2J,b\n1,2\n"]
)
def test_no_control_character_reaches_the_terminal(run, tmp_path, text):
    (tmp_path / "in.csv").write_text(text, "utf-8")
    result = run("batch", "in.csv", "-o", "out.csv", "--by", "g2J")
    said = result.stdout + result.stderr
    assert "2J" in said
    assert said.replace("\n", "").isprintable()
