"""`lrstar batch`"""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from lrstar.files.dialect import Dialect
from lrstar.files.load.loading import load
from lrstar.files.replacing import refuse_to_replace
from lrstar.files.saving import save, saving
from lrstar.files.write.batches import Advance
from lrstar.files.write.figure import stamp
from lrstar.files.write.text import write_text
from lrstar.studies.analysis import Analysis, analyse
from lrstar.studies.describe.summary import with_results
from lrstar.studies.settings import Settings
from lrstar_addin.commands import batch_display
from lrstar_addin.terminal import printable

_FORMATS = (".xlsx", ".csv", ".tsv", ".txt")
_LONG_WORK = 1_000_000  # bytes of input


def batch(
    path: Path,
    output: Path | None,
    given: Mapping[str, Any],
    sheet: str | None,
    encoding: str | None,
    force: bool,
    figure: Path | None = None,
) -> bool:
    """False if no row has results."""
    settings = Settings.of(given)
    if output:
        _check_name(output, _FORMATS, ".xlsx, .csv or .tsv")
        _check_place(path, output, force)
    if figure:
        _check_name(figure, stamp.FORMATS, ".svg, .pdf or .png")
    shown_here = output is None and sys.stdout.isatty()
    with _progress(path) as begin:
        grids, dialect = load(path, sheet, encoding)
        analysis = analyse(grids, settings)
        table = analysis.reading.table
        dialect = dialect and replace(dialect, separator=table.grid.separator)
        has_results = with_results(analysis) > 0
        spares_output = output is not None and output.exists() and not has_results
        figures = _figures(analysis, path, figure, force) if figure and has_results else {}
        if not (shown_here or spares_output):
            _write(analysis, dialect, output, begin(len(table)))
        for name, content in figures.items():
            save(name, content)
    if sys.stdout.isatty():
        batch_display.print_studies(analysis)
    # In a pipe, the words must not mix with the CSV.
    stream = sys.stdout if output or shown_here else sys.stderr
    batch_display.print_summary(analysis, stream)
    if output:
        print(printable(f"\n{output} is left as it was." if spares_output else f"\nWrote {output}"))
    elif shown_here:
        print("\nAdd -o results.xlsx for all the columns and a chart.")
    for name in figures:
        print(printable(f"Wrote {name}"), file=stream)
    if not has_results:
        reason = analysis.results["status"].iloc[analysis.reading.fates.set_aside.argmin()]
        print(printable(f"lrstar: No row has results: {reason}"), file=sys.stderr)
    return has_results


def _check_name(output: Path, formats: tuple[str, ...], in_words: str) -> None:
    if output.suffix.lower() not in formats:
        raise ValueError(f"Cannot write {output}: its name must end in {in_words}.")


def _check_place(path: Path, output: Path, force: bool) -> None:
    if output.exists() and path.exists() and output.samefile(path):
        raise ValueError(
            f"{output} is the input file, which is never changed. Choose another name."
        )
    if not force:
        refuse_to_replace(output)


def _figures(analysis: Analysis, path: Path, figure: Path, force: bool) -> dict[Path, bytes]:
    """Drawn in memory, so that any refusal comes before a file is written."""
    from lrstar.files.write.figure.files import drawn, planned

    plan = planned(analysis, figure)
    for name in plan:
        _check_place(path, name, force)
    return drawn(plan)


def _write(
    analysis: Analysis, dialect: Dialect | None, output: Path | None, advance: Advance
) -> None:
    if output is None:
        piped = Dialect(dialect.separator if dialect else ",")
        write_text(analysis, sys.stdout.buffer, piped, advance)
        sys.stdout.flush()
        return
    with saving(output) as file:
        if output.suffix.lower() == ".xlsx":
            from lrstar.files.write.workbook import write_workbook

            write_workbook(analysis, file, advance)
        else:
            dialect = _dialect(dialect or Dialect(marked=True), output.suffix.lower())
            write_text(analysis, file, dialect, advance)


def _dialect(dialect: Dialect, suffix: str) -> Dialect:
    """The input's own, unless the output's name asks for another."""
    if suffix == ".tsv":
        return replace(dialect, separator="\t", declared=False)
    # Excel splits a .csv file at tabs only if it is UTF-16 or says so.
    if (
        suffix == ".csv"
        and dialect.separator == "\t"
        and "16" not in dialect.encoding
        and not dialect.declared
    ):
        return replace(dialect, separator=",")
    return dialect


@contextmanager
def _progress(path: Path) -> Iterator[Callable[[int], Advance]]:
    """Gives a function to call with the number of rows, which gives one to count them off."""
    if not (sys.stderr.isatty() and path.is_file() and path.stat().st_size > _LONG_WORK):
        yield lambda rows: lambda done: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Reading", total=None)

        def begin(rows: int) -> Advance:
            bar.update(task, description="Writing", total=rows)
            return lambda done: bar.advance(task, done)

        yield begin
