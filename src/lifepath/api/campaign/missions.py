"""The part of a campaign in which the party has something to do."""

from collections.abc import Callable, Iterable
from pathlib import Path

from msgspec import Struct

from lifepath.api.campaign.courts import Courts
from lifepath.api.campaign.part import Part
from lifepath.api.options import Packs, load_packs, seed_or_new
from lifepath.api.worlds import opened_sector
from lifepath.campaign import party as the_party
from lifepath.campaign import roster
from lifepath.campaign.cases import places, recording
from lifepath.campaign.cases.report import Happening, Report
from lifepath.campaign.missions import storage
from lifepath.campaign.missions.storage import Engagement, Which
from lifepath.campaign.seeds import seed_of
from lifepath.campaign.undo_log import Transaction, acting, viewing
from lifepath.errors import LifepathError
from lifepath.justice.data import LawResult
from lifepath.missions.data import Mission, State
from lifepath.missions.schema import LEADS, Kind
from lifepath.text.dates import parse_span, written
from lifepath.worlds.sector import Sector, World


class MissionLine(Struct, omit_defaults=True):
    """A saved mission, in a list. `due` is a rescue's deadline, while it is in hand."""

    number: int
    title: str
    kind: Kind
    state: State
    patron: str
    destination: World
    fee: int
    due: str = ""


