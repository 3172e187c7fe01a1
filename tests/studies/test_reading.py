"""Other made-up tables of each kind. Those that say the same must give the same."""

from math import atanh, log, sqrt

import pandas as pd
import pytest
from scipy import stats

import lrstar
from tests.support.tables import table

MEANS = "A|5.2|1.3|30|6.0|1.5|31\nB|5.0|1.2|40|6.1|1.4|42"
COUNTS = "A|12|50|20|50\nB|8|40|15|41"
LOG_ORS = [log(12 * 30 / (38 * 20)), log(8 * 26 / (32 * 15))]


def effects(text, **settings):
    return lrstar.evaluate(table(text), **settings).effect.dropna().tolist()


def common(text, **settings):
    return lrstar.pool(table(text), **settings)[::2]


@pytest.mark.parametrize(
    "header, sign",
    [
        ("Zinc mean|Zinc SD|Zinc n|Placebo mean|Placebo SD|Placebo n", 1),
        ("Placebo mean|Placebo SD|Placebo n|Zinc mean|Zinc SD|Zinc n", -1),
        ("M (CBT)|SD (CBT)|N (CBT)|M (IPT)|SD (IPT)|N (IPT)", 1),
        ("Mean (usual care)|SD (usual care)|n (usual care)|Mean (yoga)|SD (yoga)|n (yoga)", -1),
        ("mean_a|sd_a|n_a|mean_b|sd_b|n_b", 1),
        ("mean0|sd0|n0|mean1|sd1|n1", -1),
        ("Mean|SD|Total|Mean|SD|Total", 1),
        ("meanTreat|sdTreat|nTreat|meanCtrl|sdCtrl|nCtrl", 1),
        ("Iron pain mean|Iron pain SD|Iron n|Zinc pain mean|Zinc pain SD|Zinc n", 1),
        ("mean|sd|n|Sham mean|Sham sd|Sham n", 1),
        ("Drug A mean (kg)|Drug A SD (kg)|Drug A N|Drug B mean (kg)|Drug B SD (kg)|Drug B N", 1),
        ("Control|||Exercise||\n|Mean|SD|N|Mean|SD|N", -1),
    ],
)
def test_arms_have_any_names(header, sign):
    assert effects(f"Study|{header}\n{MEANS}") == pytest.approx([-0.8 * sign, -1.1 * sign])


@pytest.mark.parametrize(
    "text",
    [
        f"Study|Deaths (aspirin)|N (aspirin)|Deaths (placebo)|N (placebo)\n{COUNTS}",
        f"Study|No. of events, vaccine|Total, vaccine|No. of events, control|Total, control\n{COUNTS}",
        f"Study|r1|n1|r2|n2\n{COUNTS}",
        f"Study|Stent||Surgery|\n|Events|Total|Events|Total\n{COUNTS}",
        "Study|Placebo n/N (%)|Statin n/N (%)\nA|20/50 (40%)|12/50 (24%)\nB|15/41 (37%)|8/40 (20%)",
        "Study|M/F|Drug|Control\nA|30/70|12/50|20/50\nB|40/41|8/40|15/41",
        "Trial|Arm|Events|N\nA|Placebo|20|50\nA|Zinc|12|50\nB|Zinc|8|40\nB|placebo |15|41",
        "Trial|Group|Events|N\nA|Zinc|12|50\n|Control|20|50\nB|Zinc|8|40\n|Control|15|41",
        "Study|e1|n1|events1|events2|n2|OR|lower|upper\nA|x|50|12|20|50|0.47|0.2|1.12\n"
        "B|x|40|8|15|41|0.43|0.16|1.18",
    ],
)
def test_two_arms_of_counts(text):
    assert effects(text) == pytest.approx(LOG_ORS)


