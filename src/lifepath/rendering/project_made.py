"""The one line in which a document says which of its parts are project-made."""

from collections.abc import Iterable

from msgspec.structs import replace

from lifepath.engine.data.character import RESTATED, Character
from lifepath.engine.data.record import Event

# The particulars that mark a project-made part of a sheet, and what the notice calls that part.
MARKED = {
    "serving": "the duty kit and savings",
    "world tables": "the homeworld's tables",
    "stand-in": "the stand-in tables, which are not the published ones",
    RESTATED: "the mapping between systems",
}
# A life and its questions carry these labels, for their JSON. A document has the notice instead.
_LABELS = {
    " (kit and savings are project-made)": "",
    " (project-made)": "",
    " (The list is project-made.)": "",
    ", by a project-made mapping": "",
    "project-made tables, not T20's, for": "for",
    "are project-made, from": "are derived from",
    "project-made, from": "derived from",
}


def bare(text: str) -> str:
    if "project-made" in text:
        for label, rest in _LABELS.items():
            text = text.replace(label, rest)
    return text


def bare_events(events: Iterable[Event]) -> list[Event]:
    return [replace(e, text=bare(e.text)) if "project-made" in e.text else e for e in events]


def unlabelled(character: Character) -> Character:
    """The character for a document that ends with a `notice`. It is for showing, not storing."""
    if not character.amendments and MARKED.keys().isdisjoint(character.particulars):
        return character
    return replace(
        character,
        particulars={
            kind: list(map(bare, texts)) if kind in MARKED else texts
            for kind, texts in character.particulars.items()
        },
        events=bare_events(character.events),
        amendments=[replace(a, events=bare_events(a.events)) for a in character.amendments],
    )


def on_the_sheet(character: Character) -> list[str]:
    made = [part for kind, part in MARKED.items() if kind in character.particulars]
    if character.work and character.role:
        made.insert(0, "the role and what it adds")
    return made


def in_the_story(character: Character) -> list[str]:
    """What the events add to the sheet's parts. They keep a duty kit that was since handed in."""
    made = []
    if character.amendments and any(each.step == "duty" for each in character.life_events):
        made.append(MARKED["serving"])
    if character.facts.get("trials"):
        from lifepath.rendering.crime.trials import offences

        if any(each.project_made for each in offences(character)):
            made.append("the charges")
    return made


def in_the_face(character: Character) -> list[str]:
    """The bio's colour, and those parts of the face that the referee has not written."""
    from lifepath.faces.making import face_of

    face = face_of(character)
    parts = [part for part, text in face.parts().items() if text and part not in face.edited]
    return [", ".join(["the story's colour", *parts])]


def in_full(character: Character, finished: bool = True) -> list[str]:
    """All that a full sheet shows. A life in play has no face or bio yet."""
    from lifepath.rendering.people.making import LABELS, people_of

    people = [f"the {LABELS[p.kind].lower()}" for p in people_of(character) if p.project_made]
    face = in_the_face(character) if finished else []
    return [*face, *people, *on_the_sheet(character), *in_the_story(character)]


def on_cards(characters: Iterable[Character]) -> list[str]:
    """A card has a few words of the story, and what the sheet's marked parts led to."""
    return ["the stories' colour", *(part for each in characters for part in on_the_sheet(each))]


def notice(parts: Iterable[str]) -> str:
    listed = "; ".join(dict.fromkeys(parts))
    return f"Project-made: {listed}." if listed else ""
