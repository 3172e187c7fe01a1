"""Both ends of the pipe between Calc and the worker. The extension carries a copy of this file."""

from __future__ import annotations

import os
import pickle
import select
import struct
import time
from typing import IO, Any

_PROTOCOL = 4  # the office's Python may know no later one
# A busy-wait, on purpose. A filled-down column makes a round trip for each cell, and waking two
# sleeping processes adds 10 µs to the 41 that one takes (benchmarks/through_calc.py). So each end
# stays awake for a moment before it blocks. Windows cannot poll a pipe, and one core should not.
_SECONDS_AWAKE = 0.0002 if os.name == "posix" and (os.cpu_count() or 1) > 1 else 0


def error_value(code: int) -> object:
    """To Calc, an error is a NaN that carries its code."""
    return struct.unpack("d", struct.pack("Q", 0x7FF8000000000000 | code))[0]


def send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe, _PROTOCOL)
    pipe.flush()


def receive(pipe: IO[bytes]) -> Any:
    if _SECONDS_AWAKE:
        deadline = time.perf_counter() + _SECONDS_AWAKE
        while not select.select([pipe], [], [], 0)[0] and time.perf_counter() < deadline:
            os.sched_yield()
    return pickle.load(pipe)
