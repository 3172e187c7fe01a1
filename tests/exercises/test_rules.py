"""Answers worked out with scipy.stats, marked by `mark` and by a sheet in a Calc with no add-in."""

import datetime
from math import exp, log, sqrt

import pytest
from scipy import stats

from lrstar_addin import workbooks
from lrstar_exercises.exercise import load
from lrstar_exercises.issued import read_issued
from lrstar_exercises.marking import mark
from tests.support.books import built

SLIDES = {"mean_h1": 7, "mean_h0": 10, "sigma": 3, "sample_size": 16, "sample_mean": 9.1}
POSTERIOR_AT_10 = 1 / (1 + exp(8))


def keep(losses, odds, **others):
    return {"keep_loss_ratio": losses, "keep_prior_odds": odds, **others}


BUTTERFLY = [
    (9.1, {"answer_ratio": answer}, "ratio", verdict, words)
    for answer, verdict, words in [
        (0.0408, "right", "Right"),
        (0.0407, "right", "Right"),
        ("1/24.53", "right", "Right"),
        ("0,0408", "right", "Right"),
        (0.041, "near", "more digits"),
        (0.011 / 0.259, "near", "more digits"),
        (0.01 / 0.26, "near", "more digits"),
        (24.5, "slip", "Upside down"),
        (exp(-0.2), "slip", "standard error"),
        (1.22, "slip", "Two slips"),
        (-3.2, "slip", "log"),
        (0.0392, "slip", "posterior"),
        (0.5, "wrong", "density"),
        (0, "wrong", "density"),
        ("dunno", "unreadable", "not a number"),
        ("1,250", "unreadable", "not a number"),
        (24.4, "slip", "Upside down"),
    ]
] + [
    (9.3, {"answer_ratio": 0.0138}, "ratio", "slip", "posterior"),
    (10, {"answer_ratio": POSTERIOR_AT_10}, "ratio", "slip", "posterior"),
    (10, {"answer_ratio": 0.000335}, "ratio", "right", "Right"),
    (9.1, keep(1, 1), "keep", "right", "keep H0"),
    (9.1, keep("1/2", "1:30"), "keep", "right", "keep H0"),
    (9.1, keep("1", "24 to 1"), "keep", "right", "keep H0"),
    (9.1, keep("1", "50:1"), "keep", "wrong", "smaller"),
    (9.1, keep(100, 100), "keep", "wrong", "smaller"),
    (9.1, keep(30, 1), "keep", "slip", "upside down"),
    (9.1, keep(30, 1, answer_ratio=0.01), "keep", "follows", "follows"),
    (9.1, keep(0, 1), "keep", "unreadable", "above 0"),
    (9.1, keep("1/2/3", 1), "keep", "unreadable", "50:1"),
    (9.1, {"reject_loss_ratio": "1", "reject_prior_odds": "50:1"}, "reject", "right", "reject H0"),
    (9.1, {"reject_loss_ratio": "=1/30", "reject_prior_odds": 1}, "reject", "slip", "upside down"),
]


def marked(exercise, data, answers, name):
    return next(each for each in mark(exercise, data, answers) if each.question.name == name)


def assert_both_say(calc, exercise, data, answers, name, verdict, words):
    found = marked(exercise, data, answers, name)
    assert (found.verdict, words in found.words) == (verdict, True), (answers, found)
    share = {"right": 1, "follows": 1, "near": 0.5}.get(verdict, 0.5 * (found.slip == "percent"))
    assert found.points == share * found.question.points
    for cell, answer in answers.items():
        calc.put(cell, [[answer]])
    shown = calc.get(f"mark_{name}")[0][0]
    assert (shown[0], words in shown) == ("✓" if share == 1 else "✗", True), (answers, shown)
    for cell in answers:
        calc.clear(cell)


@pytest.fixture
def opened(bare_calc, tmp_path):
    def open_it(content):
        (tmp_path / "book.xlsx").write_bytes(content)
        bare_calc.open((tmp_path / "book.xlsx").as_uri())
        return bare_calc

    return open_it


def test_the_slides_exercise(opened):
    calc, exercise = opened(built("butterfly.xlsx", "standalone")), load("butterfly")
    for mean, *case in BUTTERFLY:
        calc.put("sample_mean", [[mean]])
        assert_both_say(calc, exercise, SLIDES | {"sample_mean": mean}, *case)


def test_odds_as_a_student_types_them_stay_odds(opened):
    calc = opened(built("butterfly.xlsx", "standalone"))
    calc.type("reject_loss_ratio", "1/2")
    calc.type("reject_prior_odds", "50:1")
    assert calc.get("mark_reject")[0][0].startswith("✓")
    assert "24.5" not in calc.get("mark_reject")[0][0]  # which would give Part 1 away
    clock = {"reject_loss_ratio": 0.5, "reject_prior_odds": datetime.timedelta(hours=50, minutes=1)}
    assert marked(load("butterfly"), SLIDES, clock, "reject").verdict == "right"
    date = clock | {"reject_loss_ratio": datetime.date(2027, 1, 2)}
    assert marked(load("butterfly"), SLIDES, date, "reject").verdict == "unreadable"


