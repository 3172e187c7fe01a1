"""`batch --figure`, read as its reader would. Expected numbers are metafor's."""

import math
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from lrstar_addin import cli

VACCINE = (Path(__file__).parents[2] / "examples/vaccine.csv").read_text()
BY_AGE = ("--by", "age", "--measure", "rr", "--mu1", "0.5", "--mu2", "1")
SVG = "{http://www.w3.org/2000/svg}"


def outcomes(count):
    rows = (f"{name},Pain {each},1,1\n" for each in range(count) for name in ("Ash", "Bay"))
    return "study,outcome,yi,vi\n" + "".join(rows)


@pytest.fixture
def draw(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(name, *options, text="study,yi,vi\nAsh,1,1\nBay,2,1\n"):
        Path("in.csv").write_text(text, "utf-8")
        return CliRunner().invoke(cli.lrstar, ["batch", "in.csv", "--figure", name, *options])

    return run


def texts(name):
    found = ElementTree.parse(name).iter(f"{SVG}text")
    return "|".join(each.text for each in found).replace("\xa0", " ")


def test_the_numbers_are_metafors(draw):
    draw("f.svg", *BY_AGE, text=VACCINE)
    for expected in (
        "age: children|Trial A 2009|9/212|24/208|0.37|(0.18 to 0.77)|6.0|7.3",
        "Trial G 2013|12/96|10/99|1.24|(0.56 to 2.73)|2.4|6.6",
        "Common effect|0.43|(0.34 to 0.56)|43.7",
        "All groups|Common effect|0.61|(0.52 to 0.71)|100.0",
        "Random effects|0.59|(0.44 to 0.80)|100.0|Prediction interval|(0.32 to 1.10)",
        "I² = 48%, τ² = 0.0552; Q = 15.33, df = 8, p = 0.053",
        "Between groups, common effect: Q = 10.75, df = 1, p = 0.001",
    ):
        assert expected in texts("f.svg")


def test_the_marks_lie_at_their_numbers_on_a_log_axis(draw):
    draw("f.svg", *BY_AGE, text=VACCINE)
    page = ElementTree.parse("f.svg")
    half, one = (
        next(float(each.get("x")) for each in page.iter(f"{SVG}text") if each.text == tick)
        for tick in ("0.5", "1")
    )

    def span(name):
        path = page.find(f".//*[@id='{name}']/{SVG}path").get("d")
        xs = [float(x) for x in re.findall(r"[ML] (\S+)", path)]
        return [2 ** ((x - one) / (one - half)) for x in (min(xs), max(xs))]

    reach = 0.077464311 * math.sqrt(2 * math.log(8))
    for name, ends in {
        "row2-interval": [0.17522, 0.77255],
        "row19-diamond": [0.52212, 0.70737],
        "row20-diamond": [0.44110, 0.79737],
        "row21-interval": [0.31984, 1.09967],
        "no-effect": [1, 1],
        "hypothesis-H1": [0.5, 0.5],
        "common-support": [math.exp(-0.498034212 + each) for each in (-reach, reach)],
    }.items():
        assert span(name) == pytest.approx(ends, rel=1e-4), name
    assert math.sqrt(math.prod(span("row2-estimate"))) == pytest.approx(0.36792, rel=1e-4)
    draw("f.svg", *BY_AGE, "--c", "0.8", text=VACCINE)
    page = ElementTree.parse("f.svg")
    assert span("c") == pytest.approx([0.8, 0.8], rel=1e-4)


def test_only_the_ratio_that_was_asked_for_is_shown(draw):
    draw("f.svg", *BY_AGE, text=VACCINE)
    assert "LR*" not in texts("f.svg")
    draw("g.svg", *BY_AGE, "--c", "0.8", text=VACCINE)
    assert "LR*" in texts("g.svg")


def test_proportions_have_their_counts_and_a_note_on_zero_cells(draw):
    draw("f.svg", text="study,events,n\nAsh,10,10\nBay,20,50\n")
    assert "Ash|10/10|0.95" in texts("f.svg")
    assert "drawn with 0.5 added" in texts("f.svg").replace("|", " ")


def test_a_studys_rows_share_its_weight(draw):
    draw("f.svg", "--pooling", "studies", "--rho", "1", text="study,yi,vi\nA,1,1\nA,1,1\nB,1,1")
    assert re.findall(r"\)\|(\d+\.\d)\|", texts("f.svg"))[:3] == ["25.0", "25.0", "50.0"]


def test_a_very_wide_interval_ends_in_arrows(draw):
    draw("f.svg", text="yi,sei\n1,1\n2,1\n1,100\n")
    found = re.findall(r"row([123])-arrow-(\w+)", Path("f.svg").read_text("utf-8"))
    assert found == [("3", "left"), ("3", "right")]
    assert "(−195.00 to 197.00)" in texts("f.svg")


def test_names_stay_text_and_unpooled_studies_are_shown(draw):
    names = ["$x_1$ <b> & Co", "Иванов 王"]
    draw("f.svg", "--pooling", "none", text=f"study,yi,vi\n{names[0]},1,1\n{names[1]},2,1\n")
    shown = f"{names[0]}|1.00|(−0.96 to 2.96)|{names[1]}|2.00|(0.04 to 3.96)|Not pooled"
    assert shown in texts("f.svg")


def test_each_outcome_has_a_page_or_a_file(draw):
    draw("f.pdf", text=outcomes(2))
    assert b"/Count 2" in Path("f.pdf").read_bytes()
    draw("f.svg", text=outcomes(2))
    assert [texts(f"f-{each}.svg")[:6] for each in (1, 2)] == ["Pain 0", "Pain 1"]


@pytest.mark.parametrize(
    "name, text, words",
    [
        ("f.svg", outcomes(41), "--outcome"),
        ("f.pdf", "yi,vi\n" + "1,1\n" * 501, "--outcome"),
        ("f.png", "t,df\n2,10\n", "no common scale"),
        ("f.jpg", outcomes(1), ".svg, .pdf or .png"),
    ],
    ids=["outcomes", "rows", "statistics", "format"],
)
def test_a_refusal_comes_before_any_file(draw, tmp_path, name, text, words):
    assert words in str(draw(name, "-o", "out.csv", text=text).exception)
    assert [each.name for each in tmp_path.iterdir()] == ["in.csv"]


@pytest.mark.parametrize("name", ["f.svg", "f.pdf", "f.png"])
def test_only_our_own_unchanged_figure_is_replaced(draw, name):
    draw(name)
    first = Path(name).read_bytes()
    assert draw(name, "--c", "3").exit_code == 0
    assert Path(name).read_bytes() != first
    Path(name).write_bytes(first + b"\n")
    assert "--force" in str(draw(name).exception)
    assert Path(name).read_bytes() == first + b"\n"
    assert draw(name, "--force").exit_code == 0
    assert Path(name).read_bytes() == first


def test_a_users_file_with_a_numbered_name_stops_them_all(draw):
    Path("f-2.svg").write_text("<svg/>")
    assert "f-2.svg exists" in str(draw("f.svg", text=outcomes(2)).exception)
    assert not Path("f-1.svg").exists()


def test_matplotlib_does_not_load_with_the_command():
    code = "import sys, lrstar_addin.commands.batch; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
