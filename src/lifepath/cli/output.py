"""Sending results to standard output or to a file."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, Unpack, cast

import click
from click.core import ParameterSource

from lifepath.cli.options import HANDOUTS, OUTPUT, together, under
from lifepath.cli.progress import Bar
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.files import check_writable, writing
from lifepath.jobs.runner import ProcessRunner
from lifepath.rendering.sheets.formats import PAPERS, Format
from lifepath.rendering.sheets.look import Look
from lifepath.rendering.sheets.saving import format_for, rendered, save_characters, save_text
from lifepath.text.naming import plain

_NOT_ASKED_AGAIN = ("--campaign", "--output", "--format", "--force", "--paper", "--cards")

notes_option = under(
    OUTPUT,
    click.option("--notes", is_flag=True, help="Show the referee's notes. JSON always has them."),
)
players_option = under(
    OUTPUT,
    click.option(
        "--for-players",
        is_flag=True,
        help="Make the players' copy, which has no role, motive, notes, enemies or seed.",
    ),
)
paper_option = under(
    OUTPUT,
    click.option(
        "--paper",
        type=click.Choice(PAPERS, case_sensitive=False),
        default=PAPERS[0],
        help="Use this page size for a PDF. The default is a4.",
    ),
)
poster_options = under(
    HANDOUTS,
    click.option(
        "--charge", default="", metavar="CRIME", help="Name this crime on a wanted poster."
    ),
    click.option(
        "--wanted-on", default="", metavar="WORLD", help="Name this world on a wanted poster."
    ),
    click.option(
        "--reward", type=int, metavar="CR", help="Offer this many credits on a wanted poster."
    ),
)
# Gives the keys of `Look`.
look_options = together(
    under(
        HANDOUTS,
        paper_option,
        click.option(
            "--cards",
            is_flag=True,
            help="Make a PDF of compact cards, several to a page. It needs -o NAME.pdf.",
        ),
    ),
    notes_option,
    players_option,
    poster_options,
)


def take_look(options: dict[str, Any]) -> Look:
    """Move what `look_options` gave out of a command's other options."""
    return cast(Look, {key: options.pop(key) for key in Look.__annotations__})


def needs_look(form: Format, look: Look) -> bool:
    """Whether `form.render` alone would fall short of what was asked."""
    return bool(look.get("cards") or look.get("for_players") or form.under(look) is not form)


def _to_file(output: str | None) -> str | None:
    return None if output == "-" else output


def choose_format(format_name: str | None, output: str | None) -> Format:
    """The format named, or else the one for the output's ending, or else text."""
    return format_for(format_name, _to_file(output), "text")


def say_written(what: str) -> None:
    click.echo(plain(f"Wrote {what}."), err=True)


class Step(NamedTuple):
    """Something to do next: why, and the words that follow `lifepath`."""

    why: str
    words: tuple[object, ...]


def _quoted(word: str) -> str:
    """Double quotes suit every shell, unless they would let a Unix one expand something."""
    if word and all(each.isalnum() or each in "-_./=,:+" for each in word):
        return word
    if sys.platform == "win32" or not any(each in '$`"!\\' for each in word):
        return f'"{word}"'
    import shlex

    return shlex.quote(word)


def command_line(words: Iterable[object], campaign: object = None) -> str:
    """A command that can be pasted."""
    whole = ["lifepath", *words, *(["--campaign", campaign] if campaign else [])]
    return " ".join(_quoted(plain(str(each))) for each in whole)


def say_next(steps: Iterable[Step], campaign: object = None) -> None:
    """On standard error, with each command on a line of its own."""
    sys.stdout.flush()
    for place, step in enumerate(steps):
        lead = "Or" if place else "\nNext,"
        click.echo(f"{lead} {plain(step.why)}:\n  {command_line(step.words, campaign)}", err=True)


def _flag_of(option: click.Parameter) -> str:
    """Its usual long name."""
    return next((each for each in option.opts if each.startswith("--")), option.opts[-1])


def asked_again(*more: object) -> tuple[object, ...]:
    """The words of this command, without its campaign or its output file, and with `more`."""
    context = click.get_current_context()
    words: list[object] = [context.info_name]
    for option in context.command.params:
        given, flag = context.params.get(option.name or ""), _flag_of(option)
        typed = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if not typed or flag in more or flag in _NOT_ASKED_AGAIN:
            continue
        for value in given if isinstance(given, tuple) else [given]:
            words += [flag] if isinstance(option, click.Option) else []
            words += [] if value is True else [value]
    return (*words, *more)


def write_text(pieces: Iterable[str], output: str | None, force: bool) -> None:
    if path := _to_file(output):
        save_text(pieces, path, force)
        say_written(path)
    else:
        sys.stdout.writelines(pieces)


def handout_form(format_name: str | None, output: str | None, force: bool) -> str:
    """Text, md, json or pdf, once it is clear that it can be written where it is to go."""
    from lifepath.api.campaign.party_sheet import handout_format, handout_format_for

    if path := _to_file(output):
        form = handout_format_for(path, format_name or "")
        check_writable(path, force)
    elif (form := handout_format(format_name or "text")) == "pdf":
        raise LifepathError("A PDF goes to a file. Add -o NAME.pdf.", "output")
    return form


def write_handout(data: bytes, output: str | None, force: bool) -> None:
    if path := _to_file(output):
        with writing(path, overwrite=force) as file:
            file.write(data)
        say_written(path)
    else:
        click.echo(data.decode(), nl=False)


def write_characters(
    characters: Iterable[Character],
    form: Format,
    output: str | None,
    force: bool,
    single: bool,
    workers: int | None = None,
    **look: Unpack[Look],
) -> None:
    """`single` says that one character was asked for, and not a batch that may hold one."""
    if look.get("cards") and form.name != "pdf":
        raise LifepathError("Cards come as a PDF. Add -o cards.pdf.", "cards")
    if look.get("notes") and look.get("for_players"):
        raise LifepathError("--for-players leaves out the notes. Drop it, or --notes.", "notes")
    name, count, noted = "", 0, False

    def counted() -> Iterator[Character]:
        nonlocal name, count, noted
        for character in characters:
            name, count, noted = character.name, count + 1, noted or bool(character.notes)
            yield character

    bar = Bar(lambda done, total: f"{done:,} of {total:,} set in type")
    form = form.run_by(ProcessRunner(workers), bar)
    if path := _to_file(output):
        with bar:
            save_characters(counted(), form, path, force, single, look)
        say_written(f"{name if count == 1 else f'{count:,} characters'} to {path}")
    elif form.streams or (single and form.name == "foundry"):
        sys.stdout.writelines(form.under(look).pieces(form.shown(counted(), look), single))
    elif sys.stdout.isatty():
        example = "-o sheet.pdf" if ".pdf" in form.endings else "-o FOLDER or -o actors.zip"
        raise LifepathError(f"This {form.name} output needs a file. Add {example}.", "output")
    else:
        sys.stdout.flush()
        with bar:
            sys.stdout.buffer.write(rendered(counted(), form, single, look))
    if noted and not (look.get("notes") or look.get("for_players")):
        kept = "This file holds the referee's notes. For a handout, add --for-players."
        left = "The referee's notes are left out. To show them, add --notes."
        sys.stdout.flush()
        click.echo(kept if form.is_backup else left, err=True)
