"""Cells of a real headless Calc."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.common import (
    RATIO_HEADINGS,
    RNG,
    SIZE_HEADINGS,
    arguments_for,
    duration,
    print_table,
    race,
    sweep,
    timed,
)
from lrstar.functions.declaration import Function, Kind
from tests.support.calc import running_calc

BASIC = Path(__file__).with_name("rivals").joinpath("lr12.bas").read_text()


def _seconds_for(calc: Any, function: Function, rows: int) -> float:
    """From entering the formula to having its values in the cells."""
    first, *others = arguments_for(function, rows)
    data = first if isinstance(first, list) else [[first]]
    source = f"A1:{'AB'[len(data[0]) - 1]}{len(data)}"
    height, width = {
        Kind.ELEMENTWISE: (rows, function.width),
        Kind.REPORT: (16, 2),
        Kind.TABLE: (rows + 1 if function.name == "LR_TABLE" else 3, 18),
    }[function.kind]
    calc.open()
    calc.put(source, data)
    formula = f"={function.name}({';'.join(map(str, [source, *others]))})"
    target = f"D1:{chr(ord('C') + width)}{height}"
    return timed(lambda: (calc.type_array(target, formula), calc.get("D1")))


def _recalculation(calc: Any, name: str, rows: int, source: str | None) -> float:
    """`source` is the range of one array formula; without it the formula is filled down."""
    calc.open()
    calc.add_basic(BASIC)
    calc.put(f"A1:A{rows}", RNG.normal(9, 1, (rows, 1)).tolist())
    enter = calc.type_array if source else calc.type
    enter(f"C1:C{rows}", f"={name}({source or 'A1'};7;10;3;16)")
    seconds = min(calc.recalculate() for _ in range(2))
    assert calc.get(f"C{rows}")[0][0] > 0
    return float(seconds)


def run_sweeps() -> None:
    with tempfile.TemporaryDirectory() as folder, running_calc(Path(folder)) as calc:
        print_table("Calc", SIZE_HEADINGS, sweep(partial(_seconds_for, calc)))


def run_races() -> None:
    with tempfile.TemporaryDirectory() as folder, running_calc(Path(folder)) as calc:
        print_table("Calc, against the alternatives", RATIO_HEADINGS, races(calc))
        print(
            "\n`LR_12(A:A; ...)` over 50 rows: "
            f"{duration(_recalculation(calc, 'LR_12', 50, 'A:A'))}"
        )


def races(calc: Any) -> list[list[str]]:
    jobs = (
        ("100,000-row array formula", 100_000, "A1:A100000", "2×"),
        ("10,000 filled-down cells", 10_000, None, "1×"),
    )
    return [
        [
            job,
            "a Basic function",
            *race(
                *(
                    partial(_recalculation, calc, name, rows, source)
                    for name in ("BASICLR", "LR_12")
                ),
                rounds=5,
            ),
            goal,
        ]
        for job, rows, source, goal in jobs
    ]
