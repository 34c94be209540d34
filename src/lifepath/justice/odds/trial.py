"""The exact chances of one defendant's case."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from lifepath.analysis.odds.exact import distribution
from lifepath.engine.data.record import Input
from lifepath.errors import LifepathError
from lifepath.justice.data import HORIZON, WEEKLY, Spec
from lifepath.justice.odds.chances import (
    Chances,
    Fractions,
    Lever,
    all_as_text,
    as_text,
    passive_note,
    shifts_between,
    zeroed,
)
from lifepath.justice.odds.levers import trial_levers
from lifepath.justice.odds.stages import Stages
from lifepath.justice.odds.waiting import MILESTONES, Queue, Start, State, Wait
from lifepath.justice.rulebook import LawRulebook
from lifepath.justice.rules.court import NO_PATRON, Prosecution
from lifepath.justice.rules.sentencing import banishment, worded
from lifepath.tables.books import Pack

VERDICTS = ("harsh", "lenient", "exonerated")


class SentenceOdds(Struct, kw_only=True):
    verdict: str
    kind: str
    text: str
    chance: str
    unit: str  # of the lengths: days, weeks, months, years or credits; "" if there are none
    mean: float | None
    lengths: Chances  # of this sentence at each length, out of all cases


class WaitOdds(Struct, kw_only=True):
    """The wait for a trial, given that the case goes to a bureaucracy."""

    never: bool  # the case can never come to trial
    never_unaided: bool  # it cannot unless a skill works
    skill_works: str  # each week
    unaided_week: Chances  # held, released or trial, in a first week in which no skill works
    by_week: dict[int, Chances]  # only for a wait that has not begun
    median_weeks: int | None
    remaining: str  # still untried at the horizon


class Hearing(Struct, kw_only=True):
    """A court that may throw for the verdict."""

    title: str
    chance: str
    modifiers: list[tuple[str, int]]  # besides any tampering


class TrialOdds(Struct, kw_only=True):
    world: str
    name: str
    crime: str
    title: str  # of the crime
    outcomes: Chances
    exact: bool
    horizon: int  # in weeks of detention
    courts: Chances
    modifiers: dict[str, list[tuple[str, int]]]  # by court, besides any tampering
    hearings: list[Hearing]  # the same, with each one's title and chance
    death: str  # of a death sentence, before any vows
    sentences: list[SentenceOdds]
    wait: WaitOdds | None
    levers: list[Lever]
    notes: list[str]


class Assize:
    """The chances of one defendant's case, after the `inputs` that it has been played with.

    Once the verdict is in, they are those of its throw. Levers share the work of the `first`.
    """

    def __init__(
        self, case: Prosecution, inputs: Sequence[Input] = (), first: "Assize | None" = None
    ) -> None:
        self.case, self.stages = case, Stages(case.life, inputs, case.stages)
        self.queue: Queue = first.queue if first else Queue(case)
        self.verdicts: dict[tuple[int, str], dict[str, Fraction]] = first.verdicts if first else {}
        self.outcomes, self.courts, self.heard = zeroed(*VERDICTS), zeroed(), zeroed()
        self.convictions: defaultdict[tuple[str, str], Fraction] = defaultdict(Fraction)
        self.modifiers: dict[str, list[tuple[str, int]]] = {}
        self.titles: dict[str, str] = {}
        self.patron = NO_PATRON
        self.this_week = zeroed()  # how a week that has begun will end
        self.waited = 0  # the weeks before `start`
        self.start: Start = {(0, "held"): Fraction(1)}
        self.helped = Fraction()  # that a later week's skill works
        self.waiting: Wait | None = None
        self._tampering: dict[int, dict[str, Fraction]] = {}
        if self.stages.answered("local", case.left_to_referee):
            self.outcomes["referred"] += 1
            return
        self.sittings: dict[tuple[str, int], Fraction] = (
            first.sittings if first else self._sittings()
        )
        for (court, trial_dm), chance in self.sittings.items():
            case.trial_dm = trial_dm
            self.courts[court] += chance
            self._hear(court, chance)

    def _sittings(self) -> dict[tuple[str, int], Fraction]:
        """The chance of each court, with its government's modifier."""
        case, setting = self.case, self.case.setting
        if case.court:
            return {(case.court, case.trial_dm): Fraction(1)}
        in_force = case.government or setting.in_force()
        governments = {in_force: Fraction(1)}
        if case.laws.governments[in_force].divided:
            governments = distribution(case.life, setting.local_state)
            # Throwing again only scales the other results.
            again = governments.pop("", Fraction())
            governments = {code: chance / (1 - again) for code, chance in governments.items()}

        def court_under(code: str) -> str:
            return case.court_of(case.ruler or setting.ruler(code))

        sittings: defaultdict[tuple[str, int], Fraction] = defaultdict(Fraction)
        for code, ruling in governments.items():
            for court, chance in distribution(case.life, partial(court_under, code)).items():
                sittings[court, case.laws.governments[code].trial_dm] += ruling * chance
        return sittings

    def _end_the_week(self) -> None:
        """Start the rest of the wait from where the week in hand may end."""
        case, spec, start = (
            self.case,
            self.case.setting.spec,
            defaultdict[State, Fraction](Fraction),
        )
        for skill, tried in self.stages.chances("lobby", case.lobby).items():
            bonus = case.bonus + 1 if skill else case.bonus
            week = partial(case.week, bonus, case.released)
            for where, chance in self.stages.chances("week", week).items():
                start[bonus, where] += tried * chance
                self.this_week[where] += tried * chance
        self.start, self.waited = start, case.waited + 1
        for given in self.stages.past["lobby"] if spec.kind == "week" else ():
            if given.name in WEEKLY and given.name not in spec.asking:
                case.life.standing[given.name] = [str(given.value)]

    def _wait(self) -> Wait:
        if self.waiting is None:
            case = self.case
            if "lobby" in case.stages:
                self._end_the_week()
            self.helped = 1 - distribution(case.life, case.lobby).get("", Fraction())
            # A campaign's wait has no last week, so the odds look as far ahead from each.
            weeks = HORIZON if case.setting.spec.kind == "week" else HORIZON - self.waited
            self.waiting = self.queue.wait(self.start, self.helped, weeks)
        return self.waiting

    def _hear(self, name: str, reached: Fraction) -> None:
        case, stages = self.case, self.stages
        court = case.laws.courts[name]
        if court.waits_for:
            tried = self._wait().tried
            self.outcomes["unresolved"] += reached * (1 - tried)
            name, reached = court.waits_for, reached * tried
        if court.with_patron:
            self.outcomes["no_trial"] += 0
        heard, patron = stages.answered("hearing", partial(case.hearing, name))
        self.patron = max(self.patron, patron)
        if not heard:
            self.outcomes["no_trial"] += reached
            self.convictions[name, "no_trial"] += reached
            return
        modifiers, fee = stages.answered("defence", partial(case.defence, heard, patron))
        captive = " (captive)" if case.trial_dm and len(self.sittings) > 1 else ""
        self.modifiers[heard + captive] = [each for each in modifiers if each[1]]
        self.titles[heard + captive] = case.laws.courts[heard].title + captive
        self.heard[heard + captive] += reached
        if fee not in self._tampering:
            self._tampering[fee] = stages.chances("tamper", partial(case.tamper, fee))
        verdicts = zeroed()
        for skill, tampered in self._tampering[fee].items():
            key = sum(amount for _, amount in modifiers), skill
            if key not in self.verdicts:
                self.verdicts[key] = distribution(
                    case.life, partial(case.verdict, modifiers, skill)
                )
            for verdict, chance in self.verdicts[key].items():
                verdicts[verdict] += tampered * chance
        for verdict, chance in verdicts.items():
            self.outcomes[verdict] += reached * chance
            if verdict != "exonerated":
                self.convictions[heard, verdict] += reached * chance

    @property
    def exact(self) -> bool:
        return self.waiting is None or self.waiting.tried in (0, 1)

    @property
    def median(self) -> int | None:
        """The week of the case by which half are tried."""
        if self.waiting is None or self.waiting.median is None:
            return None
        return self.waited + self.waiting.median

    def measures(self) -> Fractions:
        return defaultdict(
            Fraction, self.outcomes | {f"week_{end}": p for end, p in self.this_week.items()}
        )

    def sentences(self) -> list[SentenceOdds]:
        bench, life, found = self.case.bench, self.case.life, []
        order = ("no_trial", *VERDICTS)
        for court, verdict in sorted(self.convictions, key=lambda key: order.index(key[1])):
            chance = self.convictions[court, verdict]
            if not chance:
                continue
            life.begin(0, 0)
            punishment = bench.punishment(court, verdict)
            sizes = dict(sorted(distribution(life, partial(bench.measure, punishment)).items()))
            unit = "credits" if punishment.kind == "fine" else punishment.unit
            low, high = min(sizes), max(sizes)
            span = f"Cr{low:,} to Cr{high:,}" if unit == "credits" else f"{low} to {high} {unit}"
            # Its thousands of digits would add nothing to a decimal.
            share = chance if self.exact else Fraction(float(chance))
            lengths = {size: share * each for size, each in sizes.items() if high}
            found.append(
                SentenceOdds(
                    verdict=verdict,
                    kind=punishment.kind,
                    text=worded(punishment, span) + banishment(punishment),
                    chance=as_text(chance, self.exact),
                    unit=unit if high else "",
                    mean=float(sum(size * each for size, each in sizes.items())) if high else None,
                    lengths=all_as_text(lengths, self.exact),
                )
            )
        return found

    def death(self) -> Fraction:
        self.case.life.begin(0, 0)
        punishment = self.case.bench.punishment
        chances = [p for key, p in self.convictions.items() if punishment(*key).kind == "death"]
        return sum(chances, Fraction())

    def wait(self) -> WaitOdds | None:
        if (wait := self.waiting) is None:
            return None
        unaided, by_week = self.queue.throw(min(bonus for bonus, _ in self.start), False), {}
        if not self.waited:
            by_week = self.queue.wait(self.start, self.helped, MILESTONES[-1], custody=True).by_week
        return WaitOdds(
            never=not wait.tried,
            never_unaided="trial" not in unaided,
            skill_works=as_text(self.helped),
            unaided_week=all_as_text(zeroed("held", "released", "trial") | unaided),
            by_week={week: all_as_text(each, week == 1) for week, each in by_week.items()},
            median_weeks=self.median,
            remaining=as_text(1 - wait.tried, False),
        )

    def odds(self) -> TrialOdds:
        case, person = self.case, self.case.person
        notes = [*case.setting.spec.notes, *passive_note([person])]
        courts = [case.laws.courts[court] for court, _ in self.convictions]
        if any(court.monastery for court in courts):
            notes.append("Monastic vows can suspend any sentence of a religious court, even death.")
        if (
            person.patrons
            and not case.brief.patron
            and any(c.status or c.with_patron for c in courts)
        ):
            notes.append(f"Patrons on the sheet: {'; '.join(person.patrons)}.")
        return TrialOdds(
            world=case.setting.spec.world,
            name=person.name,
            crime=case.brief.crime,
            title=case.crime.title,
            outcomes=all_as_text(self.outcomes, self.exact),
            exact=self.exact,
            horizon=HORIZON,
            courts=all_as_text(self.courts),
            modifiers=self.modifiers,
            hearings=[
                Hearing(
                    title=self.titles[name],
                    chance=as_text(self.heard[name], self.exact),
                    modifiers=each,
                )
                for name, each in self.modifiers.items()
            ],
            death=as_text(self.death(), self.exact),
            sentences=self.sentences(),
            wait=self.wait(),
            levers=[],
            notes=notes,
        )


