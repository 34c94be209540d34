"""The standing that a party brings to an encounter or trial, and the record that it leaves."""

import hashlib
from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from lifepath.campaign import annals, roster, sheets
from lifepath.campaign.cases import course, whereabouts
from lifepath.campaign.cases.dossier import Dossier
from lifepath.campaign.cases.news import News
from lifepath.campaign.cases.places import remember
from lifepath.campaign.cases.report import Happening, Report
from lifepath.campaign.cases.storage import (
    THE_PARTY,
    Matter,
    keep_precinct,
    matters,
    position_in,
    precinct,
    priors_on,
)
from lifepath.campaign.roster import Member
from lifepath.campaign.searching import searchable
from lifepath.campaign.seeds import seed_of
from lifepath.campaign.undo_log import Transaction, View
from lifepath.engine.data.character import Character
from lifepath.engine.data.history import Brush, Finding, Recapture, Warrant
from lifepath.engine.data.record import Event
from lifepath.errors import LifepathError, StaleError
from lifepath.justice import JUSTICE
from lifepath.justice.data import Case, LawResult, Standing
from lifepath.justice.effects import person_of
from lifepath.justice.load import Laws
from lifepath.justice.schema import Crime
from lifepath.limits import MOST_ATTENTION
from lifepath.rendering.crime.plight import plight
from lifepath.rule_systems.common import VOCABULARY
from lifepath.tables.books import Pack
from lifepath.tables.editions import edition_in
from lifepath.tables.loader import loader_for
from lifepath.text.dates import written
from lifepath.worlds.reading import find_world
from lifepath.worlds.sector import place_in


def _check_free(view: View, world: str, member: Member, trial: bool) -> None:
    position = position_in(view, member)
    if held := position.held_away_from(world) if trial else position.held:
        way = "Hold the trial" if held.state == "arrested" else "Advance the clock"
        raise LifepathError(
            f"{member} is {plight(held)}. {way}, or record a pardon or a jailbreak.", "character"
        )
    if position.away_until is not None and not position.held:
        raise LifepathError(
            f"{member} is away until {written(position.away_until)}. Advance the clock, or undo "
            "the years that were added.",
            "character",
        )
    whereabouts.check_present(view, member, world)


def _cited(matter: Matter) -> int:
    """A case's number in a `Standing`: below zero while it holds its defendant under arrest."""
    return -matter.id if matter.state == "arrested" else matter.id


def _worst(charges: list[Matter]) -> Matter | None:
    return min(charges, key=lambda each: each.dm, default=None)


def standing(view: View, world: str, party: Sequence[Member | Character], trial: bool) -> Standing:
    """What is `remembered` of a party that is free to meet the world's law today."""
    known = remembered(view, world, party)
    for member in party:
        if isinstance(member, Member):
            _check_free(view, precinct(view, world).world, member, trial)
    return known


def remembered(view: View, world: str, party: Sequence[Member | Character]) -> Standing:
    """A Character is someone who is not on the roster yet, and so has no past here."""
    record, key = precinct(view, world), searchable(world)
    nameless = not any(isinstance(each, Member) for each in party)
    general = [
        each
        for each in matters(view, "member = ? AND +open AND +world = ?", THE_PARTY, key)
        if each.state == "wanted" or (each.state == "arrested" and nameless)
    ]
    members = [THE_PARTY, *(each.id for each in party if isinstance(each, Member))]
    heard = News(view, members).heard_on(record.world)
    general += [each for each in heard if each.member == THE_PARTY]
    priors, released, charges = [], [], []
    untried = list(general)
    for member in party:
        if isinstance(member, Character):
            charges.append(_worst(general))
            priors.append(0)
            released.append(False)
            continue
        on_sheet = person_of(sheets.present(view, member.id)).priors
        here = matters(view, "member = ? AND open = 1 AND +world = ?", member.id, key)
        own = [each for each in here if each.untried]
        own += [each for each in heard if each.member == member.id]
        untried += own
        charges.append(_worst(own + general))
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
        cases=tuple(map(_cited, untried)),
    )


