"""What `lrstar batch` shows in a terminal."""

import math
import shutil
import textwrap
from typing import Any, TextIO

from lrstar.phrases import from_log, rounded
from lrstar.studies.analysis import Analysis
from lrstar.studies.describe.summary import POOLS_ON_A_SCREEN, summary
from lrstar_addin.terminal import printable

_ROWS_SHOWN = 20
_LABEL_WIDTH = 18
_COLUMNS = {
    "result": ("Estimate", rounded),
    "result_lower": ("95% from", rounded),
    "result_upper": ("to", rounded),
    "log_lrstar": ("LR*", from_log),
    "p_one_sided": ("p", "{:.3g}".format),
    "decision_star": ("LR* says", str),
    "log_lr12": ("LR", from_log),
    "decision": ("LR says", str),
}


def print_studies(analysis: Analysis) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    shown = {name: each for name, each in _COLUMNS.items() if name in analysis.results}
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column("Study", max_width=24)
    for heading, _ in shown.values():
        table.add_column(heading, justify="right", no_wrap=True)
    for row, results in enumerate(analysis.results.head(_ROWS_SHOWN).to_dict("records")):
        cells = (_cell(results[name], write) for name, (_, write) in shown.items())
        table.add_row(
            Text(analysis.reading.studies.label(row), no_wrap=True, overflow="ellipsis"), *cells
        )
    if (more := len(analysis.results) - _ROWS_SHOWN) > 0:
        table.add_row(f"and {more:,} more")
    Console().print(table)


def print_summary(analysis: Analysis, stream: TextIO) -> None:
    def say(label: str, words: str) -> None:
        line = printable(f"{label:<{_LABEL_WIDTH - 1}} {words}").replace("\n", " ")
        if stream.isatty():
            line = textwrap.fill(
                line, shutil.get_terminal_size().columns, subsequent_indent=" " * _LABEL_WIDTH
            )
        print(line, file=stream)

    for position, (_, lines) in enumerate(summary(analysis, POOLS_ON_A_SCREEN)):
        print(end="\n" if position else "", file=stream)
        for line in lines:
            say(*line)


def _cell(value: Any, write: Any) -> str:
    return "" if isinstance(value, float) and math.isnan(value) else str(write(value))
