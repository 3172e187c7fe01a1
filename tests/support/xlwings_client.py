"""Runs under Wine: com_client.py, and stand-ins for the objects that Excel gives stock xlwings."""

import ctypes
import sys
from datetime import datetime, timedelta
from decimal import Decimal
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pywintypes
import xlwings
from com_client import Client
from serving import serve
from xlwings import _xlwindows, com_server, udfs

RANGE_INTERFACE = pywintypes.IID("{00020846-0000-0000-C000-000000000046}")
FORMATS = {
    "general": lambda number: number,
    "currency": lambda number: round(Decimal(number), 4),
    "date": lambda number: datetime(1899, 12, 30) + timedelta(number),
}


class Range:
    """Value and Value2 as Microsoft documents them, and as pywin32 hands them over."""

    def __init__(self, rows, format="general", areas=1):
        self.rows, self.format = rows, FORMATS[format]
        self.Areas = SimpleNamespace(Count=areas)
        self._oleobj_ = MagicMock()
        self._oleobj_.GetTypeInfo().GetTypeAttr().iid = RANGE_INTERFACE
        self.Worksheet = MagicMock()
        self.Row = self.Column = 1
        self.Rows = self.Columns = SimpleNamespace(Count=1)

    def values(self, format):
        def value(cell):
            if type(cell) is dict:
                return 0x800A0000 + cell["error"] - 2**32
            return format(cell) if type(cell) is float else cell

        if self.rows is None:
            raise pywintypes.com_error(-2147024882, "Out of memory", None, None)
        rows = tuple(tuple(map(value, row)) for row in self.rows)
        return rows[0][0] if len(rows) == len(rows[0]) == 1 else rows

    Value = property(lambda self: self.values(self.format))
    Value2 = property(lambda self: self.values(FORMATS["general"]))


class StockClient(Client):
    def stock_command(self):
        """What xlwings' own add-in runs, with the DLL that it loads."""
        folder = Path(sys.executable).parent
        self.load(str(folder / f"xlwings64-{xlwings.__version__}.dll"))
        return f'"{folder / "pythonw.exe"}" -B -c "import xlwings; xlwings.serve(\'$(CLSID)\')"'

    def import_functions(self, module, folder=""):
        """The VBA that the button writes, and the help that it registers."""
        sys.path.append(folder)
        book, written = MagicMock(Name="Book.xlsm"), []
        book.Application.Version = "16.0"
        book.VBProject.VBComponents.Import = lambda path: written.append(Path(path).read_text())
        udfs.get_udf_module(module, None)
        with patch.object(udfs, "__pro__", False), patch("sys.stdout"):
            udfs.import_udfs(module, book)
        calls = book.Application.MacroOptions.call_args_list
        return written[0], {each.args[0].partition("!")[2]: each.kwargs for each in calls}

    def call_on_ranges(self, function, arguments):
        """The server's own entry point. A dict stands for a Range."""
        given = [Range(**each) if type(each) is dict else each for each in arguments]
        return com_server.XLPython().CallUDF("lrstar_xlwings", function, given)

    def run_script(self, source, ranges):
        """What a script writes, by address, into a book that has these ranges."""
        written = {}

        class Sheet:
            def __getitem__(self, address):
                if address in ranges:
                    return xlwings.Range(impl=_xlwindows.Range(xl=Range(**ranges[address])))
                return written.setdefault(address, SimpleNamespace())

        with patch.object(xlwings, "Book", return_value=SimpleNamespace(sheets=[Sheet()])):
            exec(source, {})
        return {address: cell.value for address, cell in written.items()}


if __name__ == "__main__":
    ctypes.windll.ole32.CoInitialize(None)
    serve(StockClient())
