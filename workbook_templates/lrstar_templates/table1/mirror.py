"""LR* as a picture: the sample mean against its mirror image in c."""

from lrstar.files import look
from lrstar_templates import charts, steps, styles
from lrstar_templates.book import Book
from lrstar_templates.charts import Hypothesis
from lrstar_templates.page import Page
from lrstar_templates.steps import BOLD_RATIO, Step, called, once
from lrstar_templates.table1.own_study import DATA, HAS_STUDY

_TOWARD_H1 = 'IF(side="less",-1,1)'
_STEPS = (
    Step("Standard error", "sigma/SQRT(sample_size)", "σ ÷ √n", "standard_error"),
    Step(
        "Distance from c", "ABS(sample_mean-dividing_value)", "|sample mean − c|", "mirror_distance"
    ),
    Step(
        "H1's mean",
        f"dividing_value+{_TOWARD_H1}*mirror_distance",
        "that far from c, on H1's side",
        "mirror_h1",
    ),
    Step(
        "H2's mean",
        f"dividing_value-{_TOWARD_H1}*mirror_distance",
        "as far from c, on the other side",
        "mirror_h2",
    ),
    *(
        Step(
            f"Likelihood of {each}",
            f"NORM.DIST(sample_mean,mirror_{each.lower()},standard_error,FALSE)",
            f"the height of {each}'s curve at the sample mean",
            f"height_{each.lower()}",
            styles.RATIO,
        )
        for each in ("H1", "H2")
    ),
    Step(
        "LR*, by hand",
        "height_h1/height_h2",
        "likelihood of H1 ÷ likelihood of H2",
        "lrstar_by_hand",
        BOLD_RATIO,
    ),
    called("LR*, in one step", f"LRSTAR({DATA})", "", "lrstar_in_one_step", BOLD_RATIO),
)


def draw(book: Book) -> Page:
    page = Page(book, "Mirror image", [2, 20, 12, 40, 58])
    page.head(
        "LR* sets the sample mean against its mirror image",
        "H1 and its rival, H2, say only on which side of c the mean lies. "
        "The data come from the sheet Your study.",
    )
    steps.prompt(page, page.across(4), HAS_STUDY, "Fill in the study on the sheet Your study.")
    steps.write(page, 5, HAS_STUDY, _STEPS)
    page.put(
        page.across(13),
        "One curve is always centred on the sample mean, so that side gets the greatest height "
        "there is. The data chose both hypotheses, which is why LR* is far bolder than a ratio of "
        "two that were fixed beforehand. Quote the p-value beside it.",
        styles.FINDING,
        height=40,
    )
    return page


def draw_picture(points: Page, shown_on: Page) -> None:
    h1, h2 = Hypothesis("H1", "mirror_h1"), Hypothesis("H2", "mirror_h2")
    chart = charts.two_heights(points, HAS_STUDY, h1, h2)
    points.row("G8", ["c", "Line"], styles.NUMBER_HEADING)
    for row, end in ((9, "=H5"), (10, "=H6")):
        points.row(f"G{row}", [once(HAS_STUDY, "dividing_value"), end], styles.THREE_PLACES)
    look.add_line(
        chart, "The mirror, c", points.series("G9:G10"), points.series("H9:H10"), look.GREY
    )
    chart.set_x_axis(look.axis("Sample mean", num_format="General", crossing="min"))
    look.finish(chart, "LR* is the height of H1's curve over the height of H2's", 955, 320)
    shown_on.place("B14", chart, "Two densities, mirror images in c, marked at the sample mean")
