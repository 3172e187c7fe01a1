"""Workbooks for xlwings Lite, each of which carries main.py inside it."""

import json
from xml.sax.saxutils import escape

from lrstar_addin.building import template
from lrstar_addin.lite import addin
from lrstar_addin.ooxml import Package
from lrstar_templates.book import Edition

_PREFIX = "_xldudf_"
_TASK_PANES = "xl/webextensions/taskpanes.xml"
_RELATIONSHIP = "http://schemas.microsoft.com/office/2011/relationships/webextensiontaskpanes"


def _link(workbook: bytes, functions: list[str]) -> bytes:
    extension = template(
        __package__,
        "xml/webextension.xml",
        main=_property(addin.build().decode()),
        requirements=_property("\n".join(addin.REQUIREMENTS)),
        functions="".join(
            f"<we:customFunctionIds>{_PREFIX}{name}</we:customFunctionIds>" for name in functions
        ),
    )
    package = Package(workbook)
    package.add(
        "xl/webextensions/webextension1.xml",
        extension,
        "application/vnd.ms-office.webextension+xml",
    )
    panes = template(__package__, "xml/taskpanes.xml")
    package.add(_TASK_PANES, panes, "application/vnd.ms-office.webextensiontaskpanes+xml")
    package.add(
        "xl/webextensions/_rels/taskpanes.xml.rels", template(__package__, "xml/taskpanes.rels")
    )
    package.relate("_rels/.rels", _RELATIONSHIP, _TASK_PANES)
    return package.saved()


def _property(text: str) -> str:
    return escape(json.dumps(text), {'"': "&quot;"})


EDITION = Edition(
    prefix=_PREFIX,
    spills=True,
    recalculates_on_opening=True,
    remedy=(
        "Choose Home > Add-ins, add xlwings Lite (free), open it, click Trust and Continue, "
        "and wait while it loads Python."
    ),
    link=_link,
    may_pass_blanks_as_zero=True,  # desktop Excel: office-js issues 4702 and 5262
)
