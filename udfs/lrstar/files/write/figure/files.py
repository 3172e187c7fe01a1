"""Which figure files an analysis gives, and their contents."""

from itertools import islice
from pathlib import Path

from lrstar.studies.analysis import Analysis
from lrstar.studies.show.forests import Forest, forests

MOST_OUTCOMES = 40
MOST_ROWS = 500  # of one outcome


def planned(analysis: Analysis, path: Path) -> dict[Path, list[Forest]]:
    """A pdf has a page for each outcome; other files are numbered. Nothing is drawn yet."""
    found = list(islice(forests(analysis), MOST_OUTCOMES + 1))
    if analysis.pooled is None:
        raise ValueError(
            "Test statistics have no common scale to draw. Give estimates and SEs, or leave out "
            "--figure."
        )
    if not found:
        raise ValueError("No study has an estimate to draw. Leave out --figure to see why.")
    if len(found) > MOST_OUTCOMES:
        raise ValueError(
            f"--figure draws up to {MOST_OUTCOMES} outcomes, and the table has "
            f"{len(set(analysis.pooled.outcomes.tolist())):,}. Choose some with --outcome."
        )
    for forest in found:
        if forest.least_rows > MOST_ROWS or len(forest.rows) > MOST_ROWS:
            raise ValueError(
                f"--figure draws up to {MOST_ROWS} rows for an outcome, counting groups' headings "
                f"and results, and {forest.title or 'the table'} has more ({forest.studies:,} "
                "studies). Choose a smaller one with --outcome, or leave out --figure."
            )
    if len(found) == 1 or path.suffix.lower() == ".pdf":
        return {path: found}
    return {path.with_stem(f"{path.stem}-{at}"): [each] for at, each in enumerate(found, 1)}


def drawn(plan: dict[Path, list[Forest]]) -> dict[Path, bytes]:
    from lrstar.files.write.figure.page import page
    from lrstar.files.write.figure.rendering import rendered

    return {
        path: rendered(map(page, pages), path.suffix.lower()[1:]) for path, pages in plan.items()
    }
