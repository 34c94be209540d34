"""Choosing the phrases that suit a sheet."""

import re
import tomllib
from functools import cache, lru_cache
from hashlib import blake2b
from math import gcd
from pathlib import Path

from librt.random import Random

from lifepath.engine.data.character import Character, Face
from lifepath.faces.traits import TELLING, traits_of

_GAP = re.compile(r"\{(\w+)\}")
_KEPT = 4096


@cache
def phrases(part: str) -> dict[str, dict[str, list[str]]]:
    """The file of a look, manner or motive: by section, its lists under their headings."""
    book = tomllib.loads(Path(__file__).with_name(f"{part}.toml").read_text(encoding="utf-8"))
    return {
        section: {heading: re.split(r"\n| \| ", text.strip()) for heading, text in lists.items()}
        for section, lists in book.items()
    }


def _key(*parts: object) -> int:
    return int.from_bytes(blake2b(repr(parts).encode(), digest_size=7).digest())


@cache
def _lists(part: str, section: str) -> list[tuple[frozenset[str], frozenset[str], list[str]]]:
    """Each list, with the traits that it needs and those that bar it."""
    found = []
    for heading, lines in phrases(part)[section].items():
        words = set(heading.split()) - {"any"}
        barred = frozenset(word[1:] for word in words if word[0] == "-")
        found.append((frozenset(word for word in words if word[0] != "-"), barred, lines))
    return found


@lru_cache(_KEPT)
def _shuffle(seed: int, first: str, size: int) -> tuple[int, int]:
    """Where a seed starts in a list, and a stride that visits all of it."""
    stride, start = divmod(_key(seed, first), size)
    while gcd(stride, size) != 1:
        stride += 1
    return start, stride % size


def _weight(needs: frozenset[str]) -> int:
    return 4 if needs & TELLING else 2 if needs - {"human", "whole"} else 1


class _Dealer:
    """Deals each list like a deck, by the life's index, so that neighbours seldom match."""

    def __init__(self, character: Character) -> None:
        self.traits, self.index = traits_of(character), character.index or 0
        origin = (character.name, character.initial) if character.seed is None else character.seed
        self.seed = _key(character.system, origin)
        self.draws = Random(_key("face", self.seed, self.index))

    def deal(self, lines: list[str]) -> str:
        start, stride = _shuffle(self.seed, lines[0], len(lines))
        return lines[(start + self.index * stride) % len(lines)]

    def phrase(self, part: str, section: str) -> str:
        suited = [
            (len(lines) * _weight(needs), lines)
            for needs, barred, lines in _lists(part, section)
            if needs <= self.traits and barred.isdisjoint(self.traits)
        ]
        place = self.draws.randrange(sum(weight for weight, _ in suited))
        for weight, lines in suited:
            if (place := place - weight) < 0:
                return _GAP.sub(lambda gap: self.phrase(part, gap[1]), self.deal(lines))
        raise AssertionError

    def mark(self, injuries: list[str]) -> str:
        """What shows of an injury: the first kind that the sheet names, or else any."""
        marks = phrases("look")["mark"]
        named = (kind for kind in marks if any(kind in injury for injury in injuries))
        return self.deal(marks[next(named, "unnamed")])


def face_of(character: Character) -> Face:
    """The character's own face, or else the one that suits the sheet. It is project-made."""
    if character.face:
        return character.face
    dealer = _Dealer(character)
    look = dealer.phrase("look", "look")
    if "hurt" in dealer.traits:
        look += " " + dealer.mark(character.particulars.get("injury", []))
    return Face(look, dealer.phrase("manner", "manner"), dealer.phrase("motive", "motive"))
