"""The first sheet's chart. It is seen before Part 1 is answered, so it prints no height."""

from lrstar.files import look
from lrstar_templates import charts
from lrstar_templates.book import Book
from lrstar_templates.butterfly.solution import HAS_DATA
from lrstar_templates.charts import Hypothesis
from lrstar_templates.page import Page


def draw(book: Book, shown_on: Page, address: str) -> None:
    mimic, model = Hypothesis("Mimic, H1", "mean_h1"), Hypothesis("Model, H0", "mean_h0")
    chart = charts.two_heights(charts.hidden_page(book), HAS_DATA, mimic, model)
    chart.set_x_axis(look.axis("Mean wingspan of the sample", num_format="General", crossing="min"))
    look.finish(chart, "Where each species would put the sample mean", 478, 268)
    # Left to itself, the plot gives half of so small a chart to the legend.
    chart.set_plotarea({"layout": {"x": 0.12, "y": 0.15, "width": 0.84, "height": 0.5}})
    shown_on.place(
        address, chart, "The sampling densities under H1 and H0, marked at the observed mean"
    )
