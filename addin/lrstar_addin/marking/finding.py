"""Finds the files in a folder or zip, however they are nested and whatever their names."""

import io
import zipfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from lrstar.files.load.package import DAMAGED
from lrstar_addin.marking.limits import MOST_CLASS_BYTES, MOST_FILES, MOST_HANDIN_BYTES, over
from lrstar_addin.marking.notes import Note, not_marked

_LITTER = {"__macosx", "thumbs.db", "desktop.ini", ".ds_store", ".git"}
_LITTER_STARTS = ("~$", ".~lock.", "._")
_DOCUMENT_PARTS = {"[Content_Types].xml", "mimetype", "xl/workbook.xml", "Index/Document.iwa"}


class File(NamedTuple):
    name: str
    content: bytes


class Found(NamedTuple):
    name: str  # its path within the folder or zip
    open: Callable[[], IO[bytes]]

    def content(self) -> bytes:
        try:
            with self.open() as file:
                content = file.read(MOST_HANDIN_BYTES + 1)
        except OSError as problem:
            raise ValueError(f"It cannot be read: {problem.strerror or problem}.") from None
        except DAMAGED:
            raise ValueError("It cannot be unpacked: it is damaged, or has a password.") from None
        if len(content) > MOST_HANDIN_BYTES:
            raise ValueError(f"It is {over(MOST_HANDIN_BYTES)} for one hand-in.")
        return content


@contextmanager
def files_in(handins: Path, leaving_out: Collection[Path]) -> Iterator[list[Found]]:
    """`leaving_out` are resolved paths."""
    if not handins.exists():
        raise ValueError(f"There is no folder or zip {handins}.")
    with ExitStack() as stack:
        if handins.is_dir():
            paths = (each for each in sorted(handins.rglob("*")) if each.is_file())
            found = [
                _file(each.relative_to(handins).as_posix(), each)
                for each in paths
                if each.resolve() not in leaving_out
            ]
        elif handins.stat().st_size > MOST_CLASS_BYTES:
            raise ValueError(f"{handins} is {over(MOST_CLASS_BYTES)}. Mark the class in parts.")
        else:
            try:
                archive = stack.enter_context(zipfile.ZipFile(handins))
            except DAMAGED:
                raise ValueError(
                    f"{handins} is neither a folder nor a whole zip. Download it again."
                ) from None
            is_one = _is_document(archive)
            found = [_file(handins.name, handins)] if is_one else _members(archive, handins.name)
        found = [each for each in found if not _is_litter(each.name)]
        if not found:
            raise ValueError(f"There are no hand-ins in {handins}.")
        if len(found) > MOST_FILES:
            raise ValueError(f"{handins} has more files than the limit of {MOST_FILES:,}.")
        yield found


def contents_of(files: Iterable[Found], handout: File) -> Iterator[File | Note]:
    """The handout may be zipped up with the hand-ins. In a student's folder it is a blank one."""
    for found in files:
        try:
            inside = _opened_up(found)
        except ValueError as problem:
            yield not_marked(found.name, problem)
            continue
        for each in inside:
            try:
                if (file := File(each.name, each.content())) != handout:
                    yield file
            except ValueError as problem:
                yield not_marked(each.name, problem)


def _opened_up(found: Found) -> list[Found]:
    """The files in a zip that a student handed in, or else the file itself."""
    if not found.name.lower().endswith(".zip"):
        return [found]
    try:
        archive = zipfile.ZipFile(io.BytesIO(found.content()))
    except DAMAGED:
        return [found]
    if _is_document(archive):
        return [found]
    inside = [each for each in _members(archive, "It") if not _is_litter(each.name)]
    return [each._replace(name=f"{found.name}/{each.name}") for each in inside] or [found]


def _file(name: str, path: Path) -> Found:
    return Found(name, lambda: path.open("rb"))


def _members(archive: zipfile.ZipFile, name: str) -> list[Found]:
    entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
    if sum(entry.file_size for entry in entries) > MOST_CLASS_BYTES:
        raise ValueError(f"{name} is {over(MOST_CLASS_BYTES)} when unpacked.")
    return [
        Found(entry.filename, partial(archive.open, entry))
        for entry in entries
        if not entry.is_dir()
    ]


def _is_document(archive: zipfile.ZipFile) -> bool:
    return not _DOCUMENT_PARTS.isdisjoint(archive.namelist())


def _is_litter(name: str) -> bool:
    path = PurePosixPath(name.lower().replace("\\", "/"))
    return path.name.startswith(_LITTER_STARTS) or not _LITTER.isdisjoint(path.parts)
