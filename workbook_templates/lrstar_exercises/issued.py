"""What a handed-out workbook holds for `lrstar mark`: its definition and its draws, no answers."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from lrstar_exercises.draws import DRAWS, draw_of
from lrstar_exercises.exercise import Exercise, parse

SHEET = "Draws"  # the record is in its first cell, and each draw in a row beneath
Address = tuple[str, int, int]  # a sheet, and a row and a column from 0


@dataclass
class Issued:
    exercise: Exercise
    fingerprint: str
    addresses: dict[str, Address]
    draws: list[list[float]]

    def data_of(self, student_id: str) -> dict[str, float] | None:
        if (place := draw_of(student_id)) is None:
            return None
        return dict(zip((each.name for each in self.exercise.data), self.draws[place], strict=True))


def record(exercise: Exercise, fingerprint: str, addresses: Mapping[str, Address]) -> str:
    """As plain letters, which no program will mend or escape."""
    text = json.dumps([exercise.definition, fingerprint, addresses])
    return base64.b64encode(zlib.compress(text.encode())).decode()


def read_issued(path: Path) -> Issued:
    try:
        with path.open("rb") as file:
            (stored, *_), *rows = (
                CalamineWorkbook.from_filelike(file)
                .get_sheet_by_name(SHEET, load_merged_cells=False)
                .to_python()
            )
        text = zlib.decompressobj().decompress(base64.b64decode(str(stored)), 10**6)
        definition, fingerprint, addresses = json.loads(text)
        exercise = parse(definition)
        draws = [[float(str(cell)) for cell in row[: len(exercise.data)]] for row in rows[:DRAWS]]
        if len(draws) < DRAWS:
            raise ValueError
    except OSError as problem:
        raise OSError(f"Cannot read {path}: {problem.strerror}.") from None
    except (CalamineError, ValueError, zlib.error):
        raise ValueError(
            f"{path} is not a workbook from lrstar homework. Give the file that you handed out."
        ) from None
    places = {name: (sheet, row, column) for name, (sheet, row, column) in addresses.items()}
    return Issued(exercise, fingerprint, places, draws)
