"""Worked steps, which stay blank until their inputs are there."""

from collections.abc import Iterable
from typing import NamedTuple

from lrstar_templates import styles
from lrstar_templates.page import Page
from lrstar_templates.styles import Style

OUT_OF_RANGE = "out of range"  # for a ratio too large or small for a cell
BOLD_RATIO: Style = {**styles.RATIO, **styles.STRONG}
BOLD_VALUE: Style = {**styles.VALUE, **styles.STRONG}


class Step(NamedTuple):
    label: str
    formula: str
    how: str
    name: str = ""
    style: Style = styles.THREE_PLACES
    call: str = ""  # the lrstar call that it stands for


def once(ready: str, formula: str, failing: str = "no result") -> str:
    """A spreadsheet would take a cleared input for 0, so a formula waits until `ready` holds."""
    return f'=IF({ready},IFERROR({formula},"{failing}"),"")'


def called(label: str, call: str, how: str, name: str = "", style: Style = styles.RATIO) -> Step:
    return Step(label, call, how, name, style, call)


def define_ready(page: Page, address: str, name: str, numbers: str, *conditions: str) -> None:
    """An unseen cell: 1 when these inputs are all numbers and the conditions hold, or else 0."""
    counted = f"COUNT({numbers})={numbers.count(',') + 1}"
    formula = f"=IF({counted},IF(AND({','.join(conditions)}),1,0),0)"
    page.put(address, formula, styles.UNSEEN, name)


def is_count(name: str) -> str:
    return f"{name}>=1,{name}=INT({name})"


def prompt(page: Page, address: str, ready: str, words: str) -> None:
    """Says why the results are blank."""
    page.put(address, f'=IF({ready},"","{words}")', {**styles.PROSE, **styles.STRONG})
    page.highlight(address, f'${address[0]}${address.partition(":")[0][1:]}<>""', styles.BAD)


def formula_of(step: Step, ready: str) -> str:
    if step.style in (styles.RATIO, BOLD_RATIO):
        return once(ready, step.formula, OUT_OF_RANGE)
    return once(ready, step.formula)


def write(page: Page, top: int, ready: str, steps: Iterable[Step], columns: str = "BCDDE") -> None:
    """`columns` has the label's, the value's, the first and last of the how, and the call's."""
    label, value, first, last, call = tuple(columns)
    for row, step in enumerate(steps, top):
        page.put(f"{label}{row}", step.label, styles.LABEL)
        page.put(f"{value}{row}", formula_of(step, ready), step.style, step.name)
        page.put(f"{first}{row}:{last}{row}", step.how, styles.REMARK)
        if step.call:
            page.cite(f"{call}{row}", step.call)
