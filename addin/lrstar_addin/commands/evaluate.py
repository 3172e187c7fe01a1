"""`lrstar eval`"""

import json
import sys
from collections.abc import Sequence
from typing import Any

from lrstar_addin.embedded.explaining import explained
from lrstar_addin.terminal import printable


def evaluate(formulas: Sequence[str], as_json: bool) -> bool:
    """Print each formula's value. False if any holds an error."""
    all_good = True
    for formula in formulas:
        rows, reasons = explained(formula)
        print(_as_json(rows) if as_json else printable(as_text(rows)), flush=True)
        for reason in reasons:
            print(printable(f"{formula[:200]}: {reason}"), file=sys.stderr)
        all_good &= not reasons
    return all_good


def _as_json(rows: list[list[Any]]) -> str:
    return json.dumps(rows[0][0] if len(rows) == len(rows[0]) == 1 else rows)


def as_text(rows: list[list[Any]], digits: int = 15) -> str:
    def shown(cell: Any) -> str:
        if isinstance(cell, bool):
            return str(cell).upper()
        return f"{cell:.{digits}g}" if isinstance(cell, float) else str(cell)

    columns = [[shown(cell) for cell in column] for column in zip(*rows, strict=True)]
    for column in columns[:-1]:
        width = max(map(len, column))
        column[:] = [cell.ljust(width) for cell in column]
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))
