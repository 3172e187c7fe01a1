"""The made-up tables of tables/, each an example of a kind of trap, through every interface.

In cases.json, `common` is each group's pooled effect, and `effect` and `column` are row results.
`may_ask` allows a question with one of those words in their place; with no result, only that.
"""

import csv
import json
import math
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from click.testing import CliRunner

import lrstar
from lrstar_addin import cli

FOLDER = Path(__file__).with_name("tables")
CASES = json.loads((FOLDER / "cases.json").read_text("utf-8"))


def settings_of(case):
    options = case.get("options", [])
    return {name[2:]: value for name, value in zip(options[::2], options[1::2], strict=True)}


def records(rows):
    header, *rows = (row for row in rows if any(cell not in (None, "") for cell in row))
    return [
        {
            name: None if cell == "" or cell != cell else cell
            for name, cell in zip(header, row, strict=True)
        }
        for row in rows
    ]


def in_a_terminal(case, folder):
    arguments = ["batch", str(FOLDER / case["file"]), *case.get("options", [])]
    CliRunner().invoke(cli.lrstar, [*arguments, "-o", folder / "o.xlsx"], catch_exceptions=False)
    book = openpyxl.load_workbook(folder / "o.xlsx")
    return records(book["Results"].values), records(
        book["Pooled"].values
    ) if "Pooled" in book else []


def in_python(case, folder):
    path = FOLDER / case["file"]
    frame = pd.read_csv(path) if path.suffix == ".csv" else pd.read_excel(path, engine="openpyxl")
    calls = (lrstar.evaluate, lrstar.pool)[: 1 if "printed_t" in path.name else 2]
    found = [call(frame, **settings_of(case)) for call in calls]
    return [*(records([each.columns, *each.to_numpy(object)]) for each in found), []][:2]


def in_cells(case, folder):
    path = FOLDER / case["file"]
    if path.suffix == ".csv":
        rows = list(csv.reader(path.read_text("utf-8").splitlines()))
        rows = [row + [None] * (len(rows[0]) - len(row)) for row in rows]
    else:
        rows = list(openpyxl.load_workbook(path).active.values)
    settings = list(settings_of(case).items()) or None
    pooled = [] if "printed_t" in path.name else records(lrstar.lr_pool(rows, settings))
    return records(lrstar.lr_table(rows, settings)), pooled


@pytest.mark.parametrize(
    "case, interface",
    [
        (case, interface)
        for case in CASES
        for interface in (in_a_terminal, in_python, in_cells)
        if interface is in_a_terminal or "hidden" not in case["file"]  # only a file tells of those
    ],
    ids=lambda each: each.__name__ if callable(each) else each["file"],
)
def test_a_table_ends_in_the_right_result_or_the_right_question(case, interface, tmp_path):
    columns = case.get("column", {}) | ({"effect": case["effect"]} if "effect" in case else {})
    try:
        rows, pooled = interface(case, tmp_path)
    except ValueError as question:
        assert any(word in str(question) for word in case["may_ask"])
        assert len(str(question).splitlines()) <= 3
        return
    common = [row for row in pooled if row["model"] == "common" and row["effect"] is not None]
    if not columns and not common:
        assert any(word in pooled[0]["status"] for word in case["may_ask"])
        return
    sign = abs if case.get("either_sign") else float
    found = [([row[name] for row in rows], wanted) for name, wanted in columns.items()]
    for got, wanted in found or [([row["effect"] for row in common], case["common"])]:
        got, wanted = ([sign(math.nan if x is None else x) for x in each] for each in (got, wanted))
        assert got == pytest.approx(wanted, case.get("tolerance", 1e-5), 1e-6, nan_ok=True)
    if "studies" in case:
        assert [row["studies"] for row in common] == case["studies"]
