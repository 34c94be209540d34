"""The bio: the weightiest beats that fit, joined into sentences."""

from collections.abc import Iterable

from lifepath.engine.data.character import Character
from lifepath.rendering.bio.beats import ALWAYS, Beat, beats
from lifepath.rendering.bio.english import pronouns
from lifepath.text.naming import plain

_SHORT = 45
# A beat of at least this weight is told if the story then stays within this many words.
_ROOM = ((6, 145), (4, 125), (2, 90))
_LEAST = 64
_ONE_BREATH = 22


def _length(told: Iterable[Beat]) -> int:
    return sum(len(beat.text.split()) for beat in told)


def _whole(possible: list[Beat]) -> list[Beat]:
    told: list[Beat] = []
    for beat in sorted(possible, key=lambda beat: -beat.weight):
        room = next((words for least, words in _ROOM if beat.weight >= least), 0)
        if beat.weight >= ALWAYS or _length(told) < _LEAST or _length([*told, beat]) <= room:
            told.append(beat)
    return told


def _brief(possible: list[Beat], careers: int) -> list[Beat]:
    """How things stand, and what there is room for of the last career and the best moments."""

    def worth(beat: Beat) -> int:
        if beat.topic.startswith(("since", "fate", "serving", "no_career")):
            return 30
        if beat.topic.startswith("moment"):
            return 10 + beat.weight
        if beat.career == careers - 1 and beat.topic.startswith(("years", "ending", "anecdote")):
            return 20 if beat.topic.startswith("years") else beat.weight + 5
        return 0 if beat.topic != "habit" else 5

    told: list[Beat] = []
    for beat in sorted(filter(worth, possible), key=worth, reverse=True):
        if _length([*told, beat]) <= _SHORT:
            told.append(beat)
    return told or possible[:1]


def _sentences(told: list[Beat], subject: str) -> list[str]:
    """Two plain clauses about one career share a sentence, and their subject."""
    sentences: list[str] = []
    before: Beat | None = None
    for beat in told:
        simple = not any(mark in beat.text for mark in (",", ";", ":", " and ", " but "))
        if (
            before
            and simple
            and before.career == beat.career
            and before.text.startswith(subject)
            and beat.text.startswith(subject)
            and _length([before, beat]) <= _ONE_BREATH
        ):
            sentences[-1] += ", and " + beat.text.removeprefix(subject)
            before = None
        else:
            sentences.append(beat.text)
            before = beat if simple else None
    return [f"{text[0].upper()}{text[1:]}." for text in sentences]


def bio(character: Character, short: bool = False) -> str:
    """The life in 60 to 150 words to read aloud, or if `short` in at most 45, for a card.

    The facts are the record's. The colour between them is project-made.
    """
    possible = beats(character)
    chosen = _brief(possible, len(character.careers)) if short else _whole(possible)
    told = [beat for beat in possible if beat in chosen]
    return plain(" ".join(_sentences(told, pronouns(character.gender)["he"] + " ")))
