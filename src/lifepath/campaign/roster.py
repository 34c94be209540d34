"""The roster: adding, changing and finding its members."""

from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from lifepath.campaign import groups, lines, names, notes, sheets
from lifepath.campaign.lines import Member as Member
from lifepath.campaign.searching import folded, searchable
from lifepath.campaign.store import LARGEST_ID
from lifepath.campaign.undo_log import Transaction, View
from lifepath.characters.checking import LONGEST_TEXT, check_character
from lifepath.characters.identity import NO_DISTANCE, distance, same_person
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError, MissingError
from lifepath.faces.making import face_of
from lifepath.text.naming import suggest

Who = int | str | Member  # a number, a name, or a part of a name that only one character has

MOST_CHARACTERS = 100_000
MOST_SEARCH_WORDS = 20
ORDERS = {"added": "id", "newest": "id DESC", "name": "folded, id"}
_LISTED = 8
_THE_PARTY = (folded("party"), folded("the party"))  # unless a group or a character is so called


class RosterPage(msgspec.Struct):
    """Part of the roster. `total` counts every match."""

    members: list[Member]
    total: int
    offset: int


_members = msgspec.json.Decoder(Member)


def _lines(rows: Iterable[tuple[str]]) -> list[Member]:
    return [_members.decode(data) for (data,) in rows]


def change(tx: Transaction, number: int, character: Character) -> Member:
    """Give a member a new sheet, made from `sheets.present`: its amendments are the new ones.

    They list all that differs, apart from the name, the two days and a face where there was none.
    """
    query = "SELECT sheet, name, birth_day, as_of FROM roster WHERE id = ?"
    first, name, *_ = before = tx.db.execute(query, (number,)).fetchone()
    only_days = name == character.name and not character.amendments
    sheets.add_amendments(tx, number, character.amendments)
    if not only_days and character.face and not sheets.has_face(tx, number):
        first = sheets.add(tx, character, sheets.count_amendments(tx, number))
    if (after := (first, character.name, character.birth_day, character.as_of)) != before:
        tx.put("roster", number, *after)
    if only_days:
        lines.write_day(tx.db, number, character.as_of)
        return find(tx, number)
    if name != character.name:
        names.add_another(tx.db, number, name, character.name)
    lines.write_present(tx.db, number, character)
    return lines.write(tx.db, number, character)


def add(tx: Transaction, characters: Iterable[Character]) -> list[Member]:
    room = MOST_CHARACTERS - size(tx)
    joining: list[Character] = []
    rows = []
    namesakes: dict[str, int] = {}
    for character in characters:
        if len(joining) >= room:
            raise LifepathError(f"A roster holds at most {MOST_CHARACTERS:,} characters.")
        check_character(character)
        face, name = face_of(character), character.name
        if not (
            character.face or character.record
        ):  # so that typed twins' sheets can be told apart
            namesakes[name] = namesakes[name] + 1 if name in namesakes else len(called(tx, name))
            face = replace(face, seat=face.seat + namesakes[name])
        joining.append(sheet := replace(character, face=face, away=False))
        first = sheets.add(tx, sheet, len(sheet.amendments))
        rows.append((first, sheet.name, sheet.birth_day, sheet.as_of))
    added, new_lines, new_names = [], [], []
    for number, sheet in zip(tx.append_all("roster", rows), joining, strict=True):
        sheets.add_amendments(tx, number, sheet.amendments)
        if sheet.notes:
            notes.write(tx, number, sheet.notes, [])
        member, line = lines.line_of(number, sheet)
        added.append(member)
        new_lines.append(line)
        new_names.append(names.row_of(number, line[1], sheet))
    lines.add_all(tx.db, new_lines)
    names.add_all(tx.db, new_names)
    return added


def days_lived_to(view: View) -> dict[int, int]:
    """By member, the day that the sheet is as of, for those who are on the calendar."""
    return dict(view.db.execute("SELECT id, as_of FROM roster WHERE as_of IS NOT NULL"))


def size(view: View) -> int:
    return int(view.db.execute("SELECT count(*) FROM roster").fetchone()[0])


def _by_calling(view: View, words: str) -> str:
    """A hint for someone who gave a role or a career in place of a name."""
    query = "SELECT data FROM lines WHERE instr(lower(data), ?) LIMIT 500"
    key = words.lower()
    fit = [str(m) for m in _lines(view.db.execute(query, (key,))) if key in m.calling.lower()]
    return f" Did you mean {' or '.join(fit[:_LISTED])}?" if fit else ""


def find(view: View, who: Who) -> Member:
    db, text = view.db, str(who.id if isinstance(who, Member) else who).strip()
    digits = text.removeprefix("#")
    if digits.isdecimal() and len(digits) < len(str(LARGEST_ID)):
        if row := db.execute("SELECT data FROM lines WHERE id = ?", (int(digits),)).fetchone():
            return _members.decode(row[0])
        raise MissingError(f"The roster has no #{digits}.", "who")
    key = folded(text)
    if not key:
        raise LifepathError("Give the character's name or roster number.", "who")
    for test in ("folded = ?", "instr(folded, ?)"):
        rows = db.execute(f"SELECT data FROM lines WHERE {test} LIMIT {_LISTED + 1}", (key,))
        found = _lines(rows)
        if len(found) == 1:
            return found[0]
        if found:
            listed = ", ".join(map(str, found[:_LISTED]))
            if len(found) > _LISTED:
                listed += " and more"
            raise LifepathError(f"{text[:80]!r} could be {listed}. Give the number.", "who")
    if group := groups.named(view, text):
        raise LifepathError(f"{group.name} is a group. Name one character here.", "who")
    near = db.execute("SELECT data FROM lines WHERE substr(folded, 1, 2) = ? LIMIT 500", (key[:2],))
    hint = suggest(text, [each.name for each in _lines(near)])
    hint = f" {hint}" if hint.startswith("Did") else _by_calling(view, text)
    raise MissingError(f"Nobody in the roster is called {text[:80]!r}.{hint}", "who")


