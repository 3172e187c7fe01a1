"""What commit 1ac9d85 stored and documented still works. store.py made the files, with its code."""

import doctest
import json
import math
import re
import shlex
import shutil
import statistics
from pathlib import Path

import pytest
from openpyxl.utils import rows_from_range
from python_calamine import CalamineWorkbook

from lrstar.files.archive import unzipped, zipped
from lrstar_addin.embedded.explaining import explained
from lrstar_addin.excel import addin
from tests.support import vba
from tests.support.books import filled
from tests.support.comparing import near

STORED = Path(__file__).with_name("stored")
MANUAL = json.loads((STORED / "manual.json").read_text("utf-8"))
CALC_BOOKS = [
    "butterfly.xlsx",
    "butterfly-key.ods",
    "functions.xlsx",
    "manual.ods",
    "studies.xlsx",
    "table1.xlsx",
]
SPOILED = 999
# All that may differ, from "Results that change" in CHANGELOG.md; `method` also gains the scale.
RELABELLED = {
    ("H1", "What H1 says"),
    ("H0", "What H0 says"),
    ("Rival", "What its rival says"),
    ("estimate with its SE", "effect, from its SE"),
}
REWORDED = [("LR* is bold.", "LR* is bold."), ("It would be", "Deciding")]


def spoiled_sheet(xml):
    """Of an .xlsx: each formula's value, and those of the cells that its array covers."""
    ranges = re.findall(r'<f [^>]*ref="([A-Z\d:]+)"', xml)
    covered = {cell for each in ranges for row in rows_from_range(each) for cell in row}

    def spoiled_cell(found):
        address, formula = found[1], re.search("<f.*</f>", found[0], re.S)
        if formula or address in covered:
            return f'<c r="{address}">{formula[0] if formula else ""}<v>{SPOILED}</v></c>'
        return found[0]

    return re.sub(r'(?s)<c r="(\w+)"[^>]*(?<!/)>.*?</c>', spoiled_cell, xml)


def spoiled_content(xml):
    """Of an .ods: each formula's value. Calc takes an array's other cells from its formula."""

    def spoiled_cell(found):
        kept = re.sub(r' (office|calcext):[\w-]+="[^"]*"', "", found[1])
        return f'{kept} office:value-type="float" office:value="{SPOILED}"/>'

    formula_cell = r"(?s)(<table:table-cell [^>]*table:formula=[^>]*)(?<!/)>.*?</table:table-cell>"
    return re.sub(formula_cell, spoiled_cell, xml)


def open_spoiled(calc, folder, name):
    parts = unzipped((STORED / name).read_bytes())
    for part, content in parts.items():
        if re.fullmatch(r"xl/worksheets/\w+\.xml|content\.xml", part):
            spoil = spoiled_content if name.endswith(".ods") else spoiled_sheet
            parts[part] = spoil(content.decode()).encode()
    (folder / name).write_bytes(zipped(parts))
    assert SPOILED in stored_cells(folder / name).values()
    calc.open((folder / name).as_uri())
    calc.recalculate()


def by_place(sheets):
    return {(title, *place): cell for title, rows in sheets for place, cell in filled(rows).items()}


def stored_cells(path):
    book = CalamineWorkbook.from_path(path)
    return by_place(
        (
            title,
            book.get_sheet_by_name(title, load_merged_cells=False).to_python(skip_empty_area=False),
        )
        for title in book.sheet_names
    )


def differences(then, now):
    return {
        (then.get(place), now.get(place))
        for place in then | now
        if now.get(place) != near(then.get(place), 1e-9, 1e-12)
    }


def listed_in_the_changelog(then, now):
    if not (isinstance(then, str) and isinstance(now, str)):
        return False
    gained_its_scale = now in (f"effect, {then}", f"ln odds ratio, {then}")
    return gained_its_scale or (then, now) in RELABELLED or is_reworded(then, now)


def is_reworded(then, now):
    """A known message, which must still give the same numbers."""
    is_known = any(then.startswith(old) and now.startswith(new) for old, new in REWORDED)
    return is_known and set(numbers_in(then)) == set(numbers_in(now))


