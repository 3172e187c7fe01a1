"""The lesson sheets in real Calc, with the add-in and without, against scipy."""

import io
from math import exp, inf, sqrt

import openpyxl
import pytest
from scipy import integrate, stats

from lrstar.files.archive import unzipped
from lrstar_templates.butterfly.wingspans import MOST_WINGSPANS
from tests.support.books import built, filled, stored_values
from tests.support.comparing import near

BUTTERFLY, PAPER = "butterfly-key.xlsx", "table1.xlsx"
DATA = {"mean_h1": 23, "mean_h0": 20, "sigma": 4, "sample_size": 9, "sample_mean": 22}
H1, H0 = stats.norm(23, 4 / 3), stats.norm(20, 4 / 3)


class Lesson:
    def __init__(self, calc):
        self.calc = calc

    def __getitem__(self, address):
        return self.calc.get(address)[0][0]

    def type(self, **values):
        for name, value in values.items():
            self.calc.put(name, [[value]])

    def filled(self, address):
        return list(filled(self.calc.get(address)).values())

    def errors(self):
        return [
            (title, place)
            for title, rows in self.calc.sheets().items()
            for place, cell in filled(rows).items()
            if isinstance(cell, dict)
        ]


@pytest.fixture(params=[("calc", "calc"), ("standalone", "bare_calc")], ids=lambda each: each[0])
def opened(request, tmp_path):
    edition, fixture = request.param
    calc = request.getfixturevalue(fixture)

    def opening(name, **inputs):
        (tmp_path / name).write_bytes(built(name, edition))
        calc.open((tmp_path / name).as_uri())
        book = Lesson(calc)
        book.type(**inputs)
        return book

    return opening


def test_made_up_wingspans_follow_the_mean_and_n(opened):
    book = opened(BUTTERFLY, **DATA)
    wingspans = book.filled("Wingspans!D7:D66")
    assert (len(wingspans), sum(wingspans) / 9) == pytest.approx((9, 22))
    ratios = [book[name] for name in ("ratio_by_sum", "ratio_by_mean", "ratio_of_wingspans")]
    assert ratios == near([H1.pdf(22) / H0.pdf(22)] * 3, 1e-9)
    book.type(sample_size=MOST_WINGSPANS + 4)
    assert book["ratio_by_sum"] == ""
    assert book["ratio_by_mean"] == pytest.approx(stats.norm.pdf(2) / stats.norm.pdf(4))
    assert "only the closed form" in book["wingspan_source"]


def test_ones_own_wingspans_replace_them_gaps_and_all(opened):
    book = opened(BUTTERFLY, **DATA)
    book.calc.put("Wingspans!C7:C10", [[19.5], [""], [26], [24.25]])
    own = [19.5, 26, 24.25]
    expected = (stats.norm.pdf(own, 23, 4) / stats.norm.pdf(own, 20, 4)).prod()
    assert [book["ratio_by_sum"], book["ratio_by_mean"]] == near([expected] * 2, 1e-9)
    book.calc.put("Wingspans!C8", [["21 mm"]])
    assert (book["ratio_by_sum"], book["ratio_by_mean"]) == ("", "")
    assert "not a number" in book["wingspan_source"]


def test_the_odds_and_the_marked_heights(opened):
    book = opened(BUTTERFLY, **DATA, prior_h1=0.2)
    assert book["odds_after"] == pytest.approx(0.2 * H1.pdf(22) / (0.8 * H0.pdf(22)))
    assert book.filled("Chart data!I5:I6") == near([H1.pdf(22), H0.pdf(22)], 1e-9)


def test_the_break_even_line_stays_on_the_map(opened):
    book = opened(BUTTERFLY)
    for mean, size in ((9.1, 16), (8.5, 16), (6, 16), (11, 400)):
        book.type(sample_mean=mean, sample_size=size)
        under_h1, under_h0 = stats.norm.logpdf(mean, [7, 10], 3 / sqrt(size))
        losses, odds = book.filled("Map!C5:O5"), book.filled("Map!B6:B16")
        decisions = book.calc.get("Map!C6:O16")
        assert decisions == [
            ["H1" if exp(under_h1 - under_h0) * each * loss > 1 + 1e-9 else "H0" for loss in losses]
            for each in odds
        ]
        assert (decisions[5][4], decisions[5][8]) == ("H0", "H1")


