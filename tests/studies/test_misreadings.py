"""Made-up tables that invite a confident wrong answer."""

from math import log, sqrt

import pytest

import lrstar
from tests.support.tables import table

RATIOS = "A|120|900|{}\nB|80|700|{}"
RIGHT_WAY = log(12 * 78 / (88 * 20))


def first_row(text, **settings):
    return lrstar.evaluate(table(text), **settings).dropna(subset="effect").iloc[0]


@pytest.mark.parametrize(
    "treatment, control",
    [
        ("Vaccinated", "Unvaccinated"),
        ("Smokers", "Non-smokers"),
        ("Ketamine", "Saline"),
        ("IG", "CG"),
        ("Drug", "PBO"),
        ("Smokers", "Never smokers"),
        ("Depressed", "Healthy"),
        ("New drug", "Standard therapy"),
        ("Standard tablet", "Placebo"),
        ("Drug", "Active control"),
        ("Group 2 (drug)", "Group 1 (control)"),
        ("Vitamin C", "No supplement"),
        ("Omega 3", "Placebo"),
        ("Tight control", "Conventional"),
    ],
)
def test_the_control_is_known_on_either_side(treatment, control):
    heads = [f"{name} events|{name} n" for name in (treatment, control)]
    for order in (1, -1):
        text = "|".join(heads[::order]) + "\n" + "|".join(["12|100", "20|98"][::order])
        assert first_row(text).effect == pytest.approx(RIGHT_WAY)


@pytest.mark.parametrize(
    "text",
    [
        "Vitamin C events|Vitamin C n|Vitamin E events|Vitamin E n\n12|100|20|98",
        "Non-invasive events|Non-invasive n|Surgery events|Surgery n\n12|100|20|98",
        "|Events||Total|\nStudy|Placebo|Drug|Placebo|Drug\nA|20|12|98|100",
        "Treatment n|Treatment N|Control n|Control N\n12|100|20|98",
        "Failures drug|N drug|Failures placebo|N placebo\n12|100|20|98",
        "Exposed cases|Unexposed cases|Exposed controls|Unexposed controls\n12|88|20|78",
        "Controls exposed|Controls total|Cases exposed|Cases total\n20|98|12|100",
        "Events|Total|Events_1|Total_1\n12|100|20|98",
        "Events...2|Total...3|Events...4|Total...5\n12|100|20|98",
        "Events.x|Total.x|Events.y|Total.y\n12|100|20|98",
        "N|events_0|N_0|events_1|N_1\n198|20|98|12|100",
        "ID events|ID total|IM events|IM total\n12|100|20|98",
        "n|events_1|n_1|events_c|n_c\n198|12|100|20|98",
        "rt|nt|rc|nc\n12|100|20|98",
        "events1|n1|events2|n2|g\n12|100|20|98|0\n12|100|20|98|1",
        "e0|n0|e1|n1\n20|98|12|100",
        "Study|Drug|Events|N\nA|Zinc|12|100\nA|Placebo|20|98",
    ],
)
def test_counts_in_other_layouts(text):
    assert first_row(text).effect == pytest.approx(RIGHT_WAY)


@pytest.mark.parametrize(
    "text",
    [
        "Drug mean ± SD|Drug n|Placebo mean ± SD|Placebo n\n55 ± 8%|30|50 ± 9%|30",
        "mean1|sd1|n1|mean2|sd2|n2\n55|8%|30|50|9%|30",
        "Me|Se|Ne|Mc|Sc|Nc\n55|8|30|50|9|30",
        "Xe|SDe|Ne|Xc|SDc|Nc\n55|8|30|50|9|30",
        "Cases mean|Cases SD|Cases n|Controls mean|Controls SD|Controls n\n55|8|30|50|9|30",
        "Yoga mean BMI|Yoga SD BMI|Yoga n|Sham mean BMI|Sham SD BMI|Sham n\n55|8|30|50|9|30",
    ],
)
def test_means_in_other_layouts(text):
    row = first_row(text)
    assert (row.effect, row.effect_se) == pytest.approx((5, sqrt(145 / 30)))


