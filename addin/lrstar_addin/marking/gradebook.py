"""Puts the totals into a gradebook exported from Moodle or Canvas.

The formats follow Canvas's lib/gradebook_importer.rb, and Moodle's grade/export/txt and
grade/import/csv/classes/load_data.php.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from lrstar.files.load.loading import load
from lrstar.phrases import listed, typed
from lrstar_addin.marking.handin import as_text
from lrstar_addin.marking.notes import Note
from lrstar_addin.marking.tables import NO_GRADE, as_csv
from lrstar_exercises.draws import same_id
from lrstar_exercises.exercise import Exercise

_IDENTIFYING = re.compile(r"(?i)\bid\b|id.?n|mail|login|user|matri")
_POSSIBLE = "Points Possible"

_Index = dict[str, set[int]]  # the rows that a key stands for


class Gradebook:
    def __init__(self, path: Path) -> None:
        grids, dialect = load(path)
        grid = next(iter(grids), None)
        cells = grid.cells.to_numpy(object).tolist() if grid else []
        rows = _from_header([[*map(as_text, row)] for row in cells])
        if not grid or len(rows) < 2:
            raise ValueError(f"{path} lists no students. Export the gradebook as CSV.")
        self._path, self._rows, self._header = path, rows, rows[0]
        self._header[0] = self._header[0].removeprefix("\ufeff")
        self._marked = bool(dialect and dialect.marked)
        self._is_canvas = self._header[0] in ("Student", "LastName") and "Section" in self._header
        self.separator = ";" if grid.separator == ";" else ","  # the two that both systems read
        self._students = [at for at, row in enumerate(rows) if at and self._is_student(row)]

    def filled(
        self, exercise: Exercise, totals: Mapping[str, float | None], notes: list[Note]
    ) -> bytes:
        """`totals` are by ID, and None if undecided. Notes whoever is on one list alone."""
        claims = self._claims([*totals], notes)
        entries = {}
        for at in self._students:
            ids = claims.get(at, [])
            if not ids:
                words = "No hand-in with this student's ID was marked."
                notes.append(Note("Nothing handed in", self._name(at), words))
            elif len(ids) > 1:
                words = f"The IDs {listed(ids)} are all this student's. Keep one and mark again."
                notes.append(Note("Not in the gradebook", self._name(at), words))
            elif (total := totals[ids[0]]) is not None:
                entries[at] = typed(total)
        column = self._column_for(exercise.title, entries, notes)
        for at, entry in entries.items():
            self._rows[at][column] = entry
        if self._is_canvas:
            self._state_possible(column, exercise.points)
        return as_csv(self._rows, self.separator, self._marked)

    def _is_student(self, row: list[str]) -> bool:
        """Under Canvas's header lie the points possible, and a nameless row of posting policies."""
        return not self._is_canvas or (_POSSIBLE not in row[0] and any(map(str.strip, row[:3])))

    def _name(self, at: int) -> str:
        cells = zip(self._header, self._rows[at], strict=True)
        shown = (
            cell
            for column, (heading, cell) in enumerate(cells)
            if cell and (column < 2 or _IDENTIFYING.search(heading))
        )
        return " ".join(shown)

    def _claims(self, ids: list[str], notes: list[Note]) -> dict[int, list[str]]:
        """The IDs that lead to each row. Headers are translated, so the IDs choose the column."""
        indexes = {column: self._index(column) for column in range(len(self._header))}
        named = [column for column in indexes if _IDENTIFYING.search(self._header[column])]
        best = self._id_column(ids, indexes, named)
        claims = defaultdict(list)
        for each in ids:
            at = _row_of(each, indexes[best])
            # A mistyped number may be someone else's in another column; a login or address is not.
            if not at and not same_id(each).isdecimal():
                rows = {_row_of(each, indexes[column]) for column in named} - {0}
                at = rows.pop() if len(rows) == 1 else 0
            if at:
                claims[at].append(each)
            else:
                words = f"No single row has this ID under '{self._header[best]}'."
                notes.append(Note("Not in the gradebook", each, words))
        return claims

    def _id_column(self, ids: list[str], indexes: dict[int, _Index], named: list[int]) -> int:
        rows = {column: [_row_of(each, indexes[column]) for each in ids] for column in indexes}
        fits = {
            column: (
                len(set(rows[column]) - {0}),
                column in named,
                sum(same_id(each) in indexes[column] for each in ids),
            )
            for column in indexes
        }
        best = max(fits, key=fits.__getitem__)
        if not fits[best][0]:
            raise ValueError(
                f"No column of {self._path} holds the students' IDs, such as '{ids[0]}'. "
                "Export the gradebook with the ID that they typed, or leave out --roster."
            )
        for column in (each for each in fits if fits[each] == fits[best]):
            pairs = zip(rows[best], rows[column], strict=True)
            if any(one and other and one != other for one, other in pairs):
                raise ValueError(
                    f"The IDs fit both '{self._header[best]}' and '{self._header[column]}' in "
                    f"{self._path}, for different students. Empty the column that is not meant."
                )
        return best

    def _index(self, column: int) -> _Index:
        index = defaultdict(set)
        for at in self._students:
            cell = self._rows[at][column]
            index[same_id(cell)].add(at)
            index[_loosely(cell.partition("@")[0])].add(at)
        return index

    def _column_for(self, title: str, entries: dict[int, str], notes: list[Note]) -> int:
        """The homework's own column, unless that would write over other marks. Else a new one."""
        while True:
            # Canvas adds the assignment's number; Moodle, the kind of item and of display.
            pattern = rf"(?i)(?:[^:]+: )?{re.escape(title)}(?: \((?:\d+|Real)\))?"
            found = [at for at, each in enumerate(self._header) if re.fullmatch(pattern, each)]
            if not found:
                break
            if all(_agrees(self._rows[at][found[0]], total) for at, total in entries.items()):
                return found[0]
            title += " again"
            words = f"It holds other marks, which stay. The new ones are under '{title}'."
            notes.append(Note("Check", f"Column '{self._header[found[0]]}'", words))
        self._header.append(title)
        for row in self._rows[1:]:
            row.append("" if self._is_canvas else NO_GRADE)
        return len(self._header) - 1

    def _state_possible(self, column: int, possible: float) -> None:
        row = next((row for row in self._rows if _POSSIBLE in row[0]), None)
        if row is None:
            self._rows.insert(1, row := [_POSSIBLE] + [""] * (len(self._header) - 1))
        row[column] = row[column] or typed(possible)


def _from_header(rows: list[list[str]]) -> list[list[str]]:
    """Without blank rows, or titles above the header, since importers take the first row for it."""
    rows = [row for row in rows if "".join(row).strip()]
    return rows[next((at for at, row in enumerate(rows) if "".join(row[1:]).strip()), 0) :]


def _loosely(text: str) -> str:
    """Without leading zeros, which spreadsheets drop. It never equals an exact key."""
    return "~" + same_id(text).lstrip("0")


def _row_of(student_id: str, index: _Index) -> int:
    """0, the header's row, unless exactly one fits."""
    rows = index.get(same_id(student_id)) or index.get(_loosely(student_id), set())
    return min(rows) if len(rows) == 1 else 0


def _agrees(cell: str, total: str) -> bool:
    try:
        return abs(float(cell.replace(",", ".")) - float(total)) < 0.005
    except ValueError:
        return cell.strip() in ("", NO_GRADE)
