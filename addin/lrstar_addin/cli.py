"""The `lrstar` command: its options and help. Each command loads its work only when it runs."""

import gc
import io
import os
import signal
import sys
from pathlib import Path

import click

from lrstar_addin.terminal import printable

_HOST = click.Choice(["excel", "lite", "calc"], case_sensitive=False)
_PATH = click.Path(path_type=Path, readable=False)
_force = click.option("--force", is_flag=True, help="Replace OUT, whatever it holds.")
_workbook_folder = click.option(
    "--to",
    "folder",
    type=_PATH,
    default="lrstar-workbooks",
    show_default=True,
    metavar="DIR",
    help="The folder for the workbooks.",
)


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(package_name="lrstar", message="%(prog)s %(version)s")
def lrstar() -> None:
    """Likelihood ratios, posterior probabilities and Bayes decisions in your spreadsheet.

    New here? Run: lrstar start
    """


@lrstar.command()
@_workbook_folder
def start(folder: Path) -> None:
    """Install the add-in and open the first exercise."""
    from lrstar_addin.commands.start import start

    start(folder)


@lrstar.command("eval", context_settings={"ignore_unknown_options": True})
@click.argument("formulas", nargs=-1, required=True, metavar="FORMULA...")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each formula.")
def evaluate(formulas: tuple[str, ...], as_json: bool) -> None:
    """Calculate formulas as a cell would.

    For example: lrstar eval "=POSTERIOR(LR_12(9.1,7,10,3,16))"
    """
    from lrstar_addin.commands.evaluate import evaluate

    sys.exit(0 if evaluate(formulas, as_json) else 1)


@lrstar.command()
@click.argument("file", type=_PATH)
@click.option("-o", "--output", type=_PATH, metavar="OUT", help="Write a .xlsx, .csv or .tsv file.")
@click.option(
    "--figure", type=_PATH, metavar="FILE", help="Draw a forest plot: .svg, .pdf or .png."
)
@click.option("--force", is_flag=True, help="Replace OUT and the figure, whatever they hold.")
@click.option("--c", metavar="NUMBER", help="The dividing value for LR*. Default: no effect.")
@click.option("--side", metavar="less|greater", help="Where H1 lies. Default: less.")
@click.option("--mu1", metavar="NUMBER", help="The value under H1, for LR.")
@click.option("--mu2", metavar="NUMBER", help="The value under H0, for LR.")
@click.option("--prior-h1", "--prior", metavar="NUMBER", help="The prior of H1. Default: 0.5.")
@click.option("--loss-i", metavar="NUMBER", help="The cost of wrongly choosing H1. Default: 1.")
@click.option("--loss-ii", metavar="NUMBER", help="The cost of missing H1. Default: 1.")
@click.option("--by", multiple=True, metavar="HEADER", help="Pool each group of a column apart.")
@click.option("--pooling", metavar="rows|studies|none", help="Where a study has several rows.")
@click.option("--rho", metavar="NUMBER", help="How one study's rows correlate. Default: 0.5.")
@click.option("--control", metavar="NAME", help="The control, in a table with one arm a row.")
@click.option("--shape", metavar="NAME", help="The kind of summary, if the headers leave it open.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=HEADER",
    help="Say what a column holds, as in mean=Average.",
)
@click.option("--measure", metavar="NAME", help="or, rr, rd or peto for counts; md or smd.")
@click.option("--scale", metavar="NAME", help="What estimates are: log-ratio, fisher-z or logit.")
@click.option("--se-of", metavar="log|ratio", help="What the SE beside a ratio belongs to.")
@click.option("--df", metavar="NUMBER", help="The degrees of freedom of every row.")
@click.option("--level", metavar="NUMBER", help="The level of lower and upper. Default: 0.95.")
@click.option("--outcome", metavar="NAME", help="One outcome, by its name or review number.")
@click.option(
    "--results", metavar="NAMES", help="The result columns to write, with commas between."
)
@click.option("--decimal", metavar="point|comma", help="Where the numbers cannot tell.")
@click.option("--sheet", metavar="NAME", help="Or its number. Default: the first with studies.")
@click.option("--encoding", metavar="NAME", help="Of a text file, such as cp1250.")
def batch(
    file: Path,
    output: Path | None,
    figure: Path | None,
    sheet: str | None,
    encoding: str | None,
    force: bool,
    **settings: object,
) -> None:
    """Weigh every study in a table, and pool them.

    FILE is CSV, TSV, xlsx, xls, ods or a Cochrane data package. Give hypotheses on the scale of
    your own columns. A column named c, mu1, prior and so on wins over the option.

    --figure draws up to 40 outcomes of up to 500 rows each: as the pages of a pdf, or else as
    numbered files.
    """
    from lrstar_addin.commands.batch import batch

    sys.exit(0 if batch(file, output, settings, sheet, encoding, force, figure) else 1)


