"""The butterfly exercise: the student's copy, and the key."""

from lrstar_templates.book import Book
from lrstar_templates.butterfly import decision_map, densities, exercise, solution, wingspans


def draw(book: Book, key: bool) -> None:
    first, marking = exercise.draw(book, key)
    solution.draw(book)
    wingspans.draw(book)
    decision_map.draw(book)
    densities.draw(book, first, exercise.CHART_AT)
    marking.draw()
