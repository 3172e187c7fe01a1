"""The standalone workbooks, with new inputs, in a Calc with no add-in and in IronCalc."""

import io

import openpyxl
import pytest

from lrstar_addin import workbooks
from lrstar_templates.page import Page
from tests.support.books import built, filled
from tests.support.comparing import near
from tests.support.ironcalc_book import IronBook

BUTTERFLY = {"sample_mean": 8.2, "sigma": 2.5, "sample_size": 9, "mean_h1": 7.5, "prior_h1": 0.2}
INPUTS = {
    "butterfly.xlsx": BUTTERFLY,
    "butterfly-key.xlsx": BUTTERFLY | {"loss_ii": 2},
    "table1.xlsx": {"sample_mean": 11.3, "side": "greater", "loss_i": 40, "good_evidence": 20},
}


def by_python(name, monkeypatch):
    """The values that Python's own functions give to the workbook with those inputs."""
    put = Page.put

    def changed(page, address, value, style, named="", height=0):
        put(page, address, INPUTS[name].get(named, value), style, named, height)

    monkeypatch.setattr(Page, "put", changed)
    content = workbooks.build(name, "standalone")
    monkeypatch.undo()
    saved = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
    return {sheet.title: filled(sheet.values) for sheet in saved}


def place_of(name, cell):
    names = openpyxl.load_workbook(io.BytesIO(built(name, "standalone"))).defined_names
    ((title, address),) = names[cell].destinations
    return title, *openpyxl.utils.cell.coordinate_to_tuple(address.replace("$", ""))


@pytest.mark.parametrize("name", INPUTS)
def test_in_calc_with_no_addin(bare_calc, tmp_path, monkeypatch, name):
    (tmp_path / name).write_bytes(built(name, "standalone"))
    bare_calc.open((tmp_path / name).as_uri())
    for cell, value in INPUTS[name].items():
        bare_calc.put(cell, [[value]])
    expected = by_python(name, monkeypatch)
    for title, rows in bare_calc.sheets().items():
        assert filled(rows) == near(expected[title], 1e-9, 1e-12), title


@pytest.mark.parametrize("name", INPUTS)
def test_in_ironcalc(monkeypatch, name):
    book = IronBook(built(name, "standalone"))
    for cell, value in INPUTS[name].items():
        title, row, column = place_of(name, cell)
        book.model.set_user_input(book.titles.index(title), row, column, str(value))
    book.model.evaluate()
    for title, cells in by_python(name, monkeypatch).items():
        found = {place: book.value(book.titles.index(title), *place) for place in cells}
        assert found == near(cells, 1e-8, 1e-10), title


def test_functions_xlsx_passes_where_there_is_lambda():
    book = IronBook(built("functions.xlsx", "standalone"))
    assert book.value(0, 3, 1).startswith("✓ All")
    book.model.update_defined_name("MINPRIOR", None, "MINPRIOR", None, "=LAMBDA(a,b,0.5)")
    book.model.evaluate()
    assert book.value(0, 3, 1).startswith("✗ 1 of")


def test_functions_xlsx_says_what_to_do_where_there_is_none(bare_calc, tmp_path):
    (tmp_path / "book.xlsx").write_bytes(built("functions.xlsx", "standalone"))
    bare_calc.open((tmp_path / "book.xlsx").as_uri())
    assert "has no LAMBDA" in bare_calc.get("B1")[0][0]
    assert "use Excel 365" in bare_calc.get("B1")[0][0]
    assert bare_calc.get("verdict")[0][0].startswith("✗")
    assert ["✓"] not in bare_calc.get("H7:H99")  # as stored, beside an error
