"""What `lrstar batch` shows of made-up studies: in sheets, charts, CSV and the terminal."""

import csv
import datetime as dt
import io
import re
import sys
import zipfile
from xml.etree import ElementTree

import mpmath as mp
import openpyxl
import pytest
import xlsxwriter

from lrstar_addin import cli
from tests.support.comparing import near

RATIOS = {"Ash & Elm": (0.6, 0.2), "<Oak>": (1.7, 0.35), "Yew": (0.45, 0.5)}  # OR, SE of its log
ODDS = "study,or,se_log_or\n" + "".join(f"{name},{x},{se}\n" for name, (x, se) in RATIOS.items())
REACH = mp.sqrt(2) * mp.erfinv(0.95)  # in SEs, to the end of a 95% interval


@pytest.fixture
def batch(tmp_path):
    """Takes CSV, or rows for a workbook. Gives the output's path."""

    def command(table, output, *options):
        source = tmp_path / ("in.csv" if isinstance(table, str) else "in.xlsx")
        if isinstance(table, str):
            source.write_text(table, "utf-8")
        else:
            save_rows(table, source)
        saving = ["-o", str(tmp_path / output)] if output else []
        with pytest.raises(SystemExit, match=r"^0$"):
            cli.lrstar.main(["batch", str(source), *saving, *options], standalone_mode=False)
        return output and tmp_path / output

    return command


def save_rows(rows, path):
    patterns = {
        dt.date: "yyyy-mm-dd",
        dt.datetime: "yyyy-mm-dd hh:mm",
        dt.time: "hh:mm",
        dt.timedelta: "[h]:mm",
    }
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                style = book.add_format({"num_format": patterns.get(type(cell), "General")})
                sheet.write(row, column, cell, style)


def columns_of(path, title="Results"):
    return {head.value: cells for head, *cells in openpyxl.load_workbook(path)[title].columns}


def values(cells):
    return [cell.value for cell in cells]


def csv_columns(path, separator=","):
    rows = csv.reader(io.StringIO(path.read_bytes().decode("utf-8-sig"), ""), delimiter=separator)
    return {head: cells for head, *cells in zip(*rows, strict=True)}


def common_effect(studies):
    weights = [1 / mp.mpf(se) ** 2 for _, se in studies]
    return mp.fdot(weights, [y for y, _ in studies]) / sum(weights), 1 / mp.sqrt(sum(weights))


LOGS = [(mp.log(ratio), se) for ratio, se in RATIOS.values()]


def test_each_result_stands_under_its_heading_in_a_format_that_shows_it(batch):
    path = batch(ODDS, "out.xlsx")
    results, pooled = columns_of(path), columns_of(path, "Pooled")
    assert values(results["study"]) == list(RATIOS)
    assert values(results["effect"]) == near([float(y) for y, _ in LOGS])
    assert values(results["p_one_sided"]) == near([float(mp.ncdf(y / se)) for y, se in LOGS])
    assert [pooled["effect"][0].value, pooled["effect_se"][0].value] == near(
        list(map(float, common_effect(LOGS)))
    )
    assert pooled["studies"][0].value == 3
    assert results["or"][0].number_format == "General"
    assert results["effect"][0].number_format == "#,##0.000"
    assert results["p_one_sided"][0].number_format.endswith(";0.0000")
    assert pooled["i2"][0].number_format == "0%"


def test_a_reader_that_trusts_the_stated_size_gets_every_cell_and_so_does_the_filter(batch):
    path = batch(ODDS, "out.xlsx")
    sheet = openpyxl.load_workbook(path)["Results"]
    stated = openpyxl.load_workbook(io.BytesIO(path.read_bytes()), read_only=True)["Results"]
    assert stated.calculate_dimension() == sheet.auto_filter.ref == sheet.dimensions
    assert sheet.max_row == 4


@pytest.mark.parametrize(
    "size, pattern",
    [(0.0099, "0.00E+00"), (0.01, "#,##0.000"), (-9_999_999, "#,##0.000"), (1e7, "0.00E+00")],
)
def test_effects_in_small_or_large_units_keep_their_digits(batch, size, pattern):
    table = f"study,estimate,se\nA,0,{abs(size)}\nB,0,{abs(size)}\nC,{size},{abs(size)}\n"
    results = columns_of(batch(table, "out.xlsx"))
    assert {results[name][2].number_format for name in ("effect", "effect_se")} == {pattern}
    assert results["statistic"][2].number_format == "#,##0.00"


