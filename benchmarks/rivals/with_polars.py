"""with_pandas.py for CSV, tuned: Polars, the closed form of LR*, and one quantile for each df."""

import sys

import polars as pl
from scipy import special

C = 10
effect, se, df, t = map(pl.col, ("effect", "effect_se", "effect_df", "statistic"))


def evidence(rows: pl.LazyFrame, dfs: pl.Series) -> pl.LazyFrame:
    reach = df.replace_strict(dfs, -special.stdtrit(dfs.to_numpy(), 0.025), default=None) * se
    tail = pl.struct(df, -t.abs()).map_batches(
        lambda both: special.stdtr(*both.struct.unnest()), pl.Float64, is_elementwise=True
    )
    log_lrstar, p = pl.col("log_lrstar"), pl.col("p_two_sided")
    return (
        rows.with_columns(
            result=effect,
            result_lower=effect - reach,
            result_upper=effect + reach,
            h1_star=pl.lit(f"mean below {C}"),
            statistic=(effect - C) / se,
        )
        .with_columns(
            p_two_sided=2 * tail, log_lrstar=-t.sign() * (df + 1) / 2 * (4 * t**2 / df).log1p()
        )
        .with_columns(
            p_one_sided=pl.when(t < 0).then(p / 2).otherwise(1 - p / 2),
            lrstar=log_lrstar.exp(),
            posterior_star=1 / (1 + (-log_lrstar).exp()),
            decision_star=pl.when(log_lrstar > 0)
            .then(pl.lit(f"below {C}"))
            .otherwise(pl.lit(f"above {C}")),
        )
    )


source, target = sys.argv[1:]
mean, sd, n = map(pl.col, ("mean", "sd", "n"))
status = (
    pl.when(~mean.is_finite().fill_null(False))
    .then(pl.lit("mean is not a number"))
    .when(~(sd.is_finite() & (sd > 0)).fill_null(False))
    .then(pl.lit("sd must be above 0"))
    .when(~(n >= 2).fill_null(False))
    .then(pl.lit("n must be a whole number from 2"))
    .otherwise(pl.lit("ok"))
)
ok = pl.col("status") == "ok"
table = (
    pl.scan_csv(source, ignore_errors=True)
    .with_columns(status=status)
    .with_columns(
        effect=pl.when(ok).then(mean),
        effect_se=pl.when(ok).then(sd / n.sqrt()),
        effect_df=pl.when(ok).then(n - 1.0),
    )
    .collect()
)
results = evidence(table.lazy(), table["effect_df"].drop_nulls().unique())
results.with_columns(method=pl.lit("mean, estimated sd")).sink_csv(target)

name = pl.col("study").str.to_lowercase().str.replace_all(" ", "", literal=True)
studies = (
    table.lazy()
    .select(name, effect, se, "status")
    .filter(ok & ~pl.col("study").is_in(["total", "subtotal", "overall", "pooled", "summary"]))
    .collect()
)
if studies["study"].n_unique() < len(studies):
    sys.exit("A study has several rows, so nothing is pooled.")
y, v = studies["effect"], studies["effect_se"] ** 2
w, k = 1 / v, len(y)
common = (w * y).sum() / w.sum()
q = (w * (y - common) ** 2).sum()
tau2 = max(0, (q - k + 1) / (w.sum() - (w**2).sum() / w.sum()))
u = 1 / (v + tau2)
random = (u * y).sum() / u.sum()
ses = [w.sum() ** -0.5, (max(1, (u * (y - random) ** 2).sum() / (k - 1)) / u.sum()) ** 0.5]
# So many degrees of freedom make Student's distribution the normal one.
pools = pl.DataFrame({"effect": [common, random], "effect_se": ses, "effect_df": [1e15, k - 1.0]})
print(evidence(pools.lazy(), pools["effect_df"]).collect().write_csv(), q, tau2)
