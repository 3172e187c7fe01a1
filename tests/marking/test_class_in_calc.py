"""A made-up class does each built-in exercise in a real Calc with no add-in, and is marked.

Students read their data off the sheet. Their answers are worked out here, with scipy.stats.
"""

import csv
import math

import openpyxl
import pytest
from scipy import stats

from lrstar.files.archive import unzipped, zipped
from lrstar_exercises.issued import read_issued

FILTERS = {"xlsx": "Calc MS Excel 2007 XML", "ods": "calc8"}


class Classroom:
    def __init__(self, calc, run, folder, exercise):
        self.calc, self.run, self.folder = calc, run, folder
        self.homework = folder / "homework.xlsx"
        assert run("homework", exercise, "-o", self.homework).returncode == 0
        self.exercise = read_issued(self.homework).exercise
        (folder / "in").mkdir()
        calc.open(self.homework.as_uri())
        self.expected = {}

    def sit(self, student):
        self.student = student
        self.calc.put("student_id", [[student]])
        for question in self.exercise.questions:
            for cell in question.cells:
                self.calc.clear(cell)
        return {each.name: self.calc.get(each.name)[0][0] for each in self.exercise.data}

    def hand_in(self, answers, points, *words, kind=None):
        for cell, answer in answers.items():
            if isinstance(answer, str):
                self.calc.type(cell, answer)
            else:
                self.calc.put(cell, [[float(answer)]])
        kind = kind or ("xlsx", "ods")[len(self.expected) % 2]
        self.calc.save((self.folder / "in" / f"{self.student}.{kind}").as_uri(), FILTERS[kind])
        self.expected[self.student] = points, words

    def slips(self, cell, slips):
        for words, wrong in slips.items():
            data = self.sit(f"slip{len(self.expected)}")
            self.hand_in({cell: float(f"{wrong(data):.3g}")}, 0, words)

    def check(self):
        done = self.run("mark", self.homework, "in", "-o", "marks.csv", "--feedback", "back")
        assert done.returncode == 0, done.stderr
        with (self.folder / "marks.csv").open() as file:
            totals = {row["student_id"]: float(row["total"]) for row in csv.DictReader(file)}
        assert totals == {student: points for student, (points, _) in self.expected.items()}
        for student, (_, words) in self.expected.items():
            page = (self.folder / "back" / f"{student}.txt").read_text("utf-8")
            assert all(each in page for each in words), (words, page)
        return done.stdout


@pytest.fixture
def classroom(bare_calc, run, tmp_path):
    return lambda exercise: Classroom(bare_calc, run, tmp_path, exercise)


def normal_ratio(data, h1, h0, n=None):
    se = data["sigma"] / math.sqrt(n or data["sample_size"])
    return stats.norm.pdf(data["sample_mean"], h1, se) / stats.norm.pdf(data["sample_mean"], h0, se)


def ratio_slips(ratio):
    return {
        "Upside down": lambda data: 1 / ratio(data),
        "the log of the ratio": lambda data: math.log(ratio(data)),
        "posterior probability at equal priors": lambda data: ratio(data) / (1 + ratio(data)),
    }


def test_butterfly(classroom):
    def ratio(data, n=None):
        return normal_ratio(data, data["mean_h1"], data["mean_h0"], n)

    room = classroom("butterfly")
    formula = (
        "=NORMDIST(sample_mean;mean_h1;sigma/SQRT(sample_size);0)"
        "/NORMDIST(sample_mean;mean_h0;sigma/SQRT(sample_size);0)"
    )
    choices = {"keep_loss_ratio": 0.001, "keep_prior_odds": "1:50"}
    choices |= {"reject_loss_ratio": 1000, "reject_prior_odds": "50:1"}
    for kind in FILTERS:
        lenders = room.sit(f"right{kind}")
        room.hand_in({"answer_ratio": formula, **choices}, 10, "Total: 10 of 10", kind=kind)
        room.sit(f"error{kind}")
        room.hand_in({"answer_ratio": "=1/0"}, 0, "#DIV/0!", "not a number", kind=kind)
    room.sit("copier")
    room.hand_in({"answer_ratio": ratio(lenders), **choices}, 6)
    room.sit("blank")
    room.hand_in({}, 0, "No answer.")
    room.hand_in({"answer_ratio": ratio(room.sit("near")) * 1.02}, 2, "Keep more digits")
    room.sit("inverted")
    room.hand_in({"keep_loss_ratio": 5000, "keep_prior_odds": 1}, 0, "losses upside down")
    sigma_slips = {"You used σ": lambda d: ratio(d, 1), "Two slips": lambda d: 1 / ratio(d, 1)}
    room.slips("answer_ratio", ratio_slips(ratio) | sigma_slips)

    # A library keeps no values, and knows nothing of locked cells.
    data = room.sit("script")
    book = openpyxl.load_workbook(room.homework)
    cells = {name: next(each.destinations)[1] for name, each in book.defined_names.items()
             if name in ("student_id", "answer_ratio", "sample_mean")}  # fmt: skip
    sheet = book.worksheets[0]
    sheet[cells["student_id"]] = "script"
    sheet["Z1"], sheet["Z2"] = "=Z2", formula.replace(";", ",").replace("NORM", "_xlfn.NORM.")
    sheet[cells["answer_ratio"]] = "=Z1"
    book.save(room.folder / "in/script.xlsx")
    room.expected["script"] = 4, ["never calculated"]
    data = room.sit("changer")
    sheet[cells["student_id"]], sheet[cells["sample_mean"]] = "changer", 1
    sheet[cells["answer_ratio"]] = float(ratio(data | {"sample_mean": 1}))
    book.save(room.folder / "in/changer.xlsx")
    room.expected["changer"] = 0, [f"sample_mean is 1, not {data['sample_mean']:g}"]
    (room.folder / "in/corrupt.xlsx").write_bytes(room.homework.read_bytes()[:5000])

    room.sit("")
    room.calc.save((room.folder / "in/unnamed.ods").as_uri(), FILTERS["ods"])
    parts = unzipped((room.folder / "in/rightods.ods").read_bytes())
    flood = (
        b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
        b'table:number-columns-repeated="90" office:value-type="float" office:value="1">'
        b"<text:p>1</text:p></table:table-cell></table:table-row></table:table>"
    )
    parts["content.xml"] = parts["content.xml"].replace(b"</table:table>", flood, 1)
    (room.folder / "in/flooded.ods").write_bytes(zipped(parts))

    said = room.check()
    assert "Not marked: unnamed.ods: It has no student ID." in said
    assert "flooded.ods: A sheet fills over the limit" in said
    assert "Not marked: corrupt.xlsx: The workbook is damaged" in said
    (accusation,) = (line for line in said.splitlines() if "right for the data of" in line)
    assert accusation.startswith("Check: copier")
    assert "rightods" in accusation
    assert said.count("never calculated") == said.count("are not this ID's") == 1


