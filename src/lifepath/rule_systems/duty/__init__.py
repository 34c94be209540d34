"""Serving characters, in any system: who is to be met, at what age, and what they carry."""

from lifepath.tables.books import Book

DUTY = Book("duty", __name__)