@lrstar.command()
@click.argument("exercise")
@click.option("-o", "--output", type=_PATH, required=True, metavar="OUT", help="A .xlsx or .toml.")
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="For other numbers.")
@click.option("--practice", is_flag=True, help="The workbook marks itself.")
@_force
def homework(exercise: str, output: Path, seed: int, practice: bool, force: bool) -> None:
    """Write one workbook that gives each student their own numbers.

    EXERCISE is butterfly, factory, screening, or a TOML file. With -o my.toml, it writes the
    definition for you to edit.
    """
    from lrstar_addin.commands.homework import homework

    print(printable(homework(exercise, output, seed, practice, force)))


@lrstar.command()
@click.argument("homework", type=_PATH)
@click.argument("handins", type=_PATH)
@click.option("-o", "--output", type=_PATH, required=True, metavar="OUT", help="A .xlsx or .csv.")
@click.option("--roster", type=_PATH, metavar="FILE", help="A Moodle or Canvas gradebook export.")
@click.option("--feedback", type=_PATH, metavar="DIR", help="Write each student's feedback there.")
@_force
def mark(
    homework: Path,
    handins: Path,
    output: Path,
    roster: Path | None,
    feedback: Path | None,
    force: bool,
) -> None:
    """Mark a class's hand-ins.

    HOMEWORK is the file that you handed out. HANDINS is a folder or zip of xlsx and ods files.
    Or it is your marks.xlsx, to fill in --roster.
    """
    from lrstar_addin.commands.mark import mark

    sys.exit(0 if mark(homework, handins, output, roster, feedback, force) else 1)


@lrstar.command()
@click.argument("host", type=_HOST, required=False)
@click.option(
    "--to", "folder", type=_PATH, metavar="DIR", help="Only write the add-in's file there."
)
def install(host: str | None, folder: Path | None) -> None:
    """Install the add-in for one program.

    excel is Excel on Windows, lite is Excel on a Mac or the web through xlwings Lite, and calc is
    LibreOffice. Default: the one that is found.
    """
    from lrstar_addin.commands.hosts import install

    print(install(host, folder))


@lrstar.command()
def uninstall() -> None:
    """Remove the add-in. Your workbooks stay."""
    from lrstar_addin.commands.hosts import uninstall

    print(uninstall())


@lrstar.command()
@click.option(
    "--for",
    "host",
    type=click.Choice([*_HOST.choices, "standalone"], case_sensitive=False),
    help="standalone needs nothing installed. Default: the program that is found.",
)
@_workbook_folder
def templates(host: str | None, folder: Path) -> None:
    """Write the course workbooks.

    One that you have changed is never written over.
    """
    from lrstar_addin.commands.templates import write_templates

    write_templates(host, folder)


@lrstar.command()
def doctor() -> None:
    """Check the set-up, and say how to mend it."""
    from lrstar_addin.commands.doctor import doctor

    sys.exit(0 if doctor() else 1)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a legacy console cannot spell every name
    # A command is brief and does no matrix algebra. OpenBLAS's threads, and the collector's
    # walks over everything imported, would be a fifth of its time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    # Arrow's own allocator reserves a gigabyte at once, and crashes under a cap on memory.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no draft file is left
    try:
        # Windows would take the * of a formula for a file pattern.
        lrstar(prog_name="lrstar", windows_expand_args=False)
    except (ValueError, OSError) as problem:
        sys.exit(printable(f"lrstar: {problem}"))
    except MemoryError:
        sys.exit("lrstar: There is not enough memory for this. Try a smaller input.")
    except ImportError as problem:
        sys.exit(f"lrstar: A library does not load ({problem}). Run: lrstar doctor")
    finally:
        gc.freeze()  # for the collection at exit
