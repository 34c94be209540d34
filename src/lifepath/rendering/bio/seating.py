"""Seating a party, so that its members' stories and faces have nothing in common."""

import re
from collections.abc import Sequence
from typing import Final

from msgspec.structs import replace

from lifepath.engine.data.character import Character, Face
from lifepath.engine.names import called
from lifepath.faces.making import dealt_face, face_of
from lifepath.faces.seats import PLACES, seat_of
from lifepath.rendering.bio.prose import telling

_COMPANY: Final = 24  # each is compared with at most so many before them
_TRIES: Final = 16
_PRONOUN: Final = re.compile(r"\b(?:s?he|they|him|her|them|his|their|son|daughter|child)\b")


def seat(members: Sequence[Character]) -> None:
    """Give each a face and a seat, in place, that repeat nothing of those before them."""
    if len(members) < 2:
        return
    table = abs(seat_of(members[0])) // PLACES * PLACES
    company: list[set[str]] = []
    for place, member in enumerate(members):
        taken = {words for each in company[-_COMPANY:] for words in each}
        member.face = _own_face(member, taken)
        _pass_over(member, taken)
        company.append(_own_story(member, table + place + 1, taken) | _features(member.face))


def _phrases(text: str) -> set[str]:
    return {each.strip().lower() for each in re.split("[.;]", text) if each.strip()}


def _features(face: Face) -> set[str]:
    return _phrases(" ".join(face.parts().values()))


def _own_face(member: Character, taken: set[str]) -> Face:
    """A part that someone else has is dealt again, unless the referee wrote it."""
    face = face_of(member)
    for further in range(1, _TRIES):
        parts = face.parts()
        shared = [p for p in parts if p not in face.edited and _phrases(parts[p]) & taken]
        if not shared:
            break
        other = dealt_face(member, further).parts()
        look, manner, motive = [(other if p in shared else parts)[p] for p in parts]
        face = replace(face, look=look, manner=manner, motive=motive)
    return face


def _pass_over(member: Character, taken: set[str]) -> None:
    """Take out of a role's wordings those that others have told."""
    if work := member.work:
        now, route, tales = [
            tuple(each for each in wordings if each not in taken)
            for wordings in (work.now, work.route, work.tales)
        ]
        member.work = replace(work, now=now, route=route, tales=tales)


def _story(member: Character) -> set[str]:
    """Its stock colour, and its sentences as they would be of anyone."""
    sentences, stock = telling(member)
    names = {member.name.lower(), called(member.name).lower()} - {""}
    found = set(stock)
    for sentence in sentences:
        sentence = sentence.lower()
        for name in sorted(names, key=len, reverse=True):
            sentence = sentence.replace(name, "he")
        found.add(_PRONOUN.sub("he", sentence))
    return found


def _own_story(member: Character, first: int, taken: set[str]) -> set[str]:
    """Take the seat that repeats least. The last to be tried have no stock colour."""
    face = face_of(member)
    seats = range(first, first + _TRIES)
    tried: list[tuple[int, Face, set[str]]] = []
    for number in [*seats, *[-each for each in seats]]:
        member.face = replace(face, seat=number)
        story = _story(member)
        if not story & taken:
            return story
        tried.append((len(story & taken), member.face, story))
    _, member.face, story = min(tried, key=lambda each: each[0])
    return story
