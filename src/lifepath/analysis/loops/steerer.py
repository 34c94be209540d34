"""Steering the automatic player's choices toward a goal, by what each option offers."""

from math import sqrt
from typing import Final, final

from librt.vecs import append, vec
from mypy_extensions import i64

from lifepath.analysis.loops.goal import (
    AGE,
    ANY,
    BENEFIT,
    CAREER,
    CASH,
    STAT,
    TERMS,
    Condition,
    Goal,
)
from lifepath.engine.entries import LEAVE_STAY, Option
from lifepath.engine.plugs import Steerer
from lifepath.engine.traveller import TERM, Traveller

# Project-made weights. They change how soon a search ends, never what it accepts.
DECISIVE: Final = 8.0  # a condition that this very choice can settle, against 1 for the rest
ANOTHER_TERM: Final = 0.5
NEAR_ENOUGH: Final = 0.1  # the automatic player's own choice stands if it is this close to the best
FEW_TERMS: Final = 3  # what is worth risking for mustering-out rolls or a characteristic
FEW_CAREERS: Final = 3
SENIOR: Final = 5
MOST_KNOWN: Final = 10_000


@final
class _Aim:
    def __init__(self, condition: Condition) -> None:
        self.condition: Final = condition
        self.kind: i64 = condition.measure.kind
        self.weight = DECISIVE if self.kind in (CAREER, AGE, TERMS) else 1.0
        self.stride: i64 = TERM if self.kind == AGE else 1
        self.taught = False  # whether any career offers it
        # For the question in hand.
        self.pull = 0.0
        self.most = 0.0

    def want(self, pc: Traveller) -> float:
        """Positive while more is needed, and negative where any more would be too much."""
        condition = self.condition
        if condition.outside:
            return 0.0
        value = condition.measure.read(pc)
        if value < condition.low:
            return self.weight
        if condition.high != ANY and value + self.stride > condition.high:
            return -2.0 * self.weight
        return 0.0


@final
class _Offer:
    """What an option offers toward each aim."""

    def __init__(self, option: Option, aims: list[_Aim]) -> None:
        self.aims: Final = aims
        offers = {option.name: 1.0, **option.offers()}
        amounts = [
            float(sum([offers.get(key, 0.0) for key in aim.condition.measure.keys])) for aim in aims
        ]
        self.amounts: Final = vec[float](amounts)
        self.another_term = offers.get("terms", 0.0) > 0.0
        self.rank = offers.get("rank", 0.0) > 0.0
        self.bears = self.another_term or any(amounts)


@final
class GoalSteerer(Steerer):
    def __init__(self, goal: Goal, careers: list[Option]) -> None:
        self.aims: Final = [_Aim(condition) for condition in goal.conditions]
        self.known: Final[dict[Option, _Offer]] = {}
        self.careers = {career.name: _Offer(career, self.aims) for career in careers}
        # For the question in hand.
        self.offers = vec[_Offer]()  # it never shrinks, so may outrun the options
        self._terms_at_stake = False
        self._zeal = 0.0
        for place, aim in enumerate(self.aims):
            aim.taught = any(offer.amounts[place] > 0.0 for offer in self.careers.values())

    def choose(self, pc: Traveller, question: str, options: list[Option], advised: i64) -> i64:
        if not self._look_at(options):
            return advised
        count: i64 = len(options)
        for place in range(i64(len(self.aims))):
            aim = self.aims[place]
            aim.pull = aim.want(pc)
            most = 0.0
            for option in range(count):
                amount = abs(self.offers[option].amounts[place])
                most = amount if amount > most else most
            aim.most = most
        moving = (
            bool(pc.careers) and pc.careers[-1].ended != "serving" and options is not LEAVE_STAY
        )
        if self._terms_at_stake:
            self._zeal = self._zeal_to_move(pc) if moving else self._zeal_to_stay(pc)
        best = advised
        to_beat = self._score(self.offers[advised]) + NEAR_ENOUGH
        for option in range(count):
            score = self._score(self.offers[option])
            if score > to_beat:
                best, to_beat = option, score
        return best

    def _look_at(self, options: list[Option]) -> bool:
        """Gather the options' offers. False if none bears on the goal."""
        bears = False
        self._terms_at_stake = False
        place: i64 = 0
        for option in options:
            offer = self._offer_of(option)
            if place < len(self.offers):
                self.offers[place] = offer
            else:
                self.offers = append(self.offers, offer)
            place += 1
            bears = bears or offer.bears
            self._terms_at_stake = self._terms_at_stake or offer.another_term
        return bears

    def _offer_of(self, option: Option) -> _Offer:
        latest = option.appraisal
        if isinstance(latest, _Offer) and latest.aims is self.aims:
            return latest
        offer = self.known.get(option)
        if offer is None:
            if len(self.known) == MOST_KNOWN:  # a rule may make new options for each life
                self.known.clear()
            offer = self.known[option] = _Offer(option, self.aims)
        option.appraisal = offer
        return offer

    def _score(self, offer: _Offer) -> float:
        """The root favours an option that serves several aims over one that excels at one."""
        score = 0.0
        for place in range(i64(len(self.aims)) if offer.bears else i64(0)):
            amount = offer.amounts[place]
            if amount:
                aim = self.aims[place]
                part = aim.pull * sqrt(abs(amount) / aim.most)
                score += part if amount > 0.0 else -part
        return score + (self._zeal if offer.another_term else 0.0)

    def _zeal_to_stay(self, pc: Traveller) -> float:
        """Another term is worth its risk while this career can still give what is lacking."""
        career = self.careers.get(pc.careers[-1].name) if pc.careers else None
        for place, aim in enumerate(self.aims):
            if aim.pull <= 0.0 or (aim.taught and career and career.amounts[place] <= 0.0):
                continue
            if pc.terms < FEW_TERMS or aim.kind not in (BENEFIT, CASH, STAT):
                return ANOTHER_TERM
            # Senior rank brings more rolls, and the benefit table's last row.
            if aim.kind == BENEFIT and career and career.rank and 0 < pc.careers[-1].rank < SENIOR:
                return ANOTHER_TERM
        return 0.0

    def _zeal_to_move(self, pc: Traveller) -> float:
        """Someone wanted for a career should not drift on to others once it is served."""
        lacking = False
        settled = False
        for aim in self.aims:
            if aim.kind == CAREER and aim.pull > 0.0:
                return ANOTHER_TERM
            lacking = lacking or aim.pull > 0.0
            settled = settled or (aim.kind == CAREER and aim.condition.low > 0)
        if settled:
            return -ANOTHER_TERM
        return ANOTHER_TERM if lacking and len(pc.careers) < FEW_CAREERS else 0.0
