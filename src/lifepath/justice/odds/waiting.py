"""The chances of a wait in a bureaucracy, week by week, with equal states merged."""

from fractions import Fraction
from math import lcm

from msgspec import Struct

from lifepath.analysis.odds.exact import distribution
from lifepath.justice.data import HORIZON
from lifepath.justice.rules.court import Prosecution

MILESTONES = (1, 4, 13, 26, 52)

_State = tuple[int, str]  # the paperwork bonus; held, released or trial
_TRIED: _State = (0, "trial")


class Wait(Struct):
    tried: Fraction  # within the horizon
    median: int | None  # the week by which half of all cases are tried
    by_week: dict[int, dict[str, Fraction]]


class Queue:
    """One crime's wait. It is the same for any defendant, but for the chance that a skill works."""

    def __init__(self, case: Prosecution) -> None:
        self._case = case
        table = case.laws.waiting
        # From this bonus on, even a 2 reads the table's last row.
        self._top = max(table.low + len(table.rows) - 3 - case.crime.dm, 0)
        self._throws: dict[tuple[int, bool], dict[str, Fraction]] = {}
        self._waits: dict[tuple[Fraction, bool], Wait] = {}

    def throw(self, bonus: int, released: bool) -> dict[str, Fraction]:
        if (bonus, released) not in self._throws:
            case = self._case
            chances = distribution(case.life, lambda: case.week(bonus, released))
            self._throws[bonus, released] = chances
        return self._throws[bonus, released]

    def _moves(self, helped: Fraction, custody: bool) -> dict[_State, dict[_State, Fraction]]:
        """Where each state can be a week later. Without `custody`, released counts as held."""
        moves: dict[_State, dict[_State, Fraction]] = {_TRIED: {_TRIED: Fraction(1)}}
        todo = [(0, "held")]
        while todo:
            state = todo.pop()
            if state in moves:
                continue
            after = moves[state] = {}
            for gain, skill in ((1, helped), (0, 1 - helped)):
                bonus = min(state[0] + gain, self._top)
                throws = self.throw(bonus, state[1] == "released") if skill else {}
                for where, throw in throws.items():
                    then = _TRIED if where == "trial" else (bonus, where if custody else "held")
                    after[then] = after.get(then, Fraction()) + skill * throw
            todo += after
        return moves

    def wait(self, helped: Fraction, *, custody: bool = False) -> Wait:
        """The whole wait; or, with `custody`, its first year, telling released from held."""
        if (helped, custody) in self._waits:
            return self._waits[helped, custody]
        moves = self._moves(helped, custody)
        states = {state: place for place, state in enumerate(moves)}
        scale = lcm(*(chance.denominator for after in moves.values() for chance in after.values()))
        steps = [
            (states[state], states[then], int(chance * scale))
            for state, after in moves.items()
            for then, chance in after.items()
        ]
        weights, whole = [int(state == (0, "held")) for state in states], 1
        wait = self._waits[helped, custody] = Wait(Fraction(), None, {})
        for week in range(1, (MILESTONES[-1] if custody else HORIZON) + 1):
            before, weights, whole = weights, [0] * len(states), whole * scale
            for source, target, ways in steps:
                weights[target] += before[source] * ways
            if wait.median is None and 2 * weights[states[_TRIED]] >= whole:
                wait.median = week
            if custody and week in MILESTONES:
                wait.by_week[week] = {
                    where: Fraction(
                        sum(weights[n] for s, n in states.items() if s[1] == where), whole
                    )
                    for where in ("held", "released", "trial")
                }
        wait.tried = Fraction(weights[states[_TRIED]], whole)
        return wait
