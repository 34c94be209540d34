"""`lifepath play`."""

import sys
from contextlib import suppress
from typing import Any

import click
from click.core import ParameterSource

from lifepath.api.games import LIFE, StoredGame
from lifepath.api.named_games import begin_named, game_named, keep_character, named_games
from lifepath.characters.chapters import latest_record
from lifepath.cli import Command
from lifepath.cli.going_on import from_option, is_file, keep_on_roster, past_of
from lifepath.cli.options import (
    OTHER,
    campaign_option,
    life_options,
    open_campaign,
    output_options,
    under,
    with_kept_sector,
)
from lifepath.cli.output import choose_format, look_options, take_look, write_characters
from lifepath.cli.play.loop import play_game, screen_for
from lifepath.cli.play.naming import begin_life
from lifepath.cli.play.screen import Screen
from lifepath.cli.play.stored import change_thrower, discard_game, going_on, list_games
from lifepath.cli.printing import say
from lifepath.engine.data.character import Character
from lifepath.engine.uwp import score_words
from lifepath.errors import LifepathError
from lifepath.files import check_writable
from lifepath.games.life import LifeInPlay
from lifepath.games.saved import SavedLife
from lifepath.rendering.sheets.formats import Format, text
from lifepath.rendering.sheets.text.history import time_served
from lifepath.rendering.sheets.text.stat_block import skill_list, styled_career, styled_name
from lifepath.rule_systems.system import system_named
from lifepath.text.naming import plain
from lifepath.text.quantities import counted


@click.command(cls=Command)
@life_options
@under(
    OTHER,
    click.option(
        "--index",
        type=int,
        default=0,
        metavar="I",
        help="Play this life of the --seed, counting from 0.",
    ),
)
@click.option(
    "--manual-dice/--no-manual-dice",
    default=None,
    help="Throw your own dice and type them in, or leave the dice to Lifepath.",
)
@under(
    "Unfinished lives",
    click.option(
        "--resume",
        is_flag=False,
        flag_value="",
        metavar="[NAME]",
        help="Go on with the latest unfinished life, or the one named.",
    ),
    click.option("--list", "listing", is_flag=True, help="List the unfinished lives."),
    click.option("--discard", metavar="NAME", help="Delete the unfinished life of this name."),
)
@from_option
@campaign_option
@output_options
@look_options
def play(
    system: str,
    manual_dice: bool | None,
    resume: str | None,
    listing: bool,
    discard: str | None,
    source: str | None,
    campaign_path: str | None,
    format_name: str | None,
    output: str | None,
    force: bool,
    **ask: Any,
) -> None:
    """Live one character's life, choice by choice.

    It is saved after every answer. At any question you can type advice, undo, sheet, history, term
    (to finish the term automatically), finish, quit or ? for help.

    $ lifepath play
    $ lifepath play cepheus --manual-dice -o hero.json
    $ lifepath play --resume
    """
    look = take_look(ask)
    if listing:
        list_games(LIFE, campaign_path, _about, "There is no unfinished life.")
        return
    if discard is not None:
        discard_game(LIFE, campaign_path, discard)
        return
    form, to_file = choose_format(format_name, output), output not in (None, "-")
    _check_output(form, output if to_file else None, force, look["cards"])
    if resume is None:
        ask["past"] = past_of(source, campaign_path) if source else None
        ask["manual_dice"] = bool(manual_dice)
        life = with_kept_sector(lambda **given: begin_life(system, given), ask, campaign_path)
        stored = begin_named(life, campaign_path)
    elif source:
        raise LifepathError("--resume takes up a life in play. Leave out --from.")
    else:
        stored = _to_resume(resume, system, ask, campaign_path)
        life = stored.life()
        change_thrower(life, manual_dice)
        if hindrance := open_campaign(str(stored.games.path)).people.hindrance(life.character()):
            say(f"{hindrance} If you play on, the character is kept only as a file.", err=True)
    screen = screen_for(stdout_is_taken=not to_file and form.name != "text")
    if not _live(life, stored, screen):
        if life.halted:
            write_characters([life.character()], form, output, force, True, **look)
            raise LifepathError(life.halted + _way_on(life))
        return
    character = life.character()
    saved = keep_character(character)
    _join_the_party(stored)
    stored.discard()
    if to_file or screen.out is not sys.stdout:
        screen.say(f"\n{text(character)}".rstrip())
    else:
        screen.say()
    try:
        write_characters([character], form, output, force, True, **look)
        sys.stdout.flush()
        if character.chapters and not (source and is_file(source)):
            path = str(stored.games.path)
            if open_campaign(path).find(character):
                keep_on_roster(character, path)
    finally:
        say(f"{_tally(character)}The character is kept in {saved}", err=True)


