"""What Play and Law share: a stored game, and one move in it."""

from collections.abc import Callable

from lifepath.api.campaign import MissingError, SavedGame, StaleError
from lifepath.api.prompts import read_dice
from lifepath.engine.game import Game
from lifepath.errors import LifepathError
from lifepath.web.visit import Visit

LISTED = 12
MOST_LISTED = 500


def stored(v: Visit, kind: str, id: str) -> SavedGame:
    saved = v.campaign.games.get(id)
    if saved.kind != kind:
        raise MissingError("There is no such game.", "game")
    return saved


def latest(v: Visit, kind: str) -> list[SavedGame]:
    return v.campaign.games.list(kind, MOST_LISTED if v.flag("all") else LISTED)


def check_turn(v: Visit, saved: SavedGame) -> None:
    if v.number("move") != saved.move:
        raise StaleError("That page was out of date, so nothing changed. This is how things stand.")


def make_move(v: Visit, game: Game) -> None:
    moves: dict[str, Callable[[], None]] = {
        "undo": game.undo,
        "roll": game.roll_dice,
        "term": game.finish_term,
        "finish": game.finish,
        "dice": lambda: game.enter_dice(read_dice(v.text("dice"))),
    }
    if "answer" in v.values:
        game.answer(v.raw("answer"))
    elif v.text("do") in moves:
        moves[v.text("do")]()
    else:
        raise LifepathError(f"Give an answer, or do one of {', '.join(moves)}.", "do")
