"""A workbook in the making. Formulas are written last, once their true values are known."""

import datetime
import io
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple, Protocol

import xlsxwriter
from xlsxwriter.utility import xl_cell_to_rowcol, xl_rowcol_to_cell

from lrstar.files.archive import unzipped, zipped
from lrstar.functions import BY_NAME
from lrstar_templates import blanks, styles
from lrstar_templates.styles import Style

_TEXT_OR_CALL = re.compile(rf'"[^"]*"|\b({"|".join(BY_NAME)})\(')
_TEXT_OR_RANGE = re.compile(r'"[^"]*"|\b([A-Z]+\d+:[A-Z]+\d+)')
# XlsxWriter has no call for the rest of an array's cells, or for a result of empty text, in the
# forms that Excel saves. These stand in for them until the file is written.
_SPILLED, _EMPTY = "LRSTAR.SPILLED", "LRSTAR.EMPTY"
_UNSTORED = "LRSTAR.UNSTORED"  # likewise, for a formula with no stored value
_MOST_PASSES = 20
_FIXED_DATE = datetime.datetime(2027, 1, 1)  # so that the same code gives the same bytes


# Gives the formula of a numpy function, from the cell that holds each of the values that it takes.
Speller = Callable[[Callable[[Mapping[str, Any]], Any], Mapping[str, str]], str]


class Compiler(NamedTuple):
    """For an edition that has no add-in to call."""

    without_calls: Callable[[str, int], str]  # a formula in built-ins, given which of its results
    names: Callable[[], Collection[str]]  # the functions that it can also be asked for by name


class Edition(NamedTuple):
    """How one spreadsheet program wants our functions called."""

    prefix: str  # before each function's name
    spills: bool  # whether it has dynamic arrays
    recalculates_on_opening: bool
    remedy: str  # what to do when the add-in is missing
    link: Callable[[bytes, list[str]], bytes]  # ties a saved workbook to the functions it calls
    may_pass_blanks_as_zero: bool = False
    compiler: Compiler | None = None

    def has(self, function: str) -> bool:
        return self.compiler is None or function in self.compiler.names()


class Evaluator(Protocol):
    def add_sheet(self, sheet: str) -> None: ...
    def define(self, name: str, reference: str) -> None: ...
    def put(self, sheet: str, row: int, column: int, rows: list[list[Any]]) -> None: ...
    def values_of(self, sheet: str, formula: str) -> list[list[Any]]: ...


