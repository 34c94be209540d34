"""The exact chances of one defendant's case."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from lifepath.analysis.odds.exact import distribution
from lifepath.errors import LifepathError
from lifepath.justice.data import HORIZON, Spec
from lifepath.justice.odds.chances import (
    Chances,
    Lever,
    all_as_text,
    as_text,
    shifts_between,
    zeroed,
)
from lifepath.justice.odds.levers import trial_levers
from lifepath.justice.odds.waiting import Queue
from lifepath.justice.rulebook import LawRulebook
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
    by_week: dict[int, Chances]
    median_weeks: int | None
    remaining: str  # still untried at the horizon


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
    death: str  # of a death sentence, before any vows
    sentences: list[SentenceOdds]
    wait: WaitOdds | None
    levers: list[Lever]
    notes: list[str]


class _Assize:
    """The chances of one defendant's case. Its levers share `queue` and `verdicts`."""

    def __init__(self, book: LawRulebook, first: "_Assize | None" = None) -> None:
        case = self.case = book.generator.prosecution(0, book.spec.brief)
        self.queue: Queue = first.queue if first else Queue(case)
        self.verdicts: dict[tuple[int, str], dict[str, Fraction]] = first.verdicts if first else {}
        self.outcomes, self.courts = zeroed(*VERDICTS), zeroed()
        self.convictions: defaultdict[tuple[str, str], Fraction] = defaultdict(Fraction)
        self.modifiers: dict[str, list[tuple[str, int]]] = {}
        self.helped: Fraction | None = None  # that a week's skill works, if the case may wait
        self._tampering: dict[int, dict[str, Fraction]] = {}
        case.life.begin(0, 0)
        if case.left_to_referee():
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
        governments = {setting.in_force(): Fraction(1)}
        if case.laws.governments[setting.in_force()].divided:
            governments = distribution(case.life, setting.local_state)
            # Throwing again only scales the other results.
            again = governments.pop("", Fraction())
            governments = {code: chance / (1 - again) for code, chance in governments.items()}
        sittings: defaultdict[tuple[str, int], Fraction] = defaultdict(Fraction)
        for code, ruling in governments.items():
            for court, chance in distribution(case.life, partial(case.court_under, code)).items():
                sittings[court, case.laws.governments[code].trial_dm] += ruling * chance
        return sittings

    def _hear(self, name: str, reached: Fraction) -> None:
        case, life = self.case, self.case.life
        court = case.laws.courts[name]
        if court.waits_for:
            self.helped = 1 - distribution(life, case.lobby).get("", Fraction())
            tried = self.queue.wait(self.helped).tried
            self.outcomes["unresolved"] += reached * (1 - tried)
            name, reached = court.waits_for, reached * tried
        if court.with_patron:
            self.outcomes["no_trial"] += 0
        life.begin(0, 0)
        heard, patron = case.hearing(name)
        if not heard:
            self.outcomes["no_trial"] += reached
            self.convictions[name, "no_trial"] += reached
            return
        modifiers, fee = case.defence(heard, patron)
        label = heard + " (captive)" * bool(case.trial_dm and len(self.sittings) > 1)
        self.modifiers[label] = [each for each in modifiers if each[1]]
        if fee not in self._tampering:
            self._tampering[fee] = distribution(life, partial(case.tamper, fee))
        verdicts = zeroed()
        for skill, tampered in self._tampering[fee].items():
            key = sum(amount for _, amount in modifiers), skill
            if key not in self.verdicts:
                self.verdicts[key] = distribution(life, partial(case.verdict, modifiers, skill))
            for verdict, chance in self.verdicts[key].items():
                verdicts[verdict] += tampered * chance
        for verdict, chance in verdicts.items():
            self.outcomes[verdict] += reached * chance
            if verdict != "exonerated":
                self.convictions[heard, verdict] += reached * chance

    @property
    def exact(self) -> bool:
        return self.helped is None or self.queue.wait(self.helped).tried in (0, 1)

    @property
    def median(self) -> int | None:
        return None if self.helped is None else self.queue.wait(self.helped).median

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
        if self.helped is None:
            return None
        wait, unaided = self.queue.wait(self.helped), self.queue.throw(0, False)
        by_week = self.queue.wait(self.helped, custody=True).by_week
        return WaitOdds(
            never=not wait.tried,
            never_unaided="trial" not in unaided,
            skill_works=as_text(self.helped),
            unaided_week=all_as_text(zeroed("held", "released", "trial") | unaided),
            by_week={week: all_as_text(each, week == 1) for week, each in by_week.items()},
            median_weeks=wait.median,
            remaining=as_text(1 - wait.tried, False),
        )


def _lever(name: str, first: _Assize, other: _Assize) -> Lever | None:
    before, after = first.outcomes.copy(), other.outcomes.copy()
    shifts = shifts_between(before, after, ("unresolved", "no_trial", "harsh", "exonerated"))[:2]
    if first.median != other.median and first.median and other.median:
        shifts = [*shifts[:1], f"the usual wait from {first.median} weeks to {other.median}"]
    if not shifts:
        return None
    outcomes = all_as_text(other.outcomes, other.exact)
    return Lever(name, f"{name} takes {', and '.join(shifts)}.", outcomes, other.median)


def trial_odds(spec: Spec, packs: Sequence[Pack], member: int) -> TrialOdds:
    if spec.kind != "trial":
        raise LifepathError("Odds are for a whole trial, not for one week of detention.")
    brief = replace(spec.brief, crime=LawRulebook(spec, packs).generator.charge(member))
    priors = spec.standing.priors[member : member + 1]
    standing = replace(spec.standing, priors=priors, released=(), wanted="", warrants=())
    spec = replace(spec, party=(spec.party[member],), standing=standing, brief=brief)
    book = LawRulebook(spec, packs)
    first, person = _Assize(book), spec.party[0]
    levers = []
    for name, changed in trial_levers(spec, book.laws) if first.courts else ():
        if changed.party[0].bribery is not None and book.generator.setting.law is None:
            continue
        if lever := _lever(name, first, _Assize(LawRulebook(changed, packs), first)):
            levers.append(lever)
    notes = list(spec.notes)
    courts = [book.laws.courts[court] for court, _ in first.convictions]
    if any(court.monastery for court in courts):
        notes.append("Monastic vows can suspend any sentence of a religious court, even death.")
    if person.patrons and not spec.brief.patron and any(c.status or c.with_patron for c in courts):
        notes.append(f"Patrons on the sheet: {'; '.join(person.patrons)}.")
    return TrialOdds(
        world=spec.world,
        name=person.name,
        crime=spec.brief.crime,
        title=first.case.crime.title,
        outcomes=all_as_text(first.outcomes, first.exact),
        exact=first.exact,
        horizon=HORIZON,
        courts=all_as_text(first.courts),
        modifiers=first.modifiers,
        death=as_text(first.death(), first.exact),
        sentences=first.sentences(),
        wait=first.wait(),
        levers=levers,
        notes=notes,
    )
