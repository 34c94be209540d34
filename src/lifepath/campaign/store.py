"""The campaign file: its format, its transactions, and what its failures mean.

It keeps SQLite's rollback journal, so that between actions the one file is the whole campaign.
"""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from lifepath.errors import CampaignFileError, LifepathError
from lifepath.files import MEGABYTE, home
from lifepath.limits import LONGEST_NAME

APPLICATION_ID = int.from_bytes(b"LfPt")
PATIENCE = 15.0  # seconds to wait for another program
LARGEST_ID = (1 << 63) - 1

# `past` keeps, for undo, each row that an action changed in an undoable table (see undo_log.py).
# `games` and `files` have no undo.
_FORMAT_1 = (
    "CREATE TABLE actions (id INTEGER PRIMARY KEY AUTOINCREMENT, date TEXT NOT NULL,"
    " text TEXT NOT NULL, undone INTEGER NOT NULL DEFAULT 0)",
    "CREATE INDEX actions_undone ON actions (undone, id)",
    "CREATE TABLE past (action INTEGER NOT NULL, place TEXT NOT NULL, id NOT NULL, row TEXT,"
    " PRIMARY KEY (action, place, id))",
    "CREATE TABLE sheets (id INTEGER PRIMARY KEY, action INTEGER NOT NULL, earlier INTEGER,"
    " amendments INTEGER NOT NULL, data TEXT NOT NULL)",
    "CREATE INDEX sheets_action ON sheets (action)",
    "CREATE TABLE settings (id TEXT PRIMARY KEY, value INTEGER NOT NULL)",
    "CREATE TABLE roster (id INTEGER PRIMARY KEY AUTOINCREMENT, sheet INTEGER NOT NULL,"
    " folded TEXT NOT NULL, words TEXT NOT NULL, data TEXT NOT NULL)",
    "CREATE INDEX roster_folded ON roster (folded)",
    "CREATE TABLE worlds (id TEXT PRIMARY KEY, data TEXT NOT NULL)",
    "CREATE TABLE cases (id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER NOT NULL,"
    " world TEXT NOT NULL, open INTEGER NOT NULL, data TEXT NOT NULL)",
    "CREATE INDEX cases_member ON cases (member)",
    "CREATE INDEX cases_open ON cases (open)",
    "CREATE INDEX cases_world ON cases (world)",
    "CREATE TABLE custody (id INTEGER PRIMARY KEY, held INTEGER NOT NULL, jailed INTEGER NOT NULL)",
    "CREATE TABLE hearings (id TEXT PRIMARY KEY)",
    "CREATE TABLE games (id TEXT PRIMARY KEY, kind TEXT NOT NULL, move INTEGER NOT NULL,"
    " saved REAL NOT NULL, data BLOB NOT NULL)",
    "CREATE TABLE files (kind TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL,"
    " PRIMARY KEY (kind, name))",
    f"PRAGMA application_id = {APPLICATION_ID}",
)
# What grows on a character has rows of its own. No older row is rewritten, so old undos hold.
_FORMAT_2 = (
    "ALTER TABLE sheets ADD COLUMN format INTEGER NOT NULL DEFAULT 1",
    "CREATE TABLE amendments (id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER NOT NULL,"
    " data TEXT NOT NULL)",
    "CREATE INDEX amendments_member ON amendments (member)",
    "CREATE TABLE notes (id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER NOT NULL,"
    " earlier INTEGER NOT NULL, text TEXT NOT NULL, words TEXT NOT NULL)",
    "CREATE INDEX notes_member ON notes (member)",
    "CREATE TABLE party (id TEXT PRIMARY KEY, data TEXT NOT NULL)",
    "CREATE TABLE seating (id INTEGER PRIMARY KEY, data TEXT NOT NULL)",
    "DROP INDEX cases_member",
    "CREATE INDEX cases_member ON cases (member, open)",
    "CREATE INDEX cases_prior ON cases (member, world) WHERE json_extract(data, '$.prior')",
    # Who knows whom. `contacts` has the person cast as each patron or enemy on a member's sheet.
    "CREATE TABLE links (id INTEGER PRIMARY KEY AUTOINCREMENT, one INTEGER NOT NULL,"
    " kind TEXT NOT NULL, other INTEGER NOT NULL, day INTEGER NOT NULL, why TEXT NOT NULL)",
    "CREATE INDEX links_one ON links (one)",
    "CREATE INDEX links_other ON links (other)",
    "CREATE TABLE contacts (id INTEGER PRIMARY KEY AUTOINCREMENT, member INTEGER NOT NULL,"
    " kind TEXT NOT NULL, person INTEGER NOT NULL, words TEXT NOT NULL)",
    "CREATE INDEX contacts_member ON contacts (member)",
    "CREATE INDEX contacts_person ON contacts (person)",
    "CREATE TABLE groups (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL,"
    " folded TEXT NOT NULL)",
    "CREATE TABLE belonging (id INTEGER PRIMARY KEY AUTOINCREMENT, circle INTEGER NOT NULL,"
    " member INTEGER NOT NULL)",
    "CREATE INDEX belonging_circle ON belonging (circle)",
    "CREATE INDEX belonging_member ON belonging (member)",
)
_STEPS = (_FORMAT_1, _FORMAT_2)  # each leads from the format before it
FORMAT = len(_STEPS)

