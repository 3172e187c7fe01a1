"""Effects and pooled results of made-up studies, against textbook forms in mpmath, and metafor."""

import mpmath as mp
import numpy as np
import pytest

from lrstar.stats import effects, pooling
from tests.support.comparing import near


def welch(sd1, n1, sd2, n2):
    v1, v2 = sd1**2 / n1, sd2**2 / n2
    return mp.sqrt(v1 + v2), (v1 + v2) ** 2 / (v1**2 / (n1 - 1) + v2**2 / (n2 - 1))


def hedges_g(difference, sd1, n1, sd2, n2):
    """In RevMan's form."""
    n = n1 + n2
    sd = mp.sqrt(((n1 - 1) * sd1**2 + (n2 - 1) * sd2**2) / (n - 2))
    g = difference / sd * (1 - 3 / (4 * n - 9))
    return g, mp.sqrt(n / (n1 * n2) + g**2 / (2 * (n - mp.mpf("3.94"))))


def observed_less_expected(a, b, c, d):
    """From the hypergeometric distribution itself."""
    chances = {
        k: mp.binomial(a + b, k) * mp.binomial(c + d, a + c - k) / mp.binomial(a + b + c + d, a + c)
        for k in range(int(a + c) + 1)
    }
    mean = sum(k * chance for k, chance in chances.items())
    return a - mean, sum((k - mean) ** 2 * chance for k, chance in chances.items())


def paired_se(sd1, sd2, r, n):
    return mp.sqrt((sd1**2 + sd2**2 - 2 * r * sd1 * sd2) / n)


def log_odds(events, others):
    p = events / (events + others)
    return mp.log(p / (1 - p)), 1 / ((events + others) * p * (1 - p))


def log_risk(events, others):
    return mp.log(events / (events + others)), 1 / events - 1 / (events + others)


def risk(events, others):
    p = events / (events + others)
    return p, p * (1 - p) / (events + others)


def log_rate(events, time):
    return mp.log(events) - mp.log(time), 1 / events


STUDIES = {
    welch: [(1.5, 4, 3.25, 9), (20, 300, 0, 7)],
    hedges_g: [(4.5, 1.5, 4, 2.25, 7), (-0.3, 11, 120, 9, 85)],
    paired_se: [(1.5, 2.25, 0.3, 12), (7, 3, -0.8, 5)],
    log_odds: [(3, 17), (40.5, 0.5)],
    log_risk: [(3, 17), (40.5, 0.5)],
    risk: [(3, 17), (0, 9)],
    log_rate: [(7, 312.5)],
    observed_less_expected: [(3, 17, 8, 11), (5, 2, 0, 9)],
}


@pytest.mark.parametrize("textbook", STUDIES, ids=lambda textbook: textbook.__name__)
def test_an_effect_and_its_spread_are_the_textbooks(textbook):
    for study in STUDIES[textbook]:
        found = getattr(effects, textbook.__name__)(*np.array(study, float))
        expected = np.array(textbook(*map(mp.mpf, study)), float)
        assert np.array(found).tolist() == near(expected.tolist())


def in_groups(*groups):
    """The studies' columns with the groups interleaved, and the groups."""
    rows = sorted(
        (place, number, *study)
        for number, group in enumerate(groups)
        for place, study in enumerate(group)
    )
    _, of_study, *columns = np.array(rows, float).T
    return *columns, pooling.Groups(of_study.astype(np.intp), len(groups))


def dersimonian_laird(studies):
    """With the SE of Hartung and Knapp, where that is the larger."""
    y, k = [mp.mpf(effect) for effect, _ in studies], len(studies)

    def fit(tau2):
        w = [1 / (mp.mpf(se) ** 2 + tau2) for _, se in studies]
        mean = mp.fdot(w, y) / sum(w)
        return w, mean, mp.fdot(w, [(each - mean) ** 2 for each in y])

    w, common, q = fit(0)
    tau2 = max(0, (q - (k - 1)) / (sum(w) - mp.fdot(w, w) / sum(w)))
    random_w, random, scatter = fit(tau2)
    return {
        "studies": k,
        "q": q,
        "i2": max(0, (q - (k - 1)) / q),
        "tau2": tau2,
        "common": common,
        "common_se": mp.sqrt(1 / sum(w)),
        "random": random,
        "random_se": mp.sqrt(max(1, scatter / (k - 1)) / sum(random_w)),
    }


GROUPS = [
    [(0.1, 0.11), (0.3, 0.13), (2.9, 0.7), (-1.4, 0.6)],  # Hartung and Knapp's SE is the larger
    [(0.1, 0.11), (0.9, 0.13), (0.5, 0.7), (0.4, 0.6)],  # and here the smaller
    [(0.2, 0.3), (0.25, 0.4), (0.1, 0.5)],  # Q is below its df
    [(0.0, 0.3), (0.6, 0.4)],  # Q is 1.44
]


@pytest.mark.parametrize("unit", [1, 1e-100, 1e100])
def test_each_group_is_pooled_on_its_own_in_any_units(unit):
    groups = [[(effect * unit, se * unit) for effect, se in group] for group in GROUPS]
    pooled = pooling.pool(*in_groups(*groups))
    for number, group in enumerate(groups):
        for name, value in dersimonian_laird(group).items():
            assert getattr(pooled, name)[number] == near(float(value)), name


def test_one_study_has_no_heterogeneity_and_no_studies_have_no_result():
    with np.errstate(all="ignore"):
        pooled = pooling.pool(*in_groups([(0.3, 0.2)], []))
    assert [pooled.common[0], pooled.common_se[0], pooled.q[0]] == near([0.3, 0.2, 0.0])
    assert np.isnan([*pooled.i2, *pooled.tau2, *pooled.random, pooled.q[1], pooled.common[1]]).all()


@pytest.mark.parametrize("rho", [0, 0.3, 1])
def test_correlated_effects_merge_with_the_variance_of_their_weighted_mean(rho):
    effect, se, groups = in_groups(*GROUPS)
    merged = np.column_stack(pooling.merge_correlated(effect, se, rho, groups))
    for found, group in zip(merged.tolist(), GROUPS, strict=True):
        y, s = np.array(group).T
        w = mp.matrix(s**-2 / sum(s**-2))
        covariance = mp.matrix(np.outer(s, s) * np.where(np.eye(len(s)), 1, rho))
        assert found == near([float(mp.fdot(w, y)), float(mp.sqrt((w.T * covariance * w)[0]))])


@pytest.mark.parametrize(
    "common, expected",  # from metafor's rma.mh
    [
        ("common_odds_ratio", [-0.13738646360876, 0.21188862505196]),
        ("common_risk_ratio", [-0.10345678340788, 0.15881627798828]),
        ("common_risk_difference", [-0.026756237774895, 0.041177971742296]),
        ("common_rate_ratio", [-0.10345678340788, 0.18316715234683]),
    ],
)
def test_mantel_haenszel_agrees_with_metafor(common, expected):
    trials = [(4, 23, 9, 31), (12, 61, 10, 55), (7, 40, 19, 38), (30, 95, 28, 120)]
    effect, se, _ = getattr(pooling, common)(*in_groups([(5, 9, 2, 8)], trials))
    assert [effect[1], se[1]] == near(expected)
