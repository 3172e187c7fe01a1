"""Made-up studies of each shape, against scipy.stats and the textbook formulas."""

from math import atanh, exp, log, sqrt

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lrstar
from tests.support import oracle
from tests.support.comparing import near
from tests.support.tables import table

Z95, NO_DF = stats.norm.ppf(0.975), float("nan")
WELCH = stats.ttest_ind_from_stats(12, 3, 20, 10, 5, 31, equal_var=False)
WELCH_DF = (9 / 20 + 25 / 31) ** 2 / ((9 / 20) ** 2 / 19 + (25 / 31) ** 2 / 30)
LOG_OR = (log(4 * 40 / (26 * 10)), sqrt(1 / 4 + 1 / 26 + 1 / 10 + 1 / 40), NO_DF)


def first(text, **settings):
    return lrstar.evaluate(table(text), **settings).iloc[0]


@pytest.mark.parametrize(
    "text, settings, expected",
    [
        ("estimate|se\n-0.4|0.2", {}, (-0.4, 0.2, NO_DF)),
        ("yi|vi|ni\n-0.4|0.04|9", {}, (-0.4, 0.2, NO_DF)),
        ("TE|seTE|df\n-0.4|0.2|7", {}, (-0.4, 0.2, 7.0)),
        ("Effect size|95% CI lower|95% CI upper\n1|-1|3", {}, (1.0, 2 / Z95, NO_DF)),
        ("MD|Lower (90% CI)|Upper (90% CI)\n1|-1|3", {}, (1.0, 2 / stats.norm.ppf(0.95), NO_DF)),
        ("beta|ci.lb|ci.ub|df\n1|-1|3|5", {"level": 99}, (1.0, 2 / stats.t.ppf(0.995, 5), 5.0)),
        (
            "HR (99.9% CI)|lower|upper\n0.5|0.25|1",
            {},
            (log(0.5), log(2) / stats.norm.ppf(0.9995), NO_DF),
        ),
        ("Estimate|2.5 %|97.5 %\n1|-1|3", {}, (1.0, 2 / Z95, NO_DF)),
        (
            "Odds ratio|Std. err.|z|[95% conf.|interval]\n0.5|0.18|-1.96|0.25|1",
            {},
            (log(0.5), log(2) / Z95, NO_DF),
        ),
        ("B|S.E.|Wald|df|Exp(B)\n0.5|0.2|6.25|1|1.65", {}, (0.5, 0.2, NO_DF)),
        ("xi|mi\n3|9", {}, (log(1 / 3), sqrt(1 / 3 + 1 / 9), NO_DF)),
        ("Mean|SEM\n9.1|0.75", {}, (9.1, 0.75, NO_DF)),
        ("OR|or.lb|or.ub\n0.5|0.25|1", {}, (log(0.5), log(2) / Z95, NO_DF)),
        ("estimate|lower|upper\n0.5|0.25|1", {"shape": "ratio"}, (log(0.5), log(2) / Z95, NO_DF)),
        ("m1i|sd1i|n1i|m2i|sd2i|n2i\n12|3|20|10|5|31", {}, (2.0, 2 / WELCH.statistic, WELCH_DF)),
        (
            "n.c|mean.c|sd.c|n.e|mean.e|sd.e\n31|10|5|20|12|3",
            {},
            (2.0, 2 / WELCH.statistic, WELCH_DF),
        ),
        ("ai|n1i|ci|n2i\n4|30|10|50", {}, LOG_OR),
        ("a|b|c|d\n4|26|10|40", {}, LOG_OR),
        ("Experimental cases|Experimental N|Control cases|Control N\n4|30|10|50", {}, LOG_OR),
        (
            "ai|bi|ci|di\n4|26|10|40",
            {"measure": "RR"},
            (log(2 / 3), sqrt(1 / 4 - 1 / 30 + 1 / 10 - 1 / 50), NO_DF),
        ),
        (
            "ai|n1i|ci|n2i\n0|10|3|10",
            {},
            (log(0.5 * 7.5 / (10.5 * 3.5)), sqrt(2 + 1 / 10.5 + 1 / 3.5 + 1 / 7.5), NO_DF),
        ),
        ("mean|sigma|n\n9.1|3|16", {}, (9.1, 0.75, NO_DF)),
        (" MEAN (mm)|Std. Dev.|Sample size\n9.1|3|16", {}, (9.1, 0.75, 15.0)),
        (
            "Wing|Spread|n\n9.1|3|16",
            {"columns": {"mean": "wing", "sd": "Spread"}},
            (9.1, 0.75, 15.0),
        ),
        ("xi|ni\n3|12", {}, (log(1 / 3), sqrt(1 / 3 + 1 / 9), NO_DF)),
        ("ri|ni\n0.3|28", {}, (atanh(0.3), 0.2, NO_DF)),
        ("z\n-1.5", {}, (-1.5, 1.0, NO_DF)),
        ("t|df\n-1.5|8", {}, (-1.5, 1.0, 8.0)),
        ("yi|sei|ai|n1i|ci|n2i\n0.1|0.3|4|30|10|50", {}, (0.1, 0.3, NO_DF)),
        (
            "Events 1|Mean 1|SD 1|Total 1|Events 2|Mean 2|SD 2|Total 2\n4|0|0|30|10|0|0|50",
            {},
            LOG_OR,
        ),
    ],
)
def test_effect_se_and_df(text, settings, expected):
    row = first(text, **settings)
    assert row.status == "ok"
    assert row[["effect", "effect_se", "effect_df"]].tolist() == near(list(expected))


