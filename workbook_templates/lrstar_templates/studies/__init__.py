"""A table of one's own studies. Its sheets only lay out what three functions return."""

from lrstar_templates.book import Book
from lrstar_templates.page import Page
from lrstar_templates.studies import calculation, forest, overview, pasting, summary, tables


def draw(book: Book) -> None:
    book.calculate_on_opening()
    first = Page(book, "Overview", overview.WIDTHS)
    pasting.draw(book)
    in_words = Page(book, "Summary", summary.WIDTHS, landscape=False)
    chart = Page(book, "Chart", [forest.WIDTH], landscape=False)
    listings = [(Page(book, each.title, each.widths), each) for each in tables.LISTINGS]
    hidden = Page(book, "Calculation", [12])
    hidden.sheet.hide()
    # Filled in the order of calculation, so that the stored values settle in few passes.
    overview.draw_settings(first)
    calculation.draw(hidden)
    overview.draw_result(first, hidden)
    summary.draw(in_words, hidden)
    forest.draw(chart, hidden)
    for page, listing in listings:
        tables.draw(page, listing)
