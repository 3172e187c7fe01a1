"""Cells as they were loaded, before anything is known of what they mean."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd


@dataclass
class Grid:
    cells: pd.DataFrame  # every row, with any titles and headers; its own labels mean nothing
    above: Sequence[object] | None = None  # a frame's column names, as a row above the first
    hidden: Sequence[int] = ()
    lengths: Mapping[int, int] = field(default_factory=dict)  # of text rows that are out of line
    usual_length: int = 0  # of the other text rows
    separator: str = ""  # of a text file
    sheet: str | None = None
    companion: "Grid | None" = None  # a table that came with it: a Cochrane package's settings
