"""Mustering-out rolls and what they bring (Book 1, "Mustering Out")."""

from typing import Final

from mypy_extensions import i64

from lifepath.engine.entries import (
    CASH,
    ITEM,
    STAT,
    UNIQUE,
    WEAPON,
    Entry,
    Option,
    skill,
)
from lifepath.engine.life import Life
from lifepath.rule_systems.common.rules.career import Payout
from lifepath.rule_systems.common.rules.training import Training

CASH_ROLLS: Final = 3
GAMBLING: Final = skill("Gambling")
MORTGAGE: Final = 40
FREE_TRADER: Final = "Free Trader"
ANOTHER_WEAPON: Final = Option("another weapon")


class Muster:
    def __init__(self, life: Life, training: Training) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.training: Final = training
        # The mustering out in hand, as its question explains it.
        self.rolls_left: i64 = 0
        self.retired = False
        self.benefit_dm: i64 = 0
        self.cash_limit: i64 = 0  # none

    def roll_all(self, payout: Payout, rolls: i64, senior: bool, retired: bool = False) -> None:
        """Rank 5 or 6 is `senior`. Supplement 4's `retired` earns Gambling's +1, not a second."""
        self.retired, self.benefit_dm = retired, i64(senior)
        for nth in range(rolls):
            self.rolls_left = rolls - nth
            if self.takes_cash(payout, nth % 2 == 0, CASH_ROLLS):
                self.roll_cash(payout, retired)
            else:
                self.life.dm("rank 5+", self.benefit_dm)
                self.roll_benefit(payout)

    def takes_cash(self, payout: Payout, advised: bool, limit: i64) -> bool:
        self.cash_limit = limit
        if self.pc.cash_rolls >= limit:
            return False
        return self.life.choose("muster", payout.both, 0 if advised else 1) == 0

    def cash_bonus(self, retired: bool) -> str:
        """Why a cash roll is at +1, if it is."""
        return "Gambling" if self.pc.level(GAMBLING) >= 1 else "retired" if retired else ""

    def roll_cash(self, payout: Payout, retired: bool = False) -> None:
        life, bonus = self.life, self.cash_bonus(retired)
        if bonus:
            life.dm(bonus, 1)
        self.pc.cash_rolls += 1
        self.receive(life.roll_on("muster_cash", payout.cash))

    def roll_benefit(self, payout: Payout) -> None:
        self.receive(self.life.roll_on("muster_benefit", payout.benefits))

    def receive(self, entry: Entry) -> None:
        life, pc, kind = self.life, self.pc, entry.kind
        if kind == CASH and entry.amount:
            pc.earn(entry.amount)
            life.tell("cash", "", entry.amount)
        elif kind == STAT:
            self.training.adjust(entry.slot, entry.amount)
        elif kind == WEAPON:
            self.receive_weapon(entry)
        elif kind == UNIQUE and entry in pc.benefits:
            if not (entry.name == FREE_TRADER and self._pays_off_ship()):
                life.tell("repeat", entry.name)
        elif kind in (ITEM, UNIQUE):
            pc.benefits.append(entry)
            life.tell("benefit", entry.name)
            if kind == UNIQUE and entry.name == FREE_TRADER:
                pc.note("ship", "Free Trader, new, {} years of payments owed", MORTGAGE)
        else:
            life.tell("nothing")

    def receive_weapon(self, entry: Entry) -> None:
        """A weapon; or instead a level of skill in one of its kind already received."""
        life, pc = self.life, self.pc
        owned: list[Option] = []
        for held in pc.benefits:
            if held in entry.members and held not in owned:
                owned.append(held)
        if owned:
            owned.append(ANOTHER_WEAPON)
            practised = life.pick("repeat_weapon", owned, 0, entry.name)
            if isinstance(practised, Entry):
                self.training.learn(practised, 1)
                return
        self.take_weapon(self.training.pick("weapon", entry))

    def take_weapon(self, weapon: Entry) -> None:
        self.pc.benefits.append(weapon)
        self.life.tell("weapon", weapon.name)

    def _pays_off_ship(self) -> bool:
        """Each repeat of the Free Trader takes ten years off the mortgage, and adds them to her."""
        ship = self.pc.noted("ship")
        if ship is None or ship.amount == 0:
            return False
        ship.amount -= 10
        owed = "{} years of payments owed" if ship.amount else "owned outright"
        ship.text = f"Free Trader, {MORTGAGE - ship.amount} years old, {owed}"
        self.life.tell("mortgage" if ship.amount else "paid_off", FREE_TRADER, ship.amount)
        return True
