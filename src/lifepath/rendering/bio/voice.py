"""Choosing and filling wordings for one person, the same way each time."""

from math import gcd
from typing import Final, final
from zlib import crc32

from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.names import called
from lifepath.faces.seats import PLACES, seat_of
from lifepath.faces.surroundings import surroundings
from lifepath.rendering.bio.english import pronouns
from lifepath.rendering.bio.wording import Wording, naming, singular, wording_of
from lifepath.rendering.phrasebook import phrasebook
from lifepath.rule_systems.system import books_lived

Blanks = dict[str, str | bool | None]  # words, or whether a condition holds

_NONE: Final[Blanks] = {}
_MIX: Final = 1_103_515_245


def _hashed(topic: str, start: int) -> int:
    """A checksum alone would keep its low bits in step from one start to the next."""
    checksum: i64 = crc32(topic.encode(), start)
    return (checksum ^ checksum >> 15) * _MIX >> 24


def _stride(size: int) -> int:
    """A step that visits all of a list, and lands far from the neighbours' places."""
    stride = size // 2 + 1
    while gcd(stride, size) != 1:
        stride += 1
    return stride


_STRIDES: Final = [_stride(size) for size in range(32)]


@final
class Voice:
    """Each choice is a hash of the seat and the topic, so an amendment rewords nothing else."""

    def __init__(self, character: Character) -> None:
        self.books = books_lived(character)
        self.book = phrasebook(self.books)
        self.world = surroundings(character)
        # Neither the seed nor the name: a players' copy keeps its colour.
        seat = seat_of(character)
        self.spare = seat < 0  # others at the table have had all the colour
        self._life = crc32(
            f"{sorted(character.initial.items())} {len(character.events)} {seat}".encode()
        )
        table, self._place = divmod(abs(seat), PLACES)
        self._table = table % 2**32 if seat else self._life
        self._used: set[str] = set()
        self._singular: dict[str, str] = {}  # a piece that follows "they", as it follows a name
        self.stock: list[str] = []  # the anecdotes and the like, which no companion should share
        self.latest = ""  # the wording of the last clause
        self.known: Blanks = {
            "name": character.name,
            "first": called(character.name),
            "alive": character.alive,
        }
        self.known.update(pronouns(character.gender))
        self.known.update(self.world.has)
        for lacking in self.book.lacks.get(character.homeworld or "", ()):
            self.known[lacking] = False
        self.known["He"] = str(self.known["he"]).capitalize()
        self.known["singular"] = self.known["he"] != "they"
        # The subject of a quoted deed, whose verbs are singular.
        self.known["one"] = self.known["he"] if self.known["singular"] else self.known["first"]

    def draw(self, topic: str, sides: int) -> int:
        return _hashed(topic, self._life) % sides

    def _fits(self, wording: Wording, blanks: Blanks) -> bool:
        for blank in wording.needs:
            if not (blanks[blank] if blank in blanks else self.known.get(blank)):
                return False
        return True

    def pick(self, topic: str, wordings: list[str], blanks: Blanks, stock: bool = False) -> str:
        """One of the wordings that can be filled, or else nothing. The next seat gets the next.

        One that has been used comes again only if it must, and never if it is `stock`.
        """
        size, chosen = len(wordings), ""
        cut = _hashed(topic, self._table) + self._place if size > 1 else 0
        stride = _STRIDES[size] if size < len(_STRIDES) else _stride(size)
        for step in range(size):
            text = wordings[(cut + step * stride) % size]
            if self._fits(wording_of(text), blanks):
                chosen = text
                if text not in self._used:
                    break
        if not chosen or (stock and chosen in self._used):
            return ""
        self._used.add(chosen)
        if stock:
            self.stock.append(chosen)
        if "[" not in chosen:
            return chosen
        parts = wording_of(chosen).choices.copy()
        for at in range(1, len(parts), 2):
            choices = parts[at][1:-1].split("|")
            parts[at] = choices[self.draw(f"{topic} choice {at}", len(choices))]
        return "".join(parts)

    def fill(self, text: str, blanks: Blanks) -> str:
        if "{" not in text:
            return text
        parts = wording_of(text).parts.copy()
        for at in range(1, len(parts), 2):
            blank = parts[at]
            if blank[0] == "!":
                words = str(blanks[blank[1:]])
                parts[at] = self._singular.get(words, words)
            else:
                value = blanks.get(blank) or self.known.get(blank)  # None for "?condition"
                parts[at] = value if isinstance(value, str) else ""
        return "".join(parts)

    def _piece(self, text: str, blanks: Blanks) -> str:
        words = self.fill(text, blanks)
        if not self.known["singular"]:
            self._singular[words] = self.fill(singular(text), blanks)
        return words

    def part(self, topic: str, wordings: list[str] | None = None, blanks: Blanks = _NONE) -> str:
        """A piece of a clause, by default from the phrasebook's parts."""
        wordings = self.book.parts.get(topic) if wordings is None else wordings
        return self._piece(self.pick(topic, wordings, blanks), blanks) if wordings else ""

    def colour(self, topic: str, wordings: list[str], blanks: Blanks = _NONE) -> str:
        """A piece of a trade's stock. A seat below zero has none, as others have had it all."""
        return "" if self.spare else self._piece(self.pick(topic, wordings, blanks, True), blanks)

    def clause(self, topic: str, wordings: list[str], blanks: Blanks, name: str = "") -> str:
        """`name` is the blank, "name" or "first", that stands for one pronoun."""
        text = self.pick(topic, wordings, blanks)
        self.latest = naming(text, name) if name and self.known["first"] else text
        return self.fill(self.latest, blanks)
