"""A lecturer's own exercise, answered in a real Calc in the ways that students do answer."""

import csv
import re

import openpyxl
import pytest
from scipy import stats

from lrstar.files.archive import unzipped, zipped
from lrstar_exercises.exercise import parse
from lrstar_exercises.marking import mark
from tests.marking.test_class_in_calc import FILTERS, Classroom

EXERCISE = """
title = "The junction"
story = "Made-up counts of accidents."
model = "poisson"
questions = [
  { kind = "ratio", text = "The ratio?" },
  { kind = "posterior", text = "The posterior?" },
  { kind = "risk_h0", text = "The risk of leaving it?" },
  { kind = "decision", text = "Decide." },
  { kind = "words", name = "aside", text = "Any doubts?", points = 0 },
  { kind = "reject", text = "Choose." },
  { kind = "words", text = "Explain.", points = 3 },
]
[data]
rate_h1 = { label = "H1", value = 2 }
rate_h0 = { label = "H0", value = 1 }
exposure = { label = "Months", value = 12 }
events = { label = "Accidents", value = 13 }
prior_h1 = { label = "Prior", value = 0.75 }
loss_i = { label = "Loss I", value = 2000 }
loss_ii = { label = "Loss II", value = 80000 }
"""
DATA = {each.name: each.values[0] for each in parse(EXERCISE).data}
RATIO = stats.poisson.pmf(13, 24) / stats.poisson.pmf(13, 12)  # 0.05033, or 1 to 19.87
POSTERIOR = 3 * RATIO / (1 + 3 * RATIO)  # 0.1312, for a risk of 10,495


@pytest.fixture
def room(bare_calc, run, tmp_path):
    (tmp_path / "my.toml").write_text(EXERCISE)
    return Classroom(bare_calc, run, tmp_path, "my.toml")


@pytest.mark.parametrize(
    "name, answer, verdict",
    [
        *(
            ("ratio", each.format(f"{RATIO:.3g}"), "right")
            for each in ("LR = {}", "≈{}", "{} times", "{}.", "0.005/0.1 = {}")
        ),
        *(("ratio", each, "right") for each in ("about 0.0503 times as likely", "5.03 x 10^-2")),
        ("ratio", "LR for H1 against H0 = 0.0503", "right"),
        ("ratio", "0.0503 times less likely", "unreadable"),
        ("posterior", "13.1 percent", "right"),
        ("posterior", "1 in 7.62", "right"),
        ("risk_h0", "10.5 (thousands)", "right"),
        ("ratio", f"{RATIO:.3g} or 19.9", "unreadable"),
        ("ratio", f"not {RATIO:.3g}", "unreadable"),
        ("risk_h0", "€10500", "right"),
        ("risk_h0", "10 500 euros", "right"),
        ("risk_h0", 10.495, "right"),
        ("posterior", float(1000 * POSTERIOR), "wrong"),  # no decimal comma leaves a fraction
        *(("decision", each, "right") for each in ("H₁", "h1.", "Reject H0", "accept H1")),
        *(("decision", each, "wrong") for each in ("keep H0", "reject H1")),
        *(("decision", each, "unreadable") for each in ("H1 or H0", "do not reject H0")),
    ],
)
def test_an_answer_is_read_as_a_teacher_reads_it(name, answer, verdict):
    marks = mark(parse(EXERCISE), DATA, {f"answer_{name}": answer})
    assert [each.verdict for each in marks if each.question.name == name] == [verdict]


def test_a_right_answer_from_a_rounded_one_is_simply_right():
    marks = mark(parse(EXERCISE), DATA, {"answer_posterior": 0.131, "answer_risk_h0": 10480.0})
    assert marks[2].words == "Right."


def test_what_calc_makes_of_the_typing_costs_no_points(room):
    for kind in FILTERS:
        for student, answers, points, words in (
            ("comma", {"answer_posterior": "0,131"}, 1, "decimal mark"),
            ("odds", {"answer_ratio": "1:19.87"}, 1, "Right."),
            ("long", {"answer_ratio": "150:1"}, 0, "Your answer: 150:1"),
            ("short", {"answer_ratio": "1:0.378"}, 0, "Your answer: 1:0.378"),
            ("sum", {"reject_loss_ratio": "=2,5*4", "reject_prior_odds": "=MAX(1;3)"}, 1, "10; 3"),
            ("far", {"reject_loss_ratio": "=$Working.B5", "reject_prior_odds": "=events"}, 1, "7;"),
        ):
            room.calc.open(room.homework.as_uri())  # a cell keeps the format of a time
            room.sit(student + kind)
            room.calc.type("Working!B5", "=3+4")
            room.hand_in(answers, points, words, kind=kind)
    room.check()