_FOREIGN = "is not a Lifepath campaign. Choose another file."
_DAMAGED = "is damaged. Restore it from a copy."
_READ_ONLY = "is read-only, or its folder is. Allow writing, or work on a copy."
_FAILURES = {
    sqlite3.SQLITE_BUSY: "is locked by another program. Close that, and try again.",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened. Check that you may write to it and its folder.",
    sqlite3.SQLITE_FULL: "cannot grow: the disk is full. Free some space, and try again.",
    sqlite3.SQLITE_IOERR: "cannot be read or written. The disk may be full or disconnected.",
    sqlite3.SQLITE_NOTADB: _FOREIGN,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
}


class Store:
    """Each transaction has a connection of its own, so there is nothing to close."""

    def __init__(self, path: str | Path | None, patience: float = PATIENCE) -> None:
        self.path = Path(os.path.abspath(os.path.expanduser(path or default_path())))
        self.patience = patience
        self.name = str(self.path)  # what errors call it
        self.refusal = ""  # why nothing may be written just now
        self._joining = threading.Lock()
        self._last_in_line: threading.Event | None = None

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Threads go in the order they came. A plain lock, or SQLite's, lets some wait long."""
        done = threading.Event()
        try:
            with self._joining:
                ahead, self._last_in_line = self._last_in_line, done
            if ahead is not None:
                ahead.wait()
            yield
        finally:
            done.set()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        """All of the block's changes, or none. Only a write creates or upgrades the file."""
        if write and self.refusal:
            raise CampaignFileError(self.refusal, "campaign")
        try:
            with self._turn(), closing(self._connect(write)) as db:
                self._begin(db, write)
                version = self._format(db)
                if write:
                    yield _upgraded(db, version)
                elif version:
                    yield db
                else:
                    with closing(sqlite3.connect(":memory:")) as blank:
                        yield _upgraded(blank, 0)
                db.execute("COMMIT")
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            raise self._fault(_FAILURES.get(code, f"cannot be used: {error}.")) from error
        except msgspec.DecodeError as error:
            raise self._fault(_DAMAGED) from error
        except UnicodeEncodeError:
            raise LifepathError("That text is not valid Unicode. Type it again.") from None

    def check(self) -> None:
        """Read the whole file, so that any damage shows now."""
        with self.transaction(write=False) as db:
            if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise self._fault(_DAMAGED)

    def _begin(self, db: sqlite3.Connection, write: bool) -> None:
        """Wait for the lock in short spells, since SQLite's own wait is deaf to Ctrl-C."""
        deadline = time.monotonic() + self.patience
        while True:
            try:
                if not db.in_transaction:
                    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                db.execute("PRAGMA schema_version")  # a reader takes its lock here
                break
            except sqlite3.OperationalError as error:
                busy = error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() >= deadline:
                    raise
        db.execute(f"PRAGMA busy_timeout = {int(self.patience * 1000)}")

    def _connect(self, write: bool) -> sqlite3.Connection:
        try:
            if self.path.is_dir():
                raise self._fault("is a folder. Name a file, such as campaign.sqlite.")
            if write:
                self.path.parent.mkdir(parents=True, exist_ok=True)
            elif not self.path.exists():
                return sqlite3.connect(":memory:", isolation_level=None)
        except OSError as error:
            raise self._fault(f"cannot be opened: {error.strerror}.") from None
        return sqlite3.connect(self.path, timeout=min(self.patience, 0.2), isolation_level=None)

    def _format(self, db: sqlite3.Connection) -> int:
        """The file's format, or 0 if it is empty."""
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        if owner == APPLICATION_ID and version > FORMAT:
            raise self._fault(
                f"has format {version}, from a newer Lifepath. This one reads format {FORMAT}; "
                "upgrade it."
            )
        if owner == APPLICATION_ID:
            if version < 1:
                raise self._fault(_DAMAGED)
            return int(version)
        # SQLite takes a file of one byte for an empty database.
        one_byte = self.path.is_file() and self.path.stat().st_size == 1
        if owner or version or one_byte or db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise self._fault(_FOREIGN)
        return 0

    def _fault(self, what: str) -> CampaignFileError:
        return CampaignFileError(f"{self.name} {what} Nothing was changed.", "campaign")


def _upgraded(db: sqlite3.Connection, version: int) -> sqlite3.Connection:
    for reached, step in enumerate(_STEPS[version:], version + 1):
        for statement in (*step, f"PRAGMA user_version = {reached}"):
            db.execute(statement)
    return db


def check_blob(data: bytes, largest: int, *keys: str) -> None:
    if len(data) > largest:
        raise LifepathError(f"That is over the limit of {largest // MEGABYTE} MB.", "file")
    if not all(0 < len(key) <= LONGEST_NAME for key in keys):
        raise LifepathError(f"A name has 1 to {LONGEST_NAME} characters.", "name")


def default_path() -> Path:
    return Path(os.environ.get("LIFEPATH_CAMPAIGN") or home() / "campaign.sqlite")
