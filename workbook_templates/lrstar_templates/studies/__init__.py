"""A table of one's own studies: each one's evidence, the pooled evidence and a chart."""

from lrstar_templates.book import Book
from lrstar_templates.studies import calculation, overview, tables


def draw(book: Book) -> None:
    book.calculate_on_opening()
    first = overview.draw(book)
    tables.draw_paste_area(book)
    tables.draw_results(book)
    calculation.draw(book, first, overview.CHART_AT)
