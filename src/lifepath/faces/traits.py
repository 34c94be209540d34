"""What a sheet says of a person, in the words that head the lists of phrases."""

from lifepath.engine.data.character import Character

# The trait of a low score, and of a high one.
_SCORES = {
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
# The human peoples, with how slowly each shows its years.
_HUMAN = {"": 1, "human": 1, "solomani": 1, "imperial": 1, "mixed vilani": 1.1, "vilani": 1.3}
_FACTS = ("prison", "convictions")
_PARTICULARS = ("enemy", "patron", "medal")
TELLING = frozenset(("prison", "debt", "enemy", "dismissed", "hurt"))  # these shape a person most


def traits_of(character: Character) -> frozenset[str]:
    people, careers = character.people.casefold(), character.careers
    low, high = (4, 10) if character.level is None else (7, 14)  # only a d20 sheet has a level
    found = {
        _SCORES[name][score >= high]
        for name, score in character.characteristics.items()
        if name in _SCORES and not low < score < high
    }
    endings = {line.ended for line in careers}
    hurt = "injury" in character.particulars or bool(endings & {"injured", "disabled"})
    years = character.age / _HUMAN.get(people, 1)
    tests = {
        "human" if people in _HUMAN else "alien": True,
        f"race:{people}": True,
        "male": character.gender == "male",
        "young": character.age < 27,
        "grown": character.age >= 34,
        "greying": 42 <= years < 58,
        "old": years >= 58,
        "unaged": years < 42,
        "middling": not found & {"weak", "strong", "frail"},
        "hurt" if hurt else "whole": True,
        "debt": character.debt > 0,
        "rich": character.cash - character.debt >= 50_000,
        "broke": character.cash < 1000 and not character.pension and "serving" not in endings,
        "pension": character.pension > 0,
        "senior": any(line.rank >= 4 and line.title for line in careers),
        "unranked": character.terms >= 3 and not any(line.rank for line in careers),
        "serving": "serving" in endings,
        "out": bool(careers) and "serving" not in endings,
        "dismissed": "dismissed" in endings,
        "ordinary": not found & {"highborn", "lowborn"},
    }
    found.update(trait for trait, holds in tests.items() if holds)
    found.update(name for name in _FACTS if character.facts.get(name))
    found.update(kind for kind in _PARTICULARS if character.particulars.get(kind))
    return frozenset(found)
