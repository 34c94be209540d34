"""The standing that a party brings to an encounter or trial, and the record that it leaves."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from lifepath.campaign import roster, sheets
from lifepath.campaign.cases.defendant import Defendant, Happening, Report, seed_of
from lifepath.campaign.cases.places import remember
from lifepath.campaign.cases.storage import (
    THE_PARTY,
    Matter,
    keep_precinct,
    matters,
    plight,
    precinct,
    priors_on,
)
from lifepath.campaign.roster import Member
from lifepath.campaign.searching import searchable
from lifepath.campaign.undo_log import Transaction, View
from lifepath.engine.data.character import Character, Notice
from lifepath.engine.data.record import Event
from lifepath.errors import LifepathError
from lifepath.justice import JUSTICE
from lifepath.justice.data import LawResult, Standing
from lifepath.justice.effects import person_of
from lifepath.justice.load import Laws
from lifepath.justice.schema import Crime
from lifepath.limits import MOST_ATTENTION
from lifepath.rule_systems.common import VOCABULARY
from lifepath.tables.books import Pack
from lifepath.tables.editions import edition_in
from lifepath.tables.loader import loader_for
from lifepath.worlds.reading import find_world


def _check_free(view: View, world: str, member: Member, trial: bool) -> None:
    for matter in matters(view, "member = ? AND open = 1", member.id):
        if matter.confines and not (trial and matter.world == world):
            way = "Hold the trial" if matter.state == "arrested" else "Advance the clock"
            raise LifepathError(
                f"{member} is {plight(view, matter)}. {way}, or record a pardon or a jailbreak.",
                "character",
            )


def _worst(charges: list[Matter]) -> Matter | None:
    return min(charges, key=lambda each: each.dm, default=None)


def standing(view: View, world: str, party: Sequence[Member | Character], trial: bool) -> Standing:
    """A Character is someone who is not on the roster yet, and so has no past here."""
    record, key = precinct(view, world), searchable(world)
    nameless = not any(isinstance(each, Member) for each in party)
    general = [
        each
        for each in matters(view, "member = ? AND +open AND +world = ?", THE_PARTY, key)
        if each.state == "wanted" or (each.state == "arrested" and nameless)
    ]
    priors, released, charges = [], [], []
    for member in party:
        if isinstance(member, Character):
            charges.append(_worst(general))
            priors.append(0)
            released.append(False)
            continue
        on_sheet = person_of(sheets.present(view, member.id)).priors
        _check_free(view, record.world, member, trial)
        here = matters(view, "member = ? AND open = 1 AND +world = ?", member.id, key)
        charges.append(_worst([m for m in here if m.state in ("wanted", "arrested")] + general))
        # The referee may have struck some from the sheet.
        priors.append(min(priors_on(view, member.id, key), on_sheet))
        released.append(any(each.released for each in here))
    standing_charges = [each for each in charges if each] or general
    worst, warrants = _worst(standing_charges), [each.crime if each else "" for each in charges]
    return Standing(
        attention=record.attention_on(view.today),
        wanted=worst.crime if worst else "",
        warrants=tuple(warrants) if len(set(warrants)) > 1 else (),
        crimes={m.crime: Crime(title=m.title, dm=m.dm, line=m.line) for m in standing_charges},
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
            line=listed.line,
            state="wanted",
            opened=defendant.day,
        )
        defendant.all.append(matter)
    elif listed.dm < matter.dm:
        matter.accuse(crime, laws)
    return matter


def _key(result: LawResult) -> str:
    played = msgspec.json.encode(replace(result.record, undos=0), order="sorted")
    return hashlib.sha256(played).hexdigest()


def is_recorded(view: View, result: LawResult) -> bool:
    return bool(view.db.execute("SELECT 1 FROM hearings WHERE id = ?", (_key(result),)).fetchone())


def recorded(tx: Transaction, result: LawResult) -> Report | None:
    """A report that this result is on record already. If it is not, it is now."""
    if is_recorded(tx, result):
        again = Happening(tx.today, tx.date(), "This was recorded already.")
        return Report(tx.date(), [again], fresh=False)
    tx.put("hearings", _key(result))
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
    if party and not (
        len(party) == len(played_by)
        and all(roster.was_called(tx, *pair) for pair in zip(party, played_by, strict=True))
    ):
        raise LifepathError(
            f"That was played by {', '.join(played_by)}, not {', '.join(map(str, party))}.", "who"
        )
    by_digest = {pack.digest: pack for pack in packs}
    for name, digest in result.record.packs.items():
        if digest not in by_digest:
            raise LifepathError(f"That was played with the pack {name}. Give it too.", "packs")
    used = [pack for pack in packs if pack.edition]
    used += [by_digest[digest] for digest in result.record.packs.values()]
    world = remember(tx, spec.row or find_world(spec.world)).world
    standing(tx, world, party, spec.kind == "trial")  # refuses the dead and the held
    return _Clerk(tx, result, world, party, used).file(seen or spec.standing)


class _Clerk:
    def __init__(
        self,
        tx: Transaction,
        result: LawResult,
        world: str,
        party: Sequence[Member],
        packs: list[Pack],
    ) -> None:
        self.tx = tx
        self.result = result
        self.loader = loader_for(packs)
        self.laws = self.loader.load(Laws).knowing(result.standing.crimes)
        self.precinct = precinct(tx, world)
        self.world = world
        self.names = [each.name for each in party] or [p.name for p in result.record.spec.party]
        self.told: list[Happening] = []
        self.anyone = Defendant(tx, THE_PARTY, self.told)
        self.defendants = [Defendant(tx, member.id, self.told) for member in party]
        self.known = bool(self.anyone.on(world, "wanted", "arrested"))

    def file(self, seen: Standing) -> Report:
        result, tx, record = self.result, self.tx, self.precinct
        # A change and not a total, since another result may have been recorded meanwhile.
        now = record.attention_on(tx.today)
        attention = min(max(now + result.standing.attention - seen.attention, 0), MOST_ATTENTION)
        record.set_attention(attention, tx.today)
        government = self.laws.governments.get(result.record.spec.printed)
        if government and government.divided:
            record.government = result.standing.government or record.government
        keep_precinct(tx, record)
        self.anyone.tell(f"Recorded. Police attention on {self.world} is {attention}.")
        for place, name in enumerate(self.names):
            self._follow(self.defendants[place] if self.defendants else self.anyone, place, name)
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
            matter.accuse(case.crime, self.laws)
            matter.name, matter.prior, matter.escaped = name, True, False
            matter.edition = edition_in(self.loader, (VOCABULARY, JUSTICE))
            defendant.hear(matter, case)
        elif encounter is not None and arrested:
            matter = self._charge(defendant, place, name, encounter.charges[place])
            matter.name, matter.state, matter.escaped = name, "arrested", False
            text = f"Arrested on {world} for {matter.title}."
            defendant.enter("law", text, None, self._unwritten(defendant), Notice(world))
        elif self._newly_wanted(defendant, place):
            matter = self._charge(defendant, place, name, result.standing.warrant(place))
            text, notice = f"Wanted on {world} for {matter.title}.", Notice(world, matter.title)
            defendant.enter("law", text, None, self._unwritten(defendant), notice)
        else:
            return
        defendant.tell_plight(matter)
        defendant.settle()

    def _unwritten(self, defendant: Defendant) -> list[Event]:
        """The outing's events, unless its effects have already put them in the history."""
        return [] if defendant.amended else self.result.events

    def _newly_wanted(self, defendant: Defendant, place: int) -> bool:
        """Whether they got away from an arrest, or the referee said that they were wanted."""
        encounter = self.result.encounter
        if not self.result.standing.warrant(place) or (encounter and encounter.arrested):
            return False
        known = self.known or defendant.on(self.world, "wanted", "arrested")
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
