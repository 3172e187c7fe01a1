"""What the lecturer is told about a file or a student."""

from typing import NamedTuple


class Note(NamedTuple):
    kind: str
    about: str  # a file or a student
    words: str


def not_marked(about: str, why: object) -> Note:
    return Note("Not marked", about, str(why))
