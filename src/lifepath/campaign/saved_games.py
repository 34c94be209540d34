"""The one store of games in play: a table of the campaign file, outside the undo history."""

import os
import time

import msgspec

from lifepath.campaign.store import LARGEST_ID, Store, check_blob
from lifepath.errors import LifepathError, MissingError, StaleError
from lifepath.files import MEGABYTE

MOST_GAMES = 10_000
LARGEST_GAME = 5 * MEGABYTE
_GONE = "There is no such game. It may have been deleted."


class SavedGame(msgspec.Struct, frozen=True):
    """An unfinished game. `move` counts its saves, and `saved` is the Unix time of the last."""

    id: str
    kind: str
    move: int
    saved: float
    data: bytes


class Games:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.path = store.path

    def create(self, kind: str, data: bytes, id: str = "", saved: float = 0) -> SavedGame:
        """A game at move 0, under an unguessable id. A given id that exists gives its game."""
        game = SavedGame(id or os.urandom(12).hex(), kind, 0, saved or time.time(), data)
        check_blob(data, LARGEST_GAME, game.id, kind)
        with self._store.transaction(write=True) as db:
            if row := db.execute("SELECT * FROM games WHERE id = ?", (game.id,)).fetchone():
                return SavedGame(*row)
            if db.execute("SELECT count(*) FROM games").fetchone()[0] >= MOST_GAMES:
                raise LifepathError(f"A campaign keeps {MOST_GAMES:,} games at most. Delete some.")
            db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", msgspec.structs.astuple(game))
        return game

    def get(self, id: str) -> SavedGame:
        with self._store.transaction(write=False) as db:
            row = db.execute("SELECT * FROM games WHERE id = ?", (id,)).fetchone()
        if row is None:
            raise MissingError(_GONE, "game")
        return SavedGame(*row)

    def save(self, id: str, data: bytes, *, move: int) -> SavedGame:
        """Replace the game that stood at `move`. StaleError if it has moved on since."""
        check_blob(data, LARGEST_GAME)
        with self._store.transaction(write=True) as db:
            row = db.execute("SELECT kind, move FROM games WHERE id = ?", (id,)).fetchone()
            if row is None:
                raise MissingError(_GONE, "game")
            if row[1] != move:
                raise StaleError(
                    "This game has moved on elsewhere, so that move was not kept.", "move"
                )
            game = SavedGame(id, row[0], move + 1, time.time(), data)
            db.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?)", msgspec.structs.astuple(game))
        return game

    def list(self, kind: str = "", limit: int = 100) -> list[SavedGame]:
        """The games saved most lately, first."""
        with self._store.transaction(write=False) as db:
            rows = db.execute(
                "SELECT * FROM games WHERE ? IN ('', kind) ORDER BY saved DESC LIMIT ?",
                (kind, max(0, min(limit, LARGEST_ID))),
            )
            return [SavedGame(*row) for row in rows]

    def delete(self, id: str) -> bool:
        """Whether there was such a game."""
        with self._store.transaction(write=True) as db:
            return db.execute("DELETE FROM games WHERE id = ?", (id,)).rowcount > 0
