"""A system's careers, tables, switches, questions and rulings, for look-up."""

from msgspec import DecodeError, Struct, json
from msgspec.structs import replace

from lifepath.api.catalogue import rule_set_named
from lifepath.api.options import Packs, load_packs
from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event, Listing, Options
from lifepath.errors import LifepathError
from lifepath.rule_systems import DEFAULT_SYSTEM, SYSTEMS
from lifepath.rule_systems.meanings import every_meaning, meanings_on
from lifepath.rule_systems.mongoose.pages import pages as mongoose_pages
from lifepath.rule_systems.parts import Switch
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.rule_systems.system import DUTY, GOING_ON, LOCAL, system_of
from lifepath.tables.loader import loader_for
from lifepath.tables.pages import Page
from lifepath.tables.words import narrator, words_of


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
    takes: list[str]  # which it accepts, of the options that some systems lack
    choices: dict[str, list[str]]  # the values of those that have a fixed list
    switches: list[Switch]
    questions: list[QuestionHelp]
    facts: dict[str, str]  # what a search can ask about, besides the usual
    rulings: list[RulingHelp]
    pages: list[Page]
    assignments: list[str] = []  # in which someone can be serving
    skills: dict[str, str] = {}  # each skill and cascade, and what it is for


def with_table_ids(character: Character, events: list[Event], packs: Packs = ()) -> list[Event]:
    """The first release's events name no table exactly. A replay that gives the same life does."""
    if all(event.table_id for event in events if event.table):
        return events
    from lifepath.characters.verify import replayed_events

    replayed = replayed_events(character, load_packs(packs))
    if len(replayed) != len(events):
        return events
    return [replace(a, table_id=b.table_id) for a, b in zip(events, replayed, strict=True)]


def manual(system: str = DEFAULT_SYSTEM, packs: Packs = ()) -> Manual:
    """A system's tables, switches and rulings, for look-up."""
    found, loaded = rule_set_named(system), load_packs(packs)
    loader, words = loader_for(loaded), narrator(found.books)
    careers: dict[str, str] = {}
    assignments: list[str] = []
    ruled = [found.books[-1]]
    if found.name in SYSTEMS:
        ruled += [DUTY, GOING_ON, LOCAL]
        generator = Rulebook(Options(system=found.name), loaded).generator
        careers = {each.name: each.meaning() for each in generator.careers().values()}
        if found.own_worlds:
            careers |= {
                n: m
                for n, m in found.own_worlds.homeworlds(loader).careers().items()
                if n not in careers
            }
        assignments = sorted({name for each in generator.assignments().values() for name in each})
        menus = {name: [each.name for each in menu] for name, menu in generator.menus().items()}
    else:
        menus = {n: list(each.options) for n, each in words_of(found.books[-1]).questions.items()}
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
        list(found.offer.takes),
        found.offer.choices(loader),
        list(found.offer.switches),
        questions,
        found.tally.facts | found.tally.particulars,
        [
            RulingHelp(f"{book.name}/{name}", each.unclear, each.reading)
            for book in ruled
            for name, each in words_of(book).rulings.items()
        ],
        found.pages(loader) + (mongoose_pages(loader) if found.name == DEFAULT_SYSTEM else []),
        assignments,
        every_meaning(found, loader),
    )


def birthplace(character: Character) -> str:
    """What `native_pages` needs, as text. Empty unless its world's tables were derived."""
    options = character.record.options if character.record else None
    if not (options and system_of(character).own_worlds and any(map(str.isdigit, options.world))):
        return ""
    return json.encode((options.world, options.sector_rows)).decode()


def native_pages(system: str, birthplace: str, packs: Packs = ()) -> list[Page]:
    """A system's tables, as they are for the natives of a derived world."""
    found, loader = rule_set_named(system), loader_for(load_packs(packs))
    if not found.own_worlds:
        return found.pages(loader)
    try:
        world, rows = json.decode(birthplace, type=tuple[str, tuple[Listing, ...]])
    except DecodeError:
        raise LifepathError("The world in this link is damaged. Follow it again.") from None
    return found.own_worlds.homeworlds(loader).pages(Options(world=world, sector_rows=rows))


def skill_meanings(of: str | Character = DEFAULT_SYSTEM, packs: Packs = ()) -> dict[str, str]:
    """What each skill of a system or a character is for, in a line. An unknown one has ""."""
    if isinstance(of, Character):
        return meanings_on(of)
    return every_meaning(rule_set_named(of), loader_for(load_packs(packs)))
