"""A phrasebook's wording, taken apart once."""

import re
from functools import cache, lru_cache
from typing import Final, final

from lifepath.rendering.bio.english import AGREEING, pronouns

_EITHER: Final = re.compile(r"(\[[^][]*\])")
_BLANK: Final = re.compile(r"\{([?!]?\w+)\}")
_PREDICATES: Final = ("did", "joined", "living", "post", "ship")  # blanks that begin with a verb
KEPT: Final = 8192  # a role's wordings come from users' files


@final
class Wording:
    def __init__(self, text: str) -> None:
        self.text = text
        self.choices: list[str] = _EITHER.split(text)  # words and [a|b] in turn
        self.parts: list[str] = _BLANK.split(text)  # words and blanks in turn
        blanks = {blank.lstrip("?!") for blank in self.parts[1::2]}
        self.needs = [blank for blank in blanks if blank not in AGREEING]


_known: Final[dict[str, Wording]] = {}


def wording_of(text: str) -> Wording:
    wording = _known.get(text)
    if wording is None:
        if len(_known) >= KEPT:
            _known.clear()
        wording = _known[text] = Wording(text)
    return wording


def singular(text: str) -> str:
    """The wording with singular verbs, as far as its next {he}."""
    own, he, rest = text.partition("{he}")
    for verb in AGREEING:
        own = own.replace(f"{{{verb}}}", pronouns("male")[verb])
    for predicate in _PREDICATES:
        own = own.replace(f"{{{predicate}}}", f"{{!{predicate}}}")
    return own + he + rest


@lru_cache(KEPT)
def naming(text: str, blank: str) -> str:
    """The wording with {name} or {first} for a pronoun. A name's verbs are singular."""
    if "{name}" in text or "{first}" in text:
        return text
    found = re.search(r"\{(he|him|one)\}", text) or re.search(r"\{(his)\}", text)
    if found is None:
        return text
    before = _BLANK.sub("", text[: found.start()])
    if blank == "first" and before and not before.endswith(", "):  # not the sentence's subject
        return text
    rest = singular(text[found.end() :]) if found[1] == "he" else text[found.end() :]
    name = f"{{{blank}}}'s" if found[1] == "his" else f"{{{blank}}}"
    return text[: found.start()] + name + rest


@cache
def with_when(wording: str) -> str:
    """A moment's two shorthands, as the blanks that they stand for."""
    return wording.replace("at {at}", "{when}").replace("{he} {did}", "{one} {did}")
