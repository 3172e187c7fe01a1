"""`lrstar mark` on a made-up class: untidy folders, gradebooks, and files that must not be lost."""

import csv
import io
import re
import zipfile

import openpyxl
import pytest
from scipy import stats
from xlsxwriter.utility import xl_rowcol_to_cell

from lrstar.files.archive import unzipped, zipped
from lrstar_addin.cli import lrstar
from lrstar_addin.commands.mark import mark
from lrstar_exercises.issued import read_issued
from tests.support.validator import schema_faults

SHEET = "xl/worksheets/sheet1.xml"
TITLE = "An outbreak in the village?"


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    path = tmp_path_factory.mktemp("set") / "homework.xlsx"
    lrstar(["homework", "screening", "-o", str(path), "--seed", "1"], standalone_mode=False)
    return path


@pytest.fixture(scope="module")
def filled(homework):
    """A hand-in whose ratio, worth 3 points, is right to the power 1 and upside down to -1."""
    issued, parts = read_issued(homework), unzipped(homework.read_bytes())

    def fill(student, power=1, **others):
        data = issued.data_of(student) or issued.data_of("any")
        chances = [data["chance_h1"], data["chance_h0"]]
        h1, h0 = stats.binom.pmf(data["events"], data["sample_size"], chances)
        sheet = parts[SHEET].decode()
        cells = {"student_id": student, "answer_ratio": (h1 / h0) ** power, **others}
        for name, value in cells.items():
            start = f'<c r="{xl_rowcol_to_cell(*issued.addresses[name][1:])}"'
            text = f' t="inlineStr"><is><t>{value}</t></is>'
            cell = text if isinstance(value, str) else f"><v>{value}</v>"
            sheet = re.sub(f"{start}[^>]*?(?:/>|>.*?</c>)", f"{start}{cell}</c>", sheet)
        return zipped(parts | {SHEET: sheet}, zipfile.ZIP_STORED)

    return fill


