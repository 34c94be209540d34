"""The bio: the weightiest beats that fit, joined into sentences."""

from typing import Final

from lifepath.engine.data.character import Character
from lifepath.rendering.bio.careers import careers
from lifepath.rendering.bio.law import courts
from lifepath.rendering.bio.opening import lead
from lifepath.rendering.bio.present import now
from lifepath.rendering.bio.role import in_a_role
from lifepath.rendering.bio.teller import ALWAYS, ON_A_CARD, Beat, Teller
from lifepath.text.english import capital
from lifepath.text.naming import plain

_SHORT: Final = 40
_ROOM: Final = 125  # in words, for what need not be told
_ONE_BREATH: Final = 36


def _gathered(character: Character, short: bool) -> Teller:
    teller = Teller(character, short)
    courts(teller)
    if character.work:
        in_a_role(teller, character.work)
    else:
        lead(teller)
        careers(teller)
        now(teller)
    return teller


def _length(told: list[Beat]) -> int:
    return sum([beat.words for beat in told])


def _whole(possible: list[Beat]) -> list[Beat]:
    if _length(possible) <= _ROOM:
        return possible
    told: list[Beat] = []
    for beat in sorted(possible, key=lambda beat: -beat.weight):
        if beat.weight >= ALWAYS - 1 or _length(told) + beat.words <= _ROOM:
            told.append(beat)
    return told


def _brief(possible: list[Beat], last: int) -> list[Beat]:
    """How things stand, and what there is room for of the last career."""

    def worth(beat: Beat) -> int:
        if beat.topic == "gist.standing":
            return 40
        if beat.weight == ON_A_CARD:
            return 30
        if beat.topic.startswith("law"):
            return 20 + beat.weight
        if beat.career == last and beat.topic.startswith(("moment", "ending", "anecdote")):
            return beat.weight - 3 * beat.topic.startswith("ending")
        return int(beat.topic == "role.now")

    told: list[Beat] = []
    for beat in sorted(filter(worth, possible), key=worth, reverse=True):
        if _length(told) + beat.words <= _SHORT:
            told.append(beat)
    return told or possible[:1]


def _chosen(teller: Teller) -> list[Beat]:
    possible = teller.beats
    chosen = _brief(possible, len(teller.who.careers) - 1) if teller.short else _whole(possible)
    told = [beat for beat in possible if beat in chosen]
    return sorted(told, key=lambda beat: beat.topic != "gist") if teller.short else told


def beats_told(character: Character, short: bool = False) -> list[Beat]:
    return _chosen(_gathered(character, short))


def _sentences(told: list[Beat]) -> list[str]:
    """A beat finishes the sentence that it follows from, if one breath will do for both."""
    sentences: list[str] = []
    before: Beat | None = None
    for beat in told:
        if before and beat.follows is before and before.words + beat.words <= _ONE_BREATH:
            crowded = ", and " in before.text or ", and " in beat.text or ", but " in before.text
            sentences[-1] += f"; {beat.text}" if crowded else f", and {beat.predicate or beat.text}"
            before = None
        else:
            sentences.append(capital(beat.text))
            before = beat
    return sentences


def bio(character: Character, short: bool = False) -> str:
    """The life in a paragraph to read aloud, or if `short` in at most 40 words, for a card.

    The facts are the record's. The colour between them is project-made.
    """
    return plain(". ".join(_sentences(beats_told(character, short))) + ".")


def telling(character: Character) -> tuple[list[str], list[str]]:
    """The bio's sentences, and the wordings of its anecdotes and other stock colour."""
    teller = _gathered(character, False)
    whole = ". ".join(_sentences(_chosen(teller)))
    return whole.split(". "), teller.voice.stock
