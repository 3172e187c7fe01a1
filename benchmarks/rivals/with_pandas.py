"""What a researcher would write in place of `lrstar batch`: the same columns, checks and pools."""

import sys
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

C = 10


def evidence(effect: Any, se: Any, df: Any) -> dict[str, Any]:
    t, reach = (effect - C) / se, stats.t.isf(0.025, df) * se
    log_lrstar = stats.t.logpdf(t + abs(t), df) - stats.t.logpdf(t - abs(t), df)
    return {
        "effect": effect,
        "effect_se": se,
        "effect_df": df,
        "result": effect,
        "result_lower": effect - reach,
        "result_upper": effect + reach,
        "h1_star": f"mean below {C}",
        "statistic": t,
        "p_one_sided": stats.t.cdf(t, df),
        "p_two_sided": 2 * stats.t.sf(abs(t), df),
        "log_lrstar": log_lrstar,
        "lrstar": np.exp(log_lrstar),
        "posterior_star": 1 / (1 + np.exp(-log_lrstar)),
        "decision_star": np.where(log_lrstar > 0, f"below {C}", f"above {C}"),
    }


source, target = sys.argv[1:]
table = pd.read_excel(source) if source.endswith(".xlsx") else pd.read_csv(source)
mean, sd, n = (pd.to_numeric(table[name], errors="coerce") for name in ("mean", "sd", "n"))
faults = {
    "mean is not a number": ~np.isfinite(mean),
    "sd must be above 0": ~(np.isfinite(sd) & (sd > 0)),
    "n must be a whole number from 2": ~((n >= 2) & (n % 1 == 0)),
}
status = np.select(list(faults.values()), list(faults), "ok")
ok = status == "ok"
mean, se, df = (each.where(ok) for each in (mean, sd / np.sqrt(n), n - 1))
table = table.assign(**evidence(mean, se, df), method="mean, estimated sd", status=status)
(table.to_excel if target.endswith(".xlsx") else table.to_csv)(target, index=False)

names = table["study"].str.lower().str.replace(" ", "")
is_total = names.str.fullmatch("total|subtotal|overall|pooled|summary")
if names[ok & ~is_total].duplicated().any():
    sys.exit("A study has several rows, so nothing is pooled.")
y, v = mean[ok & ~is_total], se[ok & ~is_total] ** 2
w, k = 1 / v, len(y)
common = np.average(y, weights=w)
q = (w * (y - common) ** 2).sum()
tau2 = max(0, (q - k + 1) / (w.sum() - (w**2).sum() / w.sum()))
u = 1 / (v + tau2)
random = np.average(y, weights=u)
ses = np.sqrt([1 / w.sum(), max(1, (u * (y - random) ** 2).sum() / (k - 1)) / u.sum()])
pooled = evidence(np.array([common, random]), ses, np.array([np.inf, k - 1]))
print(pd.DataFrame(pooled).assign(q=q, tau2=tau2).to_string())
