"""Which files an output may take the place of: an empty one, or an earlier output of ours."""

import re
from pathlib import Path

from lrstar.files.seal import RESULTS, is_unchanged
from lrstar.files.write.figure import stamp

_HEAD_BYTES = 200_000
# A header that ends in our result columns, with its quotation marks taken out.
RESULTS_TEXT = rb"effect(_\d+)?(.)effect_se(_\d+)?\2effect_df.*\2method(_\d+)?\2status(_\d+)?$"
_FIRST_ROW = re.compile(rb'(?:\W*sep=.\r?\n)?((?:"[^"]*"|[^"\r\n])*)')


def refuse_to_replace(path: Path, own_text: bytes = RESULTS_TEXT) -> None:
    """`own_text` is found in the first row of a text file that the command wrote."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    if not path.is_file():
        raise ValueError(f"{path} is not a file. Choose another name.")
    if path.suffix.lower() == ".xlsx":
        is_ours = is_unchanged(path.read_bytes(), RESULTS)
        other = "is not a workbook of results just as lrstar wrote it"
    elif path.suffix.lower() in stamp.FORMATS:
        is_ours = stamp.is_unchanged_figure(path.read_bytes())
        other = "is not a figure just as lrstar drew it"
    else:
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES).replace(b"\0", b"")  # UTF-16 then reads as ASCII
        header = _FIRST_ROW.match(head)
        is_ours = bool(header and re.search(own_text, header[1].replace(b'"', b"")))
        other = "lacks the result columns that would show it to be an earlier output"
    if not is_ours:
        raise ValueError(
            f"{path} exists, and {other}. Choose another name, or add --force to replace it."
        )
