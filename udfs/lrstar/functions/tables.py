"""Tables of studies"""

from typing import Any

from numpy.typing import NDArray

from lrstar.functions.declaration import Example, Kind, declare

_TWO_STUDIES = '{"estimate","se";-0.4,0.2;-0.1,0.1}'


@declare(
    Example(
        f"INDEX(LR_TABLE({_TWO_STUDIES}), 2, 9)",
        2980.958,
        "LR* of the first of two made-up studies, for an effect below 0.",
    ),
    kind=Kind.TABLE,
)
def lr_table(table: NDArray[Any], settings: NDArray[Any] | None) -> NDArray[Any]:
    """The evidence of every study in a table: 18 columns of results under a header, row for row
    beside the table. The headers tell what kind of summary it holds. H1 is on top."""
    from lrstar.studies.show import cells  # late, as it needs pandas

    return cells.evaluate_range(table, settings)


@declare(
    Example(
        f"INDEX(LR_POOL({_TWO_STUDIES}), 2, 6)",
        -0.16,
        "The common effect of two made-up studies.",
    ),
    kind=Kind.TABLE,
)
def lr_pool(table: NDArray[Any], settings: NDArray[Any] | None) -> NDArray[Any]:
    """The pooled effect of a table of studies and its evidence, with H1 on top: a header, a
    common-effect row and a random-effects row."""
    from lrstar.studies.show import cells

    return cells.pool_range(table, settings)


@declare(
    Example(
        f"INDEX(LR_SUMMARY({_TWO_STUDIES}), 1, 2)",
        "2 of 2 have results",
        "The first line alone. Type LR_SUMMARY(...) for the whole summary.",
    ),
    kind=Kind.TABLE,
)
def lr_summary(table: NDArray[Any], settings: NDArray[Any] | None) -> NDArray[Any]:
    """A table of studies in words, in two columns: what was read, the pooled results with their
    evidence, and how firm the decision is."""
    from lrstar.studies.show import cells

    return cells.summary_range(table, settings)
