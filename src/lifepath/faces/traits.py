"""What a sheet says of a person, in the words that head the lists of phrases."""

from typing import Final

from lifepath.engine.data.character import Character

# The trait of a low score, and of a high one.
_SCORES: Final = {
    "STR": ("weak", "strong"),
    "DEX": ("clumsy", "deft"),
    "END": ("frail", "hardy"),
    "CON": ("frail", "hardy"),
    "INT": ("slow", "sharp"),
    "EDU": ("unschooled", "learned"),
    "SOC": ("lowborn", "highborn"),
    "WIS": ("rash", "wise"),
    "CHA": ("awkward", "charming"),
}
# The human peoples, with the years that each takes to look ten older.
_HUMAN: Final = {
    "": 10,
    "human": 10,
    "esper": 10,
    "solomani": 10,
    "imperial": 10,
    "zhodani": 10,
    "darrian": 10,
    "sword worlder": 10,
    "mixed vilani": 11,
    "vilani": 13,
}
_FACTS: Final = ("prison", "convictions")
_PARTICULARS: Final = ("enemy", "patron", "medal")
# These shape a person most.
TELLING: Final = frozenset(("prison", "debt", "enemy", "dismissed", "hurt"))


def traits_of(character: Character) -> set[str]:
    people, age = character.people.casefold(), character.age
    low, high = (4, 10) if character.level is None else (7, 14)  # only a d20 sheet has a level
    found = {"human" if people in _HUMAN else "alien", f"race:{people}"}
    for name, score in character.characteristics.items():
        if not low < score < high and name in _SCORES:
            found.add(_SCORES[name][1] if score >= high else _SCORES[name][0])
    endings: list[str] = []
    terms, ranked, senior = 0, False, False
    for line in character.careers:
        endings.append(line.ended)
        terms += line.terms
        ranked = ranked or line.rank != 0
        senior = senior or (line.rank >= 4 and line.title != "")
    particulars, facts = character.particulars, character.facts
    cash, debt, pension = character.cash, character.debt, character.pension
    serving = "serving" in endings
    hurt = "injury" in particulars or "injured" in endings or "disabled" in endings
    years = age * 10 // _HUMAN.get(people, 10)
    found.add("hurt" if hurt else "whole")
    found.add("unaged" if years < 42 else "greying" if years < 58 else "old")
    tests = [
        ("male", character.gender == "male"),
        ("young", age < 27),
        ("grown", age >= 34),
        ("middling", not ("weak" in found or "strong" in found or "frail" in found)),
        ("debt", debt > 0),
        ("rich", cash - debt >= 50_000),
        ("broke", cash < 1000 and not pension and not serving),
        ("pension", pension > 0),
        ("senior", senior),
        ("unranked", terms >= 3 and not ranked),
        ("serving", serving),
        ("out", bool(endings) and not serving),
        ("dismissed", "dismissed" in endings),
        ("ordinary", not ("highborn" in found or "lowborn" in found)),
    ]
    for trait, holds in tests:
        if holds:
            found.add(trait)
    found.update([name for name in _FACTS if facts.get(name)])
    found.update([kind for kind in _PARTICULARS if particulars.get(kind)])
    return found
