"""From pages to the bytes of a file, the same whatever the user's matplotlib settings."""

import io
import logging
import warnings
from collections.abc import Iterable
from typing import Any

from matplotlib import font_manager, style
from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from matplotlib.text import Text

from lrstar.files.write.figure import stamp
from lrstar.number_text import quoted

_DPI = 300
_MOST_PIXELS = 16_000  # down a png
_FAMILIES = ["sans-serif", "DejaVu Sans"]  # the second comes with matplotlib
_STYLE: dict[Any, Any] = {
    "font.family": _FAMILIES,
    "font.sans-serif": ["Arial", "Liberation Sans", "DejaVu Sans"],
    "text.parse_math": False,
    "text.hinting": "no_hinting",
    "path.snap": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "lrstar",
    "pdf.fonttype": 42,  # journals refuse Type 3
}


def rendered(pages: Iterable[Figure], kind: str) -> bytes:
    """`pages` are made as they are asked for, and so in our style."""
    file = io.BytesIO()
    for name in ("matplotlib", "fontTools"):
        logging.getLogger(name).setLevel(logging.ERROR)
    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not support")
        if kind == "svg":  # the viewer's fonts spell it
            (page,) = pages
            page.savefig(file, format=kind, metadata={"Creator": stamp.BLANK, "Date": None})
        elif kind == "png":
            (page,) = map(_with_fonts, pages)
            dpi = min(_DPI, _MOST_PIXELS // page.get_figheight())
            page.savefig(file, format=kind, dpi=dpi, metadata={stamp.PNG_KEY: stamp.BLANK})
        else:
            with PdfPages(file, metadata={"Creator": stamp.BLANK, "CreationDate": None}) as pdf:
                for page in map(_with_fonts, pages):
                    pdf.savefig(page)
    return stamp.stamped(file.getvalue())


def _with_fonts(page: Figure) -> Figure:
    """Gives each text the installed fonts that its letters need."""
    families = list(_FAMILIES)
    spelled = {letter for family in families for letter in _letters(family)}
    texts = page.findobj(Text)
    lacking = {letter for text in texts for letter in text.get_text()} - spelled
    installed = {each.name for each in font_manager.fontManager.ttflist}
    for family in sorted(installed, key=lambda name: ("Sans" not in name, name)):
        if lacking and (found := lacking & _letters(family)):
            families.append(family)
            lacking -= found
    for text in texts:
        if lacking & set(text.get_text()):
            raise ValueError(
                f"No installed font has all the letters of {quoted(text.get_text())}. Write the "
                "figure as .svg, which keeps them as text."
            )
        text.set_fontfamily(families)
    return page


def _letters(family: str) -> set[str]:
    if "lastresort" in family.lower().replace(" ", ""):  # it has a box for every letter
        return set()
    path = font_manager.findfont(font_manager.FontProperties(family=[family]))
    return set(map(chr, font_manager.get_font(path).get_charmap()))
