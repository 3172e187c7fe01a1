"""Workbooks that need nothing installed: built-ins in their cells, and our functions as names."""

from xml.sax.saxutils import escape, quoteattr

from lrstar.functions import BY_NAME
from lrstar_addin.ooxml import Package
from lrstar_addin.standalone.lambdas import compiled, helpers
from lrstar_addin.standalone.plain import without_calls
from lrstar_templates.book import Compiler, Edition

MOST_HELP = 255


def _with_lambdas(workbook: bytes, called: list[str]) -> bytes:
    package = Package(workbook)
    names = [
        *(
            _name(name, "comment", BY_NAME[name].help[:MOST_HELP], each)
            for name, each in compiled().items()
        ),
        *(_name(name, "hidden", "1", each) for name, each in helpers().items()),
    ]
    package.insert("xl/workbook.xml", "".join(names), before="</definedNames>")
    return package.saved()


def _name(name: str, attribute: str, value: str, formula: str) -> str:
    return (
        f'<definedName name="{name}" {attribute}={quoteattr(value)}>{escape(formula)}</definedName>'
    )


EDITION = Edition(
    prefix="",
    spills=True,
    recalculates_on_opening=True,
    remedy=(
        "The other course workbooks work here all the same. To type these functions, use Excel "
        "365, 2024, or Excel on the web or an iPad; or install the lrstar add-in."
    ),
    link=_with_lambdas,
    compiler=Compiler(without_calls, compiled),
)