@pytest.mark.parametrize(
    "header, cell",
    [
        ("HR|L95|U95", "0.5|0.25|1.0"),
        ("exp(coef)|lower .95|upper .95", "0.5|0.25|1.0"),
        ("HR (95% CI)", "0·50 (0·25\u20101·00)"),
        ("HR (95% CI)", "0.50 (0.25-1.00)†"),
        ("HR|95% CI|", "0.5|0.25|1.0"),
        ("Result", "HR 0.50 (0.25 to 1.00)"),
        ("Result", "aOR = 0.50, 95% CI 0.25-1.00"),
        ("Odds ratio for pain reduction|Lower|Upper", "0.5|0.25|1.0"),
        ("HR (95% CI)", "0.50 (0.25-1.00)a"),
        ("HR (95% CI)", "0.50 (0.25-1.00), p=0.05"),
    ],
)
def test_a_cohort_is_not_read_as_a_proportion(header, cell):
    row = first_row(f"Study|Cases|Participants|{header}\n" + RATIOS.format(cell, cell))
    assert (row.effect, row.effect_se) == pytest.approx((log(0.5), log(2) / 1.959964))


@pytest.mark.parametrize(
    "text, question",
    [
        ("Cases|N|HR|from|to\n120|900|0.7|0.5|0.9", "'HR' tells of a comparison"),
        ("Cases|N|Odds|Lo95|Hi95\n120|900|0.7|0.5|0.9", "'Lo95' tells of a comparison"),
        ("N|Mean|SD|Cohen's d\n20|5|1|0.3", "tells of a comparison"),
        ("Events|N|Control strokes\n12|100|20", "tells of a comparison"),
        ("N|MD (95% CI)\n80|5 (2,8)\n90|6 (3,9)", "No shape"),
        ("Relative risk reduction|lower|upper\n0.25|0.1|0.38", "how far a ratio lies from 1"),
        ("Study|VE (95% CI)\nA|95.0 (90.3 to 97.6)", "how far a ratio lies from 1"),
        ("Study|T|R|N\nA|X|12|100\nA|Y|20|98", "Which is the control"),
        ("N|P-value|Pearson r converted\n20|0.3|0.2", "r=Pearson r converted"),
        ("alpha|se|tstat\n0.5|0.25|2", "estimate=alpha"),
        ("ES_ID|SE\n1|0.2", "lacks estimate"),
        ("Ash|2002|82|150\nBay|2003|20|61", "has no header"),
        ("Study|Patients|ICU toll\nA|40|10\nB||", "events=ICU toll"),
        ("g|SE|Direction of benefit\n0.3|0.1|lower\n0.4|0.1|higher", "different directions"),
        ("g|SE|Flip\n0.3|0.1|yes\n0.4|0.1|no", "different directions"),
        ("MD|lower|upper|z\n-0.42|-0.716|-0.124|-2.33", "intervals of 90%"),
        ("Estimate|lower|upper\n0.08|0.050|0.125\n0.21|0.139|0.305", "proportions' are too"),
        ("g|SE|Key\n0.3|0.1|lower is better\n0.4|0.1|High = better", "different directions"),
        ("ai|n1i|ci|n2i|RR\n9|137|68|241|0.85", "is not the risk ratio of the data"),
        ("Drug mean (SD or SE)|n\n5.1 (1.2)|30", "an SD or an SE"),
        ("yi|ci.lb|ci.ub\n0.73|0.61|0.89\n0.78|0.46|1.30\n1.27|0.85|1.90", "could hold ratios"),
        ("g|SE|Favours\n0.3|0.1|drug\n0.4|0.1|control", "different directions"),
        ("mean1|var1|n1|mean2|var2|n2\n10|9.6|40|12|11.5|42", "Add what is lacking"),
        ("Estimate|p (one-sided)\n0.3|0.01", "Add what is lacking"),
        ("d.a|py.a|d.b|py.b\n12|1000|20|980", "time1=py.a"),
        ("ai|n1i|ci|n2i|OR\n12|100|20|98|1.88\n8|50|15|50|2.25", "events2=ai"),
    ],
)
def test_a_question_whose_cure_is_sound(text, question):
    with pytest.raises(ValueError, match=question):
        lrstar.evaluate(table(text))


def test_one_answer_brings_the_columns_that_go_with_it():
    text = "Crude OR (95% CI)|Adjusted OR (95% CI)\n0.9 (0.7-1.2)|0.50 (0.25-1.00)"
    with pytest.raises(ValueError, match="ratio=Adjusted"):
        lrstar.evaluate(table(text))
    row = first_row(text, columns={"ratio": "Adjusted OR (95% CI)"})
    assert row.effect_se == pytest.approx(log(2) / 1.959964)


