"""Noble influence: once a term, 3D at or under SOC moves any one roll by 1."""

from typing import Final, cast, final

from mypy_extensions import i64

from lifepath.engine.entries import Option, Table
from lifepath.engine.life import Life
from lifepath.engine.plugs import OVER, ROLL, Bend, Throw
from lifepath.engine.traveller import SOC
from lifepath.rule_systems.aramis.rules.setting import (
    COURT_MARTIAL,
    EXTRA_SKILL,
    FIFTH_NUDGE,
    FIFTH_PICK,
    NOBLE,
    row_at,
)
from lifepath.text.quantities import counted

INFLUENCE_DICE: Final = 3

# How often the player wishes to be asked.
SETTLED: Final = 0  # close calls, for life
CLOSE_CALLS: Final = 1
TABLES_TOO: Final = 2
EVERYTHING: Final = 3
NEVER: Final = 4
OFFERS: Final = [
    Option("close calls", "throws missed by 1, and the Vilani and noble benefit dice"),
    Option("close calls for now", "the same, and ask me this again at the next try"),
    Option("tables too", "those, and any table roll that 1 more or less would change"),
    Option("everything", "every roll that 1 more or less would change"),
    Option("never", "ask me this again at the next try"),
]

DECLINE: Final = Option("no", "the try is kept for a later throw")
UP: Final = Option("+1")
DOWN: Final = Option("-1")
FEWER: Final = Option("close calls only", "until the next try, ask only about throws missed by 1")
USES: Final = [DECLINE, UP, DOWN, FEWER]

# Declared beforehand, these count as the close calls.
TURNING_POINTS: Final = frozenset(
    [
        "fief",
        "geneering",
        "admission",
        "graduation",
        "honors",
        "direct_commission",
        "enlistment",
        "survival",
        "commission",
        "promotion",
        "reenlistment",
    ]
)

# The throws whose steps a player would not know by name.
THROW_NAMES: Final = {
    "background": "background skills",
    "background_check": "choice of background",
    "call_up": "mandatory draft",
    "draft_standing": "draft favour",
    "enlisted": "enlisted promotion",
    "experience": "old-age experience",
    "fifth_check": "Fifth Table",
    "fifth_gate": "Fifth Table entry",
    "geneering_means": "geneering candidacy",
    "special": "Special Duty",
}


@final
class Influence(Bend):
    """It is plugged into the gate only while a try is left, since bent throws are slower."""

    def __init__(self, life: Life, beforehand: bool) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.beforehand = beforehand
        self.spent = False
        self.active = False
        self.settled = False
        self.habit: i64 = SETTLED
        self.offers: i64 = CLOSE_CALLS
        # What the present term makes of a margin.
        self.hero_at: i64 = 0
        self.poltroon = False
        self.leaving = False  # the sensible player does not want the next term
        self.at_stake: Throw | None = None  # the throw of the latest offer made beforehand

    def reset(self) -> None:
        self.settled = False
        self.habit = SETTLED

    def renew(self) -> None:
        """A new try: for childhood, a school or a term."""
        self.spent = False
        self.hero_at = 0
        self.poltroon = self.leaving = False
        self._unplug()
        self.follow_status()

    def follow_status(self) -> None:
        """The try comes and goes with noble rank."""
        if self.pc.stats[SOC] < NOBLE:
            self._unplug()
        elif not (self.active or self.spent):
            if not self.settled:
                self.habit = self.life.choose("influence_offers", OFFERS, self.habit)
                self.settled = self.habit == SETTLED
            self.offers = i64(CLOSE_CALLS) if self.settled else self.habit
            if self.offers == NEVER:
                self.spent = True
            else:
                self.active = True
                self.life.bend(self)

    def label(self) -> str:
        return "influence"

    def before(self, throw: Throw) -> i64:
        if not (self.active and self.beforehand):
            return 0
        turning = throw.step in TURNING_POINTS
        if not (turning or self._wished(throw)):
            return 0
        self.at_stake = throw
        helps = self._helpful(throw)
        about = f"{_name(throw)}, before the dice" if self.life.logging else ""
        options = [DECLINE, UP, DOWN]
        return self._offer(options, options.index(helps) if turning else 0, about)

    def after(self, throw: Throw, total: i64) -> i64:
        if not self.active or self.beforehand:
            return 0
        close = throw.way != ROLL and total == throw.target + (-1 if throw.way == OVER else 1)
        if not close and (self.life.advised_stands or not self._wished(throw)):
            return 0
        stands = self._result(throw, total)
        up, down = self._result(throw, total + 1), self._result(throw, total - 1)
        options = [DECLINE]
        if up != stands:
            options.append(Option(UP.name, up))
        if down != stands:
            options.append(Option(DOWN.name, down))
        if len(options) == 1:
            return 0
        advised: i64 = 0
        if close and self._helpful(throw) is not DECLINE:
            advised = 1 if throw.way == OVER else len(options) - 1
        about = f"{_name(throw)}, where {total} gives {stands}" if self.life.logging else ""
        return self._offer(options, advised, about)

    def _wished(self, throw: Throw) -> bool:
        if self.offers == EVERYTHING:
            return throw.step != "characteristic"
        if throw.table is None:
            return False
        return self.offers == TABLES_TOO or throw.step in ("vilani", "benefit_table")

    def _helpful(self, throw: Throw) -> Option:
        if throw.step == "reenlistment" and (self.leaving or not self.life.wants_another_term()):
            return DECLINE
        return UP if throw.way == OVER else DOWN

    def _offer(self, options: list[Option], advised: i64, about: str) -> i64:
        life = self.life
        if self.offers != CLOSE_CALLS:
            options.append(FEWER)
        answer = life.pick("influence", options, advised, about)
        if answer is FEWER:
            self.offers = CLOSE_CALLS
        if answer is FEWER or answer is DECLINE:
            return 0
        self.spent = True
        self._unplug()
        works = life.check("influence", self.pc.stats[SOC], INFLUENCE_DICE)
        if life.logging and not self.beforehand:
            life.swap_last_two()  # the try is told before its result
        if not works:
            return 0
        return 1 if answer.name == UP.name else -1

    def _unplug(self) -> None:
        if self.active:
            self.active = False
            self.life.bend(None)

    def _result(self, throw: Throw, total: i64) -> str:
        """What a total brings, in words that differ only where the result does."""
        if throw.table is not None:
            return row_at(cast(Table[Option], throw.table), total).name
        if throw.way == ROLL:
            return f"a total of {total}"
        step = throw.step
        margin = total - throw.target if throw.way == OVER else throw.target - total
        if step == "background":
            return counted(margin, "background skill") if margin > 0 else "no skills"
        if margin < 0:
            tried = self.poltroon and step == "promotion" and margin <= -COURT_MARTIAL
            return "a court martial" if tried else "a miss"
        if margin >= EXTRA_SKILL and step in ("commission", "promotion", "special"):
            return "success and an extra skill"
        if step == "survival" and 0 < self.hero_at <= total:
            return "success and a chance of a medal"
        if step == "fifth_check" and margin >= FIFTH_NUDGE:
            return "a choice of table" if margin >= FIFTH_PICK else "success and an optional +1"
        return "success"


def _name(throw: Throw) -> str:
    if throw.table is not None:
        return f"the roll on {throw.table.name}"
    name = f"the {THROW_NAMES.get(throw.step) or throw.step.replace('_', ' ')} throw"
    return f"{name} for {throw.subject}" if throw.subject else name
