"""The squares, diamonds, bars and arrows of the rows, and the axis beneath them."""

import math

from lrstar.files import look
from lrstar.files.write.figure.axis import Axis
from lrstar.files.write.figure.canvas import COLOURS, INK, SMALL, Canvas
from lrstar.files.write.figure.wording import exact
from lrstar.studies.show.forests import Row

_LARGEST, _SMALLEST = 4.6, 1.1  # half a square's side
_DIAMOND = 4.2  # half its height
_ARROW = 4.5


def draw_row(canvas: Canvas, axis: Axis, row: Row, y: float, size: float, name: str) -> bool:
    """`size` is its weight over the greatest. True if its interval runs off the axis."""
    centre = axis.held(axis.place(row.result))
    lower, upper = (
        beyond if math.isnan(end) else axis.place(end)
        for end, beyond in ((row.lower, -math.inf), (row.upper, math.inf))
    )
    colour = COLOURS.get(row.kind, INK)
    is_cut = [abs(axis.held(end) - end) > 0.01 for end in (lower, upper)]
    left, right = axis.held(lower) + _ARROW * is_cut[0], axis.held(upper) - _ARROW * is_cut[1]
    if row.kind == "study":
        half = max(_SMALLEST, _LARGEST * math.sqrt(size))
        corners = [
            (centre + half * i, y + half * j) for i, j in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        canvas.shape(corners, look.NAVY, gid=f"{name}-estimate")
        canvas.line([left, right], [y, y], width=0.7, gid=f"{name}-interval")
        if centre - half < left and right < centre + half:  # or the square would hide it
            canvas.line([left, right], [y, y], "white", 0.7, zorder=4)
    elif row.kind == "prediction":
        canvas.line([left, right], [y, y], colour, 2, gid=f"{name}-interval")
    else:
        # A diamond that is cut keeps its slopes, and so ends bluntly.
        first, last = (
            _DIAMOND * (1 - (shown - centre) / (end - centre)) if cut else 0
            for shown, end, cut in zip((left, right), (lower, upper), is_cut, strict=True)
        )
        top = [(left, first), (centre, _DIAMOND), (right, last)]
        corners = [(x, y - up) for x, up in top] + [(x, y + up) for x, up in reversed(top)]
        canvas.shape(corners, colour, gid=f"{name}-diamond")
        canvas.line([centre] * 2, [y - _DIAMOND, y + _DIAMOND], colour, 0.4)  # however thin it is
    for cut, tip, base, side in zip(
        is_cut, (axis.left, axis.right), (left, right), ("left", "right"), strict=True
    ):
        if cut:
            wing = 2.2 if row.kind == "study" else _DIAMOND
            arrow = [(tip, y), (base, y - wing), (base, y + wing)]
            canvas.shape(arrow, colour, gid=f"{name}-arrow-{side}")
    return any(is_cut)


def draw_axis(canvas: Canvas, axis: Axis, y: float) -> None:
    canvas.line([axis.left, axis.right], [y, y])
    for tick in axis.ticks:
        x = axis.place(tick)
        canvas.line([x, x], [y, y + 3])
        canvas.text(x, y + 9, exact(tick), "center", SMALL + 0.5)
