"""News of a warrant, which a switch spreads among worlds of one allegiance.

Nothing is copied: the day that it reaches a world follows from where and when it was issued.
"""

from functools import cached_property

from lifepath.campaign import party, switches
from lifepath.campaign.cases import places
from lifepath.campaign.cases.storage import Matter, matters
from lifepath.campaign.undo_log import View
from lifepath.text.dates import WEEK
from lifepath.worlds import codes, routes
from lifepath.worlds.sector import Sector, World

# A trader spends a week in jump and a week in port. That its ship is jump-2 is project-made.
PARSECS_A_JUMP, DAYS_A_JUMP = 2, 2 * WEEK


class News:
    """Of these members' warrants, or everyone's. With the switch off there is none."""

    def __init__(self, view: View, members: list[int] | None = None) -> None:
        self._view = view
        self._warrants: list[Matter] = []
        if switches.is_on(view, switches.WARRANT_NEWS):
            cases = matters(view, "open = 1 AND json_extract(data, '$.state') = 'wanted'")
            self._warrants = [m for m in cases if members is None or m.member in members]

    @cached_property
    def _sources(self) -> list[tuple[Sector, dict[str, World]]]:
        """Each of the campaign's sectors that has issued any, with the worlds that did."""
        issuers = {w: places.of_case(self._view, w) for w in {m.world for m in self._warrants}}
        sources = []
        for sector in party.sectors(self._view) if issuers else ():
            rows = {label: sector.listing(world) for label, world in issuers.items()}
            if listed := {label: row for label, row in rows.items() if row}:
                sources.append((sector, listed))
        return sources

    def bound_for(self, world: World) -> list[tuple[Matter, int]]:
        """Other worlds' warrants, each with the day that it reaches this one, or did."""
        found: dict[int, tuple[Matter, int]] = {}
        for sector, issuers in self._sources:
            here = sector.listing(world)
            if here is None or not (polity := codes.polity(here.allegiance)):
                continue
            for matter in self._warrants:
                origin = issuers.get(matter.world)
                if origin is None or origin == here or codes.polity(origin.allegiance) != polity:
                    continue
                if (parsecs := routes.distance(origin, here)) is not None:
                    jumps = max(-(-parsecs // PARSECS_A_JUMP), 1)
                    found.setdefault(matter.id, (matter, matter.issued + jumps * DAYS_A_JUMP))
        return list(found.values())

    def heard_on(self, world: str) -> list[Matter]:
        """Those that the world with this label acts on today."""
        if not self._warrants:
            return []
        coming = self.bound_for(places.of_case(self._view, world))
        return [matter for matter, day in coming if day <= self._view.today]
