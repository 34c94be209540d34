"""Missions: something to do, made of real people and worlds. All of it is project-made."""

from lifepath.tables.books import Book

MISSIONS = Book("missions", __name__)
