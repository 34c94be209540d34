"""The shape of the justice tables."""

from typing import Annotated, Literal

from msgspec import Meta

from lifepath.tables.schema import BookSections, Modifier, Small, Span, Strict

Line = Literal["theft", "murder", "disorder"]
Unit = Literal["days", "weeks", "months", "years"]
Dice = Annotated[int, Meta(ge=0, le=20)]
Price = Annotated[int, Meta(ge=1, le=10**9)]
Title = Annotated[str, Meta(min_length=1)]


class Presence(Span, kw_only=True):
    result: Literal["none", "passive", "stopped"]


class Reaction(Span, kw_only=True):
    result: Literal["shakedown", "patdown", "questioned", "waved_on"]


class Verdict(Span, kw_only=True):
    result: Literal["harsh", "lenient", "exonerated"]


class Waiting(Span, kw_only=True):
    result: Literal["held", "released", "trial"]


class Kit(Strict, kw_only=True):
    tech: Small  # the lowest tech level that has it
    weapons: Annotated[list[str], Meta(min_length=1)]
    armour: str = ""
    guns: bool = False
    radio: bool = False


class Crime(Strict, kw_only=True):
    title: str = ""
    dm: Annotated[int, Meta(ge=-20, le=20)]
    line: Line = "theft"
    aliases: list[str] = []


class Patron(Strict, kw_only=True):
    row: Annotated[int, Meta(ge=1, le=6)]
    aliases: list[str] = []
    like: list[str] = []  # other patrons of the same status


class Punishment(Strict, kw_only=True):
    """`dice` throws the term in `unit`s, or the fine in multiples of `credits`."""

    kind: Literal["prison", "labour", "fine", "death", "exile", "other", "choice"]
    text: str = ""
    dice: Dice = 0
    multiplied: bool = False  # two dice, one times the other
    unit: Unit = "years"  # for a fine, that of the work that clears an unpaid one
    credits: Price = 1
    banished_dice: Dice = 0  # months
    banished_for_good: bool = False
    work_dice: Annotated[int, Meta(ge=1, le=20)] = 1
    indenture: bool = False
    choices: list[str] = []  # named punishments; the first is the automatic answer


Sentences = dict[Literal["any", "theft", "murder", "disorder"], Punishment]


class Court(Strict, kw_only=True):
    title: Title
    formal: bool = False
    defence: bool = False
    status: bool = False
    repentance: bool = False
    monastery: bool = False
    harsh: Sentences = {}
    lenient: Sentences = {}
    waits_for: str = ""  # a bureaucracy: the court that tries the case in the end
    with_patron: str = ""  # a dictator: the court for those who have a patron
    summary: Punishment | None = None  # and the fate of those who have none


class Government(Strict, kw_only=True):
    name: Title
    courts: Annotated[list[str], Meta(max_length=6)] = []  # one, or six for a die to pick from
    rights: bool = False
    ruled_as: str = ""  # a captive world: the government to use if its ruler is unknown
    trial_dm: Modifier = 0
    divided: bool = False


class Prices(Strict, kw_only=True):
    shakedown: Price
    lawyer: Price


class Sections(BookSections, kw_only=True):
    presence: list[Presence]
    reaction: list[Reaction]
    verdict: list[Verdict]
    waiting: list[Waiting]
    prices: Prices
    kit: dict[str, Kit]
    crimes: dict[str, Crime]
    patrons: dict[str, Patron]
    punishments: dict[str, Punishment]
    courts: dict[str, Court]
    governments: dict[str, Government]
