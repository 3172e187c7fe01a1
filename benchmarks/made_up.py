"""Made-up tables of studies, in each layout that is timed."""

from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import RNG
from lrstar.files.archive import zipped

_MEASURES = {"Risk Ratio": 0.7, "Odds Ratio": 0.1, "Mean Difference": 0.2}  # and their shares
_STUDIES_IN_AN_ANALYSIS = 4.9  # on average


def means(rows: int) -> pd.DataFrame:
    return pd.DataFrame(
        {
            "study": [f"Study {row}" for row in range(rows)],
            "mean": RNG.normal(10, 1, rows).round(3),
            "sd": RNG.uniform(2, 4, rows).round(2),
            "n": RNG.integers(5, 200, rows),
        }
    )


def printed_cells(rows: int) -> pd.DataFrame:
    ends = np.exp(RNG.normal(0, 0.3, (rows, 1)) + RNG.uniform(0.2, 0.8, (rows, 1)) * [0, -1, 1])
    cells = ["{:.2f} ({:.2f} to {:.2f})".format(*each) for each in ends]
    return means(rows)[["study"]].assign(**{"OR (95% CI)": cells})


def one_arm_a_row(rows: int) -> pd.DataFrame:
    studies = [f"Study {row // 2}" for row in range(rows)]
    return means(rows).assign(study=studies, arm=np.resize(["treatment", "control"], rows))


def in_groups(rows: int) -> pd.DataFrame:
    """Ten studies to a region."""
    return means(rows).assign(region=[f"Region {row // 10}" for row in range(rows)])


def save_review(path: Path, analyses: int) -> Path:
    """A Cochrane data package. Some trials have no events, and some analyses only one trial."""
    number = np.arange(analyses)
    settings = pd.DataFrame(
        {
            "Analysis group": number // 20 + 1,
            "Analysis number": number % 20 + 1,
            "Analysis name": [f"Made-up outcome {each}" for each in number],
            "Effect measure": RNG.choice(list(_MEASURES), analyses, p=list(_MEASURES.values())),
        }
    )
    sizes = RNG.geometric(1 / _STUDIES_IN_AN_ANALYSIS, analyses)
    rows = settings.loc[np.repeat(number, sizes)].reset_index(drop=True)
    parts = {
        "data-rows.csv": _with_trials(rows).to_csv(index=False),
        "overall-estimates-and-settings.csv": settings.to_csv(index=False),
    }
    path.write_bytes(zipped(parts))
    return path


def _with_trials(rows: pd.DataFrame) -> pd.DataFrame:
    size, measure = len(rows), rows.pop("Effect measure").to_numpy()
    has_means = measure == "Mean Difference"
    year, n = RNG.integers(1980, 2025, size), RNG.integers(20, 900, (2, size))
    cases = RNG.binomial(n, RNG.beta(1, 9, size) * [[0.8], [1]])
    mean, sd = RNG.normal(10, 0.4, (2, size)).round(2), RNG.uniform(2, 4, (2, size)).round(2)
    rows["Subgroup"], rows["Applicability"] = "", "SUBGROUP_AND_OVERALL"
    rows["Study"] = [f"Trial {row % 200} {each}" for row, each in enumerate(year)]
    rows["Study year"] = year
    for at, arm in enumerate(("Experimental", "Control")):
        rows[f"{arm} mean"], rows[f"{arm} SD"] = mean[at] * has_means, sd[at] * has_means
        rows[f"{arm} cases"], rows[f"{arm} N"] = cases[at] * ~has_means, n[at]

    # The review's own estimate of each trial, by which lrstar checks its reading.
    half = 0.5 * ((cases == 0) | (cases == n)).any(axis=0)
    events, total = cases + half, n + 2 * half
    kinds = [has_means, measure == "Risk Ratio"]
    of_arm = np.select(kinds, [mean, np.log(events / total)], np.log(events / (total - events)))
    variance = np.select(
        kinds, [sd**2 / n, 1 / events - 1 / total], 1 / events + 1 / (total - events)
    )
    reach = 1.959964 * np.sqrt(variance.sum(axis=0))
    for name, side in (("Mean", 0), ("CI start", -1), ("CI end", 1)):
        value = of_arm[0] - of_arm[1] + side * reach
        shown = np.where(has_means, value, np.where(cases.any(axis=0), np.exp(value), np.nan))
        rows[name] = shown.round(6)
    return rows
