"""The part of a campaign in which time passes."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import msgspec

from lifepath.api.campaign.part import Part
from lifepath.api.options import Packs, load_packs
from lifepath.campaign import (
    calendar,
    clock,
    roster,
    switches,
)
from lifepath.campaign import party as the_party
from lifepath.campaign.cases import storage, weeks, whereabouts
from lifepath.campaign.cases.report import Report
from lifepath.campaign.cases.storage import Case, Waiting
from lifepath.campaign.cases.whereabouts import Straggler
from lifepath.campaign.party import Voyage
from lifepath.campaign.roster import Member
from lifepath.campaign.saved_games import Games
from lifepath.campaign.travel.stops import Caution, pursuit
from lifepath.campaign.undo_log import (
    Action,
    acting,
    latest,
    viewing,
)
from lifepath.errors import LifepathError
from lifepath.text.dates import parse_date, parse_span
from lifepath.worlds.sector import World

if TYPE_CHECKING:
    from lifepath.api.games import StoredGame


class Status(msgspec.Struct, omit_defaults=True):
    """The campaign at a glance: the worlds that are watching, and every open case."""

    date: str
    characters: int
    attention: dict[str, int]
    cases: list[Case]
    last: Action | None
    party: list[Member] = []
    location: World | None = None
    waiting: list[Waiting] = []
    until: str = ""  # the date that the clock stopped short of
    voyage: Voyage | None = None  # while the party is in jump
    behind: list[Straggler] = []
    news: list[Caution] = []  # other worlds' warrants, on the party's world or the next


class Clock(Part):
    """The date, what it has come to, and the weeks and trials at which it stops."""

    def date(self) -> str:
        with viewing(self._store) as view:
            return view.date()

    def set_date(self, date: str) -> str:
        """Say what today's date is. No time passes: every term still has as long to run."""
        day = parse_date(date)
        with acting(self._store) as tx:
            calendar.set_date(tx, day)
            tx.text = f"Set the date to {tx.date()}."
            return tx.date()

    def advance(
        self,
        time: int | str = 0,
        *,
        to: str = "",
        seed: int | None = None,
        auto: bool = False,
        packs: Packs = (),
    ) -> Report:
        """Let time pass: days, a span such as "3 weeks", "next" for what is due, or `to` a date.

        It stops short where one of the party has something to decide, or dies, unless `auto`.
        The report says what is `waiting`, for `play_week`. With no time given, it goes on.
        The dice follow from each case's own seed, and from `seed` if one is given.
        """
        if to and time:
            raise LifepathError("Give a length of time or a date, not both.", "time")
        loaded = load_packs(packs)
        with acting(self._store) as tx:
            if to:
                days = parse_date(to) - tx.today
            elif not time:
                days = clock.days_left(tx)
            else:
                days = clock.next_due(tx) if str(time).lower() == "next" else parse_span(time)
            return clock.advance(tx, days, seed, auto, loaded)

    def status(self) -> Status:
        with viewing(self._store) as view:
            attention = {p.world: p.attention_on(view.today) for p in storage.precincts(view)}
            storage.with_status(view, players := the_party.members(view))
            return Status(
                view.date(),
                roster.size(view),
                {world: level for world, level in attention.items() if level},
                [storage.shown(view, each) for each in storage.matters(view, "open = 1")],
                latest(view),
                players,
                the_party.location(view),
                weeks.waiting(view),
                clock.until(view),
                the_party.voyage(view),
                whereabouts.stragglers(view),
                pursuit(view),
            )

    def waiting(self) -> list[Waiting]:
        """What the clock has stopped for."""
        with viewing(self._store) as view:
            return weeks.waiting(view)

    def play_week(self, case: int | None = None) -> "StoredGame":
        """The stored game of the first week that waits, or of one case's. `record` its result."""
        from lifepath.api.games import StoredGame
        from lifepath.games.case import CaseInPlay
        from lifepath.games.saved import Filing

        with viewing(self._store) as view:
            waiting, week = weeks.to_play(view, case)
        playing = CaseInPlay(week.spec, week.seed, packs=week.packs)
        playing.filing = Filing(who=[waiting.member], seen=None)
        name = week.name(waiting.case)
        stored = StoredGame.begin(Games(self._store), playing, name)
        if (filing := stored.case().filing) and filing.done:  # it was recorded, and then undone
            stored.discard()
            return StoredGame.begin(Games(self._store), playing, name)
        return stored

    def is_overtaken(self, game: "StoredGame") -> bool:
        """Whether it is an unrecorded week, whose case or sheet has changed since it was begun."""
        if not game.is_open_week:
            return False
        with viewing(self._store) as view:
            due = [each.case for each in weeks.waiting(view)]
            return all(game.id != weeks.to_play(view, case)[1].name(case) for case in due)

    def renew_week(self, game: "StoredGame") -> "StoredGame | None":
        """Put an overtaken week away, and give the one that its player now has to play, if any."""
        filing = game.case().filing
        game.discard()
        due = [each for each in self.waiting() if filing and each.member in filing.who]
        return self.play_week(due[0].case) if due else None

    def rules(self) -> dict[str, str]:
        """The value of each of the campaign's `SWITCHES`."""
        with viewing(self._store) as view:
            return switches.chosen(view)

    def set_rules(self, rules: Mapping[str, str]) -> dict[str, str]:
        with acting(self._store) as tx:
            switches.choose(tx, rules)
            now = switches.chosen(tx)
            tx.text = f"The rules are {', '.join(f'{name}={on}' for name, on in now.items())}."
            return now
