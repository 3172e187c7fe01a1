"""Hears a supplied estimate's witnesses on its SE, and on whether its test is normal or t."""

import numpy as np

from lrstar.number_text import quoted
from lrstar.studies.interpret.roles import Roles
from lrstar.studies.interpret.witnesses import MOST, ROWS_HEARD, Printed, Testimony, together
from lrstar.studies.questions import column_option, option
from lrstar.studies.settings import Settings
from lrstar.studies.shapes.inputs import Inputs
from lrstar.studies.shapes.supplied import confidence_level, quantile
from lrstar.studies.status import Status
from lrstar.studies.tidy.table import Column

_DFS = np.unique(np.geomspace(1, 1000, 160).round())
_NEARLY_NORMAL = 30


def statistic_of(roles: Roles) -> Column | None:
    return roles.first("t") or roles.first("statistic") or roles.first("z")


def testimony_of(
    centre: Column, columns: dict[str, Column], roles: Roles, settings: Settings
) -> Testimony:
    tests = {"statistic": statistic_of(roles), "p": roles.first("p")}
    heard = {role: each for role, each in tests.items() if each and each is not centre}
    heard |= {role: columns[role] for role in ("se", "lower", "upper") if role in columns}
    alike = [centre, *(heard[end] for end in ("lower", "upper") if end in heard)]
    others = {role: Printed.of(each, *alike * (each in alike)) for role, each in heard.items()}
    if "variance" in columns and "se" not in columns:
        heard["se"] = columns["variance"]
        others["se"] = Printed(*np.sqrt(np.maximum(Printed.of(columns["variance"]), 0)))
    inputs = Inputs(columns, settings.numbers, Status(len(centre.cells)))
    level = np.broadcast_to(confidence_level(inputs), len(centre.cells))[:ROWS_HEARD]
    headers = {role: column.name for role, column in heard.items()}
    return Testimony(Printed.of(*alike), others, (1 - level) / 2, headers)


def implied_df(
    columns: dict[str, Column], roles: Roles, testimony: Testimony, settings: Settings
) -> dict[str, float]:
    """The df of a table that prints t tests without it, as statsmodels and R do."""
    verdicts = testimony.of(None)
    verdicts.pop("statistic", None)  # it is the same for any df
    if "se" not in testimony.others:
        verdicts.pop("lower", None)
    if "df" in columns or "df" in settings.numbers or not verdicts:
        return {}
    normal = together(verdicts)
    if (normal.agrees == normal.heard).all():
        return {}
    says_t = "t" in roles or ("p" in roles and roles.candidates["p"][0].word in ("pt", "prt"))

    def fits(df: float, heard: Testimony = testimony) -> bool:
        as_t = heard.of(None, np.array(df))
        agrees = together({role: as_t[role] for role in verdicts}).agrees
        return bool((agrees == normal.heard).all())

    # One p-value that is too large suits some df, even if it was only adjusted.
    is_enough = says_t or len(verdicts) > 1 or (normal.heard & ~normal.agrees).sum() > 2
    fitting = [df for df in _DFS.tolist() if is_enough and fits(df)]
    # Those that fit the estimate and its SE just as they are printed are the likeliest.
    exact = {
        role: each.middle() if role == "se" else each for role, each in testimony.others.items()
    }
    as_printed = testimony._replace(centre=testimony.centre.middle(), others=exact)
    fitting = [df for df in fitting if fits(df, as_printed)] or fitting
    if fitting and (fitting[0] >= _NEARLY_NORMAL or fitting[-1] <= 1.25 * fitting[0]):
        return {"df": fitting[len(fitting) // 2]}
    if fitting or (says_t and normal.share < MOST and not is_one_sided(testimony)):
        about = f" They suit a df of {fitting[0]:g} to {fitting[-1]:g}." if fitting else ""
        raise ValueError(
            f"The column {quoted(testimony.headers[next(iter(verdicts))])} comes from t tests, but "
            f"the table does not give their degrees of freedom.{about}\n"
            f"Add a column df, or set {option('df', 'NUMBER')}. With inf, the tests are normal."
        )
    return {}


def refuse_other_level(
    testimony: Testimony, se_of: str | None, columns: dict[str, Column], settings: Settings
) -> None:
    """An SE from an interval hangs on its level, which a test beside it can show to be 90%."""
    is_stated = "level" in {*columns, *settings.numbers} or any(
        c.heading.level for c in columns.values()
    )
    if is_stated or "se" in testimony.others or "lower" not in testimony.others:
        return
    narrow = testimony._replace(tail=np.full(len(testimony.tail), 0.05))
    for role, verdict in narrow.of(se_of).items():
        if role != "lower" and verdict.share > MOST and testimony.of(se_of)[role].share < 1 - MOST:
            raise ValueError(
                f"The column {quoted(testimony.headers[role])} suits intervals of 90%, not 95%.\n"
                f"Set {option('level', '0.9')} or {option('level', '0.95')}."
            )


def is_one_sided(testimony: Testimony) -> bool:
    p = testimony.others.get("p")
    if p is None:
        return False
    doubled = Printed(2 * np.minimum(p.least, 1 - p.most), 2 * np.minimum(p.most, 1 - p.least))
    return testimony._replace(others=testimony.others | {"p": doubled}).of(None)["p"].share > MOST


def refuse_refuted_se(testimony: Testimony, se_of: str | None, centre: Column) -> None:
    """Ask where a witness makes the SE twice or half of what it is: it may be an SD or a variance.

    A p-value that is larger than it should be refutes nothing, as it may be adjusted.
    """
    others = testimony.others
    if "se" not in others:
        return
    middle = {role: each.middle().least for role, each in others.items()}
    value = testimony.centre.middle().least
    on_scale = np.log if se_of else np.positive
    se = middle["se"] / value if se_of == "ratio" else middle["se"]
    implied = {}
    if "lower" in others:
        width = on_scale(middle["upper"]) - on_scale(middle["lower"])
        implied["lower"] = width / (2 * quantile(testimony.tail, None))
    if "statistic" in others:
        implied["statistic"] = abs(on_scale(value) / middle["statistic"])
    if "p" in others:
        # Even as a one-sided p-value, and at the top of its rounding.
        least_z = quantile(np.minimum(others["p"].most, 0.5), None)
        implied["p"] = np.minimum(abs(on_scale(value)) / least_z, se)
    verdicts = testimony.of(se_of)
    for role, other_se in implied.items():
        heard, agrees = verdicts[role]
        is_far = (other_se < se / 1.8) | (other_se > se * (2.5 if role == "lower" else 1.8))
        if (heard & ~agrees & is_far).sum() > MOST * heard.sum():
            spread, witness = testimony.headers["se"], testimony.headers[role]
            ignored = "t=, z=, statistic" if role == "statistic" else role
            raise ValueError(
                f"The column {quoted(spread)} does not give the SE of {quoted(centre.name)} that "
                f"the column {quoted(witness)} implies.\n"
                f"To go by {quoted(witness)}, set {column_option({'se': '', 'variance': ''})}. "
                f"To ignore it, set {column_option({ignored: ''})}."
            )
