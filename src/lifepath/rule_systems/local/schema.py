"""The shape of the table of what exists where."""

from typing import Annotated, Literal

from msgspec import Meta

from lifepath.tables.schema import BookSections, Small, Strict

Digit = Literal["size", "atmosphere", "hydrographics", "population", "government", "law", "tech"]


class Need(Strict):
    least: dict[Digit, Small] = {}
    most: dict[Digit, Small] = {}
    starport: bool = False


Needs = Annotated[list[Need], Meta(min_length=1)]  # any one will do


class Sections(BookSections):
    otherwise: list[str]
    careers: dict[str, Needs]
    vehicles: dict[str, Needs]
    weapons: dict[str, Needs]
