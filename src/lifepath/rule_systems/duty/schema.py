"""The shape of the tables for serving characters."""

from typing import Annotated

from msgspec import Meta

from lifepath.tables.schema import BookSections, Credits, Small, Strict


class Gear(Strict):
    tech: Small = 0
    banned_at: Small | None = None  # law level
    skill: str = ""  # that it takes to use


class Kit(Strict):
    issue: list[list[str]]  # one thing from each list
    careers: list[str] = []
    assignments: list[str] = []
    above_the_law: bool = False
    tech: Small = 0  # the least at which the service is supplied, on any world
    savings: Credits = 300  # for each year served and each rank


class Band(Strict):
    min: Small
    max: Small
    weight: Annotated[int, Meta(ge=1, le=100)]  # of each age in it


class World(Strict):
    tech: Small
    law: Small


class Sections(BookSections):
    usual_world: World
    ages: dict[str, list[Band]]
    gear: dict[str, Gear]
    kits: dict[str, Kit]