class Missions(Part):
    """`which` is a mission's number, or a part of its title, or None for the only one in hand.

    Most of its code is imported only when it is called, so that other commands start quickly.
    """

    def offer_missions(
        self,
        count: int = 1,
        *,
        kind: str = "",
        world: str | World = "",
        sector: Sector | str | Path | None = None,
        jump: int | None = None,
        seed: int | None = None,
        for_players: bool = False,
        reveal: bool = False,
        packs: Packs = (),
    ) -> list[Mission]:
        """New missions on the party's world, or another, which prefer the party's own past.

        Nothing is kept until `save_missions`.
        """
        from lifepath.api.missions import plots, starting_world
        from lifepath.campaign.missions.backstory import backstory
        from lifepath.campaign.missions.briefing import Briefing

        seed, loaded, within = seed_or_new(seed), load_packs(packs), opened_sector(sector)
        with viewing(self._store) as view:
            voyage = the_party.voyage(view)
            here = voyage.legs[-1].world if voyage else the_party.location(view)
            if within and (world or here is None or here not in within.worlds):
                here = starting_world(world, within, seed)
            elif isinstance(world, str) and world.strip().casefold() == "random":
                here = starting_world(world, the_party.sector(view), seed)
            else:
                here = places.recall(view, world)[0] if world else here
                here = here or starting_world("", None, seed)
            within = within or (the_party.sector(view, here.label) if here.hex else None)
            jump = the_party.jump_number(view) if jump is None else jump
            made = plots(count, kind, here, within, jump, backstory(view, loaded), seed, loaded)
            briefing = Briefing(view, loaded, for_players=for_players)
            return [briefing.of_offer(each, reveal=reveal) for each in made]

    def save_missions(
        self, missions: Mission | Iterable[Mission], *, take: bool = False, packs: Packs = ()
    ) -> list[MissionLine]:
        """Keep them as on offer, or `take` them too, and put their people on the roster."""
        from lifepath.campaign.missions import course

        given, loaded = [missions] if isinstance(missions, Mission) else missions, load_packs(packs)
        with acting(self._store) as tx:
            saved = []
            for mission in given:
                if mission.plot is None:
                    raise LifepathError("A players' copy has too little in it to be saved.")
                saved.append(course.save(tx, mission.plot, loaded))
            told = [line.text for each in saved for line in course.take(tx, each)] if take else []
            tx.text = " ".join(told) or f"Saved {', '.join(map(str, saved))}."
        return list(map(_line, saved))

    def missions(self, *, closed: bool = False, last: int | None = None) -> list[MissionLine]:
        """Those on offer or taken, the earliest first; with `closed`, those that are over too."""
        with viewing(self._store) as view:
            kept = storage.engagements(view, "open >= ?", not closed, most=last or -1)
            return [_line(storage.up_to_date(view, each)) for each in reversed(kept)]

    def mission(
        self,
        which: Which = None,
        *,
        for_players: bool = False,
        reveal: bool = False,
        packs: Packs = (),
    ) -> Mission:
        """A saved mission as it stands today. Only `reveal` says which truth was thrown."""
        from lifepath.campaign.missions.briefing import Briefing

        with viewing(self._store) as view:
            kept = storage.up_to_date(
                view, storage.find(view, which, "taken", "offered"), whole=True
            )
            return Briefing(view, load_packs(packs), for_players=for_players).of(
                kept, reveal=reveal
            )

    def _act(
        self,
        which: Which,
        states: tuple[State, ...],
        act: Callable[[Transaction, Engagement], list[Happening]],
    ) -> Report:
        with acting(self._store) as tx:
            told = act(tx, storage.find(tx, which, *states))
            tx.text = told[0].text
            return Report(tx.date(), told)

    def take_mission(self, which: Which = None) -> Report:
        """The party takes it on, and shares the advance."""
        from lifepath.campaign.missions import course

        return self._act(which, ("offered",), course.take)

    def follow_lead(self, which: Which = None, lead: int | None = None) -> Report:
        """The clue that one of a case's leads gives, or the next. It does not tell the truth."""
        from lifepath.campaign.missions import course

        return self._act(which, ("taken",), lambda tx, kept: course.follow(tx, kept, lead))

    def drop_mission(self, which: Which = None) -> Report:
        """Turn an offer down, or give up a job and its advance."""
        from lifepath.campaign.missions import course

        return self._act(which, ("taken", "offered"), course.drop)

    def finish_mission(
        self,
        which: Which = None,
        *,
        failed: bool = False,
        salvage: bool = False,
        truth: int | None = None,
        warrant: bool | None = None,
        time: int | str | None = None,
        packs: Packs = (),
    ) -> Report:
        """Let the work's days pass, or that `time`, and settle the fee, the people and the law.

        `truth` is the one that was played, if not the one that was thrown. `warrant` overrules the
        throw for one. With `salvage`, a rescue's crew took that, and left the lives.
        """
        from lifepath.campaign.missions import course
        from lifepath.campaign.missions.reckoning import Ending

        ending = Ending(failed=failed, salvage=salvage, truth=truth, warrant=warrant)
        days = None if time in (None, "") else 0 if time in (0, "0") else parse_span(time or 0)
        with acting(self._store) as tx:
            kept = storage.find(tx, which, "taken")
            return course.finish(tx, kept, ending, days, load_packs(packs))

    def prosecute(
        self,
        which: Which = None,
        *,
        clues: int | None = None,
        seed: int | None = None,
        packs: Packs = (),
    ) -> tuple[LawResult, Report]:
        """Try the culprit of a solved case. Each clue is a piece of the prosecution's evidence.

        `clues` is how many were found: otherwise those that `follow_lead` gave, or else all.
        """
        from lifepath.api.law import run

        loaded = load_packs(packs)
        with viewing(self._store) as view:
            kept = storage.find_solved(view, which)
        plot, culprit = kept.plot, kept.plot.figures[kept.plot.truth.culprit].number or 0
        clues = (len(kept.followed) or LEADS) if clues is None else clues
        if not 0 <= clues <= LEADS:
            raise LifepathError(f"A case has 0 to {LEADS} clues, not {clues}.", "clues")
        spec, seen = Courts(self._store).law_spec(
            "trial",
            plot.destination,
            culprit,
            crime=plot.truth.crime,
            evidence=-clues,
            packs=loaded,
        )
        result = run(spec, seed_of(plot.seed, plot.name, culprit, seed), loaded)
        with acting(self._store) as tx:
            kept = storage.find_solved(tx, kept.number)
            report = recording.record(tx, result, [roster.find(tx, culprit)], seen, loaded)
            kept.tried = True
            storage.keep(tx, kept)
        return result, report


def _line(kept: Engagement) -> MissionLine:
    plot, due = kept.plot, written(kept.due) if kept.due and kept.is_open else ""
    kind, patron = plot.situation.kind, plot.patron.name
    return MissionLine(
        kept.number, kept.title, kind, kept.state, patron, plot.destination, plot.fee, due
    )