def _join_the_party(stored: StoredGame) -> None:
    """A life that was begun at the players' table is still its player's."""
    from lifepath.api.table import Together

    Together(open_campaign(str(stored.games.path))).admit(stored)


def _way_on(life: LifeInPlay) -> str:
    try:
        past = life.last_whole_term()
    except LifepathError:
        return ""
    if not past.alive:
        return ""
    command = f'lifepath play {past.system} --from "{keep_character(past)}"'
    return f" To go on from its last whole term, at age {past.age}: {command}"


def _live(life: LifeInPlay, stored: StoredGame, screen: Screen) -> bool:
    def advice() -> str:
        from lifepath.api.advice import advice_text

        return advice_text(life.advice())

    sheet, finished = life.character(), False
    screen.say(
        f"{life.system.title}: the life of {plain(sheet.name)} (seed {latest_record(sheet)[2]})",
        "bold",
    )
    try:
        finished = play_game(
            life,
            status=lambda: _status(life.character()),
            sheet=lambda: text(life.character()),
            advice=advice,
            moved=lambda: stored.save(life),
            terms=True,
            screen=screen,
        )
    finally:
        if not (finished or life.halted):
            say(f"{sheet.name} is saved. To go on: {going_on('play --resume', stored)}", err=True)
    return finished


def _status(character: Character) -> list[str]:
    """The sheet in brief."""
    head = [f"{styled_career(character)} {styled_name(character)}".strip()]
    head += [character.race] if character.race else []
    head += [f"age {character.age}"] if character.age else []
    head += [time_served(character)] if character.terms else []
    head += [f"level {character.level}"] if character.level else []
    head += [f"Cr{character.cash:,}"] if character.cash else []
    head += [f"owes Cr{character.debt:,}"] if character.debt else []
    shown = score_words if system_named(character.system).sheet.dice == "2d6" else str
    scores = [
        f"{name} {shown(score)}" for name, score in character.characteristics.items() if score
    ]
    held = [*skill_list(character), *character.benefits]
    return [line for line in (", ".join(head), "  ".join(scores), ", ".join(held)) if line]


def _about(character: Character) -> str:
    return f"{character.system}: {_status(character)[0]}"


def _tally(character: Character) -> str:
    record = latest_record(character)[1]
    if not record or not (record.undos or record.typed_dice):
        return ""
    typed = counted(record.typed_dice, "throw")
    return f"The record shows {counted(record.undos, 'undo')} and {typed} typed in. "


def _to_resume(name: str, system: str, ask: dict[str, Any], campaign: str | None) -> StoredGame:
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
    games = named_games(LIFE, campaign)
    if any(each.name == "system" for each in given):
        system = system_named(system).name
        games = [game for game in games if _system_of(game) == system]
    return game_named(name, games, LIFE)


def _system_of(game: StoredGame) -> str:
    with suppress(LifepathError):
        return game.state.sheet.system if isinstance(game.state, SavedLife) else ""
    return ""


def _check_output(form: Format, output: str | None, force: bool, cards: bool) -> None:
    """Refuse before the life is played, and not after it."""
    if cards and form.name != "pdf":
        raise LifepathError("Cards come as a PDF. Add -o cards.pdf.", "cards")
    if output is None:
        if form.name == "pdf" and sys.stdout.isatty():
            raise LifepathError("A PDF needs a file. Add -o sheet.pdf.", "output")
    else:
        check_writable(output, force)
