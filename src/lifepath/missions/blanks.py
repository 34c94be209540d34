"""Filling the blanks of a situation's words."""

import re
from collections.abc import Mapping

from lifepath.engine.data.character import Character
from lifepath.rendering.bio.english import pronouns
from lifepath.rendering.people.making import LABELS
from lifepath.text.english import capital

BLANK = re.compile(r"\{([^{}.]*)(?:\.([^{}]*))?\}")
PRONOUNS = ("he", "him", "his")
OF_A_PERSON = (*PRONOUNS, "role")
_SENTENCE_ENDS = (". ", "? ", "! ", '." ', '?" ')


def role_of(person: Character) -> str:
    """As it stands inside a sentence."""
    from lifepath.rendering.sheets.text.stat_block import styled_career

    if person.role and person.role not in LABELS.values():  # an old comrade is no trade
        return person.role[0].lower() + person.role[1:]
    return styled_career(person) or "traveller"


def surname(person: Character) -> str:
    return person.name.rpartition(" ")[2]


def pronoun(person: Character, which: str) -> str:
    """The words are written for one person, so "they" would not agree with its verb."""
    forms = pronouns(person.gender)
    if forms["he"] != "they":
        return forms[which]
    return f"{surname(person)}'s" if which == "his" else surname(person)


def filled(
    text: str,
    values: Mapping[str, str],
    people: Mapping[str, Character] | None = None,
    *,
    clause: bool = False,
) -> str:
    """A person has their whole name at first mention. A `clause` does not begin a sentence."""
    cast, named = people or {}, set[str]()
    surnames = [surname(each) for each in cast.values()]

    def word(name: str, about: str | None) -> str:
        if name not in cast:
            return values[name]
        person = cast[name]
        if about:
            return role_of(person) if about == "role" else pronoun(person, about)
        known = name in named and surnames.count(surname(person)) == 1
        named.add(name)
        return surname(person) if known else person.name

    def fill(blank: re.Match[str]) -> str:
        before, value = text[: blank.start()], word(blank[1], blank[2])
        return (
            capital(value) if before.endswith(_SENTENCE_ENDS) or not (before or clause) else value
        )

    return BLANK.sub(fill, text)
