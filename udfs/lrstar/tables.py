"""Tables of studies for Python users: a pandas frame, or the path of a file."""

from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from lrstar.studies.analysis import Analysis, analyse
from lrstar.studies.settings import Settings
from lrstar.studies.show import frames

Studies = pd.DataFrame | str | PathLike[str]


def evaluate(frame: Studies, **settings: Any) -> pd.DataFrame:
    """Every row and column of a table, followed by each study's effect and evidence.

    It takes the settings of docs/tables.md, such as c, mu1, mu2, side and measure; and for a file,
    sheet and encoding. A bad row has its reason in `status`; a table that cannot be read raises
    ValueError. `.attrs["lrstar"]` says how it was read.
    """
    return frames.rows_frame(*_analysed(frame, settings))


def pool(frame: Studies, **settings: Any) -> pd.DataFrame:
    """A common-effect and a random-effects row with their evidence, for each outcome and group.

    It takes the settings of `evaluate`.
    """
    return frames.pooled_frame(_analysed(frame, settings)[0])


def _analysed(given: Studies, settings: dict[str, Any]) -> tuple[Analysis, pd.DataFrame | None]:
    if not isinstance(given, str | PathLike):
        frame = pd.DataFrame(given)
        return analyse([frames.grid_of(frame)], Settings.of(settings)), frame
    from lrstar.files.load.loading import load  # late, as it needs pyarrow

    sheet, encoding = (settings.pop(name, None) for name in ("sheet", "encoding"))
    loaded = load(Path(given), None if sheet is None else str(sheet), encoding)
    return analyse(loaded.grids, Settings.of(settings)), None
