"""The part of a campaign that follows the players' characters."""

from collections.abc import Iterable
from pathlib import Path

from lifepath.api.campaign.part import Part, party_of
from lifepath.api.worlds import opened_sector, resolve_world
from lifepath.campaign import party as the_party
from lifepath.campaign.cases import places, storage, whereabouts
from lifepath.campaign.links import Link
from lifepath.campaign.party_sheet import (
    Crossing,
    PartySheet,
    link_crossing,
    party_sheet,
)
from lifepath.campaign.roster import Member, Who
from lifepath.campaign.travel import voyages
from lifepath.campaign.undo_log import (
    acting,
    viewing,
)
from lifepath.errors import LifepathError, MissingError
from lifepath.worlds.sector import Sector, World


class TheParty(Part):
    """Who they are, where they are, and what they cover between them."""

    def set_party(self, who: Who | Iterable[Who]) -> list[Member]:
        """Say who the players' characters are. They age with the clock, which stops for them."""
        with acting(self._store) as tx:
            members = party_of(tx, who)
            the_party.set_members(tx, members)
            tx.text = f"The party is {', '.join(map(str, members)) or 'nobody'}."
            storage.with_status(tx, members)
        return members

    def players(self) -> list[Member]:
        """The party, with any who have died. A status also says who is not on the party's world."""
        with viewing(self._store) as view:
            members = the_party.members(view)
            storage.with_status(view, members)
            for member in members:
                member.status = whereabouts.with_place(view, member, member.status)
        return members

    def at_large(self) -> list[Member]:
        """Those of the party who can go on an outing: alive, here, and not in custody."""
        with viewing(self._store) as view:
            return whereabouts.at_hand(view)

    def set_location(self, world: str | World, sector: Sector | str | Path | None = None) -> World:
        """Say where the party is. The campaign keeps each sector given, for later names."""
        within = opened_sector(sector)
        with acting(self._store) as tx:
            place = places.recall(tx, resolve_world(world, within) if within else world)[0]
            if not within and place.hex:  # a move by name may lead back to an earlier sector
                within = the_party.sector(tx, place.label)
            said = voyages.place(tx, place, within)
            tx.text = " ".join([f"The party is at {place.label}.", *said])
        return place

    def location(self) -> World | None:
        with viewing(self._store) as view:
            return the_party.location(view)

    def sector(self, world: str = "") -> Sector | None:
        """The party's own, unless only one that was given earlier has a `world` of that name."""
        with viewing(self._store) as view:
            return the_party.sector(view, world)

    def party_sheet(self, *, for_players: bool = False) -> PartySheet:
        """Who covers which skill and job, and where the party's lives may have crossed."""
        with viewing(self._store) as view:
            return party_sheet(view, for_players)

    def link_crossing(self, crossing: Crossing | int | str) -> Link:
        """Make a link of one of the party sheet's suggestions: itself, its number or its key."""
        sheet, asked = self.party_sheet(), getattr(crossing, "key", crossing)
        if any(asked in (each.number, each.key) for each in sheet.linked):
            raise LifepathError("That crossing is a link already.", "crossing")
        for each in sheet.crossings:
            if asked in (each.number, each.key):
                with acting(self._store) as tx:
                    return link_crossing(tx, each)
        raise MissingError("The party sheet suggests no such crossing. Look again.", "crossing")
