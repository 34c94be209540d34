"""What the web page keeps in the campaign file, outside the undo history."""

import os
import time

import msgspec

from lifepath.campaign.store import LARGEST_ID, MissingError, StaleError, Store
from lifepath.errors import LifepathError
from lifepath.files import MEGABYTE

MOST_GAMES = 10_000
LARGEST_GAME = 5 * MEGABYTE
MOST_FILES = 200
LARGEST_FILE = 64 * MEGABYTE
LONGEST_KEY = 200


class SavedGame(msgspec.Struct, frozen=True):
    """An unfinished game. `move` counts its saves, and `saved` is the Unix time of the last."""

    id: str
    kind: str
    move: int
    saved: float
    data: bytes


class SavedFile(msgspec.Struct, frozen=True):
    kind: str
    name: str
    size: int


def _check(data: bytes, largest: int, *keys: str) -> None:
    if len(data) > largest:
        raise LifepathError(f"That is over the limit of {largest // MEGABYTE} MB.", "file")
    if not all(0 < len(key) <= LONGEST_KEY for key in keys):
        raise LifepathError(f"A name has 1 to {LONGEST_KEY} characters.", "name")


class Games:
    def __init__(self, store: Store) -> None:
        self._store = store

    def create(self, kind: str, data: bytes, id: str = "") -> SavedGame:
        """A game at move 0, under an unguessable id. A given id that exists gives its game."""
        game = SavedGame(id or os.urandom(12).hex(), kind, 0, time.time(), data)
        _check(data, LARGEST_GAME, game.id, kind)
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
            raise MissingError("There is no such game. It may have been deleted.", "game")
        return SavedGame(*row)

    def save(self, id: str, data: bytes, *, move: int) -> SavedGame:
        """Replace the game that stood at `move`. StaleError if it has moved on since."""
        _check(data, LARGEST_GAME)
        with self._store.transaction(write=True) as db:
            row = db.execute("SELECT kind, move FROM games WHERE id = ?", (id,)).fetchone()
            if row is None:
                raise MissingError("There is no such game. It may have been deleted.", "game")
            if row[1] != move:
                raise StaleError("This game has moved on since the page was loaded.", "move")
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


class Files:
    """Uploads, such as sector files and packs, by kind and name. A name is never a path."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def put(self, kind: str, name: str, data: bytes, *, overwrite: bool = False) -> SavedFile:
        """Keep a file. Other content under the same name is replaced only if `overwrite`."""
        _check(data, LARGEST_FILE, kind, name)
        with self._store.transaction(write=True) as db:
            query = "SELECT data = ? FROM files WHERE kind = ? AND name = ?"
            same = db.execute(query, (data, kind, name)).fetchone()
            if same and not same[0] and not overwrite:
                raise LifepathError(f"Another {kind} is called {name!r}. Delete it first.", "name")
            if not same and db.execute("SELECT count(*) FROM files").fetchone()[0] >= MOST_FILES:
                raise LifepathError(f"A campaign keeps {MOST_FILES} files at most. Delete some.")
            db.execute("REPLACE INTO files VALUES (?, ?, ?)", (kind, name, data))
        return SavedFile(kind, name, len(data))

    def get(self, kind: str, name: str) -> bytes:
        with self._store.transaction(write=False) as db:
            query = "SELECT data FROM files WHERE kind = ? AND name = ?"
            row = db.execute(query, (kind, name)).fetchone()
        if row is None:
            raise MissingError(f"The campaign has no {kind} called {name[:80]!r}.", kind)
        return bytes(row[0])

    def list(self, kind: str = "") -> list[SavedFile]:
        with self._store.transaction(write=False) as db:
            query = "SELECT kind, name, length(data) FROM files WHERE ? IN ('', kind) ORDER BY 1, 2"
            return [SavedFile(*row) for row in db.execute(query, (kind,))]

    def delete(self, kind: str, name: str) -> bool:
        with self._store.transaction(write=True) as db:
            query = "DELETE FROM files WHERE kind = ? AND name = ?"
            return db.execute(query, (kind, name)).rowcount > 0
