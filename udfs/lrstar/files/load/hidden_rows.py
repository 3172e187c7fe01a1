"""Which rows of a sheet are hidden or filtered out, counted from 0. calamine does not tell."""

import io
import re
from collections.abc import Iterator
from xml.etree import ElementTree

_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row\b(?=[^>]*\bhidden="(?:1|true)")[^>]*\br="(\d+)"')
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def in_xlsx(sheet: bytes) -> list[int]:
    return [int(row) - 1 for row in _HIDDEN_ROW.findall(sheet)] if b'hidden="' in sheet else []


def in_ods(content: bytes, name: str, height: int) -> Iterator[int]:
    if b"table:visibility" not in content:
        return
    row, inside = 0, False
    for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        if event == "end":
            element.clear()
        elif element.tag == f"{_TABLE}table":
            inside = element.get(f"{_TABLE}name") == name
        elif inside and element.tag == f"{_TABLE}table-row":
            first, row = row, row + int(element.get(f"{_TABLE}number-rows-repeated", 1))
            if element.get(f"{_TABLE}visibility", "visible") != "visible":
                yield from range(first, min(row, height))


def in_xls(content: bytes, name: str) -> list[int]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, on_demand=True, logfile=io.StringIO()
    )
    return [row for row, look in book.sheet_by_name(name).rowinfo_map.items() if look.hidden]
