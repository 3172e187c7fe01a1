from click.testing import CliRunner

from lrstar.files.archive import unzipped
from lrstar_addin import cli
from lrstar_addin.commands import hosts, templates
from lrstar_templates import WORKBOOKS


def lrstar(*arguments):
    return CliRunner().invoke(cli.lrstar, list(map(str, arguments)), catch_exceptions=False).output


def test_start_with_no_spreadsheet_program_prints_the_answers(tmp_path, monkeypatch):
    for module in (hosts, templates):
        monkeypatch.setattr(module, "found_host", lambda: None)
    output = lrstar("start", "--to", tmp_path)
    assert all(answer in output for answer in ("0.04076", "0.03917", "H0", "H1", "24.53"))
    assert {each.name for each in tmp_path.iterdir()} == set(WORKBOOKS) - {"studies.xlsx"}
    assert b"LAMBDA" in unzipped((tmp_path / "butterfly.xlsx").read_bytes())["xl/workbook.xml"]


def test_templates_replace_only_what_the_user_has_not_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(templates, "workbooks_of", lambda _: ["butterfly.xlsx", "table1.xlsx"])
    lrstar("templates", "--for", "calc", "--to", tmp_path)
    changed, untouched = tmp_path / "butterfly.xlsx", tmp_path / "table1.xlsx"
    changed.write_bytes(mine := changed.read_bytes().replace(b"PK", b"pk", 1))
    for_calc = untouched.read_bytes()
    assert "butterfly.xlsx: kept" in lrstar("templates", "--for", "excel", "--to", tmp_path)
    assert changed.read_bytes() == mine
    assert untouched.read_bytes() != for_calc


def test_install_to_a_folder_only_writes_the_file(tmp_path):
    for host in ("excel", "lite", "calc"):
        lrstar("install", host, "--to", tmp_path / "new")
    assert {each.name for each in (tmp_path / "new").iterdir()} == {
        "lrstar.xlam",
        "main.py",
        "lrstar.oxt",
    }
