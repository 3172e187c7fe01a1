"""The Python process behind the Calc extension: a pickled call in, its cells out."""

import gc
import sys
from typing import Any

from lrstar import cells
from lrstar.cells import Block, CellError, Spelling
from lrstar.functions import BY_NAME
from lrstar_addin.calc import pipe
from lrstar_addin.calc.as_text import number_or_text, text_positions, with_numbers

_CODES = {CellError.NUM: 503, CellError.VALUE: 519, CellError.NAME: 525, CellError.NA: 32767}
# No error ever arrives: Calc fails the whole call if an argument holds one.
_SPELLING = Spelling(
    read_error=lambda cell: None,
    write_error=lambda error: pipe.error_value(_CODES.get(error, _CODES[CellError.VALUE])),
)


# Calc compares the text of an array wrongly if the array holds anything else.
_AMONG_TEXT = _SPELLING._replace(write_error=str)


def calculate(name: str, given: list[Any], decimal_mark: str = "") -> tuple[list[Any], int]:
    """The cells of the result, and its width. An extension from 0.1 sends no mark and no text."""
    arguments = [Block(*each) if type(each) is tuple else each for each in given]
    for position in text_positions(name) if decimal_mark else ():
        arguments[position] = _from_text(arguments[position], decimal_mark)
    gives_text = name in BY_NAME and bool(BY_NAME[name].labels)
    spelling = _AMONG_TEXT if gives_text else _SPELLING
    answer = cells.call(name, arguments, spelling)
    result = answer.cells
    if answer.is_trimmed and len(result) == answer.width:
        # Calc would copy a lone row down the whole of an array formula.
        result = result + [spelling.write_error(CellError.NA)] * answer.width
    elif gives_text and len(result) == 1 and answer.reasons:
        result = [_SPELLING.write_error(answer.reasons[0].error)]
    return result, answer.width


def _from_text(argument: Any, decimal_mark: str) -> Any:
    if len(argument.cells) == 1:
        return number_or_text(argument.cells[0], decimal_mark)
    return argument._replace(cells=with_numbers(argument.cells, decimal_mark))


def serve() -> None:
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a stray print must not land in the pipe
    gc.freeze()  # or every large range makes the collector walk all that is imported
    while True:
        try:
            request = pipe.receive(requests)
        except EOFError:
            return
        pipe.send(calculate(*request), answers)


if __name__ == "__main__":
    serve()
