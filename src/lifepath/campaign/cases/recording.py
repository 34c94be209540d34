"""The standing that a party brings to an encounter or trial, and the record that it leaves."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from lifepath.campaign import sheets
from lifepath.campaign.cases.defendant import Defendant, Happening, Report, seed_of
from lifepath.campaign.cases.storage import (
    THE_PARTY,
    Matter,
    keep_precinct,
    matters,
    plight,
    precinct,
    precincts,
    priors_on,
)
from lifepath.campaign.roster import Member
from lifepath.campaign.searching import searchable
from lifepath.campaign.undo_log import Transaction, View
from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.errors import LifepathError
from lifepath.justice import JUSTICE
from lifepath.justice.data import LawResult, Standing
from lifepath.justice.effects import person_of
from lifepath.justice.load import Laws
from lifepath.limits import MOST_ATTENTION
from lifepath.rule_systems.common import VOCABULARY
from lifepath.tables.books import Pack
from lifepath.tables.editions import edition_in
from lifepath.tables.loader import loader_for
from lifepath.text.naming import fold
from lifepath.worlds.reading import find_world
from lifepath.worlds.sector import World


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
    found = world if isinstance(world, World) else find_world(world)
    return precinct(view, found.label).world


def _check_free(view: View, world: str, member: Member, trial: bool) -> None:
    for matter in matters(view, "member = ? AND open = 1", member.id):
        if matter.confines and not (trial and matter.world == world):
            way = "Hold the trial" if matter.state == "arrested" else "Advance the clock"
            raise LifepathError(
                f"{member} is {plight(view, matter)}. {way}, or record a pardon or a jailbreak.",
                "character",
            )


def standing(view: View, world: str, party: Sequence[Member | Character], trial: bool) -> Standing:
    """A Character is someone who is not on the roster yet, and so has no past here."""
    record, key = precinct(view, world), searchable(world)
    nameless = not any(isinstance(each, Member) for each in party)
    charges = [
        each
        for each in matters(view, "member = ? AND +open AND +world = ?", THE_PARTY, key)
        if each.state == "wanted" or (each.state == "arrested" and nameless)
    ]
    priors, released = [], []
    for member in party:
        if isinstance(member, Character):
            priors.append(0)
            released.append(False)
            continue
        on_sheet = person_of(sheets.present(view, member.id)).priors
        _check_free(view, record.world, member, trial)
        here = matters(view, "member = ? AND open = 1 AND +world = ?", member.id, key)
        charges += [each for each in here if each.state in ("wanted", "arrested")]
        # The referee may have struck some from the sheet.
        priors.append(min(priors_on(view, member.id, key), on_sheet))
        released.append(any(each.released for each in here))
    return Standing(
        attention=record.attention_on(view.today),
        wanted=min(charges, key=lambda each: each.dm).crime if charges else "",
        government=record.government,
        priors=tuple(priors),
        released=tuple(released),
    )


def charge(defendant: Defendant, name: str, world: str, crime: str, laws: Laws) -> Matter:
    """The one untried case that a person has on a world, on the worse of its charges."""
    listed = laws.crimes[crime]
    matter = next(iter(defendant.on(world, "wanted", "arrested")), None)
    if matter is None:
        matter = Matter(
            member=defendant.member,
            name=name,
            world=world,
            crime=crime,
            title=listed.title,
            dm=listed.dm,
            state="wanted",
            opened=defendant.day,
        )
        defendant.all.append(matter)
    elif listed.dm < matter.dm:
        matter.crime, matter.title, matter.dm = crime, listed.title, listed.dm
    return matter


def recorded(tx: Transaction, result: LawResult) -> Report | None:
    """A report that this result is on record already. If it is not, it is now."""
    played = msgspec.json.encode(replace(result.record, undos=0), order="sorted")
    key = hashlib.sha256(played).hexdigest()
    if tx.db.execute("SELECT 1 FROM hearings WHERE id = ?", (key,)).fetchone():
        again = Happening(tx.today, tx.date(), "This was recorded already.")
        return Report(tx.date(), [again], fresh=False)
    tx.put("hearings", key)
    return None


def record(
    tx: Transaction,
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
    used = [pack for pack in packs if pack.edition]
    used += [by_digest[digest] for digest in result.record.packs.values()]
    standing(tx, result.world, party, spec.kind == "trial")  # refuses the dead and the held
    return _Clerk(tx, result, party, used).file(seen or spec.standing)


class _Clerk:
    def __init__(
        self, tx: Transaction, result: LawResult, party: Sequence[Member], packs: list[Pack]
    ) -> None:
        self.tx = tx
        self.result = result
        self.loader = loader_for(packs)
        self.laws = self.loader.load(Laws)
        self.precinct = precinct(tx, result.world)
        self.world = self.precinct.world
        self.told: list[Happening] = []
        self.anyone = Defendant(tx, THE_PARTY, self.told)
        self.defendants = [Defendant(tx, member.id, self.told) for member in party]
        self.newly_wanted = self._newly_wanted()

    def file(self, seen: Standing) -> Report:
        result, tx, record = self.result, self.tx, self.precinct
        # A change and not a total, since another result may have been recorded meanwhile.
        now = record.attention_on(tx.today)
        attention = min(max(now + result.standing.attention - seen.attention, 0), MOST_ATTENTION)
        record.set_attention(attention, tx.today)
        record.government = result.standing.government or record.government
        keep_precinct(tx, record)
        self.anyone.tell(f"Recorded. Police attention on {self.world} is {attention}.")
        for place, person in enumerate(result.record.spec.party):
            self._follow(
                self.defendants[place] if self.defendants else self.anyone, place, person.name
            )
        if self.defendants and (result.cases or (result.encounter and result.encounter.arrested)):
            for warrant in self.anyone.on(self.world, "wanted"):
                self.anyone.close(warrant, "arrested")
        for defendant in (self.anyone, *self.defendants):
            defendant.save()
        tx.text = f"{result.kind.capitalize()} on {self.world}. {' '.join(result.summary.split())}"
        return Report(tx.date(), self.told)

    def _follow(self, defendant: Defendant, place: int, name: str) -> None:
        """What became of one of the party."""
        result, world, encounter = self.result, self.world, self.result.encounter
        for matter in defendant.cases if self.defendants else ():
            if matter.state == "banished" if matter.world == world else matter.released:
                defendant.tell(f"{name} should not be here: {plight(self.tx, matter)}.")
        defendant.suffer(result, place)
        case = next((each for each in result.cases if each.member == place), None)
        arrested = encounter is not None and place in encounter.arrested
        rearrested = encounter is not None and place in encounter.rearrested
        if self.defendants and (case or arrested or rearrested):
            self._take_back(defendant)
        if case is not None:
            matter = self._charge(defendant, place, name, case.crime)
            listed = self.laws.crimes[case.crime]
            matter.crime, matter.title, matter.dm = case.crime, listed.title, listed.dm
            matter.name, matter.prior = name, True
            matter.edition = edition_in(self.loader, (VOCABULARY, JUSTICE))
            defendant.hear(matter, case)
        elif encounter is not None and arrested:
            matter = self._charge(defendant, place, name, encounter.charge)
            matter.name, matter.state = name, "arrested"
            defendant.enter(
                "law", f"Arrested on {world} for {matter.title}.", None, self._unwritten(defendant)
            )
        elif self.newly_wanted:
            matter = self._charge(defendant, place, name, result.standing.wanted)
            defendant.enter(
                "law", f"Wanted on {world} for {matter.title}.", None, self._unwritten(defendant)
            )
        else:
            return
        defendant.tell_plight(matter)
        defendant.settle()

    def _unwritten(self, defendant: Defendant) -> list[Event]:
        """The outing's events, unless its effects have already put them in the history."""
        return [] if defendant.amended else self.result.events

    def _newly_wanted(self) -> bool:
        """Whether the party got away from an arrest, or the referee said that it was wanted."""
        encounter = self.result.encounter
        if not self.result.standing.wanted or (encounter is not None and encounter.arrested):
            return False
        known = any(d.on(self.world, "wanted", "arrested") for d in (self.anyone, *self.defendants))
        return not known or (encounter is not None and encounter.result == "escaped")

    def _charge(self, defendant: Defendant, place: int, name: str, crime: str) -> Matter:
        matter = charge(defendant, name, self.world, crime, self.laws)
        matter.seed, matter.packs = seed_of(self.result.seed, place), [*self.loader.packs]
        return matter

    def _take_back(self, defendant: Defendant) -> None:
        """Whoever had fled, or was out under surveillance, goes back to the cells."""
        for matter in defendant.on(self.world, "fugitive", "detained"):
            if matter.state == "fugitive":
                defendant.resume(matter)
            elif matter.detention is not None and matter.released:
                matter.detention = replace(matter.detention, released=False)
            else:
                continue
            defendant.tell_plight(matter)