def was_called(view: View, member: Member, name: str) -> bool:
    return member.name == name or names.has_had(view.db, member.id, name)


def member_for(view: View, character: Character) -> Member | None:
    """The member who has, or else once had, the character's name, and began as it did."""
    candidates = names.candidates(view.db, character)
    twins: dict[int, tuple[int, int]] = {}
    for number, certain in candidates:
        if certain and len(candidates) == 1:
            return find(view, number)
        held = sheets.whole(view, number)
        if certain or same_person(held, character):
            twins[number] = distance(held, character)
            if twins[number] == NO_DISTANCE:
                break
    return find(view, min(twins, key=twins.__getitem__)) if twins else None


def other_ending(view: View, character: Character) -> Member | None:
    """A member whose life began as this one did, and was then played differently."""
    for member in reversed(called(view, character.name)):
        held = sheets.present(view, member.id)
        one, other = ((c.seed, c.index, c.record and c.record.options) for c in (held, character))
        if held.record and one == other and not same_person(held, character):
            return member
    return None


def search(view: View, words: str, order: str, offset: int, limit: int | None) -> RosterPage:
    """The members who have every word: on the sheet, in the notes, or as a case's world."""
    terms = searchable(words).replace("’", "'").split()
    if len(terms) > MOST_SEARCH_WORDS:
        raise LifepathError(f"A search has at most {MOST_SEARCH_WORDS} words.", "search")
    if offset < 0 or (limit or 0) < 0:
        raise LifepathError("A page cannot start before the first character.", "page")
    found = "instr(replace({}, '’', ''''), ?{{0}})".format
    noted = f"id IN (SELECT member FROM notes WHERE {found('notes.words')})"
    in_trouble = f"id IN (SELECT member FROM cases WHERE open = 1 AND {found('world')})"
    test = f" AND ({found('words')} OR {in_trouble} OR {noted})"
    matching = "FROM lines WHERE 1" + "".join(test.format(n + 1) for n in range(len(terms)))
    (total,) = view.db.execute(f"SELECT count(*) {matching}", terms).fetchone()
    rows = view.db.execute(
        f"SELECT data {matching} ORDER BY {ORDERS[order]} LIMIT ? OFFSET ?",
        (*terms, total if limit is None else min(limit, total), min(offset, total)),
    )
    return RosterPage(_lines(rows), total, offset)


def called(view: View, name: str) -> list[Member]:
    """Those who have just this name."""
    rows = view.db.execute("SELECT data FROM lines WHERE folded = ?", (folded(name),))
    return _lines(rows)


def in_the_party(view: View) -> list[int]:
    """In the order named, the dead among them. Whoever has left the roster has left the party."""
    rows = view.db.execute(
        "SELECT value FROM party, json_each(data) WHERE party.id = 'members' "
        "AND value IN (SELECT id FROM roster) ORDER BY key"
    )
    return [number for (number,) in rows]


def _means_the_party(view: View, who: str) -> bool:
    name = who.strip()
    return folded(name.removeprefix(groups.MARK)) in _THE_PARTY and (
        name.startswith(groups.MARK) or not called(view, name)
    )


def meant_by(view: View, who: Who) -> list[Member]:
    """A group's members, or the party's, or else the one character."""
    if not isinstance(who, str):
        return [find(view, who)]
    if not (group := groups.named(view, who)):
        if not _means_the_party(view, who):
            return [find(view, who)]
        if not (numbers := in_the_party(view)):
            raise MissingError("The campaign has no party yet. Name its members first.", "who")
        return [find(view, number) for number in numbers]
    if not who.strip().startswith(groups.MARK) and (same := called(view, who)):
        raise LifepathError(
            f"{who[:80]!r} could be {same[0]} or the group. "
            f"Give the number, or {groups.MARK}{group.name} for the group.",
            "who",
        )
    return [find(view, number) for number in group.members]


def find_all(view: View, several: Iterable[Who]) -> list[Member]:
    """Each member once."""
    return list({member.id: member for who in several for member in meant_by(view, who)}.values())


def rename(tx: Transaction, member: Member, name: str) -> Member:
    if name == member.name:
        return member
    sheet = sheets.present(tx, member.id)
    return change(tx, member.id, replace(sheet, name=name, face=face_of(sheet)))


def note(tx: Transaction, number: int, text: str, *, append: bool) -> None:
    passages = notes.read(tx, number)
    before = notes.text_of(passages)
    after = "\n".join(text.splitlines())
    after = (f"{before}\n{after}" if append else after).strip()
    if len(after) > LONGEST_TEXT:
        raise LifepathError(f"Notes have at most {LONGEST_TEXT:,} characters.", "notes")
    if after != before:
        notes.write(tx, number, after, passages)