def test_factory(classroom):
    def ratio(data, n=None):
        mean = data["sample_mean"]
        return normal_ratio(data, mean, 2 * data["dividing_value"] - mean, n)

    def p(data, n=None):
        se = data["sigma"] / math.sqrt(n or data["sample_size"])
        return stats.norm.cdf(data["sample_mean"], data["dividing_value"], se)

    def prior(data, lr):
        return data["target"] / (data["target"] + lr * (1 - data["target"]))

    room = classroom("factory")
    for student, power, points, words in (
        ("right", 1, 10, "Right."),
        ("follows", -1, 6, "follows"),
    ):
        data = room.sit(student)
        lr = ratio(data) ** power
        answers = {"answer_ratio": lr, "answer_p_value": p(data)}
        room.hand_in(answers | {"answer_minimum_prior": prior(data, lr)}, points, words)
    room.hand_in({"answer_p_value": 100 * p(room.sit("percent"))}, 1.5, "as a percentage")
    own_slips = {
        "You used σ": lambda d: ratio(d, 1),
        "Two slips": lambda d: 1 / ratio(d, 1),
        "against c itself": lambda d: normal_ratio(d, d["sample_mean"], d["dividing_value"]),
    }
    room.slips("answer_ratio", own_slips)
    p_slips = {
        "other tail": lambda d: 1 - p(d),
        "two-sided": lambda d: 2 * p(d),
        "You used σ": lambda d: p(d, 1),
    }
    room.slips("answer_p_value", p_slips)
    prior_slips = {
        "prior of H0": lambda d: 1 - prior(d, ratio(d)),
        "prior odds": lambda d: d["target"] / (1 - d["target"]) / ratio(d),
        "Divide by the ratio": lambda d: prior(d, 1 / ratio(d)),
    }
    room.slips("answer_minimum_prior", prior_slips)
    assert "Check" not in room.check()


def test_screening(classroom):
    def ratio(data):
        chances = [data["chance_h1"], data["chance_h0"]]
        h1, h0 = stats.binom.pmf(data["events"], data["sample_size"], chances)
        return h1 / h0

    def posterior(data, power=1):
        weight = ratio(data) ** power * data["prior_h1"]
        return weight / (weight + 1 - data["prior_h1"])

    room = classroom("screening")
    for student, power, points, words in (
        ("right", 1, 10, "Right."),
        ("follows", -1, 7, "follows"),
    ):
        data = room.sit(student)
        chance = posterior(data, power)
        h0, h1 = data["loss_ii"] * chance, data["loss_i"] * (1 - chance)
        answers = {
            "answer_ratio": ratio(data) ** power,
            "answer_posterior": chance,
            "answer_risk_h0": h0,
            "answer_risk_h1": h1,
            "answer_decision": "h1" if h1 < h0 else "h0",
            "answer_explanation": "It costs less.",
        }
        room.hand_in(answers, points, words, "It costs less.")
    events = {"only the events": lambda d: (d["chance_h1"] / d["chance_h0"]) ** d["events"]}
    room.slips("answer_ratio", events)
    posterior_slips = {
        "probability of H0": lambda d: 1 - posterior(d),
        "posterior odds": lambda d: posterior(d) / (1 - posterior(d)),
        "left out the prior": lambda d: ratio(d) / (1 + ratio(d)),
        "by the prior odds": lambda d: 1 - 1 / (1 + ratio(d) * d["prior_h1"]),
    }
    room.slips("answer_posterior", posterior_slips)
    risk_slips = {
        "risk of deciding H1": lambda d: d["loss_i"] * (1 - posterior(d)),
        "the other error": lambda d: d["loss_i"] * posterior(d),
        "not that it is right": lambda d: d["loss_ii"] * (1 - posterior(d)),
        "not the prior": lambda d: d["loss_ii"] * d["prior_h1"],
    }
    room.slips("answer_risk_h0", risk_slips)
    assert "Check" not in room.check()
