"""A system's careers, tables, switches, questions and rulings, for look-up."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from lifepath.api.options import load_packs
from lifepath.engine.saved import Options
from lifepath.rules import CHAPTERS, SYSTEMS
from lifepath.rules.rulebook import Rulebook, shelf_for
from lifepath.rules.shelf import Pack
from lifepath.rules.system import Page, Switch, System, system_named
from lifepath.rules.words import narrator, words_of


class QuestionHelp(Struct):
    name: str
    prompt: str
    referee: bool
    automatic: str
    options: list[str]


class RulingHelp(Struct):
    """The project's own reading of a gap. `id` is what an event's `ruling` holds."""

    id: str
    unclear: str
    reading: str


class Manual(Struct):
    name: str
    title: str
    summary: str
    credit: str
    careers: dict[str, str]  # name: what it takes
    takes: list[str]  # which of upp, world, abilities, race and level it accepts
    choices: dict[str, list[str]]  # the values of those that have a fixed list
    switches: list[Switch]
    questions: list[QuestionHelp]
    facts: dict[str, str]  # what a search can ask about, besides the usual
    rulings: list[RulingHelp]
    pages: list[Page]


def systems(*, chapters: bool = False) -> list[System]:
    """The systems that make characters, and with `chapters` those that follow, such as justice."""
    names = SYSTEMS + CHAPTERS if chapters else SYSTEMS
    return [system_named(name, chapters=True) for name in names]


def manual(system: str = "classic", packs: Sequence[str | Path | Pack] = ()) -> Manual:
    found, loaded = system_named(system, chapters=True), load_packs(packs)
    shelf, words = shelf_for(loaded), narrator(found.books)
    careers: dict[str, str] = {}
    if found.name in SYSTEMS:
        generator = Rulebook(Options(system=found.name), loaded).generator
        careers = {each.name: each.meaning() for each in generator.careers().values()}
        menus = {name: [each.name for each in menu] for name, menu in generator.menus().items()}
    else:
        menus = {n: list(each.options) for n, each in words_of(found.name).questions.items()}
    questions = [
        QuestionHelp(
            name,
            (prompt := words.questions[name]).prompt.replace("{about}", "X"),
            prompt.referee,
            prompt.automatic,
            list(dict.fromkeys(options)),
        )
        for name, options in menus.items()
    ]
    return Manual(
        found.name,
        found.title,
        found.summary,
        found.credit,
        careers,
        list(found.takes),
        found.choices(shelf) if found.choices else {},
        list(found.switches),
        questions,
        found.facts | found.particulars,
        [
            RulingHelp(f"{found.name}/{name}", each.unclear, each.reading)
            for name, each in words_of(found.name).rulings.items()
        ],
        found.pages(shelf),
    )
