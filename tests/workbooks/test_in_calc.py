"""The Calc editions, recalculated and used in real Calc."""

import re
from math import exp, sqrt

import pytest
from scipy import stats

from lrstar.files.archive import unzipped, zipped
from lrstar_templates import WORKBOOKS
from lrstar_templates.studies.pasting import MOST_STUDIES
from tests.support.books import built, filled, stored_values
from tests.support.calc import running_calc
from tests.support.comparing import near


class Opened:
    def __init__(self, calc, folder, content):
        self.calc = calc
        (folder / "book.xlsx").write_bytes(content)
        calc.open((folder / "book.xlsx").as_uri())

    def __getitem__(self, address):
        return self.calc.get(address)[0][0]

    def type(self, **values):
        for name, value in values.items():
            self.calc.put(name, [[value]])

    def errors(self):
        sheets = self.calc.sheets()
        shown = (rows for title, rows in sheets.items() if title != "Calculation")
        return [cell for rows in shown for row in rows for cell in row if isinstance(cell, dict)]


@pytest.fixture
def opened(calc, tmp_path):
    return lambda name: Opened(calc, tmp_path, built(name, "calc"))


@pytest.mark.parametrize("name", WORKBOOKS)
def test_stored_values_are_what_calc_calculates(calc, tmp_path, name):
    # With every stored value spoiled, only a real calculation can pass.
    parts = {
        part: re.sub(rb"(</f><v>)[^<]*", rb"\g<1>999", xml)
        for part, xml in unzipped(built(name, "calc")).items()
    }
    Opened(calc, tmp_path, zipped(parts))
    calc.recalculate()
    for title, rows in calc.sheets().items():
        assert filled(rows) == near(stored_values(name, "excel")[title], 1e-9, 1e-12), title


@pytest.mark.parametrize(
    ("name", "address", "value"),
    [
        ("butterfly-key.xlsx", "sample_mean", 8.4),
        ("butterfly-key.xlsx", "loss_i", 3),
        ("table1.xlsx", "good_evidence", 32),
        ("studies.xlsx", "Studies!B2", 100),
        ("studies.xlsx", "setting_measure", "smd"),
    ],
)
def test_the_first_change_after_opening_leaves_no_cell_stale(opened, name, address, value):
    book = opened(name)
    book.calc.put(address, [[value]])
    shown = book.calc.sheets()
    book.calc.recalculate()
    for title, rows in book.calc.sheets().items():
        assert filled(shown[title]) == near(filled(rows), 1e-9, 1e-12), title


def test_without_the_addin_the_top_line_says_so(tmp_path):
    with running_calc(tmp_path, with_addin=False) as calc:
        for name in WORKBOOKS:
            assert "lrstar install calc" in Opened(calc, tmp_path, built(name, "calc"))["B1"]


def test_the_butterfly_follows_its_inputs(opened):
    book = opened("butterfly-key.xlsx")
    assert book["break_even_text"] == "24.53"
    book.type(
        mean_h0=20,
        mean_h1=23,
        sigma=4,
        sample_size=9,
        sample_mean=22,
        prior_h1=0.2,
        loss_i=3,
        loss_ii=2,
    )
    h0, h1 = stats.norm(20, 4 / 3), stats.norm(23, 4 / 3)
    ratio = h1.pdf(22) / h0.pdf(22)
    posterior = ratio / (ratio + 4)
    names = (
        "ratio",
        "ratio_by_hand",
        "posterior_h1",
        "risk_h0",
        "risk_h1",
        "threshold",
        "classical_cutoff",
    )
    expected = [ratio, ratio, posterior, 2 * posterior, 3 * (1 - posterior), 6.0, h0.ppf(0.95)]
    assert [book[name] for name in names] == near(expected, 1e-9)
    assert h1.pdf(book["bayes_cutoff"]) / h0.pdf(book["bayes_cutoff"]) == pytest.approx(6)
    assert book["decision_in_words"].startswith("Keep H0")
    (losses,), odds = book.calc.get("Map!C5:O5"), book.calc.get("Map!B6:B16")
    assert book.calc.get("Map!C6:O16") == [
        ["H1" if ratio * each * loss > 1 else "H0" for loss in losses] for (each,) in odds
    ]


@pytest.mark.parametrize(
    "inputs", [{"sample_size": 10**6}, {"sample_size": 10**6, "sample_mean": 6}, {"mean_h1": 10}]
)
def test_extreme_butterflies_show_no_error(opened, inputs):
    book = opened("butterfly-key.xlsx")
    book.type(**inputs)
    assert book.errors() == []


def test_table_1_and_ones_own_study(opened):
    book = opened("table1.xlsx")
    assert (book["Table 1!G12"], book["Table 1!L13"]) == pytest.approx(
        (101.575, -1.62685), rel=1e-5
    )
    book.type(sample_mean=12, side="greater", good_evidence=32)
    report = dict(book.calc.get("Your study!E5:F23"))
    assert report["LR*, H1 over its rival"] == pytest.approx(exp(2 * (2 / 0.75) ** 2))
    assert report["To quote"].startswith("For a mean above 10")
    assert book["How often it misleads!C7"] == pytest.approx(
        stats.norm.cdf(-1.31638), rel=1e-4
    )  # √(ln 32/2)


def test_the_self_check_passes_and_can_fail(opened):
    book = opened("functions.xlsx")
    book.calc.recalculate()
    assert book["verdict"].startswith("✓ All")
    assert book["blank_cells"].startswith("✓")
    book.calc.put("D11", [[0.0408]])
    assert book["verdict"].startswith("✗ 1 of")


def test_studies_takes_a_pasted_table_up_to_its_limit(opened):
    book = opened("studies.xlsx")
    book.calc.delete_rows("Studies!A1:A9")
    assert "empty" in book["reading"] or "No shape" in book["reading"]
    rows = [
        ["trial", "OR", "lower", "upper"],
        *([f"x{row}", 0.5, 0.25, 1] for row in range(MOST_STUDIES - 1)),
        ["bad", 1, 2, 3],
    ]
    book.calc.put(f"Studies!A1:D{len(rows)}", rows)
    book.type(setting_c=0.51)
    assert book["common_studies"] == MOST_STUDIES - 1
    assert book["common_estimate"] == pytest.approx(0.5)
    assert book["common_effect_se"] == pytest.approx(0.353653 / sqrt(MOST_STUDIES - 1), rel=1e-5)
    assert book["common_decision_star"] == "below 0.51"
    assert "1,999 of 2,000 have results" in book["reading"]
    assert "must hold" in book[f"Results!J{len(rows) + 2}"]
    assert book.errors() == []
    book.calc.put(f"Studies!A{len(rows) + 1}", [["one more"]])
    assert "lrstar batch" in book["reading"]
    assert book["common_effect"] == ""
    assert book.errors() == []


def test_studies_asks_what_the_terminal_asks_and_takes_the_answers(opened):
    book = opened("studies.xlsx")
    book.calc.delete_rows("Studies!A1:A9")
    rows = [["study", "OR", "SE"], ["Ash", 0.5, 0.2], ["Ash", 0.5, 0.2], ["Bay", 2.0, 0.2]]
    book.calc.put("Studies!A1:C4", rows)
    assert "se_of = log (--se-of log) or se_of = ratio" in book["reading"]
    book.type(setting_se_of="log")
    assert "'Ash' (by the column 'study') has several rows" in book["reading"]
    assert book["common_effect"] == ""
    book.type(setting_pooling="studies", setting_rho=1)
    assert (book["common_studies"], book["common_estimate"]) == pytest.approx((2, 1))
    assert book.errors() == []