def _check_unanswered(view: View, seen: Standing) -> None:
    """The cases that a result was played for must be untried still, and on no graver charge.

    Nor may anyone who was under arrest have escaped.
    """
    gravest = seen.crimes.get(seen.wanted)  # a spec's own standing does not keep it
    for number in seen.cases:
        found = matters(view, "id = ?", abs(number))
        fled = found and number < 0 and found[0].state == "wanted"
        if fled or not (found and found[0].untried) or (gravest and found[0].dm < gravest.dm):
            now = f" The case is now: {plight(found[0])}." if found else ""
            raise StaleError(
                f"That was played for a charge that no longer stands, so it was not recorded.{now}"
            )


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
    _check_unanswered(tx, seen or spec.standing)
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
        self.anyone = Dossier(tx, THE_PARTY, self.told)
        self.dossiers = [Dossier(tx, member.id, self.told) for member in party]
        self.answered: tuple[int, ...] = ()  # the cases that it was played for, if that is known
        self.known = bool(self.anyone.on(world, "wanted", "arrested"))

    def file(self, seen: Standing) -> Report:
        result, tx, record = self.result, self.tx, self.precinct
        self.answered = tuple(map(abs, seen.cases))
        self.known = self.known or bool(self._from_abroad(self.anyone))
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
            self._follow(self.dossiers[place] if self.dossiers else self.anyone, place, name)
        if result.cases or (result.encounter and result.encounter.arrested):
            local = self.anyone.on(self.world, "wanted") if self.dossiers else []
            for warrant in (*local, *self._from_abroad(self.anyone)):
                warrant.close(tx.today, "arrested")
        for dossier in (self.anyone, *self.dossiers):
            dossier.save()
        annals.note_attention(tx, place_in(self.world), now, attention)
        tx.text = f"{result.kind.capitalize()} on {self.world}. {' '.join(result.summary.split())}"
        return Report(tx.date(), self.told)

    def _follow(self, dossier: Dossier, place: int, name: str) -> None:
        """What became of one of the party."""
        result, world, encounter = self.result, self.world, self.result.encounter
        for matter in dossier.cases if self.dossiers else ():
            if matter.state == "banished" if matter.world == world else matter.released:
                dossier.tell(f"{name} should not be here: {plight(matter)}.")
        case = next((each for each in result.cases if each.member == place), None)
        arrested = encounter is not None and place in encounter.arrested
        rearrested = encounter is not None and place in encounter.rearrested
        newly_wanted = self._newly_wanted(dossier, place)
        if case or arrested or newly_wanted or result.effects[place].change_sheet:
            dossier.take_stage(self.loader.packs)
        if self.dossiers and (case or arrested):
            self._serve_foreign_warrants(dossier, name)
        if self.dossiers and (case or arrested or rearrested):
            self._take_back(dossier)
        if case is not None:
            matter = self._try(dossier, place, name, case)
        else:
            events = [] if course.suffer(dossier, result, place) else result.events
            if encounter is not None and arrested:
                matter = self._charge(dossier, place, name, encounter.charges[place])
                matter.arrest(dossier.day)
                self._enter(dossier, matter, "arrested", events)
            elif newly_wanted:
                matter = self._charge(dossier, place, name, result.standing.warrant(place))
                self._enter(dossier, matter, "wanted", events)
            else:
                return
        course.settle(dossier)
        dossier.tell_plight(matter)

    def _try(self, dossier: Dossier, place: int, name: str, case: Case) -> Matter:
        matter = self._charge(dossier, place, name, case.crime)
        matter.accuse(case.crime, self.laws)
        matter.prior, matter.escaped = True, False
        matter.edition = edition_in(self.loader, (VOCABULARY, JUSTICE))
        course.hear(dossier, matter, case)
        course.suffer(dossier, self.result, place)
        return matter

    def _enter(
        self, dossier: Dossier, matter: Matter, finding: Finding, events: list[Event]
    ) -> None:
        text = f"{finding.capitalize()} on {self.world} for {matter.title}."
        stop = self.result.encounter.result if self.result.encounter else ""
        dossier.enter(Brush(world=self.world, finding=finding, stop=stop, text=text, events=events))

    def _newly_wanted(self, dossier: Dossier, place: int) -> bool:
        """Whether they got away from an arrest, or the referee said that they were wanted."""
        encounter = self.result.encounter
        if not self.result.standing.warrant(place) or (encounter and encounter.arrested):
            return False
        known = self.known or dossier.on(self.world, "wanted", "arrested")
        known = known or self._from_abroad(dossier)
        return not known or (encounter is not None and encounter.result == "escaped")

    def _from_abroad(self, dossier: Dossier) -> list[Matter]:
        """Other worlds' warrants that these police had news of."""
        warrants = (each for each in dossier.cases if each.state == "wanted")
        return [each for each in warrants if each.world != self.world and each.id in self.answered]

    def _serve_foreign_warrants(self, dossier: Dossier, name: str) -> None:
        """By a ruling, the world that makes the arrest tries the charge, and the warrant ends."""
        for warrant in self._from_abroad(dossier):
            sheet = course.count_arrest(warrant, dossier.sheet)
            warrant.close(dossier.day, "warrant served")
            text = f"The warrant from {warrant.place} was served on {place_in(self.world)}."
            dossier.write(name, Warrant(text=text, secret=warrant.secret), sheet)

    def _charge(self, dossier: Dossier, place: int, name: str, crime: str) -> Matter:
        """Their known case on this world, into which any secret warrant that was acted on goes."""
        for warrant in dossier.on(self.world, "wanted"):
            if not warrant.secret or (self.answered and warrant.id not in self.answered):
                continue
            if any(not each.secret for each in dossier.on(self.world, "wanted", "arrested")):
                warrant.close(dossier.day, "warrant served")
            else:
                dossier.reveal(warrant)
        matter = course.charge(dossier, name, self.world, crime, self.laws)
        matter.name = name
        matter.seed, matter.packs = seed_of(self.result.seed, place), [*self.loader.packs]
        return matter

    def _take_back(self, dossier: Dossier) -> None:
        """Whoever had fled, or was out under surveillance, goes back to the cells."""
        fled = dossier.on(self.world, "fugitive")
        for matter in [*fled, *(m for m in dossier.on(self.world, "detained") if m.released)]:
            matter.take_back(dossier.day)
            dossier.tell_plight(matter)
        if fled:
            dossier.enter(Recapture(text=f"Recaptured on {fled[0].place}."))
        dossier.enter_moved_cases()
