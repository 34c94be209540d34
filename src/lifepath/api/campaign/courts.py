"""The part of a campaign that meets the law, and remembers it."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Unpack

import msgspec

from lifepath.api.campaign.part import Part, party_of, several
from lifepath.api.options import Packs, load_packs
from lifepath.api.worlds import resolve_world
from lifepath.campaign import (
    arrivals,
    clock,
    roster,
    sheets,
)
from lifepath.campaign import party as the_party
from lifepath.campaign.cases import patrons, places, recording, storage, weeks
from lifepath.campaign.cases.news import News
from lifepath.campaign.cases.report import Happening, Report
from lifepath.campaign.cases.storage import Case, WorldRecord
from lifepath.campaign.roster import Who
from lifepath.campaign.travel.stops import news_for
from lifepath.campaign.undo_log import (
    View,
    acting,
    viewing,
)
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.justice.data import LawResult, Spec, Standing
from lifepath.text.dates import parse_date
from lifepath.worlds.sector import Sector, World

if TYPE_CHECKING:
    from lifepath.games.case import CaseInPlay
    from lifepath.justice.options import LawAsk


def _identified(view: View, who: Who | Iterable[Who | Character]) -> list[Who | Character]:
    """With the roster's number in place of any sheet that is a member's, and of any name."""
    party: list[Who | Character] = []
    for each in several(who):
        if isinstance(each, Character):
            party.append(member.id if (member := roster.member_for(view, each)) else each)
        else:
            party += [member.id for member in roster.meant_by(view, each)]
    return party


def _players(view: View, party: Sequence[Who | Character]) -> list[int]:
    """The places of those, given by their numbers, who are in the campaign's party."""
    numbers = [member.id for member in the_party.members(view)]
    return [place for place, each in enumerate(party) if each in numbers]


def _as_answer(question: str, option: str) -> str:
    return f"answers={ {question: option} }"


