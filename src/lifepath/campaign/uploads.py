"""Sector files, packs and parties that were loaded in the browser. They have no undo."""

import msgspec

from lifepath.campaign.store import Store, check_blob
from lifepath.errors import LifepathError, MissingError
from lifepath.files import MEGABYTE

MOST_FILES = 200
LARGEST_FILE = 64 * MEGABYTE


class SavedFile(msgspec.Struct, frozen=True):
    kind: str
    name: str
    size: int


class Files:
    """Uploads, such as sector files and packs, by kind and name. A name is never a path."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def put(self, kind: str, name: str, data: bytes, *, overwrite: bool = False) -> SavedFile:
        """Keep a file. Other content under the same name is replaced only if `overwrite`."""
        check_blob(data, LARGEST_FILE, kind, name)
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
