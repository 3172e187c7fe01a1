"""The files' XML, against what Excel is known to save."""

import json
import posixpath
import re
from importlib import metadata
from xml.etree import ElementTree

import pytest

from lrstar.files.archive import unzipped
from lrstar_addin.lite import addin
from lrstar_templates import WORKBOOKS
from tests.support.books import built, stored_values

pytestmark = pytest.mark.parametrize("name", WORKBOOKS)


def formula_cells(parts):
    for part, xml in parts.items():
        if part.startswith("xl/worksheets/sheet"):
            yield from ElementTree.fromstring(xml).iterfind(".//{*}c[{*}f]")


def calls(parts, prefix):
    """The functions called, each of which must be in a dynamic array formula."""
    called = set()
    for cell in formula_cells(parts):
        formula = cell.find("{*}f")
        if found := re.findall(re.escape(prefix) + r"(\w+)\(", formula.text):
            assert (cell.get("cm"), formula.get("t")) == ("1", "array")
            called.update(found)
    return called


@pytest.mark.parametrize("host", ["excel", "lite"])
def test_every_part_is_well_formed_typed_and_reachable(name, host):
    parts = unzipped(built(name, host))
    trees = {part: ElementTree.fromstring(xml) for part, xml in parts.items()}
    typed = {each.get("PartName", "/")[1:] for each in trees["[Content_Types].xml"]}
    reached = set()
    for part in (each for each in parts if each.endswith(".rels")):
        assert len({link.get("Id") for link in trees[part]}) == len(trees[part])
        folder = posixpath.dirname(posixpath.dirname(part))
        inside = (link.get("Target") for link in trees[part] if not link.get("TargetMode"))
        reached |= {posixpath.normpath(posixpath.join(folder, target)) for target in inside}
    assert (
        reached == typed - {""} == {each for each in parts if not each.endswith((".rels", "].xml"))}
    )
    assert stored_values(name, host) == stored_values(name, "excel")
    for title, cells in stored_values(name, "calc").items():
        assert cells.items() <= stored_values(name, host)[title].items()


def test_formulas_and_names_keep_to_excels_limits(name):
    parts = unzipped(built(name, "excel"))
    for cell in formula_cells(parts):
        formula = cell.find("{*}f").text
        assert len(formula) < 8192
        assert all(len(text) <= 255 for text in re.findall(r'"([^"]*)"', formula))
        assert not re.search(
            r"(?<!_xlfn\.)\bNORM\.|\bTEXT\(", formula
        )  # TEXT's codes depend on the language
        assert cell.get("t") != "e"
        assert cell.find("{*}v").text or cell.get("t") == "str"
    for defined in ElementTree.fromstring(parts["xl/workbook.xml"]).iterfind(".//{*}definedName"):
        assert not re.fullmatch(r"[a-z]{1,3}\d+|[rc]", defined.get("name"), re.IGNORECASE)


def test_the_excel_edition_links_to_xlstart(name):
    parts = unzipped(built(name, "excel"))
    link = ElementTree.fromstring(parts["xl/externalLinks/externalLink1.xml"])
    assert {each.get("name") for each in link.iterfind(".//{*}definedName")} == calls(parts, "[1]!")
    (location,) = ElementTree.fromstring(parts["xl/externalLinks/_rels/externalLink1.xml.rels"])
    assert (location.get("Target"), location.get("Type").rpartition("/")[2]) == (
        "lrstar.xlam",
        "xlStartup",
    )
    assert re.search(
        rb"</sheets><externalReferences>.*</externalReferences><definedNames>",
        parts["xl/workbook.xml"],
    )


def test_the_lite_edition_carries_main_py(name):
    parts = unzipped(built(name, "lite"))
    extension = ElementTree.fromstring(parts["xl/webextensions/webextension1.xml"])
    stored = {
        each.get("name"): json.loads(each.get("value"))
        for each in extension.iterfind(".//{*}property")
    }
    assert stored["main.py"] == addin.build().decode()
    required = set(stored["requirements.txt"].split())
    assert {"numpy", "scipy", "pandas"} <= required  # Pyodide has one version of each
    (pinned,) = (each.removeprefix("xlwings==") for each in required if "xlwings==" in each)
    assert pinned.split(".")[:2] == metadata.version("xlwings").split(".")[:2]
    assert b"Trust and Continue" in parts["xl/worksheets/sheet1.xml"]
    listed = {each.text for each in extension.iterfind(".//{*}customFunctionIds")}
    assert listed == {f"_xldudf_{each}" for each in calls(parts, "_xldudf_")}
