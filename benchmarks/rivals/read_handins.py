"""Only reads each hand-in's named cells, in openpyxl's fastest mode, and marks nothing."""

import sys
from pathlib import Path

import openpyxl
from openpyxl.utils.cell import coordinate_to_tuple

for path in sorted(Path(sys.argv[1]).glob("*.xlsx")):
    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    rows = list(book.worksheets[0].iter_rows(values_only=True))
    for name, defined in book.defined_names.items():
        if name == "student_id" or name.startswith("answer_"):
            row, column = coordinate_to_tuple(next(defined.destinations)[1].replace("$", ""))
            print(name, rows[row - 1][column - 1])
    book.close()
