"""How a shape is declared."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from lrstar.stats.arithmetic import Flags, Floats
from lrstar.studies.shapes.inputs import Inputs
from lrstar.studies.vocabulary.measures import Measure


@dataclass
class Effects:
    source: str  # completes the method: "ln odds ratio, from counts"
    effect: Floats
    se: Floats
    df: Floats | None = None  # NaN in rows that are taken as normal
    uncorrected: Floats | None = None  # the effect before 0.5 was added for a zero cell
    corrected: Flags | bool = False
    binomial: tuple[Floats, Floats] | None = None  # events and n, for an exact ratio
    arms: tuple[Floats, Floats, Floats, Floats] | None = None  # the events and size of each


Derivation = Callable[[Inputs, Measure], Effects]


class Form(NamedTuple):
    """One set of columns that a shape can have."""

    shape: str
    roles: tuple[str, ...]
    measures: tuple[Measure, ...]  # that it can give, the usual one first
    derive: Derivation
    outranks: tuple[str, ...] = ()  # shapes that read only a part of such a table
    spare: bool = False  # it will do only if nothing else fits
    only_if_named: bool = False  # the table or the user must name its measure
    poolable: bool = True

    @property
    def has_two_arms(self) -> bool:
        return any(role.endswith("2") for role in self.roles)

    def fits(self, roles: Collection[str]) -> bool:
        return all(role in roles for role in self.roles)


FORMS: list[Form] = []


def shape(
    name: str,
    *columns: str,
    measures: tuple[Measure, ...] = (),
    outranks: str = "",
    **traits: bool,
) -> Callable[[Derivation], Derivation]:
    """Declares a shape. Each of `columns` is a set of roles that will do, the best first."""

    def declared(derive: Derivation) -> Derivation:
        FORMS.extend(
            Form(name, tuple(roles.split()), measures, derive, tuple(outranks.split()), **traits)
            for roles in columns
        )
        return derive

    return declared


def form_of(name: str, role: str = "") -> Form:
    """The first form of a shape, or its first with a role."""
    return next(form for form in FORMS if form.shape == name and role in ("", *form.roles))
