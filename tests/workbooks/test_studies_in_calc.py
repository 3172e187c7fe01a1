"""What studies.xlsx shows in real Calc for tables that are awkward or cannot be pooled."""

import io

import openpyxl
import pytest
import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from lrstar_templates.studies.tables import result
from tests.support.books import built
from tests.support.comparing import near
from tests.workbooks.test_in_calc import Opened


@pytest.fixture
def pasted(calc, tmp_path):
    def paste(rows):
        book = Opened(calc, tmp_path, built("studies.xlsx", "calc"))
        calc.clear("Studies!A1:G9")
        calc.put(f"Studies!A1:{xl_rowcol_to_cell(len(rows) - 1, len(rows[0]) - 1)}", rows)
        return book

    return paste


@pytest.fixture
def fits(calc, tmp_path):
    """Whether Calc, left to choose the height, fits the text in the room that the cell has."""
    workbook = openpyxl.load_workbook(io.BytesIO(built("studies.xlsx", "calc")))

    def check(address, text):
        title, _, corner = address.partition("!")
        sheet, cell = workbook[title], workbook[title][corner]
        last = max([cell.column, *(each.max_col for each in sheet.merged_cells if corner in each)])
        width = sum(
            each.width * len(range(max(each.min, cell.column), min(each.max, last) + 1))
            for each in sheet.column_dimensions.values()
        )
        style = {"font_size": cell.font.sz, "indent": int(cell.alignment.indent), "text_wrap": True}
        with xlsxwriter.Workbook(tmp_path / "trial.xlsx") as trial:
            trial.add_worksheet().set_column(0, 0, width - 1, trial.add_format(style))
        calc.open((tmp_path / "trial.xlsx").as_uri())
        calc.put("A1", [[text]])
        calc.save((tmp_path / "fitted.xlsx").as_uri(), "Calc MS Excel 2007 XML")
        needed = openpyxl.load_workbook(tmp_path / "fitted.xlsx").active.row_dimensions[1].height
        assert needed > 2 * cell.font.sz, "the text is too short to be a trial"
        room = sheet.row_dimensions[cell.row].height or sheet.sheet_format.defaultRowHeight
        return needed <= (room if cell.alignment.wrap_text else 1.5 * cell.font.sz)

    return check


def column(book, name, rows):
    return [book[result(name, row)] for row in range(2, 2 + rows)]


FOUR_STUDIES = [
    ["study", "estimate", "se"],
    *([name, effect, 0.5] for name, effect in (("Ash", 1), ("Bay", 2), ("Elm", 4), ("Fir", 7))),
]


@pytest.mark.parametrize("error", ["=1/0", "=NA()"])
def test_an_error_cell_costs_only_its_own_row(pasted, error):
    book = pasted(FOUR_STUDIES)
    book.calc.type("Studies!B3", error)
    assert column(book, "effect", 4) == [1, "", 4, 7]
    assert "an error" in book[result("status", 3)]
    assert (book["common_studies"], book["common_effect"]) == near((3, 4), 1e-12)
    assert "1 row(s) lack results" in book["reading"]
    assert len(book.errors()) == 1  # the one that was pasted


def test_errors_in_names_do_not_make_one_study_of_two(pasted):
    book = pasted(FOUR_STUDIES)
    book.calc.type("Studies!A2:A3", "=NA()")
    assert (book["common_studies"], book["common_effect"]) == near((4, 3.5), 1e-12)
    assert book["Results!A3"] == "an error in row 3"


@pytest.mark.parametrize(("header", "by"), [("outcome", ""), ("region", "region")])
def test_several_outcomes_or_groups_keep_each_rows_results(pasted, header, by):
    groups = [header, "first", "first", "second", "second"]
    names = ["study", "Ash", "Bay", "Ash", "Bay"]
    rows = zip(names, FOUR_STUDIES, groups, strict=True)
    book = pasted([[name, *row[1:], group] for name, row, group in rows])
    book.type(setting_by=by)
    assert column(book, "effect", 4) == [1, 2, 4, 7]
    assert "several outcomes or groups" in book["reading"]
    assert book["common_effect"] == ""  # not the first group's, as if it were the whole
    assert book.calc.get("Calculation!B10:B51") == [[0]] * 42  # nor a chart that mixes them
    assert book.errors() == []


def test_the_first_table_pasted_is_shown_on_its_own_scale(pasted):
    book = pasted(
        [["study", "OR", "lower", "upper"], ["Ash", 0.5, 0.25, 1], ["Bay", 0.5, 0.1, 2.5]]
    )
    assert book["common_estimate"] == pytest.approx(0.5)
    assert "odds ratio" in book["reading"]


def test_a_question_of_three_lines_is_shown_whole(pasted, fits):
    headers = ["study", "mean1", "sd1", "n1", "mean2"]
    headers += [f"Made-up remark of the second reviewer, part {each}" for each in range(35)]
    rows = [headers, *([name, 5, 1, 20, 6, *range(2, 37)] for name in ("Ash", "Bay"))]
    book = pasted(rows)
    reading, lines = book["reading"], book.calc.get("Calculation!B70:B72")
    assert reading == " ".join(["✗", *(line for (line,) in lines)])
    assert fits("Overview!B4", reading)


def test_a_long_question_is_shown_whole(pasted, fits):
    ratio, se = "Adjusted estimate of the primary analysis (OR)", "Standard error"
    rows = [["study", ratio, se], ["Ash", 0.5, 0.2], ["Bay", 2.0, 0.2]]
    book = pasted(rows)
    book.type(setting_columns=f"estimate={ratio}")
    reading = book["reading"]
    assert reading.endswith("(--scale log-ratio).")
    assert fits("Overview!B4", reading)


def test_the_reason_for_not_pooling_is_shown_whole(pasted, fits):
    names = [f"Made-up collaborative trial of the {each} counties, 2019" for each in "NESW"]
    rows = [[name, 0.5, 0.2] for name in names * 2]
    reading = pasted([["study", "estimate", "se"], *rows, ["Ash", 1, "none"]])["reading"]
    assert "not pooled" in reading
    assert reading.endswith("if the rows are independent.")
    assert fits("Overview!B4", reading)


def test_a_row_that_is_not_pooled_says_so_in_full(pasted, fits):
    rows = [["Ash", 0, 20, 5, 20], ["Bay", 0, 30, 6, 30], ["Total", 0, 50, 11, 50]]
    book = pasted([["study", "events1", "n1", "events2", "n2"], *rows])
    method = book[result("method", 4)]
    assert method.endswith("so not pooled")
    assert fits(result("method", 4), method)
