"""Exact chances of encounters and trials, from running each part of the real rules on every total.

A chance is text: a fraction where it is exact, and a decimal where a horizon cut a loop short.
Both are read by `fractions.Fraction`.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from lifepath.analysis.exact import distribution
from lifepath.analysis.law_levers import encounter_levers, trial_levers
from lifepath.analysis.law_waiting import Queue
from lifepath.errors import LifepathError
from lifepath.rules.justice.case_schema import HORIZON, Spec
from lifepath.rules.justice.docket import RESULTS, Docket
from lifepath.rules.justice.police import Outing
from lifepath.rules.justice.sentencing import banishment, worded
from lifepath.rules.shelf import Pack

K = TypeVar("K")

MOST_SIXES = 12  # the horizon of a shakedown's exploding die
VERDICTS = ("harsh", "lenient", "exonerated")
REACTIONS = ("shakedown", "patdown", "questioned", "waved_on")

_MEASURES = {
    "no_trial": "being condemned without trial",
    "harsh": "a harsh sentence",
    "exonerated": "exoneration",
    "arrested": "an arrest",
    "stopped": "a stop",
    "paid": "paying a shakedown",
    "watched": "being watched",
    "unresolved": "never being tried",
}

Chances = dict[str, str]
_Tally = defaultdict[str, Fraction]


class Lever(Struct):
    """What one change is worth: a sentence that says so, and the chances that it would give."""

    name: str
    text: str
    outcomes: Chances
    median_weeks: int | None = None


class EncounterOdds(Struct, kw_only=True):
    world: str
    outcomes: Chances  # none, passive and stopped; always exact
    reactions: Chances  # of all outings
    results: Chances  # how the outing ends
    demand_over: Chances  # by credits: that one shakedown asks for more
    exact: bool  # whether `results` are
    horizon: int  # in sixes of the exploding die
    remaining: str  # the chance that `results` leave out
    levers: list[Lever]
    notes: list[str]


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


def _written(chance: Fraction, exact: bool = True) -> str:
    return str(chance) if exact or chance in (0, 1) else repr(float(chance))


def _all_written(chances: Mapping[K, Fraction], exact: bool = True) -> Chances:
    return {str(key): _written(chance, exact) for key, chance in chances.items()}


def percent(chance: Fraction | str, places: int = 0) -> str:
    """A chance that is neither impossible nor certain is never rounded to either."""
    exact, least = Fraction(chance), Fraction(1, 10**places)
    if 0 < exact * 100 < least / 2:
        return f"<{float(least):.{places}f}%"
    if 0 < 100 - exact * 100 <= least / 2:
        return f">{float(100 - least):.{places}f}%"
    return f"{float(exact):.{places if 0 < exact < 1 else 0}%}"


def _shifts(before: _Tally, after: _Tally, measures: Sequence[str]) -> list[str]:
    shown = [(name, percent(before[name]), percent(after[name])) for name in measures]
    return [f"{_MEASURES[name]} from {old} to {new}" for name, old, new in shown if old != new]


def _tally(*names: str) -> _Tally:
    return defaultdict(Fraction, dict.fromkeys(names, Fraction()))


# Encounters


class _Street:
    """The chances of one spec's outing."""

    def __init__(self, docket: Docket, demands: dict[int, Fraction] | None = None) -> None:
        generator, life = docket.generator, docket.generator.life
        outing = self.outing = Outing(generator.setting, generator.purses)
        life.begin(0, 0)
        outing.pack()
        self.demands = demands or distribution(life, outing.demand, MOST_SIXES)
        self.outcomes, self.results = _tally("none", "passive", "stopped"), _tally(*RESULTS)
        self.threats = _tally(*REACTIONS)
        patrols = distribution(life, outing.patrol)
        for presence, met in distribution(life, outing.presence).items():
            outcome = outing.outcome(presence)
            self.outcomes[outcome] += met
            if outcome != "stopped":
                self.results[outcome] += met
                continue
            for outguns, armed in patrols.items():
                threats = distribution(life, partial(outing.threat, presence, outguns))
                for threat, chance in threats.items():
                    self.threats[threat] += met * armed * chance
        for threat, made in self.threats.items():
            if made:
                self._settle(threat, made)
        self.remaining = 1 - sum(self.results.values(), Fraction())

    def _settle(self, threat: str, made: Fraction) -> None:
        outing, life = self.outing, self.outing.life
        able, unable = Fraction(1), Fraction()
        if threat == "shakedown" and outing.cash() is not None:
            able = sum(
                (p for asked, p in self.demands.items() if outing.affords(asked)), Fraction()
            )
            # Past the horizon every demand is greater still.
            beyond = outing.affords(max(self.demands))
            unable = Fraction() if beyond else 1 - able
        for skill, talked in distribution(life, partial(outing.talk, threat)).items():
            for affordable, means in ((True, able), (False, unable)):
                ends = distribution(life, partial(outing.settle, threat, bool(skill), affordable))
                for result, chance in ends.items():
                    self.results[result] += made * talked * means * chance

    def measures(self) -> _Tally:
        return defaultdict(Fraction, self.results | {"stopped": self.outcomes["stopped"]})


