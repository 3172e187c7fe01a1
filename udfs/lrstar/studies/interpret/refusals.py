"""Why a table cannot be read, with its own headers and, where one can be told, the cure."""

import re

from lrstar.number_text import quoted
from lrstar.phrases import listed
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.interpret.suggestions import cure_for, guessed_counts, spare_numbers
from lrstar.studies.questions import column_option, option, some
from lrstar.studies.settings import Settings
from lrstar.studies.shapes import FORMS
from lrstar.studies.shapes.form import Form
from lrstar.studies.tidy.header import is_data
from lrstar.studies.tidy.printed import UNSTATED_SPREAD
from lrstar.studies.tidy.table import Column, Table

_DIAGNOSTIC = re.compile("[tf][pn]i?|(true|false)(pos|neg).*|sensitivity|specificity")
_TREATMENT = re.compile("(t|trt|treat|treatment|drug|arm)[123]")


def network(evidence: str, cure: str) -> ValueError:
    return ValueError(
        f"This is a network of treatments: {evidence}. lrstar compares two arms; for a network "
        f"meta-analysis use R's netmeta.\n{cure}"
    )


def treatment_columns(table: Table) -> list[Column]:
    return [each for each in table.columns if _TREATMENT.fullmatch(each.word) and each.holds_words]


def refuse_wide_network(table: Table, settings: Settings) -> None:
    """Columns that name each row's treatments, where one is now on top and now beneath."""
    columns = treatment_columns(table)
    if len(columns) < 2 or settings.by or settings.pooling:
        return
    first, *others = ({name.casefold() for name in each.category_names} for each in columns)
    if first & set().union(*others) or len(first) > 1 < len(set().union(*others)):
        headers = [each.name for each in columns[:2]]
        raise network(
            f"the columns {some(each.name for each in columns)} name "
            f"{len(first.union(*others))} of them",
            f"To pool each pair of treatments apart, set {option('by', ', '.join(headers))}.",
        )


def third_arm(form: Form, roles: Roles) -> ValueError:
    two = {role: roles.candidates[role][0].name for role in form.roles}
    return ValueError(
        f"The column {some(roles.third_arm)} is of a third arm, and lrstar compares two.\n"
        f"Say which two, as in {column_option(two)}."
    )


def unpaired(roles: Roles) -> ValueError:
    return ValueError(
        f"The columns {some(roles[each].name for each in ('mean2', 'mean1'))} are before and "
        "after, and the SE of a change needs their correlation.\nAdd it as a column r. If "
        f"different people were measured each time, set {option('shape', 'two-means')}."
    )


def one_arm_only(form: Form, column: Column) -> ValueError:
    needs = {
        "": "Head the columns of two arms as in events1, n1, events2 and n2",
        "lower": f"Name its estimate, as in {column_option({'ratio': 'HEADER'})}",
    }.get(column.heading.stem, "It needs an SE, or an interval such as 0.72 (0.55 to 0.94)")
    return ValueError(
        f"The column {quoted(column.name)} tells of a comparison, but only the {form.shape} of one "
        f"group can be read.\n{needs}. For the {form.shape} alone, set "
        f"{option('shape', form.shape)}."
    )


def no_such_measure(measure: str, form: Form) -> ValueError:
    choices = [each.choice for each in form.measures if each.choice]
    offer = f"It gives {listed(choices, 'or')}." if choices else "Leave the setting measure out."
    return ValueError(
        f"The measure {quoted(measure)} cannot be worked out from the shape {form.shape}. {offer}"
    )


def nothing_fits(table: Table, roles: Roles, settings: Settings) -> ValueError:
    roles = roles.whole or roles
    if known := _known_design(table, roles):
        return ValueError(known)
    if is_data([str(name) for name in table.frame.columns]):
        advice = "The table has no header. Add a first row that names each column."
        return ValueError(f"{advice}\n{table.columns_found()}")
    found = f"No shape of study summary fits this table. {table.columns_found()}"
    spare = spare_numbers(table, roles)
    if guess := guessed_counts(table, roles, spare):
        return ValueError(f"{found}\n{guess}")
    forms = [form for form in FORMS if settings.shape in (None, form.shape)]

    def lacking(form: Form) -> list[str]:
        return [role for role in form.roles if role not in roles]

    def nearness(form: Form) -> tuple[int, bool, int, bool]:
        absent = len(lacking(form))
        return len(form.roles) - absent, form.roles[0] in roles, -absent, not form.spare

    forms = [form for form in forms if not form.only_if_named and "sigma" not in form.roles]
    if "se" in roles:  # a statistic beside it is a witness
        forms = [form for form in forms if not form.spare] or forms
    nearest = max(forms, key=nearness)
    if (
        2 * nearness(nearest)[0] < len(nearest.roles)
        and nearest.roles[0] not in roles
        and not settings.shape
    ):
        return ValueError(
            f"{found}\nA table needs columns such as estimate and se, or mean, sd and n.\n"
            "If it has them under other headers, say which with "
            f"{column_option({'estimate': 'HEADER', 'se': 'HEADER'})}."
        )
    as_near = [
        form
        for form in forms
        if form.shape == nearest.shape and nearness(form) == nearness(nearest)
    ]
    ways = dict.fromkeys(listed(lacking(form)) for form in as_near)
    present = (roles.candidates[role][0].name for role in nearest.roles if role in roles)
    has = some(dict.fromkeys(present))
    advice = f"The nearest shape, {nearest.shape}, has {has} but lacks {', or '.join(ways)}."
    return ValueError(f"{found}\n{advice}\n{cure_for(lacking(nearest), roles, spare)}")


def _known_design(table: Table, roles: Roles) -> str | None:
    def with_stem(stem: str) -> list[Column]:
        return [each for each in table.columns if each.heading.stem == stem]

    if (
        len(diagnostic := [each.name for each in table.columns if _DIAGNOSTIC.fullmatch(each.word)])
        > 1
    ):
        return (
            f"The columns {some(diagnostic)} are of a diagnostic test. Sensitivity and specificity "
            "must be pooled together, which lrstar does not do; use R's mada."
        )
    if (medians := with_stem("median")) and "estimate" not in roles and "ratio" not in roles:
        return (
            f"The column {quoted(medians[0].name)} holds medians or their range, which give no "
            "likelihood here.\nGive means with their SDs, or an estimate with its SE."
        )
    if reductions := with_stem("reduction"):
        return (
            f"The column {quoted(reductions[0].name)} tells how far a ratio lies from 1, and "
            "ratios are pooled on their logs.\nGive each ratio itself, with its limits: a "
            "reduction of 80% (60 to 90) is a ratio of 0.2 (0.1 to 0.4).\nIf the column does hold "
            f"ratios, set {column_option({'ratio': reductions[0].name})}."
        )
    if unstated := with_stem(UNSTATED_SPREAD):
        return (
            f"The header {quoted(unstated[0].name)} does not say whether the second number in "
            f"its cells is an SD or an SE.\n"
            f"Add (SD) or (SE) to the header of {some(each.name for each in unstated)}."
        )
    if "t" in roles and "n1" in roles and "n2" in roles:
        return (
            f"The column {quoted(roles['t'].name)} has two sizes beside it, but no df.\n"
            f"For standardised mean differences, set {option('measure', 'smd')}."
        )
    if (
        "mean1" in roles
        and "mean2" in roles
        and "n" in roles
        and "n1" not in roles
        and "sd1" in roles
    ):
        return (
            f"There are two means but one size, {quoted(roles['n'].name)}.\nIf the same people "
            "were measured twice, add their correlation as a column r. Otherwise give n1 and n2."
        )
    return None
