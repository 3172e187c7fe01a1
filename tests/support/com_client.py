"""Runs under Wine and plays VBA's part: starts the server through the DLL, and calls it by COM.

Values are raw VARIANTs, as Excel sends them. In JSON, {"error": code} is an error value,
{"grid": rows} a two-dimensional array, and a list a one-dimensional one.
"""

import ctypes
import os
import signal
import time
from ctypes import POINTER, byref, c_long, c_uint, c_ushort, c_void_p, c_wchar_p

from serving import serve

EMPTY, SHORT, LONG, DOUBLE, TEXT, ERROR, BOOLEAN, VARIANT, ARRAY = 0, 2, 3, 5, 8, 10, 11, 12, 0x2000
oleaut = ctypes.windll.oleaut32
oleaut.SysAllocString.restype = oleaut.SafeArrayCreate.restype = c_void_p


class Payload(ctypes.Union):
    _fields_ = (
        ("double", ctypes.c_double),
        ("long", c_long),
        ("short", ctypes.c_short),
        ("pointer", c_void_p),
        ("room", c_void_p * 2),
    )


class Variant(ctypes.Structure):
    _anonymous_ = ("payload",)
    _fields_ = (("kind", c_ushort), ("reserved", c_ushort * 3), ("payload", Payload))


class Parameters(ctypes.Structure):
    _fields_ = (
        ("values", POINTER(Variant)),
        ("named", c_void_p),
        ("count", c_uint),
        ("named_count", c_uint),
    )


class Process(ctypes.Structure):  # PROCESSENTRY32
    _fields_ = (
        ("size", c_uint),
        ("usage", c_uint),
        ("id", c_uint),
        ("heap", c_void_p),
        ("module", c_uint),
        ("threads", c_uint),
        ("parent", c_uint),
        ("priority", c_long),
        ("flags", c_uint),
        ("program", ctypes.c_char * 260),
    )


def cells_of(array, kind=Variant):
    data = POINTER(kind)()
    oleaut.SafeArrayAccessData(c_void_p(array), byref(data))
    oleaut.SafeArrayUnaccessData(c_void_p(array))
    return data


def fill(variant, value):
    if isinstance(value, bool):
        variant.kind, variant.short = BOOLEAN, -value
    elif isinstance(value, int):
        variant.kind, variant.long = LONG, value
    elif isinstance(value, float):
        variant.kind, variant.double = DOUBLE, value
    elif isinstance(value, str):
        variant.kind, variant.pointer = TEXT, oleaut.SysAllocString(c_wchar_p(value))
    elif isinstance(value, dict) and "error" in value:
        variant.kind, variant.long = ERROR, 0x800A0000 + value["error"] - 2**32
    elif value is not None:
        if isinstance(value, dict):
            rows = value["grid"]
            bounds = (len(rows), 1, len(rows[0]), 1)
            items = [cell for column in zip(*rows, strict=True) for cell in column]
        else:
            bounds, items = (len(value), 0), value
        variant.kind = ARRAY | VARIANT
        variant.pointer = oleaut.SafeArrayCreate(
            VARIANT, len(bounds) // 2, (c_long * len(bounds))(*bounds)
        )
        cells = cells_of(variant.pointer)
        for place, item in enumerate(items):
            fill(cells[place], item)


def read(variant):
    if isinstance(variant, float):
        return variant
    if variant.kind & ARRAY:
        array, sizes = c_void_p(variant.pointer), []
        for dimension in range(1, oleaut.SafeArrayGetDim(array) + 1):
            last = c_long()
            oleaut.SafeArrayGetUBound(array, dimension, byref(last))
            sizes.append(last.value + 1)
        cells = cells_of(
            variant.pointer, ctypes.c_double if variant.kind == ARRAY | DOUBLE else Variant
        )
        if len(sizes) == 1:
            return [read(cells[place]) for place in range(sizes[0])]
        height, width = sizes
        return {
            "grid": [
                [read(cells[column * height + row]) for column in range(width)]
                for row in range(height)
            ]
        }
    if variant.kind == TEXT:
        return ctypes.wstring_at(variant.pointer) if variant.pointer else ""
    return {EMPTY: None, LONG: variant.long, DOUBLE: variant.double, BOOLEAN: bool(variant.short)}[
        variant.kind
    ]


class Client:
    def load(self, dll):
        self.dll = ctypes.WinDLL(dll)

    def activate(self, command, mode=1):
        """None, or the DLL's message if it fails."""
        result = Variant()
        if self.dll.XLPyDLLActivateAuto(byref(result), command.encode("mbcs"), mode):
            return read(result)
        self.command, self.server = command, result.pointer
        return None

    def method(self, slot, *arguments):
        table = ctypes.cast(self.server, POINTER(POINTER(c_void_p)))[0]
        function = ctypes.WINFUNCTYPE(c_long, *[c_void_p] * (len(arguments) + 1))(table[slot])
        if status := function(self.server, *arguments):
            raise OSError(f"COM error {status & 0xFFFFFFFF:#x}")

    def invoke(self, values):
        """Late-bound, as VBA does it: the name is looked up for every call."""
        no_interface, member, result = (ctypes.c_byte * 16)(), c_long(), Variant()
        self.method(5, byref(no_interface), byref(c_wchar_p("CallUDF")), 1, 0, byref(member))
        parameters, details = Parameters(values, None, len(values), 0), (c_void_p * 8)()
        self.method(
            6,
            member.value,
            byref(no_interface),
            0,
            1,
            byref(parameters),
            byref(result),
            byref(details),
            None,
        )
        return result

    def packed(self, *arguments):
        values = (Variant * len(arguments))()
        for variant, argument in zip(values, reversed(arguments), strict=True):
            fill(variant, argument)
        return values

    def call_udf(self, module, function, arguments):
        return read(self.invoke(self.packed(module, function, arguments)))

    def kill_server(self):
        """Ends the one process that this client has started, by its id."""
        kernel = ctypes.windll.kernel32
        kernel.CreateToolhelp32Snapshot.restype = c_void_p
        processes = c_void_p(kernel.CreateToolhelp32Snapshot(2, 0))
        entry, children = Process(size=ctypes.sizeof(Process)), []
        more = kernel.Process32First(processes, byref(entry))
        while more:
            if entry.parent == os.getpid() and entry.program == b"pythonw.exe":
                children.append(entry.id)
            more = kernel.Process32Next(processes, byref(entry))
        (server,) = children
        os.kill(server, signal.SIGTERM)

    def time_calls(self, module, function, calls, reactivating=False):
        """Seconds for these calls. xlwings' stock VBA asks the DLL for the server before each."""
        prepared = [self.packed(module, function, arguments) for arguments in calls]
        start = time.perf_counter()
        for values in prepared:
            if reactivating:
                self.activate(self.command)
            oleaut.VariantClear(byref(self.invoke(values)))
        return time.perf_counter() - start


if __name__ == "__main__":
    ctypes.windll.ole32.CoInitialize(None)
    serve(Client())
