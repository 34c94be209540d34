"""What `--help` prints: a summary, examples, and then commands and options under headings.

A command's docstring gives its summary in the first paragraph, and each example on a line that
starts with "$ ". An example may end with "  # " and what it does.
"""

import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import click

from lifepath.cli.options import LAST_HEADINGS, OTHER, heading_of

FEW = 10  # so many options are one list
_UNBROKEN = "\N{NON-BREAKING HYPHEN}"  # stands in while wrapping, so that no --option is split


class Description(NamedTuple):
    summary: str
    examples: list[tuple[str, str]]  # each command, and what it does
    details: str


def described(command: click.Command) -> Description:
    summary, _, rest = inspect.cleandoc(command.help or "").partition("\n\n")
    lines = rest.splitlines()
    examples = [line[2:].partition("  # ")[::2] for line in lines if line.startswith("$ ")]
    details = "\n".join(line for line in lines if not line.startswith("$ "))
    return Description(summary, examples, details.strip())


def every_command(context: click.Context) -> Iterator[tuple[list[str], click.Context]]:
    """This one and all below it, each with the words that name it."""
    yield context.command_path.split(), context
    if isinstance(group := context.command, click.Group):
        for name in group.list_commands(context):
            if command := group.get_command(context, name):
                yield from every_command(click.Context(command, context, name))


def option_groups(context: click.Context) -> dict[str, list[click.Option]]:
    """The everyday options, then the command's own headings, then those that many share."""
    command = context.command
    options = [each for each in command.get_params(context) if isinstance(each, click.Option)]
    if len(options) <= FEW:
        return {"Options": options}
    groups: dict[str, list[click.Option]] = {"": []}
    for option in options:
        heading = OTHER if option is command.get_help_option(context) else heading_of(option)
        groups.setdefault(heading, []).append(option)
    order = [each for each in groups if each not in LAST_HEADINGS] + list(LAST_HEADINGS)
    return {each or "Everyday options": groups[each] for each in order if groups.get(each)}


def command_groups(
    context: click.Context, jobs: Mapping[str, Sequence[str]]
) -> dict[str, dict[str, click.Command]]:
    """A command that is under no job comes last."""
    group = context.command
    if not isinstance(group, click.Group):
        return {}
    placed = {name for names in jobs.values() for name in names}
    unplaced = [name for name in group.list_commands(context) if name not in placed]
    return {
        job: {name: command for name in names if (command := group.get_command(context, name))}
        for job, names in {**jobs, "Other commands": unplaced}.items()
        if names
    }


def _paragraphs(page: click.HelpFormatter, text: str) -> None:
    if text:
        page.write_paragraph()
        with page.indentation():
            page.write_text(text.replace("-", _UNBROKEN))


def _listing(page: click.HelpFormatter, title: str, rows: Iterable[tuple[str, str] | None]) -> None:
    if kept := [(term, text.replace("-", _UNBROKEN)) for term, text in filter(None, rows)]:
        with page.section(title):
            page.write_dl(kept, col_max=22)


def _examples(page: click.HelpFormatter, examples: list[tuple[str, str]]) -> None:
    """They are never wrapped, so that each can be pasted."""
    width = max(len(command) for command, _ in examples)
    with page.section("Examples" if len(examples) > 1 else "Example"):
        for command, purpose in examples:
            page.write(f"  {command:{width}}  # {purpose}\n" if purpose else f"  {command}\n")


def write_help(
    context: click.Context, page: click.HelpFormatter, jobs: Mapping[str, Sequence[str]]
) -> None:
    command = context.command
    summary, examples, details = described(command)
    command.format_usage(context, page)
    _paragraphs(page, summary)
    if examples:
        _examples(page, examples)
    _paragraphs(page, details)
    arguments = [each for each in command.params if isinstance(each, click.Argument) and each.help]
    _listing(page, "Arguments", (each.get_help_record(context) for each in arguments))
    for job, commands in command_groups(context, jobs).items():
        _listing(page, job, ((name, described(each).summary) for name, each in commands.items()))
    for heading, options in option_groups(context).items():
        _listing(page, heading, (each.get_help_record(context) for each in options))
    if jobs:
        _paragraphs(page, f"For more on any command: {context.command_path} COMMAND --help")
    page.buffer = [each.replace(_UNBROKEN, "-") for each in page.buffer]
