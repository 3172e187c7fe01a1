"""One outcome's page: a table with the forest in its middle, and the likelihood beneath."""

import math
from typing import NamedTuple

from matplotlib.figure import Figure

from lrstar.files.write.figure import wording
from lrstar.files.write.figure.axis import axis_for
from lrstar.files.write.figure.canvas import (
    DASHED,
    GREY,
    LEADING,
    SMALL,
    Canvas,
    width_of,
    wrapped,
)
from lrstar.files.write.figure.likelihood import draw_likelihood, hypotheses_in
from lrstar.files.write.figure.marks import draw_axis, draw_row
from lrstar.studies.show.forests import Forest, Row
from lrstar.studies.vocabulary.measures import RATE_RATIO

_MARGIN = 10.0
_GAP = 10.0  # between columns
_PITCH = 12.0  # of the rows
_INDENT = 6.0
_PLOT = 190.0
_WIDEST_NAME = 150.0
_LEAST_SIDE = 140.0  # the notes on the left, and the key on the right, need this
_TITLE = 10.0


class Columns(NamedTuple):
    """Where they lie. Those of numbers are given by their right edges."""

    name_width: float
    arms: list[float]
    plot: float
    estimate: float  # the interval follows it
    interval_middle: float  # of the two together
    weights: dict[int, float]  # by place in Row.weights
    right: float


def page(forest: Forest) -> Figure:
    return _Page(forest).drawn()


