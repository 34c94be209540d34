"""Choosing and filling wordings for one person, the same way each time."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import blake2s
from zlib import crc32

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.engine.uwp import Uwp
from lifepath.rendering.bio.english import AGREEING, pronouns
from lifepath.rendering.bio.phrasebook import phrasebook
from lifepath.rule_systems.system import books_lived

Blanks = Mapping[str, str | bool | None]  # words, or whether a condition holds

_EITHER = re.compile(r"\[([^][]*)\]")
_BLANK = re.compile(r"\{\??(\w+)\}")
_CONDITION = re.compile(r"\{\?(?!alive|machines|open_air)\w+\}")
_WAS = re.compile(r"(^|\b(?:and|but) )was\b")
_UWP = re.compile(r"\b[A-EX][0-9A-F]{3}[0-9A-HJ-L]{3}-[0-9A-HJ-L]\b")
_EARLY = ("characteristic", "enlistment", "survival")
_KEY_THROWS = 12
_APT = 4  # how much likelier a wording is for a condition that it meets


@cache
def _needs(wording: str) -> frozenset[str]:
    return frozenset(_BLANK.findall(wording))


def _opening(wording: str) -> str:
    return _CONDITION.sub("", wording)[:4]


def _surroundings(character: Character) -> dict[str, bool]:
    """What the homeworld has, by any UWP that the sheet gives for it. An unknown one has all."""
    texts = [character.homeworld or ""]
    if character.birthworld in (None, "", character.homeworld):
        texts += [text for each in character.particulars.values() for text in each]
    found = _UWP.search("\n".join(texts))
    home = Uwp(found[0]) if found else None
    return {
        "machines": not home or home.tech is None or home.tech >= 5,
        "open_air": not home or home.code[2] not in "01ABC",
    }


class Voice:
    """Each choice is a hash of the life and the topic, so an amendment rewords nothing else."""

    def __init__(self, character: Character) -> None:
        self.book = phrasebook(books_lived(character))
        # Neither the seed nor, if there are dice, the name: a players' copy keeps its colour.
        dice = [each.dice for each in character.events if each.step in _EARLY][:_KEY_THROWS]
        life = (sorted(character.initial.items()), dice) if any(dice) else character.name
        self._life = f"{life} {character.system}"
        self._seat = character.face.seat if character.face else 0
        self._used: set[str] = set()
        self._opening = ""
        self.known: dict[str, str | bool | None] = {
            **pronouns(character.gender),
            "name": character.name,
            "first": next(iter(character.name.split()), ""),
            "alive": character.alive,
            **_surroundings(character),
        }
        self.known["singular"] = self.known["he"] != "they"

    def draw(self, topic: str, sides: int) -> int:
        return int.from_bytes(blake2s(f"{self._life} {topic}".encode()).digest()[:6]) % sides

    def _cut(self, topic: str, size: int) -> int:
        """A place in a list. A party's neighbours get the next place, and so other words."""
        return (self._seat + crc32(topic.encode())) % size if self._seat else self.draw(topic, size)

    def _fillable(self, wordings: Sequence[str], blanks: Blanks) -> list[str]:
        have = {name for name, value in {**self.known, **blanks}.items() if value} | AGREEING
        return [each for each in wordings if _needs(each) <= have]

    def dealt(self, topic: str, wordings: Sequence[str]) -> list[str]:
        """All that can be filled, beginning at the cut."""
        wordings = self._fillable(wordings, {})
        cut = self._cut(topic, max(len(wordings), 1))
        return [self.fill(each, {}) for each in (*wordings[cut:], *wordings[:cut])]

    def pick(self, topic: str, wordings: Sequence[str], blanks: Blanks) -> str:
        """One of the wordings that can be filled, not yet used if possible, or else nothing."""
        fit = self._fillable(wordings, blanks)
        fit = [each for each in fit if each not in self._used] or fit
        fit = [
            each for each in fit if _opening(each) != self._opening or _CONDITION.search(each)
        ] or fit
        fit = [each for each in fit for _ in range(_APT if _CONDITION.search(each) else 1)]
        if not fit:
            return ""
        chosen = fit[self._cut(topic, len(fit))]
        self._used.add(chosen)

        def either(found: re.Match[str]) -> str:
            choices = found[1].split("|")
            return choices[self.draw(topic + found[0], len(choices))]

        return _EITHER.sub(either, chosen)

    def fill(self, wording: str, blanks: Blanks) -> str:
        def filled(found: re.Match[str]) -> str:
            value = blanks.get(found[1]) or self.known.get(found[1])
            return value if isinstance(value, str) and "?" not in found[0] else ""

        return _BLANK.sub(filled, wording)

    def part(self, topic: str, wordings: Sequence[str] | None = None) -> str:
        """A piece of a clause, by default from the phrasebook's parts."""
        wordings = self.book.parts.get(topic, ()) if wordings is None else wordings
        return self.fill(self.pick(topic, wordings, {}), {})

    def clause(self, topic: str, wordings: Sequence[str], blanks: Blanks, named: bool) -> str:
        """If `named`, the first name stands for the first pronoun where the verbs allow."""
        wording = self.pick(topic, wordings, blanks)
        self._opening = _opening(wording)
        agrees = self.known["singular"] or not _needs(wording) & {*AGREEING, "did"}
        if named and agrees and self.known["first"] and "{first}" not in wording:
            wording = re.sub(r"\{(he|him|his)\}", _by_name, wording, count=1)
        return self.fill(wording, blanks)

    def deed(self, event: Event) -> str:
        """The event's own sentence, made to follow a pronoun, if it begins with a verb."""
        verb = event.text.partition(" ")[0].rstrip(",").lower()
        if not (verb.endswith("ed") or verb in self.book.verbs):
            return ""
        deed = event.text[0].lower() + event.text[1:].rstrip(".")
        return _WAS.sub(rf"\g<1>{self.known['was']}", deed)


def _by_name(pronoun: re.Match[str]) -> str:
    return "{first}'s" if pronoun[1] == "his" else "{first}"
