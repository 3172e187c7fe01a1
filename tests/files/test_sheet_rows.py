"""We write a sheet's rows ourselves, for speed. They must hold what XlsxWriter's would."""

import datetime as dt
import io
import math
import re
import zipfile
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import xlsxwriter
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lrstar.files.write import sheet_rows

MOMENTS = (dt.date, dt.datetime, dt.time, dt.timedelta)
STYLES = {kind: number for number, kind in enumerate(MOMENTS, 1)}
AWKWARD = [*"&<>\"' \t\n\r\x00\x08\x0b\x1f\ufffe\uffff", "&amp;", "]]>", "_x0041_", "=1+1", "é😀"]
TEXTS = st.text(st.characters(codec="utf-8"), max_size=6) | st.lists(
    st.sampled_from(AWKWARD), max_size=4
).map("".join)
NUMBERS = st.floats(-1e300, 1e300) | st.sampled_from([math.nan, math.inf, -math.inf])
CELLS = st.one_of(
    st.none(),
    st.booleans(),
    TEXTS,
    NUMBERS,
    st.integers(-(10**15), 10**15),
    st.dates(dt.date(1900, 1, 1)),
    st.datetimes(dt.datetime(1900, 3, 1)),  # some XlsxWriter versions are a day out before it
    st.times(),
    st.timedeltas(dt.timedelta(0), dt.timedelta(999)),
)
quickly = settings(max_examples=40)


def cells_in(sheet, strings=()):
    """The type, style and value at each address, read as ECMA-376 says."""
    cells = {}
    for row in ElementTree.fromstring(sheet).iterfind(".//{*}row"):
        for cell in row:
            assert re.fullmatch("[A-Z]+" + row.get("r"), cell.get("r"))
            kind, text = cell.get("t", "n"), "".join(cell.itertext())
            if kind in ("s", "inlineStr"):
                text = strings[int(text)] if kind == "s" else text
                value = re.sub("_x([0-9A-Fa-f]{4})_", lambda code: chr(int(code[1], 16)), text)
                kind = "s"
            else:
                value = float(text)
            cells[cell.get("r")] = (kind, int(cell.get("s", 0)), value)
    return cells


def ours(columns, count):
    rows = b"".join(sheet_rows.rows_xml(columns, count, lambda done: None))
    return cells_in(b"<sheetData>" + rows + b"</sheetData>")


def xlsxwriters(*columns):
    with xlsxwriter.Workbook(saved := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        formats = {kind: book.add_format({"num_format": 13 + STYLES[kind]}) for kind in MOMENTS}
        for position, each in enumerate(formats.values()):  # numbers the styles in order
            sheet.write_number(0, position, 0, each)
        for position, column in enumerate(columns):
            for row, value in enumerate(column, 1):
                if isinstance(value, str):
                    if value:
                        sheet.write_string(row, position, value)
                elif not isinstance(value, float) or math.isfinite(value):
                    sheet.write(row, position, value, formats.get(type(value)))
    with zipfile.ZipFile(saved) as parts:
        shared = [parts.read(name) for name in parts.namelist() if "sharedStrings" in name]
        strings = ["".join(each.itertext()) for xml in shared for each in ElementTree.XML(xml)]
        cells = cells_in(parts.read("xl/worksheets/sheet1.xml"), strings)
    return {
        address: (kind, style, value if kind == "s" else pytest.approx(value, 1e-15, 1e-15))
        for address, (kind, style, value) in cells.items()
        if not re.fullmatch("[A-Z]1", address)
    }


def as_typed(texts, numbers):
    column = pd.Series(texts, dtype=pd.ArrowDtype(pa.string()))
    return sheet_rows.typed_cells_of(column, np.array(numbers, float))


@quickly
@example([dt.date(1900, *day) for day in [(1, 1), (2, 28), (3, 1)]] + [True, False, "", None])
@example([dt.datetime(1900, 2, 27, 12), dt.time(0), dt.time(18, 30), dt.timedelta(2.5), math.inf])
@example(AWKWARD)
@given(st.lists(CELLS, min_size=1, max_size=12))
def test_cells_of_any_type(cells):
    columns = [cells, cells[::-1]]
    written = [sheet_rows.cells_of(pd.Series(each, dtype=object), 0, STYLES) for each in columns]
    assert ours(written, len(cells)) == xlsxwriters(*columns)


@quickly
@example([(text, math.nan) for text in AWKWARD] + [("", 0.1), ("x", math.inf), ("", math.nan)])
@given(st.lists(st.tuples(TEXTS, NUMBERS | st.just(math.nan)), min_size=1, max_size=12))
def test_columns_of_numbers_of_categories_and_of_typed_text(rows):
    texts, numbers = map(list, zip(*rows, strict=True))
    labels = pd.Categorical.from_codes(range(len(rows)), [f"{n}{t}" for n, t in enumerate(texts)])
    written = [
        sheet_rows.cells_of(pd.Series(numbers), 0, STYLES),
        sheet_rows.cells_of(pd.Series(labels), 0, STYLES),
        as_typed(texts, numbers),
    ]
    mixed = [number if math.isfinite(number) else text for text, number in rows]
    assert ours(written, len(rows)) == xlsxwriters(numbers, list(labels), mixed)


@pytest.mark.parametrize("text", ["_x0041_x0042_", "_x0041\x01", "_x005F_\r"])
def test_text_that_resembles_an_escape_comes_back_as_typed(text):
    assert ours([as_typed([text], [math.nan])], 1) == {"A2": ("s", 0, text)}


def test_the_longest_text_that_excel_holds_is_written_and_a_longer_one_refused():
    longest = "&" * 32_767
    assert ours([as_typed([longest], [math.nan])], 1) == {"A2": ("s", 0, longest)}
    with pytest.raises(ValueError, match=r"bbb.* too long for a cell"):
        as_typed(["a", "b" * 32_768], [math.nan] * 2)
    with pytest.raises(ValueError, match="too long for a cell"):
        ours([sheet_rows.cells_of(pd.Series([longest + "&"], dtype=object), 0, STYLES)], 1)
