"""What the 2D6 systems share: one vocabulary, and the kit that their rules are built from."""

from lifepath.tables.books import Book

VOCABULARY = Book("vocabulary", __name__)
