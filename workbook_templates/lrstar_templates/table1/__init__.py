"""The paper's lessons: Table 1, one's own study, and how LR* is made and behaves."""

from lrstar_templates import charts
from lrstar_templates.book import Book
from lrstar_templates.table1 import growth, mirror, misleading, own_study, table
from lrstar_templates.table1.table import PRINTED

__all__ = ["PRINTED", "draw"]


def draw(book: Book) -> None:
    first = table.draw(book)
    own_study.draw(book)
    mirrored = mirror.draw(book)
    growth.draw(book)
    misleading.draw(book)
    points = charts.hidden_page(book)
    table.draw_figure(points, first)
    mirror.draw_picture(points, mirrored)
