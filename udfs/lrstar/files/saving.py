"""A file appears whole or not at all."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """Write beside `path`, and take its place and its permissions only once all is written."""
    target = path.resolve()  # a link stays a link
    draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.tmp")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("w+b") as file:
            if target.exists():
                if not os.access(target, os.W_OK):
                    raise PermissionError
                shutil.copymode(target, draft)
            yield file
        draft.replace(target)
    except PermissionError:
        raise OSError(
            f"Cannot write {path}. If Excel or another program has it open, close that and try "
            "again; otherwise choose a folder that you may write to."
        ) from None
    except OSError as problem:
        raise OSError(f"Cannot write {path}: {problem.strerror or problem}.") from None
    finally:
        if draft.exists():
            draft.unlink()


def save(path: Path, content: bytes) -> Path:
    with saving(path) as file:
        file.write(content)
    return path
