"""The real xlwings DLL and COM server under Wine, called as the add-in's VBA calls them."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.common import (
    RATIO_HEADINGS,
    RNG,
    SIZE_HEADINGS,
    arguments_for,
    duration,
    print_table,
    race,
    sweep,
    timed,
)
from lrstar.functions.declaration import Function
from lrstar_addin.excel import launcher
from tests.support import vba
from tests.support.wine import com_client, windows_lrstar, windows_path


def _request(name: str, arguments: list[Any], height: int = 0) -> list[Any]:
    values = [{"grid": each} if isinstance(each, list) else each for each in arguments]
    return [[name, values, [height] + [0] * (len(values) - 1)]]


def _ours(client: Any, *requests: list[Any]) -> float:
    return float(client.time_calls(launcher.SERVER_MODULE, "calculate", requests))


def _seconds_for(client: Any, function: Function, rows: int) -> float:
    return _ours(client, _request(function.name, arguments_for(function, rows)))


def _race(ours: Any, plain: Any, means: list[Any], rounds: int) -> list[str]:
    """One call for each of `means`."""
    rest = [7.0, 10.0, 3.0, 16.0]
    calls = [[{"grid": each} if isinstance(each, list) else each, *rest] for each in means]
    requests = [_request("LR_12", [each, *rest, None]) for each in means]
    return race(
        partial(plain.time_calls, "plain_udf", "lr12", calls, True),
        partial(_ours, ours, *requests),
        rounds,
    )


def _command_and_dll() -> tuple[str, str]:
    with tempfile.TemporaryDirectory() as folder:
        windows_lrstar("install", "excel", "--to", windows_path(folder))
        addin = vba.loaded(Path(folder, "lrstar.xlam"))
    return addin.run("PythonCommand"), f"{addin.run('DllFolder')}\\{launcher.dll_name()}"


def run_sweeps() -> None:
    (command, dll), ours = _command_and_dll(), com_client()
    ours.load(dll)
    ours.activate(command)
    print_table("Excel's COM server under Wine", SIZE_HEADINGS, sweep(partial(_seconds_for, ours)))
    ours.close()


def run_races() -> None:
    command, dll = _command_and_dll()
    ours, plain = com_client(), com_client()
    ours.load(dll)
    start = timed(ours.activate, command)

    rivals = windows_path(Path(__file__).with_name("rivals")).replace("\\", "/")
    serve = f"import sys, xlwings; sys.path.insert(0, '{rivals}'); xlwings.serve('$(CLSID)')"
    plain.load(dll)
    plain.activate(f'{command.partition(" -c ")[0]} -c "{serve}"')
    rival = "a plain xlwings function with `np.array`"
    column, cells = [RNG.normal(9, 1, (100_000, 1)).tolist()], RNG.normal(9, 1, 10_000).tolist()
    rows = [
        ["100,000-row array formula", rival, *_race(ours, plain, column, 7), "2×"],
        ["10,000 filled-down cells", rival, *_race(ours, plain, cells, 2), "1×"],
    ]
    print_table("The COM server, against the alternatives", RATIO_HEADINGS, rows)
    whole_column = _ours(ours, _request("LR_12", [column[0][:50], 7.0, 10.0, 3.0, 16.0], 1_048_576))
    print(
        f"\nStarting the server: {duration(start)}. `LR_12(A:A, ...)` over 50 rows: "
        f"{duration(whole_column)}"
    )
    ours.close()
    plain.close()
