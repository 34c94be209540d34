"""What Play and Law share: a stored game, and one move in it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from lifepath.api.campaign import StaleError
from lifepath.api.games import CASE, SavedCase, StoredGame
from lifepath.api.playing import InPlay
from lifepath.errors import LifepathError
from lifepath.web.request import PageRequest

LISTED = 12
MOST_LISTED = 500


def stored(v: PageRequest, kind: str, id: str) -> StoredGame:
    return StoredGame.get(v.campaign.games, kind, id)


def latest(v: PageRequest, kind: str) -> list[StoredGame]:
    return StoredGame.latest(v.campaign.games, kind, MOST_LISTED if v.flag("all") else LISTED)


def cases(v: PageRequest, limit: int) -> Iterator[tuple[str, SavedCase]]:
    """The latest that can be read."""
    for game in StoredGame.latest(v.campaign.games, CASE, limit):
        with suppress(LifepathError):
            if isinstance(game.state, SavedCase):
                yield game.id, game.state


def check_turn(v: PageRequest, saved: StoredGame) -> None:
    if v.number("move") != saved.move:
        raise StaleError("That page was out of date, so nothing changed. This is how things stand.")


def make_move(v: PageRequest, saved: StoredGame, playing: InPlay) -> None:
    """The move is stored before it is shown."""
    check_turn(v, saved)
    game = playing.game
    moves: dict[str, Callable[[], None]] = {
        "undo": game.undo,
        "roll": game.roll_dice,
        "term": game.finish_term,
        "finish": game.finish,
        "dice": lambda: playing.enter_dice(v.text("dice")),
        "swap": lambda: game.use_own_dice(not game.own_dice),
    }
    if "answer" in v.values:
        game.answer(v.raw("answer"))
    elif v.text("do") in moves:
        moves[v.text("do")]()
    else:
        raise LifepathError(f"Give an answer, or do one of {', '.join(moves)}.", "do")
    saved.save(playing)
