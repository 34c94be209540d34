"""Who takes each part: someone from the party's past where they fit, and otherwise someone new."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from lifepath.characters.amendments import amend
from lifepath.engine.data.character import Character
from lifepath.engine.data.history import Posted
from lifepath.missions.blanks import surname
from lifepath.missions.fees import spare
from lifepath.missions.plot import Figure
from lifepath.missions.reasons import reason_for
from lifepath.missions.schema import PATRON, Part, Sections, Situation, Stance
from lifepath.roles.making import Maker
from lifepath.roles.reading import Description
from lifepath.tables.books import Pack
from lifepath.worlds.sector import World

# How well a part suits an old face: by its side, for a friend and for a foe; and for their trade.
_SUITS = {True: {"friend": 3, "suspect": 1}, False: {"foe": 3, "suspect": 2}}
_OWN_TRADE = 4
LEEWAY = 1  # of SOC, beyond that of a part's roles
OF_THE_LAW = "law"  # the circle of the catalogue
ALIKE = 3  # letters
TRIES = 6


def world_of(name: str, part: Part, here: World, there: World) -> World | None:
    """Where the part's person lives. None is offworld."""
    at = part.at or ("here" if name == PATRON else "there")
    return {"here": here, "there": there}.get(at)


class Casting:
    """The people of one batch of missions, who share no name."""

    def __init__(self, book: Sections, packs: Sequence[Pack], names: Sequence[str]) -> None:
        self.book, self.maker = book, Maker(packs)
        self.purses = self.maker.book.purses
        self._read: dict[str, Description] = {}
        self.maker.reserve(*names)

    def _asked(self, part: Part) -> list[Description]:
        for words in part.roles:
            if words not in self._read:
                self._read[words] = self.maker.read(words)
        return [self._read[words] for words in part.roles]

    def _found(self, part: Part, world: World | None) -> list[Description]:
        label = world.label if world else ""
        return [each for each in self._asked(part) if self.maker.found_on(each, label)]

    def can_fill(self, situation: Situation, here: World, there: World) -> bool:
        parts = situation.parts.items()
        return all(self._found(part, world_of(name, part, here, there)) for name, part in parts)

    def is_own_trade(self, part: Part, person: Character) -> bool:
        trade = person.work.name if person.work else ""
        return any(trade in each.roles and not each.qualities for each in self._asked(part))

    def _would_pass(self, part: Part, person: Character) -> bool:
        """In an open part: they are of much the standing and means of its roles, and no officer
        of the law, whose presence would be a story of its own."""
        known = self.maker.book.roles
        roles = [known[name] for each in self._asked(part) for name in each.roles]
        own = known.get(person.work.name) if person.work else None
        low, high = min(each.standing[0] for each in roles), max(each.standing[1] for each in roles)
        poorest = min(self.purses[each.wealth].least for each in roles)
        return (
            low - LEEWAY <= person.characteristics.get("SOC", low) <= high + LEEWAY
            and person.cash >= poorest // 4
            and not (own and own.circle == OF_THE_LAW)
        )

    def _can_pay(self, situation: Situation, patron: Character) -> bool:
        fees = self.book.fees
        enough = patron.cash >= self.purses[situation.means].least
        return bool(situation.funds) or (enough and spare(patron, fees) >= fees.least)

    def parts_for(self, situation: Situation, face: Figure) -> dict[str, int]:
        """Those that an old face could take, each with how well it suits them."""
        person, suited = face.person, {}
        for name, part in situation.parts.items():
            suits = _SUITS[face.is_friendly].get(part.side, 0)
            if (
                not suits
                or part.hidden
                or (name == PATRON and not self._can_pay(situation, person))
            ):
                continue
            official = name == PATRON and situation.funds
            if self.is_own_trade(part, person):
                suited[name] = suits * _OWN_TRADE
            elif part.open and not official and self._would_pass(part, person):
                suited[name] = suits
        return suited

    def _of_means(self, asked: Description, situation: Situation) -> Description:
        """A patron who pays from their own purse has enough in it."""
        qualities, roles = self.maker.book.qualities, self.maker.book.roles
        purses = [name for name in asked.qualities if qualities[name].kind == "wealth"]
        least = min(
            self.purses[name].least for name in purses or [roles[r].wealth for r in asked.roles]
        )
        if situation.funds or least >= self.purses[situation.means].least:
            return asked
        others = [name for name in asked.qualities if name not in purses]
        return replace(asked, qualities=[*others, situation.means])

    def _newcomers(
        self, asked: Description, world: World | None, dice: Random
    ) -> Iterator[Character]:
        for _ in range(TRIES):
            yield self.maker.make(asked, world.label if world else "", dice.getrandbits(32))

    def cast(
        self,
        situation: Situation,
        here: World,
        there: World,
        taken: dict[str, Figure],
        dice: Random,
    ) -> dict[str, Figure]:
        """Everybody, the patron first. Some parts are `taken` already."""
        figures, used = {}, set[str]()
        for name in sorted(situation.parts, key=lambda name: name != PATRON):
            if name in taken:
                figures[name] = taken[name]
                continue
            part = situation.parts[name]
            world = world_of(name, part, here, there)
            asked = dice.choice(self._found(part, world))
            stance: Stance = "patron" if name == PATRON else part.side
            if name == PATRON:
                asked = self._of_means(asked, situation)
            # A mission is told in surnames, so none should begin like another.
            heard = {surname(each.person)[:ALIKE] for each in (figures | taken).values()}
            for person in self._newcomers(asked, world, dice):
                able = name != PATRON or self._can_pay(situation, person)
                if able and surname(person)[:ALIKE] not in heard:
                    break
            if part.side == "victim":
                dead = replace(person, alive=False, fate="dead")
                person = amend(person, dead, Posted(text="Died before the mission began."))
            figures[name] = Figure(person, reason_for(person, stance, self.book, used, dice))
        new = [each.person for each in figures.values() if each.tie is None]
        self.maker.seat(new)
        return figures | taken
