"""Made-up data, laid out as RevMan exports it."""

from math import log, sqrt

import pytest

import lrstar
from tests.support.comparing import near
from tests.support.tables import table

EXPORT = """
Comparison Number|Outcome Number|Subgroup Number|Name|Data Type|Effect Measure|Events 1|Mean 1|SD 1|Total 1|Events 2|Mean 2|SD 2|Total 2|Effect Estimate|SE|CI Start|CI End|Q|P(Q)|df
1|0|0|Made-up review|||||||||||||||||
1|1|0|Relapse|DIC|{counts}|10|||70|22|||100|0.59||0.26|1.34|0.1|0.8|1
1|1|1|Adults|||10|||70|22|||100|0.59||0.26|1.34|0.1|0.8|1
1|1|1|A|||4|0|0|30|10|0|0|50|0.6154|0.6432|0.1745|2.1708|||
1|1|1|B|||6|0|0|40|12|0|0|50|0.5588|0.5529|0.1891|1.6517|||
1|2|0|Pain|CON|{means}|0|||20|0|||31|2||-0.2|4.2|0|1|0
1|2|0|C|||0|12|3|20|0|10|5|31|2|1.1209|-0.197|4.197|||
"""


def export(counts="OR", means="MD"):
    return table(EXPORT.format(counts=counts, means=means))


def test_outcomes_are_pooled_apart_and_no_total_is_a_study():
    results = lrstar.evaluate(export())
    assert results.effect.dropna().to_dict() == near(
        {3: log(160 / 260), 4: log(6 * 38 / (34 * 12)), 6: 2.0}
    )
    pooled = lrstar.pool(export())
    assert pooled[["outcome", "studies"]][::2].to_numpy().tolist() == [
        ["1.1 Relapse", 2],
        ["1.2 Pain", 1],
    ]


def test_the_named_measure_is_the_one_worked_out():
    results = lrstar.evaluate(export("RR", "SMD"))
    hedges_g = 2 / sqrt((19 * 9 + 30 * 25) / 49) * (1 - 3 / (4 * 51 - 9))
    assert results.effect[[3, 6]].tolist() == near([log(2 / 3), hedges_g])
    assert results.h1_star[[3, 6]].tolist() == [
        "risk ratio below 1",
        "standardised mean difference below 0",
    ]


def test_a_supplied_ratio_comes_with_the_se_of_its_log():
    row = lrstar.evaluate(export("PETO_OR")).iloc[3]
    assert (row.effect, row.effect_se) == pytest.approx((log(0.6154), 0.6432))
    assert row.h1_star == "Peto odds ratio below 1"


def test_one_hypothesis_is_not_applied_to_different_measures():
    with pytest.raises(ValueError, match=r"'1.1 Relapse' and '1.2 Pain'"):
        lrstar.evaluate(export(), c=0.8)
    assert lrstar.evaluate(export(), c=0.8, outcome="relapse").effect.count() == 2


def test_a_plain_table_may_name_its_measure_in_each_row():
    results = lrstar.evaluate(table("measure|ai|n1i|ci|n2i\nRR|4|30|10|50\nOR|4|30|10|50"))
    assert results.effect.tolist() == near([log(2 / 3), log(160 / 260)])
    with pytest.raises(ValueError, match="'hazard ratio' cannot be worked out"):
        lrstar.evaluate(table("Effect Measure|ai|n1i|ci|n2i\nHR|4|30|10|50"))


def test_a_shape_does_not_override_the_named_measure():
    results = lrstar.evaluate(export("RR"), shape="two-proportions", outcome="1.1")
    assert results.effect[3] == pytest.approx(log(2 / 3))
    with pytest.raises(ValueError, match="'odds ratio' cannot be worked out"):
        lrstar.evaluate(export(), shape="estimate", outcome="1.1")


def test_outcomes_stay_apart_without_their_numbers():
    pooled = lrstar.pool(export().iloc[1:, 3:])
    assert pooled[["outcome", "studies"]][::2].to_numpy().tolist() == [["Relapse", 2], ["Pain", 1]]


def test_a_supplied_estimate_wins_where_its_scale_is_plain():
    frame = table(
        "measure|ai|n1i|ci|n2i|yi|vi\nOR|4|30|10|50|-0.5|0.4\nOdds ratio|4|30|10|50|-0.3|0.4"
    )
    assert lrstar.pool(frame).effect.tolist() == pytest.approx([-0.4, -0.4])


def test_revman_web_names_no_measure_so_its_intervals_tell():
    frame = table("""
        Analysis group|Analysis number|Analysis name|Study|GIV Mean|GIV SE|Variance|Mean|CI start|CI end
        1|1|Relapse|A|||0|0.5|0.25|1
        1|2|Pain|B|||0|-2|-5|1
    """)
    pooled = lrstar.pool(frame).set_index(["outcome", "model"])
    assert pooled.effect["1.2 Pain", "common"] == -2
    assert pooled.effect["1.1 Relapse", "common"] == pytest.approx(log(0.5))
    assert lrstar.evaluate(frame, shape="ratio", outcome="1.1").effect[0] == pytest.approx(log(0.5))
