"""The columns that bear on the result, and that the reading does not use."""

from collections.abc import Sequence

from lrstar.studies.interpret.reading import Part
from lrstar.studies.interpret.unlike import is_unclear_selection
from lrstar.studies.tidy.table import SAMPLE, Column, Table
from lrstar.studies.vocabulary.headings import terms_of
from lrstar.studies.vocabulary.words import TELLING_STEMS


def unused(table: Table, parts: list[Part], is_split: bool, by: Sequence[Column]) -> list[str]:
    """Their headers: of numbers first, then of columns by which a reader might part the rows."""
    used = {each.name for part in parts for each in part.way.columns.values()}
    used.update(*(part.way.witnesses for part in parts), (each.name for each in by))
    arm_words = _words_of_arm(parts[0], "1") ^ _words_of_arm(parts[0], "2")

    def is_telling(column: Column) -> bool:
        stem, rest = column.heading.stem, column.heading.rest
        is_of_an_arm = not stem and arm_words.intersection(rest[:1] + rest[-1:])  # Zinc strokes
        return bool(stem in TELLING_STEMS or is_of_an_arm) and not column.holds_words

    def is_parting(column: Column) -> bool:
        could = is_unclear_selection(column) or (column.heading.stem == "outcome" and not is_split)
        return could and len(column.take(slice(SAMPLE)).category_names) > 1

    columns = (*filter(is_telling, table.columns), *filter(is_parting, table.columns))
    return [name for name in dict.fromkeys(each.name for each in columns) if name not in used]


def _words_of_arm(part: Part, arm: str) -> set[str]:
    headers = (each.name for role, each in part.way.columns.items() if role.endswith(arm))
    return {term for header in headers for term in terms_of(header)}
