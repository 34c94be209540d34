"""The standing that a party brings to an encounter or trial, and the record that it leaves."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from lifepath.campaign import roster
from lifepath.campaign.cases import (
    THE_PARTY,
    Matter,
    keep_precinct,
    matters,
    plight,
    precinct,
    precincts,
)
from lifepath.campaign.dossier import Dossier, Happening, Report, seed_of
from lifepath.campaign.ledger import Ledger, View
from lifepath.campaign.roster import Member, searchable
from lifepath.engine.saved import Event
from lifepath.errors import LifepathError
from lifepath.naming import fold
from lifepath.rules.justice.case_schema import LawResult, Standing
from lifepath.rules.justice.effects import person_of
from lifepath.rules.justice.load import Laws
from lifepath.rules.rulebook import shelf_for
from lifepath.rules.shelf import Pack
from lifepath.worlds import World, resolve_world

MOST_ATTENTION = 10_000


def world_label(view: View, world: str | World) -> str:
    """A world's "Name UWP". One that the campaign remembers needs only its name."""
    if isinstance(world, str):
        key = fold(searchable(world))
        labels = [record.world for record in precincts(view)]
        named = [each for each in labels if fold(searchable(each.rpartition(" ")[0])) == key != ""]
        if len(named) > 1:
            raise LifepathError(
                f"{world!r} could be {' or '.join(named)}. Give its UWP too.", "world"
            )
        if named:
            return named[0]
    found = world if isinstance(world, World) else resolve_world(world)
    return precinct(view, found.label).world


def _check_free(view: View, world: str, member: Member, trial: bool) -> None:
    for matter in matters(view, "member = ? AND +open", member.id):
        if matter.confines and not (trial and matter.world == world):
            way = "Hold the trial" if matter.state == "arrested" else "Advance the clock"
            raise LifepathError(
                f"{member} is {plight(view, matter)}. {way}, or record a pardon or a jailbreak.",
                "character",
            )


def standing(view: View, world: str, party: Sequence[Member], trial: bool) -> Standing:
    record, key = precinct(view, world), searchable(world)
    charges = [
        each
        for each in matters(view, "member = ? AND +open AND +world = ?", THE_PARTY, key)
        if each.state == "wanted" or (each.state == "arrested" and not party)
    ]
    priors, released = [], []
    for member in party:
        on_sheet = person_of(roster.sheet(view, member.id)).priors
        _check_free(view, record.world, member, trial)
        here = matters(view, "member = ? AND +world = ?", member.id, key)
        charges += [each for each in here if each.state in ("wanted", "arrested")]
        # The referee may have struck some from the sheet.
        priors.append(min(sum(each.prior for each in here), on_sheet))
        released.append(any(each.released for each in here))
    return Standing(
        attention=record.attention_on(view.today),
        wanted=min(charges, key=lambda each: each.dm).crime if charges else "",
        government=record.government,
        priors=tuple(priors),
        released=tuple(released),
    )


def charge(dossier: Dossier, name: str, world: str, crime: str, laws: Laws) -> Matter:
    """The one untried case that a person has on a world, on the worse of its charges."""
    listed = laws.crimes[crime]
    matter = next(iter(dossier.on(world, "wanted", "arrested")), None)
    if matter is None:
        matter = Matter(
            member=dossier.member,
            name=name,
            world=world,
            crime=crime,
            title=listed.title,
            dm=listed.dm,
            state="wanted",
            opened=dossier.day,
        )
        dossier.all.append(matter)
    elif listed.dm < matter.dm:
        matter.crime, matter.title, matter.dm = crime, listed.title, listed.dm
    return matter


def recorded(ledger: Ledger, result: LawResult) -> Report | None:
    """A report that this result is on record already. If it is not, it is now."""
    played = msgspec.json.encode(replace(result.record, undos=0), order="sorted")
    key = hashlib.sha256(played).hexdigest()
    if ledger.db.execute("SELECT 1 FROM hearings WHERE id = ?", (key,)).fetchone():
        again = Happening(ledger.today, ledger.date(), "This was recorded already.")
        return Report(ledger.date(), [again], fresh=False)
    ledger.put("hearings", key)
    return None


def record(
    ledger: Ledger,
    result: LawResult,
    party: Sequence[Member],
    seen: Standing | None,
    packs: Sequence[Pack],
) -> Report:
    spec = result.record.spec
    if not result.finished or spec.kind == "week":
        raise LifepathError("Only a finished encounter or trial can be recorded.")
    if any(case.weeks for case in result.cases):
        raise LifepathError(
            "That case was played through its weeks of detention, which in a campaign pass with "
            "the clock. Play it with weeks=0.",
            "weeks",
        )
    played_by = [person.name for person in spec.party]
    if party and played_by != [member.name for member in party]:
        raise LifepathError(
            f"That was played by {', '.join(played_by)}, not {', '.join(map(str, party))}.", "who"
        )
    by_digest = {pack.digest: pack for pack in packs}
    for name, digest in result.record.packs.items():
        if digest not in by_digest:
            raise LifepathError(f"That was played with the pack {name}. Give it too.", "packs")
    used = [by_digest[digest] for digest in result.record.packs.values()]
    standing(ledger, result.world, party, spec.kind == "trial")  # refuses the dead and the held
    return _Clerk(ledger, result, party, used).file(seen or spec.standing)


