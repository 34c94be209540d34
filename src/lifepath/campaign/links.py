"""Who knows whom. Links hold roster numbers, so a change of name leaves them whole."""

import msgspec

from lifepath.campaign import groups, roster
from lifepath.campaign.roster import Member
from lifepath.campaign.undo_log import Transaction, View
from lifepath.characters.lexicon import short_text
from lifepath.errors import LifepathError, MissingError
from lifepath.text.english import a

PATRON, ENEMY = "patron", "enemy"
LONGEST_KIND = 40
LONGEST_WHY = 500

# If A is this to B, what B is to A. Any other kind is read as a verb: "A owes B".
KINDS = {PATRON: "client", "employer": "employee", "parent": "child", "mentor": "pupil"}
KINDS |= {k: k for k in (ENEMY, "friend", "ally", "rival", "contact", "partner", "spouse")}
KINDS |= {k: k for k in ("sibling", "lover", "comrade")}
FRIENDLY = (PATRON, "friend", "ally", "contact", "comrade")  # these do not outlast a betrayal
_REVERSED = {back: kind for kind, back in KINDS.items() if back != kind}


class Link(msgspec.Struct):
    """`one` is the `kind` of `other`. `why` is the favour or grudge, and `date` is its date."""

    id: int
    one: Member
    kind: str
    other: Member
    date: str
    why: str = ""
    words: str = ""  # for a contact who was cast, those on the other's sheet

    @property
    def mutual(self) -> bool:
        return KINDS.get(self.kind) == self.kind

    @property
    def known_as(self) -> str:
        """The words, unless they are only the name again."""
        return "" if self.one.name in self.words else self.words

    @property
    def verb(self) -> str:
        if self.kind not in KINDS:
            return self.kind
        return f"is {a(self.kind)} of"

    def far_from(self, member: int) -> Member:
        return self.other if member == self.one.id else self.one

    def told_of(self, member: int) -> str:
        """What one end is to the other: "patron of Ilsa Marrow"."""
        far, first = self.far_from(member).name, member == self.one.id
        if self.kind in KINDS:
            return f"{self.kind if first else KINDS[self.kind]} of {far}"
        return f"{self.kind} {far}" if first else f"{far} {self.kind} them"

    def __str__(self) -> str:
        return f"{self.one} {self.verb} {self.other}"


def _read(view: View, test: str, *values: object) -> list[Link]:
    rows = view.db.execute(
        "SELECT links.id, one, kind, other, day, why, (SELECT words FROM contacts WHERE "
        f"person = one AND member = other AND contacts.kind = links.kind) FROM links WHERE {test} "
        "ORDER BY links.id",
        values,
    ).fetchall()
    people = {n: roster.find(view, n) for n in {row[end] for row in rows for end in (1, 3)}}
    return [
        Link(key, people[one], kind, people[other], view.date(day), why, words or "")
        for key, one, kind, other, day, why, words in rows
    ]


def every(view: View, member: int | None = None) -> list[Link]:
    """All the links, or a member's."""
    return _read(view, "1") if member is None else _read(view, "one = ?1 OR other = ?1", member)


def count(view: View, member: int) -> int:
    query = "SELECT count(*) FROM links WHERE one = ?1 OR other = ?1"
    return int(view.db.execute(query, (member,)).fetchone()[0])


def _between(view: View, one: Member, other: Member) -> list[Link]:
    return _read(view, "(one = ?1 AND other = ?2) OR (one = ?2 AND other = ?1)", one.id, other.id)


def _stated(one: Member, kind: str, other: Member) -> tuple[Member, str, Member]:
    """As it is stored: "A client-of B" is "B patron A"."""
    kind = short_text(kind, "kind")
    if len(kind) > LONGEST_KIND:
        raise LifepathError(f"A kind of link has at most {LONGEST_KIND} characters.", "kind")
    words = kind.casefold().replace("-", " ").split()
    noun = " ".join(word for word in words if word not in ("is", "a", "an", "the", "of"))
    if noun in _REVERSED:
        return other, _REVERSED[noun], one
    return one, noun if noun in KINDS else kind, other


def _same(link: Link, one: Member, kind: str) -> bool:
    return link.kind.casefold() == kind.casefold() and (link.mutual or link.one.id == one.id)


def add(
    tx: Transaction, one: Member, kind: str, other: Member, why: str = "", day: int | None = None
) -> Link:
    """A link that is there already takes any new reason or day."""
    one, kind, other = _stated(one, kind, other)
    why = " ".join(why.split())
    if one.id == other.id:
        raise LifepathError(f"Both names are {one}. A link joins two people.", "other")
    if len(why) > LONGEST_WHY:
        raise LifepathError(f"A reason has at most {LONGEST_WHY} characters.", "why")
    if held := [each for each in _between(tx, one, other) if _same(each, one, kind)]:
        key = held[0].id
        query = "SELECT one, kind, other, day, why FROM links WHERE id = ?"
        row = tx.db.execute(query, (key,)).fetchone()
        if (new := (*row[:3], row[3] if day is None else day, why or row[4])) != row:
            tx.put("links", key, *new)
    else:
        key = tx.append("links", one.id, kind, other.id, tx.today if day is None else day, why)
    return _read(tx, "links.id = ?", key)[0]


def remove(tx: Transaction, one: Member, kind: str, other: Member) -> list[Link]:
    """With no kind, every link between the two."""
    found = held = _between(tx, one, other)
    if not held:
        raise MissingError(f"{one} and {other} are not linked.", "other")
    if kind:
        one, kind, other = _stated(one, kind, other)
        if not (found := [each for each in held if _same(each, one, kind)]):
            raise MissingError(f"There is no such link. {'; '.join(map(str, held))}.", "kind")
    for link in found:
        tx.delete("links", link.id)
    return found


def played_by(view: View, member: int) -> dict[tuple[str, str], list[int]]:
    """By the kind and words of a member's contacts, who has been cast as them."""
    parts: dict[tuple[str, str], list[int]] = {}
    query = "SELECT kind, words, person FROM contacts WHERE member = ? ORDER BY id"
    for kind, words, person in view.db.execute(query, (member,)):
        parts.setdefault((kind, words), []).append(person)
    return parts


def hand_over(tx: Transaction, member: int, heir: int | None = None) -> None:
    """Give a departing member's links, parts and groups to another, or to nobody."""
    for table, first, second in (("links", "one", "other"), ("contacts", "member", "person")):
        query = f"SELECT * FROM {table} WHERE {first} = ?1 OR {second} = ?1"
        for key, one, kind, other, *rest in tx.db.execute(query, (member,)).fetchall():
            if heir is None:
                tx.delete(table, key)
            else:
                one, other = (heir if end == member else end for end in (one, other))
                tx.put(table, key, one, kind, other, *rest)
    groups.hand_over(tx, member, heir)
