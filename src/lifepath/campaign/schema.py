"""The tables of a campaign file."""

import sqlite3

from lifepath.files import CAMPAIGN_MARK

FORMAT = 3
APPLICATION_ID = int.from_bytes(CAMPAIGN_MARK)

_NUMBERED = "id INTEGER PRIMARY KEY AUTOINCREMENT"  # no number is ever given twice

DAY_OF_AMENDMENT = "json_extract(data, '$.day')"

# `past` keeps each row that an action changed in one of these (see undo_log.py).
UNDOABLE = {
    "settings": "id TEXT PRIMARY KEY, value INTEGER NOT NULL",
    "roster": f"{_NUMBERED}, sheet INTEGER NOT NULL, name TEXT NOT NULL, birth_day INTEGER,"
    " as_of INTEGER",
    "amendments": f"{_NUMBERED}, member INTEGER NOT NULL, data TEXT NOT NULL",
    "notes": f"{_NUMBERED}, member INTEGER NOT NULL, earlier INTEGER NOT NULL,"
    " text TEXT NOT NULL, words TEXT NOT NULL",
    "worlds": "id TEXT PRIMARY KEY, data TEXT NOT NULL",
    "cases": f"{_NUMBERED}, member INTEGER NOT NULL, world TEXT NOT NULL, open INTEGER NOT NULL,"
    " data TEXT NOT NULL",
    "custody": "id INTEGER PRIMARY KEY, jailed INTEGER NOT NULL",
    "hearings": "id TEXT PRIMARY KEY",
    "party": "id TEXT PRIMARY KEY, data TEXT NOT NULL",
    "sectors": f"{_NUMBERED}, digest TEXT NOT NULL, source TEXT NOT NULL, data TEXT NOT NULL",
    "links": f"{_NUMBERED}, one INTEGER NOT NULL, kind TEXT NOT NULL, other INTEGER NOT NULL,"
    " day INTEGER NOT NULL, why TEXT NOT NULL",
    # The person cast as each patron or enemy on a member's sheet.
    "contacts": f"{_NUMBERED}, member INTEGER NOT NULL, kind TEXT NOT NULL,"
    " person INTEGER NOT NULL, words TEXT NOT NULL",
    "groups": f"{_NUMBERED}, name TEXT NOT NULL, folded TEXT NOT NULL",
    "belonging": f"{_NUMBERED}, circle INTEGER NOT NULL, member INTEGER NOT NULL",
    "missions": f"{_NUMBERED}, open INTEGER NOT NULL, data TEXT NOT NULL",
    # What happened that is on nobody's sheet (see annals.py).
    "annals": f"{_NUMBERED}, day INTEGER NOT NULL, data TEXT NOT NULL",
}
_OTHERS = {
    "actions": f"{_NUMBERED}, date TEXT NOT NULL, text TEXT NOT NULL,"
    " undone INTEGER NOT NULL DEFAULT 0",
    "past": "action INTEGER NOT NULL, place TEXT NOT NULL, id NOT NULL, row TEXT,"
    " PRIMARY KEY (action, place, id)",
    # Written once. `amendments` is how many of its member's the sheet already shows.
    "sheets": "id INTEGER PRIMARY KEY, action INTEGER NOT NULL, amendments INTEGER NOT NULL,"
    " data TEXT NOT NULL",
    # These two follow from the tables above (see lines.py).
    "lines": "id INTEGER PRIMARY KEY, folded TEXT NOT NULL, words TEXT NOT NULL,"
    " data TEXT NOT NULL",
    "present": "id INTEGER PRIMARY KEY, data TEXT NOT NULL",
    "seating": "id INTEGER PRIMARY KEY, data TEXT NOT NULL",
    "games": "id TEXT PRIMARY KEY, kind TEXT NOT NULL, move INTEGER NOT NULL,"
    " saved REAL NOT NULL, data BLOB NOT NULL",
    "files": "kind TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (kind, name)",
}
# Every name that a member has had, even by an action that was undone (see names.py).
_NAMES = (
    "CREATE TABLE names (folded TEXT NOT NULL, scores INTEGER NOT NULL, origin INTEGER NOT NULL,"
    " member INTEGER NOT NULL, PRIMARY KEY (folded, scores, origin, member)) WITHOUT ROWID"
)
_INDEXES = {
    "actions_undone": "actions (undone, id)",
    "sheets_action": "sheets (action)",
    "lines_folded": "lines (folded)",
    "amendments_member": "amendments (member)",
    "amendments_day": f"amendments ({DAY_OF_AMENDMENT})",
    "annals_day": "annals (day)",
    "links_day": "links (day)",
    "notes_member": "notes (member)",
    "cases_member": "cases (member, open)",
    "cases_open": "cases (open)",
    "cases_world": "cases (world)",
    "cases_prior": "cases (member, world) WHERE json_extract(data, '$.prior')",
    "links_one": "links (one)",
    "links_other": "links (other)",
    "contacts_member": "contacts (member)",
    "contacts_person": "contacts (person)",
    "belonging_circle": "belonging (circle)",
    "belonging_member": "belonging (member)",
}
_LEAVING = (
    "CREATE TRIGGER leaving AFTER DELETE ON roster BEGIN"
    " DELETE FROM lines WHERE id = old.id; DELETE FROM present WHERE id = old.id; END"
)


def create(db: sqlite3.Connection) -> None:
    """Make the tables, apart from any that an earlier format has left."""
    for table, columns in (UNDOABLE | _OTHERS).items():
        db.execute(f"CREATE TABLE IF NOT EXISTS {table} ({columns})")
    for index, columns in _INDEXES.items():
        db.execute(f"CREATE INDEX IF NOT EXISTS {index} ON {columns}")
    db.execute(_NAMES)
    db.execute(_LEAVING)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
