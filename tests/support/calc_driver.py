"""Runs under LibreOffice's own Python, and works a headless Calc on requests in lines of JSON."""

import sys
import time

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException
from com.sun.star.lang import Locale
from serving import serve

ERRORS = {
    503: "#NUM!",
    502: "#NUM!",
    519: "#VALUE!",
    524: "#REF!",
    525: "#NAME?",
    532: "#DIV/0!",
    32767: "#N/A",
}


def options(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


class Driver:
    def __init__(self, pipe):
        local = uno.getComponentContext()
        resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
        for _ in range(600):
            try:
                self.context = resolver.resolve(
                    f"uno:pipe,name={pipe};urp;StarOffice.ComponentContext"
                )
                break
            except NoConnectException:
                time.sleep(0.1)
        self.desktop = self.service("com.sun.star.frame.Desktop")
        self.document = None

    def service(self, name):
        return self.context.ServiceManager.createInstanceWithContext(name, self.context)

    def open(self, url="private:factory/scalc"):
        if self.document:
            self.document.close(True)
        self.document = self.desktop.loadComponentFromURL(
            url, "_blank", 0, options(Hidden=True, MacroExecutionMode=4)
        )

    def save(self, url, kind):
        self.document.storeToURL(url, options(FilterName=kind))

    def range(self, address):
        if self.document.NamedRanges.hasByName(address):
            return self.document.NamedRanges.getByName(address).ReferredCells
        sheet, _, cells = address.rpartition("!")
        sheets = self.document.Sheets
        return (sheets.getByName(sheet) if sheet else sheets.getByIndex(0)).getCellRangeByName(
            cells
        )

    def put(self, address, rows):
        self.range(address).setDataArray(tuple(map(tuple, rows)))

    def set_locale(self, tag):
        """As in Tools, Options, Languages. An empty tag is the system's."""
        settings = self.service(
            "com.sun.star.configuration.ConfigurationProvider"
        ).createInstanceWithArguments(
            "com.sun.star.configuration.ConfigurationUpdateAccess",
            options(nodepath="/org.openoffice.Setup/L10N"),
        )
        settings.ooSetupSystemLocale = tag
        settings.commitChanges()

    def set_document(self, name, value):
        self.document.setPropertyValue(name, value)

    def format(self, address, code):
        formats, english = self.document.NumberFormats, Locale("en", "US", "")
        key = formats.queryKey(code, english, False)
        self.range(address).NumberFormat = formats.addNew(code, english) if key < 0 else key

    def clear(self, address):
        self.range(address).clearContents(1 | 2 | 4 | 16)

    def delete_rows(self, address):
        rows = self.range(address).Rows
        rows.removeByIndex(0, rows.Count)

    def type(self, address, formula):
        """As a user types it, and filled down if the address is a column."""
        cells = self.range(address)
        cells.getCellByPosition(0, 0).FormulaLocal = formula
        cells.fillAuto(0, 1)

    def type_array(self, address, formula):
        cells = self.range(address)
        corner = cells.getCellByPosition(0, 0)
        self.document.enableAutomaticCalculation(False)
        corner.FormulaLocal = formula
        tokens = corner.getTokens()
        corner.Formula = ""
        cells.setArrayTokens(tokens)
        self.document.enableAutomaticCalculation(True)

    def get(self, address):
        cells = self.range(address)
        return [
            [
                self.error(cells, column, row) if value is None else value
                for column, value in enumerate(values)
            ]
            for row, values in enumerate(cells.getDataArray())
        ]

    def shown(self, address):
        return self.range(address).getCellByPosition(0, 0).String

    def error(self, cells, column, row):
        code = cells.getCellByPosition(column, row).getError()
        return {"error": ERRORS.get(code, f"Err:{code}")}

    def sheets(self):
        """Every sheet's used cells."""
        found = {}
        for sheet in self.document.Sheets:
            cursor = sheet.createCursor()
            cursor.gotoEndOfUsedArea(True)
            found[sheet.Name] = self.get(f"{sheet.Name}!{cursor.AbsoluteName.rpartition('.')[2]}")
        return found

    def recalculate(self):
        """The seconds that it took."""
        start = time.perf_counter()
        self.document.calculateAll()
        return time.perf_counter() - start

    def add_basic(self, source):
        libraries = self.document.BasicLibraries
        if not libraries.hasByName("Standard"):
            libraries.createLibrary("Standard")
        libraries.getByName("Standard").insertByName("Module1", source)

    def wizard_help(self, name):
        descriptions = self.service("com.sun.star.sheet.FunctionDescriptions")
        found = {each.Name: each.Value for each in descriptions.getByName(name)}
        return found["Description"], [
            [each.Name, each.Description, each.IsOptional] for each in found["Arguments"]
        ]

    def quit(self):
        if self.document:
            self.document.close(True)
        self.desktop.terminate()


if __name__ == "__main__":
    serve(Driver(sys.argv[1]))
