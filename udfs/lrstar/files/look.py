"""The colours and charts that result files and course workbooks share."""

from typing import Any, NamedTuple

FONT = "Calibri"
INK = "#1F2933"
NAVY = "#1F3A5F"
GREY = "#616E7C"
RULE = "#D9DEE4"
PALE = "#F2F5F8"
# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE = "#0072B2"
ORANGE = "#E69F00"
VERMILION = "#D55E00"

# Every result column in words, for sheets that are read and not parsed.
HEADINGS = {
    "study": "Study",
    "measure": "Measure",
    "model": "Model",
    "studies": "Studies",
    "q": "Cochran's Q",
    "i2": "I²",
    "tau2": "τ²",
    "effect": "Effect",
    "effect_se": "SE of effect",
    "effect_df": "df",
    "effect_lower": "Effect, 95% lower",
    "effect_upper": "Effect, 95% upper",
    "result": "Result",
    "result_lower": "95% lower",
    "result_upper": "95% upper",
    "prediction_lower": "Prediction, lower",
    "prediction_upper": "Prediction, upper",
    "weight_common": "Weight, common",
    "weight_random": "Weight, random",
    "h1_star": "H1 of LR*",
    "statistic": "z or t",
    "p_one_sided": "One-sided p",
    "p_two_sided": "Two-sided p",
    "log_lrstar": "ln LR*",
    "lrstar": "LR*",
    "posterior_star": "Posterior by LR*",
    "decision_star": "Decision by LR*",
    "log_lr12": "ln LR12",
    "lr12": "LR12",
    "posterior": "Posterior of H1",
    "decision": "Decision",
    "evidence": "Evidence",
    "method": "Method",
    "status": "Status",
}
# The columns whose size depends on the user's units.
IN_UNITS = (
    *("effect", "effect_se", "effect_lower", "effect_upper", "tau2"),
    *("result", "result_lower", "result_upper", "prediction_lower", "prediction_upper"),
)

_CHANCE = "[<0.0001]0.0E+00;0.0000"
_RATIO = "[<0.001]0.00E+00;[<10000]#,##0.000;0.00E+00"
# Three or four telling digits for each result column, whatever its size.
NUMBER_FORMATS = {
    **dict.fromkeys(("p_one_sided", "p_two_sided", "posterior_star", "posterior"), _CHANCE),
    **dict.fromkeys(("lrstar", "lr12"), _RATIO),
    **dict.fromkeys(("statistic", "log_lrstar", "log_lr12", "q"), "#,##0.00"),
    **dict.fromkeys(IN_UNITS, "#,##0.000"),
    **dict.fromkeys(("weight_common", "weight_random"), "0.0%"),
    "effect_df": "#,##0.0",
    "studies": "#,##0",
    "i2": "0%",
}


def literal(text: str) -> str:
    """A user's text for `write_string`, which would take "<r>...</r>" for XML."""
    return f"{text} " if text.endswith("</r>") else text


def axis(title: str, **options: Any) -> dict[str, Any]:
    return {
        "name": title,
        "name_font": {"name": FONT, "size": 10, "bold": False, "color": GREY},
        "num_font": {"name": FONT, "size": 9, "color": GREY},
        "line": {"color": GREY},
        "major_gridlines": {"visible": False},
        **options,
    }


def finish(chart: Any, title: str, width: int, height: int, legend: bool = True) -> None:
    chart.set_title({"name": title, "name_font": {"name": FONT, "size": 12, "color": NAVY}})
    font = {"name": FONT, "size": 10, "color": INK}
    chart.set_legend({"position": "bottom", "font": font} if legend else {"none": True})
    chart.set_chartarea({"border": {"color": RULE}})
    chart.set_size({"width": width, "height": height})


class Whiskers(NamedTuple):
    """References to the columns that draw some rows of a forest chart."""

    centre: str
    height: str
    below: str
    above: str


def add_forest_rows(chart: Any, studies: Whiskers, pooled: Whiskers) -> None:
    add_whiskers(chart, "Study", studies, BLUE, "square")
    add_whiskers(chart, "Pooled", pooled, VERMILION, "diamond")


def add_whiskers(chart: Any, name: str, cells: Whiskers, colour: str, marker: str) -> None:
    chart.add_series(
        {
            "name": name,
            "categories": cells.centre,
            "values": cells.height,
            "marker": {
                "type": marker,
                "size": 8,
                "fill": {"color": colour},
                "border": {"color": colour},
            },
            "x_error_bars": {
                "type": "custom",
                "minus_values": cells.below,
                "plus_values": cells.above,
                "end_style": 0,
                "line": {"color": colour, "width": 1.5},
            },
        }
    )


def add_line(chart: Any, name: str, x: str, y: str, colour: str, dashed: bool = False) -> None:
    line = {
        "color": colour,
        "width": 1.25 if dashed else 2.25,
        "dash_type": "dash" if dashed else "solid",
    }
    chart.add_series(
        {"name": name, "categories": x, "values": y, "line": line, "marker": {"type": "none"}}
    )


def add_points(chart: Any, name: str, x: str, y: str, colour: str, shape: str = "circle") -> None:
    marker = {"type": shape, "size": 7, "fill": {"color": colour}, "border": {"color": colour}}
    chart.add_series(
        {"name": name, "categories": x, "values": y, "line": {"none": True}, "marker": marker}
    )
