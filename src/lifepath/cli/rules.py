"""`lifepath rules`."""

from textwrap import fill

import click
import msgspec

from lifepath.api.catalogue import RULE_SETS, systems
from lifepath.api.rules import Manual, manual
from lifepath.api.search import Query, RuleEntry, alike_together, find_rules
from lifepath.cli import Command
from lifepath.cli.options import pack_option
from lifepath.errors import LifepathError
from lifepath.rendering.reports.manual import WIDTH, page_markdown, page_text
from lifepath.rule_systems import SYSTEMS
from lifepath.tables.pages import Page
from lifepath.text.naming import lookup, suggest

MOST_OPTIONS = 12
MOST_FOUND, MOST_WHOLE = 15, 3
_TABLES = ("table", "group")
_KINDS = dict.fromkeys(_TABLES, "A table.") | {
    "system": "A system.",
    "skill": "A skill.",
    "switch": "An optional rule.",
    "ruling": "A ruling.",
}


def _options(names: list[str], brief: bool) -> str:
    if brief and len(names) > MOST_OPTIONS:
        return f"{', '.join(names[: MOST_OPTIONS // 2])} and {len(names) - MOST_OPTIONS // 2} more"
    return ", ".join(names)


def _topics(book: Manual, brief: bool) -> dict[str, list[Page]]:
    """The manual's parts, by the names that ask for them."""
    parts = {
        "careers": Page("Careers", ["Career", "About"], [list(c) for c in book.careers.items()]),
        "skills": Page(
            "Skills",
            ["Skill", "What it is for"],
            [] if brief else [list(skill) for skill in book.skills.items()],
            "These lines are the project's own words, and are not rules.",
        ),
        "switches": Page(
            "Switches",
            ["Switch", "Values", "Meaning"],
            [[each.name, ", ".join(each.values), each.help] for each in book.switches],
            "Set one with --rule NAME=VALUE. The first value is the default.",
        ),
        "questions": Page(
            "Questions",
            ["Question", "Asks", "Options", "The sensible player"],
            [
                [
                    q.name,
                    f"{q.prompt} (referee)" if q.referee else q.prompt,
                    _options(q.options, brief),
                    q.automatic,
                ]
                for q in book.questions
            ],
            "Give a standing answer with --answer QUESTION=OPTION.",
        ),
        "facts": Page(
            "Facts",
            ["Fact", "Meaning"],
            [list(fact) for fact in book.facts.items()],
            "What this system adds to the sheet, and to the conditions of --want.",
        ),
        "rulings": Page(
            "Rulings",
            ["Ruling", "What is unclear", "How it is read"],
            [[each.id, each.unclear, each.reading] for each in book.rulings],
            "These readings are the project's own, not the author's.",
        ),
    }
    topics = {name: [page] for name, page in parts.items() if page.rows}
    return topics | {"tables": book.pages}


def _named(book: Manual) -> dict[str, list[Page]]:
    """All that can be asked for by its name."""
    topics = _topics(book, brief=False)
    groups: dict[str, list[Page]] = {}
    for page in book.pages:
        for name in {page.group or page.title, page.title}:
            groups.setdefault(name, []).append(page)
    return topics | groups | topics


def _listing(title: str, found: list[RuleEntry]) -> Page:
    """What several systems have alike takes one row."""
    rows = []
    for alike in alike_together(found):
        first, systems = alike[0], dict.fromkeys(each.system for each in alike)
        name = first.key if first.kind == "switch" else first.name
        rows.append([name, ", ".join(systems), f"{_KINDS[first.kind]} {first.says}".strip()])
    notes = []
    if any(each.kind in _TABLES for each in found):
        notes.append("To read a table: lifepath rules SYSTEM NAME")
    if len(rows) > MOST_FOUND:
        notes.insert(0, f"These are the best {MOST_FOUND} of {len(rows)}. Add a word or a system.")
    return Page(title, ["Name", "System", "What it is"], rows[:MOST_FOUND], " ".join(notes))


def _found(words: str, found: list[RuleEntry], books: list[Manual]) -> list[Page]:
    """The tables that fit best are shown whole, if they are few, and the rest are listed."""
    query, named = Query(words), {book.name: _named(book) for book in books}
    tables = [each for each in found if each.kind in _TABLES]
    best = [each for each in tables if query.distance(each) == query.distance(tables[0])]
    if len(best) > MOST_WHOLE or len({each.system for each in best}) > 1:
        best = []
    whole = {id(page): page for each in best for page in named[each.system][each.key]}
    rest = [each for each in found if each not in best]
    title = f"{'Also found' if best else 'Found'} for {words}"
    return [*whole.values(), *([_listing(title, rest)] if rest else [])]


def _look_up(words: str, books: list[Manual], unknown: str) -> list[Page]:
    """`unknown` is the complaint if the search finds nothing."""
    if found := find_rules(words, books):
        return _found(words, found, books)
    raise LifepathError(f"No rule, skill or table has the words {words[:80]!r}. {unknown}")


@click.command(cls=Command)
@click.argument(
    "system",
    required=False,
    help=f"Name one of {', '.join(SYSTEMS)}, or justice for the law. Leave it out to search "
    "them all.",
)
@click.argument(
    "topic",
    nargs=-1,
    help="Name a career or a table, or one of these: careers, skills, tables, switches "
    "(the optional rules), questions (the choices in a life), facts (what --want "
    "can ask for) or rulings. Any other words are searched for.",
)
@pack_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "md", "json"], False),
    default="text",
    help="Print text (the default), Markdown or JSON.",
)
def rules(system: str | None, topic: tuple[str, ...], packs: tuple[str, ...], form: str) -> None:
    """Look up a system's careers, skills, tables and optional rules.

    Alone, it lists the systems.

    $ lifepath rules
    $ lifepath rules bribery
    $ lifepath rules classic Navy
    $ lifepath rules justice switches
    """
    show = page_markdown if form == "md" else page_text
    if system is None:
        rows = [[each.name, each.title, each.summary] for each in systems(chapters=True)]
        page = Page("Systems", ["System", "Title", "About"], rows, "See: lifepath rules SYSTEM")
        click.echo(msgspec.json.encode(page) if form == "json" else show(page))
        return
    if lookup(system, dict.fromkeys(RULE_SETS, True)):
        book, words = manual(system, packs), " ".join(topic)
        if not topic:
            _say_manual(book, form)
            return
        named = _named(book)
        pages = lookup(words, named) or _look_up(words, [book], suggest(words, named))
    else:
        books = [manual(name, packs) for name in RULE_SETS]
        pages = _look_up(" ".join([system, *topic]), books, _other_system(system))
    if form == "json":
        click.echo(msgspec.json.encode(pages))
    else:
        click.echo("\n".join(map(show, pages)), nl=False)


def _other_system(name: str) -> str:
    return f"Nor is {name[:80]!r} a system. {suggest(name, RULE_SETS)}"


def _say_manual(book: Manual, form: str) -> None:
    if form == "json":
        click.echo(msgspec.json.encode(book))
        return
    about = [f"# {book.title}", book.summary, f"Source: {book.credit}"]
    if form == "text":
        about = [book.title.upper(), *(fill(each, WIDTH) for each in about[1:])]
    pages = [page for each in _topics(book, brief=True).values() for page in each]
    shown = map(page_markdown if form == "md" else page_text, pages)
    click.echo("\n".join(["\n\n".join(about) + "\n", *shown]), nl=False)
