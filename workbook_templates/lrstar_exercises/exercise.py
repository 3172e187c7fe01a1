"""An exercise, and the reading of its TOML file. Each mistake is named by its key."""

import difflib
import re
import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from importlib import resources
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lrstar.number_text import quoted
from lrstar.parameters import PARAMETERS
from lrstar.phrases import listed
from lrstar.stats.arithmetic import Floats
from lrstar.stats.domains import Domain
from lrstar_exercises.models import MODELS, STAKES, Model
from lrstar_exercises.quantities import QUANTITIES

CHOICES = {"keep": "H0", "reject": "H1"}  # questions that ask for losses and a prior
KINDS = (*QUANTITIES, "decision", *CHOICES, "words")
BUILT_IN = {
    each.name.removesuffix(".toml"): each
    for each in resources.files(__package__).joinpath("built_in").iterdir()
}
MOST_BYTES = 20_000
_MOST_QUESTIONS = 30
_MOST_VALUES = 100_000
_NAME = re.compile(r"[a-z][a-z0-9_]{0,29}")
_LOOSE_NUMBER = re.compile(r"= *-?(\.\d|\d+,\d)")
_SIDES = PARAMETERS["side"].words or {}


class Datum(NamedTuple):
    name: str
    label: str  # with its unit
    values: Floats  # that it may take


class Question(NamedTuple):
    name: str
    kind: str
    title: str
    text: str
    points: float

    @property
    def is_in_words(self) -> bool:
        return self.kind == "words"

    @property
    def cells(self) -> tuple[str, ...]:
        if self.kind in CHOICES:
            return f"{self.name}_loss_ratio", f"{self.name}_prior_odds"
        return (f"answer_{self.name}",)


@dataclass(frozen=True, eq=False)
class Exercise:
    definition: str  # the TOML text
    title: str
    story: str
    notes: str
    model: Model
    side: float  # where H1 lies, in a one-sided model
    data: tuple[Datum, ...]
    questions: tuple[Question, ...]

    @property
    def points(self) -> float:
        return sum(each.points for each in self.questions)

    @property
    def numbers(self) -> list[int]:
        """Each question's. Words with no title and no points belong to the question before."""
        starts = (
            bool(not at or each.title or each.points or not each.is_in_words)
            for at, each in enumerate(self.questions)
        )
        return list(accumulate(map(int, starts)))


def load_built_in(name: str) -> Exercise:
    return parse(BUILT_IN[name].read_text("utf-8"))


def load(name_or_path: str) -> Exercise:
    if name_or_path.lower() in BUILT_IN and not Path(name_or_path).is_file():
        return load_built_in(name_or_path.lower())
    try:
        with Path(name_or_path).open("rb") as file:
            content = file.read(MOST_BYTES + 1)
        if len(content) > MOST_BYTES:
            raise ValueError(f"it is over the limit of {MOST_BYTES:,} bytes")
        return parse(content.decode("utf-8-sig"))
    except OSError as problem:
        choices = listed(sorted(BUILT_IN), "or")
        raise OSError(
            f"Cannot read {name_or_path}: {problem.strerror}. Give a TOML file, or {choices}."
        ) from None
    except UnicodeError:
        raise ValueError(f"{name_or_path}: save it as UTF-8 text, as TOML requires.") from None
    except ValueError as problem:
        raise ValueError(f"{name_or_path}: {problem}") from None


def parse(definition: str) -> Exercise:
    top = _Table(
        _toml(definition),
        "",
        ("title", "story", "notes", "model", "side", "data", "questions"),
    )
    model = MODELS[top.word("model", MODELS)]
    if "side" in top.entries and "dividing_value" not in model.data:
        raise ValueError('side is only for the model "one-sided"')
    domains = model.data | STAKES
    given = _Table(top.get("data", dict), "data.", domains)
    entries = top.get("questions", list)
    if not 0 < len(entries) <= _MOST_QUESTIONS:
        raise ValueError(f"questions must have 1 to {_MOST_QUESTIONS} entries")
    questions = [_question(each, f"questions[{at}].") for at, each in enumerate(entries, 1)]
    for name in model.data:
        given.get(name, dict)
    for at, question in enumerate(questions, 1):
        _check(question, f"questions[{at}]", questions[: at - 1], given.entries)
    return Exercise(
        definition,
        top.get("title", str),
        top.get("story", str),
        top.get("notes", str, ""),
        model,
        _SIDES[top.word("side", _SIDES, "less")],
        tuple(_datum(name, given.get(name, dict), domains[name]) for name in given.entries),
        tuple(questions),
    )


