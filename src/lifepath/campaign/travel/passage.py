"""Where the party can go from here, and how. Nothing is changed."""

from random import Random

from msgspec import Struct

from lifepath.campaign import party
from lifepath.campaign.cases import whereabouts
from lifepath.campaign.cases.storage import position_in
from lifepath.campaign.party import Leg
from lifepath.campaign.roster import Member
from lifepath.campaign.seeds import seed_of
from lifepath.campaign.travel.stops import Caution, Lookout, Stop
from lifepath.campaign.undo_log import View
from lifepath.engine.data.docket import Docket
from lifepath.errors import LifepathError
from lifepath.rendering.crime.plight import plight
from lifepath.text.dates import spoken, written
from lifepath.text.quantities import counted
from lifepath.worlds import routes
from lifepath.worlds.reading import find_world
from lifepath.worlds.sector import Sector, World

LEAST_HOURS, HOUR_DICE = 148, 6


class Reach(Struct):
    """The worlds within one jump, the nearest first, with the party's standing on each today.

    Where the party cannot jump, `obstacle` says why and what to do. `staying` names those who
    are with the party and cannot leave.
    """

    origin: World | None
    jump: int
    worlds: list[Stop]
    obstacle: str = ""
    staying: list[str] = []


class Passage(Struct):
    """A voyage as it would go, with the party's standing at each stop on the day of landing.

    `staying` says who would not go, and why.
    """

    origin: World
    jump: int
    days: int
    stops: list[Stop]
    aboard: list[int]
    staying: list[str]

    @property
    def summary(self) -> str:
        goal = self.stops[-1]
        return (
            f"{self.origin.called} to {goal.world.called} by jump-{self.jump}: "
            f"{counted(len(self.stops), 'jump')} in {spoken(self.days)}, arriving on {goal.date}."
        )


def _jump(view: View, jump: int | None) -> int:
    return party.jump_number(view) if jump is None else routes.check_jump(jump)


def _start(view: View) -> tuple[Sector, World]:
    here, sector = party.location(view), party.sector(view)
    if voyage := party.voyage(view):
        raise LifepathError(f"{voyage} Advance the clock first.", "world")
    if here is None or sector is None:
        cause = "The party is on no world yet" if here is None else "The campaign has no sector"
        raise LifepathError(
            f"{cause}, so there is no chart to jump by. Place the party on a world of a sector "
            "file first.",
            "world",
        )
    if (origin := sector.listing(here)) is None:
        raise LifepathError(
            f"The party is at {here.label}, which {sector.source} does not list. Place it on one "
            "of that file's worlds first.",
            "world",
        )
    return sector, origin


def in_reach(view: View, jump: int | None, for_players: bool) -> Reach:
    jump = _jump(view, jump)
    try:
        sector, origin = _start(view)
    except LifepathError as error:
        return Reach(party.location(view), jump, [], error.cause)
    lookout = Lookout(view, for_players=for_players)
    near = routes.within(sector, origin, jump)
    stops = [lookout.stop(w, routes.distance(origin, w), view.today) for w in near]
    behind = party.behind(view)
    present = [m for m in party.members(view) if m.fate == "alive" and m.id not in behind]
    return Reach(origin, jump, stops, staying=[m.name for m in present if why_staying(view, m)])


def _goal(view: View, sector: Sector, origin: World, asked: str | World) -> World:
    named = asked if isinstance(asked, World) else find_world(asked, party.sector(view, asked))
    goal = sector.listing(named)
    if goal is None or routes.distance(origin, goal) is None:
        raise LifepathError(
            f"{named.label} is not in the sector that {origin.called} is in, so no route is known. "
            "Advance the clock yourself, and then place the party there.",
            "world",
        )
    if goal == origin:
        raise LifepathError(f"The party is at {goal.called} already.", "world")
    return goal


def _route(sector: Sector, origin: World, goal: World, jump: int) -> list[World]:
    if stops := routes.route(sector, origin, goal, jump):
        return stops
    cause = f"No route of jump-{jump} leads from {origin.called} to {goal.called}."
    for longer in range(jump + 1, routes.LONGEST_JUMP + 1):
        if routes.route(sector, origin, goal, longer):
            raise LifepathError(f"{cause} It takes a ship of jump-{longer}.", "jump")
    raise LifepathError(
        f"{cause} No ship can cross the gap. Advance the clock yourself, and then place the "
        "party there.",
        "world",
    )


def _legs(origin: World, stops: list[World], day: int, salt: int | None) -> list[Leg]:
    """Each jump's hours are rounded to days, so one long voyage is the same as many short ones."""
    legs = []
    for here, there in zip([origin, *stops], stops, strict=False):
        dice = Random(seed_of("jump", here.label, there.label, day, salt))
        hours = LEAST_HOURS + sum(dice.randint(1, 6) for _ in range(HOUR_DICE))
        day += (hours + 12) // 24
        legs.append(Leg(there, routes.distance(here, there) or 0, day))
    return legs


def _forbidden(case: Docket) -> str:
    if case.released:
        return f"{plight(case)}, and may not enter the starport. A jailbreak would let them go"
    if case.state == "suspended":
        return f"{plight(case)}. To leave the monastery would revive it"
    return plight(case)


def why_staying(view: View, member: Member) -> str:
    """Empty for one who is free to go aboard."""
    position = position_in(view, member)
    if member.fate != "alive":
        return f"{member.name} is {member.fate}."
    if position.kept:
        return f"{member.name} stays behind: {_forbidden(position.kept)}."
    if position.away_until is not None:
        return f"{member.name} stays behind: away until {written(position.away_until)}."
    phrase = whereabouts.apart(view, member)
    return phrase and f"{member.name} was {phrase}."


def plan(
    view: View, asked: str | World, jump: int | None, salt: int | None, for_players: bool = False
) -> tuple[Passage, list[Leg]]:
    jump = _jump(view, jump)
    sector, origin = _start(view)
    goal = _goal(view, sector, origin, asked)
    legs = _legs(origin, _route(sector, origin, goal, jump), view.today, salt)
    reasons = {member.id: why_staying(view, member) for member in party.members(view)}
    aboard = [number for number, reason in reasons.items() if not reason]
    staying = [reason for reason in reasons.values() if reason]
    if staying and not aboard:
        raise LifepathError(" ".join(["Nobody in the party can leave.", *staying]), "world")
    lookout = Lookout(view, for_players=for_players)
    stops = [lookout.stop(leg.world, leg.parsecs, leg.day) for leg in legs]
    for stop in stops[:-1]:
        if not routes.has_fuel(stop.world):
            text = f"{stop.world.called} has no fuel, so the ship must carry enough to go on."
            stop.cautions.append(Caution("no fuel", text))
            stop.standing = stop.cautions[0].kind
    return Passage(origin, jump, legs[-1].day - view.today, stops, aboard, staying), legs