class Courts(Part):
    """Outings and trials, their cases, and the worlds that keep them."""

    def cases(self, who: Who | None = None, *, closed: bool = False) -> list[Case]:
        """One character's open cases, or everyone's; with `closed`, those too."""
        with viewing(self._store) as view:
            if who is None:
                found = storage.matters(view, "open >= ?", not closed)
            else:
                number = roster.find(view, who).id
                found = storage.matters(view, "member = ? AND +open >= ?", number, not closed)
            return [storage.shown(view, each) for each in found]

    def worlds(self) -> list[WorldRecord]:
        """Every world that remembers the party."""
        with viewing(self._store) as view:
            return [storage.world_record(view, each) for each in storage.precincts(view)]

    def reprievable(self) -> list[Case]:
        """Today's executions, which a pardon or commutation can still stay."""
        with viewing(self._store) as view:
            return [storage.shown(view, each) for each in storage.executed_today(view, "open = 0")]

    def unpaid(self) -> dict[int, int]:
        """By the number of its case, what is still owed of each fine."""
        with viewing(self._store) as view:
            cases = storage.matters(view, "open = 1")
        return {m.id: m.sentence.debt for m in cases if m.sentence and m.sentence.debt}

    def place(self, world: str | World, sector: Sector | str | Path | None = None) -> World:
        """A world, with what its sector row says. One that is remembered needs only its name."""
        with viewing(self._store) as view:
            return places.recall(view, resolve_world(world, sector) if sector else world)[0]

    def world(self, world: str | World, sector: Sector | str | Path | None = None) -> str:
        """The label, "Name UWP", of that `place`."""
        return self.place(world, sector).label

    def world_record(self, world: str | World) -> WorldRecord:
        """Its `wanted` has, after its own, any warrants that it has had news of."""
        with viewing(self._store) as view:
            record = storage.world_record(view, places.recall(view, world)[1])
            heard = News(view).heard_on(record.world)
            record.wanted += [storage.shown(view, each) for each in heard]
            return record

    def standing(
        self, world: str | World, who: Who | Iterable[Who] = (), *, trial: bool = False
    ) -> Standing:
        """What a world remembers of a party. Nobody may be dead or in custody, but for a trial."""
        with viewing(self._store) as view:
            label = places.recall(view, world)[1].world
            return recording.standing(view, label, party_of(view, who), trial)

    def is_recorded(self, result: LawResult) -> bool:
        """False again once its recording is undone."""
        with viewing(self._store) as view:
            return recording.is_recorded(view, result)

    def record(
        self,
        result: LawResult,
        who: Who | Iterable[Who | Character] = (),
        *,
        seen: Standing | None = None,
        packs: Packs = (),
        once: bool = True,
    ) -> Report:
        """Remember a finished encounter or trial, played by `who` in that order with weeks=0,
        or a week from `play_week`.

        `seen` is the standing that was read for it, where the referee then overrode that.
        A Character in `who` who is not on the roster joins it in the same action.
        With `once`, a result that is already recorded changes nothing.
        """
        loaded = load_packs(packs)
        with acting(self._store) as tx:
            party = _identified(tx, who)
            if once and (again := recording.recorded(tx, result)):
                return again
            if result.finished and result.kind == "week" and party:
                done = weeks.record(tx, result)
                done.waiting, done.until = weeks.waiting(tx), clock.until(tx)
                return done
            new = [each for each in party if isinstance(each, Character)]
            added = iter(arrivals.enrol(tx, new))
            names = [next(added).id if isinstance(each, Character) else each for each in party]
            done = recording.record(tx, result, party_of(tx, names), seen, loaded)
            done.waiting, done.until = weeks.waiting(tx), clock.until(tx)
            return done

    def law_spec(
        self,
        kind: Literal["encounter", "trial"],
        world: str | World,
        who: Who | Iterable[Who | Character] = (),
        *,
        crime: str | Sequence[str] = "",
        **ask: "Unpack[LawAsk]",
    ) -> tuple[Spec, Standing]:
        """A spec to play or to take the odds of, and the `seen` to record its result with.

        `who` is as for `record`. The spec says which of them are the players' characters.
        """
        from lifepath.api.law import encounter_spec, trial_spec

        if crime and kind != "trial":
            raise LifepathError("Only a trial has a crime.", "crime", "name it with {charge}")
        sector = ask.pop("sector", None)
        with viewing(self._store) as view:
            place, record = places.recall(view, resolve_world(world, sector) if sector else world)
            label, named = record.world, _identified(view, who)
            listed = iter(party_of(view, [n for n in named if not isinstance(n, Character)]))
            members = [n if isinstance(n, Character) else next(listed) for n in named]
            seen = recording.standing(view, label, members, kind == "trial")
            party = [m if isinstance(m, Character) else sheets.present(view, m.id) for m in members]
            backers = [
                () if isinstance(m, Character) else patrons.backers(view, m.id) for m in members
            ]
            players = _players(view, named)
            numbers = [each for each in named if isinstance(each, int)]
            notes = [str(each) for each in news_for(view, numbers, place)]
        backed = msgspec.structs.replace(seen, backers=tuple(backers))
        given: dict[str, Any] = {**ask, "standing": backed, "weeks": 0}
        given["players"] = [*players, *(ask.get("players") or ())]
        if kind == "encounter":
            spec = encounter_spec(place, party, **given)
        else:
            spec = trial_spec(place, crime, party, **given)
        if label != place.label:
            notes += [f"{place.label} is taken to be the world that the campaign knows as {label}."]
        return msgspec.structs.replace(spec, notes=(*spec.notes, *notes)), seen

    def take_up(self, case: "CaseInPlay") -> "CaseInPlay":
        """A stored case, in which whoever is in the party today makes their own decisions."""
        if case.filing is not None:
            with viewing(self._store) as view:
                held = case.spec.detention
                due = [each for each in weeks.due(view) if held and each.detention == held]
                case.hand_to(_players(view, case.filing.who), due[0].asking if due else ())
        return case

    def encounter(
        self,
        world: str | World,
        who: Who | Iterable[Who] = (),
        *,
        seed: int | None = None,
        **ask: "Unpack[LawAsk]",
    ) -> tuple[LawResult, Report]:
        """Play an outing, and remember it. The result's `unasked` is what was left to players."""
        return self._play("encounter", world, who, seed, ask)

    def trial(
        self,
        world: str | World,
        who: Who | Iterable[Who] = (),
        *,
        crime: str | Sequence[str] = "",
        seed: int | None = None,
        **ask: "Unpack[LawAsk]",
    ) -> tuple[LawResult, Report]:
        """Hold a trial, and remember it. Without a `crime`, the charge is the one that stands."""
        return self._play("trial", world, who, seed, ask, crime)

    def _play(
        self,
        kind: Literal["encounter", "trial"],
        world: str | World,
        who: Who | Iterable[Who],
        seed: int | None,
        ask: "LawAsk",
        crime: str | Sequence[str] = "",
    ) -> tuple[LawResult, Report]:
        from lifepath.api.law import run
        from lifepath.justice.answers import unasked_line

        with viewing(self._store) as view:
            numbers = [member.id for member in party_of(view, who)]
        packs = ask["packs"] = load_packs(ask.get("packs") or ())
        spec, seen = self.law_spec(kind, world, numbers, crime=crime, **ask)
        result = run(spec, seed, packs)
        report = self.record(result, numbers, seen=seen, packs=packs, once=False)
        report.happenings += [
            Happening(parse_date(report.date), report.date, unasked_line(each, _as_answer))
            for each in result.unasked
        ]
        return result, report
