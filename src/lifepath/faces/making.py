"""Choosing the phrases that suit a sheet."""

import re
from functools import cache
from math import gcd
from pathlib import Path
from sys import intern
from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from lifepath import faces
from lifepath.engine.data.character import Character, Face
from lifepath.faces.seats import key, seat_of, seed_key
from lifepath.faces.surroundings import surroundings
from lifepath.faces.traits import TELLING, traits_of
from lifepath.shipped import read_toml

_UNSEEN: Final = {"enemy"}  # where no throw made one, a manner must not tell the players of it


@cache
def phrases(part: str) -> dict[str, dict[str, list[str]]]:
    """The file of a look, manner or motive: by section, its lists under their headings."""
    book = read_toml(Path(faces.__path__[0], f"{part}.toml"))
    return {
        section: {heading: re.split(r"\n| \| ", text.strip()) for heading, text in lists.items()}
        for section, lists in book.items()
    }


@final
class _Deck:
    """A list, with the traits that it needs and those that bar it."""

    def __init__(self, heading: str, lines: list[str]) -> None:
        words = set(heading.split()) - {"any"}
        needs = {word for word in words if word[0] != "-"}
        self.needs = [intern(word) for word in needs]
        self.barred = [intern(word[1:]) for word in words - needs]
        marked = [line.partition("{?") for line in lines]
        self.lines = [line for line, _, _ in marked]
        self.asks = [asked.removesuffix("}") for _, _, asked in marked]  # of the world
        self.weight: i64 = len(lines) * (
            4 if needs & TELLING else 2 if needs - {"human", "whole"} else 1
        )
        self._shuffled = (-1, 0, 0)  # for the latest seed

    def suits(self, traits: set[str]) -> bool:
        for trait in self.needs:
            if trait not in traits:
                return False
        for trait in self.barred:
            if trait in traits:
                return False
        return True

    def deal(self, seed: int, index: int, has: dict[str, bool]) -> str:
        """A seed has a start in the list, and a stride that visits all of it."""
        size = len(self.lines)
        latest, start, stride = self._shuffled
        if seed != latest:
            stride, start = divmod(key(seed, self.lines[0]), size)
            while gcd(stride, size) != 1:
                stride += 1
            stride %= size
            self._shuffled = (seed, start, stride)
        at = (start + index * stride) % size
        for _passed in range(size):
            if not self.asks[at] or has[self.asks[at]]:
                break
            at = (at + 1) % size
        return self.lines[at]


@cache
def _decks(part: str) -> dict[str, list[_Deck]]:
    return {
        section: [_Deck(heading, lines) for heading, lines in lists.items()]
        for section, lists in phrases(part).items()
    }


@final
class _Dealer:
    """Deals each list like a deck, by the life's index, so that neighbours seldom match."""

    def __init__(self, character: Character, further: int, dress: str) -> None:
        self.traits = traits_of(character)
        self.dress = dress if "human" in self.traits else ""
        self.has = surroundings(character).has
        self.index = (character.index or 0) + further
        self.seed = seed_key(character)
        self.draws = Random(key("face", self.seed, self.index))

    def part(self, name: str) -> str:
        return self._phrase(_decks(name), name)

    def _phrase(self, part: dict[str, list[_Deck]], section: str) -> str:
        if section == "dress" and self.dress:
            return self.dress
        suited = [deck for deck in part[section] if deck.suits(self.traits)]
        total: i64 = 0
        for deck in suited:
            total += deck.weight
        place = self.draws.randrange(total)
        for deck in suited:
            place -= deck.weight
            if place < 0:
                return self._filled(part, deck.deal(self.seed, self.index, self.has))
        raise AssertionError

    def _filled(self, part: dict[str, list[_Deck]], line: str) -> str:
        if "{" not in line:
            return line
        pieces = line.split("{")
        for at in range(1, len(pieces)):
            section, _, rest = pieces[at].partition("}")
            pieces[at] = self._phrase(part, section) + rest
        return "".join(pieces)

    def mark(self, injuries: list[str]) -> str:
        """What shows of an injury: the first kind that the sheet names, or else any."""
        marks = phrases("look")["mark"]
        named = [kind for kind in marks if any(kind in injury for injury in injuries)]
        return _Deck("", marks[next(iter(named), "unnamed")]).deal(self.seed, self.index, self.has)


def face_of(character: Character) -> Face:
    """The character's own face, or else the one that suits the sheet. It is project-made."""
    return character.face or dealt_face(character)


def dealt_face(character: Character, further: int = 0, dress: str = "") -> Face:
    """The face that suits the sheet, or another from `further` down each list.

    A human wears the `dress`, if one is given.
    """
    dealer = _Dealer(character, further, dress)
    look = dealer.part("look")
    if "hurt" in dealer.traits:
        look += " " + dealer.mark(character.particulars.get("injury", []))
    unseen = dealer.traits & _UNSEEN if character.seed is None else set()
    dealer.traits -= unseen
    manner = dealer.part("manner")
    dealer.traits |= unseen
    return Face(look, manner, dealer.part("motive"), seat=seat_of(character))