@pytest.mark.parametrize(
    "text, studies",
    [
        ("Study (year)|g|SE\nAsh 2001|0.2|0.1\nAsh 2001|0.4|0.1\nBay 2003|0.1|0.1", 0),
        ("Study|ai|n1i|ci|n2i\nAsh 2001 low|12|100|20|98\nAsh 2001 high|8|99|20|98", 0),
        ("Study|ai|n1i|ci|n2i\nAsh 2001 men|12|100|20|98\nAsh 2001 women|8|99|21|98", 2),
        ("Study|g|SE\nAsh et al. (2001)|0.2|0.1\nAsh, 2001|0.4|0.1\nBay 2003|0.1|0.1", 0),
        ("Study|g|SE\nAsh 2001|0.2|0.1\nditto|0.4|0.1\nBay 2003|0.1|0.1", 0),
        ("Study|g|SE\nAsh (6 weeks)|0.2|0.1\nAsh, 3 months|0.4|0.1\nBay|0.1|0.1", 0),
        ("Study|g|SE\nAsh 2004a|0.2|0.1\nAsh 2004d|0.4|0.1\nBay (6 weeks)|0.1|0.1", 3),
        ("g|SE|Include\n0.2|0.1|Yes\n0.4|0.1|no\n0.1|0.1|", 2),
        ("g|SE|Excluded\n0.2|0.1|\n0.4|0.1|x\n0.1|0.1|", 2),
        ("g|SE|Excluded\n0.2|0.1|0\n0.4|0.1|1\n0.1|0.1|12", 3),
        ("FID|Reference|g|SE" + "".join(f"\n{n}|Lab {n // 3}|0.2|0.1" for n in range(27)), 0),
        ("Reference|RR|lower|upper" + "\nNever smokers|2|1|4" * 9, 9),
        ("Pub_number|g|SE\n1|0.2|0.1\n1|0.4|0.1\n2|0.1|0.1", 0),
        ("Short cite|g|SE\nAsh (2001) JAMA|0.2|0.1\nAsh (2001) JAMA|0.4|0.1\nBay|0.1|0.1", 0),
        ("ID_1|ID_2|y|v\n1|1|0.2|0.1\n1|2|0.4|0.1\n2|3|0.1|0.1", 0),
        ("Published|g|SE\nSep 2020|0.2|0.1\nSep 2020|0.4|0.1\nMarch 2021|0.1|0.1", 3),
        ("Study|r|N\nViolin|0.2|109\nAll|0.4|97\nPiano|0.1|30", 3),
        ("Study|r|N\nViolin|0.2|109\nPiano|0.1|30\nAll|0.4|140", 2),
        ("mean|sd|n|Original spread\n5.1|0.9|40|SD\n5.3|0.8|50|SEM", 2),
        ("Study|g|lower|upper\nA|1|0|2\nB|2|1|3\n95% prediction interval|1.5|-1|4", 2),
        ("Subgroup|HR|lower|upper\nAll patients|1|0.5|2\nMen|1|0.25|4\nWomen|2|1|4", 2),
        ("Trial|Year|g|SE\nA|1999|0.2|0.1\nTOTAL|2015|0.4|0.1\nB|2016|0.1|0.1", 3),
        ("Study|m1|sd1|n1|m2|sd2|n2\nA|20|5|50|24|5|51\nB|22|5|60|26|5|61\n|21|9|110|21|9|112", 2),
        ("Study|g|SE\nA|0.2|0.1\nB|0.3|0.1\nExcluded studies||\nC|0.9|0.1", 2),
        ("g|SE|Decision\n0.2|0.1|Include\n0.4|0.1|Exclude\n0.1|0.1|include", 2),
        ("mean|sd|n|Reported as\n5|1|40|mean (SD)\n5|2|50|median (IQR)\n5|1|45|Mean ± SD", 2),
        ("g|SE\n0.13|0.2\n99|0.25\n0.34|0.26", 2),
        ("mean|sd|n\n50|9|20\n99|9|20\n51|9|20", 3),
        ("Study|ai|n1i|ci|n2i\nENGAGE high|12|100|20|98\nENGAGE low|8|99|20|98", 0),
        ("Study|ai|n1i|ci|n2i\nStudy 1|12|100|20|98\nStudy 2|8|99|20|98", 2),
        ("Study|g|SE\nAsh|0.2|0.1\nAsh||0.1\nBay|0.1|0.1", 2),
        ("Study|Cases|N|Design\nA|5|50|Case-control\nB|6|50|Cohort", 2),
        ("Study|g|SE|Direction\nA|0.2|0.1|Prospective\nB|0.3|0.1|Retrospective", 2),
        ("g|SE|Note" + "\n0.2|0.1|" * 300 + "\n0.2|0.1|pilot\n0.2|0.1|late", 302),
        ("Study|Year|g|SE|Note\nA|2001|0.2|0.1|\nNCT0672|672|0.3|0.1|\nB|2002|0.1|0.1|", 3),
        ("Study|Year|g|SE|Note\nA|2001|0.2|0.1|\nB|0.3|0.1||\nC|2002|0.1|0.1|", 2),
        ("Study|Year|ai|n1i|ci|n2i\nA|2001|1|9|2|9\nB|2002|1|9|3|9\nTOTAL|2001-2002|2|18|5|18", 2),
        ("Ref no|Author|g|SE\n1|Ash|0.2|0.1\n2|Ash|0.5|0.2\n3|Cox|0.3|0.1", 0),
        ("Experiment ID|Reference|g|SE\n1|Ash 2001|0.2|0.1\n1|Bay 2002|0.5|0.2", 2),
        ("Study|Cut-off|logHR|SE\nAsh|median|0.2|0.1\nBay|median|0.5|0.2", 2),
        ("mean|sd|n|Age reported as\n5|1|40|mean\n5|2|50|median", 2),
        ("Study|Diabetics|g|SE\nAsh|Included|0.2|0.1\nBay|Excluded|0.5|0.2", 2),
        ("Study|g|SE\nA|0.2|0.1\n||\nTable 2 (continued)||\nC|0.9|0.1", 2),
        ("Study|g|SE\nA|0.2|0.1\nExcluded diabetics||\nC|0.9|0.1", 2),
        ("g|SE|Polarity\n0.2|0.1|anodal\n0.5|0.2|cathodal", 2),
        ("Y|beta|SE\n2001|0.2|0.1\n2002|0.5|0.2", 2),
        ("Tested|Positive|Deaths|Total\n50|9|2|60", 1),
        ("estimate|p\n1|0.04\n1|0.01\n1|5", 2),
        ("Study|ai|n1i|ci|n2i\nZhang Y|1|30|2|30\nZhang L|3|30|2|30", 2),
        ("MD|SE|lower|upper\n-0.42|0.18|-0.77|-0.07\n2.1|0.11|-0.43|0.01\n0|0.5|-1|1", 2),
        ("ai|n1i|ci|n2i|Year\n10|100|20|100|2001\n12|25|110|2003|\n9|90|20|99|2005", 2),
        ("m1|sd1|n1|m2|sd2|n2|Weeks\n5|1|30|6|1|30|8\n5|30|6|1|30|12|\n5|1|25|6|1|9|9", 2),
        ("estimate|se|n|Country\n0.5|0.2|40|UK\n0.1|50|US|\n0.3|0.2|45|UK", 2),
        ("ai|n1i|ci|n2i|Year\n10|100|20|100|2001\n120|2000|110|2003|\n9|900|20|999|2005", 3),
        ("m_pre|m_post|sd_pre|sd_post|n|r|n2\n1|2|1|1|9|0.5|9", 1),
        ("Cases|N|Prevalence|Lo95|Hi95\n120|900|13.3|11.2|15.7", 1),
        ("mean|sd|n|Unit\n5.1|0.9|40|mmol/L\n198|35|50|mg/dL", 0),
        ("mean|sd|n|Error type\n5.1|0.9|40|SD\n5.3|0.1|50|SEM\n5.2|1|45|SD", 2),
        ("g|SE\n0.1|0.2\n0.5|0.2\n0.4|0.3\n99|0.2\n-9|0.2", 3),
        ("Study|g|SE\nAsh|0.1|0.2\nBay|0.5|0.2\nAverage|0.33|0.3", 2),
    ],
)
def test_unlike_rows_are_not_pooled(text, studies):
    assert lrstar.pool(table(text)).studies[0] == studies


