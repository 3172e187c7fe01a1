"""The hidden sheet that marks an exercise. Its formulas are the rules of `mark`, run on symbols."""

from collections.abc import Mapping
from typing import Any

from lrstar_exercises import answers
from lrstar_exercises.exercise import CHOICES, Exercise, Question
from lrstar_exercises.models import Step
from lrstar_exercises.rules import NOTHING, rules_of
from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.styles import CROSS, TICK

_TITLE = "Marking"
_NO_NUMBER = '"none"'


class SelfMarking:
    """Gives the first sheet its formulas, and then `draw` adds the sheet that they refer to."""

    def __init__(self, book: Book, exercise: Exercise, waiting: str) -> None:
        """`waiting` is what to say until there are data."""
        self._book, self._exercise, self._waiting = book, exercise, waiting
        self._rows: list[tuple[str, Any]] = []
        data = [each.name for each in exercise.data]
        self._has_data = self._add("has data", f"=COUNT({','.join(data)})={len(data)}")
        self._cells = {name: name for name in data}
        self._cells["log_ratio"] = self._step(
            "log ratio", exercise.model.log_ratio, self._cells, _NO_NUMBER
        )
        self.log_ratio = self._cells["log_ratio"]
        for question in exercise.questions:
            if not question.is_in_words:
                self._cells |= {cell: self._number(question, cell) for cell in question.cells}

    def feedback(self, question: Question) -> str:
        rule = rules_of(self._exercise)[question.name]
        steps = {
            name: self._step(f"{question.name}: {name}", step, self._cells, f"{NOTHING:G}")
            for name, step in rule.steps.items()
        }
        place = self._step(f"{question.name}: outcome", rule.judge, self._cells | steps, "0")
        words = [
            self._add("", f"{TICK if each.credit == 1 else CROSS} {each.words}")
            for each in rule.outcomes
        ]
        is_blank = f'TRIM({question.cells[0]})=""'
        if question.kind in CHOICES:
            is_blank = f'OR({is_blank},TRIM({question.cells[1]})="")'
        read = ",".join(self._cells[cell] for cell in question.cells)
        return (
            f'=IF(NOT({self._has_data}),"{self._waiting}",'
            f'IF(IFERROR({is_blank},FALSE),"Your answer is marked here.",'
            f'IF({steps["right"]}={NOTHING:G},"With these data, the answer is beyond a cell.",'
            f'IF(COUNT({read})<{len(question.cells)},"{CROSS} {answers.advice(question)}",'
            f"INDEX({words[0]}:{words[-1].partition('!')[2]},{place}+1)))))"
        )

    def decision(self, question: Question) -> str:
        """Prior odds multiply the ratio, which leaves even odds for the function to apply."""
        losses, odds = (self._cells[cell] for cell in question.cells)
        decided = f"BAYESDECIDE({self.log_ratio}+LN({odds}),0.5,1,{losses},TRUE)"
        return f'=IF(COUNT({self.log_ratio},{losses},{odds})<3,"",{decided})'

    def draw(self) -> None:
        page = Page(self._book, _TITLE, [30, 30])
        page.sheet.hide()
        for row, (label, value) in enumerate(self._rows, 1):
            page.row(f"A{row}", [label or None, value], {})

    def _add(self, label: str, value: Any) -> str:
        self._rows.append((label, value))
        return f"{_TITLE}!B{len(self._rows)}"

    def _step(self, label: str, step: Step, cells: Mapping[str, str], otherwise: str) -> str:
        """What is missing is text, on which arithmetic fails."""
        formula = self._book.spelled(
            lambda values: step({**values, "side": self._exercise.side}), cells
        )
        return self._add(label, f"=IF({self._has_data},IFERROR({formula},{otherwise}),{otherwise})")

    def _number(self, question: Question, cell: str) -> str:
        """The forms of `answers.number_in`, as formulas. Anything else gives text."""
        if question.kind == "decision":
            number = '"none"'
            for word, value in answers.DECISIONS.items():
                number = f'IF(UPPER(TRIM({cell}))="{word}",{value:g},{number})'
            return self._add(cell, f'=IFERROR({number},"none")')
        parted = f"LOWER(TRIM({cell}))"
        for old, new in (("=", ""), *((each, "/") for each in answers.PARTING[:-1])):
            parted = f'SUBSTITUTE({parted},"{old}","{new}")'
        parted = self._add("", f'=IFERROR({parted},"")')
        cut = f'FIND("/",{parted}&"/")'
        sides = (
            f"TRIM(LEFT({parted},{cut}-1))",
            f'IF({cut}>LEN({parted}),"1",TRIM(MID({parted},{cut}+1,99)))',
        )
        top, bottom = (_value(self._add("", f"={each}")) for each in sides)
        number = f"IF(ISNUMBER({cell}),{cell},{top}/{bottom})"
        if question.kind in CHOICES:
            number = f'IF(SIGN({number})>0,{number},"none")'
        return self._add(cell, f'=IFERROR({number},"none")')


def _value(text: str) -> str:
    """With either decimal mark. VALUE would take 1/2 or 1-2 for a date, and 1,000 is unclear."""
    is_unclear = (
        f'OR({text}="",ISNUMBER(FIND("/",{text})),ISNUMBER(FIND("-",MID(SUBSTITUTE({text},"e-",""),2,99))),'
        f'IFERROR(AND(LEN({text})-FIND(",",{text})=3,LEFT({text},1)<>"0"),FALSE))'
    )
    mark = "MID(1/2,2,1)"
    return f'IF({is_unclear},NA(),VALUE(SUBSTITUTE(SUBSTITUTE({text},",",{mark}),".",{mark})))'
