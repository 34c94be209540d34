"""`lifepath rules`."""

from textwrap import fill

import click
import msgspec

from lifepath.api.catalogue import systems
from lifepath.api.rules import Manual, manual
from lifepath.cli import Command
from lifepath.cli.options import pack_option
from lifepath.rendering.reports.manual import WIDTH, page_markdown, page_text
from lifepath.rule_systems import SYSTEMS
from lifepath.tables.pages import Page
from lifepath.text.naming import find

MOST_OPTIONS = 12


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


@click.command(cls=Command)
@click.argument(
    "system", required=False, help=f"Name one of {', '.join(SYSTEMS)}, or justice for the law."
)
@click.argument(
    "topic",
    nargs=-1,
    help="Name a career or a table, or one of these: careers, skills, tables, switches "
    "(the optional rules), questions (the choices in a life), facts (what --want "
    "can ask for) or rulings.",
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

    With no SYSTEM, it lists the systems.

    $ lifepath rules
    $ lifepath rules classic Navy
    $ lifepath rules justice switches
    """
    show = page_markdown if form == "md" else page_text
    if system is None:
        rows = [[each.name, each.title, each.summary] for each in systems(chapters=True)]
        page = Page("Systems", ["System", "Title", "About"], rows, "See: lifepath rules SYSTEM")
        click.echo(msgspec.json.encode(page) if form == "json" else show(page))
        return
    book = manual(system, packs)
    topics = _topics(book, brief=not topic)
    pages = [page for each in topics.values() for page in each]
    if topic:
        groups: dict[str, list[Page]] = {}
        for page in book.pages:
            for name in {page.group or page.title, page.title}:
                groups.setdefault(name, []).append(page)
        pages = find(" ".join(topic), topics | groups | topics, "topic")
    if form == "json":
        click.echo(msgspec.json.encode(pages if topic else book))
        return
    about = [f"# {book.title}", book.summary, f"Source: {book.credit}"]
    if form == "text":
        about = [book.title.upper(), *(fill(each, WIDTH) for each in about[1:])]
    heading = [] if topic else ["\n\n".join(about) + "\n"]
    click.echo("\n".join([*heading, *map(show, pages)]), nl=False)