class _Clerk:
    def __init__(
        self, ledger: Ledger, result: LawResult, party: Sequence[Member], packs: list[Pack]
    ) -> None:
        self.ledger = ledger
        self.result = result
        self.packs = packs
        self.laws = shelf_for(packs).load(Laws)
        self.precinct = precinct(ledger, result.world)
        self.world = self.precinct.world
        self.told: list[Happening] = []
        self.anyone = Dossier(ledger, THE_PARTY, self.told)
        self.dossiers = [Dossier(ledger, member.id, self.told) for member in party]
        self.newly_wanted = self._newly_wanted()

    def file(self, seen: Standing) -> Report:
        result, ledger, record = self.result, self.ledger, self.precinct
        # A change and not a total, since another result may have been recorded meanwhile.
        now = record.attention_on(ledger.today)
        attention = min(max(now + result.standing.attention - seen.attention, 0), MOST_ATTENTION)
        record.set_attention(attention, ledger.today)
        record.government = result.standing.government or record.government
        keep_precinct(ledger, record)
        self.anyone.tell(f"Recorded. Police attention on {self.world} is {attention}.")
        for place, person in enumerate(result.record.spec.party):
            self._follow(self.dossiers[place] if self.dossiers else self.anyone, place, person.name)
        if self.dossiers and (result.cases or (result.encounter and result.encounter.arrested)):
            for warrant in self.anyone.on(self.world, "wanted"):
                self.anyone.close(warrant, "arrested")
        for dossier in (self.anyone, *self.dossiers):
            dossier.save()
        ledger.text = (
            f"{result.kind.capitalize()} on {self.world}. {' '.join(result.summary.split())}"
        )
        return Report(ledger.date(), self.told)

    def _follow(self, dossier: Dossier, place: int, name: str) -> None:
        """What became of one of the party."""
        result, world, encounter = self.result, self.world, self.result.encounter
        for matter in dossier.cases if self.dossiers else ():
            if matter.state == "banished" if matter.world == world else matter.released:
                dossier.tell(f"{name} should not be here: {plight(self.ledger, matter)}.")
        dossier.suffer(result, place)
        case = next((each for each in result.cases if each.member == place), None)
        arrested = encounter is not None and place in encounter.arrested
        rearrested = encounter is not None and place in encounter.rearrested
        if self.dossiers and (case or arrested or rearrested):
            self._take_back(dossier)
        if case is not None:
            matter = self._charge(dossier, place, name, case.crime)
            listed = self.laws.crimes[case.crime]
            matter.crime, matter.title, matter.dm = case.crime, listed.title, listed.dm
            matter.name, matter.prior = name, True
            dossier.hear(matter, case)
        elif encounter is not None and arrested:
            matter = self._charge(dossier, place, name, encounter.charge)
            matter.name, matter.state = name, "arrested"
            dossier.enter(
                "law", f"Arrested on {world} for {matter.title}.", None, self._unwritten(dossier)
            )
        elif self.newly_wanted:
            matter = self._charge(dossier, place, name, result.standing.wanted)
            dossier.enter(
                "law", f"Wanted on {world} for {matter.title}.", None, self._unwritten(dossier)
            )
        else:
            return
        dossier.tell_plight(matter)
        dossier.settle()

    def _unwritten(self, dossier: Dossier) -> list[Event]:
        """The outing's events, unless its effects have already put them in the history."""
        return [] if dossier.amended else self.result.events

    def _newly_wanted(self) -> bool:
        """Whether the party got away from an arrest, or the referee said that it was wanted."""
        encounter = self.result.encounter
        if not self.result.standing.wanted or (encounter is not None and encounter.arrested):
            return False
        known = any(d.on(self.world, "wanted", "arrested") for d in (self.anyone, *self.dossiers))
        return not known or (encounter is not None and encounter.result == "escaped")

    def _charge(self, dossier: Dossier, place: int, name: str, crime: str) -> Matter:
        matter = charge(dossier, name, self.world, crime, self.laws)
        matter.seed, matter.packs = seed_of(self.result.seed, place), self.packs
        return matter

    def _take_back(self, dossier: Dossier) -> None:
        """Whoever had fled, or was out under surveillance, goes back to the cells."""
        for matter in dossier.on(self.world, "fugitive", "detained"):
            if matter.state == "fugitive":
                dossier.resume(matter)
            elif matter.detention is not None and matter.released:
                matter.detention = replace(matter.detention, released=False)
            else:
                continue
            dossier.tell_plight(matter)
