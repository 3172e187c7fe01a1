"""Pooling of made-up studies, against the textbook formulas in exact fractions."""

from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import lrstar
from tests.support.comparing import near
from tests.support.tables import table


def textbook(effects, variances):
    y, v = [Fraction(each) for each in effects], [Fraction(each) for each in variances]

    def fit(weights):
        mean = sum(w * each for w, each in zip(weights, y, strict=True)) / sum(weights)
        return (
            mean,
            sum(weights),
            sum(w * (each - mean) ** 2 for w, each in zip(weights, y, strict=True)),
        )

    df = len(y) - 1
    common, total, q = fit([1 / each for each in v])
    tau2 = max(0, (q - df) / (total - sum(each**-2 for each in v) / total))
    random, random_total, scatter = fit([1 / (each + tau2) for each in v])
    shared = {"q": q, "i2": max(0, 1 - df / q)}
    rows = (
        {**shared, "tau2": 0, "effect": common, "effect_se": float(total) ** -0.5},
        {
            **shared,
            "tau2": tau2,
            "effect": random,
            "effect_se": float(max(1, scatter / df) / random_total) ** 0.5,
        },
    )
    return [{name: float(value) for name, value in row.items()} for row in rows]


@pytest.mark.parametrize("effects", [[-20, -2, -55, 1, 7], [1.1, 0.9, 1.2, 1.0, 0.8]])
@pytest.mark.parametrize("unit", [1, 1e-120])
def test_common_and_random_effects(effects, unit):
    frame = pd.DataFrame({"yi": effects, "vi": [40.0, 2.0, 16.0, 1.0, 20.0]}) * [unit, unit**2]
    pooled, expected = lrstar.pool(frame), textbook(frame.yi, frame.vi)
    assert pooled[list(expected[0])].to_dict("records") == near(expected)
    t = [row["effect"] / row["effect_se"] for row in expected]
    assert pooled.p_one_sided.tolist() == near([stats.norm.cdf(t[0]), stats.t.cdf(t[1], 4)])
    assert pooled.log_lrstar[0] == pytest.approx(-2 * t[0] * abs(t[0]))


def test_groups_are_pooled_apart_and_one_study_has_no_random_effects():
    pooled = lrstar.pool(table("Site|yi|vi\na|1|1\nb|5|1\na |3|1\nb|x|1"), by="site")
    assert pooled[["Site", "model", "studies"]].to_numpy().tolist() == [
        ["a", "common", 2],
        ["a", "random", 2],
        ["b", "common", 1],
        ["b", "random", 1],
    ]
    assert pooled.effect[:3].tolist() == [2, 2, 5]
    assert pooled.status[3] == "random effects need two studies or more"


def test_hypotheses_that_differ_are_not_pooled():
    common = lrstar.pool(table("yi|vi|c|mu1\n1|1|0|2\n3|1|1|2"), mu2=0).iloc[0]
    assert pd.isna(common.lrstar)
    assert "c differs" in common.status
    assert (common.effect, common.log_lr12) == pytest.approx((2, 4))


def test_a_total_row_is_not_counted_as_a_study():
    frame = table("study|yi|vi\nA|1|1\nTotal hip|3|1\nTotal (95% CI)|2|0.5")
    assert lrstar.pool(frame).studies.tolist() == [2, 2]
    assert "not pooled" in lrstar.evaluate(frame).method[2]


@pytest.mark.parametrize("label", ["RE Model", "Overall, DL", "D+L pooled ES", "Subtotal:"])
def test_a_total_may_be_named_in_a_later_column(label):
    frame = table(f"id|trial|arm|yi|vi\n1|A|Overall|1|1\n2|B|random|3|1\n|{label}||2|0.5")
    assert lrstar.pool(frame).studies.tolist() == [2, 2]


def test_test_statistics_are_not_pooled():
    with pytest.raises(ValueError, match="not pooled"):
        lrstar.pool(table("z\n1\n2"))


def test_ranges_keep_every_column_and_every_row_in_place():
    rows = [["My title", None], ["yi", "vi"], [1.0, 1.0], [None, None], ["#DIV/0!", 1.0]]
    title, header, good, blank, bad = lrstar.lr_table(rows, [["Side", "greater"], ["c", None]])
    assert title == blank == [""] * 18
    assert (
        dict(zip(header, good, strict=True)).items()
        >= {"log_lrstar": 2, "lr12": "", "status": "ok"}.items()
    )
    assert bad[-1] == "yi must be a number, not '#DIV/0!'"
    assert lrstar.lr_pool(rows)[0] == ["model", "studies", "q", "i2", "tau2", *header]


SPARSE = {"ai": [4, 0, 7, 0, 12], "n1i": [30, 45, 60, 20, 12], "ci": [10, 3, 6, 0, 9]}


@pytest.mark.parametrize(
    "measure, expected",  # from metafor 3.8: rma.mh, and rma.peto
    [
        ("or", (-0.422648856490891, 0.408216147714386)),
        ("rr", (-0.213869088614922, 0.206952913754899)),
        ("rd", (-0.0311112010660625, 0.029599231463691)),
        ("peto", (-0.41122213679764, 0.396111688616822)),
    ],
)
def test_counts_are_pooled_with_no_correction(measure, expected):
    pooled = lrstar.pool(pd.DataFrame(SPARSE).assign(n2i=[50, 40, 55, 22, 9]), measure=measure)
    assert (pooled.effect[0], pooled.effect_se[0]) == pytest.approx(expected, 1e-12)


def test_rates_are_pooled_with_no_correction():
    frame = pd.DataFrame(SPARSE).set_axis(["x1i", "t1i", "x2i"], axis=1) * [1, 2.5, 1]
    pooled = lrstar.pool(frame.assign(t2i=[50, 40, 55, 22, 9]))
    assert (pooled.effect[0], pooled.effect_se[0]) == pytest.approx(
        (-1.13962312128231, 0.28945161218227), 1e-12
    )


def test_an_arm_with_no_events_at_all_takes_the_corrected_mean():
    common = lrstar.pool(table("ai|n1i|ci|n2i\n0|10|3|10\n0|10|3|10")).iloc[0]
    assert common.effect == pytest.approx(np.log(0.5 * 7.5 / (10.5 * 3.5)))
    assert "0.5 added, as Mantel-Haenszel is undefined" in common.method


def test_rare_events_in_unequal_arms_invent_no_effect():
    draws, size = np.random.default_rng(1), 2000 * 20
    trials = {"ai": draws.binomial(300, 0.005, size), "ci": draws.binomial(100, 0.005, size)}
    frame = pd.DataFrame({**trials, "n1i": 300, "n2i": 100, "run": np.arange(size) // 20})
    medians = lrstar.pool(frame, by="run").groupby("model").effect.median()
    assert np.exp(medians).tolist() == pytest.approx([1, 1], abs=0.05)


def test_a_studys_rows_may_be_averaged_first():
    frame = table("study|yi|vi\n1|0.5|0.04\n1|0.1|0.09\n1|0.3|0.02\n2|-0.2|0.05")
    common = lrstar.pool(frame, pooling="studies", rho=0.3).iloc[0]
    assert (common.effect, common.effect_se) == pytest.approx(
        (0.19292925870258, 0.114404823221857)
    )  # by metafor's vcalc
    assert lrstar.pool(frame, pooling="none").effect.isna().all()
