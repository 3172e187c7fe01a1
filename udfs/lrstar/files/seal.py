"""A digest at the end of a file, by which we know that no one has changed it since we wrote it.

A workbook has it as its zip comment, which spreadsheet programs neither show nor keep. A digest
inside could not cover its own part, and programs would carry it into a changed copy.

The digest covers the `kind` of file too, so that results never replace marks, nor marks those of
other homework.
"""

import hashlib
from typing import BinaryIO

RESULTS = "results"
_LENGTH = 64


def sealed(content: bytes, kind: str = "") -> bytes:
    digest = hashlib.sha256(kind.encode())
    digest.update(content)
    return content + digest.hexdigest().encode()


def sealed_zip(archive: bytes, kind: str = "") -> bytes:
    """The comment's length is the last two bytes before it."""
    return sealed(archive[:-2] + _LENGTH.to_bytes(2, "little"), kind)


def seal_zip_file(file: BinaryIO, kind: str) -> None:
    file.seek(0)
    content = file.read()
    file.seek(-2, 2)
    file.write(sealed_zip(content, kind)[len(content) - 2 :])


def is_unchanged(content: bytes, kind: str = "") -> bool:
    return content == sealed(content[:-_LENGTH], kind)
