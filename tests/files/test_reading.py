"""One made-up table, saved in the ways that people save it, must give one result."""

import datetime
import io
import tracemalloc
import zipfile

import openpyxl
import pytest
import xlsxwriter

from lrstar.files.load import loading, package
from lrstar.studies.analysis import analyse
from lrstar.studies.describe.summary import what_was_read
from lrstar.studies.settings import Settings

ROWS = [["study", "mean", "sd", "n"], ["Müller", "9.1", "3", "1600"], ["007", "-2.5", "0.5", "25"]]
EXPECTED = [["Müller", 9.1, 0.075], ["007", -2.5, 0.1]]


def text(separator=",", rows=ROWS, end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def workbook(*sheets):
    """Each sheet is a corner cell and rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    for (top, left), rows in sheets:
        sheet = book.create_sheet()
        for row, cells in enumerate(rows, top):
            for column, cell in enumerate(cells, left):
                sheet.cell(row, column, cell)
    saved = io.BytesIO()
    book.save(saved)
    return saved.getvalue()


@pytest.fixture
def read(tmp_path):
    def analysed(content, sheet=None, encoding=None):
        path = tmp_path / "studies.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return analyse(loading.load(path, sheet, encoding).grids, Settings())

    return analysed


def studies_of(analysis):
    rows = zip(
        analysis.reading.table.frame["study"],
        analysis.results.effect,
        analysis.results.effect_se,
        strict=True,
    )
    return [list(row) for row in rows if row[1] == row[1]]


NUMBERS = [ROWS[0], ["Müller", 9.1, 3, 1600], ["007", -2.5, 0.5, 25]]
WAYS = {
    "plain": text(),
    "no last line end": text().strip(),
    "carriage returns": text(end="\r"),
    "tabs in UTF-16": text("\t", end="\r\n").encode("utf-16"),
    "Windows-1252": text(";").replace(".", ",").encode("cp1252"),
    "marked UTF-8": text().encode("utf-8-sig"),
    "sep line": "sep=|\n" + text("|"),
    "quoted": text(rows=[[f'"{cell}"' for cell in row] for row in ROWS]),
    "spaces": text(", "),
    "thousands": text().replace("1600", '"1,600"'),
    "thousands by decimal commas": text(";").replace(".", ",").replace("1600", "1.600"),
    "unicode minus and percent": text().replace("-", "−").replace("0.5", "50%"),
    "title and footnote": "Table 2; wings, in mm\n\n" + text(end="\n\n") + "* Made up, all of it\n",
    "padded title": "Table 2,,,\n,,,\n" + text() + ",,,\nNote,,,\n",
    "table at C5": "\n" * 4 + text(rows=[["", "", *row, ""] for row in ROWS]),
    "header of two lines": text().replace("mean", '"Mean\n(mm)"'),
    "xlsx": workbook(((1, 1), NUMBERS)),
    "xlsx of text": workbook(((1, 1), ROWS)),
    "xlsx at C5 of sheet 2": workbook(
        ((1, 1), [["Notes"], ["z", "z score"]]), ((3, 3), [["Title"], [], *NUMBERS])
    ),
}


@pytest.mark.parametrize("way", WAYS)
def test_the_same_table_however_it_is_saved(read, way):
    assert studies_of(read(WAYS[way])) == EXPECTED


@pytest.mark.parametrize(
    "suffix, kind", [("xls", "MS Excel 97"), ("ods", "calc8"), ("xlsx", "Calc MS Excel 2007 XML")]
)
def test_workbooks_that_calc_saved(read, calc, tmp_path, suffix, kind):
    calc.open()
    calc.put("B2:E4", NUMBERS)
    calc.type("E3", "=40*40")
    calc.save((tmp_path / f"book.{suffix}").as_uri(), kind)
    assert studies_of(read((tmp_path / f"book.{suffix}").read_bytes())) == EXPECTED


def test_a_row_with_shifted_cells_is_not_misread(read):
    analysis = read(text() + "\nSmith, 2004,9,3,16\nshort,9\nlast,1,2,4\n")
    assert analysis.results.status.tolist()[2:] == [
        "this row has 5 cells, but the header has 4, so its values may have shifted",
        "this row has 2 cells, but the header has 4, so its values may have shifted",
        "ok",
    ]
    assert analysis.reading.table.frame.iloc[2].tolist() == ["Smith", " 2004", "9", "3", "16"]


def test_errors_dates_and_uncalculated_formulas_are_named(read):
    rows = [
        ROWS[0],
        ["a", "#DIV/0!", 1, 9],
        ["b", datetime.date(2020, 1, 9), 1, 9],
        ["c", 1, 1, "=4*4"],
    ]
    error, date, formula = read(workbook(((1, 1), rows))).results.status
    assert "'#DIV/0!'" in error
    assert "2020-01-09" in date
    assert "formula with no stored value" in formula


def test_the_zero_that_xlsxwriter_stores_for_a_formula_is_not_read(read):
    saved = io.BytesIO()
    with xlsxwriter.Workbook(saved, {"in_memory": True}) as book:
        book.add_worksheet().write_column(0, 0, ["z", "=1+1"])
    assert "no stored value" in read(saved.getvalue()).results.status[0]


def test_a_cell_merged_down_holds_for_each_of_its_rows(read):
    book = openpyxl.load_workbook(
        io.BytesIO(workbook(((1, 1), [["group", "z"], ["X", 1], [None, 2]])))
    )
    book.active.merge_cells("A2:A3")
    book.save(saved := io.BytesIO())
    assert read(saved.getvalue()).reading.table.frame["group"].tolist() == ["X", "X"]


def test_a_sheet_or_an_encoding_may_be_named(read):
    both = workbook(((1, 1), [["z"], [1]]), ((1, 1), NUMBERS))
    assert studies_of(read(both, sheet="2")) == studies_of(read(both, sheet="sheet1")) == EXPECTED
    polish = text().replace("Müller", "Łódź").encode("cp1250")
    assert studies_of(read(polish, encoding="cp1250"))[0][0] == "Łódź"


def zip_of(name):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr(name, "text")
    return saved.getvalue()


@pytest.mark.parametrize(
    "content, words",
    [
        (b"", "empty"),
        (bytes(range(256)) * 9, "--encoding"),
        ("mean,sd,n", "no studies"),
        (text() + '"open,1,2,3\nnext,1,2,3\n', "quotation mark"),
        ('z,note\n1,"big\n2,small\n', "quotation mark"),
        (WAYS["xlsx"][:900], "damaged"),
        (zip_of("word/document.xml"), "not a workbook"),
        (workbook(((1, 1), [])), "empty"),
    ],
    ids=["empty", "binary", "header", "quote", "last quote", "truncated", "zip", "blank book"],
)
def test_what_cannot_be_read_is_refused_with_the_cause(read, content, words):
    with pytest.raises(ValueError, match=words):
        read(content)


@pytest.mark.parametrize("stray", ["AU1048576", "XFD900000"])
def test_a_stray_cell_costs_no_memory(read, stray):
    book = openpyxl.load_workbook(io.BytesIO(workbook(((3, 2), [*NUMBERS, [None, 4, 1, 4]]))))
    book.active[stray] = "stray"
    book.active.merge_cells("B5:B6")
    book.active.row_dimensions[4].hidden = True
    book.save(saved := io.BytesIO())
    tracemalloc.start()
    analysis = read(saved.getvalue())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30e6
    assert studies_of(analysis) == [*EXPECTED, ["007", 4, 0.5]]
    assert analysis.reading.table.frame.iloc[-1, -1] == "stray"
    assert "hidden" in analysis.results.method[0]


def test_limits(read, monkeypatch):
    monkeypatch.setattr(package, "MOST_SHEET_CELLS", 50)
    with pytest.raises(ValueError, match="spans over 50 cells"):
        read(WAYS["xlsx"])
    monkeypatch.setattr(package, "MOST_UNPACKED_BYTES", 1000)
    with pytest.raises(ValueError, match="Unpacked"):
        read(WAYS["xlsx"])
    monkeypatch.setattr(loading, "MOST_FILE_BYTES", 10)
    with pytest.raises(ValueError, match="larger than the limit"):
        read(text())


@pytest.mark.parametrize("suffix, kind", [("xls", "MS Excel 97"), ("ods", "calc8")])
def test_a_hidden_row_is_not_pooled(read, calc, tmp_path, suffix, kind):
    rows = [["Title"], [], [], ["yi", "vi"], [1, 1], [50, 1], [3, 1]]
    book = openpyxl.load_workbook(io.BytesIO(workbook(((2, 2), rows))))
    book.active.row_dimensions[7].hidden = True
    book.save(tmp_path / "book.xlsx")
    calc.open((tmp_path / "book.xlsx").as_uri())
    calc.save((tmp_path / f"book.{suffix}").as_uri(), kind)
    for name in ("book.xlsx", f"book.{suffix}"):
        assert read((tmp_path / name).read_bytes()).pooled.table.effect[0] == 2


def test_another_sheet_of_studies_is_named(read):
    analysis = read(workbook(((1, 1), NUMBERS), ((1, 1), [["Notes"]]), ((1, 1), NUMBERS)))
    assert ("Sheet", "Sheet. Not read, but with studies too: 'Sheet2'") in what_was_read(analysis)


def test_a_row_may_leave_out_its_empty_notes(read):
    analysis = read("study,yi,vi,notes\nA,1,1,pilot\nB,2,1\nC,3,\nD,4,1\n")
    assert analysis.results.effect.dropna().tolist() == [1, 2, 4]
