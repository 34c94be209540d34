"""Turning a character's patrons, enemies, rivals and old comrades into people on the roster."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

import msgspec

from lifepath.campaign import links, roster, sheets
from lifepath.campaign.links import Link
from lifepath.campaign.roster import Member
from lifepath.campaign.seeds import seed_of
from lifepath.campaign.undo_log import Transaction, View
from lifepath.engine.data.character import Character
from lifepath.engine.traveller import ADULT
from lifepath.errors import LifepathError, StaleError
from lifepath.rendering.people.making import FOES, Acquaintance, people_of
from lifepath.roles.contacts import Part, contact, part_for, reason
from lifepath.roles.making import Maker
from lifepath.tables.books import Pack
from lifepath.text.dates import YEAR
from lifepath.text.naming import find, fold

MOST_CAST = 200
CANDIDATES = 20  # tried, for a name that is not on the roster
UNDATED = 4  # years within which a contact is taken to have been made, if the sheet does not say


class Contact(msgspec.Struct):
    """One of a member's people, and the `person` who has been cast as them."""

    member: Member
    kind: str
    words: str
    person: Member | None = None
    project_made: bool = False


class Casting(msgspec.Struct):
    """The `links` that were made, those cast `before`, and those whose words name no role."""

    links: list[Link]
    before: list[Contact]
    unmatched: list[Contact]

    @property
    def remarks(self) -> list[str]:
        """What was not cast, and why."""
        said = [
            f"{c.member.name}'s {c.kind}, {c.words}, is {c.person} already." for c in self.before
        ]
        said += [f"No role fits {c.member.name}'s {c.kind}, {c.words!r}." for c in self.unmatched]
        return said if said or self.links else ["There is nobody to cast."]


class ContactPart(NamedTuple):
    contact: Contact
    place: int  # among the sheet's contacts with the same words, from the last
    known: Acquaintance


def parts_of(view: View, member: Member, sheet: Character) -> list[ContactPart]:
    played, parts = links.played_by(view, member.id), []
    everyone = people_of(sheet)
    listed = [(each.kind, each.words) for each in everyone]
    for at, known in enumerate(everyone):
        people = played.get(listed[at])
        person = roster.find(view, people.pop(0)) if people else None
        held = Contact(member, known.kind, known.words, person, known.project_made)
        parts.append(ContactPart(held, listed[at:].count(listed[at]), known))
    return parts


def contacts(view: View, member: Member) -> list[Contact]:
    return [part.contact for part in parts_of(view, member, sheets.whole(view, member.id))]


def _day(view: View, sheet: Character, part: ContactPart, dice: Random) -> int:
    """In the year that the life gave the contact, or on the day of the amendment that did."""
    kind, words = part.contact.kind, part.contact.words
    if part.known.age is not None:
        years = max(sheet.age - part.known.age, 1)
        birthday = view.today if sheet.birth_day is None else sheet.birth_day + sheet.age * YEAR
        return min(birthday - years * YEAR + dice.randrange(YEAR), view.today)
    for amendment in reversed(sheet.amendments):
        gained = (c.after for c in amendment.changes if (c.field, c.key) == ("particulars", kind))
        if amendment.day is not None and any(words in each for each in gained):
            return min(amendment.day, view.today)
    return view.today - dice.randint(1, YEAR * max(1, min(UNDATED, sheet.age - ADULT)))


