"""The add-in's own VBA, read by olevba and run by pyOpenVBA's interpreter.

The interpreter cannot call a DLL, so the two Declares are handed to a Python object. Its clock
stands still until a test calls `Wait`.
"""

import re

from oletools.olevba import VBA_Parser
from pyopenvba.apps.excel import ExcelApplication
from pyopenvba.apps.excel._model import Application
from pyopenvba.interpreter._objects import MemberSpec, VBAObject, method
from pyopenvba.interpreter._values import EMPTY, MISSING, VBAArray, VBAErrorValue, VBAInt, error

_IN_PLACE_OF_THE_DLL = """
Public dll As Object
Private clock As Double
Public Sub Wait(ByVal seconds As Double)
    clock = clock + seconds
End Sub
Public Function Timer() As Double
    Timer = clock
End Function
Public Sub UseDll(ByVal given As Object)
    Set dll = given
End Sub
Public Function StrPtr(ByVal text As String) As String
    StrPtr = text
End Function
Public Function LoadLibraryW(ByVal path As String) As Long
    LoadLibraryW = dll.Load(path)
End Function
Public Function XLPyDLLActivateAuto(ByRef result As Variant, ByVal commandLine As String, ByVal activation As Long) As Long
    result = dll.Activate(commandLine, activation)
    If IsEmpty(result) Then Set result = dll Else XLPyDLLActivateAuto = 1
End Function
"""

XL_DISABLED, XL_INTERRUPT, XL_ERROR_HANDLER = range(3)

# What Esc does to running VBA, which the interpreter lacks.
Application.vba_add_member(
    MemberSpec(
        "EnableCancelKey",
        "property",
        getter=lambda application: application.cancel_key,
        setter=lambda application, value: setattr(application, "cancel_key", value),
    )
)


def modules_of(xlam):
    parser = VBA_Parser(str(xlam))
    try:
        return {
            name.rpartition(".")[0]: code.replace("\r\n", "\n")
            for _, _, name, code in parser.extract_macros()
        }
    finally:
        parser.close()


def to_vba(value):
    """From the JSON of com_client.py."""
    if isinstance(value, list):
        return VBAArray([(0, len(value) - 1)], items=list(map(to_vba, value)))
    if isinstance(value, dict) and "grid" in value:
        rows = value["grid"]
        items = [to_vba(cell) for column in zip(*rows, strict=True) for cell in column]
        kind = "Double" if set(map(type, items)) == {float} else "Variant"
        bounds = [(0, len(rows) - 1), (0, len(rows[0]) - 1)]
        return VBAArray(bounds, element_type=kind, items=items)
    if isinstance(value, dict):
        return VBAErrorValue(value["error"])
    return EMPTY if value is None else VBAInt(value, "Long") if type(value) is int else value


def from_vba(value):
    assert value is not MISSING
    if isinstance(value, VBAArray):
        items = list(map(from_vba, value.items))
        if len(value.bounds) == 1:
            return items
        height = value.bounds[0][1] - value.bounds[0][0] + 1
        return {"grid": [items[row::height] for row in range(height)]}
    if isinstance(value, VBAErrorValue):
        return {"error": value.number}
    return None if value is EMPTY else int(value) if isinstance(value, VBAInt) else value


class _Dll(VBAObject):
    """The DLL and its server, by way of a client such as com_client.py."""

    def __init__(self, client):
        self.client = client

    @method
    def Load(self, path):
        try:
            self.client.load(path)
        except RuntimeError:
            return 0
        return 1

    @method
    def Activate(self, command, mode):
        return to_vba(self.client.activate(command, int(mode)))

    @method
    def CallUDF(self, module, function, arguments):
        try:
            return to_vba(self.client.call_udf(module, function, from_vba(arguments)))
        except RuntimeError as problem:
            # VBA's Err.Number is COM's status, as a signed Long.
            status = re.search(r"COM error (0x\w+)", str(problem))
            raise error(int(status[1], 16) - 2**32 if status else 462, str(problem)) from None


def loaded(xlam, client=None):
    """An Excel in memory, with an empty workbook and the add-in's standard modules."""
    excel = ExcelApplication()
    excel.application.cancel_key = XL_INTERRUPT
    excel.add_workbook()
    for name, code in modules_of(xlam).items():
        if name.startswith("lrstar"):
            excel.add_module(re.sub(r"(?m)^(Attribute |Private Declare ).*\n", "", code), name=name)
    excel.add_module(_IN_PLACE_OF_THE_DLL, name="Dll")
    excel.run("UseDll", _Dll(client))
    return excel


def evaluated(excel, expression):
    """A VBA expression's value, in the JSON of com_client.py."""
    name = f"Probe{len(excel.interpreter.modules)}"
    excel.add_module(
        f"Function {name}Value()\n{name}Value = {expression}\nEnd Function\n", name=name
    )
    return from_vba(excel.interpreter.run(f"{name}Value", []))
