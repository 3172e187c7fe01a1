import re

import pytest

import lrstar
from lrstar.functions import BY_NAME
from tests.support.samples import draws


def test_the_butterfly_report_says_the_decision_why_and_what_would_change_it():
    report = dict(lrstar.lr_report(9.1, 7, 10, 3, 16, 0.5, 1, 30))
    assert report["Decision"] == "H1"
    assert "24.53 times as likely under a mean of 10 as under a mean of 7" in report["Evidence"]
    assert "0.9608 against 1.175. The data lean the other way, but the losses" in report["Why"]
    assert report["To quote"].endswith('from 50.0% to 3.9%. The Bayes decision is "H1".')
    assert "below 0.4499" in report["A prior that would change it"]  # 24.53/(24.53 + 30)
    assert "cost less than 24.53," in report["Losses that would change it"]


@pytest.mark.parametrize("side, p_value", [("less", 0.025), ("greater", 0.975)])
def test_the_lrstar_report_names_the_side_and_warns(side, p_value):
    report = dict(lrstar.lrstar_report(-1.96, 0, 1, 1, side))
    assert report["Decision"] == "below 0"
    assert report["One-sided p-value, small if H1 is favoured"] == pytest.approx(p_value, abs=1e-5)
    assert "below 0, 2,172 to 1" in report["Evidence"]
    assert "2.5%" in report["Caution"]
    assert not re.search("moderate|strong evidence", str(report))


def test_a_ratio_beyond_a_double_is_a_power_of_ten():
    report = dict(lrstar.lr_report(9.1, 7, 10, 3, 100000))
    assert report["Likelihood ratio, H1 over H0"] == "about 10^-8685.89"  # -20000/ln 10


def test_a_tie_is_called_one():
    assert "tie" in dict(lrstar.lr_report(8.5, 7, 10, 3, 16))["Why"]


@pytest.mark.parametrize("name", ["LR_REPORT", "LRSTAR_REPORT"])
def test_any_study_gives_the_same_lines_and_they_fit_a_cell(name):
    lengths = set()
    for given in draws(BY_NAME[name], 300):
        report = getattr(lrstar, name.lower())(**given)
        lengths.add(len(report))
        assert all(len(str(text)) <= 255 for _, text in report)
        assert not re.search(r"\b(nan|inf)\b", str(report))
    assert len(lengths) == 1
