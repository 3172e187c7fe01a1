"""`lrstar homework`"""

from pathlib import Path

from lrstar.files.saving import save
from lrstar_addin import workbooks
from lrstar_exercises.exercise import load


def homework(name_or_path: str, output: Path, seed: int, is_practice: bool, force: bool) -> str:
    kind = output.suffix.lower()
    if kind not in (".xlsx", ".toml"):
        raise ValueError(f"Cannot write {output}: its name must end in .xlsx or .toml.")
    exercise = load(name_or_path)
    if kind == ".toml":
        content, then = (
            exercise.definition.encode(),
            f"Edit it, then run: lrstar homework {output} -o homework.xlsx",
        )
    else:
        content = workbooks.build_homework(exercise, seed, is_practice)
        then = (
            "It marks itself."
            if is_practice
            else f"Hand it out, and keep it for: lrstar mark {output} HANDINS -o marks.xlsx"
        )
    # Homework that was handed out is the only key to it, so even our own is not replaced by other.
    if (
        output.exists()
        and not force
        and not (output.is_file() and output.read_bytes() in (b"", content))
    ):
        raise ValueError(
            f"{output} exists, and may have been handed out. Choose another name, or add --force."
        )
    save(output, content)
    return f"Wrote {output}. {then}"
