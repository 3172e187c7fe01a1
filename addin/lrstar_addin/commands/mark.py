"""`lrstar mark`"""

import sys
from collections.abc import Iterable
from pathlib import Path

from lrstar.files.saving import save
from lrstar.files.seal import is_unchanged
from lrstar.phrases import typed
from lrstar_addin.marking.feedback import feedback_files
from lrstar_addin.marking.finding import File, Found, contents_of, files_in
from lrstar_addin.marking.grading import Results, mark_class
from lrstar_addin.marking.handin import read_handins
from lrstar_addin.marking.judged import marks_in, totals_of
from lrstar_addin.marking.marks_workbook import marks_workbook
from lrstar_addin.marking.notes import Note
from lrstar_addin.marking.tables import as_csv, holds_all_of, marks_table
from lrstar_addin.terminal import printable
from lrstar_exercises.issued import Issued, read_issued


def mark(
    homework: Path,
    handins: Path,
    output: Path,
    roster: Path | None,
    feedback: Path | None,
    force: bool,
) -> bool:
    """False if no hand-in could be marked."""
    if output.suffix.lower() not in (".xlsx", ".csv"):
        raise ValueError(f"Cannot write {output}: its name must end in .xlsx or .csv.")
    if feedback and feedback.exists() and not feedback.is_dir():
        raise ValueError(f"{feedback} is a file. Give --feedback a folder.")
    is_workbook = output.suffix.lower() == ".xlsx"
    table = output.with_name(f"{output.stem}-gradebook.csv") if roster and is_workbook else output
    inputs = [each for each in (homework, handins, roster) if each]
    for path in (output, table):
        if path.exists() and any(each.exists() and path.samefile(each) for each in inputs):
            raise ValueError(f"{path} is an input, which is never changed. Choose another name.")
    issued = read_issued(homework)
    if (judged := marks_in(handins)) is not None:
        if not roster or is_workbook or feedback:
            raise ValueError(
                f"{handins} holds marks, so it can only fill in a gradebook. "
                "Give --roster and -o a .csv, and no --feedback."
            )
        _pass_on(judged, issued, roster, output, force)
        return True
    gradebook = None
    if roster:
        from lrstar_addin.marking.gradebook import Gradebook  # loads pandas

        gradebook = Gradebook(roster)
    ours = [*inputs, output, table, *(feedback.glob("*.txt") if feedback else ())]
    with files_in(handins, {each.resolve() for each in ours}) as files:
        handout = File(homework.name, homework.read_bytes())
        read = read_handins(contents_of(_with_progress(files), handout), issued)
        results = mark_class(issued, read)
    contents = {}
    try:
        if gradebook and results.marked:
            contents[table] = gradebook.filled(issued.exercise, results.totals, results.notes)
    finally:
        _print_notes(results.notes)
    if not results.marked:
        print("lrstar: No hand-in could be marked, so nothing is written.", file=sys.stderr)
        return False
    if is_workbook:
        contents[output] = marks_workbook(results)
    elif not gradebook:
        rows = marks_table(results)  # Excel needs the byte order mark for anything but ASCII
        contents[output] = as_csv(rows, marked=not all(row[0].isascii() for row in rows))
    written = [str(each) for each in contents]
    if feedback:
        contents |= {feedback / name: page for name, page in feedback_files(results).items()}
        written.append(f"feedback for each student in {feedback}")
    for path, content in contents.items():
        if not _loses_nothing(path, content, gradebook.separator if gradebook else ",", issued):
            _refuse_among_handins(path, handins)
            _refuse_unless(force, path)
    for path, content in contents.items():
        save(path, content)
    _print_summary(results, written)
    return True


def _pass_on(
    judged: list[dict[str, str]], issued: Issued, roster: Path, output: Path, force: bool
) -> None:
    """Fills in the gradebook from marks that the lecturer has been through."""
    from lrstar_addin.marking.gradebook import Gradebook

    gradebook, notes = Gradebook(roster), list[Note]()
    try:
        content = gradebook.filled(
            issued.exercise, totals_of(judged, issued.exercise, notes), notes
        )
    finally:
        _print_notes(notes)
    if not _loses_nothing(output, content, gradebook.separator, issued):
        _refuse_unless(force, output)
    save(output, content)
    print(printable(f"Wrote {output}"))


def _print_notes(notes: list[Note]) -> None:
    for kind, about, words in notes:
        print(printable(f"{kind}: {about}: {words}").replace("\n", " "))


def _with_progress(files: list[Found]) -> Iterable[Found]:
    if not sys.stderr.isatty():
        return files
    from rich.console import Console
    from rich.progress import track

    return track(files, "Marking", console=Console(stderr=True), transient=True)


def _loses_nothing(path: Path, content: bytes, separator: str, issued: Issued) -> bool:
    if not path.exists():
        return True
    if not path.is_file():
        raise ValueError(f"{path} is not a file. Choose another name.")
    old = path.read_bytes()
    if path.suffix.lower() == ".csv":
        return holds_all_of(content, old, separator)
    return not old or is_unchanged(old, issued.fingerprint)


def _refuse_among_handins(path: Path, handins: Path) -> None:
    if path.resolve().is_relative_to(handins.resolve()):
        raise ValueError(
            f"{path} lies among the hand-ins, which are never changed. Choose another name."
        )


def _refuse_unless(force: bool, path: Path) -> None:
    if not force:
        raise ValueError(
            f"{path} exists, and holds something that would be lost. "
            "Choose another name, or add --force to replace it."
        )


def _print_summary(results: Results, written: list[str]) -> None:
    count = len(results.marked)
    mean = sum(each.total for each in results.marked) / count
    lines = [
        f"Marked {count:,} student{'s' * (count > 1)}. "
        f"The mean is {mean:.1f} of {typed(results.issued.exercise.points)} points."
    ]
    lines += [
        f"The totals leave out '{each.name}' ({typed(each.points)} of the points): "
        "it is in words, for you to judge. Type its points into an .xlsx of the marks, "
        "and give that file in place of the hand-ins to fill in a gradebook."
        for each in results.issued.exercise.questions
        if each.is_in_words and each.points
    ]
    print(end="\n" if results.notes else "")
    print(printable("\n".join([*lines, *(f"Wrote {each}" for each in written)])))
