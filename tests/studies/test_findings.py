"""Made-up trials. The numbers are metafor 3.8's: rma.mh, and rma with DL and test="adhoc"."""

from math import exp

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lrstar
from lrstar.studies.analysis import analyse
from lrstar.studies.compute.firmness import between_groups, without_each
from lrstar.studies.settings import Settings
from lrstar.studies.show.frames import grid_of
from tests.support.tables import table

TRIALS = pd.DataFrame(
    {
        "study": ["Ash", "Bay", "Cove", "Dale", "Elm", "Fir"],
        "ai": [4, 12, 7, 30, 2, 15],
        "n1i": [60, 110, 45, 300, 38, 90],
        "ci": [11, 14, 19, 28, 9, 31],
        "n2i": [58, 108, 47, 290, 40, 95],
        "site": ["a", "b"] * 3,
    }
)
COMMON = [-0.550244231044308, -0.874035054870658, -0.226453407217959]
RANDOM = [-0.698668092467035, -1.40794342238412, 0.0106072374500474]
Z = -0.550244231044308 / 0.165202435544923
RESULTS = ["result", "result_lower", "result_upper"]


def analysed(**settings):
    return analyse([grid_of(TRIALS)], Settings.of(settings))


def said(frame=TRIALS, **settings):
    """The summary's lines, with those that lack a label joined to the one before."""
    rows = [list(frame.columns), *frame.to_numpy(object).tolist()]
    lines, last = {}, None
    for label, words in lrstar.lr_summary(rows, list(settings.items()) or None):
        assert len(words) <= 255  # or Excel would cut it
        last = label or last
        lines[last] = f"{lines.get(last, '')} {words}".strip()
    return lines


def test_intervals_are_on_the_users_scale():
    pooled = lrstar.pool(TRIALS)
    assert np.log(pooled[RESULTS]).to_numpy() == pytest.approx(np.array([COMMON, RANDOM]), 1e-10)
    ends = pooled[["prediction_lower", "prediction_upper"]].to_numpy()
    assert np.isnan(ends[0]).all()
    assert np.log(ends[1]) == pytest.approx([-2.13436626214275, 0.737030077208676], 1e-10)
    mean = lrstar.evaluate(pd.DataFrame({"mean": [9.1], "sd": 3, "n": 16})).loc[0, RESULTS]
    assert mean.tolist() == pytest.approx([9.1, *stats.t.interval(0.95, 15, 9.1, 0.75)])


def test_each_study_left_out():
    without = without_each(analysed().pooled, 0)
    assert without.row[::2].tolist() == list(range(6))
    assert without.effect[::2].tolist() == pytest.approx(
        [
            -0.495488675042104,
            -0.615141056657774,
            -0.453839446162111,
            -0.885671872469065,
            -0.490053737534817,
            -0.456479760910088,
        ],
        1e-10,
    )
    assert without.effect_se[1::2].tolist() == pytest.approx(
        [
            0.302425953626013,
            0.335390194643028,
            0.289524263515637,
            0.232850536567731,
            0.279817534802818,
            0.339562021828821,
        ],
        1e-10,
    )


def test_weights_and_the_test_between_groups():
    weights = lrstar.evaluate(TRIALS, results="weight_common, weight_random")
    assert weights.iloc[3, -2:].tolist() == pytest.approx([0.262053576299704, 0.243723021634002])
    common, random = (
        between_groups(analysed(by="site").pooled, 0, each) for each in ("common", "random")
    )
    assert [common.q, common.p, random.q, random.p] == pytest.approx(
        [6.81364294389687, 0.00904640240779893, 4.91508238817633, 0.0266231934296947], 1e-10
    )
    assert len(lrstar.pool(TRIALS, by="site")) == 4
    lines = said(by="site")
    assert "Q 6.814 on 1 df, p 0.009)" in lines["Between groups"]
    assert "Odds ratio 0.5768 (95% CI 0.4173 to 0.7974; 6 studies)" in lines["Common effect"]


def test_groups_that_share_a_study_have_no_overall_result_or_test():
    lines = said(TRIALS.assign(study=list("AABBCC")), by="site")
    assert "several rows" in lines["Pooled"]
    assert "Between groups" not in lines


@pytest.mark.parametrize("side", ["less", "greater"])
def test_sentences_name_the_side_that_the_data_favour(side):
    leading, power = f"{exp(2 * Z**2):.1e}".split("e+0")
    lines = said(side=side)
    assert lines["Common effect"].endswith(
        f"The data favour an odds ratio below 1: LR* is {leading} × 10^{power} for that side "
        f"(one-sided p {stats.norm.cdf(Z):.2g})."
    )
    assert "0.1183 to 2.09 (95% prediction interval)" in lines["Heterogeneity"]
    assert lines["Models disagree"].startswith("One interval holds 1")


