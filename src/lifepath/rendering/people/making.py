"""A character's people: those on the sheet, and project-made ones where the rules gave none.

The project-made ones are hashed from the events when they are asked for. They are never stored, so
no rule, search or court can see them.
"""

from collections.abc import Iterator
from hashlib import blake2b

from msgspec import Struct

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.engine.phrases import phrase_key
from lifepath.rendering.people.causes import Cause, causes, roles_for
from lifepath.rendering.volumes import Volume, volumes

FRIENDS = ("patron", "comrade")
FOES = ("enemy", "rival")  # only the referee knows of them
LABELS = {"patron": "Patron", "enemy": "Enemy", "rival": "Rival", "comrade": "Old comrade"}
_GIVEN_BY = {kind: kind for kind in LABELS} | {"vendetta": "enemy"}  # by an event's outcome
_DRAWS = 1 << 32
_Occasion = tuple[int, str, str, Event, list[Cause]]  # its place, its key, and what is hashed


class Acquaintance(Struct, frozen=True):
    """`age` is the character's as they met. It and `why` are empty where no event says."""

    kind: str
    words: str
    age: int | None = None
    why: str = ""
    event: Event | None = None
    project_made: bool = False


def people_of(character: Character) -> list[Acquaintance]:
    """Those on the sheet, and then a friend and a foe from each chapter that named none."""
    people = list(_on_the_sheet(character))
    for volume in volumes(character):
        if volume.is_chapter:
            given, found = _occasions(volume)
            if given.isdisjoint(FRIENDS):
                people += _left_by(found, FRIENDS, sorted(character.initial.items()))
            # A players' copy has no seed, so the foes cannot be worked out from it.
            if given.isdisjoint(FOES) and not character.players_copy:
                people += _left_by(found, FOES, (character.seed, character.index))
    return people


def labelled_people(character: Character) -> list[tuple[str, str]]:
    """A sheet's lines for the project-made ones. The others are among its particulars."""
    lines = []
    for each in people_of(character):
        if each.project_made and each.event is not None:
            text = f"{each.words}. {each.why} (Age {each.age}: {each.event.text})"
            lines.append((LABELS[each.kind], text))
    return lines


def _on_the_sheet(character: Character) -> Iterator[Acquaintance]:
    """A favour that was called in is the latest, so the earliest events go with those left."""
    if LABELS.keys().isdisjoint(character.particulars):
        return
    events = [event for event in character.life_events if event.outcome in _GIVEN_BY]
    for kind in LABELS:
        for words in character.particulars.get(kind, ()):
            named = (e for e in events if e.what == words and _GIVEN_BY[e.outcome or ""] == kind)
            if event := next(named, None):
                events.remove(event)
                yield Acquaintance(kind, words, event.age, event.text, event)
            else:
                yield Acquaintance(kind, words)


def _occasions(volume: Volume) -> tuple[set[str], list[_Occasion]]:
    """The kinds of people that a chapter named, and its events that could leave someone."""
    known, given, found = causes(volume.system.books), set(), []
    for place, event in enumerate(volume.events, volume.start):
        if event.outcome in _GIVEN_BY:
            given.add(_GIVEN_BY[event.outcome])
        key = phrase_key(event)
        if key in known:
            said = f"{key!r}, {event.age}, {event.career!r}, {event.total})"
            found.append((place, key, said, event, known[key]))
    return given, found


def _left_by(found: list[_Occasion], kinds: tuple[str, ...], mark: object) -> list[Acquaintance]:
    """One person of these kinds, or nobody. Each cause draws a lot, and the highest wins."""
    marked = blake2b(f"({mark!r}, ".encode(), digest_size=8)
    seen: dict[str, int] = {}
    highest, winner = -1.0, None
    for place, key, said, event, possible in found:
        for number, cause in enumerate(possible):
            if cause.kind in kinds:
                # What happens every term must not drown what happens once.
                times = seen[key] = seen.get(key, 0) + 1
                hashed = marked.copy()
                hashed.update(f"{place}, {number}, {said}".encode())
                drawn = int.from_bytes(hashed.digest())
                lot = (drawn % _DRAWS / _DRAWS) ** (times / cause.weight)
                if lot > highest:
                    highest, winner = lot, (drawn // _DRAWS, event, cause)
    if winner is None:
        return []
    rest, event, cause = winner
    roles = roles_for(cause, event)
    rest, role = divmod(rest, len(roles))
    why = cause.why[rest % len(cause.why)].replace("{what}", event.what or "")
    return [Acquaintance(cause.kind, roles[role], event.age, why, event, True)]