@pytest.mark.parametrize("typed", ["1:24.5", "1:25", "25:1", "1/25"])
def test_a_ratio_that_became_a_time_or_date_is_asked_for_again(opened, typed):
    calc = opened(built("butterfly.xlsx", "standalone"))
    calc.type("answer_ratio", typed)
    assert "type =1/25" in calc.get("mark_ratio")[0][0]
    calc.type("keep_loss_ratio", "1")
    calc.type("keep_prior_odds", "1")
    calc.type("reject_loss_ratio", "0.01")
    calc.type("reject_prior_odds", "1")
    assert calc.get("mark_reject")[0][0].startswith("✗")  # nothing follows from a date
    calc.type("answer_ratio", "=1/24.53")
    assert (calc.shown("answer_ratio"), calc.get("mark_ratio")) == ("0.0407664", [["✓ Right."]])


def test_with_a_datum_cleared_nothing_is_marked(opened):
    calc = opened(built("butterfly-key.xlsx", "standalone"))
    calc.clear("sample_mean")
    assert {calc.get(f"mark_{each}")[0][0] for each in ("ratio", "keep", "reject")} == {
        "Fill in all the data first."
    }


@pytest.mark.parametrize("mean, n", [(9.1, 16), (6, 16), (8.5, 16), (10.4, 200), (8.49, 3)])
def test_the_key_passes_its_own_marking_on_any_data(opened, mean, n):
    calc = opened(built("butterfly-key.xlsx", "standalone"))
    calc.put("sample_mean", [[mean]])
    calc.put("sample_size", [[n]])
    assert {calc.get(f"mark_{each}")[0][0][:8] for each in ("ratio", "keep", "reject")} == {
        "✓ Right."
    }


def screening_cases(data):
    heights = (
        stats.binom.pmf(data["events"], data["sample_size"], data[each])
        for each in ("chance_h1", "chance_h0")
    )
    ratio, odds = next(heights) / next(heights), data["prior_h1"] / (1 - data["prior_h1"])
    chance, turned = ratio * odds / (1 + ratio * odds), odds / (ratio + odds)
    risk_h0, risk_h1 = data["loss_ii"] * chance, data["loss_i"] * (1 - chance)
    right, wrong = ("H1", "H0") if risk_h0 > risk_h1 else ("H0", "H1")
    return [
        ({"ratio": ratio}, "right", "Right"),
        (
            {"ratio": (data["chance_h1"] / data["chance_h0"]) ** data["events"]},
            "slip",
            "only the events",
        ),
        ({"posterior": float(f"{chance:.3g}")}, "right", "Right"),
        ({"posterior": 100 * chance}, "slip", "percentage"),
        ({"posterior": 1 - chance}, "slip", "of H0"),
        ({"posterior": ratio * odds}, "slip", "odds"),
        ({"posterior": ratio / (1 + ratio)}, "slip", "left out the prior"),
        ({"ratio": 1 / ratio, "posterior": turned}, "follows", "follows"),
        ({"ratio": 1 / ratio, "posterior": 100 * turned}, "slip", "percentage"),
        ({"posterior": 98.7, "risk_h1": data["loss_i"] * 0.013}, "follows", "follows"),
        ({"ratio": 0, "posterior": 0}, "wrong", "Posterior odds"),
        ({"posterior": 0, "risk_h0": 0}, "wrong", "costs something"),
        ({"risk_h0": risk_h0}, "right", "Right"),
        ({"risk_h1": risk_h1}, "right", "Right"),
        ({"risk_h0": risk_h1}, "slip", "deciding H1"),
        ({"risk_h1": data["loss_ii"] * (1 - chance)}, "slip", "other error"),
        ({"posterior": turned, "risk_h0": data["loss_ii"] * turned}, "follows", "follows"),
        ({"decision": right.lower()}, "right", "Right"),
        ({"decision": wrong}, "wrong", "smaller"),
        ({"risk_h0": risk_h1, "risk_h1": risk_h0, "decision": wrong}, "follows", "follows"),
        ({"decision": "maybe"}, "unreadable", "H1 or H0"),
    ]


def factory_cases(data):
    sample = stats.norm(data["sample_mean"], data["sigma"] / sqrt(data["sample_size"]))
    c, target = data["dividing_value"], data["target"] / (1 - data["target"])
    ratio, p = (
        exp(sample.logpdf(sample.mean()) - sample.logpdf(2 * c - sample.mean())),
        sample.sf(c),
    )
    return [
        ({"ratio": ratio}, "right", "Right"),
        ({"ratio": exp(log(ratio) / 4)}, "slip", "mirror image"),
        ({"p_value": p}, "right", "Right"),
        ({"p_value": 2 * p}, "slip", "two-sided"),
        ({"p_value": 1 - p}, "slip", "other tail"),
        ({"minimum_prior": target / (target + ratio)}, "right", "Right"),
        (
            {"ratio": 2 * ratio, "minimum_prior": target / (target + 2 * ratio)},
            "follows",
            "follows",
        ),
    ]


@pytest.mark.parametrize(
    "name, cases", [("screening", screening_cases), ("factory", factory_cases)]
)
def test_practice_marks_itself_as_mark_would(opened, tmp_path, name, cases):
    calc = opened(workbooks.build_homework(load(name), 5, True))
    issued = read_issued(tmp_path / "book.xlsx")
    assert "student ID first" in calc.get("mark_ratio")[0][0]
    for student in ("007", " Ab-1234z@uni.example ", "Größe 9"):
        calc.type("student_id", student)
        data = {each.name: calc.get(each.name)[0][0] for each in issued.exercise.data}
        assert data == issued.data_of(student) == issued.data_of(student.replace("Ab", "aB"))
        for answers, verdict, words in cases(data):
            cells = {
                f"answer_{each}": float(value) if not isinstance(value, str) else value
                for each, value in answers.items()
            }
            assert_both_say(calc, issued.exercise, data, cells, list(answers)[-1], verdict, words)
