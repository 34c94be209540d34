"""The people and troubles of the party's past, as a new mission may use them."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from msgspec.structs import replace

from lifepath.campaign import lifetime, links, party, sheets
from lifepath.campaign.cases.storage import matters, position_in
from lifepath.campaign.contacts.casting import ContactPart, foreseen, parts_of
from lifepath.campaign.links import Link
from lifepath.campaign.missions.storage import engagements
from lifepath.campaign.party_sheet import holders_of
from lifepath.campaign.roster import Member
from lifepath.campaign.undo_log import View
from lifepath.engine.data.character import Character
from lifepath.missions.plot import Backstory, Figure, OldFace, Tie, Trouble
from lifepath.missions.schema import PATRON
from lifepath.rendering.people.making import FOES, people_of
from lifepath.rendering.sheets.players import for_players
from lifepath.tables.books import Pack

REMEMBERED = 40  # how many of the latest missions are looked back on
OWES = "owes"


def _kind(link: Link, member: int) -> str:
    """What the far end is to the member, if the link says."""
    far_is_first = link.one.id != member
    if link.kind == OWES:
        return "debtor" if far_is_first else "creditor"
    if link.kind not in links.KINDS:
        return ""
    return link.kind if far_is_first else links.KINDS[link.kind]


def _on_the_roster(view: View, person: Member, tie: Tie) -> Figure | None:
    if not position_in(view, person).is_at_large:
        return None
    sheet = sheets.whole(view, person.id)
    age = sheet.age + lifetime.years_behind(sheet, view.today)  # lived when the mission is saved
    return Figure(replace(sheet, age=age), tie=tie, number=person.id)


def _yet_to_be_cast(
    view: View, sheet: Character, part: ContactPart, tie: Tie, packs: Sequence[Pack]
) -> Figure | None:
    found = foreseen(view, sheet, part, packs)
    return Figure(found[0], tie=replace(tie, why=found[1])) if found else None


def _faces(
    view: View, member: Member, earlier: dict[int, str], packs: Sequence[Pack]
) -> Iterator[tuple[int | tuple[int, int], OldFace]]:
    """Each with their roster number, or else with the member's and their place among theirs."""
    sheet = sheets.whole(view, member.id)
    public = {(each.kind, each.words) for each in people_of(for_players(sheet))}

    def tie(kind: str, words: str) -> Tie:
        known = (kind, words) in public
        return Tie(
            member=member.id, of=member.name, kind=kind, friendly=kind not in FOES, open=known
        )

    for place, part in enumerate(parts_of(view, member, sheet)):
        if part.contact.person is None:
            held = replace(tie(part.contact.kind, part.contact.words), contact=place)
            yield (
                (member.id, place),
                OldFace(partial(_yet_to_be_cast, view, sheet, part, held, packs)),
            )
    for link in links.every(view, member.id):
        if kind := _kind(link, member.id):
            far, held = link.far_from(member.id), replace(tie(kind, link.words), why=link.why)
            if title := earlier.get(far.id):
                held = replace(held, earlier=title, open=True)
            yield far.id, OldFace(partial(_on_the_roster, view, far, held), bool(title))


def _troubles(view: View, member: Member) -> Iterator[Trouble]:
    """A secret warrant is not among them, since the players would hear of the offer."""
    if debt := sheets.present(view, member.id).debt:
        yield Trouble(kind="debt", member=member.id, of=member.name, sum=debt)
    for case in matters(view, "member = ? AND open = 1", member.id):
        if case.state == "wanted" and not case.secret:
            yield Trouble(
                kind="warrant", member=member.id, of=member.name, world=case.world, crime=case.title
            )


def backstory(view: View, packs: Sequence[Pack]) -> Backstory:
    """Nobody comes back who is in the party, in a mission in hand, or perhaps lost in a wreck."""
    recent, members = engagements(view, most=REMEMBERED), party.members(view)
    living = [each for each in members if each.fate == "alive"]
    earlier = {person: each.title for each in reversed(recent) for person in each.left}
    figures = [(each, figure) for each in recent for figure in each.plot.figures.values()]
    busy = {figure.number for each, figure in figures if each.is_open and figure.number}
    busy |= {each.id for each in members}
    wrecks = (each.plot.figures.items() for each in recent if each.lives_lost)
    busy |= {f.number for parts in wrecks for part, f in parts if part != PATRON and f.number}
    faces = dict(pair for member in living for pair in _faces(view, member, earlier, packs))
    ours = {each.id: sheets.present(view, each.id) for each in living}
    return Backstory(
        is_held=cache(lambda skill: bool(holders_of(skill, ours))),
        faces=[face for who, face in faces.items() if who not in busy],
        troubles=[trouble for member in living for trouble in _troubles(view, member)],
        names=[*(each.name for each in members), *(figure.person.name for _, figure in figures)],
        played=[each.plot.name for each in recent],
    )