def encounter_odds(spec: Spec, packs: Sequence[Pack]) -> EncounterOdds:
    docket = Docket(spec, packs)
    street = _Street(docket)
    levers = []
    for name, changed in encounter_levers(spec, any(street.outing.banned)):
        other = _Street(Docket(changed, packs), street.demands)
        measures = ("stopped", "arrested", "paid", "watched")
        if shifts := _shifts(street.measures(), other.measures(), measures)[:2]:
            text = f"{name} takes {', and '.join(shifts)}."
            levers.append(Lever(name, text, _all_written(other.outcomes)))
    pip, demands = docket.laws.book.prices.shakedown, street.demands
    over = {
        limit: 1 - sum((p for asked, p in demands.items() if asked <= limit), Fraction())
        for limit in (3 * pip, 6 * pip, 12 * pip, 18 * pip)
    }
    notes = list(spec.notes)
    if spec.run_on:
        notes.append("These odds end at the arrest. Those of the trial are a separate question.")
    return EncounterOdds(
        world=spec.world,
        outcomes=_all_written(street.outcomes),
        reactions={name: _written(street.threats[name]) for name in REACTIONS},
        results=_all_written(street.results, not street.remaining),
        demand_over=_all_written(over),
        exact=not street.remaining,
        horizon=MOST_SIXES,
        remaining=_written(street.remaining, False),
        levers=levers,
        notes=notes,
    )


# Trials


class _Assize:
    """The chances of one defendant's case. Its levers share `queue` and `verdicts`."""

    def __init__(self, docket: Docket, first: "_Assize | None" = None) -> None:
        case = self.case = docket.generator.prosecution(0, docket.spec.brief)
        self.queue: Queue = first.queue if first else Queue(case)
        self.verdicts: dict[tuple[int, str], dict[str, Fraction]] = first.verdicts if first else {}
        self.outcomes, self.courts = _tally(*VERDICTS), _tally()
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
        verdicts = _tally()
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
                    chance=_written(chance, self.exact),
                    unit=unit if high else "",
                    mean=float(sum(size * each for size, each in sizes.items())) if high else None,
                    lengths=_all_written(lengths, self.exact),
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
            skill_works=_written(self.helped),
            unaided_week=_all_written(_tally("held", "released", "trial") | unaided),
            by_week={week: _all_written(each, week == 1) for week, each in by_week.items()},
            median_weeks=wait.median,
            remaining=_written(1 - wait.tried, False),
        )


def _lever(name: str, first: _Assize, other: _Assize) -> Lever | None:
    before, after = first.outcomes.copy(), other.outcomes.copy()
    shifts = _shifts(before, after, ("unresolved", "no_trial", "harsh", "exonerated"))[:2]
    if first.median != other.median and first.median and other.median:
        shifts = [*shifts[:1], f"the usual wait from {first.median} weeks to {other.median}"]
    if not shifts:
        return None
    outcomes = _all_written(other.outcomes, other.exact)
    return Lever(name, f"{name} takes {', and '.join(shifts)}.", outcomes, other.median)


def trial_odds(spec: Spec, packs: Sequence[Pack], member: int) -> TrialOdds:
    if spec.kind != "trial":
        raise LifepathError("Odds are for a whole trial, not for one week of detention.")
    standing = replace(spec.standing, priors=spec.standing.priors[member : member + 1], released=())
    spec = replace(spec, party=(spec.party[member],), standing=standing)
    docket = Docket(spec, packs)
    first, person = _Assize(docket), spec.party[0]
    levers = []
    for name, changed in trial_levers(spec, docket.laws) if first.courts else ():
        if changed.party[0].bribery is not None and docket.generator.setting.law is None:
            continue
        if lever := _lever(name, first, _Assize(Docket(changed, packs), first)):
            levers.append(lever)
    notes = list(spec.notes)
    courts = [docket.laws.courts[court] for court, _ in first.convictions]
    if any(court.monastery for court in courts):
        notes.append("Monastic vows can suspend any sentence of a religious court, even death.")
    if person.patrons and not spec.brief.patron and any(c.status or c.with_patron for c in courts):
        notes.append(f"Patrons on the sheet (--patron NAME): {'; '.join(person.patrons)}.")
    return TrialOdds(
        world=spec.world,
        name=person.name,
        crime=spec.brief.crime,
        outcomes=_all_written(first.outcomes, first.exact),
        exact=first.exact,
        horizon=HORIZON,
        courts=_all_written(first.courts),
        modifiers=first.modifiers,
        death=_written(first.death(), first.exact),
        sentences=first.sentences(),
        wait=first.wait(),
        levers=levers,
        notes=notes,
    )