@pytest.fixture
def marking(homework, tmp_path, capsys):
    """Marks these files, and gives what was printed."""

    def go(files, output="marks.csv", roster=None, feedback=None, force=False, handins="in"):
        for name, content in files.items():
            (path := tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        if roster:
            (tmp_path / "roster.csv").write_bytes(roster.encode())
        paths = (handins, output, roster and "roster.csv", feedback)
        assert mark(homework, *(each and tmp_path / each for each in paths), force)
        return capsys.readouterr().out

    return go


def rows_of(path, separator=","):
    return list(csv.reader(io.StringIO(path.read_text("utf-8-sig")), delimiter=separator))


def totals(folder):
    return {row[0]: row[-1] for row in rows_of(folder / "marks.csv")[1:]}


def edited(content, part, pattern, replacement):
    parts = unzipped(content)
    changed, count = re.subn(pattern, replacement, parts[part])
    assert count
    return zipped(parts | {part: changed}, zipfile.ZIP_STORED)


def test_a_zip_as_moodle_nests_it(marking, filled, homework, tmp_path):
    files = {
        "One_1_assignsubmission_file/homework.xlsx": filled("A1"),
        "Two_2_assignsubmission_file/no ending": filled("007", -1),
        "Three/work.zip": zipped({"work.xlsx": filled("c3")}),
        "Four/homework.xlsx": homework.read_bytes(),
        "Five/scan\x1b[2J.pdf": b"%PDF",
        "homework.xlsx": homework.read_bytes(),
        "__MACOSX/One/._homework.xlsx": b"0",
        "One/~$homework.xlsx": b"0",
    }
    (tmp_path / "all.zip").write_bytes(zipped(files))
    said = marking({}, handins="all.zip")
    assert totals(tmp_path) == {"A1": "3", "007": "0", "c3": "3"}
    assert re.findall("Not marked: (.*)", said) == [
        "Five/scan[2J.pdf: It is not an xlsx or ods workbook.",
        "Four/homework.xlsx: It has no student ID.",
    ]
    header = "student_id,ratio,posterior,risk_h0,risk_h1,decision,explanation,total"
    assert rows_of(tmp_path / "marks.csv")[0] == header.split(",")


def test_repeated_ids_are_never_settled_silently(marking, filled, tmp_path):
    files = {"a": filled("a1"), "b": filled("A1"), "c": filled("b2"), "d": filled("B2", -1)}
    said = marking(files)
    assert totals(tmp_path) == {"a1": "3"}
    assert "same answers, in a and b" in said
    assert "different answers, in c (total 3) and d (total 0)" in said


def test_lost_names_stray_cells_and_limits(marking, filled, tmp_path):
    def nameless(student):
        return edited(filled(student), "xl/workbook.xml", rb"<definedNames>.*</definedNames>", b"")

    stray = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
    lower = (rb'( r="[A-Z]*)(\d+)', lambda found: found[1] + b"%d" % (int(found[2]) + 1))
    named_lower = (rb"(\$[A-Z]+\$)(\d+)", lower[1])
    said = marking(
        {
            "nameless": nameless("a"),
            "stray": edited(nameless("b"), SHEET, b"</sheetData>", stray),
            "moved": edited(edited(filled("c"), SHEET, *lower), "xl/workbook.xml", *named_lower),
            "both": edited(nameless("d"), SHEET, *lower),
            "other": filled("e", homework_id="other"),
            "large": bytes(20_000_001),
            "packed": zipped({"xl/workbook.xml": bytes(100_000_001)}),
        }
    )
    assert totals(tmp_path) == dict.fromkeys("abc", "3")
    assert "both: Its cells have moved" in said
    assert "other: It is other homework" in said
    assert "large: It is over the limit of 20 MB" in said
    assert "packed: Unpacked, it is over the limit of 100 MB" in said


def test_an_oversized_zip_and_a_class_with_nothing_to_mark_fail(run, homework, tmp_path):
    with (tmp_path / "all.zip").open("wb") as file:
        file.truncate(2_000_000_001)
    (tmp_path / "in").mkdir()
    (tmp_path / "in/empty.xlsx").touch()
    for handins, words in (("all.zip", "limit of 2,000 MB"), ("in", "No hand-in could be marked")):
        done = run("mark", homework, handins, "-o", "marks.csv")
        assert (done.returncode, words in done.stderr) == (1, True)
    assert not (tmp_path / "marks.csv").exists()


def test_students_text_stays_text(marking, filled, tmp_path):
    ids = ["=1+A1", "../../up", "up", "CON"]
    files = {str(at): filled(each, -1, answer_explanation="=2+2") for at, each in enumerate(ids)}
    marking(files, feedback="back")
    assert "'=1+A1" in totals(tmp_path)
    names = {each.name for each in (tmp_path / "back").iterdir()}
    assert names == {"1-a1.txt", "up.txt", "up_.txt", "con_.txt"}
    marking({}, "marks.xlsx")
    book = openpyxl.load_workbook(tmp_path / "marks.xlsx")
    cells = [cell for row in book["Explanations"].iter_rows(min_row=2) for cell in row]
    assert {cell.value for cell in cells} == {*ids, "=2+2"}
    assert {cell.data_type for cell in [*cells, *book["Marks"]["A"]]} == {"s"}
    assert [cell.value for cell in book["Slips"][2]][:3] == ["ratio", "upside down", 4]
    assert not schema_faults((tmp_path / "marks.xlsx").read_bytes())


def test_a_canvas_gradebook(marking, filled, tmp_path):
    roster = (
        "\ufeffStudent;ID;SIS User ID;SIS Login ID;Section;Quiz (17);Current Score\n"
        ";;;;;Manual Posting;\n"
        "    Points Possible;;;;;5,00;(read only)\n"
        "One, A;42;0041;a1;S;4,50;90\nTwo, B;41;0042;b2;S;;\n"
        "Three, C;43;0043;c3;S;;\nFour, D;44;0044;d4;S;;\nFive, E;45;0045;e5;S;;\n"
    )
    ids = {"0041": 1, "42": -1, "C3": 1, "0045": 1, "99": 1}
    said = marking({each: filled(each, power) for each, power in ids.items()}, roster=roster)
    rows = rows_of(tmp_path / "marks.csv", ";")
    assert [row[:-1] for row in rows] == rows_of(tmp_path / "roster.csv", ";")
    assert [row[-1] for row in rows] == [TITLE, "", "10", "3", "0", "3", "", "3"]
    assert re.findall("Nothing handed in: (.*?):", said) == ["Four, D 44 0044 d4"]
    assert "Not in the gradebook: 99" in said


@pytest.mark.parametrize("earlier, column", [("-", 3), ("7.00", 5)])
def test_a_moodle_gradebook_keeps_earlier_marks(marking, filled, tmp_path, earlier, column):
    roster = (
        f'"First name","ID number","Email address","Assignment: {TITLE} (Real)",'
        '"Last downloaded from this course"\n'
        f"Zoë,,a1@example.org,{earlier},1700000000\nTwo,,b2@example.org,-,1700000000\n"
    )
    marking({"a": filled("A1")}, "marks.xlsx", roster)
    _, first, second = rows_of(tmp_path / "marks-gradebook.csv")
    assert (first[0], first[column], second[column]) == ("Zoë", "3", "-")
    assert len(first) == max(5, column + 1)
    assert column == 3 or first[3] == earlier


@pytest.mark.parametrize("above", ["sep=,\n", "Autumn term\n\n# Exported today\n", "   \n"])
def test_a_gradebook_comes_back_with_its_header_first(marking, filled, tmp_path, above):
    said = marking({"a": filled("a1")}, roster=f"{above}Name,ID number\n  \nOne,a1\n")
    assert rows_of(tmp_path / "marks.csv") == [["Name", "ID number", TITLE], ["One", "a1", "3"]]
    assert "Nothing handed in" not in said


def test_a_roster_of_other_students_is_refused(marking, filled):
    with pytest.raises(ValueError, match=r"No column .* holds the students' IDs"):
        marking({"a": filled("a1")}, roster="Name,ID number\nOne,5\n")


def test_no_file_of_the_lecturers_is_lost(marking, filled, tmp_path):
    marking({"a.xlsx": filled("a1")}, feedback="back")
    marking({"late.xlsx": filled("b2")}, feedback="back")
    assert list(totals(tmp_path)) == ["a1", "b2"]
    for name in ("back/a1.txt", "marks.csv"):
        path = tmp_path / name
        path.write_bytes(changed := path.read_bytes().replace(b"3", b"4"))
        with pytest.raises(ValueError, match="would be lost"):
            marking({}, feedback="back")
        assert path.read_bytes() == changed
        marking({}, feedback="back", force=True)
        assert path.read_bytes() != changed
    for output in ("in/a.xlsx", "roster.csv"):
        with pytest.raises(ValueError, match="never changed"):
            marking({}, output, "Name,ID\nOne,a1\nTwo,b2\n", force=True)
    assert (tmp_path / "in/a.xlsx").read_bytes() == filled("a1")


def test_ids_that_fit_two_columns_are_not_guessed(marking, filled):
    with pytest.raises(ValueError, match="fit both 'ID' and 'ID number'"):
        marking({"a": filled("1")}, roster="Name,ID,ID number\nOne,1,2\nTwo,2,1\n")


def test_no_command_takes_anothers_workbook_for_its_own(marking, filled, run, tmp_path):
    marking({"a.xlsx": filled("a1")}, "marks.xlsx")
    (tmp_path / "studies.csv").write_text("g,se\n0.1,0.2")
    assert run("batch", "studies.csv", "-o", "results.xlsx").returncode == 0
    assert run("homework", "factory", "-o", "butterfly.xlsx").returncode == 0
    before = {each: each.read_bytes() for each in tmp_path.glob("*.xlsx")}
    for name in ("marks.xlsx", "butterfly.xlsx"):
        assert "--force" in run("batch", "studies.csv", "-o", name).stderr
    for name in ("results.xlsx", "butterfly.xlsx"):
        with pytest.raises(ValueError, match="--force"):
            marking({}, name)
    assert "butterfly.xlsx: kept" in run("templates", "--for", "standalone", "--to", ".").stdout
    assert {each: each.read_bytes() for each in before} == before


def test_marks_of_other_homework_are_not_replaced(marking, filled, tmp_path):
    marking({"a.xlsx": filled("a1")}, "marks.xlsx")
    lrstar(["homework", "factory", "-o", str(other := tmp_path / "2.xlsx")], standalone_mode=False)
    book = openpyxl.load_workbook(other)
    book["Exercise"].cell(
        *(1 + each for each in read_issued(other).addresses["student_id"][1:]), "a"
    )
    (tmp_path / "week2").mkdir()
    book.save(tmp_path / "week2/a.xlsx")
    with pytest.raises(ValueError, match="--force"):
        mark(other, tmp_path / "week2", tmp_path / "marks.xlsx", None, None, False)


def test_a_copy_is_named_though_its_first_answer_is_a_live_formula(marking, filled, homework):
    data = read_issued(homework).data_of("a1")
    chances, prior = [data["chance_h1"], data["chance_h0"]], data["prior_h1"]
    h1, h0 = stats.binom.pmf(data["events"], data["sample_size"], chances) * [prior, 1 - prior]
    typed = {"answer_posterior": h1 / (h1 + h0), "answer_risk_h1": data["loss_i"] * h0 / (h1 + h0)}
    typed["answer_risk_h0"] = data["loss_ii"] * h1 / (h1 + h0)
    said = marking({"a.xlsx": filled("a1", **typed), "b.xlsx": filled("b22", **typed)})
    assert "b22 (b.xlsx): Its answers are right for the data of a1" in said
