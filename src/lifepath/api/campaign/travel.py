"""The part of a campaign in which the party goes from world to world."""

from collections.abc import Iterable

from lifepath.api.campaign.part import Part, several
from lifepath.api.options import Packs, load_packs
from lifepath.campaign import clock, roster
from lifepath.campaign import party as the_party
from lifepath.campaign.cases import weeks
from lifepath.campaign.cases.report import Report
from lifepath.campaign.roster import Who
from lifepath.campaign.travel import passage, voyages
from lifepath.campaign.travel.passage import Passage, Reach
from lifepath.campaign.travel.stops import Lookout, Stop
from lifepath.campaign.undo_log import acting, viewing
from lifepath.errors import LifepathError
from lifepath.worlds.routes import distance
from lifepath.worlds.sector import World


class Travel(Part):
    """`jump` is the ship's range in parsecs. Without it, the last that was used holds."""

    def in_reach(self, jump: int | None = None, *, for_players: bool = False) -> Reach:
        """The worlds within one jump, with the party's standing on each."""
        with viewing(self._store) as view:
            return passage.in_reach(view, jump, for_players)

    def standings(self, worlds: Iterable[World], *, for_players: bool = False) -> list[Stop]:
        """The party's standing today on each of these worlds."""
        with viewing(self._store) as view:
            here, lookout = the_party.location(view), Lookout(view, for_players=for_players)
            return [
                lookout.stop(w, distance(here, w) if here else None, view.today) for w in worlds
            ]

    def route(
        self,
        world: str | World,
        jump: int | None = None,
        *,
        seed: int | None = None,
        for_players: bool = False,
    ) -> Passage:
        """What `jump` would do today. It changes nothing."""
        with viewing(self._store) as view:
            return passage.plan(view, world, jump, seed, for_players)[0]

    def jump(
        self,
        world: str | World,
        jump: int | None = None,
        *,
        seed: int | None = None,
        auto: bool = False,
        packs: Packs = (),
    ) -> Report:
        """Take the party to a world of its sector, at about a week a jump.

        The clock stops as it does in `advance`, unless `auto`. The party is then under way, and
        `advance` takes it on.
        """
        loaded = load_packs(packs)
        with acting(self._store) as tx:
            planned, legs = passage.plan(tx, world, jump, seed)
            if not auto and (waiting := weeks.waiting(tx)):
                raise LifepathError(f"{waiting[0].text} Do that before the party leaves.", "world")
            leaving = voyages.set_out(tx, planned, legs)
            report = clock.advance(tx, planned.days, seed, auto, loaded)
            report.happenings[:0] = leaving
            went = "Set out" if the_party.voyage(tx) else "Jumped"
            tx.text = f"{went} from {planned.origin.called} to {legs[-1].world.called}."
            return report

    def rejoin(self, who: Who | Iterable[Who] = ()) -> Report:
        """Those who were left behind have found their own way to the party. No time passes."""
        with acting(self._store) as tx:
            return voyages.rejoin(tx, roster.find_all(tx, several(who)))
