"""The Python process behind the Calc extension: a pickled call in, its cells out."""

import sys
from typing import Any

from lrstar import cells
from lrstar.cells import Block, CellError, Spelling
from lrstar.functions import BY_NAME
from lrstar.functions.declaration import Kind
from lrstar_addin.calc import pipe

_CODES = {CellError.NUM: 503, CellError.VALUE: 519, CellError.NAME: 525, CellError.NA: 32767}
# No error ever arrives: Calc fails the whole call if an argument holds one.
_SPELLING = Spelling(
    read_error=lambda cell: None,
    write_error=lambda error: pipe.error_value(_CODES.get(error, _CODES[CellError.VALUE])),
)


# Calc compares the text of an array wrongly if the array holds anything else.
_AMONG_TEXT = _SPELLING._replace(write_error=str)

# Calc hands over a blank cell as 0, and an argument that may be left out cannot be taken as text.
_MAY_BE_BLANK = {
    name: at
    for name, function in BY_NAME.items()
    for at, each in enumerate(function.parameters)
    if function.kind is Kind.ELEMENTWISE and each.default is None and each.domain.contains(0.0)
}


def calculate(name: str, given: list[Any]) -> tuple[list[Any], int]:
    """The cells of the result, and its width."""
    arguments = [Block(*each) if type(each) is tuple else each for each in given]
    gives_text = name in BY_NAME and bool(BY_NAME[name].labels)
    spelling = _AMONG_TEXT if gives_text else _SPELLING
    answer = cells.call(name, arguments, spelling)
    result = answer.cells
    at = _MAY_BE_BLANK.get(name, len(given))
    if given[at : at + 1] == [0.0]:  # an answer only where a blank and 0 would agree
        arguments[at] = None
        as_blank, unknown = (
            cells.call(name, arguments, spelling).cells,
            spelling.write_error(CellError.NA),
        )
        result = [a if a == b or a != a else unknown for a, b in zip(result, as_blank, strict=True)]
    if answer.is_trimmed and len(result) == answer.width:
        # Calc would copy a lone row down the whole of an array formula.
        result = result + [spelling.write_error(CellError.NA)] * answer.width
    elif gives_text and len(result) == 1 and answer.reasons:
        result = [_SPELLING.write_error(answer.reasons[0].error)]
    return result, answer.width


def serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a stray print must not land in the pipe
    while True:
        try:
            request = pipe.receive(requests)
        except EOFError:
            return
        pipe.send(calculate(*request), answers)


if __name__ == "__main__":
    serve()
