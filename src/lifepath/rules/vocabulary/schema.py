"""The shape of the shared vocabulary."""

from lifepath.rules.schema import Small, Strict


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


class Book(Strict):
    skills: dict[str, list[str]]  # name: aliases
    cascades: dict[str, Cascade]
    benefits: dict[str, Benefit]
    weapons: dict[str, Weapon]
