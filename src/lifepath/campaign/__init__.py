"""A referee's campaign in one SQLite file: the roster, the clock, and standing with the law."""