@pytest.mark.parametrize(
    "table, notes",
    [
        (
            "z,note\n1.50,12\n2,-0.25\n3,007\n4,1.10\n5,1234567890123456\n",
            [12, -0.25, "007", "1.10", "1234567890123456"],
        ),
        ("z;note\n1,50;12\n2;1.205\n3;0\n4;\n5;x\n", [12, "1.205", 0, None, "x"]),
    ],
)
def test_typed_numbers_become_numbers_only_where_nothing_is_lost(batch, table, notes):
    results = columns_of(batch(table, "out.xlsx"))
    assert (values(results["z"]), values(results["note"])) == ([1.5, 2, 3, 4, 5], notes)


NOTES = [
    dt.date(2024, 2, 29),
    dt.datetime(1999, 12, 31, 18, 30),
    dt.time(6, 15),
    dt.timedelta(hours=30),
    True,
    2.5,
    3,
    "R&D <b>",
]
NOTED = [["z", "note", "seen"], *([1.5, note, dt.datetime(2020, 3, 1, 12)] for note in NOTES)]


def test_dates_and_other_cells_of_a_workbook_come_back_as_they_were(batch):
    results = columns_of(batch(NOTED, "out.xlsx"))
    assert values(results["note"]) == [dt.datetime(2024, 2, 29), *NOTES[1:]]
    assert set(values(results["seen"])) == {dt.datetime(2020, 3, 1, 12)}
    patterns = [cell.number_format for cell in results["note"]]
    assert patterns[:4] == ["yyyy-mm-dd", "yyyy-mm-dd hh:mm", "hh:mm:ss", "[h]:mm:ss"]
    assert set(patterns[4:]) == {"General"}
    assert not any(cell.font.bold for cell in results["note"])


def test_columns_are_wide_enough_to_read(batch):
    """Excel shows #### for a number or a date that does not fit."""
    name = "A study with a rather long name"
    rows = [["study", "z", "on"], [name, -1.5, dt.datetime(2024, 1, 2, 3, 4)]]
    sheet = openpyxl.load_workbook(batch([*rows, ["B", 2]], "out.xlsx"))["Results"]
    widths = {
        sheet.cell(1, column).value: each.width
        for each in sheet.column_dimensions.values()
        for column in range(each.min, each.max + 1)
    }
    assert all(len(heading) + 2 < width < 40 for heading, width in widths.items())
    assert widths["study"] > len(name)
    assert widths["lrstar"] > len("9,999.999")
    assert widths["on"] > len("2024-01-02 03:04")


def test_cells_of_a_workbook_read_plainly_in_csv(batch):
    notes = csv_columns(batch([*NOTED, [1.5, None], [1.5, "@A1"]], "out.csv"))["note"]
    assert notes[:3] == ["2024-02-29", "1999-12-31 18:30:00", "06:15:00"]
    assert notes[4:] == ["TRUE", "2.5", "3", "R&D <b>", "", "'@A1"]


@pytest.mark.parametrize(
    "table, separator, effects",
    [
        ("estimate,se\n-0.25,2\n1.5,0\n", ",", ["-0.25", ""]),
        ("estimate;se\n-0,25;2\n1,5;0\n", ";", ["-0,25", ""]),
        ("estimate;se\n-0.25;2\n", ";", ["-0.25"]),
        ("estimate;se\n-1;4\n", ";", ["-1"]),
        ("estimate,se\n-1,4\n", ",", ["-1"]),
    ],
)
def test_csv_has_the_decimal_mark_of_its_source(batch, table, separator, effects):
    results = csv_columns(batch(table, "out.csv"), separator)
    assert results["effect"] == effects
    comma = separator == ";" and "." not in table
    assert results["statistic"][0][:4] == ("-0," if comma else "-0.") + (
        "2" if "4" in table else "1"
    )


