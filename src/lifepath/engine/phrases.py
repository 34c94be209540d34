"""Giving each event its sentence. A phrase is taken apart once, and filled many times."""

import re
from collections.abc import Sequence
from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.logged import AnyEvent, Logged
from lifepath.engine.uwp import score_words
from lifepath.text.memo import Memo
from lifepath.text.quantities import grouped

_BLANK: Final = r"\{(\w+)\}"
_PRIME: Final = 1_000_003
# The blanks that each field of an event decides.
_BY_WHAT: Final = frozenset(("what", "a_what", "graded"))
_BY_AMOUNT: Final = frozenset(("graded", "score", "amount", "size", "s", "credits"))
_BY_CAREER: Final = frozenset(("career", "service", "Service"))
_KEPT: Final = 500  # sentences of each phrase


def phrase_key(event: AnyEvent) -> str:
    outcome = event.outcome
    if outcome is not None:
        return f"{event.step}.{outcome}"
    success = event.success
    if success is not None:
        return event.step + (".pass" if success else ".fail")
    return event.step


def _scatter(variety: i64, place: i64) -> i64:
    """Where a list of phrases starts, so that neighbouring lives are not told alike."""
    root = (variety * 1009 + place) % _PRIME
    return root * root % _PRIME * 7919 % 65_521


def _blank(blank: str, event: AnyEvent, names: dict[str, str]) -> str:
    if blank == "what":
        return event.what or ""
    if blank == "a_what":
        what = event.what or ""
        return names.get(what) or f"{'an' if what[:1] in 'AEIOU' else 'a'} {what}"
    if blank in ("service", "Service"):
        name = names.get(f"@{event.career}") or f"the {event.career} career"
        return name if blank == "service" else name[0].upper() + name[1:]
    amount = event.amount or 0
    if blank == "graded":  # a word for a score: 2 or less, 3-5, 6-8, 9-11, 12 or more
        return names.get(f"{event.what or ''} {min(max(amount, 0) // 3, 4)}", "Started out")
    if blank == "score":
        return score_words(amount)
    if blank == "amount":
        return grouped(amount)
    if blank == "size":
        return grouped(abs(amount))
    if blank == "s":
        return "" if abs(amount) == 1 else "s"
    if blank == "credits":
        return "Cr" + grouped(amount)
    return str(event.total if blank == "total" else getattr(event, blank) or "")


@final
class Phrase:
    """It keeps the sentences that it makes, so it must always be given the same `names`."""

    def __init__(self, text: str) -> None:
        self.parts: list[str] = re.split(_BLANK, text)  # words and blanks in turn
        blanks = frozenset(self.parts[1::2])
        self._by_what: Final = not blanks.isdisjoint(_BY_WHAT)
        self._by_amount: Final = not blanks.isdisjoint(_BY_AMOUNT)
        self._by_career: Final = not blanks.isdisjoint(_BY_CAREER)
        self._by_others: Final = not blanks <= _BY_WHAT | _BY_AMOUNT | _BY_CAREER
        self._made: Final = Memo(_KEPT)

    def fill(self, event: AnyEvent, names: dict[str, str]) -> str:
        if self._by_others:
            return self._filled(event, names)
        slot = self._made.start
        if self._by_what:
            slot = slot.at(event.what)
        if self._by_amount:
            slot = slot.at(event.amount)
        if self._by_career:
            slot = slot.at(event.career)
        return slot.text or self._made.keep(slot, self._filled(event, names))

    def _filled(self, event: AnyEvent, names: dict[str, str]) -> str:
        parts = self.parts.copy()
        for at in range(1, len(parts), 2):
            parts[at] = _blank(parts[at], event, names)
        return "".join(parts)


@final
class _Deck:
    """One list of phrases, which a life takes in turn."""

    def __init__(self, number: i64, texts: list[str]) -> None:
        self.number = number
        self.texts = texts
        self.size: i64 = len(texts)
        self.phrases: list[Phrase | None] = [None] * len(texts)

    def phrase(self, turn: i64) -> Phrase:
        at = turn % self.size
        phrase = self.phrases[at]
        if phrase is None:
            phrase = self.phrases[at] = Phrase(self.texts[at])
        return phrase


@final
class _Kind:
    """How events with one phrase key are told."""

    def __init__(self, key: str, ruling: str | None) -> None:
        self.ruling = ruling
        self.bare = f"{key.replace('_', ' ').replace('.', ': ').capitalize()}."
        self.decks: list[_Deck] = []
        self.special: dict[str, list[_Deck]] = {}  # by career or assignment

    def decks_for(self, event: AnyEvent) -> list[_Deck]:
        """From the most particular to the plainest."""
        decks = self.decks
        if self.special:
            decks = self._led_by(event.assignment, self._led_by(event.career, decks))
        return decks

    def _led_by(self, place: str | None, decks: list[_Deck]) -> list[_Deck]:
        own = self.special.get(place) if place else None
        return decks if own is None else own + decks


@final
class Phrasing:
    """Once a list of anecdotes is used up a plainer list takes over, unless `repeating`."""

    def __init__(
        self,
        phrases: dict[str, list[str]],
        names: dict[str, str],
        rulings: dict[str, str],
        repeating: bool,
    ) -> None:
        self.names = names
        self.rulings = rulings  # by phrase key
        self.repeating = repeating
        self._keys = set(phrases)
        self._zeros = vec[i64]([0] * len(phrases))  # one for each deck
        self._decks: dict[str, dict[str, _Deck]] = {}  # by key, and by what follows its "@"
        for number, (heading, texts) in enumerate(phrases.items()):
            key, _, place = heading.partition("@")
            if texts:
                self._decks.setdefault(key, {})[place] = _Deck(number, texts)
        self._kinds: dict[str, dict[object, _Kind]] = {}  # by step, then outcome or success

    def _kind(self, event: AnyEvent) -> _Kind:
        step, outcome = event.step, event.outcome
        result: object = event.success if outcome is None else outcome
        kinds = self._kinds.get(step)
        if kinds is None:
            kinds = self._kinds[step] = {}
        kind = kinds.get(result)
        if kind is None:
            key = phrase_key(event)
            kind = _Kind(key, self.rulings.get(key))
            kind.special = {at: [deck] for at, deck in self._decks.get(key, {}).items() if at}
            usual = self._decks.get(key if key in self._keys else f"*.{outcome}", {})
            kind.decks = [usual[place] for place in ("", "again") if place in usual]
            kinds[result] = kind
        return kind

    def phrases_for(self, event: AnyEvent) -> list[str]:
        decks = self._kind(event).decks_for(event)
        return decks[0].texts if decks else []

    def narrate(self, events: Sequence[AnyEvent], variety: i64) -> None:
        """Give each event its text and ruling. A repeated event takes its next phrase in turn."""
        told, first = self._zeros[:], self._zeros[:]
        place: i64 = 0
        for event in events:
            kind = self._kind(event)
            decks = kind.decks_for(event)
            if decks:
                deck = decks[0]
                for deck in decks:
                    if self.repeating or deck.size == 1 or told[deck.number] < deck.size:
                        break
                at = deck.number
                if not told[at]:
                    first[at] = _scatter(variety, place)
                told[at] += 1
                text = deck.phrase(first[at] + told[at]).fill(event, self.names)
            else:
                text = kind.bare
            if isinstance(event, Logged):  # it has no ruling
                event.text = text
            else:
                event.text = text
                if event.ruling is not kind.ruling:
                    event.ruling = kind.ruling
            place += 1