@pytest.mark.parametrize(
    "odds, verdict", [("10,000:1", "right"), ("10^4", "right"), ("2 million", "unreadable")]
)
def test_large_odds(odds, verdict):
    marks = mark(parse(EXERCISE), DATA, {"reject_loss_ratio": "1", "reject_prior_odds": odds})
    assert marks[5].verdict == verdict


def test_an_answer_typed_over_a_date_or_time_is_a_number(room):
    for kind in FILTERS:
        for at, first in enumerate(("1/2", "50:1", "1:2.5")):
            room.calc.open(room.homework.as_uri())
            room.sit(f"{kind}{at}")
            for cell in ("answer_ratio", "answer_posterior", "answer_risk_h0"):
                room.calc.type(cell, first)
            answers = {"answer_ratio": "=1/19.87", "answer_posterior": "0.131"}
            room.hand_in(answers | {"answer_risk_h0": "10.495"}, 3, "Your answer: 0.131", kind=kind)
    room.check()


def test_the_lecturer_is_told_what_could_not_be_read(room):
    room.sit("a1")
    room.hand_in({"answer_ratio": "one in twenty"}, 0, kind="xlsx")
    assert "a1 (a1.xlsx): 'ratio' has no points, as 'one in twenty' could not" in room.check()


def test_the_same_work_in_two_formats_counts_once_and_an_uncalculated_ods_not_at_all(room):
    room.sit("twice")
    formula = "=POISSON(events;rate_h1*exposure;0)/POISSON(events;rate_h0*exposure;0)"
    for kind in FILTERS:
        room.hand_in({"answer_ratio": formula, "answer_posterior": "=200/3"}, 1, kind=kind)
    parts = unzipped((room.folder / "in/twice.ods").read_bytes())
    stored = rb'(table:formula="[^"]*POISSON[^"]*")[^>]*>.*?</table:table-cell>'
    parts["content.xml"], count = re.subn(stored, rb"\1/>", parts["content.xml"])
    assert count == 1
    (room.folder / "in/script.ods").write_bytes(zipped(parts))
    book = openpyxl.load_workbook(room.folder / "in/twice.xlsx")
    book.save(room.folder / "in/valueless.xlsx")
    said = room.check()
    assert "It counts once." in said
    assert "Not marked: script.ods: Its formulas were never calculated." in said


def test_a_typed_formula_finds_the_data_where_the_names_were_lost(room):
    room.sit("nameless")
    room.hand_in({"reject_loss_ratio": "=events", "reject_prior_odds": "2"}, 1, kind="xlsx")
    parts = unzipped((path := room.folder / "in/nameless.xlsx").read_bytes())
    index = re.sub(rb"<definedNames>.*</definedNames>", b"", parts["xl/workbook.xml"])
    path.write_bytes(zipped(parts | {"xl/workbook.xml": index}))
    room.check()


def test_the_sheet_and_the_feedback_number_the_questions_alike(room):
    room.sit("a1")
    room.hand_in({}, 0, "\n5. Choose.", "\n6. Explain.")
    room.check()
    assert ["Question 6 (3 points)"] in room.calc.get("E1:E60")


def test_points_typed_into_the_marks_reach_the_gradebook(room):
    for student in ("a1", "b2"):
        room.sit(student)
        room.hand_in({"answer_ratio": RATIO, "answer_words": "Because."}, 1)
    (room.folder / "roster.csv").write_text("Name,ID number\nOne,a1\nTwo,b2\nThree,c3\n")
    assert room.run("mark", room.homework, "in", "-o", "marks.xlsx").returncode == 0

    def passed_on(points):
        room.calc.open((room.folder / "marks.xlsx").as_uri())
        room.calc.type("H2", points)
        room.calc.put("A4:B4", [["c3", 1.0]])  # marked by hand
        room.calc.save((room.folder / "judged.xlsx").as_uri(), FILTERS["xlsx"])
        options = ("--roster", "roster.csv", "-o", "import.csv")
        return room.run("mark", room.homework, "judged.xlsx", *options)

    assert "words of a1 must be a number, not 'good'" in passed_on("good").stderr
    assert "a1: 'words' has 30 points of 3" in passed_on("30").stdout
    (room.folder / "import.csv").unlink()
    assert "Check: b2: 'words' has no points yet." in passed_on("2.5").stdout
    with (room.folder / "import.csv").open() as file:
        assert [row[-1] for row in csv.reader(file)] == ["The junction", "3.5", "1", "1"]
