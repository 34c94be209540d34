"""The party's comings and goings: who goes aboard, who is left, and who is met again."""

from lifepath.campaign import annals, party
from lifepath.campaign.cases import places, whereabouts
from lifepath.campaign.cases.report import Happening, Report, report
from lifepath.campaign.cases.storage import position_in
from lifepath.campaign.party import Leg, Voyage
from lifepath.campaign.roster import Member
from lifepath.campaign.travel.passage import Passage, why_staying
from lifepath.campaign.travel.stops import Lookout
from lifepath.campaign.undo_log import Transaction
from lifepath.errors import LifepathError
from lifepath.text.english import listed
from lifepath.worlds.sector import Sector, World


def _today(tx: Transaction, lines: list[str]) -> list[Happening]:
    return [Happening(tx.today, tx.date(), line) for line in lines]


def _with_the_party(tx: Transaction) -> list[Member]:
    behind = party.behind(tx)
    return [member for member in party.members(tx) if member.id not in behind]


def _leave(tx: Transaction, members: list[Member], here: World) -> None:
    """Each stays on the world that keeps them, or else on this one."""
    left: dict[str, list[int]] = {}
    for member in members:
        world = whereabouts.kept_on(tx, position_in(tx, member)) or here
        party.set_behind(tx, member.id, world)
        if member.fate == "alive":
            left.setdefault(world.called, []).append(member.id)
    for place, who in left.items():
        annals.enter(tx, annals.LeftBehind(place=place, who=who))


def _gather(tx: Transaction, here: World, *, passing: bool) -> list[str]:
    """Those who were left here are with the party again. A passing ship takes only the free."""
    behind, met = party.behind(tx), []
    for member in party.members(tx):
        if member.id in behind and places.is_same(behind[member.id], here):
            if free := whereabouts.can_travel(position_in(tx, member)):
                met.append(member)
            if free or not passing:
                party.set_behind(tx, member.id, None)
    return _reunite(tx, met, here)


def _reunite(tx: Transaction, members: list[Member], here: World) -> list[str]:
    if not members:
        return []
    annals.enter(tx, annals.Rejoined(place=here.called, who=[each.id for each in members]))
    return [f"{listed([each.name for each in members])} rejoined the party on {here.called}."]


def set_out(tx: Transaction, passage: Passage, legs: list[Leg]) -> list[Happening]:
    """The clock does the rest, and calls `land` on the day of each leg."""
    origin, goal = passage.origin, legs[-1].world
    party.set_jump_number(tx, passage.jump)
    annals.enter(
        tx,
        annals.SetOut(place=origin.called, goal=goal.called, jumps=len(legs), who=passage.aboard),
    )
    _leave(tx, [each for each in _with_the_party(tx) if each.id not in passage.aboard], origin)
    party.set_voyage(tx, Voyage(origin, legs))
    return _today(tx, [*passage.staying, passage.summary])


def land(tx: Transaction, voyage: Voyage) -> list[Happening]:
    leg, *onward = voyage.legs
    here, goal = leg.world, onward[-1].world.called if onward else ""
    aboard = [each.id for each in _with_the_party(tx) if each.fate == "alive"]
    party.move(tx, here, None)
    party.set_voyage(tx, Voyage(here, onward) if onward else None)
    annals.enter(tx, annals.Landed(place=here.called, bound_for=goal, who=aboard))
    met = _gather(tx, here, passing=bool(onward))
    absent = [each.name for each in whereabouts.stragglers(tx)]
    without = f", without {listed(absent)}" if absent else ""
    lines = [f"The party {'put in' if onward else 'arrived'} at {here.label}{without}.", *met]
    present = [each.id for each in _with_the_party(tx)]
    lines += map(str, Lookout(tx, present).stop(here, leg.parsecs, tx.today).cautions)
    return _today(tx, lines)


def place(tx: Transaction, world: World, within: Sector | None) -> list[str]:
    """The referee puts the party somewhere, with no time passing. That ends any voyage."""
    was, voyage = party.location(tx), party.voyage(tx)
    party.move(tx, world, within)
    if was and places.is_same(was, world) and not voyage:
        return []
    if voyage and tx.settings.get("until") == voyage.legs[-1].day:
        tx.set("until", 0)
    party.set_voyage(tx, None)
    kept = []
    for member in _with_the_party(tx) if party.has_jumped(tx) else ():
        keeper = whereabouts.kept_on(tx, position_in(tx, member))
        if keeper and not places.is_same(keeper, world):
            kept.append(member)
    going = [each.id for each in _with_the_party(tx) if each not in kept and each.fate == "alive"]
    annals.enter(tx, annals.Placed(place=world.called, origin=was.called if was else "", who=going))
    _leave(tx, kept, world)
    return [*(why_staying(tx, each) for each in kept), *_gather(tx, world, passing=False)]


def rejoin(tx: Transaction, members: list[Member]) -> Report:
    """The referee's word that they have found their own way. Nobody named means all who can."""
    here, behind = party.location(tx), party.behind(tx)
    if voyage := party.voyage(tx):
        raise LifepathError(f"{voyage} Advance the clock first.", "who")
    coming, reasons = [], []
    for member in members or [each for each in party.members(tx) if each.id in behind]:
        if member.id not in behind:
            reasons.append(f"{member.name} was not left behind.")
        elif not whereabouts.can_travel(position_in(tx, member)):
            reasons.append(why_staying(tx, member))
        else:
            coming.append(member)
            party.set_behind(tx, member.id, None)
    if not (coming and here):
        raise LifepathError(" ".join(reasons) or "Nobody was left behind.", "who")
    return report(tx, _today(tx, [*_reunite(tx, coming, here), *reasons]))
