"""The shape of the Sappers' tables."""

from typing import Annotated, Literal

from msgspec import Meta

from lifepath.rule_systems.common.schema import Throw
from lifepath.tables.schema import BookSections, Credits, Small, Strict

Rolls = Annotated[int, Meta(ge=0, le=6)]


class Rank(Strict):
    title: Annotated[str, Meta(min_length=1)]
    skills: list[str] = []  # "Leader-1", "Medical or Demolitions"


class Branch(Strict, kw_only=True):
    aliases: list[str] = []
    first_term_skills: Rolls
    skills_a_term: Rolls
    personal_development: list[str]
    service_skills: list[str]
    advanced_training: list[str]
    advanced_education: list[str]
    benefits: list[str]
    cash: list[Credits]


class Corps(Branch, kw_only=True):
    promotion: Throw
    ranks: Annotated[list[Rank], Meta(min_length=1)]  # from rank 0


class Prior(Branch, kw_only=True):
    automatic: list[str] = []


class Loss(Strict):
    on: Small  # this or more costs the points
    lose: Small


Term = Literal["1", "2", "3", "4", "5", "6", "7", "8", "9", "10"]


class Sections(BookSections):
    careers: dict[Literal["IRRC"], Corps]
    prior: dict[str, Prior]
    prior_table: Annotated[list[str], Meta(min_length=6, max_length=6)]
    aging: dict[Term, dict[Literal["STR", "DEX", "END", "INT", "EDU", "SOC"], Loss]]
    pension: dict[Term, Credits]
