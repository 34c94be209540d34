"""A role's words, dealt so that nobody in a party or a batch has another's."""

from collections import Counter
from collections.abc import Collection, Sequence
from random import Random

from msgspec.structs import replace

from lifepath.engine.data.character import Face, Work
from lifepath.roles.schema import Quality, Role, Sections
from lifepath.text.english import a

CORRUPT = "corrupt"
EVERYONE = "everyone"  # the circle that every role falls back on


class Dealer:
    """One for each party or batch. Someone who is `alone` keeps all of the role's wordings."""

    def __init__(self, *, alone: bool = False) -> None:
        self.alone = alone
        self.dealt: Counter[str] = Counter()

    def one(self, dice: Random, *piles: Sequence[str]) -> str:
        """From the first pile that has any left. Once all are out, they go round again."""
        cards = [card for pile in piles for card in dice.sample(pile, len(pile))]
        card = min(cards, key=self.dealt.__getitem__, default="")
        self.dealt[card] += 1
        return card

    def _wordings(self, dice: Random, *piles: Sequence[str]) -> tuple[str, ...]:
        if self.alone:
            return tuple(next(filter(None, piles), ()))
        return tuple(filter(None, [self.one(dice, *piles)]))

    def dress(self, book: Sections, name: str, asked: dict[str, Quality], dice: Random) -> str:
        """What the work has them wear, unless they have left it or are richer or poorer than it."""
        if any(each.kind in ("work", "wealth") for each in asked.values()):
            return ""
        return self.one(dice, *(each.looks for each in book.dress.values() if name in each.worn_by))

    def work(
        self, book: Sections, name: str, asked: dict[str, Quality], dice: Random
    ) -> tuple[Work, str]:
        """The work, without its skills, and the motive."""
        role: Role = book.roles[name]
        circle, everyone = book.circles[role.circle], book.circles[EVERYONE]

        def piles(part: str, crooked: Sequence[str] = ()) -> list[Sequence[str]]:
            """What was asked for comes first. No role's price is offered to the honest."""
            wished = [line for each in asked.values() for line in getattr(each, part, ())]
            first = [crooked, wished] if CORRUPT in asked else [wished]
            return [*first, *(getattr(each, part) for each in (role, circle, everyone))]

        # Whoever has left the work does not do it now.
        now = [each.now for each in asked.values() if each.now] or piles("now")
        work = Work(
            name,
            now=tuple(each.replace("{role}", a(name)) for each in self._wordings(dice, *now)),
            route=self._wordings(dice, *piles("route")),
            tales=self._wordings(dice, *piles("tales")[-3:]),
            sway=self.one(dice, *piles("sways", circle.bribes)),
            qualities=tuple(asked),
            covert=role.covert or circle.covert,
        )
        return work, self.one(dice, *piles("motives", circle.rackets))


def as_asked(face: Face, asked: Collection[Quality]) -> Face:
    """With the look and manner that the words gave, if they gave any."""
    return replace(
        face,
        look=" ".join(each.look for each in asked if each.look) or face.look,
        manner=" ".join(each.manner for each in asked if each.manner) or face.manner,
    )
