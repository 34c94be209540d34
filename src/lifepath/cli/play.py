"""`lifepath play`."""

import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from lifepath.api import playing
from lifepath.api.playing import LifeInPlay
from lifepath.api.unfinished import Unfinished, begin, find_unfinished, unfinished
from lifepath.cli.output import choose_format, look_options, write_characters
from lifepath.cli.shared import life_options, output_options
from lifepath.cli.table import play_game, screen_for
from lifepath.cli.table_screen import Screen
from lifepath.engine.saved import Character
from lifepath.errors import LifepathError
from lifepath.naming import plain
from lifepath.rules.system import system_named
from lifepath.sheets.formats import Format, text
from lifepath.sheets.statblock import counted, skill_list, styled_career, styled_name


@click.command()
@life_options
@click.option("--index", type=int, default=0, metavar="I", help="Which life of the seed.")
@click.option(
    "--manual-dice/--no-manual-dice", default=None, help="Throw your own dice, and type them in."
)
@click.option(
    "--resume",
    is_flag=False,
    flag_value="",
    metavar="[NAME]",
    help="Go on with the latest unfinished life, or the one named.",
)
@click.option("--list", "listing", is_flag=True, help="List the unfinished lives.")
@click.option("--discard", metavar="NAME", help="Delete an unfinished life.")
@output_options
@look_options
def play(
    system: str,
    manual_dice: bool | None,
    resume: str | None,
    listing: bool,
    discard: str | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    paper: str,
    cards: bool,
    **ask: Any,
) -> None:
    """Live one life, choice by choice. It is saved after every answer.

    SYSTEM is classic (the default), underworld, sappers, aramis or t20.
    """
    if listing:
        click.echo("\n".join(map(_listed, unfinished())) or "There is no unfinished life.")
        return
    if discard is not None:
        _discard(discard)
        return
    form, to_file = choose_format(format_name, output), output not in (None, "-")
    _check_output(form, output if to_file else None, force, cards)
    if resume is None:
        life = playing.play(system, manual_dice=bool(manual_dice), **ask)
        kept = begin(life)
    else:
        kept = _to_resume(resume, system, ask)
        life = kept.open(manual_dice)

    screen = screen_for(stdout_is_taken=not to_file and form.name != "text")
    if not _live(life, kept, screen):
        return
    character = life.character()
    saved = kept.conclude(life)
    if to_file or screen.out is not sys.stdout:
        screen.say(f"\n{text(character)}".rstrip())
    else:
        screen.say()
    try:
        write_characters([character], form, output, force, True, paper=paper, cards=cards)
        sys.stdout.flush()
    finally:
        _note(f"{_tally(character)}The character is kept in {saved}")


def _live(life: LifeInPlay, kept: Unfinished, screen: Screen) -> bool:
    def advice() -> str:
        from lifepath.api.advice import advice_text

        return advice_text(life.advice())

    game, name, finished = life.game, plain(life.character().name), False
    screen.say(f"{life.book.system.title}: the life of {name} (seed {game.seed})", "bold")
    try:
        finished = play_game(
            game,
            life.book.narrator,
            status=lambda: _status(life.character()),
            sheet=lambda: text(life.character()),
            advice=advice,
            moved=lambda: kept.keep(life),
            terms=True,
            screen=screen,
        )
    finally:
        if not finished:
            _note(f"{name} is saved. To go on: lifepath play --resume {kept.name}")
    return finished


def _note(line: str) -> None:
    click.echo(plain(line), err=True)


def _status(character: Character) -> list[str]:
    """The sheet in brief."""
    head = [f"{styled_career(character)} {styled_name(character)}".strip()]
    head += [character.race] if character.race else []
    head += [f"age {character.age}"] * bool(character.age)
    head += [counted(character.terms, "term")] * bool(character.terms)
    head += [f"level {character.level}"] * bool(character.level)
    head += [f"Cr{character.cash:,}"] * bool(character.cash)
    head += [f"owes Cr{character.debt:,}"] * bool(character.debt)
    scores = [f"{name} {score}" for name, score in character.characteristics.items() if score]
    held = [*skill_list(character), *character.benefits]
    return [line for line in (", ".join(head), "  ".join(scores), ", ".join(held)) if line]


def _tally(character: Character) -> str:
    record = character.record
    if not record or not (record.undos or record.typed_dice):
        return ""
    typed = counted(record.typed_dice, "throw")
    return f"The record shows {counted(record.undos, 'undo')} and {typed} typed in. "


def _listed(kept: Unfinished) -> str:
    try:
        character = kept.open().character()
        about = f"{character.system}: {_status(character)[0]}"
    except LifepathError as error:
        about = str(error)
    return plain(f"{kept.name:24} {kept.played:%Y-%m-%d %H:%M}  {about}")


def _discard(name: str) -> None:
    kept = find_unfinished(name)
    if kept.name != name.casefold():
        raise LifepathError(f"Give the whole name of the life to delete, such as {kept.name}.")
    kept.discard()
    _note(f"Deleted {kept.name}.")


def _to_resume(name: str, system: str, ask: dict[str, Any]) -> Unfinished:
    context = click.get_current_context()
    given = [
        each
        for each in context.command.params
        if each.name and context.get_parameter_source(each.name) is not ParameterSource.DEFAULT
    ]
    for each in given:
        if each.name in ask:
            raise LifepathError(
                f"A life keeps the options that it began with. Leave out {each.opts[0]}."
            )
    if not any(each.name == "system" for each in given):
        return find_unfinished(name)
    system = system_named(system).name
    for kept in [find_unfinished(name)] if name else unfinished():
        if kept.open().book.system.name == system:
            return kept
    raise LifepathError(f"No such {system} life is unfinished. See: lifepath play --list")


def _check_output(form: Format, output: str | None, force: bool, cards: bool) -> None:
    """Refuse before the life is played, and not after it."""
    if cards and form.name != "pdf":
        raise LifepathError("Cards come as a PDF. Add -o cards.pdf.", "cards")
    if output is None:
        if form.name == "pdf" and sys.stdout.isatty():
            raise LifepathError("A PDF needs a file. Add -o sheet.pdf.", "output")
    elif Path(output).is_file() and not force:
        raise LifepathError(f"{output} already exists. Choose another name, or add --force.")
    elif not Path(output).parent.is_dir():
        raise LifepathError(f"Cannot write {output}: there is no such folder.", "output")
