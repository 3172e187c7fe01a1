"""The course workbooks: a module for each, knowing no spreadsheet program."""

from collections.abc import Callable
from functools import partial

from lrstar_templates import butterfly, functions, studies, table1
from lrstar_templates.book import Book, Edition

WORKBOOKS: dict[str, Callable[[Book], None]] = {
    "butterfly.xlsx": partial(butterfly.draw, key=False),
    "butterfly-key.xlsx": partial(butterfly.draw, key=True),
    "table1.xlsx": table1.draw,
    "studies.xlsx": studies.draw,
    "functions.xlsx": functions.draw,
}


def workbooks_of(edition: Edition) -> list[str]:
    return [name for name in WORKBOOKS if name != "studies.xlsx" or edition.has("LR_TABLE")]