class _Audition:
    """The casting of one part. Its dice follow from the sheet, so it may be seen beforehand."""

    def __init__(
        self, view: View, sheet: Character, part: ContactPart, seed: int | None, maker: Maker
    ) -> None:
        self.sheet, self.part, self.maker = sheet, part, maker
        self.member, self.kind = part.contact.member, part.contact.kind
        self.words = words = part.contact.words
        origin = (sheet.system, sheet.seed, sheet.index) if sheet.record else self.member.id
        self.dice = Random(seed_of(origin, sheet.initial, self.kind, words, part.place, seed))
        self.day = _day(view, sheet, part, self.dice)
        called = [each for each in roster.called(view, words) if each.id != self.member.id]
        self.namesake = called[0] if len(called) == 1 else None  # the words are their name

    def _role(self, like: str) -> Part | None:
        words, maker = self.words, self.maker
        role = part_for(words, maker)
        if not like:
            return role
        name = role.name if role else words if words.istitle() else ""
        try:
            role = part_for(like, maker) or Part(maker.read(like))
        except LifepathError as error:
            raise error.at("", "like") from None
        return Part(role.asked, role.name or name)

    def newcomer(self, view: View, like: str = "") -> Character | None:
        """None where the words name no role."""
        if (role := self._role(like)) is None:
            return None
        years = -((self.day - view.today) // YEAR)
        for _ in range(CANDIDATES):
            found = contact(role, self.sheet, years, self.maker, self.dice)
            if role.name or not roster.called(view, found.name):
                break
        return found

    def why(self, person: Character) -> str:
        """The favour or the grudge."""
        known = self.part.known
        if known.project_made:
            return known.why
        return reason(person, self.kind not in FOES, self.maker, self.dice)

    def give_to(self, tx: Transaction, person: Member, why: str = "") -> Link:
        member, kind = self.member, self.kind
        tx.append("contacts", member.id, kind, person.id, self.words)
        for link in links.every(tx, member.id):
            if (link.one.id, link.kind) == (person.id, kind):
                return link  # the referee's own, whose reason and date stand
        why = why or self.why(sheets.present(tx, person.id))
        return links.add(tx, person, kind, member, why, self.day)

    def fill(self, tx: Transaction, like: str) -> Link | None:
        if self.namesake and not like:
            return self.give_to(tx, self.namesake)
        found = self.newcomer(tx, like)
        return self.give_to(tx, roster.add(tx, [found])[0]) if found else None


def foreseen(
    view: View, sheet: Character, part: ContactPart, packs: Sequence[Pack]
) -> tuple[Character, str] | None:
    """Someone new who could be cast in a part, if its words call for that, and their reason."""
    audition = _Audition(view, sheet, part, None, Maker(packs))
    found = None if audition.namesake else audition.newcomer(view)
    return (found, audition.why(found)) if found else None


def cast_as(
    tx: Transaction, member: Member, place: int, person: Character, why: str, packs: Sequence[Pack]
) -> Member:
    """Give the part at that place to someone who was `foreseen`, unless it is taken by now."""
    sheet = sheets.whole(tx, member.id)
    if not (parts := parts_of(tx, member, sheet)[place : place + 1]):
        raise StaleError(f"The people of {member.name} have changed. Ask for another.")
    if taken := parts[0].contact.person:
        return taken
    (added,) = roster.add(tx, [person])
    _Audition(tx, sheet, parts[0], None, Maker(packs)).give_to(tx, added, why)
    return added


def cast(
    tx: Transaction,
    members: Sequence[Member],
    like: Mapping[str, str],
    seed: int | None,
    packs: Sequence[Pack],
) -> Casting:
    whole = ((member, sheets.whole(tx, member.id)) for member in members)
    parts = [(sheet, part) for member, sheet in whole for part in parts_of(tx, member, sheet)]
    waiting = [(sheet, part) for sheet, part in parts if not part.contact.person]
    if len(waiting) > MOST_CAST:
        raise LifepathError(
            f"That is {len(waiting):,} contacts. Cast at most {MOST_CAST} at a time.", "who"
        )
    listed = {part.contact.words: part.contact.words for _, part in parts}
    chosen = {fold(find(words, listed, "contact", "like")): to for words, to in like.items()}
    done = Casting([], [part.contact for _, part in parts if part.contact.person], [])
    maker = Maker(packs)
    for sheet, part in waiting:
        audition = _Audition(tx, sheet, part, seed, maker)
        if link := audition.fill(tx, chosen.get(fold(part.contact.words), "")):
            done.links.append(link)
        else:
            done.unmatched.append(part.contact)
    return done
