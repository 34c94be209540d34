"""Shapes that several books' tables share."""

import re
from collections.abc import Sequence
from typing import Annotated, TypeVar

from msgspec import Meta, Struct

from lifepath.rules.shelf import Place, Shelf

Small = Annotated[int, Meta(ge=0, le=100)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
Credits = Annotated[int, Meta(ge=0, le=10**12)]


class Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    """The base of every schema: an unknown key is a fault."""


class Span(Strict, kw_only=True):
    """A row that covers several totals. Leave `min` or `max` out for "or less", "or more"."""

    min: Modifier | None = None
    max: Modifier | None = None


S = TypeVar("S", bound=Span)


def spread(shelf: Shelf, place: Place, rows: Sequence[S], low: int, high: int) -> list[S]:
    """One row for each total from low to high. A gap or an overlap is a fault."""
    spread_out: list[S] = []
    for total in range(low, high + 1):
        covering = [
            row
            for row in rows
            if (row.min is None or row.min <= total) and (row.max is None or total <= row.max)
        ]
        if not covering:
            shelf.fault(place, f"no row covers a total of {total}. Widen a row or add one.")
        elif len(covering) > 1:
            shelf.fault(place, f"{len(covering)} rows cover a total of {total}. Narrow one.")
        spread_out += covering[:1]
    shelf.stop_on_faults()
    return spread_out


def split_level(text: str) -> tuple[str, int]:
    """The name and level of "Pilot-2". Without a level it is 1."""
    match = re.fullmatch(r"(.+)-(\d{1,2})", text.strip())
    return (match[1], int(match[2])) if match else (text, 1)
