"""Law encounters, arrest, trial and punishment."""

from lifepath.tables.books import Book

JUSTICE = Book("justice", __name__)
