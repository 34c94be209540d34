"""The shape of the situations, and of what they share. `common.toml` explains each key."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from lifepath.rule_systems.local.schema import Need
from lifepath.tables.schema import BookSections, Credits, Small, Strict

Kind = Literal["errand", "case", "heist", "rescue"]
KINDS: tuple[Kind, ...] = get_args(Kind)
Side = Literal["friend", "foe", "suspect", "victim"]
Stance = Literal["patron", "friend", "foe", "suspect", "victim"]
Pay = Literal["full", "half", "nothing", "double"]
Aspect = Literal["air", "law", "trade", "starport", "zone", "tech"]
PATRON = "patron"
TRUTHS = 6
LEADS = 3

Some = Annotated[list[str], Meta(min_length=1)]
Counts = Annotated[list[Annotated[int, Meta(ge=1, le=10**9)]], Meta(min_length=2, max_length=2)]
Share = Annotated[float, Meta(ge=0, le=1)]
Line = Annotated[str, Meta(min_length=1, max_length=300)]
Paragraph = Annotated[str, Meta(min_length=1, max_length=1200)]


class Mark(Need):
    """One way for a world to meet a need. Of each list or string, any one item will do."""

    codes: list[str] = []
    starports: str = ""
    zone: Literal["", "amber", "red"] = ""
    bases: str = ""
    gas_giant: bool = False
    belt: bool = False


Marks = Annotated[list[Mark], Meta(min_length=1)]


class Pick(Strict):
    text: Line
    needs: list[str] = []


Picks = Annotated[list[Line | Pick], Meta(min_length=1)]


class Part(Strict):
    roles: Some
    about: Annotated[str, Meta(max_length=300)] = ""
    side: Side = "friend"
    at: Literal["", "here", "there", "offworld"] = ""
    open: bool = False
    hidden: bool = False


class Approach(Strict):
    skill: str
    text: Line


class Truth(Strict):
    text: Paragraph
    clues: list[Line] = []
    culprit: str = ""
    crime: str = ""
    charge: str = ""
    pays: Pay = "full"
    friends: list[str] = []
    enemies: list[str] = []


class Wreck(Strict):
    hazard: Line
    hours: Counts
    lives: Counts
    salvage: Counts
    choice: Line


class Situation(Strict):
    kind: Kind
    titles: Some
    brief: Paragraph
    parts: Annotated[dict[str, Part], Meta(min_length=2, max_length=6)]
    leads: Annotated[list[Approach], Meta(min_length=LEADS, max_length=LEADS)]
    truths: Annotated[list[Truth], Meta(min_length=TRUTHS, max_length=TRUTHS)]
    crime: str
    crime_if: str = ""
    banned_at: Small = 0
    where: Literal["here", "away", "either"] = "either"
    needs: list[str] = []
    needs_here: list[str] = []
    days: Annotated[int, Meta(ge=1, le=60)] = 4
    risk: Annotated[int, Meta(ge=1, le=4)] = 2
    means: str = "comfortable"
    funds: str = ""
    skills: list[str] = []
    gear: list[str] = []
    picks: dict[str, Picks] = {}
    wreck: Wreck | None = None

    def is_tolerated_at(self, law: int | None) -> bool:
        """Whether it is a crime only at a higher law level."""
        return law is not None and law < self.banned_at

    def is_lawful_at(self, law: int | None) -> bool:
        """Whether the job can be done as asked with no crime."""
        return self.is_tolerated_at(law) or bool(self.crime_if and not self.banned_at)

    def wordings(self, *, secret: bool = True) -> list[str]:
        """All that has blanks to fill, or only what the players may read."""
        said = [*self.titles, self.brief, self.crime_if, self.funds, *self.gear]
        said += [lead.text for lead in self.leads]
        said += [part.about for part in self.parts.values() if secret or not part.hidden]
        said += [self.wreck.hazard, self.wreck.choice] if self.wreck else []
        truths = self.truths if secret else []
        return said + [text for truth in truths for text in (truth.text, *truth.clues)]


class Condition(Strict):
    aspect: Aspect
    met: Marks
    says: dict[Literal["any", "errand", "case", "heist", "rescue"], Some]
    gear: str = ""
    risk: Small = 0


class Fees(Strict):
    daily: Annotated[list[Credits], Meta(min_length=4, max_length=4)]
    by_purse: dict[str, Annotated[float, Meta(ge=0, le=100)]]
    least: Credits
    capital: Annotated[int, Meta(ge=1, le=100)]
    travel: Share
    most_of_purse: Share
    advance: Share
    salvage_share: Share


class Sections(BookSections):
    situations: dict[str, Situation]
    needs: dict[str, Marks]
    picks: dict[str, Picks]
    conditions: dict[str, Condition]
    reasons: dict[str, dict[Stance, Some]]
    fees: Fees
