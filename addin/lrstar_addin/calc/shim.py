"""Runs inside LibreOffice, whose Python is older than ours and has the standard library alone."""

from __future__ import annotations

import gc
import json
import os
import pickle
import subprocess
import threading
import time
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from pathlib import Path
from typing import Any

import lrstar_as_text as as_text  # type: ignore[import-not-found]
import lrstar_pipe as pipe
import uno
import unohelper
from com.sun.star.lang import Locale
from com.sun.star.sheet import ResultEvent, XVolatileResult
from org.lrstar import XFunctions

SETTINGS = json.loads(Path(__file__).with_name("settings.json").read_text("utf-8"))
PATIENCE = 120  # seconds; Calc is frozen while it waits
PAUSE_AFTER_FAILURE = 30  # seconds in which cells fail at once, and do not each wait again
NAME_ERROR = pipe.error_value(525)


class Worker:
    """One lasting process. It ends when its input closes, as it does when the office ends."""

    def __init__(self) -> None:
        self.process: Any = None
        self.lock = threading.Lock()
        self.asked_at: float | None = None
        self.paused_until = 0.0
        threading.Thread(target=self.watch, daemon=True).start()

    def ask(self, request: Any) -> tuple[list[Any], int]:
        with self.lock:
            for _ in range(2):  # the second time with a fresh worker, if the first was killed
                now = time.monotonic()
                if now < self.paused_until:
                    break
                self.asked_at = now
                try:
                    self.process = self.process or self.start()
                    pipe.send(request, self.process.stdin)
                    answer: tuple[list[Any], int] = pipe.receive(self.process.stdout)
                    return answer
                except (OSError, EOFError, pickle.UnpicklingError):
                    self.stop()
                finally:
                    self.asked_at = None
            else:
                self.paused_until = time.monotonic() + PAUSE_AFTER_FAILURE
            return [NAME_ERROR], 1

    def start(self) -> Any:
        # The office points these at its own Python and libraries.
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("PYTHON") and name != "LD_LIBRARY_PATH"
        }
        return subprocess.Popen(
            SETTINGS["command"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
        self.process = None

    def watch(self) -> None:
        """Kills a worker that hangs, which ends the read that waits for it.

        It polls because Windows has no timeout for a pipe, and a timer for each call would cost
        100 µs, more than the call.
        """
        while True:
            time.sleep(1)
            asked_at, process = self.asked_at, self.process
            if asked_at and process and time.monotonic() - asked_at > PATIENCE:
                self.paused_until = time.monotonic() + PAUSE_AFTER_FAILURE
                process.kill()


WORKER = Worker()


@lru_cache(maxsize=16)  # Calc keeps each until the document closes, so equal ones are shared
class Array(unohelper.Base, XVolatileResult):  # type: ignore[misc]
    """The only way for Python to give an array where a method's declared result is `any`."""

    def __init__(self, rows: Any) -> None:
        self.rows = rows

    def addResultListener(self, listener: Any) -> None:
        event = ResultEvent()
        event.Value = uno.Any("[][]string", self.rows)  # text in an array of `any` compares wrongly
        listener.modified(event)

    def removeResultListener(self, listener: Any) -> None:
        pass


@lru_cache(maxsize=1)
def office_formatter() -> Any:
    """It writes numbers in the office's locale, and follows a change of it."""
    create = uno.getComponentContext().ServiceManager.createInstanceWithArguments
    formatter = create("com.sun.star.util.NumberFormatter", ())
    formatter.attachNumberFormatsSupplier(
        create("com.sun.star.util.NumberFormatsSupplier", (Locale(),))
    )
    return formatter


def decimal_mark() -> str:
    return str(office_formatter().convertNumberToString(0, 1.5)[1])


def flattened(rows: Any, is_text: bool) -> Any:
    """A range crosses the pipe several times faster as one flat list."""
    height, width = len(rows), len(rows[0])
    if is_text and height == width == 1:
        return as_text.one_cell(rows[0][0], decimal_mark)
    cells = list(map(itemgetter(0), rows) if width == 1 else chain.from_iterable(rows))
    return as_text.many_cells(cells, decimal_mark()) if is_text else cells, height, width


def as_rows(cells: list[Any], width: int) -> tuple[tuple[Any, ...], ...]:
    if len(cells) == width:
        return (tuple(cells),)
    was_collecting = gc.isenabled()
    gc.disable()  # it would walk the new rows again and again: 10 ms for 100,000, against 3
    rows = tuple(zip(*[iter(cells)] * width))  # noqa: B905 (no `strict` before Python 3.10)
    if was_collecting:
        gc.enable()
    return rows


def method(name: str) -> Any:
    gives_text = name in SETTINGS["text_functions"]
    text_positions = SETTINGS["text_arguments"][name]

    def calculate(self: object, *given: Any) -> Any:
        arguments = [
            flattened(each, at in text_positions) if type(each) is tuple else each
            for at, each in enumerate(given)
        ]
        cells, width = WORKER.ask((name, arguments))
        if gives_text and len(cells) == 1:
            return cells[0]
        rows = as_rows(cells, width)
        return Array(rows) if gives_text else rows

    return calculate


class Functions(unohelper.Base, XFunctions):  # type: ignore[misc]
    def __init__(self, context: object) -> None:
        pass


for function_name in SETTINGS["functions"]:
    setattr(Functions, function_name, method(function_name))

g_ImplementationHelper = unohelper.ImplementationHelper()
g_ImplementationHelper.addImplementation(
    Functions, SETTINGS["service"], (SETTINGS["service"], "com.sun.star.sheet.AddIn")
)
