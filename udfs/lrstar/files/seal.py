"""A digest at the end of a file, by which we know that no one has changed it since we wrote it.

A workbook has it as its zip comment, which spreadsheet programs neither show nor keep. A digest
inside could not cover its own part, and programs would carry it into a changed copy.
"""

import hashlib
from typing import BinaryIO

_LENGTH = 64


def sealed(content: bytes) -> bytes:
    return content + hashlib.sha256(content).hexdigest().encode()


def sealed_zip(archive: bytes) -> bytes:
    """The comment's length is the last two bytes before it."""
    return sealed(archive[:-2] + _LENGTH.to_bytes(2, "little"))


def seal_zip_file(file: BinaryIO) -> None:
    file.seek(0)
    content = file.read()
    file.seek(-2, 2)
    file.write(sealed_zip(content)[len(content) - 2 :])


def is_unchanged(content: bytes) -> bool:
    return content == sealed(content[:-_LENGTH])
