"""What studies.xlsx shows in real Calc for sound tables, awkward ones and those it cannot pool."""

import csv
import io
from math import exp, log, sqrt

import openpyxl
import pytest
import xlsxwriter
from scipy import stats
from xlsxwriter.utility import xl_rowcol_to_cell

from lrstar_templates.studies import forest
from lrstar_templates.studies.tables import FIRST_ROW, LISTINGS, POOLED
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


def result(name, number, listings=LISTINGS):
    """The address of a result, counting from 1."""
    listing = next(each for each in listings if name in each.names)
    return f"{listing.title}!{listing.letter(name)}{FIRST_ROW + number - 1}"


def column(book, name, rows, listings=LISTINGS):
    return [book[result(name, number, listings)] for number in range(1, 1 + rows)]


def charted(book, columns):
    """Of the rows that the chart draws."""
    rows = book.calc.get(f"Calculation!A{forest.FIRST}:Z{forest.LAST}")
    return [[row[ord(each) - ord("A")] for each in columns] for row in rows if row[14] >= 0]


def batch(run, folder, rows, *options):
    with (folder / "table.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    return run("batch", "table.csv", "-o", "results.csv", *options)


FOUR_STUDIES = [
    ["study", "estimate", "se"],
    *([name, effect, 0.5] for name, effect in (("Ash", 1), ("Bay", 2), ("Elm", 4), ("Fir", 7))),
]


@pytest.mark.parametrize("error", ["=1/0", "=NA()"])
def test_an_error_cell_costs_only_its_own_row(pasted, error):
    book = pasted(FOUR_STUDIES)
    book.calc.type("Studies!B3", error)
    assert column(book, "effect", 4) == [1, "", 4, 7]
    assert "an error" in book[result("status", 2)]
    assert (book["common_studies"], book["common_effect"]) == near((3, 4), 1e-12)
    assert "3 of 4 have results" in book["reading"]
    assert len(book.errors()) == 1  # the one that was pasted


def test_errors_in_names_do_not_make_one_study_of_two(pasted):
    book = pasted(FOUR_STUDIES)
    book.calc.type("Studies!A2:A3", "=NA()")
    assert (book["common_studies"], book["common_effect"]) == near((4, 3.5), 1e-12)
    assert book[result("study", 2)] == "an error in row 3"


@pytest.mark.parametrize(("header", "by"), [("outcome", ""), ("region", "region")])
def test_several_outcomes_or_groups_keep_each_rows_results(pasted, header, by):
    groups = [header, "first", "first", "second", "second"]
    names = ["study", "Ash", "Bay", "Ash", "Bay"]
    rows = zip(names, FOUR_STUDIES, groups, strict=True)
    book = pasted([[name, *row[1:], group] for name, row, group in rows])
    book.type(setting_by=by)
    assert column(book, "effect", 4) == [1, 2, 4, 7]
    assert column(book, "pool_name", 5, [POOLED]) == [*groups[1:], ""]
    assert column(book, "result", 4, [POOLED]) == near([1.5, 1.5, 5.5, 5.5], 1e-12)
    assert book["common_effect"] == ""  # not the first group's, as if it were the whole
    assert charted(book, "L") == near([[1], [2], [1.5], [1.5]], 1e-12)  # nor a chart of both
    book.type(pool_to_show=2)
    assert book["Overview!F5"] == book["Chart!A1"] == "No. 2 of 2: second"
    assert book["Overview!G9"] == near(5.5, 1e-12)
    assert charted(book, "L") == near([[4], [7], [5.5], [5.5]], 1e-12)
    assert book.errors() == []


def test_the_first_table_pasted_is_shown_on_its_own_scale(pasted):
    book = pasted(
        [["study", "OR", "lower", "upper"], ["Ash", 0.5, 0.25, 1], ["Bay", 0.5, 0.1, 2.5]]
    )
    assert book["common_estimate"] == pytest.approx(0.5)
    assert "odds ratio" in book["reading"]


def test_a_question_of_three_lines_is_shown_whole(pasted, fits, run, tmp_path):
    headers = ["study", "mean1", "sd1", "n1", "mean2"]
    headers += [f"Made-up remark of the second reviewer, part {each}" for each in range(35)]
    rows = [headers, *([name, 5, 1, 20, 6, *range(2, 37)] for name in ("Ash", "Bay"))]
    book = pasted(rows)
    reading, asked = book["reading"], batch(run, tmp_path, rows).stderr
    assert len(asked.splitlines()) == 3
    assert " ".join(asked.split()).endswith(reading.removeprefix("✗ "))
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
    method = book[result("method", 3)]
    assert method.endswith("so not pooled")
    assert fits(result("method", 3), method)


LOG_ODDS = [
    ["yi", "vi", "measure", "author", "year"],
    [-0.9, 0.3, "OR", "Ash", 2001],
    [-0.2, 0.05, "OR", "Bay", 2004],
    [-1.4, 0.1, "OR", "Elm", 2009],
]
HAZARDS = [
    ["HR", "lower", "upper", "Trial", "Year"],
    [0.5, 0.25, 1, "Ash", 2001],
    [0.8, 0.64, 1, "Bay", 2004],
    [2, 0.5, 8, "Elm", 2009],
]


@pytest.mark.parametrize("rows", [LOG_ODDS, HAZARDS])
def test_the_sheets_say_what_the_command_says(pasted, run, tmp_path, rows):
    book = pasted(rows)
    book.type(setting_mu1=0.5, setting_mu2=0.9)
    printed = batch(run, tmp_path, rows, "--mu1", 0.5, "--mu2", 0.9, "--side", "less").stdout
    summary = " ".join(cell for row in book.calc.get("Summary!A4:B403") for cell in row)
    assert "How firm is it?" in summary
    assert summary.split() == printed.partition("Wrote")[0].split()
    with (tmp_path / "results.csv").open(encoding="utf-8-sig") as file:
        written = list(csv.DictReader(file))
    for name in ("result", "result_lower", "result_upper", "lrstar", "lr12", "posterior"):
        assert column(book, name, 3) == near([float(row[name]) for row in written], 1e-12)
    assert column(book, "study", 4) == ["Ash 2001", "Bay 2004", "Elm 2009", ""]


def test_logs_are_shown_as_logs_until_their_scale_is_set(pasted):
    book = pasted(LOG_ODDS)
    weights = [1 / row[1] for row in LOG_ODDS[1:]]
    mean = sum(row[0] / row[1] for row in LOG_ODDS[1:]) / sum(weights)
    assert book["common_estimate"] == near(mean, 1e-12)
    book.type(setting_scale="log-ratio")
    reach = stats.norm.ppf(0.975) / sqrt(sum(weights))
    shown = [book[f"common_{name}"] for name in ("estimate", "result_lower", "result_upper")]
    assert shown == near([exp(mean), exp(mean - reach), exp(mean + reach)], 1e-12)
    shares = [each / sum(weights) for each in weights]
    assert column(book, "weight_common", 3) == near(shares, 1e-12)


def test_ratios_are_charted_on_a_log_axis_that_is_labelled_in_ratios(pasted):
    book = pasted(HAZARDS)
    assert charted(book, "ST")[0] == ["Ash 2001", "0.50 (0.25 to 1.00)"]
    rows = book.calc.get(f"Calculation!M{forest.TICKS[0]}:O{forest.TICKS[-1]}")
    ticks = {label: place for label, place, height in rows if height == 0}
    assert {"0.5", "1", "2", "5"} <= set(ticks)
    assert (ticks["5"] - ticks["1"]) / (ticks["2"] - ticks["1"]) == near(log(5) / log(2), 1e-9)
    place, _, above = charted(book, "PQR")[0]
    assert [place, place + above] == near([ticks["0.5"], ticks["1"]], 1e-9)
    assert book["Calculation!M2"] == near(ticks["1"], 1e-9)  # the line at c


def test_title_and_blank_rows_leave_no_gaps(pasted):
    header, first, *others = FOUR_STUDIES
    book = pasted([["Made-up studies", "", ""], [""] * 3, header, first, [""] * 3, *others])
    assert column(book, "sheet_row", 5) == [4, 6, 7, 8, ""]
    assert column(book, "result", 5) == [1, 2, 4, 7, ""]


def test_test_statistics_have_evidence_though_nothing_is_pooled(pasted):
    book = pasted([["study", "z"], ["Ash", -2], ["Bay", -1]])
    assert column(book, "p_one_sided", 2) == near([*stats.norm.cdf([-2, -1])], 1e-12)
    assert "not pooled" in book["reading"]
    assert (book["table_problem"], charted(book, "L"), book.errors()) == ("", [], [])


def test_a_ratio_too_large_for_a_cell_is_shown_as_a_power(pasted):
    book = pasted([["study", "estimate", "se"], ["Ash", -30, 1], ["Bay", -1, 1]])
    assert book[result("lrstar", 1)] == f"10^{2 * 30**2 / log(10):.1f}"


def test_the_first_releases_names_keep_their_meanings(pasted):
    book = pasted(FOUR_STUDIES)
    book.type(setting_c=4, setting_mu1=3.5, setting_mu2=3, setting_prior_h1=0.2)
    # The mean is 3.5 with an SE of 0.25: two SEs from c, and two from mu2.
    expected = {
        "studies": 4,
        "effect": 3.5,
        "effect_se": 0.25,
        "estimate": 3.5,
        "h1_star": "effect below 4",
        "lrstar": exp(8),
        "p_one_sided": stats.norm.cdf(-2),
        "posterior_star": exp(8) / (exp(8) + 4),
        "decision_star": "below 4",
        "lr12": exp(2),
        "evidence": "weak for 3.5 over 3",
        "posterior": exp(2) / (exp(2) + 4),
        "decision": "H1",
    }
    assert {name: book[f"common_{name}"] for name in expected} == near(expected, 1e-12)
    assert all(book[f"random_{name}"] != "" for name in expected)
    others = ("pooled_rows", "first_method", "pooling_problem", "table_problem")
    assert [book[name] for name in others] == [3, "effect, from its SE", "", ""]
