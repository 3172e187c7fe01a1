"""The cell styles of the course workbooks."""

from typing import Any, TypeAlias

from lrstar.files import look

Style: TypeAlias = dict[str, Any]

BASE: Style = {"font_name": look.FONT, "font_size": 11, "font_color": look.INK, "valign": "vcenter"}
TITLE: Style = {"font_size": 20, "bold": True, "font_color": look.NAVY}
SUBTITLE: Style = {"font_color": look.GREY, "valign": "top"}
SECTION: Style = {
    "font_size": 13,
    "bold": True,
    "font_color": look.NAVY,
    "bottom": 2,
    "bottom_color": look.NAVY,
}
PROSE: Style = {"text_wrap": True}
NOTE: Style = {"font_size": 10, "font_color": look.GREY, "text_wrap": True}
LABEL: Style = {"bottom": 1, "bottom_color": look.RULE}
VALUE: Style = {**LABEL, "align": "right"}
REMARK: Style = {**LABEL, **NOTE, "indent": 1}
CALL: Style = {**NOTE, "font_name": "Consolas", "font_size": 9}
HEADING: Style = {"bold": True, "font_color": "#FFFFFF", "bg_color": look.NAVY, "text_wrap": True}
NUMBER_HEADING: Style = {**HEADING, "align": "right"}
FINDING: Style = {"text_wrap": True, "bg_color": look.PALE, "indent": 1}
INPUT: Style = {
    "bg_color": "#FFF6D6",
    "border": 1,
    "border_color": look.ORANGE,
    "align": "right",
}
STRONG: Style = {"bold": True}
UNSEEN: Style = {"font_color": "#FFFFFF", "num_format": ";;;"}

# For conditional formats.
GOOD: Style = {"font_color": "#00604A", "bg_color": "#DDF2EA"}
BAD: Style = {"font_color": "#8F3D00", "bg_color": "#FBE4D5"}
FOR_H0: Style = {"font_color": "#004A75", "bg_color": "#D3E8F5"}
FOR_H1: Style = {"font_color": "#5C3D00", "bg_color": "#F8D58A"}

TICK, CROSS = "✓", "✗"


def digits(pattern: str) -> Style:
    return {**VALUE, "num_format": pattern}


RATIO = digits("[<0.001]0.00E+00;[<1000]0.0000;0.00E+00")
PERCENT = digits("0.0%")
TWO_PLACES = digits("#,##0.00")
THREE_PLACES = digits("#,##0.000")

# What an input cell accepts.
ANY_NUMBER = {
    "validate": "decimal",
    "criteria": "between",
    "minimum": -1e100,
    "maximum": 1e100,
    "error_message": "Type a number.",
}
ABOVE_ZERO = {
    "validate": "decimal",
    "criteria": ">",
    "value": 0,
    "error_message": "Type a number above 0.",
}
ABOVE_ONE = {
    "validate": "decimal",
    "criteria": ">",
    "value": 1,
    "error_message": "Type a number above 1.",
}
COUNT = {
    "validate": "integer",
    "criteria": ">=",
    "value": 1,
    "error_message": "Type a whole number, 1 or more.",
}
PROBABILITY = {
    "validate": "decimal",
    "criteria": "between",
    "minimum": 1e-12,
    "maximum": 1 - 1e-12,
    "error_message": "Type a probability above 0 and below 1.",
}


def one_of(*words: str) -> dict[str, Any]:
    return {"validate": "list", "source": list(words), "error_message": "Choose from the list."}
