"""How a result is headed and shown, on whichever sheet."""

from collections.abc import Callable

from lrstar.files import look
from lrstar.studies.describe.findings import MODEL_NAMES

HEADINGS = {
    **look.HEADINGS,
    "sheet_row": "Row",
    "pool_number": "No.",
    "pool_name": "Outcome or group",
}
FORMATS = {**look.NUMBER_FORMATS, "sheet_row": "0", "pool_number": "0"}


def displayed(name: str, source: Callable[[str], str]) -> str:
    """A formula for a result, given one for any result of the same row. It takes arrays too."""
    value = source(name)
    if name == "model":
        named = "".join(f'IF({value}&""="{key}","{words}",' for key, words in MODEL_NAMES.items())
        return named + '""' + ")" * len(MODEL_NAMES)
    if name in ("lrstar", "lr12"):  # one too large for a cell has only its log
        log = source(f"log_{name}")
        return f'IF({value}&""<>"",{value},IFERROR("10^"&ROUND(({log}&"")/LN(10),1),""))'
    return f'IF({value}&""<>"",{value},"")' if name in FORMATS else f'{value}&""'
