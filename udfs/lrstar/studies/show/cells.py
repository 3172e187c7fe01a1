"""Tables of studies as ranges of cells."""

import re
import textwrap
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrstar.studies.analysis import Analysis, analyse
from lrstar.studies.columns import POOL_COLUMNS, SPILLED_COLUMNS
from lrstar.studies.describe.summary import POOLS_ON_A_SCREEN, summary
from lrstar.studies.grid import Grid
from lrstar.studies.settings import Settings
from lrstar.studies.show.tables import pooled_table, row_table
from lrstar.studies.tidy.table import text_of

Range: TypeAlias = NDArray[Any]
_LONGEST_TEXT = 250  # VBA cuts the text in an array at 255 characters


def evaluate_range(table: Range | None, settings: Range | None) -> Range:
    """Row for row beside the table, so blank and title rows stay blank.

    Results that are asked to name their rows need not stand beside them, and leave no gaps.
    """
    analysis = _analysed(table, settings)
    read, names = analysis.reading.table, analysis.reading.settings.results or SPILLED_COLUMNS
    cells = np.full((len(read.grid.cells), len(names)), "", object)
    results, places = row_table(analysis), np.append(read.header_row, read.grid_rows)
    if "sheet_row" in names:
        results, places = results.assign(sheet_row=places[1:] + 1), np.arange(len(places))
    cells[places] = _as_range(results.reindex(columns=names))
    return cells


def pool_range(table: Range | None, settings: Range | None) -> Range:
    """The names of any groups come last, so that references to the results stay put."""
    analysis = _analysed(table, settings)
    pooled, keys = pooled_table(analysis), analysis.pooled.keys if analysis.pooled else []
    names = analysis.reading.settings.results or [*POOL_COLUMNS, *SPILLED_COLUMNS]
    return _as_range(pooled.reindex(columns=[*names, *(key for key in keys if key not in names)]))


def summary_range(table: Range | None, settings: Range | None) -> Range:
    sections = summary(_analysed(table, settings), POOLS_ON_A_SCREEN)
    rows = [
        ("" if place else label, piece)
        for _, lines in sections
        for label, words in lines
        for place, piece in enumerate(_in_pieces(words))
    ]
    return np.array(rows, object)


def _in_pieces(words: str) -> list[str]:
    """As many whole sentences in each as a cell of an array can take."""
    pieces = [""]
    for sentence in re.split(r"(?<=\.) (?=[A-Z])", words):
        if len(pieces[-1]) + len(sentence) < _LONGEST_TEXT:
            pieces[-1] = f"{pieces[-1]} {sentence}".lstrip()
        else:
            pieces += textwrap.wrap(sentence, _LONGEST_TEXT, break_on_hyphens=False)
    return [piece for piece in pieces if piece]


def _analysed(table: Range | None, given: Range | None) -> Analysis:
    if table is None:
        raise ValueError("The table is empty. Select the studies together with their header row.")
    return analyse([Grid(pd.DataFrame(table, dtype=object))], _settings(given))


def _settings(given: Range | None) -> Settings:
    settings = Settings()
    if given is None:
        return settings
    if given.shape[1] != 2:
        raise ValueError("settings must be two columns: names, and their values.")
    for name, value in given:
        is_header = text_of(name).lower() in ("setting", "settings", "name")
        if (text_of(name) or text_of(value)) and not is_header:
            settings.put(text_of(name), value)
    return settings


def _as_range(results: pd.DataFrame) -> Range:
    cells = np.empty((len(results) + 1, results.shape[1]), object)
    cells[0] = list(results.columns)
    for position, (_, column) in enumerate(results.items()):
        unshown = ~np.isfinite(column) if column.dtype.kind == "f" else column.isna()
        cells[1:, position] = (column * 1.0 if column.dtype.kind == "i" else column).to_numpy(
            object
        )
        cells[1:, position][unshown.to_numpy()] = ""
    return cells