@pytest.mark.parametrize(
    "text, settings, effect, se",
    [
        ("OR|SE|z\n0.5|0.1|-3.47", {}, log(0.5), 0.2),  # as Stata prints it
        ("OR|SE|p\n0.5|0.3|0.021", {}, log(0.5), 0.3),
        ("OR|SE\n0.5|0.1", {"se_of": "ratio"}, log(0.5), 0.2),
        ("Hazard ratio|Variance of ln HR\n0.5|0.04", {}, log(0.5), 0.2),
        ("Effect|SE(logRR)\n0.5|0.2", {}, log(0.5), 0.2),
        ("es|se|type\n0.5|0.2|RR", {"se_of": "log"}, log(0.5), 0.2),
        ("estimate|conf.low|conf.high\n0.50|0.34|0.74", {}, log(0.5), log(74 / 34) / 3.919928),
        ("aOR [95% CI]\n0.50 [0.34, 0.74]", {}, log(0.5), log(74 / 34) / 3.919928),
        ("RR|95% CI\n0,50|0,34–0,74", {}, log(0.5), log(74 / 34) / 3.919928),
        ("MD\n-2.0 (90% CI -3.0 to -1.0)", {}, -2, 1 / stats.norm.ppf(0.95)),
        ("MD (95% CI)\n−2.0 (−3.0–−1.0)", {}, -2, 1 / stats.norm.ppf(0.975)),
        ("Beta (SE)\n0.52 (0.10)", {}, 0.52, 0.1),
        ("B|S.E.|Exp(B)|Lower|Upper\n0.693|0.2|2.0|1.35|2.96", {}, 0.693, 0.2),
        ("MD|p|df\n2|0.04|12", {}, 2, 2 / stats.t.isf(0.02, 12)),
        ("b|t\n2|4", {}, 2, 0.5),
        ("t|n1|n2\n2|20|20", {"measure": "smd"}, 2 * sqrt(0.1) * 148 / 151, None),
        ("O-E|Variance\n-3|12", {}, -0.25, 12**-0.5),
        ("Fisher's z|N\n0.3|28", {}, 0.3, 0.2),
        ("r|n|z|p\n0.3|28|1.55|0.12", {}, atanh(0.3), 0.2),
        ("RD|ai|n1i|ci|n2i\n-0.07|4|30|10|50", {}, 4 / 30 - 0.2, sqrt(104 / 27000 + 0.0032)),
        ("Effect|ai|n1i|ci|n2i\n0.67|4|30|10|50", {}, log(2 / 3), None),
        ("Drug mean ± SEM|Control mean ± SEM\n5 ± 0.3|7 ± 0.4", {}, -2, 0.5),
        # metafor's escalc("MC")
        (
            "n|Before mean|Before SD|After mean|After SD|r\n30|24.1|6|18.2|6.8|0.6",
            {},
            -5.9,
            1.05324894,
        ),
        (
            "Drug events|Drug person-years|Placebo events|Placebo person-years\n4|80|9|60",
            {},
            log(1 / 3),
            sqrt(13) / 6,
        ),
        ("event.e|n.e|time.e|event.c|n.c|time.c\n4|30|80|9|30|60", {}, log(1 / 3), sqrt(13) / 6),
        (
            "Events|Total|Events|Total|Risk Ratio M-H, Fixed, 95% CI\n4|30|10|50|0.67 [0.23, 1.94]",
            {},
            log(2 / 3),
            None,
        ),
        ("measure|ri|ni\nZCOR|0.3|28", {}, atanh(0.3), 0.2),
        ("Mean change|SD of change|n\n2|4|25", {}, 2, 0.8),
        ("estimate|se|p adj\n0.5|0.2|0.6", {}, 0.5, 0.2),
        ("estimate|se|p\n0.5|0.2|0.0062", {}, 0.5, 0.2),  # one-sided
        ("estimate|lower|upper\n50.2|49.4|51.0", {}, 50.2, 0.8 / 1.959964),
    ],
)
def test_the_effect_and_its_se(text, settings, effect, se):
    row = lrstar.evaluate(table(text), **settings).iloc[0]
    assert row.effect == pytest.approx(effect)
    assert se is None or row.effect_se == pytest.approx(se)


