"""The shape of the shared vocabulary, and of the cells that 2D6 careers have in common."""

from typing import Annotated

from msgspec import Meta

from lifepath.tables.schema import BookSections, Modifier, Small, Strict

Line = Annotated[str, Meta(min_length=1, max_length=120)]


class Cascade(Strict):
    members: list[str]
    usual: list[str] = []  # what the sensible player picks from; by default, any
    aliases: list[str] = []


class Benefit(Strict):
    aliases: list[str] = []
    unique: bool = False  # a repeat is wasted
    ship: bool = False
    weapon_from: list[str] = []  # cascades


class Weapon(Strict):
    tech: Small
    banned_at: Small  # law level
    gun: bool = False


class Sections(BookSections):
    skills: dict[str, list[str]]  # name: aliases
    cascades: dict[str, Cascade]
    benefits: dict[str, Benefit]
    weapons: dict[str, Weapon]
    meanings: dict[str, Line] = {}  # a pack's; the rest are in each book's meanings.toml


class Throw(Strict):
    target: Small
    dms: dict[str, Modifier] = {}  # {"INT 8+": 1, "SOC 7-": 2}


class Automatic(Strict):
    rank: Small  # 0 is on joining
    gain: str  # "Pilot-1", "Gun Combat-0", "+1 SOC"
