"""The shape of the catalogue. `common.toml` explains each key."""

from typing import Annotated, Literal

from msgspec import Meta, field

from lifepath.rule_systems.local.schema import Needs
from lifepath.tables.schema import BookSections, Credits, Modifier, Small, Strict

Score = Literal["STR", "DEX", "END", "INT", "EDU"]
Rating = Annotated[int, Meta(ge=1, le=15)]
Range = Annotated[list[Rating], Meta(min_length=2, max_length=2)]
Ages = Annotated[list[Annotated[int, Meta(ge=18, le=99)]], Meta(min_length=2, max_length=2)]
Some = Annotated[list[str], Meta(min_length=1)]


class Life(Strict):
    careers: Some
    system: str = "classic"
    serving: bool = False
    assignment: str = ""
    want: list[str] = []
    rules: dict[str, str] = {}
    scores: dict[Score, Rating] = {}
    rolled: Ages = field(default_factory=lambda: [22, 30])


class Need(Strict):
    met: Needs
    lacking: str


class Arms(Strict):
    weapons: Some
    above_the_law: bool = False
    level: Small = 1


class Purse(Strict):
    least: Credits
    most: Credits


class Circle(Strict):
    covert: bool = False
    motives: list[str] = []
    sways: list[str] = []
    rackets: list[str] = []
    bribes: list[str] = []
    now: list[str] = []
    route: list[str] = []
    tales: list[str] = []
    favours: list[str] = []
    grudges: list[str] = []


class Role(Strict):
    now: Some
    route: Some
    like: list[str] = []
    near: list[str] = []
    by_gender: dict[str, str] = {}
    circle: str = "town"
    life: str = "working"
    needs: list[str] = []
    offworld_below: Small = 0
    ages: Ages = field(default_factory=lambda: [26, 54])
    standing: Range = field(default_factory=lambda: [4, 8])
    scores: dict[Score, Rating] = {}
    wealth: str = "modest"
    skills: list[str] = []
    arms: str = ""
    kit: list[str] = []
    caveat: str = ""
    peer: bool = False
    kin: bool = False
    untitled: bool = False
    covert: bool = False
    tales: list[str] = []
    motives: list[str] = []
    sways: list[str] = []
    favours: list[str] = []
    grudges: list[str] = []


class Dress(Strict):
    worn_by: Some
    looks: Some


class Group(Strict):
    roles: Some
    like: list[str] = []


class Field(Strict):
    posts: dict[str, str]  # the role that holds each
    like: list[str] = []


class Quality(Strict):
    kind: str
    like: list[str] = []
    implied_by: list[str] = []
    opposite: str = ""
    ages: Ages | None = None
    of_the_role: Literal["", "youngest", "oldest"] = ""
    standing: Range | None = None
    least: dict[Score, Rating] = {}
    most: dict[Score, Rating] = {}
    shift: dict[Score, Modifier] = {}
    levels: Modifier = 0
    names: str = ""
    caveat: str = ""
    look: str = ""
    manner: str = ""
    motives: list[str] = []
    sways: list[str] = []
    now: list[str] = []
    tales: list[str] = []


class Sections(BookSections):
    roles: dict[str, Role]
    groups: dict[str, Group]
    dress: dict[str, Dress]
    deeds: dict[str, str]
    posts: dict[str, Some]
    fields: dict[str, Field]
    endings: dict[str, Some]
    counts: dict[str, Annotated[int, Meta(ge=2, le=24)]]
    qualities: dict[str, Quality]
    skills: dict[str, Some]
    grammar: dict[str, Some]
    refused: dict[str, Some]
    circles: dict[str, Circle]
    lives: dict[str, Life]
    needs: dict[str, Need]
    arms: dict[str, Arms]
    purses: dict[str, Purse]
