"""Rewrites the committed files that are made from code. With --check, fails if one is stale.

Run it from the top of the repository: python -m tools.regenerate
"""

import math
import re
import sys
from pathlib import Path

from lrstar.files.archive import unzipped
from lrstar_addin import workbooks
from lrstar_templates import WORKBOOKS, workbooks_of
from tools.reference import reference, stub

ROOT = Path(__file__).parents[1]
_DECIMAL = re.compile(rb"(?<=v>)(-?\d[\d.]*(?:[eE][-+]?\d+)?)(?=</)")


def _generated() -> dict[str, bytes]:
    return {
        "docs/functions.md": reference().encode(),
        "udfs/lrstar/__init__.pyi": stub().encode(),
        **{f"workbook_templates/{name}": workbooks.build(name, "excel") for name in WORKBOOKS},
        **{
            f"workbook_templates/standalone/{name}": workbooks.build(name, "standalone")
            for name in workbooks_of(workbooks.EDITIONS["standalone"])
        },
    }


def _is_current(path: Path, content: bytes) -> bool:
    if not path.exists() or path.suffix != ".xlsx":
        return path.exists() and path.read_bytes() == content
    old, new = unzipped(path.read_bytes()), unzipped(content)
    return old.keys() == new.keys() and all(_same_xml(old[name], new[name]) for name in new)


def _same_xml(old: bytes, new: bytes) -> bool:
    """Stored values may differ in their last digits from one processor to another."""
    before, after = _DECIMAL.split(old), _DECIMAL.split(new)
    numbers = zip(map(float, before[1::2]), map(float, after[1::2]), strict=True)
    return before[::2] == after[::2] and all(math.isclose(*pair, abs_tol=1e-12) for pair in numbers)


def main() -> None:
    stale = {name: new for name, new in _generated().items() if not _is_current(ROOT / name, new)}
    if stale and "--check" in sys.argv:
        sys.exit(f"Stale: {', '.join(stale)}. Run: python -m tools.regenerate")
    for name, content in stale.items():
        (ROOT / name).write_bytes(content)
        print(f"Rewrote {name}")


if __name__ == "__main__":
    main()
