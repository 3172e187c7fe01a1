"""How a text file was saved, so that the results can be saved alike."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Dialect:
    separator: str = ","
    encoding: str = "utf_8"
    marked: bool = False  # it begins with a byte order mark
    declared: bool = False  # it begins with a sep= line