def _assize(spec: Spec, packs: Sequence[Pack], first: Assize | None = None) -> Assize:
    return Assize(LawRulebook(spec, packs).generator.prosecution(0, spec.brief), first=first)


def _lever(name: str, first: Assize, other: Assize) -> Lever | None:
    before, after = first.outcomes.copy(), other.outcomes.copy()
    shifts = shifts_between(before, after, ("unresolved", "no_trial", "harsh", "exonerated"))[:2]
    if first.median != other.median and first.median and other.median:
        shifts = [*shifts[:1], f"the usual wait from {first.median} weeks to {other.median}"]
    if not shifts:
        return None
    outcomes = all_as_text(other.outcomes, other.exact)
    return Lever(name, f"{name} takes {', and '.join(shifts)}.", outcomes, other.median)


def trial_odds(spec: Spec, packs: Sequence[Pack], member: int, *, levers: bool = True) -> TrialOdds:
    if spec.kind != "trial":
        raise LifepathError("Odds are for a whole trial, not for one week of detention.")
    brief = replace(spec.brief, crime=LawRulebook(spec, packs).generator.charge(member))
    priors = spec.standing.priors[member : member + 1]
    standing = replace(spec.standing, priors=priors, released=(), wanted="", warrants=())
    spec = replace(spec, party=(spec.party[member],), standing=standing, brief=brief)
    first = _assize(spec, packs)
    odds, case = first.odds(), first.case
    if not (levers and first.courts):
        return odds
    for name, changed in trial_levers(spec, case.laws, first.patron):
        if changed.party[0].bribery is not None and case.setting.law is None:
            continue
        if lever := _lever(name, first, _assize(changed, packs, first)):
            odds.levers.append(lever)
    return odds
