"""The part of a campaign that gives it a sector, a first world and a party."""

from collections.abc import Iterable
from pathlib import Path

from lifepath.api.campaign.part import Part, party_of
from lifepath.api.options import Packs, seed_or_new
from lifepath.api.worlds import opened_sector, resolve_world
from lifepath.campaign import arrivals
from lifepath.campaign import party as the_party
from lifepath.campaign.cases import places
from lifepath.campaign.cases.report import Happening, Report, report
from lifepath.campaign.roster import Who
from lifepath.campaign.travel import voyages
from lifepath.campaign.undo_log import Transaction, acting
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.text.english import listed
from lifepath.worlds.sector import Sector, World
from lifepath.worlds.starting import hub, invented_sector

MOST_ROLLED = 8
_CANDIDATES = 80  # the lives from which a party is chosen


def _travellers(count: int, system: str, seed: int | None, packs: Packs) -> list[Character]:
    from lifepath.api.rolling import roll_many
    from lifepath.campaign.recruiting import recruit
    from lifepath.rendering.bio.seating import seat

    lives = roll_many(system, _CANDIDATES, seed=seed_or_new(seed), workers=1, packs=packs)
    chosen = recruit(list(lives), count)
    if len(chosen) < count:
        raise LifepathError(f"These rules left only {len(chosen)} people free to travel.", "roll")
    seat(chosen)
    return chosen


def _settle(tx: Transaction, world: str | World, given: Sector | None) -> str:
    """Put the party on its first world, and say where that is."""
    within = given or the_party.sector(tx) or invented_sector()
    start = resolve_world(world, within) if world else hub(within, the_party.jump_number(tx))
    place = places.recall(tx, within.listing(start) or start)[0]
    voyages.place(tx, place, within)
    inside = f", in {within.name or Path(within.source).name}" if within.listing(place) else ""
    return f"The campaign begins on {place.label}{inside}."


class Beginning(Part):
    """A campaign's first action."""

    def begin(
        self,
        world: str | World = "",
        sector: Sector | str | Path | None = None,
        *,
        roll: int = 0,
        who: Who | Iterable[Who] = (),
        system: str = DEFAULT_SYSTEM,
        seed: int | None = None,
        packs: Packs = (),
    ) -> Report:
        """Give the campaign a place and a party, or whichever it lacks, as one action.

        With no `sector` it is the invented one, and with no `world` the best-connected starport.
        The party is `who` of the roster, and `roll` new travellers of a `system`.
        """
        if not 0 <= roll <= MOST_ROLLED:
            raise LifepathError(f"Roll 0 to {MOST_ROLLED} travellers, not {roll}.", "roll")
        given = opened_sector(sector)
        rolled = _travellers(roll, system, seed, packs) if roll else []
        with acting(self._store) as tx:
            players, here, said = the_party.members(tx), the_party.location(tx), []
            if players and here:
                raise LifepathError(
                    f"This campaign has begun already, and its party is at {here.called}."
                )
            joining = [*party_of(tx, who), *arrivals.admit(tx, rolled).members]
            if joining:
                players = party_of(tx, dict.fromkeys(each.id for each in players + joining))
                the_party.set_members(tx, players)
                said.append(f"The party is {listed([each.name for each in players])}.")
            if world or given or not here:
                said.insert(0, _settle(tx, world, given))
            if not said:
                raise LifepathError("The campaign lacks only a party. Choose or roll one.", "roll")
            return report(tx, [Happening(tx.today, tx.date(), text) for text in said])
