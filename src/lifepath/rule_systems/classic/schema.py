"""The shape of Classic's tables."""

from typing import Annotated, Literal

from msgspec import Meta

from lifepath.rule_systems.common.schema import Automatic, Throw
from lifepath.tables.schema import BookSections, Credits, Small, Span, Strict

Special = Literal[
    "survival_rises_by_term",
    "never_retires",
    "held_on_failure",
    "rank_follows_soc",
    "medical_titles",
    "no_guns",
    "bows",
]


class Career(Strict, kw_only=True):
    book: str = "House rules"  # "Book 1" and "Supplement 4" each have rules of their own
    aliases: list[str] = []
    start_age: Annotated[int, Meta(ge=10, le=18)] = 18
    requires: str = ""
    enlistment: Throw | None = None  # without one, entry is automatic
    survival: Throw
    commission: Throw | None = None
    promotion: Throw | None = None
    reenlistment: Small
    skills_a_term: Annotated[int, Meta(ge=0, le=6)] = 1
    ranks: list[str] = []
    automatic: list[Automatic] = []
    skills: dict[str, list[str]]
    edu8_skills: list[str] = []
    benefits: list[str]
    cash: list[Credits]
    pension: bool = True
    special: list[Special] = []


class Loss(Strict):
    save: Small
    lose: Small


class AgeBand(Span, kw_only=True):
    throws: dict[Literal["STR", "DEX", "END", "INT", "EDU", "SOC"], Loss]


class Pension(Strict):
    terms: Small
    pay: Credits
    each_further_term: Credits


class Sections(BookSections):
    careers: dict[str, Career]
    draft: list[str]
    aging: list[AgeBand]
    pension: Pension
