"""A mission as it bears on this party today: who can do it, and what they risk."""

from collections.abc import Sequence

from msgspec.structs import replace

from lifepath.campaign import party, roster, sheets
from lifepath.campaign.cases import patrons, places, recording
from lifepath.campaign.cases.storage import position_in
from lifepath.campaign.missions.course import arrival
from lifepath.campaign.missions.storage import Engagement
from lifepath.campaign.party_sheet import Holder, holders_of
from lifepath.campaign.roster import Member
from lifepath.campaign.travel.stops import Lookout
from lifepath.campaign.undo_log import View
from lifepath.justice.specs import make_spec
from lifepath.missions import court
from lifepath.missions.data import CourtChances, Mission, NeededSkill
from lifepath.missions.plot import Plot
from lifepath.missions.telling import Telling
from lifepath.tables.books import Pack
from lifepath.text.dates import written
from lifepath.text.quantities import counted


def _rated(holder: Holder) -> str:
    return f"{holder.name} {counted(holder.level, 'rank') if holder.ranks else holder.level}"


class Briefing:
    """For those of the party who are free, and not left behind."""

    def __init__(self, view: View, packs: Sequence[Pack], *, for_players: bool) -> None:
        self.view, self.packs, self.for_players = view, packs, for_players
        behind = party.behind(view)
        free = (each for each in party.members(view) if position_in(view, each).is_at_large)
        self.hands: list[Member] = [each for each in free if each.id not in behind]
        self.sheets = {each.id: sheets.present(view, each.id) for each in self.hands}
        self.lookout = Lookout(view, for_players=for_players)

    def _court(self, plot: Plot) -> list[CourtChances]:
        """As their trial there would be, with their records, warrants and patrons."""
        view, there = self.view, plot.destination
        if plot.is_tolerated or not self.hands:
            return court.strangers_chances(plot, self.packs)
        known = places.recall(view, there)[1].world
        standing = recording.remembered(view, known, self.hands)
        backers = tuple(patrons.backers(view, each.id) for each in self.hands)
        spec = make_spec(
            "trial",
            there,
            plot.situation.crime,
            list(self.sheets.values()),
            {"standing": replace(standing, backers=backers), "players": range(len(self.hands))},
            self.packs,
        )
        return court.chances(spec, [each.name for each in self.hands], self.packs)

    def _warnings(self, plot: Plot, due: int | None) -> list[str]:
        view = self.view
        said = [str(c) for c in self.lookout.stop(plot.destination, None, view.today).cautions]
        if due is not None:
            said.append(f"Time {'ran' if view.today > due else 'runs'} out on {written(due)}.")
        for figure in () if self.for_players else plot.figures.values():
            if figure.number:
                position = position_in(view, roster.find(view, figure.number))
                if not position.is_at_large:
                    now = "in custody" if position.held else position.footing
                    said.append(f"{figure.person.name} is now {now}.")
        return said

    def of_offer(
        self, plot: Plot, *, reveal: bool = False, followed: Sequence[int] = ()
    ) -> Mission:
        told = Telling(plot).mission(for_players=self.for_players, reveal=reveal, followed=followed)
        skills = [
            NeededSkill(each.name, list(map(_rated, holders_of(each.name, self.sheets))))
            for each in told.skills
        ]
        return replace(
            told,
            skills=skills,
            party=[each.name for each in self.hands],
            court=[] if self.for_players else self._court(plot),
            warnings=self._warnings(plot, None),
        )

    def of(self, kept: Engagement, *, reveal: bool = False) -> Mission:
        """One that is over tells its truth, and no longer bears on the party."""
        if kept.is_open:
            told = self.of_offer(kept.plot, reveal=reveal, followed=kept.followed)
            told.warnings = self._warnings(kept.plot, kept.due)
            told.to_go = kept.state == "taken" and arrival(self.view, kept) is None
        else:
            reveal = reveal or kept.state != "dropped"
            told = Telling(kept.plot).mission(
                for_players=self.for_players, reveal=reveal, followed=kept.followed
            )
        return replace(told, number=kept.number, state=kept.state, triable=kept.is_triable)
