"""Keeps blank cells blank for a program that would hand them to our functions as 0."""

import re

from lrstar.functions import BY_NAME

_PIECE = re.compile(r""""[^"]*"|[\w.]*\(|[),{}]|(?:'[^']*'|[\w.$!:])+|.""")
_REFERENCE = re.compile(r"(?!(TRUE|FALSE)$)(('[^']*'|\w+)!)?[A-Za-z_$][\w$]*(:[\w$]+)?")


def guarded(reference: str) -> str:
    """Our functions take a space for a blank."""
    return f'IF({reference}=""," ",{reference})'


def with_guards(formula: str) -> str:
    """The formula, with a guard on each cell, range or name that it passes to our functions."""
    pieces = _PIECE.findall(formula)
    inside = [""]  # what each open bracket belongs to
    written = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece.endswith(("(", "{")):
            inside.append(piece[:-1])
        elif piece in (")", "}"):
            inside.pop()
        is_argument = inside[-1] in BY_NAME and before.endswith(("(", ",")) and after in (",", ")")
        written.append(guarded(piece) if is_argument and _REFERENCE.fullmatch(piece) else piece)
    return "".join(written)
