"""Builds the course workbooks in any edition."""

from lrstar.files.seal import sealed_zip
from lrstar_addin.calc.edition import EDITION as CALC
from lrstar_addin.embedded.engine import Engine
from lrstar_addin.excel.edition import EDITION as EXCEL
from lrstar_addin.lite.edition import EDITION as LITE
from lrstar_addin.standalone.edition import EDITION as STANDALONE
from lrstar_templates import WORKBOOKS
from lrstar_templates.book import Book

EDITIONS = {"excel": EXCEL, "lite": LITE, "calc": CALC, "standalone": STANDALONE}


def build(file_name: str, host: str) -> bytes:
    book = Book(EDITIONS[host], Engine())
    WORKBOOKS[file_name](book)
    return sealed_zip(book.saved())