@pytest.mark.parametrize(
    "text, settings, words",
    [
        ("estimate|lower|upper\n1.02|1.00|1.04", {}, "could hold ratios.*\n.*shape = ratio"),
        ("estimate|lower|upper\n0.5|0.25|1\n-2|-5|1", {}, "could hold ratios"),
        ("OR|SE\n-0.3|0.1\n0.2|0.1", {}, "negative.*\n.*scale = log-ratio"),
        ("logOR|SE\n-0.3|0.1", {"c": 1}, "'logOR' holds logs.*\n.*scale = log-ratio"),
        ("yi|vi|ai|n1i|ci|n2i\n-0.4855|0.41|4|30|10|50", {"mu1": 0.8, "mu2": 1}, "holds logs"),
        ("MD|SE|lower|upper\n2|6|0.04|3.96", {}, "'SE' does not give the SE"),
        ("b|se|t|p\n1.2|0.5|2.4|0.07\n1|0.5|2|0.05", {}, "degrees of freedom"),
        ("OR|ai|n1i|ci|n2i\n1.62|4|30|10|50", {}, "arm 2 over arm 1"),
        ("events|n|control n\n4|30|50", {}, "'control n' tells of a second arm"),
        ("events|n|person-years\n4|30|50", {}, "person-time"),
        ("pre mean|pre sd|post mean|post sd|n\n1|1|2|1|9", {}, "column r"),
        ("A mean|A sd|A n|B mean|B sd|B n|C mean|C sd|C n\n1|1|9|2|1|9|3|1|9", {}, "third arm"),
        ("Drug|Placebo|n1|n2\n5.2 (1.3)|6.0 (1.5)|9|9", {}, "an SD or an SE"),
        ("Study|Drug median (IQR)|Placebo median (IQR)\nA|5 (3-8)|6 (4-9)", {}, "medians"),
        ("Study|TP|FP|FN|TN\nA|9|2|1|30", {}, "diagnostic"),
        ("study|arm|events|n\nA|x|1|9\nA|y|2|9", {}, "control = y"),
        ("study|arm|events|n\nA|x|1|9\nA|y|2|9\nB|y|1|9\nB|z|2|9", {}, "network"),
        (
            "Treated|Untreated|Treated n|Untreated n\n3|4|9|9",
            {},
            "events1=Treated, events2=Untreated",
        ),
        ("study|relapsed|total\nA|3|9", {}, "--column events=relapsed"),
        ("d|se|Higher is better\n0.3|0.1|yes\n-0.2|0.1|no", {}, "direction"),
        ("mean|sd|n\n20%|0.4|9", {}, "percent signs"),
    ],
)
def test_a_question_names_the_cause_and_the_cure(text, settings, words):
    with pytest.raises(ValueError, match=words):
        lrstar.evaluate(table(text), **settings)


@pytest.mark.parametrize(
    "text, settings, claim, statistic",
    [
        ("logOR|SE\n-0.3|0.1", {}, "log odds ratio below 0", -3),
        (
            "logOR|SE\n-0.3|0.1",
            {"scale": "log-ratio", "c": 2},
            "odds ratio below 2",
            -3 - 10 * log(2),
        ),
        ("OR|logOR|SE\n0.74|-0.3|0.1", {}, "odds ratio below 1", -3),
        (
            "yi|vi\n0.3|0.01",
            {"scale": "fisher-z", "c": 0.5},
            "correlation below 0.5",
            3 - 10 * atanh(0.5),
        ),
        ("yi|vi\n0.3|0.01", {"scale": "logit", "c": 0.5}, "proportion below 0.5", 3),
    ],
)
def test_the_scale_of_the_hypotheses(text, settings, claim, statistic):
    row = lrstar.evaluate(table(text), **settings).iloc[0]
    assert (row.h1_star, row.statistic) == (claim, pytest.approx(statistic))


def test_each_outcome_has_its_own_shape_and_scale():
    pooled = common("""
        Study|Endpoint|estimate|lower|upper
        A|Death|0.50|0.25|1.00
        A|Pain|-2|-5|1
        B|death|0.50|0.34|0.74
        B|Pain|-2|-3|-1""")
    assert pooled.outcome.tolist() == ["Death", "Pain"]
    assert pooled.effect.tolist() == pytest.approx([log(0.5), -2])