def test_evidence_with_and_without_df():
    frame = table("estimate|se|df\n9.1|0.75|\n9.1|0.75|15")
    results = lrstar.evaluate(frame, c=10, mu1=7, mu2=10, prior=0.25, loss_ii=50)
    fixed = [-3.2, float(oracle.lr_t(*map(oracle.mpf, (9.1, 7, 10, 3, 16))))]
    assert results.log_lr12.tolist() == near(fixed)
    assert results.log_lrstar.tolist() == near([2.88, 8 * log(1 + 4 * 1.44 / 15)])
    assert results.p_one_sided.tolist() == near([stats.norm.cdf(-1.2), stats.t.cdf(-1.2, 15)])
    assert results.p_two_sided.tolist() == near((2 * results.p_one_sided).tolist())
    assert results.posterior.tolist() == near([exp(each) / (exp(each) + 3) for each in fixed])
    assert results.decision.tolist() == ["H0", "H1"]  # the threshold is 3/50
    assert results.evidence.tolist() == ["moderate for 10 over 7"] * 2


def test_hypotheses_are_on_the_users_scale_and_in_words():
    row = first("HR|lower|upper\n0.5|0.25|1", c=0.8, side="greater")
    assert (row.h1_star, row.decision_star) == ("hazard ratio above 0.8", "below 0.8")
    assert row.statistic == pytest.approx(log(0.5 / 0.8) * Z95 / log(2))
    assert row.p_one_sided > 0.5


def test_a_filled_cell_wins_over_the_setting():
    results = lrstar.evaluate(table("z|c|side|prior\n1|2|GREATER|0.2\n1|||\n1|x|up|7"), c=3)
    assert results.h1_star[:2].tolist() == ["effect above 2", "effect below 3"]
    assert results.posterior_star[:2].tolist() == near([1 / (1 + 4 * exp(2)), 1 / (1 + exp(-8))])
    assert results.status[2] == "c must be a number, not 'x'"


def test_a_proportion_has_the_exact_ratio_even_at_the_boundaries():
    results = lrstar.evaluate(table("events|n\n12|12\n3|12"), mu1=1, mu2=0.5)
    assert results.lr12.tolist() == near([4096.0, 0.0])
    assert results.decision.tolist() == ["H1", "H0"]