def test_the_decision_turns_just_where_the_summary_says():
    def log_ratio(effect, se):
        return stats.norm.logpdf(effect, np.log(0.5), se) - stats.norm.logpdf(
            effect, np.log(0.7), se
        )

    ratio = exp(log_ratio(-0.550244231044308, 0.165202435544923))
    lines = said(mu1=0.5, mu2=0.7, loss_i=1.2, prior=0.5)
    assert (
        f"{ratio:.4g} times as likely with an odds ratio of 0.5 as of 0.7" in lines["Common effect"]
    )
    assert lines["Common effect"].endswith("decide on 0.5.")
    firm = lines["How firm is it?"].split("Random effects")[0]
    weakest, strongest = (
        log_ratio(-0.453839446162111, 0.175715268923672),
        log_ratio(-0.885671872469065, 0.211812483960834),
    )
    assert "estimate runs from 0.4124 to 0.6352" in firm
    assert (
        f"{exp(-weakest):.4g} for 0.7 (without Cove) to {exp(strongest):.4g} for 0.5 (without Dale)"
        in firm
    )
    assert "Without Ash, Cove, Elm or Fir, the decision turns to 0.7." in firm
    assert f"prior for 0.5 were under {1.2 / (1.2 + ratio):.1%}" in firm
    assert f"deciding on 0.5 cost more than {ratio:.4g} times" in firm


def test_studies_with_no_true_difference_are_seldom_said_to_differ():
    draws = np.random.default_rng(2)
    runs = (said(pd.DataFrame({"yi": draws.normal(size=8), "vi": 1.0})) for _ in range(100))
    assert 1 <= sum("differ more than chance" in each["Heterogeneity"] for each in runs) <= 10


def test_results_lists_the_columns_wanted():
    rows = [["Title", None, None], ["study", "OR", "p"], ["Ash", 0.5, 0.05]]
    settings = [["results", "Study, result_upper, studies"]]
    assert lrstar.lr_table(rows, settings)[1:] == [
        ["study", "result_upper", "studies"],
        ["Ash", pytest.approx(1), ""],
    ]
    assert lrstar.lr_pool(rows, settings)[1] == ["", pytest.approx(1), 1]
    with pytest.raises(ValueError, match="Did you mean result_lower"):
        lrstar.pool(TRIALS, results=["result_low"])


def test_a_path_gives_what_its_frame_gives(tmp_path):
    (tmp_path / "trials.csv").write_text("Made-up trials\n" + TRIALS.to_csv(sep=";", index=False))
    assert np.log(lrstar.pool(tmp_path / "trials.csv").result[0]) == pytest.approx(COMMON[0])
    assert lrstar.evaluate(str(tmp_path / "trials.csv")).ai.sum() == 70


def test_no_pooled_evidence_rests_on_the_half_added_to_an_empty_arm():
    trials = table("events1|n1|events2|n2\n1|200|0|20\n2|300|0|25\n1|400|0|30")
    pooled = lrstar.pool(trials)
    assert (pooled.result < 1).all()  # although every event is in arm 1
    assert pooled.log_lrstar.isna().all()
    assert "Mantel-Haenszel is undefined" in said(trials)["Zero cells"]
    assert "withheld: adding 0.5" in said(trials)["Common effect"]


def test_rare_events_have_the_exact_ratio_of_their_summed_counts():
    rare = table("events|n\n0|120\n1|135\n0|150\n1|300")
    pooled = lrstar.pool(rare, mu1=0.01, mu2=0.002, c=0.0035)
    exact = stats.binom.pmf(2, 705, 0.01) / stats.binom.pmf(2, 705, 0.002)
    assert list(pooled.lr12) == pytest.approx([exact] * 2)
    assert pooled.log_lrstar.isna().all()  # 2/705 lies below c, and the estimate above


def test_a_pool_of_one_study_says_what_that_study_says():
    test = stats.ttest_ind_from_stats(3, 1, 4, 4.5, 1, 4, equal_var=False)
    pooled = lrstar.pool(table("mean1|sd1|n1|mean2|sd2|n2\n3|1|4|4.5|1|4"))
    assert pooled.p_two_sided[0] == pytest.approx(test.pvalue)


@pytest.mark.parametrize(
    "text, settings, label, words",
    [
        (
            "estimate|se\n1013.27|0.02",
            {},
            "Common effect",
            "1,013.270 (95% CI 1,013.231 to 1,013.309",
        ),
        (
            "estimate|se\n-0.4|0.2",
            {"prior": 1e-4},
            "How firm is it?",
            "below 0 were over 1 in 2,981",
        ),
        ("estimate|se\n1|0.4\n1.1|0.4", {}, "Models disagree", "The estimate is the same"),
        ("estimate|se\n1|0.4\n1.1|0.4", {}, "How firm is it?", "neither can be left out"),
        (
            "estimate|se\n1|1",
            {"c": 0, "mu1": 1, "mu2": 0},
            "How firm is it?",
            "Common effect, by LR: ",
        ),
        ("study|estimate|se\nA|0.0012|0.0004\nB|0.002|0.0006", {}, "Rows", "2 of 2"),
        ("study|lower|upper|estimate\nB|0.025|0.975|0.5", {}, "Rows", "1 of 1"),
    ],
)
def test_the_wording_of_awkward_cases(text, settings, label, words):
    assert words in said(table(text), **settings)[label]
