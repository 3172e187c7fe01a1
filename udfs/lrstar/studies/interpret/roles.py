"""Which role each column could play, from its header and those beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from lrstar.studies.codes import Rows
from lrstar.studies.interpret import families
from lrstar.studies.interpret.arms import find_arms
from lrstar.studies.interpret.context import in_context
from lrstar.studies.interpret.reading import rows_of
from lrstar.studies.questions import column_option, some
from lrstar.studies.tidy.table import Column, Table
from lrstar.studies.vocabulary.headings import terms_of
from lrstar.studies.vocabulary.words import PER_ARM

_SELDOM_MEANT = {"baseline", "pre", "before", "crude", "unadjusted", "randomised", "randomized"}


@dataclass
class Roles:
    candidates: dict[str, list[Column]]
    chosen: frozenset[str] = frozenset()  # the roles that the user gave
    arms: tuple[str, str] | None = None
    is_paired: bool = False  # the arms are after and before
    third_arm: list[str] = field(default_factory=list)  # its headers
    whole: "Roles | None" = None  # where these are of some rows, those of all

    def __contains__(self, role: object) -> bool:
        return role in self.candidates

    def __getitem__(self, role: str) -> Column:
        """The one column that has this role, or a question."""
        first, *others = self.candidates[role]
        if all(first.cells.equals(other.cells) for other in others):
            return first
        names = [each.name for each in self.candidates[role]]
        if len(set(names)) == 1:
            raise ValueError(
                f"{len(names)} columns are headed {some(names[:1])}, and their cells differ.\n"
                "Give each its own header. If they are of two arms, add each arm's name."
            )
        likeliest = min(names, key=lambda name: bool(_SELDOM_MEANT.intersection(terms_of(name))))
        raise ValueError(
            f"The columns {some(names, 8)} could each be {role}.\n"
            f"Say which you mean, as in {column_option({role: likeliest})}."
        )

    def first(self, role: str) -> Column | None:
        return next(iter(self.candidates.get(role, ())), None)

    def columns(self, but: str) -> list[Column]:
        return [
            each for role, columns in self.candidates.items() if role != but for each in columns
        ]

    def take(self, rows: Rows) -> "Roles":
        taken = {
            role: [rows_of(column, rows) for column in columns]
            for role, columns in self.candidates.items()
        }
        return replace(self, candidates=taken, whole=self)


def assign_roles(table: Table, mapped: Mapping[str, str]) -> Roles:
    """`mapped` gives a role to a header of the user's choice, or to none with ""."""
    chosen = _chosen(table, mapped)
    taken = [each for columns in chosen.values() for each in columns]
    of_arms = {
        role: each[0] for role, each in chosen.items() if role[-1] in "12" and role[:-1] in PER_ARM
    }
    # A column chosen for an arm still helps to find the rest of that arm.
    helping = {each: role[-1] for role, each in of_arms.items() if each.heading.stem == role[:-1]}
    headings = in_context(table, [c for c in table.columns if c not in taken or c in helping])
    headings = families.without_rivals(families.with_estimates_of_spreads(headings), taken)
    headings = families.without_unfilled(headings)
    arms = find_arms(headings)
    headings = families.in_chosen_arms(headings | arms.headings, helping)
    found: dict[str, list[Column]] = {}
    for column, heading in headings.items():
        if heading.stem and heading.arm in ("", "1", "2") and column not in taken:
            found.setdefault(heading.stem + heading.arm, []).append(column)
    found = families.plainest(found, headings, chosen)
    candidates = {
        role: _beside(taken, each) for role, each in found.items() if role not in mapped
    } | chosen
    if of_arms:
        return Roles(candidates, frozenset(mapped))
    return Roles(candidates, frozenset(mapped), arms.names, arms.is_paired, arms.third)


def _chosen(table: Table, mapped: Mapping[str, str]) -> dict[str, list[Column]]:
    chosen: dict[str, list[Column]] = {}
    for role, name in mapped.items():
        if not name:
            continue
        named = table.named(name)
        stem = role.rstrip("12") if role.rstrip("12") in PER_ARM else role
        # The header of printed cells names all their parts, of which the role picks one.
        spreads = [each for each in named[1:] if stem in ("sd", "se") and each.position is None]
        chosen[role] = ([each for each in named if each.heading.stem == stem] or spreads or named)[
            :1
        ]
    if len({columns[0] for columns in chosen.values()}) < len(chosen):
        raise ValueError("One column cannot play two roles. Give each column its own header.")
    return chosen


def _beside(chosen: list[Column], columns: list[Column]) -> list[Column]:
    """Who chooses "Adjusted OR" means its "Adjusted lower" too."""
    said = {term for each in chosen for term in terms_of(each.name)}
    terms = [set(terms_of(each.name)) for each in columns]
    own = [each - set.intersection(*terms) for each in terms]
    return [each for each, its in zip(columns, own, strict=True) if its and its <= said] or columns
