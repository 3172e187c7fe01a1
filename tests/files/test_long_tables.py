"""A long table goes through in batches, on threads where there are any."""

import csv
import io
import threading

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lrstar.files.load.loading import load
from lrstar.files.write.text import write_text
from lrstar.studies import threads
from lrstar.studies.analysis import analyse
from lrstar.studies.settings import Settings

ROWS = 70_001
AWKWARD = {9000: 'Ash, "B"', 40_000: "two\nlines", ROWS - 1: "=1+1"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("cores", [1, 3])
def test_every_row_keeps_its_place_and_its_own_results(tmp_path, monkeypatch, cores):
    monkeypatch.setattr(threads, "_THREADS", cores)
    if cores == 1:
        monkeypatch.delattr(threading.Thread, "start")
    rng = np.random.default_rng(1)
    names = [AWKWARD.get(row, f"Study {row}") for row in range(ROWS)]
    mean, c, n = rng.normal(10, 1, ROWS), rng.normal(10, 1, ROWS), rng.integers(5, 200, ROWS)
    mean[50_000] = c[50_000]  # a log of 0, of which no thread may warn
    n[60_000] = 0
    table = pd.DataFrame({"study": names, "mean": mean, "sd": 3, "n": n, "c": c})
    table.to_csv(tmp_path / "long.csv", index=False)

    grids, dialect = load(tmp_path / "long.csv")
    write_text(analyse(grids, Settings.of({})), file := io.BytesIO(), dialect, lambda done: None)

    rows = list(csv.DictReader(io.StringIO(file.getvalue().decode(), newline="")))
    assert [row["study"] for row in rows] == [*names[:-1], "'=1+1"]
    assert [at for at, row in enumerate(rows) if row["status"] != "ok"] == [60_000]
    t, df = (mean - c) * np.sqrt(n) / 3, n - 1
    expected = {
        "result": np.where(n, mean, np.nan),
        "p_one_sided": stats.t.cdf(t, df),
        "log_lrstar": stats.t.logpdf(t + abs(t), df) - stats.t.logpdf(t - abs(t), df),
    }
    for name, values in expected.items():
        written = [float(row[name] or "nan") for row in rows]
        np.testing.assert_allclose(written, values, rtol=1e-9, atol=1e-12)