def numbers_in(text):
    text = text.replace(" × 10^", "e")
    return [float(each) for each in re.findall(r"(?<!\w)-?\d+(?:\.\d+)?(?:e[+-]?\d+)?", text)]


def unlisted(then, now):
    return [pair for pair in differences(then, now) if not listed_in_the_changelog(*pair)]


@pytest.mark.parametrize("name", CALC_BOOKS)
def test_a_stored_workbook_recalculates_to_what_it_showed(calc, tmp_path, name):
    open_spoiled(calc, tmp_path, name)
    now = by_place(calc.sheets().items())
    assert not [place for place, cell in now.items() if isinstance(cell, dict)]
    assert unlisted(stored_cells(STORED / name), now) == []


def test_the_stored_studies_workbook_still_pools_odds_ratios_as_ratios(calc, tmp_path):
    open_spoiled(calc, tmp_path, "studies.xlsx")
    _, *rows = calc.get("Studies!B1:D5")
    # By hand: the mean of the logs, weighted by the inverse square of each interval's width.
    weights = [math.log(upper / lower) ** -2 for _, lower, upper in rows]
    logs = [math.log(ratio) for ratio, _, _ in rows]
    assert calc.get("common_estimate") == near([[math.exp(statistics.fmean(logs, weights))]])
    assert calc.get("common_decision_star") == [["below 1"]]


def test_the_excel_editions_link_finds_each_function_with_its_arguments_in_order(tmp_path):
    parts = unzipped((STORED / "functions-excel.xlsx").read_bytes())
    location = parts["xl/externalLinks/_rels/externalLink1.xml.rels"].decode()
    assert f'Target="{addin.FILE_NAME}"' in location
    link = parts["xl/externalLinks/externalLink1.xml"].decode()
    assert set(re.findall(r'<definedName name="(\w+)"', link)) == set(MANUAL["arguments"])

    (tmp_path / addin.FILE_NAME).write_bytes(addin.build())
    code = "\n".join(vba.modules_of(tmp_path / addin.FILE_NAME).values())
    for name, then in MANUAL["arguments"].items():
        declared = re.search(rf"Public Function {name}\((.*)\) As", code)[1].split(",")
        now = [
            f"[{argument}]" if "Optional" in each else argument
            for each in declared
            for argument in re.findall(r"(\w+)(?: As \w+)?$", each)
        ]
        assert now[: len(then)] == then, name
        assert all(each.startswith("[") for each in now[len(then) :]), name


@pytest.mark.parametrize("formula", MANUAL["formulas"])
def test_a_formula_of_the_manual_spills_the_same_cells(formula):
    then, now = MANUAL["formulas"][formula], explained(formula).rows
    assert list(map(len, now)) == list(map(len, then))
    assert unlisted(filled(then), filled(now)) == []


@pytest.fixture
def examples(tmp_path, monkeypatch):
    (tmp_path / "examples").mkdir()
    shutil.copy(STORED / "trials.csv", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("command", MANUAL["commands"])
def test_a_command_of_the_manual_prints_the_same_numbers(run, examples, command):
    result = run(*shlex.split(command))
    assert result.returncode == 0, result.stderr
    then, now = MANUAL["commands"][command], result.stdout
    if command.startswith("eval"):
        assert now == then
        return
    # The summary is reworded, rounds to fewer digits, and has 95% intervals for support intervals.
    then = re.sub(r"1/8 support interval [^;]*", "", then)
    for label in ("Rows", "LR*", "Prior", "Common effect", "Random effects", "Heterogeneity"):
        paragraph = re.compile(rf"(?m)^{re.escape(label)}.*(\n .*)*")
        printed = numbers_in(paragraph.search(now)[0])
        for number in numbers_in(paragraph.search(then)[0]):
            assert number in printed or float(f"{number:.2g}") in printed, label
    assert Path("results.xlsx").exists()


def test_the_python_page_of_the_manual(examples):
    page = doctest.DocTestParser().get_doctest(MANUAL["python"], {}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(page)
    assert attempted
    assert not failed
