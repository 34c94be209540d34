"""The part of a campaign that says who knows whom."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from lifepath.api.campaign.part import Part, names_of, several
from lifepath.api.npc import known_roles
from lifepath.api.options import Packs, load_packs
from lifepath.campaign import groups, links, roster, sheets
from lifepath.campaign.contacts.casting import Casting, Contact, cast, contacts
from lifepath.campaign.groups import Group
from lifepath.campaign.lifetime import as_seen
from lifepath.campaign.links import KINDS, Link
from lifepath.campaign.roster import Who
from lifepath.campaign.undo_log import acting, viewing
from lifepath.errors import LifepathError, MissingError
from lifepath.files import writing
from lifepath.rendering.sheets.formats import FORMATS
from lifepath.rendering.sheets.look import Look
from lifepath.text.dates import parse_date

if TYPE_CHECKING:
    from lifepath.campaign.contacts.vault_folder import SavedNotes

__all__ = ["KINDS", "Casting", "Contact", "Contacts", "Group", "Link", "is_vault", "recipes"]

MOST_NOTES = 5000


def recipes() -> list[str]:
    """The roles that `cast` can be told to use."""
    return sorted(each.name for each in known_roles())


def is_vault(path: str | Path) -> bool:
    """Whether a path names a folder or a zip, and so can take a note for each character."""
    return Path(path).suffix.casefold() in ("", ".zip") or Path(path).is_dir()


class Contacts(Part):
    """Links, groups, and the casting of patrons and enemies."""

    def contacts(self, who: Who) -> list[Contact]:
        """Someone's patrons, enemies, rivals and old comrades, cast or not."""
        with viewing(self._store) as view:
            return contacts(view, roster.find(view, who))

    def cast(
        self,
        who: Who | Iterable[Who],
        *,
        like: Mapping[str, str] | None = None,
        seed: int | None = None,
        packs: Packs = (),
    ) -> Casting:
        """Roll each of their contacts who is not yet a person, by the catalogue of roles.

        `like` gives a contact's words another role. The dice follow from the sheet and `seed`.
        """
        with acting(self._store) as tx:
            members = roster.find_all(tx, several(who))
            done = cast(tx, members, like or {}, seed, load_packs(packs))
            people = [link.one for link in done.links]
            tx.text = f"Cast {names_of(people)} from the contacts of {names_of(members)}."
        return done

    def links(self, who: Who | None = None) -> list[Link]:
        """One character's links, or everyone's."""
        with viewing(self._store) as view:
            return links.every(view, None if who is None else roster.find(view, who).id)

    def link(self, one: Who, kind: str, other: Who, *, why: str = "", date: str = "") -> Link:
        """Say that `one` is the `kind` of `other`, or change that link's reason or date."""
        with acting(self._store) as tx:
            day = parse_date(date) if date else None
            link = links.add(tx, roster.find(tx, one), kind, roster.find(tx, other), why, day)
            tx.text = f"Linked: {link}."
        return link

    def unlink(self, one: Who, kind: str, other: Who) -> list[Link]:
        """An empty `kind` stands for every link between the two."""
        with acting(self._store) as tx:
            gone = links.remove(tx, roster.find(tx, one), kind, roster.find(tx, other))
            tx.text = f"Unlinked: {'; '.join(map(str, gone))}."
        return gone

    def groups(self, who: Who | None = None) -> list[Group]:
        """One character's groups, or all."""
        with viewing(self._store) as view:
            return groups.every(view, None if who is None else roster.find(view, who).id)

    def group(self, name: str, who: Who | Iterable[Who] = ()) -> Group:
        """Put people in a group, which is made if need be. With nobody, only look it up."""
        if not (named := several(who)):
            with viewing(self._store) as view:
                return groups.find(view, name)
        with acting(self._store) as tx:
            members = roster.find_all(tx, named)
            group = groups.join(tx, name, [member.id for member in members])
            tx.text = f"Put {names_of(members)} in {group.name}."
        return group

    def ungroup(self, name: str, who: Who | Iterable[Who] = ()) -> Group:
        """Take people out of a group, or with nobody, disband it. Gives it as it was."""
        with acting(self._store) as tx:
            group, members = groups.find(tx, name), roster.find_all(tx, several(who))
            if outside := [member for member in members if member.id not in group.members]:
                raise MissingError(f"{outside[0]} is not in {group.name}.", "who")
            groups.leave(tx, group, [member.id for member in members] or group.members)
            tx.text = f"Took {names_of(members)} out of" if members else "Disbanded"
            tx.text += f" {group.name}."
        return group

    def rename_group(self, name: str, to: str) -> Group:
        with acting(self._store) as tx:
            group = groups.rename(tx, old := groups.find(tx, name), to)
            tx.text = f"Renamed the group {old.name} to {group.name}."
        return group

    def vault(
        self, who: Who | Iterable[Who] | None = None, *, search: str = "", **look: Unpack[Look]
    ) -> dict[str, bytes]:
        """Markdown notes with [[links]], by file name: of those named, or else all who match."""
        from lifepath.campaign.contacts.vault import notes

        with viewing(self._store) as view:
            if who is None:
                members = roster.search(view, search, "added", 0, MOST_NOTES + 1).members
            else:
                members = roster.find_all(view, several(who))
            if not 0 < len(members) <= MOST_NOTES:
                raise LifepathError(f"Linked notes hold 1 to {MOST_NOTES:,} characters.", "who")
            numbers = [member.id for member in members]
            shown = FORMATS["md"].shown(
                (as_seen(sheets.whole(view, n), view.today) for n in numbers), look
            )
            people = dict(zip(numbers, shown, strict=True))
            return notes(view, people, bool(look.get("for_players")))


def zipped_notes(notes: Mapping[str, bytes]) -> bytes:
    from lifepath.rendering.sheets.bundle import zipped

    return zipped(notes)


def save_notes(
    notes: Mapping[str, bytes], path: str | Path, overwrite: bool = False
) -> "SavedNotes":
    """Write a `vault` as a zip if the path ends so, or else bring a folder up to date with it."""
    from lifepath.campaign.contacts.vault_folder import SavedNotes, update

    if Path(path).suffix.casefold() != ".zip":
        return update(notes, Path(path), overwrite)
    with writing(path, overwrite=overwrite) as file:
        file.write(zipped_notes(notes))
    return SavedNotes()
