"""Writes the results as a workbook that is ready to show."""

import io
import zipfile
from collections.abc import Mapping
from typing import BinaryIO

import pandas as pd
import xlsxwriter

from lrstar.files.archive import unzipped
from lrstar.files.limits import MOST_SHEET_ROWS
from lrstar.files.seal import RESULTS, seal_zip_file
from lrstar.files.write.batches import Advance
from lrstar.files.write.forest import add_forest_sheets
from lrstar.files.write.left_out_sheet import add_left_out_sheet
from lrstar.files.write.page import add_page
from lrstar.files.write.summary_sheet import MOST_POOLS, write_summary
from lrstar.files.write.table_sheet import TableSheet
from lrstar.studies.analysis import Analysis
from lrstar.studies.show.tables import pooled_table, row_table

_MOST_COLUMNS = 16_384


def _refuse_if_too_large(frame: pd.DataFrame) -> None:
    if len(frame) >= MOST_SHEET_ROWS or frame.shape[1] > _MOST_COLUMNS - 20:
        raise ValueError(
            f"{len(frame):,} rows of {frame.shape[1]:,} columns and their results do not fit an "
            f"Excel sheet ({MOST_SHEET_ROWS:,} by {_MOST_COLUMNS:,}). Write a .csv file instead."
        )


def write_workbook(analysis: Analysis, file: BinaryIO, advance: Advance) -> None:
    _refuse_if_too_large(analysis.reading.table.frame)
    outline = io.BytesIO()
    with xlsxwriter.Workbook(outline, {"in_memory": True}) as book:
        tables = {TableSheet(book, "Results", row_table(analysis), analysis): advance}
        contents = [("Results", "Your table, with each row's results beside it.")]
        if analysis.pooled:
            _refuse_if_too_large(analysis.pooled.table)
            tables[TableSheet(book, "Pooled", pooled_table(analysis))] = lambda done: None
            contents.append(("Pooled", "Every pooled result, in a row for each model."))
        summary = add_page(book, "Summary")
        contents += add_forest_sheets(book, analysis)
        contents += add_left_out_sheet(book, analysis, MOST_POOLS)
        write_summary(book, summary, analysis, contents)
        summary.activate()  # Results stays first, for programs that read the first sheet
    _pack(outline.getvalue(), tables, file)
    seal_zip_file(file, RESULTS)


def _pack(outline: bytes, tables: Mapping[TableSheet, Advance], file: BinaryIO) -> None:
    """Copy the workbook, streaming each table's rows into its sheet."""
    by_name = {table.part_name: table for table in tables}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=2) as archive:
        for name, xml in unzipped(outline).items():
            table, written = by_name.get(name), 0
            with archive.open(name, "w") as part:
                for piece in table.filled(xml, tables[table]) if table else [xml]:
                    if written + len(piece) > zipfile.ZIP64_LIMIT * 0.99:
                        raise ValueError("The results are over 2 GB as a sheet. Write a .csv file.")
                    written += part.write(piece)
