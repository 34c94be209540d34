"""Tables laid out for reading."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from lifepath.engine.entries import Table


class Page(Struct):
    """A table as `lifepath rules`, the docs and the web page show it."""

    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""
    group: str = ""  # the career, school or world that it belongs to
    tables: dict[str, int] = {}  # the id of each table that it holds, and the column of its rows


def side_by_side(title: str, tables: Sequence[Table[Any]], group: str = "") -> Page:
    """Tables thrown with the same dice, as the columns of one page."""
    first = tables[0]
    rows = [
        [str(first.low + row), *(t.rows[row].name if row < len(t.rows) else "" for t in tables)]
        for row in range(max(len(table.rows) for table in tables))
    ]
    dice = f"{first.dice}D" if first.sides == 6 else f"{first.dice}d{first.sides}"
    held = {table.id(): column for column, table in enumerate(tables, 1)}
    return Page(title, [dice, *(table.name for table in tables)], rows, "", group, held)
