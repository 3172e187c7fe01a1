"""Frames in, and results as frames."""

import pandas as pd

from lrstar.studies.analysis import Analysis
from lrstar.studies.describe.summary import what_was_read
from lrstar.studies.grid import Grid
from lrstar.studies.show.tables import names_beside, pooled_table, row_table

_NO_STUDY = "not a study: a title, a header or an empty row"


def grid_of(frame: pd.DataFrame) -> Grid:
    """An index that has names, or is of text, may be what names the studies."""
    index, cells = frame.index, frame.reset_index(drop=True)
    if not any(index.names) and index.dtype.kind in "iuf":
        return Grid(cells, above=list(frame.columns))
    levels = pd.DataFrame({at: index.get_level_values(at) for at in range(index.nlevels)})
    both = [each.set_axis(range(each.shape[1]), axis=1) for each in (levels, cells)]
    return Grid(
        pd.concat(both, axis=1), above=[*(name or "" for name in index.names), *frame.columns]
    )


def rows_frame(analysis: Analysis, given: pd.DataFrame | None) -> pd.DataFrame:
    """Beside the frame that was given, row for row; or else beside the table that was read."""
    results, table = _plain_text(row_table(analysis)), analysis.reading.table
    if given is None:
        given = table.frame.astype(object)
        for position, numbers in analysis.reading.numbers_used().items():
            given.isetitem(position, numbers)
    else:
        results = results.set_axis(table.grid_rows).reindex(range(len(given)))
        results = results.fillna({"status": _NO_STUDY})
    results = results.set_axis(names_beside(results, given.columns), axis=1)
    joined = pd.concat([given.reset_index(drop=True), results], axis=1)
    return _annotated(joined.set_axis(given.index), analysis)


def pooled_frame(analysis: Analysis) -> pd.DataFrame:
    return _annotated(_plain_text(pooled_table(analysis)), analysis)


def _plain_text(results: pd.DataFrame) -> pd.DataFrame:
    return results.astype(dict.fromkeys(results.select_dtypes("category"), object))


def _annotated(results: pd.DataFrame, analysis: Analysis) -> pd.DataFrame:
    lines = (f"{label}: {text}" if label else text for label, text in what_was_read(analysis))
    results.attrs["lrstar"] = "\n".join(lines)
    return results
