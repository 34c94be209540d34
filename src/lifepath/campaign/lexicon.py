"""The words of a character sheet as people type them: sums, skills, possessions and careers."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from typing import Any

from lifepath.engine import entries
from lifepath.engine.saved import CareerLine
from lifepath.engine.uwp import EHEX
from lifepath.errors import LifepathError
from lifepath.naming import fold
from lifepath.rules import SYSTEMS
from lifepath.rules.rulebook import shelf_for
from lifepath.rules.shelf import Pack, built_in
from lifepath.rules.vocabulary.load import Vocabulary

MOST_CREDITS = 10**15
HIGHEST_SCORE = len(EHEX) - 1
HIGHEST_LEVEL = 99
OLDEST = 999
LONGEST_TEXT = 200

_FIGURE = r"\d{1,3}(?:[,.' ]\d{3}(?![\d-])){1,5}|\d{1,16}(?:\.\d{1,6})?"
MONEY = (
    rf"(?<![\w.])(?:[km]?cr\.? ?(?:{_FIGURE})[km]?"
    rf"|(?:{_FIGURE.replace(' ', '')})[km]? ?(?:[km]?cr(?!\.? ?-?\d)|credits?))(?!\w)"
)
_SUM = re.compile(rf"(?:([km]?)cr\.? ?)?({_FIGURE})([km]?) ?(?:([km]?)cr|credits?)?", re.IGNORECASE)
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}
# Skills that are named for a thing which can also be owned. Weapons and vehicles join them.
_GEAR = ("ATV", "Air/Raft", "Battle Dress", "Computer", "Grav Belt", "Vacc Suit")
_GEAR_CASCADES = ("Vehicle", "Bow Combat", "Archaic Weapons")


def credits(text: str, field: str = "cash") -> int:
    """The sum in "12000", "Cr12,000", "12.000 credits", "KCr 12" or "1.5 MCr"."""
    match = _SUM.fullmatch(text.strip())
    if match and len(scale := f"{match[1] or ''}{match[3]}{match[4] or ''}".lower()) < 2:
        figure = re.sub("[,' ]", "", match[2])
        if re.fullmatch(r"\d+(\.\d{3})+", figure) and (not scale or figure.count(".") > 1):
            figure = figure.replace(".", "")
        amount = Fraction(figure) * _SCALES[scale] if figure.count(".") < 2 else Fraction(1, 2)
        if amount.denominator == 1 and amount <= MOST_CREDITS:
            return int(amount)
    raise LifepathError(
        f"{text[:40]!r} is not a sum of whole credits, up to Cr{MOST_CREDITS:,}. "
        "Write 12000, Cr12,000 or MCr1.5.",
        field,
    )


def short_text(text: str, field: str) -> str:
    text = " ".join(text.split())
    if not 0 < len(text) <= LONGEST_TEXT:
        raise LifepathError(f"A {field} has 1 to {LONGEST_TEXT} characters.", field)
    return text


class Lexicon:
    def __init__(self, packs: Sequence[Pack] = ()) -> None:
        self.packs = packs
        self.vocabulary = shelf_for(packs).load(Vocabulary)
        self._unknown: set[str] = set()

    def known_skill(self, name: str) -> str:
        """The usual name of a skill or cascade, or else nothing."""
        known = self.vocabulary.known(name)
        return known.name if known else ""

    def skill(self, name: str, as_typed: bool) -> str:
        """A skill's usual name. A strange one stands, unless it looks like a slip."""
        if known := self.known_skill(name):
            return known
        if not as_typed and name not in self._unknown:
            names = {fold(each): each for each in self.vocabulary.skills}
            swapped = [each for each in names if sorted(each) == sorted(fold(name))]
            if near := swapped or get_close_matches(fold(name), names, 1, 0.82):
                raise LifepathError(
                    f"Unknown skill {name!r}. Did you mean {names[near[0]]}? "
                    "To keep it as it is, add --as-typed.",
                    "skills",
                )
            self._unknown.add(name)
        return short_text(name, "skill")

    def only_a_skill(self, name: str) -> bool:
        """Whether this names a skill, and nothing that could be owned."""
        known = self.vocabulary.known(name)
        if known is None or known.kind != entries.SKILL or self.vocabulary.known_benefit(name):
            return False
        cascades = [self.vocabulary.cascades[each].members for each in _GEAR_CASCADES]
        gear = known.name in _GEAR or any(known in members for members in cascades)
        return not gear and known.name not in self.vocabulary.weapons

    def known_possession(self, name: str) -> str:
        """The usual name of a benefit or weapon, or else nothing."""
        for form in (name, name.removesuffix("s"), name.removesuffix("es")):
            if benefit := self.vocabulary.known_benefit(form):
                return benefit.name
            if self.known_skill(form) in self.vocabulary.weapons:
                return self.known_skill(form)
        return ""

    def possession(self, name: str, *, plural: bool = False) -> str:
        if known := self.known_possession(name):
            return known
        if plural:
            name = name.removesuffix("es" if name.endswith(("sses", "ches")) else "s")
        return short_text(name, "possession")

    def post(self, words: str) -> CareerLine | None:
        """The career and rank that "Navy Commander" or "Scouts" stands for."""
        name, rank, title = self._posts.get(fold(words)) or ("", 0, "")
        return CareerLine(name, 0, 0, rank, title, False, "left") if name else None

    @cached_property
    def _posts(self) -> dict[str, tuple[str, int, str]]:
        packs = [
            *self.packs,
            *(pack for book in SYSTEMS if book != "t20" for pack in built_in(book)),
        ]
        books = [each for pack in packs for name, each in pack.tables.items() if name != "t20"]
        enlisted = {k: titles for book in books for k, titles in book.get("enlisted", {}).items()}
        posts: dict[str, tuple[str, int, str]] = {}
        for name, career in [each for book in books for each in book.get("careers", {}).items()]:
            ranks = [*_ranks(career), *((0, t) for t in enlisted.get(career.get("enlisted"), []))]
            for called in (name, f"{name}s", name.removesuffix("s"), *career.get("aliases", [])):
                for rank, title in ranks:
                    posts.setdefault(fold(called + title), (name, rank, title))
                    if title == name or title.endswith(f" {name}"):
                        posts.setdefault(fold(title), (name, rank, title))
        return posts


def _ranks(career: dict[str, Any]) -> Iterator[tuple[int, str]]:
    """Each rank and title that a career's table gives, in whichever system."""
    yield 0, ""
    for rank, each in enumerate(career.get("ranks", []), 1):
        yield rank, each if isinstance(each, str) else each.get("title", "")
    for assignment in career.get("assignments", {}).values():
        yield 1, assignment.get("title", "")
    if "medical_titles" in career.get("special", []):
        yield 0, "Surgeon"
