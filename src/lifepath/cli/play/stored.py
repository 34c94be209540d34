"""Listing, finding and taking up the games that a campaign keeps."""

from collections.abc import Callable
from datetime import datetime
from itertools import filterfalse
from typing import Any

from lifepath.api.games import StoredGame
from lifepath.api.named_games import game_named, name_of, named_games, overtaken
from lifepath.cli.options import campaign_given
from lifepath.cli.output import command_line
from lifepath.cli.printing import say
from lifepath.errors import LifepathError
from lifepath.games.in_play import InPlay


def list_games(kind: str, campaign: str | None, about: Callable[[Any], str], none: str) -> None:
    """`about` describes a game's sheet."""
    lines = []
    games = named_games(kind, campaign, lambda fault: say(fault, err=True))
    for game in filterfalse(overtaken, games):
        try:
            text = about(game.state.sheet) + (" (finished)" if game.state.finished else "")
        except LifepathError as error:
            text = str(error)
        lines.append(
            f"{name_of(game):24} {datetime.fromtimestamp(game.row.saved):%Y-%m-%d %H:%M}  {text}"
        )
    say(*lines or [none])


def discard_game(kind: str, campaign: str | None, name: str) -> None:
    game = game_named(name, named_games(kind, campaign), kind)
    if name_of(game) != name.casefold():
        raise LifepathError(f"Give the whole name of the game to delete, such as {name_of(game)}.")
    game.discard()
    say(f"Deleted {name_of(game)}.", err=True)


def change_thrower(playing: InPlay, manual_dice: bool | None) -> None:
    if manual_dice is not None and not playing.halted:
        playing.game.use_own_dice(manual_dice)


def going_on(command: str, game: StoredGame) -> str:
    """The command that takes a game up again."""
    return command_line([*command.split(), name_of(game)], campaign_given())
