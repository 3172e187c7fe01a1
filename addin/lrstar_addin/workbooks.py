"""Builds the course workbooks in any edition."""

from collections.abc import Callable

from lrstar.files.seal import sealed_zip
from lrstar_addin.calc.edition import EDITION as CALC
from lrstar_addin.embedded.engine import Engine
from lrstar_addin.excel.edition import EDITION as EXCEL
from lrstar_addin.lite.edition import EDITION as LITE
from lrstar_addin.standalone.edition import EDITION as STANDALONE
from lrstar_addin.standalone.plain import spelled
from lrstar_exercises.exercise import Exercise
from lrstar_templates import WORKBOOKS
from lrstar_templates.book import Book
from lrstar_templates.exercises import homework

EDITIONS = {"excel": EXCEL, "lite": LITE, "calc": CALC, "standalone": STANDALONE}


def build(file_name: str, host: str) -> bytes:
    return sealed_zip(drawn(WORKBOOKS[file_name], host))


def build_homework(exercise: Exercise, seed: int, is_practice: bool) -> bytes:
    """It has no seal, so no command takes it for a file that it may replace."""
    return drawn(lambda book: homework.draw(book, exercise, seed, is_practice), "standalone")


def drawn(draw: Callable[[Book], None], host: str) -> bytes:
    book = Book(EDITIONS[host], Engine(), spelled)
    draw(book)
    return book.saved()