@pytest.mark.parametrize(
    "rows, studies",
    [
        ("Ash|2001|0.2|0.1\n ASH|2001|0.4|0.1", 0),
        ("Ash|2001|0.2|0.1\n||0.4|0.3", 0),  # named in its first row alone
        ("S1|2001|NaN|0.1\nS2||n/a|SD not given\nS3|2003|0.4|0.1", 1),  # no row is a header
        ("7|2001|0.2|0.1\n7|2003|0.4|0.1", 0),
        ("Ash|2001|0.2|0.1\nAsh|2003|0.4|0.1", 2),
        ("Ash|2001|0.2|0.1\nBay|2003|0.4|0.1\nBoth||0.3|0.071", 2),
        ("Ash|2001|0.2|0.1\nBay|2003|0.4|0.1\nCove|2005|0.3|0.071", 3),
        ("Ash|2001|0.2|0.1\nBay|2003|0.4|0.1\nCove||0.3|0.15", 3),
        ("Ash|2001|0.2|0.1\nBay|2003|0.4|0.1\nRandom effects model||0.3|0.3", 2),
        ("Ash|2001|0.2|0.1\nBay|2003|0.4|999\nCove|2003|9999|0.1", 1),
        ("Ash|2001|950|30\nBay|2003|999|35\nCove|2003|1010|30", 3),
        ("Ash|2001|0.2|0.1\nBay|2003|0.4|0.1\nStudy|Year|Estimate|SE\nCove|2001|5|1", 2),
    ],
)
def test_a_study_counts_once(rows, studies):
    assert common(f"Study|Year|Estimate|SE\n{rows}").studies.tolist() == [studies]


def test_different_measures_are_pooled_apart():
    assert common("es|var|type\n0.5|0.04|d\n0.3|0.02|r").outcome.tolist() == ["d", "r"]


def test_subtotals_are_known_by_their_sums():
    text = "Study|ai|n1i|ci|n2i\nA|1|9|2|9\nB|3|9|2|8\n|4|18|4|17\nC|2|7|1|7\nD|1|6|1|6\n|3|13|2|13"
    assert common(f"{text}\n|7|31|6|30").studies.tolist() == [4]


def test_an_index_may_name_the_studies():
    frame = pd.DataFrame({"yi": [1, 3, 2.5], "vi": 1.0}, index=["Ash", "Bay", "Combined"])
    assert lrstar.pool(frame).effect[0] == 2


def test_by_takes_several_columns_whatever_their_case():
    text = "Study|Sex|Dose|yi|vi\nA|F|low|1|1\nA|M|low|2|1\nB|f|Low |3|1\nB|F|high|4|1"
    assert common(text, by=["sex", "dose"]).effect.tolist() == [2, 2, 4]
    assert common(text, by="Sex, Dose").studies.tolist() == [2, 1, 1]


def test_a_shared_control_is_compared_with_each_arm_apart():
    text = "study|arm|events|n\nA|x|12|50\nA|y|8|40\nA|none|20|50\nB|y|8|40\nB|none|15|41"
    assert effects(text, control="None")[::2] == pytest.approx(LOG_ORS)
    assert common(text, control="none").studies.tolist() == [0]
    assert common(text, control="none", by="arm").studies.tolist() == [1, 2]


def test_drug_and_placebo_rows_are_never_averaged():
    assert (
        "both controls and other arms"
        in common("arm|mean|sd|n\ndrug|1|1|9\nplacebo|2|1|9").status[0]
    )


def test_the_summary_says_what_was_and_was_not_used():
    said = lrstar.evaluate(
        table(f"Study|Placebo events|Placebo n|Zinc events|Zinc n|SD\n{COUNTS}|3")
    ).attrs
    assert "Zinc events against Placebo events" in said["lrstar"]
    assert "Not used: SD" in said["lrstar"]