def test_cells_that_name_different_measures_are_pooled_apart():
    cells = "A|HR 0.5 (0.25 to 1)\nB|OR 2 (95% CI 1-4)\nC|HR 0.5 (0.25 to 1)"
    common = lrstar.pool(table(f"Study|Result\n{cells}")).query("model == 'common'")
    assert (list(common.studies), list(common.result)) == ([2, 1], pytest.approx([0.5, 2]))


FAMILIES = "yi_post|vi_post|yi_change|vi_change\n0.5|0.04|0.7|0.09"


@pytest.mark.parametrize(
    "text, columns, effect, se",
    [
        (FAMILIES, {"estimate": "yi_post"}, 0.5, 0.2),
        (FAMILIES, {"estimate": "yi_change"}, 0.7, 0.3),
        (FAMILIES, {"variance": "vi_change"}, 0.7, 0.3),
        ("beta|se_beta|beta_ln|se_beta_ln\n0.5|0.2|0.7|0.3", {"se": "se_beta"}, 0.5, 0.2),
        ("beta|se_beta|beta_ln|se_beta_ln\n0.5|0.2|0.7|0.3", {"se": "se_beta_ln"}, 0.7, 0.3),
        ("os_hr|os_hr_lci|os_hr_uci\n1|0.5|2", {}, 0, log(2) / 1.959964),
        ("md_kg|se_kg\n0.5|0.2", {}, 0.5, 0.2),
        ("d|d_var|d_calc|d_var_calc\n0.4||0.5|0.04", {}, 0.5, 0.2),
        ("logRR|VAR|P\n0.5|0.04|8.7", {}, 0.5, 0.2),
        ("g|lower|upper|Level\n1|0|2|1st division", {}, 1, 1 / 1.959964),
        (
            "M Male|s Male|n Male|M Female|s Female|n Female|USAorNot\n3|3|9|2|3|9|USA",
            {},
            1,
            2**0.5,
        ),
        ("Cohen's d unbiased|n Control|n Lucky\n0|8|8", {}, 0, 0.5),
    ],
)
def test_an_estimate_gets_the_spread_of_its_own_family(text, columns, effect, se):
    row = first_row(text, columns=columns)
    assert (row.effect, row.effect_se) == pytest.approx((effect, se))


