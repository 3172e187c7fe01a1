"""`lrstar batch`, as a whole process."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import pandas as pd

from benchmarks import made_up
from benchmarks.common import (
    GROWTH_HEADINGS,
    RATIO_HEADINGS,
    SIZES,
    duration,
    growth,
    print_table,
    race,
)
from lrstar_addin.calc import office

_RIVALS = Path(__file__).with_name("rivals")
_BATCH = (sys.executable, "-m", "lrstar_addin", "batch")
_ANALYSES = 756  # as in the Cochrane review CD011689
# A small parent for each process, since a child starts with its parent's peak memory.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


class _Process:
    """Calling it runs the command, and gives the seconds that it took."""

    def __init__(self, *command: object) -> None:
        self._command, self.megabytes = [str(each) for each in command], ""

    def __call__(self) -> float:
        measuring = [sys.executable, "-c", _MEASURE, *self._command]
        seconds, self.megabytes = subprocess.check_output(measuring, text=True).split()
        return float(seconds)


def _lrstar(source: Path, output: str, *options: object) -> _Process:
    return _Process(*_BATCH, source, "-o", source.with_name(f"lrstar.{output}"), *options)


def _saved(folder: Path, table: pd.DataFrame, suffix: str = "csv") -> Path:
    path = folder / f"{len(table)}.{suffix}"
    if suffix == "xlsx":
        table.to_excel(path, index=False)
    elif suffix in ("csv", "tsv"):
        table.to_csv(path, index=False, sep="," if suffix == "csv" else "\t")
    else:
        convert = ["--headless", "--convert-to", suffix, "--outdir", folder, _saved(folder, table)]
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        subprocess.run(
            [str(office.program("soffice")), profile, *convert],
            env=office.environment(),
            capture_output=True,
        )
    return path


def _raced(theirs: _Process, ours: _Process, rounds: int, goal: str) -> list[str]:
    return [*race(theirs, ours, rounds), goal, f"{theirs.megabytes} and {ours.megabytes} MB"]


def _against_scripts(folder: Path) -> Iterator[list[str]]:
    for rows, suffix, library, goal, rounds in (
        (1000, "csv", "pandas", "2×", 5),
        (10**6, "csv", "pandas", "5×", 2),
        (50_000, "xlsx", "pandas", "8×", 2),
        (10**6, "csv", "Polars", "1×", 3),
    ):
        source = _saved(folder, made_up.means(rows), suffix)
        script = _RIVALS / f"with_{library.lower()}.py"
        theirs = _Process(sys.executable, script, source, folder / f"script.{suffix}")
        raced = _raced(theirs, _lrstar(source, suffix, "--c", 10), rounds, goal)
        yield [f"{rows:,} rows of {suffix}", f"a {library} and SciPy script", *raced]


def _has_metafor() -> bool:
    loading = ["Rscript", "-e", "library(metafor)"]
    return bool(shutil.which("Rscript")) and not (
        subprocess.run(loading, capture_output=True).returncode
    )


def _against_metafor(folder: Path) -> list[str]:
    source = made_up.save_review(folder / "review.zip", _ANALYSES)
    theirs = _Process("Rscript", _RIVALS / "with_metafor.R", source, folder / "metafor.csv")
    raced = _raced(theirs, _lrstar(source, "xlsx"), 3, "3×")
    return [f"A review of {_ANALYSES} analyses, to xlsx", "a loop in metafor, to CSV", *raced]


def _formats(folder: Path) -> Iterator[list[str]]:
    pairs = [*((each, "csv") for each in ("csv", "tsv", "xlsx", "xls", "ods")), ("csv", "xlsx")]
    for source, output in pairs:
        # An xls sheet ends at row 65,536.
        sizes = [min(rows, 65_000) if source == "xls" else rows for rows in SIZES]
        files = [_saved(folder, made_up.means(rows), source) for rows in sizes]
        best = [min(_lrstar(file, output, "--c", 10)() for _ in range(2)) for file in files]
        yield [f"{source} to {output}", *map(duration, best)]


def _features(folder: Path) -> Iterator[list[str]]:
    def review(analyses: int) -> _Process:
        return _lrstar(made_up.save_review(folder / "review.zip", analyses), "xlsx")

    def table(
        make: Callable[[int], pd.DataFrame], options: Sequence[object], rows: int
    ) -> _Process:
        return _lrstar(_saved(folder, make(rows)), "xlsx", *options)

    yield growth("A Cochrane zip, in analyses", _ANALYSES, review)
    for job, rows, make, options in (
        ("Printed cells", 5000, made_up.printed_cells, ()),
        ("One arm a row", 5000, made_up.one_arm_a_row, ()),
        ("`--by`, ten rows to a group", 5000, made_up.in_groups, ("--c", 10, "--by", "region")),
        *(
            (
                f"`--figure`, {kind}",
                20,
                made_up.means,
                ("--c", 10, "--figure", folder / f"a.{kind}"),
            )
            for kind in ("svg", "pdf", "png")
        ),
    ):
        yield growth(job, rows, partial(table, make, options))


def run_races() -> None:
    with tempfile.TemporaryDirectory() as name:
        headings = (*RATIO_HEADINGS, "Peak memory")
        rows = list(_against_scripts(Path(name)))
        if _has_metafor():
            rows.append(_against_metafor(Path(name)))
        else:
            print("\nSkipped the race against metafor, which needs R with that package.")
        print_table("lrstar batch, against the alternatives", headings, rows)


def run_sweeps() -> None:
    with tempfile.TemporaryDirectory() as name:
        print_table("lrstar batch to xlsx, by feature", GROWTH_HEADINGS, _features(Path(name)))
        print_table(
            "lrstar batch, whole process",
            ("Formats", "1 row", "1,000 rows", "100,000 rows (xls: 65,000)"),
            _formats(Path(name)),
        )
