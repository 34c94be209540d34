"""The shape of the tables. Packs are checked against it too."""

from typing import Literal

from lifepath.rule_systems.common.schema import Throw
from lifepath.tables.schema import BookSections, Credits, Small, Strict


class Career(Strict):
    survival: Throw
    promotion: Throw
    ranks: list[str]
    skills: list[str]
    benefits: list[str]
    cash: list[Credits]


class Loss(Strict):
    save: Small
    lose: Small


class Sections(BookSections):
    skills: dict[str, list[str]]
    aging: dict[Literal["STR", "DEX", "END", "INT", "EDU", "SOC", "LCK"], Loss]
    careers: dict[str, Career]