def _toml(definition: str) -> dict[str, Any]:
    try:
        return tomllib.loads(definition)
    except tomllib.TOMLDecodeError as problem:
        at = re.search(r"line (\d+)", str(problem))
        line = definition.split("\n")[int(at[1]) - 1].strip() if at else ""
        hint = "\nWrite a number as 0.8, with a point and its 0." * bool(_LOOSE_NUMBER.search(line))
        raise ValueError(f"{problem}\n{line}{hint}".strip()) from None


class _Table:
    _WORDING = {str: "text in quotation marks", dict: "a table", list: "a list", float: "a number"}  # noqa: RUF012

    def __init__(self, entries: Any, path: str, keys: Collection[str]) -> None:
        self.entries, self._path = entries, path
        if not isinstance(entries, dict):
            raise ValueError(f"{path.rstrip('.')} must be a table")
        for key in entries:
            if key not in keys:
                near = difflib.get_close_matches(key, list(keys), n=1)
                hint = f"Did you mean {near[0]}?" if near else f"The keys are {listed(list(keys))}."
                raise ValueError(f"there is no key {path}{key}. {hint}")

    def get(self, key: str, kind: type, default: Any = None) -> Any:
        value = self.entries.get(key, default)
        if value is None:
            raise ValueError(f"{self._path}{key} is missing")
        value = float(value) if type(value) is int and abs(value) < 1e300 else value
        if type(value).__name__ != kind.__name__ or (
            isinstance(value, float) and not np.isfinite(value)
        ):
            raise ValueError(
                f"{self._path}{key} must be {self._WORDING[kind]}, not {quoted(value)}"
            )
        return value.strip() if isinstance(value, str) else value

    def word(self, key: str, words: Collection[str], default: str | None = None) -> str:
        word: str = self.get(key, str, default).lower()
        if word not in words:
            raise ValueError(
                f"{self._path}{key} must be {listed(list(words), 'or')}, not {quoted(word)}"
            )
        return word


def _datum(name: str, entries: Any, domain: Domain) -> Datum:
    path = f"data.{name}."
    table = _Table(entries, path, ("label", "unit", "value", "values", "from", "to", "step"))
    ways = [
        way for way in (["value"], ["values"], ["from", "to", "step"]) if set(way) & set(entries)
    ]
    if len(ways) != 1:
        raise ValueError(f"data.{name} needs one of these: value; values; or from, to and step")
    if "value" in entries:
        values = [table.get("value", float)]
    elif "values" in entries:
        values = [
            _Table({"values": each}, path, ["values"]).get("values", float)
            for each in table.get("values", list)
        ]
    else:
        first, last, step = (table.get(key, float) for key in ways[0])
        if step <= 0 or not 0 <= (last - first) / step < _MOST_VALUES:
            raise ValueError(
                f"{path}step must lead from {first:g} to {last:g} in under {_MOST_VALUES:,} steps"
            )
        steps = range(int((last - first) / step + 1e-9) + 1)
        values = [float(f"{round(first + each * step, 14):.12g}") for each in steps]
    if not values:
        raise ValueError(f"{path}values is empty")
    for value in values:
        if not domain.contains(value):
            raise ValueError(domain.complaint(f"data.{name}", value))
    label, unit = table.get("label", str), table.get("unit", str, "")
    return Datum(name, f"{label} ({unit})" if unit else label, np.array(values))


def _question(entries: Any, path: str) -> Question:
    table = _Table(entries, path, ("name", "kind", "title", "text", "points"))
    kind = table.word("kind", KINDS)
    name, points = table.get("name", str, kind), table.get("points", float, 1)
    if not _NAME.fullmatch(name) or name in ("student_id", "total"):
        raise ValueError(
            f"{path}name must be up to 30 small letters, digits and _, and neither student_id nor "
            f"total, not {quoted(name)}"
        )
    if points < 0:
        raise ValueError(f"{path}points must be 0 or more, not {points:g}")
    return Question(name, kind, table.get("title", str, ""), table.get("text", str), points)


def _check(question: Question, path: str, earlier: list[Question], data: Collection[str]) -> None:
    if any(each.name == question.name or set(each.cells) & set(question.cells) for each in earlier):
        raise ValueError(f"{path}.name is {quoted(question.name)}, which an earlier question has")
    quantity = QUANTITIES.get("risk_h0" if question.kind == "decision" else question.kind)
    for name in quantity.needs if quantity else ():
        if name not in data:
            lack = f"data.{name}" if name in STAKES else 'the model "one-sided"'
            raise ValueError(f"{path}.kind is {question.kind}, which needs {lack}")
