"""A workbook opened in IronCalc, a spreadsheet engine that knows LAMBDA and nothing of lrstar."""

import tempfile
from pathlib import Path

import ironcalc

from lrstar.cells import CellError

_ROOM = 8  # rows and columns for a formula to spill into


class IronBook:
    def __init__(self, content):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "book.xlsx").write_bytes(content)
            self.model = ironcalc.load_from_xlsx(f"{folder}/book.xlsx", "en", "UTC", "en")
        self.model.evaluate()

    @property
    def titles(self):
        return [sheet["name"] for sheet in self.model.get_worksheets_properties()]

    def value(self, sheet, row, column):
        """Rows and columns count from 0."""
        value = self.model.get_cell_value(sheet, row + 1, column + 1)
        return CellError(value) if value in set(CellError) else value

    def calculate(self, formulas, cells=()):
        """Each formula's rows, on a new sheet that has `cells` from Z1 down."""
        self.model.add_sheet(f"Trial{len(self.titles)}")
        sheet = len(self.titles) - 1
        for row, cell in enumerate(cells, 1):
            if cell is not None:
                self.model.set_user_input(sheet, row, 26, str(cell))
        for place, formula in enumerate(formulas):
            self.model.set_user_input(sheet, _ROOM * place + 1, 1, formula)
        self.model.evaluate()
        found = [
            [
                [self.value(sheet, _ROOM * place + row, column) for column in range(_ROOM)]
                for row in range(_ROOM)
            ]
            for place in range(len(formulas))
        ]
        self.model.delete_sheet(sheet)
        filled = ([[cell for cell in row if cell is not None] for row in rows] for rows in found)
        return [[row for row in rows if row] for rows in filled]