def test_one_arms_change_is_not_set_against_the_others_final_value():
    header = "n_st|delta_m_st|delta_sd_st|n_con|post_m_con|post_sd_con|delta_m_con|delta_sd_con"
    with pytest.raises(ValueError, match="lacks"):
        first_row(f"{header}\n9|1|1|9|70|5|2|1", columns={"mean2": "post_m_con"})


def test_averaging_a_studys_rows_does_not_mix_units():
    text = "Study|mean|sd|n|Units\nA|5.1|0.9|40|mmol/L\nA|5|1|40|mmol/L\nB|198|35|50|mg/dL"
    assert "unit=" in lrstar.pool(table(text), pooling="studies").status[0]
    assert lrstar.pool(table(text), pooling="studies", columns={"unit": ""}).studies[0] == 2


def test_an_r_beside_its_z_gives_results_as_correlations():
    assert first_row("ri|yi|vi\n0.6|0.693147|0.01").result == pytest.approx(0.6)


@pytest.mark.parametrize(
    "text, words",
    [
        ("g|SE\n0.1|0.2\n0.3|0.2", "each row counts as one"),
        (
            "Study|Source|g|SE\n1|Ash 2001|0.1|0.2\n2|Ash 2001|0.3|0.2\n3|Bay 2002|0.3|0.2",
            "By 'Source' there are only 2",
        ),
    ],
)
def test_the_summary_says_where_rows_may_not_be_independent(text, words):
    assert words in lrstar.evaluate(table(text)).attrs["lrstar"]


@pytest.mark.parametrize(
    "header, cells, effect",
    [
        ("woman-years 1|woman-years 2", "400|1600", log(12 / 400 / (20 / 1600))),
        ("PYAR1|PYAR2", "400|1600", log(12 / 400 / (20 / 1600))),
        ("O-E|Variance|HR", "-3|12|0.78", -0.25),
        ("Observed - Expected|Variance", "-3|12", -0.25),
        ("SE of log RR|Note", "0.336|", log(0.12 / (20 / 98))),
        ("Lower|Upper", "0.304|1.137", log(0.12 / (20 / 98))),
        ("Risk difference (%)|Note", "-8.4|", 0.12 - 20 / 98),
        ("Logrank O−E|Variance of O−E", "-3|12", -0.25),
    ],
)
def test_what_stands_beside_counts_chooses_their_shape_or_measure(header, cells, effect):
    row = first_row(f"events1|n1|events2|n2|{header}\n12|100|20|98|{cells}")
    assert row.effect == pytest.approx(effect)


TWO_OUTCOMES = "Drug N|Drug deaths|Drug {0}|Placebo N|Placebo deaths|Placebo {0}\n100|5|12|98|7|20"


def test_one_arms_outcome_brings_the_others():
    row = first_row(TWO_OUTCOMES.format("responders"), columns={"events2": "Placebo responders"})
    assert row.effect == pytest.approx(RIGHT_WAY)


