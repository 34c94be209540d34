"""The roster: finding characters, and storing their sheets."""

import unicodedata
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from lifepath.campaign.store import LARGEST_ID
from lifepath.campaign.undo_log import Transaction, View, encoded
from lifepath.characters.checking import check_character
from lifepath.characters.identity import same_person
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError, MissingError
from lifepath.rendering.sheets.text.stat_block import skill_list, styled_career
from lifepath.text.naming import fold, suggest

Who = int | str  # a roster number, a name, or a part of a name that only one character has

MOST_CHARACTERS = 100_000
MOST_SEARCH_WORDS = 20
ORDERS = {"added": "id", "newest": "id DESC", "name": "folded, id"}
_LISTED = 8


class Member(msgspec.Struct, gc=False):
    """A character's line in the roster. `status` tells of any trouble with the law."""

    id: int
    name: str
    system: str
    career: str
    upp: str
    age: int
    cash: int
    fate: str
    skills: str
    status: str = ""

    def __str__(self) -> str:
        return f"{self.name} (#{self.id})"


class RosterPage(msgspec.Struct):
    """Part of the roster. `total` counts every match."""

    members: list[Member]
    total: int
    offset: int


_members = msgspec.json.Decoder(Member)
_sheets = msgspec.json.Decoder(Character)


def searchable(text: str) -> str:
    """Text without case, accents or runs of space."""
    if not text.isascii():
        text = "".join(
            c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c)
        )
    return " ".join(text.casefold().split())


def _folded(name: str) -> str:
    return fold(searchable(name)) or searchable(name)


def _member(number: int, data: str) -> Member:
    member = _members.decode(data)
    member.id = number
    return member


def store(tx: Transaction, character: Character, number: int | None = None) -> Member:
    """Add a character, or give a member its new sheet."""
    member = Member(
        0,
        character.name,
        character.system,
        styled_career(character),
        character.upp,
        character.age,
        character.cash,
        character.fate,
        ", ".join(skill_list(character)),
    )
    words = [member.name, member.system, member.career, member.upp, member.skills, character.notes]
    words += [character.title, character.homeworld or "", character.race or ""]
    words += [*(career.name for career in character.careers), *character.benefits]
    words += [f"{kind} {' '.join(texts)}" for kind, texts in character.particulars.items()]
    words += [character.fate] * (not character.alive)
    sheet = _add_sheet(tx, character, number)
    row = (sheet, _folded(character.name), searchable(" ".join(words)), encoded(member))
    if number is None:
        number = tx.append("roster", *row)
    else:
        tx.put("roster", number, *row)
    member.id = number
    return member


def _add_sheet(tx: Transaction, character: Character, number: int | None) -> int | None:
    earlier, amendments = None, character.amendments
    if number is not None:
        earlier, stored = tx.db.execute(
            "SELECT sheet, amendments FROM roster JOIN sheets ON sheets.id = sheet "
            "WHERE roster.id = ?",
            (number,),
        ).fetchone()
        character = replace(character, events=[], record=None, amendments=amendments[stored:])
    row = (tx.id, earlier, len(amendments), encoded(character))
    return tx.db.execute("INSERT INTO sheets VALUES (NULL, ?, ?, ?, ?)", row).lastrowid


def add(tx: Transaction, characters: Iterable[Character]) -> list[Member]:
    room = MOST_CHARACTERS - size(tx)
    added: list[Member] = []
    for character in characters:
        if len(added) >= room:
            raise LifepathError(f"A roster holds at most {MOST_CHARACTERS:,} characters.")
        check_character(character)
        added.append(store(tx, character))
    return added


def size(view: View) -> int:
    return int(view.db.execute("SELECT count(*) FROM roster").fetchone()[0])


def find(view: View, who: Who) -> Member:
    db, text = view.db, str(who).strip()
    digits = text.removeprefix("#")
    if digits.isdecimal() and len(digits) < len(str(LARGEST_ID)):
        if row := db.execute("SELECT id, data FROM roster WHERE id = ?", (int(digits),)).fetchone():
            return _member(*row)
        raise MissingError(f"The roster has no #{digits}.", "who")
    key = _folded(text)
    if not key:
        raise LifepathError("Give the character's name or roster number.", "who")
    for test in ("folded = ?", "instr(folded, ?)"):
        rows = db.execute(f"SELECT id, data FROM roster WHERE {test} LIMIT {_LISTED + 1}", (key,))
        found = [_member(*row) for row in rows]
        if len(found) == 1:
            return found[0]
        if found:
            listed = ", ".join(map(str, found[:_LISTED])) + " and more" * (len(found) > _LISTED)
            raise LifepathError(f"{text[:80]!r} could be {listed}. Give the number.", "who")
    near = db.execute(
        "SELECT id, data FROM roster WHERE substr(folded, 1, 2) = ? LIMIT 500", (key[:2],)
    )
    hint = suggest(text, [_member(*row).name for row in near])
    hint = f" {hint}" if hint.startswith("Did") else ""
    raise MissingError(f"Nobody in the roster is called {text[:80]!r}.{hint}", "who")


def member_for(view: View, character: Character) -> Member | None:
    query = "SELECT id, data FROM roster WHERE folded = ? ORDER BY id"
    for number, data in view.db.execute(query, (_folded(character.name),)).fetchall():
        if same_person(sheet(view, number), character):
            return _member(number, data)
    return None


def sheet_texts(view: View, number: int) -> list[str]:
    """A member's stored sheets, from the first."""
    rows = view.db.execute(
        "WITH RECURSIVE chain(id) AS (SELECT sheet FROM roster WHERE id = ? "
        "UNION SELECT earlier FROM sheets JOIN chain USING (id)) "
        "SELECT data FROM chain CROSS JOIN sheets USING (id) ORDER BY id",
        (number,),
    )
    return [data for (data,) in rows]


def joined(texts: list[str]) -> Character:
    sheets = [_sheets.decode(text) for text in texts or [""]]
    amendments = [amendment for each in sheets for amendment in each.amendments]
    first = sheets[0]
    return replace(sheets[-1], events=first.events, record=first.record, amendments=amendments)


def sheet(view: View, number: int) -> Character:
    return joined(sheet_texts(view, number))


def search(view: View, words: str, order: str, offset: int, limit: int | None) -> RosterPage:
    """The members whose sheets have every word."""
    terms = searchable(words).split()
    if len(terms) > MOST_SEARCH_WORDS:
        raise LifepathError(f"A search has at most {MOST_SEARCH_WORDS} words.", "search")
    if offset < 0 or (limit or 0) < 0:
        raise LifepathError("A page cannot start before the first character.", "page")
    matching = "FROM roster WHERE 1" + " AND instr(words, ?)" * len(terms)
    (total,) = view.db.execute(f"SELECT count(*) {matching}", terms).fetchone()
    rows = view.db.execute(
        f"SELECT id, data {matching} ORDER BY {ORDERS[order]} LIMIT ? OFFSET ?",
        (*terms, total if limit is None else min(limit, total), min(offset, total)),
    )
    return RosterPage([_member(*row) for row in rows], total, offset)


def find_all(view: View, several: Iterable[Who]) -> list[Member]:
    """Each member once."""
    return list({member.id: member for member in (find(view, who) for who in several)}.values())


def update(tx: Transaction, member: Member, **unverified: str) -> Member:
    """Change the name or notes, which need no amendment."""
    before = sheet(tx, member.id)
    after = replace(before, **unverified)
    return member if after == before else store(tx, after, member.id)