def test_a_workbook_with_decimal_commas_gives_them_in_csv(batch):
    rows = [["estimate", "se", "note"], ["0,25", "0,5", 2.5], ["0,75", "0,5", "x"]]
    results = csv_columns(batch(rows, "out.csv"))
    assert (results["effect"], results["note"]) == (["0,25", "0,75"], ["2,5", "x"])


def forest(path, title="Forest"):
    """What the chart draws beside each row's name, found by following its references."""
    sheet = openpyxl.load_workbook(path)[title]
    with zipfile.ZipFile(path) as parts:
        charts = [parts.read(name) for name in parts.namelist() if "charts/chart" in name]
    own = re.compile(f"<c:f>'?{title}'?!".encode())
    chart = ElementTree.XML(next(filter(own.search, charts)))

    def cells(series, part):
        reference = series.findtext(f".//{{*}}{part}//{{*}}f")
        found = sheet[reference.partition("!")[2].replace("$", "")]
        return [row[0].value for row in found] if isinstance(found, tuple) else [found.value]

    across, up = (
        {
            part.tag.partition("}")[2]: float(part.get("val"))
            for part in scaling[::-1]
            if not part.tag.endswith("orientation")
        }
        for scaling in chart.iterfind(".//{*}scaling")
    )
    anchor = sheet._charts[0].anchor
    first, spanned = anchor._from.row, anchor.to.row - anchor._from.row
    share = float(chart.find(".//{*}plotArea/{*}layout//{*}h").get("val"))
    assert (anchor._from.rowOff, anchor.to.rowOff, up["min"]) == (0, 0, 0)
    bars, lines = {}, []
    for series in chart.iterfind(".//{*}ser"):
        x, y = cells(series, "xVal"), cells(series, "yVal")
        if series.find("{*}errBars") is None:
            assert y == [0, up["max"]]
            lines.append(x)
            continue
        marker = series.find(".//{*}symbol").get("val")
        whiskers = zip(y, x, cells(series, "minus"), cells(series, "plus"), strict=True)
        for height, centre, minus, plus in whiskers:
            row, within = divmod(first + (1 - height / up["max"]) * share * spanned, 1)
            assert within == pytest.approx(0.5)
            assert row not in bars
            bars[row] = [marker, centre - minus, centre, centre + plus]
    rows, numbers, group = {}, {}, ""
    for row, (name, _, *shown) in enumerate(sheet.iter_rows(max_col=7, values_only=True)):
        if row >= first and name and not any(shown):
            group = f"{name}, " if sheet.cell(row + 1, 1).font.bold else group
        elif row >= first and name:
            numbers[group + name] = shown
        if row in bars:
            rows[group + name] = bars[row]
    assert len(rows) == len(bars)
    return {
        "rows": rows,
        "numbers": numbers,
        "lines": lines,
        "axis": [across[name] for name in ("min", "max", "logBase") if name in across],
        "words": [*values(sheet["A"][:2]), *(each.text for each in chart.iterfind(".//{*}t"))],
    }


def ends(effect, se, back=float):
    return [float(back(effect + side * REACH * se)) for side in (-1, 0, 1)]


def bar(marker, effect, se, back=float):
    return near([marker, *ends(effect, se, back)])


def test_the_forest_draws_each_ratio_between_the_ends_of_its_interval(batch):
    chart = forest(batch(ODDS, "out.xlsx"))
    pooled = ["Common effect", "Random effects", "Prediction interval"]
    assert list(chart["rows"]) == [*RATIOS, *pooled]
    for name, (y, se) in zip(RATIOS, LOGS, strict=True):
        assert chart["rows"][name] == bar("square", y, se, mp.exp)
        lower, ratio, upper = ends(y, se, mp.exp)
        weight = float(common_effect(LOGS)[1] / se) ** 2
        assert chart["numbers"][name][:4] == near([ratio, lower, upper, weight])
    assert chart["rows"]["Common effect"] == bar("diamond", *common_effect(LOGS), mp.exp)
    for name, (_, lower, _, upper) in chart["rows"].items():
        assert chart["numbers"][name][1:3] == near([lower, upper])
    assert chart["lines"] == [[1, 1]]
    assert chart["words"][1:] == [
        "Odds ratio, with its 95% confidence interval. The dashed line is at 1.",
        "Odds ratio",
    ]


