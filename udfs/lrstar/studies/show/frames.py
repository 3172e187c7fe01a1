"""Tables of studies for pandas users."""

from typing import Any

import pandas as pd

from lrstar.studies.analysis import Analysis, analyse
from lrstar.studies.describe.summary import what_was_read
from lrstar.studies.grid import Grid
from lrstar.studies.settings import Settings

_NO_STUDY = "not a study: a title, a header or an empty row"


def evaluate(frame: pd.DataFrame, **settings: Any) -> pd.DataFrame:
    """Every row and column of `frame`, followed by each study's effect and evidence.

    Settings: c, mu1, mu2, side, prior_h1, loss_i, loss_ii, level, df, shape, measure, scale,
    se_of, control, columns, decimal and outcome. A bad row has its reason in `status`; a table that
    cannot be read raises ValueError. `.attrs["lrstar"]` says how it was read.
    """
    frame = pd.DataFrame(frame)
    analysis = _analysed(frame, settings)
    results = plain_text(analysis.results).set_axis(analysis.reading.table.grid_rows)
    results = results.reindex(range(len(frame))).fillna({"status": _NO_STUDY})
    results = results.set_axis(analysis.result_names(frame.columns), axis=1)
    joined = pd.concat([frame.reset_index(drop=True), results], axis=1)
    return _annotated(joined.set_axis(frame.index), analysis)


def pool(frame: pd.DataFrame, **settings: Any) -> pd.DataFrame:
    """A common-effect and a random-effects row with their evidence, for each outcome and group.

    It takes the settings of `evaluate`, and by, pooling and rho.
    """
    analysis = _analysed(pd.DataFrame(frame), settings)
    return _annotated(plain_text(analysis.pooled_table()), analysis)


def plain_text(results: pd.DataFrame) -> pd.DataFrame:
    return results.astype(dict.fromkeys(results.select_dtypes("category"), object))


def _analysed(frame: pd.DataFrame, settings: dict[str, Any]) -> Analysis:
    """An index that has names, or is of text, may be what names the studies."""
    index, cells = frame.index, frame.reset_index(drop=True)
    names: list[object] = list(frame.columns)
    if any(index.names) or index.dtype.kind not in "iuf":
        levels = index.to_frame(index=False)
        cells = pd.concat(
            [
                levels.set_axis(range(index.nlevels), axis=1),
                cells.set_axis(range(len(names)), axis=1),
            ],
            axis=1,
        )
        names = [*(name or "" for name in index.names), *names]
    return analyse([Grid(cells, above=names)], Settings.of(settings))


def _annotated(results: pd.DataFrame, analysis: Analysis) -> pd.DataFrame:
    lines = (f"{label}: {text}" if label else text for label, text in what_was_read(analysis))
    results.attrs["lrstar"] = "\n".join(lines)
    return results
