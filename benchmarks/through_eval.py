"""`lrstar eval`, as a whole process."""

import subprocess
import sys

from benchmarks.common import SIZE_HEADINGS, arguments_for, print_table, sweep, timed
from lrstar.functions.declaration import Function, Kind


def _seconds_for(function: Function, rows: int) -> float:
    first, *others = arguments_for(function, 1)
    # A command line is too short for the data, so the formula makes them.
    if function.kind is Kind.TABLE:
        first = f'VSTACK({{"estimate","se"}},RANDARRAY({rows},2,0.1,1))'
    elif rows > 1:
        whole = function.parameters[0].name in ("events", "count")
        first = f"RANDARRAY({rows},1,0,40,TRUE)" if whole else f"{first}*RANDARRAY({rows},1,0.9,1)"
    formula = f"={function.name}({','.join(map(str, [first, *others]))})"
    command = [sys.executable, "-m", "lrstar_addin", "eval", "--json", formula]
    return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))


def run_sweeps() -> None:
    print_table("lrstar eval, whole process", SIZE_HEADINGS, sweep(_seconds_for))
