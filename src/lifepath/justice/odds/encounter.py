"""The exact chances of one outing."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from msgspec import Struct

from lifepath.analysis.odds.exact import distribution
from lifepath.justice.data import Spec
from lifepath.justice.odds.chances import (
    Chances,
    Fractions,
    Lever,
    all_as_text,
    as_text,
    shifts_between,
    zeroed,
)
from lifepath.justice.odds.levers import encounter_levers
from lifepath.justice.rulebook import RESULTS, LawRulebook
from lifepath.justice.rules.police import Outing
from lifepath.tables.books import Pack

MOST_SIXES = 12  # the horizon of a shakedown's exploding die
REACTIONS = ("shakedown", "patdown", "questioned", "waved_on")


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


class _Street:
    """The chances of one spec's outing."""

    def __init__(self, book: LawRulebook, demands: dict[int, Fraction] | None = None) -> None:
        generator, life = book.generator, book.generator.life
        outing = self.outing = Outing(generator.setting, generator.purses)
        life.begin(0, 0)
        outing.pack()
        self.demands = demands or distribution(life, outing.demand, MOST_SIXES)
        self.outcomes, self.results = zeroed("none", "passive", "stopped"), zeroed(*RESULTS)
        self.threats = zeroed(*REACTIONS)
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

    def measures(self) -> Fractions:
        return defaultdict(Fraction, self.results | {"stopped": self.outcomes["stopped"]})


def encounter_odds(spec: Spec, packs: Sequence[Pack]) -> EncounterOdds:
    book = LawRulebook(spec, packs)
    street = _Street(book)
    levers = []
    for name, changed in encounter_levers(spec, any(street.outing.banned)):
        other = _Street(LawRulebook(changed, packs), street.demands)
        measures = ("stopped", "arrested", "paid", "watched")
        if shifts := shifts_between(street.measures(), other.measures(), measures)[:2]:
            text = f"{name} takes {', and '.join(shifts)}."
            levers.append(Lever(name, text, all_as_text(other.outcomes)))
    pip, demands = book.laws.book.prices.shakedown, street.demands
    over = {
        limit: 1 - sum((p for asked, p in demands.items() if asked <= limit), Fraction())
        for limit in (3 * pip, 6 * pip, 12 * pip, 18 * pip)
    }
    notes = list(spec.notes)
    if spec.run_on:
        notes.append("These odds end at the arrest. Those of the trial are a separate question.")
    return EncounterOdds(
        world=spec.world,
        outcomes=all_as_text(street.outcomes),
        reactions={name: as_text(street.threats[name]) for name in REACTIONS},
        results=all_as_text(street.results, not street.remaining),
        demand_over=all_as_text(over),
        exact=not street.remaining,
        horizon=MOST_SIXES,
        remaining=as_text(street.remaining, False),
        levers=levers,
        notes=notes,
    )
