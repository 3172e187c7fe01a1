"""The Lite edition's own formulas, in a program that passes blank cells to functions as 0."""

import io
import re
from functools import cached_property

import openpyxl
import pytest

from lrstar_addin.embedded.engine import Engine
from lrstar_templates import WORKBOOKS
from lrstar_templates.blanks import with_guards
from tests.support.books import built, stored_values
from tests.support.comparing import near


class DesktopExcel(Engine):
    def _call(self, name, *given):
        return super()._call(name, *map(zero_for_blank, given))


def zero_for_blank(value):
    if type(value) is list:
        return [zero_for_blank(each) for each in value]
    return 0.0 if value is None else value


class Loaded:
    """The file's stored values in an engine, which calculates its formulas on request."""

    def __init__(self, name, engine):
        self.engine = engine
        self.book = openpyxl.load_workbook(io.BytesIO(built(name, "lite")))
        for title, cells in stored_values(name, "lite").items():
            engine.add_sheet(title)
            for (row, column), value in cells.items():
                engine.put(title, row, column, [[value]])
        for defined in self.book.defined_names.values():
            engine.define(defined.name, defined.value)
        engine.define("study_table", "Studies!$A$1:$AN$12")  # the engine lacks INDEX():INDEX()

    def cells(self):
        return (cell for sheet in self.book for row in sheet.rows for cell in row)

    @cached_property
    def calls(self):
        return [cell for cell in self.cells() if "_xldudf_" in getattr(cell.value, "text", "")]

    def named(self, name):
        ((title, address),) = self.book.defined_names[name].destinations
        return self.book[title][address.replace("$", "")]

    def put(self, cell, rows):
        self.engine.put(cell.parent.title, cell.row - 1, cell.column - 1, rows)

    def calculate(self, cell):
        formula = re.sub(r"_xldudf_|_xlfn\.", "", getattr(cell.value, "text", cell.value))
        # The engine cannot give INDEX arrays, which only pad an answer.
        formula = re.sub(r"^=IFERROR\(INDEX\((LR_.*\)),ROW\(.*", r"=\1", formula)
        return self.engine.values_of(cell.parent.title, formula)

    def results(self):
        return {(cell.parent.title, cell.coordinate): self.calculate(cell) for cell in self.calls}


@pytest.mark.parametrize("name", sorted(set(WORKBOOKS) - {"functions.xlsx"}))
def test_clearing_any_inputs_gives_what_it_gives_where_blanks_stay_blank(name):
    sound, desktop = Loaded(name, Engine()), Loaded(name, DesktopExcel())
    assert desktop.results() == sound.results()
    typed = [cell for cell in sound.cells() if type(cell.value) in (int, float)]
    inputs = [cell for cell in typed if cell.fill.fgColor.rgb == "FFFFF6D6"]
    assert inputs
    for cleared in [*([cell] for cell in inputs[:14]), typed]:
        for book in (sound, desktop):
            for cell in cleared:
                book.put(cell, [[None]])
        assert desktop.results() == sound.results(), cleared[0]
        for book in (sound, desktop):
            for cell in cleared:
                book.put(cell, [[cell.value]])


def test_studies_pools_although_most_of_its_settings_are_blank():
    book = Loaded("studies.xlsx", DesktopExcel())
    (call,) = (cell for cell in book.calls if "LR_POOL" in cell.value.text)
    header, common, _ = book.calculate(call)
    trials = list(book.book["Studies"].values)[1:]
    weighed = [(m1 - m2, 1 / (s1**2 / n1 + s2**2 / n2)) for _, m1, s1, n1, m2, s2, n2 in trials]
    mean = sum(effect * weight for effect, weight in weighed) / sum(each for _, each in weighed)
    assert common[header.index("effect")] == near(mean, 1e-12)


@pytest.mark.parametrize(
    ("engine", "words"), [(Engine, "✓"), (DesktopExcel, 'write IF(A2:A9=""," ",A2:A9) in place')]
)
def test_the_self_check_says_what_becomes_of_blanks(engine, words):
    book = Loaded("functions.xlsx", engine())
    for cell in book.calls:
        book.put(cell, book.calculate(cell))
    assert words in book.calculate(book.named("blank_cells"))[0][0]


def test_only_references_that_go_to_our_functions_are_guarded():
    formula = (
        """=SUM(A1,LR_12('My (own) data'!$A$1:A9,{1,2},"B2,)",LN(x),,TRUE))&"POSTERIOR(A1)\""""
    )
    assert with_guards(formula) == formula.replace(
        "'My (own) data'!$A$1:A9", """IF('My (own) data'!$A$1:A9=""," ",'My (own) data'!$A$1:A9)"""
    )


def test_installing_prints_the_pinned_requirements_and_names_the_trust_prompt(run):
    printed = run("install", "lite").stdout
    assert re.search(r"^ +xlwings==\d", printed, re.MULTILINE)
    assert "Trust and Continue" in printed
