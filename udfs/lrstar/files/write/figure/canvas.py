"""A page on which words and marks are placed in points from its top left corner."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from lrstar.files import look

SIZE = 8.0  # of the type
SMALL = 7.0
LEADING = 9.5
INK = "black"
GREY = "#52606D"
COLOURS = {"common": look.BLUE, "random": look.VERMILION, "prediction": look.VERMILION}
DASHED = (0, (4, 2.5))


@cache
def width_of(words: str, size: float = SIZE, bold: bool = False) -> float:
    font = FontProperties(size=size, weight="bold" if bold else "normal")
    return float(text_to_path.get_text_width_height_descent(words, font, False)[0]) if words else 0


def wrapped(words: str, width: float, size: float = SIZE, bold: bool = False) -> list[str]:
    """Broken at spaces where there are any."""
    lines = []
    rest = "".join(each if each.isprintable() or each == "\xa0" else " " for each in words).strip()
    while width_of(rest, size, bold) > width:
        fits = max(1, min(len(rest) - 1, int(width / size * 3)))
        while fits > 1 and (taken := width_of(rest[:fits], size, bold)) > width:
            fits = max(1, min(fits - 1, int(fits * width / taken) + 1))
        end = space if (space := rest.rfind(" ", 0, fits + 1)) > 0 else fits
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines, rest]


class Canvas:
    def __init__(self) -> None:
        self.figure = Figure()
        self._to_inches = Affine2D()  # known once the page's height is

    def text(
        self,
        x: float,
        y: float,
        words: str,
        align: str = "left",
        size: float = SIZE,
        bold: bool = False,
        colour: str = INK,
    ) -> None:
        """`y` is the middle of its digits."""
        style: dict[str, Any] = {"ha": align, "size": size, "weight": "bold" if bold else "normal"}
        if words:
            self._add(Text(x, y + 0.35 * size, words, color=colour, zorder=5, **style))

    def paragraph(self, x: float, y: float, lines: Sequence[str], **style: Any) -> None:
        for at, line in enumerate(lines):
            self.text(x, y + at * LEADING, line, **style)

    def line(self, xs: Any, ys: Any, colour: str = INK, width: float = 0.6, **style: Any) -> None:
        self._add(Line2D(xs, ys, color=colour, linewidth=width, solid_capstyle="butt", **style))

    def shape(self, corners: Sequence[tuple[float, float]], colour: str, **style: Any) -> None:
        self._add(Polygon(corners, facecolor=colour, linewidth=0, **{"zorder": 3, **style}))

    def finished(self, width: float, height: float) -> Figure:
        self.figure.set_size_inches(width / 72, height / 72)
        self._to_inches.translate(0, -height).scale(1 / 72, -1 / 72)
        return self.figure

    def _add(self, artist: Artist) -> None:
        artist.set_transform(self._to_inches + self.figure.dpi_scale_trans)
        self.figure.add_artist(artist)
