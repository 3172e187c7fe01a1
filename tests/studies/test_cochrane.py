"""Made-up data, laid out as in a Cochrane data package. Its estimates are worked out here."""

from math import exp, log, sqrt

import pytest

from lrstar.files.archive import zipped
from lrstar.files.load.loading import load
from lrstar.studies.analysis import analyse
from lrstar.studies.settings import Settings

HEADER = (
    "Analysis group,Analysis number,Analysis name,Subgroup,Applicability,Study,GIV Mean,GIV SE,"
    "Experimental mean,Experimental SD,Experimental cases,Experimental N,Control mean,Control SD,"
    "Control cases,Control N,O-E,Variance,Weight,Mean,CI start,CI end"
)
RR, OR = (log(0.6), sqrt(1 / 12 + 1 / 20 - 2 / 50)), (log(9 / 19), sqrt(1 / 12 + 1 / 38 + 1 / 12))
SWAPPED_RR = log(38 / 30), sqrt(1 / 38 + 1 / 30 - 2 / 50)
RD = -0.16, sqrt((12 * 38 + 20 * 30) / 50**3)
COUNTS = "0,0,0,0,12,50,0,0,20,50,0,0"


def row(own, back=exp, data=COUNTS, weight=100, subgroup="", applies="SUBGROUP_AND_OVERALL"):
    effect, se = own
    printed = ",".join(f"{back(effect + way * 1.959964 * se):.6f}" for way in (0, -1, 1))
    return f"1,1,Relapse,{subgroup},{applies},Ash 2001,{data},{weight},{printed}"


@pytest.fixture
def read(tmp_path):
    def analysed(rows, stated=None, **settings):
        text = "\n".join([HEADER, *rows])
        head = "Analysis group,Analysis number,Effect measure,Overall estimates,Swap event and non-event"
        parts = {
            "a/1-data-rows.csv": text,
            "a/1-overall-estimates-and-settings.csv": f"{head}\n1,1,{stated}",
        }
        (tmp_path / "review").write_bytes(zipped(parts) if stated else text.encode())
        return analyse(load(tmp_path / "review").grids, Settings.of(settings))

    return analysed


@pytest.mark.parametrize(
    "own, back, data, method",
    [
        (RR, exp, COUNTS, "ln risk ratio, from counts"),
        (OR, exp, COUNTS, "ln odds ratio, from counts"),
        (RD, float, COUNTS, "risk difference, from counts"),
        (SWAPPED_RR, exp, COUNTS, "ln risk ratio, from counts; non-events"),
        ((-0.25, 0.5), exp, "0,0,0,0,12,50,0,0,20,50,-1,4", "ln ratio, from O−E"),
        ((0.23, 0.1), float, "0.23,0.1,0,0,0,50,0,0,0,50,0,0", "effect, from its SE"),
        ((0.0, 0.1), float, "0,0.1,0,0,0,50,0,0,0,50,0,0", "effect, from its SE"),
        ((0.23, 0.1), exp, "0.23,0.1,0,0,0,50,0,0,0,50,0,0", "ln ratio, from its SE"),
        ((0.23, 0.2), float, "0,0,5.23,1,0,50,5,1,0,50,0,0", "mean difference"),
    ],
)
def test_the_reviews_own_estimate_shows_its_measure(read, own, back, data, method):
    (result,) = read([row(own, back, data)]).results.itertuples()
    assert (result.effect, result.effect_se) == pytest.approx(own)
    assert result.method.startswith(method)


def test_a_shape_never_turns_a_difference_into_a_ratio(read):
    with pytest.raises(ValueError, match="'mean difference' cannot be worked out"):
        read([row((0.23, 0.1), float, "0,0,5.23,1,0,200,5,1,0,200,0,0")], shape="ratio")


def test_the_settings_state_what_the_rows_do_not(read):
    rows = [row((0, 0), float, weight=0)]
    with pytest.raises(ValueError, match="do not show its measure"):
        read(rows)
    assert read(rows, "Odds Ratio,true,false").pooled.table.effect[0] == pytest.approx(OR[0])
    assert read(rows, "Risk Ratio,true,true").results.effect[0] == pytest.approx(SWAPPED_RR[0])
    assert "does not pool" in read(rows, "Odds Ratio,false,false").pooled.table.status[0]


@pytest.mark.parametrize("weight, studies", [(25, [4]), (50, [2, 2]), (0, [2, 2])])
def test_subgroups_are_pooled_apart_where_the_authors_did(read, weight, studies):
    rows = [row(RR, weight=weight, subgroup=each) for each in ("Men", "Men", "Women", "Women")]
    assert read(rows).pooled.table.studies[::2].tolist() == studies


def test_applicability_says_which_rows_enter_which_result(read):
    rows = [row(RR, subgroup=each, applies="SUBGROUP_ONLY") for each in ("Men", "Women")]
    rows.append(row(RR, applies="OVERALL_ONLY"))
    assert read(rows).pooled.table.studies[::2].tolist() == [1]
    assert read(rows, by="Subgroup").pooled.table.Subgroup[::2].tolist() == ["Men", "Women"]


@pytest.mark.parametrize("weight", [100, 0])
def test_rows_that_are_all_for_subgroups_are_pooled_by_subgroup(read, weight):
    rows = [row(RR, weight=weight, subgroup=each, applies="SUBGROUP_ONLY") for each in "AB"]
    assert read(rows).pooled.table.subgroup[::2].tolist() == ["A", "B"]
