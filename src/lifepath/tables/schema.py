"""Shapes that several books' tables share."""

import re
from typing import Annotated, ClassVar

from msgspec import Meta, Struct

Small = Annotated[int, Meta(ge=0, le=100)]
Modifier = Annotated[int, Meta(ge=-100, le=100)]
Credits = Annotated[int, Meta(ge=0, le=10**12)]


class Strict(Struct, forbid_unknown_fields=True, kw_only=True):
    """The base of every schema: an unknown key is a fault."""


Name = Annotated[str, Meta(min_length=1, max_length=40, pattern=r"\S")]


class NameLists(Strict, kw_only=True):
    """What a race is called, where it has names of its own."""

    female: Annotated[list[Name], Meta(min_length=1)]
    male: Annotated[list[Name], Meta(min_length=1)]
    family: list[Name] = []


class BookSections(Strict):
    """The base of a book's `Sections`, which has a field for each section."""

    # By section, the (book, section) in which a renamed copy of an entry needs its namesake.
    companions: ClassVar[dict[str, tuple[str, str]]] = {}


class Span(Strict, kw_only=True):
    """A row that covers several totals. Leave `min` or `max` out for "or less", "or more"."""

    min: Modifier | None = None
    max: Modifier | None = None


def split_level(text: str) -> tuple[str, int]:
    """The name and level of "Pilot-2". Without a level it is 1."""
    match = re.fullmatch(r"(.+)-(\d{1,2})", text.strip())
    return (match[1], int(match[2])) if match else (text, 1)
