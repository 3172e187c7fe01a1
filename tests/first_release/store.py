"""Made the files in stored/. It runs on the first release's code, never on today's.

In an unpacked copy of commit 1ac9d85, after `pip install -e ".[test]"` there:
    PYTHONPATH=. python THIS_FILE FOLDER
"""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from lrstar_addin import workbooks
from lrstar_addin.embedded.explaining import explained
from tests.support.calc import in_calc_syntax, running_calc

MADE_UP_ODDS_RATIOS = [
    ["trial", "OR", "lower", "upper"],
    ["Made-up A", 0.5, 0.25, 1.0],
    ["Made-up B", 0.8, 0.4, 1.6],
    ["Made-up C", 1.2, 0.8, 1.8],
    ["Made-up D", 0.3, 0.15, 0.6],
]


def manual():
    """Each function's arguments, the formulas with their results, and the transcripts."""
    pages = [Path("README.md"), *sorted(Path("docs").glob("*.md"))]
    text = "".join(page.read_text("utf-8") for page in pages)
    formulas = [each for each in re.findall(r"`(=[A-Z][^`]*)`", text) if "A1:" not in each]
    # The manual picks one cell of each report and table. Here they also spill whole.
    formulas += [f"={each}" for each in re.findall(r"`=INDEX\((.*), \d+, \d+\)`", text)]
    usages = re.findall(r"(?m)^`(\w+)\((.*)\)`$", text)
    return {
        "arguments": {name: arguments.split(", ") for name, arguments in usages},
        "formulas": {each: explained(each).rows for each in formulas if "..." not in each},
        "commands": dict(re.findall(r"```console\n\$ lrstar (.*)\n([^`]*)```", text)),
        "python": "".join(
            re.findall(r"```pycon\n([^`]*)```", Path("docs/python.md").read_text("utf-8"))
        ),
    }


def store(folder, scratch):
    said = manual()
    (folder / "manual.json").write_text(json.dumps(said, indent=1) + "\n", "utf-8")
    shutil.copy("examples/trials.csv", folder)
    shutil.copy("workbook_templates/functions.xlsx", folder / "functions-excel.xlsx")
    for name in ("butterfly.xlsx", "table1.xlsx", "functions.xlsx"):
        (folder / name).write_bytes(workbooks.build(name, "calc"))
    with running_calc(scratch) as calc:
        top = 1
        for formula, rows in said["formulas"].items():
            address = f"A{top}:{chr(ord('A') + len(rows[0]) - 1)}{top + len(rows) - 1}"
            is_array = len(rows) * len(rows[0]) > 1
            (calc.type_array if is_array else calc.type)(address, in_calc_syntax(formula))
            top += len(rows)
        calc.recalculate()
        calc.save((folder / "manual.ods").as_uri(), "calc8")

        for name in ("butterfly-key.xlsx", "studies.xlsx"):
            (scratch / name).write_bytes(workbooks.build(name, "calc"))
        calc.open((scratch / "butterfly-key.xlsx").as_uri())
        calc.recalculate()
        calc.save((folder / "butterfly-key.ods").as_uri(), "calc8")

        calc.open((scratch / "studies.xlsx").as_uri())
        calc.clear("Studies!A1:G9")
        calc.put("Studies!A1:D5", MADE_UP_ODDS_RATIOS)
        calc.recalculate()
        calc.save((folder / "studies.xlsx").as_uri(), "Calc MS Excel 2007 XML")


if __name__ == "__main__":
    installed = subprocess.check_output(
        [sys.executable, "-I", "-c", "import lrstar; print(lrstar.__file__)"], text=True
    )
    assert Path(installed).is_relative_to(Path.cwd()), "another lrstar is installed"
    with tempfile.TemporaryDirectory() as temporary:
        store(Path(sys.argv[1]).resolve(), Path(temporary))