class Area(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def at(cls, address: str) -> "Area":
        first, _, last = address.partition(":")
        return cls(*xl_cell_to_rowcol(first), *xl_cell_to_rowcol(last or first))


class Formula(NamedTuple):
    sheet: Any
    area: Area
    text: str
    formats: list[Any]  # one for each column
    is_array: bool
    keeps_blanks: bool = True  # not where the point is to see what becomes of them


class Book:
    def __init__(self, edition: Edition, evaluator: Evaluator, spelled: Speller) -> None:
        self.spelled = spelled
        self.edition = edition
        self.evaluator = evaluator
        self.formulas: list[Formula] = []
        self.compiler = edition.compiler  # None has even such an edition call by name
        self._stores_plain_values = True
        self._content = io.BytesIO()
        self._formats: dict[str, Any] = {}
        self.workbook = xlsxwriter.Workbook(self._content, {"in_memory": True})
        self.workbook.set_properties({"author": "lrstar", "created": _FIXED_DATE})
        self.workbook.set_size(2400, 1500)

    def format(self, style: Style) -> Any:
        key = repr(sorted(style.items()))
        if key not in self._formats:
            self._formats[key] = self.workbook.add_format({**styles.BASE, **style})
        return self._formats[key]

    def define(self, name: str, reference: str, same_as: str | None = None) -> None:
        """`same_as` is a plain address for the evaluator, where the reference is a formula."""
        self.workbook.define_name(name, f"={reference}")
        self.evaluator.define(name, same_as or reference)

    def calculate_on_opening(self) -> None:
        """For a workbook in which some cell depends on an input only by way of an array formula.

        Calc trusts a plain formula's stored value, and tells it of no change in an array's cells
        until those have been on the screen. With no stored value, it is calculated when needed.
        """
        self._stores_plain_values = self.edition.recalculates_on_opening

    def saved(self) -> bytes:
        called: set[str] = set()

        def spelled(found: re.Match[str]) -> str:
            if not found[1]:
                return found[0]
            called.add(found[1])
            return self.edition.prefix + found[0]

        for formula, rows in zip(self.formulas, self._calculated(), strict=True):
            text = formula.text
            if self.compiler:
                for single, value in _cell_by_cell(formula, rows, self.compiler):
                    self._write(single, single.text, [[value]])
                continue
            if self.edition.may_pass_blanks_as_zero and formula.keeps_blanks:
                text = blanks.with_guards(text)
            self._write(formula, _TEXT_OR_CALL.sub(spelled, text), rows)
        self.workbook.close()
        return self.edition.link(_without_placeholders(self._content.getvalue()), sorted(called))

    def _calculated(self) -> list[list[list[Any]]]:
        """Each formula's values. A formula may use later ones, so go round until none changes."""
        results: list[list[list[Any]]] = [[] for _ in self.formulas]
        for _ in range(_MOST_PASSES):
            settled = True
            for position, (sheet, area, text, *_) in enumerate(self.formulas):
                rows = self.evaluator.values_of(sheet.name, text)
                if rows != results[position]:
                    results[position], settled = rows, False
                    width = area.right - area.left + 1
                    inside = [cells[:width] for cells in rows[: area.bottom - area.top + 1]]
                    self.evaluator.put(sheet.name, area.top, area.left, inside)
            if settled:
                return results
        raise RuntimeError("the workbook's formulas refer to each other in a circle")

    def _write(self, formula: Formula, text: str, rows: list[list[Any]]) -> None:
        sheet, area = formula.sheet, formula.area
        text = re.sub(r"\bNORM\.", "_xlfn.NORM.", text)  # as files spell what Excel 2010 added
        first = (text, formula.formats[0], _stored(rows[0][0]))
        has_call = any(_TEXT_OR_CALL.findall(formula.text))
        if self.edition.spills and (formula.is_array or has_call):
            sheet.write_dynamic_array_formula(*area, *first)  # or Excel would put @ before the call
        elif formula.is_array:
            sheet.write_array_formula(*area, *first)
        else:
            value = first[2] if self._stores_plain_values else _UNSTORED
            sheet.write_formula(area.top, area.left, text, formula.formats[0], value)
        for row, cells in zip(range(area.top, area.bottom + 1), rows, strict=True):
            for column, cell, style in zip(
                range(area.left, area.right + 1), cells, formula.formats, strict=True
            ):
                if (row, column) != area[:2]:
                    sheet.write_formula(row, column, _SPILLED, style, _stored(cell))


def _cell_by_cell(
    formula: Formula, rows: list[list[Any]], compiler: Compiler
) -> Iterator[tuple[Formula, Any]]:
    """In built-ins, and with no array formula, which not every program has."""
    top, left, bottom, right = formula.area
    for down, across in product(range(bottom - top + 1), range(right - left + 1)):

        def element(found: re.Match[str], down: int = down, across: int = across) -> str:
            if not found[1]:
                return found[0]
            area = Area.at(found[1])
            return str(
                xl_rowcol_to_cell(
                    min(area.top + down, area.bottom), min(area.left + across, area.right)
                )
            )

        text = _TEXT_OR_RANGE.sub(element, formula.text) if formula.is_array else formula.text
        cell = Area(top + down, left + across, top + down, left + across)
        compiled = compiler.without_calls(text, across)
        yield (
            Formula(formula.sheet, cell, compiled, [formula.formats[across]], False),
            rows[down][across],
        )


def _stored(value: Any) -> Any:
    if isinstance(value, float):
        return float(f"{value:.15g}")
    return _EMPTY if value == "" else value


def _without_placeholders(workbook: bytes) -> bytes:
    parts = unzipped(workbook)
    for placeholder, real in (
        (f"<f>{_SPILLED}</f>", b""),
        (f"<v>{_EMPTY}</v>", b"<v></v>"),
        (f"<v>{_UNSTORED}</v>", b""),
    ):
        parts = {name: xml.replace(placeholder.encode(), real) for name, xml in parts.items()}
    return zipped(parts)
