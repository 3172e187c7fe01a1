"""Made-up tables with the control on the left, in the ways in which people head two arms."""

from math import log, sqrt

import pytest

import lrstar
from tests.support.tables import table

MEANS = "A|4|3|21|5|2|20"
COUNTS = "A|20|100|10|90"
DIFFERENCE = 1, sqrt(9 / 21 + 4 / 20)
LOG_ODDS_RATIO = log(10 / 80 / (20 / 80)), sqrt(1 / 10 + 1 / 80 + 1 / 20 + 1 / 80)
PLAIN = "Study|Mean|SD|N|Mean|SD|N"


@pytest.fixture(params=["file", "frame"])
def given(request, tmp_path):
    """pandas renames repeated and blank headers, and a file does not."""

    def made(text):
        (path := tmp_path / "studies.csv").write_text(text.replace("|", ","))
        return path if request.param == "file" else table(text)

    return made


@pytest.mark.parametrize(
    "text",
    [
        f"|Control|||Treatment||\n{PLAIN}\n{MEANS}",
        f"||Control|||Treatment|\n{PLAIN}\n{MEANS}",
        f"|||Placebo|||Zinc\n{PLAIN}\n{MEANS}",
        f"|Control|||||\n{PLAIN}\n{MEANS}",
        f"|Control|||Treatment||\n|Pain|||Pain||\n{PLAIN}\n{MEANS}",
        f"|Control|||Treatment||\nStudy|Mean1|SD1|N1|Mean2|SD2|N2\n{MEANS}",
        f"Study|Control|Unnamed: 2|Unnamed: 3|Zinc|Unnamed: 5|Unnamed: 6\n|Mean|SD|N|Mean|SD|N\n{MEANS}",
        f"Study|Control mean|SD|N|Treatment mean|SD|N\n{MEANS}",
        f"Study|Control mean|SD|N|Mean|SD|N\n{MEANS}",
        f"Study|Mean|SD|Control N|Mean|SD|Zinc N\n{MEANS}",
        "Study|Saline N|Mean|SD|Ketamine N|Mean|SD\nA|21|4|3|20|5|2",
        "Study|n|Control mean (SD)|n|Zinc mean (SD)\nA|21|4 (3)|20|5 (2)",
        "Study|Group|Mean|SD|N|Group|Mean|SD|N\nA|Control|4|3|21|Zinc|5|2|20",
        "Study|Arm 1|Arm 2|m1|sd1|n1|m2|sd2|n2\nA|Placebo|Zinc|4|3|21|5|2|20",
    ],
)
def test_means(given, text):
    row = lrstar.evaluate(given(text)).dropna(subset="effect").iloc[0]
    assert (row.effect, row.effect_se) == pytest.approx(DIFFERENCE)


@pytest.mark.parametrize(
    "text",
    [
        f"Study|Placebo events|Total|Drug events|Total\n{COUNTS}",
        f"|Control||Treatment|\nStudy|Events|Total|Events|N\n{COUNTS}",
        f"||Control||Treatment\nStudy|Events|Total|Events|Total\n{COUNTS}",
        "Study|Comparator|Events|Total|Intervention|Events|Total\nA|Aspirin|20|100|Zinc|10|90",
    ],
)
def test_counts(given, text):
    row = lrstar.evaluate(given(text)).dropna(subset="effect").iloc[0]
    assert (row.effect, row.effect_se) == pytest.approx(LOG_ODDS_RATIO)


EITHER_SIDE = """Study|Group 1|m1|sd1|n1|Group 2|m2|sd2|n2
A|Placebo|4|3|21|Zinc|5|2|20
B|Zinc|5|2|20|Placebo|4|3|21"""


def test_each_row_may_have_its_control_on_its_own_side(given):
    frame = lrstar.evaluate(given(EITHER_SIDE))
    assert list(frame.effect) == [1, 1]
    assert list(frame.effect_se) == pytest.approx([DIFFERENCE[1]] * 2)
    assert "against the control that 'Group 1' or 'Group 2' names" in frame.attrs["lrstar"]


def test_who_names_the_arms_keeps_them_as_they_stand(given):
    assert list(lrstar.evaluate(given(EITHER_SIDE), columns={"mean1": "m1"}).effect) == [-1, 1]


@pytest.mark.parametrize(
    "text",
    [
        f"|Zinc versus placebo|||||\n{PLAIN}\n{MEANS}",
        f"Comparator|Placebo|||||\nStudy|Mean1|SD1|N1|Mean2|SD2|N2\n{MEANS}",
        f"|Glycaemic control|||||\nStudy|Mean1|SD1|N1|Mean2|SD2|N2\n{MEANS}",
        "Study|Group 1|Group 2|m1|sd1|n1|m2|sd2|n2\nA|CBT + TAU|Medication|4|3|21|5|2|20",
        "Study|Drug|Control|m1|sd1|n1|Group|m2|sd2|n2\nA|Zinc|Placebo|4|3|21|B|5|2|20",
        "Study|Comparator|m1|sd1|n1|Scale|m2|sd2|n2\nA|Placebo|4|3|21|BDI|5|2|20",
    ],
)
def test_a_mere_mention_of_a_control_turns_nothing(given, text):
    assert lrstar.evaluate(given(text)).effect.dropna().iloc[0] == -1


def test_two_columns_of_one_name_are_to_be_renamed(tmp_path):
    (path := tmp_path / "studies.csv").write_text("g,SE,SE\n0.3,0.1,0.2")
    with pytest.raises(ValueError, match="2 columns are headed 'SE'"):
        lrstar.evaluate(path)