def test_who_turns_one_column_round_turns_its_whole_arm():
    text = "Placebo events|Placebo n|Drug events|Drug n\n12|100|20|98"
    assert first_row(text, columns={"events1": "Placebo events"}).effect == pytest.approx(RIGHT_WAY)
    both = {"events1": "Placebo events", "events2": "Drug events"}
    assert first_row(text, columns=both).effect == pytest.approx(RIGHT_WAY)


@pytest.mark.parametrize(
    "header, chosen",
    [
        ("Zinc events|Zinc n|Placebo events|Placebo n|Iron events|Iron n", "Iron events"),
        ("events1|n1|events2|n2|events3|n3", "events3"),
    ],
)
def test_a_third_arm_that_is_chosen_brings_its_own_size(header, chosen):
    row = first_row(f"{header}\n1|500|20|98|12|100", columns={"events1": chosen})
    assert row.effect == pytest.approx(RIGHT_WAY)


def test_the_summary_names_an_outcome_that_was_not_read():
    frame = lrstar.evaluate(table(TWO_OUTCOMES.format("strokes")))
    assert "Not used: Drug strokes, Placebo strokes" in frame.attrs["lrstar"]


@pytest.mark.parametrize(
    "text, settings",
    [
        ("Estimate|SE|p\n0.500|0.354|p = 0.050", {}),
        ("OR|p\n0.5|0.05*", {}),
        ("Log-rank|logHR|Variance\n3.84|-0.6931|0.1251", {}),
        ("O-E|Variance|lnHR|lower|upper\n||-0.6931|-1.3863|0\n-3|12|-0.25|-0.816|0.316", {}),
        ("OR|lower|upper\n0.5|0.25|1.0", {"scale": "log-ratio"}),
        ("OR|SE of log OR\n0.5|0.3537", {"scale": "log-ratio"}),
        ("Estimate|SE\n0.5|0.3537", {"se_of": "log"}),
        ("Estimate|SE|Statistic\n0.5|0.3537|OR", {"se_of": "log"}),
    ],
)
def test_a_ratio_is_not_taken_for_its_log(text, settings):
    row = first_row(text, **settings)
    assert (row.effect, row.effect_se) == pytest.approx((log(0.5), log(2) / 1.96), rel=2e-3)


def test_other_ways_to_give_r_and_pairs():
    assert first_row("Effect size (r)|N\n0.6|28").effect_se == pytest.approx(0.2)
    paired = "Pre mean|Pre SD|Post mean|Post SD|Pairs|r\n1|2|3|2|16|0.5"
    assert first_row(paired).effect_se == pytest.approx(0.5)
    with pytest.raises(ValueError, match="paired t tests"):
        first_row("t|df|n1|n2\n-2.71|23|24|24", measure="smd")


def test_one_arm_a_row_with_its_own_ratio():
    row = first_row("Trial|Arm|Events|N|RR\nA|Drug|12|100|0.59\nA|Placebo|20|98|")
    assert row.effect == pytest.approx(log(0.12 / (20 / 98)))


def test_an_empty_column_asks_for_its_measure():
    row = first_row("mean1|sd1|n1|mean2|sd2|n2|SMD\n12|4|5000|10|4|5000|")
    assert row.effect == pytest.approx(0.5, abs=1e-4)


def test_the_summary_names_outcomes_that_were_pooled_together():
    frame = lrstar.evaluate(table("Study|Outcome|g|SE\nAsh|Pain|0.1|0.2\nBay|Sleep|0.5|0.2"))
    assert "Not used: Outcome" in frame.attrs["lrstar"]


@pytest.mark.parametrize("header", ["No.", "No", "No. of sites", "No of centres"])
def test_a_number_is_no_control_arm(header):
    assert first_row(f"{header}|Events|N\n3|12|100").result == pytest.approx(0.12)


@pytest.mark.parametrize(
    "header",
    [
        "No. events drug|No. patients drug|No. events yoga|No. patients yoga",
        "No deaths A|Total A|Deaths B|Total B",
        "Protein events|Protein n|Placebo events|Placebo n",
    ],
)
def test_short_words_keep_their_meaning(header):
    assert first_row(f"{header}\n12|100|20|98").effect == pytest.approx(RIGHT_WAY)


def test_percent_signs_on_every_number_make_shares():
    assert first_row("RD (95% CI)\n2% (95% CI 1% to 3%)").effect == pytest.approx(0.02)