def agreeing(heading, estimate, se):
    """Six like studies, whose pooled intervals lie within their own."""
    return f"study,{heading}\n" + "".join(f"{name},{estimate},{se}\n" for name in "ABCDEF")


@pytest.mark.parametrize(
    "table, c, axis",
    [
        (agreeing("or,se_log_or", 3, 0.1), 0.3, [0.25, 4, 2]),  # 2.47 to 3.65
        (agreeing("or,se_log_or", 3, 0.1), 9, [2, 16, 2]),
        (agreeing("or,se_log_or", 3, 0.1), 0.0737, [0.0625, 4, 2]),  # 49.5 times c
        (agreeing("or,se_log_or", 3, 0.1), 0.0723, [0.01, 10, 10]),  # 50.5 times c
        (agreeing("estimate,se", 55, 10), 41, [30, 80]),  # 35.4 to 74.6
        (agreeing("estimate,se", 55, 10), -150, [-200, 100]),
    ],
)
def test_the_forests_axis_ends_at_round_numbers_around_all_that_it_draws(batch, table, c, axis):
    chart = forest(batch(table, "out.xlsx", f"--c={c}"))
    assert chart["axis"] == pytest.approx(axis)
    assert chart["lines"] == [[c, c]]


def test_each_outcome_has_its_own_forest_and_each_group_its_diamonds(batch):
    studies = {
        (outcome, site): [(base + shift, 0.2), (base + shift + 0.1, 0.3)]
        for outcome, base in (("pain", 1), ("sleep", -3))
        for site, shift in (("north", 0), ("south", 0.5))
    }
    table = "study,outcome,site,estimate,se\n" + "".join(
        f"{site} {name},{outcome},{site},{y},{se}\n"
        for (outcome, site), group in studies.items()
        for name, (y, se) in zip("AB", group, strict=True)
    )
    path = batch(table, "out.xlsx", "--by", "site")
    for title, outcome in (("Forest 1", "pain"), ("Forest 2", "sleep")):
        chart = forest(path, title)
        assert chart["words"][0] == outcome
        for site in ("north", "south"):
            group = studies[outcome, site]
            assert chart["rows"][f"site: {site}, {site} B"] == bar("square", *group[1])
            assert chart["rows"][f"site: {site}, Common effect"] == bar(
                "diamond", *common_effect(group)
            )
            assert chart["rows"][f"site: {site}, Random effects"][2] == near(
                float(common_effect(group)[0])
            )


def test_the_forest_has_no_line_where_rows_differ_in_c_and_no_row_for_a_bad_study(batch):
    chart = forest(batch("study,estimate,se,c\nA,1,2,0\nB,1,0,1\nC,2,2,5\n", "out.xlsx"))
    assert "B" not in chart["rows"]
    assert (chart["lines"], chart["rows"]["C"]) == ([], bar("square", 2, 2))


@pytest.mark.parametrize("studies, drawn", [(80, True), (81, False)])
def test_a_forest_is_drawn_up_to_eighty_studies(batch, studies, drawn):
    table = "study,site,estimate,se\n" + "".join(
        f"S{n},{'ab'[n % 2]},{n % 7},2\n" for n in range(studies)
    )
    book = openpyxl.load_workbook(batch(table, "out.xlsx", "--by", "site"))
    assert ("Forest" in book) == drawn
    assert ("only with up to 80 studies" in dict(book["Summary"].values)["Forest"]) != drawn


def test_the_forest_leaves_out_an_interval_that_no_axis_could_hold(batch):
    rows = forest(batch(ODDS + "Vast,1e300,50\nTiny,1e-300,50\n", "out.xlsx"))["rows"]
    assert rows.keys() & {*RATIOS, "Vast", "Tiny"} == RATIOS.keys()


def test_no_forest_is_drawn_where_nothing_is_pooled(batch):
    assert "Forest" not in openpyxl.load_workbook(batch(ODDS, "out.xlsx", "--pooling", "none"))


