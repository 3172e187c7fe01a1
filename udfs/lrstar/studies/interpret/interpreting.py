"""The way in: what holds for any table, around the reading of its own dialect."""

import numpy as np

from lrstar.number_text import quoted
from lrstar.studies.interpret import ordinary, outcomes, review
from lrstar.studies.interpret.naming import name_studies
from lrstar.studies.interpret.reading import Fates, Reading
from lrstar.studies.interpret.roles import assign_roles
from lrstar.studies.questions import option, some
from lrstar.studies.settings import HYPOTHESES, Settings
from lrstar.studies.tidy.table import Table

SECOND_TABLE = "in a second table, which is not read"
HIDDEN = "a hidden row"
_VALUES = ("c", "mu1", "mu2")


def interpret(table: Table, settings: Settings) -> Reading:
    if not table.end:
        raise ValueError("The table has a header but no studies.")
    roles = assign_roles(table, settings.columns)
    studies = name_studies(table, settings.columns, roles.columns(but="study"))
    fates = Fates(len(table))
    fates.put_aside(np.arange(len(table)) >= table.end, SECOND_TABLE)
    fates.left_out.fault_rows(list(table.malformed), table.malformed.__getitem__)
    fates.unpooled.fault(table.hidden, HIDDEN)
    dialect = review if review.is_review(table) else ordinary
    try:
        reading: Reading = dialect.read(table, roles, studies, fates, settings)
    except ValueError as question:
        if not table.other_sheets:
            raise
        sheets = f"This is the sheet {quoted(table.grid.sheet)}"
        others = some(table.other_sheets, 4, "or")
        raise ValueError(f"{question} {sheets}; --sheet can choose {others}.") from None
    reading.hypotheses = {name: roles[name] for name in HYPOTHESES if name in roles}
    _refuse_one_value_for_all(reading)
    _refuse_a_ratio_for_logs(reading)
    return reading


def _refuse_one_value_for_all(reading: Reading) -> None:
    """A value can serve several measures only where they are all ratios."""
    measures = {part.way.measure for part in reading.parts}
    given = any(name in reading.settings.numbers for name in _VALUES)
    if given and len(measures) > 1 and not all(measure.is_ratio for measure in measures):
        read = np.concatenate([reading.outcomes.of_row[part.rows] for part in reading.parts])
        present = np.isin(np.arange(len(reading.outcomes.labels)), read)
        raise ValueError(
            "One hypothesis cannot suit outcomes of different measures. Choose one with "
            f"{option('outcome', 'NAME')}.\nThey are {outcomes.listing(reading.outcomes, present)}."
        )


def _refuse_a_ratio_for_logs(reading: Reading) -> None:
    """No one weighs a log odds ratio of 1: they mean the odds ratio."""
    logs = next((part.way for part in reading.parts if part.way.measure.log_of), None)
    if logs is None or reading.settings.scale:
        return
    for name in _VALUES:
        column = reading.hypotheses.get(name)
        if reading.settings.numbers.get(name) == 1 or (column and (column.values == 1).any()):
            raise ValueError(
                f"{name} is 1, but the column {quoted(logs.columns['estimate'].name)} holds logs, "
                "for which no effect is 0.\nTo give hypotheses as ratios, set "
                f"{option('scale', 'log-ratio')}. If you do mean a log of 1, set "
                f"{option('scale', 'plain')}."
            )