class _Page:
    def __init__(self, forest: Forest) -> None:
        self.forest, self.rows, self.canvas = forest, forest.rows, Canvas()
        self.digits = wording.digits_for(forest)
        self.indent = _INDENT * (self.rows[0].kind == "heading")
        self.columns = self._columns()
        self.whole = forest.sections[-1]
        is_one = bool(forest.overall or len(forest.groups) == 1)
        self.has_curves = self.whole.is_pooled and self.whole.is_normal and is_one
        marks = [*hypotheses_in(self.whole).values()] if self.has_curves else []
        # The line at c, or else the one at no effect.
        line = forest.measure.default_c if forest.c is None else forest.c
        marks += [] if line is None else [line]
        left = self.columns.plot
        self.axis = axis_for(self.rows, marks, forest.measure.is_ratio, left, left + _PLOT)
        self.y = _MARGIN
        # Headings and notes may run into the plot, as far as that line.
        self.text_edge = (self.axis.right if line is None else self.axis.place(line)) - 4

    def drawn(self) -> Figure:
        canvas, forest, axis, right = self.canvas, self.forest, self.axis, self.columns.right
        if forest.title:
            for line in wrapped(forest.title, right - _MARGIN, _TITLE, bold=True):
                canvas.text(_MARGIN, self.y + 5, line, size=_TITLE, bold=True)
                self.y += 13
            self.y += 3
        self._head()
        top = self.y
        sized_by, has_arrows = self._body()
        nil = forest.measure.default_c
        if nil is not None and nil != forest.c and axis.ends[0] <= nil <= axis.ends[1]:
            x = axis.place(nil)
            canvas.line([x, x], [top, self.y], GREY, 0.4, zorder=1, gid="no-effect")
        if forest.c is not None:
            x = axis.place(forest.c)
            canvas.line([x, x], [top, self.y], GREY, linestyle=DASHED, zorder=1, gid="c")
        draw_axis(canvas, axis, self.y)
        if self.has_curves:
            self.y = draw_likelihood(
                canvas, axis, self.whole, forest.measure, self.digits, self.y + 28, (_MARGIN, right)
            )
            draw_axis(canvas, axis, self.y)
        caption = wording.capitalised(forest.measure.name) + " (log scale)" * axis.is_log
        canvas.text((axis.left + axis.right) / 2, self.y + 21, caption, "center")
        self.y += 29
        if note := wording.footnote(forest, sized_by, has_arrows, self.has_curves):
            lines = wrapped(note, right - _MARGIN, SMALL)
            canvas.paragraph(_MARGIN, self.y + 9, lines, size=SMALL, colour=GREY)
            self.y += LEADING * len(lines) + 3
        return canvas.finished(right + _MARGIN, self.y + _MARGIN)

    def _numbers(self, row: Row) -> tuple[str, str]:
        if math.isnan(row.result):
            return "", "Not estimable" * (row.kind == "study")
        estimate = "" if row.kind == "prediction" else self.digits.number(row.result)
        return estimate, f"({self.digits.interval(row.lower, row.upper)})"

    def _columns(self) -> Columns:
        rows = [row for row in self.rows if row.kind != "heading"]

        def widest(cells: list[str]) -> float:
            return max(
                width_of(cell, bold=_is_total(row)) for cell, row in zip(cells, rows, strict=True)
            )

        name_width = min(widest([row.label for row in rows]) + 1, _WIDEST_NAME)
        arms, x = [], _MARGIN + self.indent + name_width
        for arm in range(max(len(row.arms) for row in rows) // 2):
            x += _GAP + max(widest([wording.counts(row)[arm] for row in rows]), 42)
            arms.append(x)
        plot = max(x, _MARGIN + _LEAST_SIDE) + 1.5 * _GAP
        estimates, intervals = zip(*map(self._numbers, rows), strict=True)
        estimate = plot + _PLOT + 1.5 * _GAP + widest([*estimates])
        x = estimate + max(widest([*intervals]) + 3, 42)
        models = [at for at in (0, 1) if any(row.weights[at] >= 0 for row in rows)]
        right = max(x + 42 * len(models), plot + _PLOT + _LEAST_SIDE * bool(models))
        weights = {at: right - 42 * (len(models) - 1 - place) for place, at in enumerate(models)}
        return Columns(
            name_width, arms, plot, estimate, (plot + _PLOT + 1.5 * _GAP + x) / 2, weights, right
        )

    def _head(self) -> None:
        canvas, columns, measure = self.canvas, self.columns, self.forest.measure
        self._rule(0.9)
        names = self.forest.arm_names if len(columns.arms) > 1 else [""]
        arm_names = [wrapped(name, 50, bold=True) for name in names]
        lines = max(map(len, arm_names)) if columns.arms else 1
        low = self.y + 8 + LEADING * lines
        high = low - LEADING
        canvas.text(_MARGIN, low, "Study", bold=True)
        for x, name in zip(columns.arms, arm_names, strict=False):
            canvas.paragraph(x, low - LEADING * len(name), name, align="right", bold=True)
            canvas.text(
                x, low, "events/" + ("time" if measure == RATE_RATIO else "total"), "right", SMALL
            )
        title = wording.capitalised(measure.name)
        room = min(columns.weights.values(), default=columns.right + 40) - 40
        middle = min(columns.interval_middle, room - width_of(title, bold=True) / 2)
        canvas.text(middle, high, title, "center", bold=True)
        canvas.text(columns.interval_middle, low, "(95% CI)", "center", SMALL)
        if columns.weights:
            spare = 12 * (len(columns.weights) - 1)
            canvas.text(columns.right - spare, high, "Weight (%)", "right", bold=True)
        for at, x in columns.weights.items():
            canvas.text(x, low, ("common", "random")[at], "right", SMALL)
        self.y = low + 7
        self._rule(0.5)

    def _rule(self, width: float) -> None:
        self.canvas.line([_MARGIN, self.columns.right], [self.y, self.y], width=width)

    def _body(self) -> tuple[str | None, bool]:
        """Gives the model whose weights size the squares, and whether there are arrows."""
        studies = [row for row in self.rows if row.kind == "study"]
        model = max(self.columns.weights, default=0)
        greatest = max((row.weights[model] for row in studies if row.weights[model] > 0), default=0)
        has_arrows, number = False, 0
        for section in self.forest.sections:
            self.y += 4
            for row in section.rows:
                number += 1
                self.y += 3 * (row.kind == "common" and section is not self.forest.overall)
                y = self._words(row)
                if not math.isnan(row.result):
                    share = row.weights[model] / greatest if greatest else 0.25
                    size = 0 if math.isnan(share) else share
                    has_arrows |= draw_row(self.canvas, self.axis, row, y, size, f"row{number}")
            for note in wording.notes_on(section, self.forest):
                x = _MARGIN + self.indent
                lines = wrapped(note, self.text_edge - x, SMALL)
                self.canvas.paragraph(x, self.y + 5, lines, size=SMALL, colour=GREY)
                self.y += LEADING * len(lines)
            self.y += 3
        return ("the common effect", "random effects")[model] if greatest else None, has_arrows

    def _words(self, row: Row) -> float:
        """Gives the height of the row's middle."""
        canvas, columns, is_heading = self.canvas, self.columns, row.kind == "heading"
        bold = is_heading or _is_total(row)
        room = self.text_edge - _MARGIN if is_heading else columns.name_width
        lines = wrapped(row.label, room, bold=bold)
        canvas.paragraph(
            _MARGIN + self.indent * (not is_heading), self.y + _PITCH / 2, lines, bold=bold
        )
        height = _PITCH + LEADING * (len(lines) - 1)
        y, self.y = self.y + height / 2, self.y + height
        for x, cell in zip(columns.arms, wording.counts(row), strict=False):
            canvas.text(x, y, cell, "right")
        estimate, interval = self._numbers(row)
        canvas.text(columns.estimate, y, estimate, "right", bold=bold)
        canvas.text(columns.estimate + 3, y, interval, bold=bold)
        for at, x in columns.weights.items():
            canvas.text(x, y, wording.weight(row.weights[at]), "right", bold=bold)
        return y


def _is_total(row: Row) -> bool:
    return row.kind in ("common", "random")
