"""`lrstar mark` on a made-up class, as a whole process."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from xlsxwriter.utility import xl_rowcol_to_cell

from benchmarks.common import (
    GROWTH_HEADINGS,
    RATIO_HEADINGS,
    RNG,
    duration,
    growth,
    print_table,
    race,
    timed,
)
from lrstar.files.archive import unzipped, zipped
from lrstar_exercises.issued import read_issued
from lrstar_exercises.marking import with_ratio
from lrstar_exercises.quantities import QUANTITIES

SCRIPT = Path(__file__).with_name("rivals") / "read_handins.py"
STUDENTS = 500
_LRSTAR = ("-m", "lrstar_addin")
_SHEET = "xl/worksheets/sheet1.xml"


def _seconds(*arguments: object) -> float:
    command = [sys.executable, *map(str, arguments)]
    return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))


def _hand_in(homework: Path, folder: Path, students: int = STUDENTS) -> None:
    """Every question is answered, and a fifth of the numbers are wrong."""
    issued, parts = read_issued(homework), unzipped(homework.read_bytes())
    for number in range(students):
        student = f"s{RNG.integers(10**5)}{number:03}"
        data = issued.data_of(student)
        assert data
        values = with_ratio(issued.exercise, data)
        cells: dict[str, object] = {"student_id": student, **data}
        for question in issued.exercise.questions:
            if quantity := QUANTITIES.get(question.kind):
                error = RNG.uniform(0.2, 2) if RNG.random() < 0.2 else 1
                cells[question.cells[0]] = float(quantity.right(values) * error)
            else:
                cells[question.cells[0]] = "Made-up words. " * 10 if question.is_in_words else "H1"
        sheet = parts[_SHEET].decode()
        for name, value in cells.items():
            start = f'<c r="{xl_rowcol_to_cell(*issued.addresses[name][1:])}"'
            text = f' t="inlineStr"><is><t>{value}</t></is>'
            filled = text if isinstance(value, str) else f"><v>{value}</v>"
            sheet = re.sub(f"{start}[^>]*?(?:/>|>.*?</c>)", f"{start}{filled}</c>", sheet)
        (folder / f"{student}.xlsx").write_bytes(zipped(parts | {_SHEET: sheet}))


def run_races() -> None:
    with tempfile.TemporaryDirectory() as name:
        homework, handins, marks = (Path(name) / each for each in ("hw.xlsx", "in", "marks.xlsx"))
        _seconds(*_LRSTAR, "homework", "screening", "-o", homework)
        handins.mkdir()
        _hand_in(homework, handins)
        times = race(
            lambda: _seconds(SCRIPT, handins),
            lambda: _seconds(*_LRSTAR, "mark", homework, handins, "-o", marks),
            rounds=3,
        )
    row = [f"Mark {STUDENTS} hand-ins", "openpyxl, only reading them", *times, "2×"]
    print_table("lrstar mark, whole process", RATIO_HEADINGS, [row])


def run_sweeps() -> None:
    with tempfile.TemporaryDirectory() as name:
        homework, marks = Path(name, "hw.xlsx"), Path(name, "marks.xlsx")
        writing = min(_seconds(*_LRSTAR, "homework", "screening", "-o", homework) for _ in range(2))

        def marking(options: tuple[object, ...], students: int) -> Callable[[], float]:
            handins = Path(tempfile.mkdtemp(dir=name))
            _hand_in(homework, handins, students)
            return partial(_seconds, *_LRSTAR, "mark", homework, handins, "-o", marks, *options)

        feedback = ("--force", "--feedback", Path(name, "feedback"))
        rows = [
            ["`homework`, one file for any class", "", duration(writing), ""],
            growth("`mark`, in hand-ins", 50, partial(marking, ("--force",))),
            growth("`mark --feedback`", 50, partial(marking, feedback)),
        ]
    print_table("Homework, whole process", GROWTH_HEADINGS, rows)