def test_a_zero_cell_that_crosses_c_gives_no_evidence_that_rests_on_it():
    row = first("events|n\n0|20", c=0.001, mu1=0.001, mu2=0.1)
    assert row.effect == pytest.approx(log(0.5 / 20.5))
    assert pd.isna(row[["lrstar", "p_one_sided", "decision_star"]]).all()
    assert row.lr12 == pytest.approx((0.999 / 0.9) ** 20)
    assert "across c" in row.status
    assert "0.5 added" in row.method


def test_a_ratio_beyond_a_double_keeps_its_log_posterior_and_decision():
    row = first("z\n-40")
    assert np.isnan(row.lrstar)
    assert (row.log_lrstar, row.posterior_star, row.decision_star) == (3200, 1, "below 0")


@pytest.mark.parametrize(
    "text, reason",
    [
        ("mean|SD|n\n9|-3|16", "SD must be above 0 and finite, not -3"),
        ("mean|sd|n\n9|n/a|16", "sd is missing"),
        ("mean|sd|n\n9|3|1", "n must be a whole number, 2 or more, not 1"),
        ("mean|sd|n\n9 (2)|3|16", "mean must be a number, not '9 (2)'"),
        ("events|n\n5|4", "events must be at most n, not 5 of 4"),
        ("ai|n1i|ci|n2i\n0|9|0|9", "no events in either arm"),
        ("ai|n1i|ci|n2i\n9|9|8|8", "only events in both arms"),
        ("or|lower|upper\n1|2|0.5", "lower to upper must rise, but is 2 to 0.5"),
        ("or|lower|upper\n3|1|2", "lower to upper must hold or, but is 1 to 2"),
        ("r|n\n1|30", "r must be strictly between -1 and 1, not 1"),
    ],
)
def test_a_bad_row_gets_its_reason_and_no_results(text, reason):
    row = first(text, c=0.5)
    assert row.status == reason
    assert pd.isna(row["effect":"method"]).all()


@pytest.mark.parametrize(
    "text, settings, words",
    [
        ("Study|mean|n\na|1|2", {}, "'Study', 'mean' and 'n'.*\n.*lacks sd.*\n.*sd=HEADER"),
        ("or|se\n2|0.3", {"columns": "estimate=or"}, "se_of = log"),
        ("B|Std. Error|Beta\n2.5|0.5|0.31", {}, "'B' and 'Beta' could each be"),
        ("Events (%)|N\n12|200", {}, "No shape"),
        ("mean|sd|n\n1|2|3", {"columns": "mean1=mean, mean2=mean"}, "two roles"),
        ("mean|sd|n|r\n1|2|30|0.5", {}, "mean and correlation"),
        ("or|rr|lower|upper\n2|1.5|1|4", {}, "'or' and 'rr' could each be ratio"),
        ("or|lower|upper\n2|1|4", {"c": 0}, "c must be above 0"),
        ("yi|vi\n1|1", {"mu1": 3}, "give mu2"),
        ("yi|vi\n1|1", {"measure": "rr"}, "cannot be worked out"),
        ("yi|vi\n1|1", {"prio": 0.3}, "Did you mean prior_h1"),
        ("yi|vi\n1|1", {"columns": "mean=Nope"}, "no column 'Nope'"),
        ("yi|vi", {}, "no studies"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(text, settings, words):
    with pytest.raises(ValueError, match=words):
        lrstar.evaluate(table(text), **settings)


def test_a_ratio_beside_the_counts_shows_the_measure():
    assert first("RR|ai|n1i|ci|n2i\n0.67|4|30|10|50").effect == pytest.approx(log(2 / 3))


def test_a_positive_interval_that_is_plainly_additive_is_read():
    assert first("estimate|lower|upper\n5.1|1.2|9.0").effect == 5.1


def test_the_input_comes_back_whole_and_is_never_overwritten():
    frame = pd.DataFrame({"status": ["007", "NA"], "z": [1, 2]}, index=["x", "x"])
    results = lrstar.evaluate(frame)
    pd.testing.assert_frame_equal(results.iloc[:, :2], frame, check_column_type=False)
    assert results.status_2.tolist() == ["ok", "ok"]
    assert "lr12" not in results
    assert "H1: effect below 0" in results.attrs["lrstar"]
