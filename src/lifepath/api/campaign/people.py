"""The part of a campaign that keeps its roster."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Unpack

import msgspec

from lifepath.api.campaign.part import Part, names_of, several
from lifepath.api.options import Packs, load_packs
from lifepath.campaign import (
    arrivals,
    going_on,
    lifetime,
    links,
    party,
    roster,
    sheets,
)
from lifepath.campaign.arrivals import Admission
from lifepath.campaign.cases import course, storage
from lifepath.campaign.cases.dossier import Dossier
from lifepath.campaign.cases.report import Report
from lifepath.campaign.missions import storage as missions
from lifepath.campaign.roster import Member, RosterPage, Who
from lifepath.campaign.undo_log import (
    Transaction,
    acting,
    viewing,
)
from lifepath.characters.amendments import has_chapters_of
from lifepath.characters.checking import check_character
from lifepath.characters.edits import Edit, Editor
from lifepath.characters.lexicon import Lexicon, short_text
from lifepath.engine.data.character import Character
from lifepath.engine.data.history import Correction
from lifepath.errors import LifepathError
from lifepath.rule_systems.system import system_of
from lifepath.tables.books import Pack
from lifepath.text.english import capital
from lifepath.text.naming import find


def _remove(tx: Transaction, member: Member, heir: Member | None = None) -> None:
    for matter in storage.matters(tx, "member = ? AND open = 1", member.id):
        matter.close(tx.today, "left the campaign")
        storage.keep(tx, matter)
    links.hand_over(tx, member.id, heir.id if heir else None)
    tx.delete("roster", member.id)


def _rename(tx: Transaction, member: Member, name: str) -> Member:
    name = short_text(name, "name")
    tx.text = f"Renamed {member} to {name}."
    for matter in storage.matters(tx, "member = ?", member.id):
        if matter.name != name:
            storage.keep(tx, msgspec.structs.replace(matter, name=name))
    return roster.rename(tx, member, name)


def _note(tx: Transaction, member: Member, text: str, *, append: bool) -> None:
    roster.note(tx, member.id, text, append=append)
    tx.text = f"Changed the notes on {member}."


def _amend(
    tx: Transaction, member: Member, edit: Edit, reason: str, packs: Sequence[Pack], as_typed: bool
) -> None:
    character = sheets.present(tx, member.id)
    editor = Editor(character, Lexicon(packs, system_of(character)), as_typed)
    editor.apply(edit)
    if not editor.said:
        raise LifepathError(f"That changes nothing on the sheet of {member}.")
    said = "; ".join(editor.said)
    text = f"{short_text(reason, 'reason').rstrip('.')}: {said}." if reason.strip() else ""
    text = text or f"{capital(said)}."
    check_character(msgspec.structs.replace(editor.sheet, alive=editor.sheet.fate == "alive"))
    dossier = Dossier(tx, member.id, [])
    dossier.enter(Correction(text=text, secret=True), editor.sheet)
    assert dossier.sheet is not None
    dossier.sheet = lifetime.corrected(dossier.sheet, tx.today)
    course.settle(dossier)
    dossier.save()
    tx.text = f"Amended {member}. {text}"


class People(Part):
    """Adding, finding and changing members."""

    def add(self, characters: Character | Iterable[Character]) -> list[Member]:
        """A member's own sheet makes no second entry, and gives them any further chapter."""
        return self.admit(characters).members

    def admit(self, characters: Character | Iterable[Character]) -> Admission:
        """`add`, saying who was new, who went on, and who was there already."""
        batch = [characters] if isinstance(characters, Character) else list(characters)
        with acting(self._store) as tx:
            done = arrivals.admit(tx, batch)
            said = [f"Added {names_of(done.added)}."] if done.added else []
            said += [f"Gave {member} a further career." for member in done.gone_on]
            tx.text = " ".join(said)
        return done

    def hindrance(self, chapter: Character) -> str:
        """Why a member's chapter, finished or not, could not be saved to the roster just now."""
        if not chapter.chapters:
            return ""
        with viewing(self._store) as view:
            member = roster.member_for(view, chapter)
            try:
                if member:
                    going_on.later_chapters(view, member, chapter)
            except LifepathError as error:
                return str(error)
        return ""

    def free_to_go_on(self, who: Who) -> Character:
        """A member's sheet, to give as the `past` of a further chapter."""
        with viewing(self._store) as view:
            member = roster.find(view, who)
            going_on.refuse_if_kept(view, member)
            return lifetime.as_seen(sheets.whole(view, member.id), view.today)

    def lacks(self, character: Character) -> bool:
        """Whether `add` would bring something new: the person, or a further chapter of theirs."""
        member = self.find(character)
        return member is None or not has_chapters_of(self.character(member.id), character)

    def roster(
        self, search: str = "", *, order: str = "added", offset: int = 0, limit: int | None = 50
    ) -> RosterPage:
        """The members who have every word searched for. `order` is added, newest or name."""
        order = find(order, {each: each for each in roster.ORDERS}, "order", "order")
        with viewing(self._store) as view:
            page = roster.search(view, search, order, offset, limit)
            storage.with_status(view, page.members)
        return page

    def member(self, who: Who) -> Member:
        with viewing(self._store) as view:
            member = roster.find(view, who)
            storage.with_status(view, [member])
        return member

    def members(self, who: Who | Iterable[Who]) -> list[Member]:
        """Each of those named once, with a group's members in place of its name."""
        with viewing(self._store) as view:
            members = roster.find_all(view, several(who))
            storage.with_status(view, members)
        return members

    def find(self, character: Character) -> Member | None:
        """The member whom a saved sheet is of, however they have changed since."""
        with viewing(self._store) as view:
            return roster.member_for(view, character)

    def other_ending(self, character: Character) -> Member | None:
        """The member, if any, whose life began as this one did and was played differently."""
        with viewing(self._store) as view:
            return roster.other_ending(view, character)

    def character(self, who: Who) -> Character:
        with viewing(self._store) as view:
            return lifetime.as_seen(sheets.whole(view, roster.find(view, who).id), view.today)

    def characters(
        self, who: Iterable[Who] | None = None, *, search: str = ""
    ) -> Iterator[Character]:
        """The sheets of those named, or else of all who match, as they stand at the call."""
        with viewing(self._store) as view:
            if who is None:
                members = roster.search(view, search, "added", 0, None).members
            else:
                members = [m for each in several(who) for m in roster.meant_by(view, each)]
            stored = [sheets.stored(view, member.id) for member in members]
        return (lifetime.as_seen(sheets.joined(each), view.today) for each in stored)

    def remove(self, who: Who | Iterable[Who]) -> list[Member]:
        with acting(self._store) as tx:
            members = roster.find_all(tx, several(who))
            for member in members:
                _remove(tx, member)
            tx.text = f"Removed {names_of(members)}."
        return members

    def replace(self, who: Who, character: Character) -> Member:
        """Remove a member and add another, who takes over any links and groups, as one action."""
        with acting(self._store) as tx:
            old = roster.find(tx, who)
            (new,) = arrivals.enrol(tx, [character])
            party.hand_over(tx, old.id, new.id)
            missions.hand_over(tx, old.id, new.id)
            _remove(tx, old, new)
            tx.text = f"Replaced {old} with {new}."
        return new

    def rename(self, who: Who, name: str) -> Member:
        with acting(self._store) as tx:
            return _rename(tx, roster.find(tx, who), name)

    def note(self, who: Who, text: str, *, replace: bool = False) -> Member:
        """Add a line to a character's notes, or replace them all."""
        with acting(self._store) as tx:
            member = roster.find(tx, who)
            _note(tx, member, text, append=not replace)
        return member

    def amend(
        self,
        who: Who,
        *,
        reason: str = "",
        packs: Packs = (),
        as_typed: bool = False,
        **edit: Unpack[Edit],
    ) -> Character:
        """Change a sheet by a dated amendment. A figure such as "+500" moves the old one."""
        loaded = load_packs(packs)
        with acting(self._store) as tx:
            member = roster.find(tx, who)
            _amend(tx, member, edit, reason, loaded, as_typed)
            return lifetime.as_seen(sheets.whole(tx, member.id), tx.today)

    def revise(
        self,
        who: Who,
        *,
        notes: str | None = None,
        new_name: str = "",
        years: int = 0,
        reason: str = "",
        packs: Packs = (),
        as_typed: bool = False,
        **edit: Unpack[Edit],
    ) -> None:
        """Replace the notes, `rename`, `amend` and `age`, or any of them, as one action."""
        loaded, said = load_packs(packs), []
        with acting(self._store) as tx:
            member = roster.find(tx, who)
            if notes is not None:
                _note(tx, member, notes, append=False)
                said.append(tx.text)
            if new_name and new_name != member.name:
                member = _rename(tx, member, new_name)
                said.append(tx.text)
            if any(edit.values()):
                _amend(tx, member, edit, reason, loaded, as_typed)
                said.append(tx.text)
            if years:
                going_on.age(tx, [roster.find(tx, member.id)], years, None, loaded)
                said.append(tx.text)
            tx.text = " ".join(said)

    def age(
        self, who: Who | Iterable[Who], years: int, *, seed: int | None = None, packs: Packs = ()
    ) -> Report:
        """Add years, with their aging throws. The clock ages only the party and prisoners."""
        loaded = load_packs(packs)
        with acting(self._store) as tx:
            return going_on.age(tx, roster.find_all(tx, several(who)), years, seed, loaded)