@pytest.mark.parametrize(("side", "h1", "h2"), [("less", 8.7, 11.3), ("greater", 11.3, 8.7)])
def test_the_mirror_image(opened, side, h1, h2):
    book = opened(PAPER, sample_mean=11.3, side=side)
    heights = stats.norm.pdf(11.3, [h1, h2], 0.75)
    assert book.filled("Chart data!I5:I6") == near(list(heights), 1e-9)
    ratios = [book["lrstar_by_hand"], book["lrstar_in_one_step"]]
    assert ratios == near([heights[0] / heights[1]] * 2, 1e-9)


def moments(of, sampling):
    def expected(function):
        halves = ((-inf, 0), (0, inf))
        return sum(integrate.quad(lambda x: function(x) * sampling.pdf(x), *h)[0] for h in halves)

    mean = expected(of)
    return mean, expected(lambda x: (of(x) - mean) ** 2)


@pytest.mark.parametrize(("truth", "mean"), [("H1", -0.5), ("H2", 0.5)])
def test_the_moments_as_n_grows_are_those_found_by_integration(opened, truth, mean):
    book = opened(PAPER, true_hypothesis=truth, true_distance=0.5, true_sigma=2)
    size, *shown = book.filled("As n grows!B14:L14")
    sampling = stats.norm(mean, 2 / sqrt(size))

    def log_ratio(x, distance):
        return -((x + distance) ** 2 - (x - distance) ** 2) / (2 * 4 / size)

    fixed = moments(lambda x: log_ratio(x, 0.5), sampling)
    star = moments(lambda x: log_ratio(x, abs(x)), sampling)
    unsigned = moments(lambda x: abs(log_ratio(x, abs(x))), sampling)
    assert shown == near([*fixed, fixed[0] / size, *star, star[0] / size, *unsigned], 1e-6)


ON_DATA = ("Solution!C6:C13", "Solution!C23:C25", "Wingspans!D7:H9", "Map!C5:O16", "Map!Q6:Q18")
ON_STUDY = ("Your study!F5:F13", "Mirror image!C5:C12", "Chart data!C5:E45")
WAITING = {
    BUTTERFLY: {
        **dict.fromkeys(DATA, (*ON_DATA, "Chart data!C5:E45", "Solution!C33:D34")),
        "prior_h1": ("Solution!C16:C18", "threshold", "decision", "bayes_cutoff"),
        **dict.fromkeys(("loss_i", "loss_ii"), ("Solution!C23:C25", "threshold", "bayes_cutoff")),
        "alpha": ("Solution!C33:D33", "Solution!F33"),
    },
    PAPER: {
        **dict.fromkeys(
            ("sample_mean", "dividing_value", "sigma", "sample_size", "side"), ON_STUDY
        ),
        **dict.fromkeys(("prior_h1", "loss_i", "loss_ii"), ON_STUDY[:1]),
        **dict.fromkeys(
            ("true_hypothesis", "true_distance", "true_sigma"), ("As n grows!C10:L19",)
        ),
        "good_evidence": ("How often it misleads!C7:I22",),
    },
}


@pytest.mark.parametrize("name", WAITING)
def test_a_cleared_input_blanks_what_needs_it_and_shows_no_error(opened, name):
    book = opened(name)
    for cell, addresses in WAITING[name].items():
        typed, before = book[cell], [book.filled(each) for each in addresses]
        book.calc.clear(cell)
        left = {value for each in addresses for value in book.filled(each)}
        assert left <= {"Their mean, x̄", "The factor"}, cell
        assert book.errors() == [], cell
        book.type(**{cell: typed})
        assert [book.filled(each) for each in addresses] == near(before, 1e-9, 1e-12)
        assert all(before)


@pytest.mark.parametrize("name", [BUTTERFLY, PAPER])
def test_chart_data_is_hidden_and_still_charted(name):
    content = built(name, "standalone")
    assert openpyxl.load_workbook(io.BytesIO(content))["Chart data"].sheet_state == "hidden"
    drawn = [xml for part, xml in unzipped(content).items() if "charts/chart" in part]
    from_hidden = [xml for xml in drawn if b"Chart data" in xml]
    assert from_hidden
    assert not any(b'plotVisOnly val="1"' in xml for xml in from_hidden)


def test_no_lesson_calls_an_lrstar_strong():
    for title, cells in stored_values(PAPER, "standalone").items():
        assert "strong" not in str(cells).lower(), title