def test_the_workbook_opens_on_the_findings_and_then_what_was_read(batch):
    book = openpyxl.load_workbook(batch(ODDS, "out.xlsx"))
    assert [sheet.title for sheet in book if sheet.sheet_view.tabSelected] == ["Summary"]
    assert (book.sheetnames[0], book.active.title) == ("Results", "Summary")
    titles = [name for name, words in book.active.values if name and not words]
    assert titles[:2] == ["Pooled result", "What was read"]


def test_a_wide_table_prints_at_a_legible_size_with_its_names_on_every_page(batch):
    table = "site,study,estimate,se\nx,A,1,2\ny,B,2,2\n"
    sheet = openpyxl.load_workbook(batch(table, "out.xlsx", "--mu1=0", "--mu2=1"))["Results"]
    assert (sheet.page_setup.scale, sheet.print_title_cols) == (70, "$B:$B")


def test_a_tiny_end_of_an_interval_is_not_shown_as_zero(batch):
    results = columns_of(batch(ODDS + "Fir,0.5,5\n", "out.xlsx"))
    assert results["result_lower"][3].number_format.startswith("[<0.001]0.00E+00")


def test_each_study_is_left_out_in_turn_and_a_turned_decision_is_marked(batch):
    book = openpyxl.load_workbook(batch(ODDS, "out.xlsx", "--loss-i", "8"))
    rows = list(book["Each left out"].values)
    top = [row[0] for row in rows].index("Common effect, odds ratio")
    headings, *rows = rows[top + 1 : top + 6]
    assert [row[0] for row in rows] == ["None", *RATIOS]
    for at, row in enumerate(rows, -1):
        y, se = common_effect([each for place, each in enumerate(LOGS) if place != at])
        shown = dict(zip(headings, row, strict=True))
        assert [shown[name] for name in ("95% lower", "Result", "95% upper")] == near(
            ends(y, se, mp.exp)
        )
        is_below = -2 * y * abs(y) / se**2 > mp.log(8)
        assert shown["Decision by LR*"] == ("below 1" if is_below else "turns to above 1")
    assert {row[-1] for row in rows} == {"below 1", "turns to above 1"}


def test_of_many_outcomes_the_first_are_shown_and_the_summary_says_so(batch):
    table = "study,outcome,estimate,se\n" + "".join(
        f"{name},week {week},{y},1\n" for week in range(12) for name, y in (("A", 1), ("B", 2))
    )
    book = openpyxl.load_workbook(batch(table, "out.xlsx"))
    words = dict(book["Summary"].values)
    assert book.sheetnames[3:-1] == [f"Forest {number}" for number in range(1, 6)]
    assert "Only the first 5 outcomes" in words["Forest"]
    assert words["More"].startswith("2 more")
    assert values(book["Each left out"]["A"]).count("None") == 10
    assert book["Pooled"].max_row == 1 + 2 * 12


def test_the_terminal_shows_each_ratio_as_itself_beside_its_evidence(batch, capsys, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setenv("COLUMNS", "200")
    batch(ODDS, None, "--c", "1", "--mu1", "0.5", "--mu2", "1")
    lines = re.sub(r"\x1b\[[\d;]*m", "", capsys.readouterr().out).splitlines()
    rows = [re.split(r"\s{2,}", line.strip()) for line in lines]
    headings = next(row for row in rows if row[0] == "Study")
    for name, (ratio, se) in RATIOS.items():
        shown = dict(zip(headings, next(row for row in rows if row[0] == name), strict=True))
        y = mp.log(ratio)
        lr = mp.npdf(y, mp.log(0.5), se) / mp.npdf(y, 0, se)
        lrstar = mp.npdf(y, -abs(y), se) / mp.npdf(y, abs(y), se)
        for heading, value, digits in (
            ("Estimate", ratio, 4),
            ("LR*", lrstar, 4),
            ("p", mp.ncdf(y / se), 3),
            ("LR", lr, 4),
        ):
            number = float(shown[heading].replace(",", ""))
            assert number == pytest.approx(float(value), rel=5 * 10**-digits), heading
        assert shown["LR* says"] == ("below 1" if ratio < 1 else "above 1")
        assert shown["LR says"] == ("H1" if lr > 1 else "H0")
