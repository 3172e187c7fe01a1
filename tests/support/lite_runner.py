"""Runs main.py in a Python that can import only what xlwings Lite has."""

import runpy
import sys

from serving import serve

IN_LITE = {"numpy", "scipy", "pandas", "dateutil", "pytz", "tzdata", "six", "xlwings"}
CARRIED = {"lrstar"}


class OnlyLite:
    def find_spec(self, name, path=None, target=None):
        top = name.partition(".")[0]
        if top not in IN_LITE | CARRIED | sys.stdlib_module_names and not top.startswith("_"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


class Lite:
    def __init__(self, path):
        self.functions = runpy.run_path(path)

    def call(self, name, arguments):
        return self.functions[name](*arguments)

    def library_file(self):
        return sys.modules["lrstar"].__file__


if __name__ == "__main__":
    sys.meta_path.insert(0, OnlyLite())
    serve(Lite(sys.argv[1]))
