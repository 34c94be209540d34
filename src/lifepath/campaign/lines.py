"""Each member's line in the roster, search words and present sheet.

All three follow from the first sheet, the amendments and the roster's row. So the undo log keeps
no copy of them, and they are made again after an undo.
"""

import sqlite3

import msgspec
from msgspec.structs import replace

from lifepath.campaign.searching import folded, searchable
from lifepath.characters.amendments import followed_by
from lifepath.engine.data.character import Character
from lifepath.engine.data.history import AnyAmendment
from lifepath.rendering.sheets.text.stat_block import skill_list, styled_career
from lifepath.rule_systems.system import system_of

Row = tuple[int, str, str, str]  # the member, the folded name, the search words and the line

SHEETS = msgspec.json.Decoder(Character)
AMENDMENTS = msgspec.json.Decoder(AnyAmendment)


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
    role: str = ""
    as_of: int | None = None  # as on the sheet

    @property
    def calling(self) -> str:
        """The career, after any role."""
        return ": ".join(dict.fromkeys(filter(None, [self.role, self.career])))

    def __str__(self) -> str:
        return f"{self.name} (#{self.id})"


def line_of(number: int, character: Character) -> tuple[Member, Row]:
    member = Member(
        number,
        character.name,
        character.system,
        styled_career(character),
        character.upp if system_of(character).scores.upp else "",
        character.age,
        character.cash,
        character.fate,
        ", ".join(skill_list(character)),
        role=character.role,
        as_of=character.as_of,
    )
    words = [member.name, member.system, member.career, member.upp, member.skills]
    words += [character.title, character.race or "", character.role]
    words += [character.homeworld or "", character.birthworld or ""]
    words += [career.name for career in character.careers]
    words += character.benefits
    words += [f"{kind} {' '.join(texts)}" for kind, texts in character.particulars.items()]
    if not character.alive:
        words.append(character.fate)
    line = msgspec.json.encode(member).decode()
    return member, (number, folded(character.name), searchable(" ".join(words)), line)


def add_all(db: sqlite3.Connection, rows: list[Row]) -> None:
    db.executemany("INSERT INTO lines VALUES (?, ?, ?, ?)", rows)


def write(db: sqlite3.Connection, number: int, character: Character) -> Member:
    member, row = line_of(number, character)
    db.execute("REPLACE INTO lines VALUES (?, ?, ?, ?)", row)
    return member


def write_day(db: sqlite3.Connection, number: int, as_of: int | None) -> None:
    """For a member of whom nothing else has changed."""
    db.execute("UPDATE lines SET data = json_set(data, '$.as_of', ?) WHERE id = ?", (as_of, number))


def write_present(db: sqlite3.Connection, number: int, character: Character) -> None:
    """For a member who has been amended since the first sheet, which has the life."""
    sheet = replace(character, events=[], record=None, amendments=[], notes="")
    db.execute("REPLACE INTO present VALUES (?, ?)", (number, msgspec.json.encode(sheet).decode()))


def make_again(db: sqlite3.Connection, number: int) -> None:
    row = db.execute(
        "SELECT name, as_of, amendments, data FROM roster JOIN sheets ON sheets.id = sheet "
        "WHERE roster.id = ?",
        (number,),
    ).fetchone()
    if row is None:
        return
    name, as_of, shown, first = row
    query = "SELECT data FROM amendments WHERE member = ? ORDER BY id LIMIT -1 OFFSET ?"
    later = [AMENDMENTS.decode(data) for (data,) in db.execute(query, (number, shown))]
    character = SHEETS.decode(first)
    if later:
        character = followed_by(character, later)
        write_present(db, number, character)
    else:
        db.execute("DELETE FROM present WHERE id = ?", (number,))
    write(db, number, replace(character, name=name, as_of=as_of))
