"""What money buys between terms: travel, a psionic test and anagathics."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Option, fact
from lifepath.engine.life import Life
from lifepath.engine.traveller import ADULT, TERM
from lifepath.rule_systems.aramis.rules.aging import Maturing
from lifepath.rule_systems.aramis.rules.setting import Row, Setting

PSI: Final = fact("psi")
DOSES: Final = 12 * TERM
SAVE_IT: Final = Row("nothing", 0)

_TRAVEL: Final = 1
_TEST: Final = 2
_ANAGATHICS: Final = 4


def _purchase(name: str, price: int, gives: str) -> Row:
    row = Row(name, price)
    row.hint = f"Cr{price:,}: {gives}"
    return row


@final
class Spending:
    def __init__(self, life: Life, setting: Setting, aging: Maturing) -> None:
        self.life: Final = life
        self.pc: Final = life.pc
        self.worlds: Final = setting.worlds
        self.aging = aging
        charts = setting.charts
        self.travel = _purchase("travel", charts.travel, "a visit to another world, and back")
        self.test = _purchase("psionic test", charts.psionic_test, "if an Institute is in reach")
        self.drugs = _purchase(
            "anagathics", charts.anagathic_dose * DOSES, "no aging next term, if there is a supply"
        )
        goods = [self.travel, self.test, self.drugs]
        # One menu for each set of things that can be afforded.
        self.menus = [
            [SAVE_IT] + [each for bit, each in enumerate(goods) if open_ >> bit & 1]
            for open_ in range(8)
        ]
        self.tested = False

    def between_terms(self) -> None:
        """Each thing may be sought once."""
        if self.life.advised_stands:
            return  # the sensible player buys nothing
        pc = self.pc
        unsought: i64 = _ANAGATHICS
        if not self.tested:
            unsought |= _TEST
        if len(self.worlds) > 1:
            unsought |= _TRAVEL
        while True:
            affordable: i64 = 0
            if pc.cash >= self.travel.value:
                affordable |= _TRAVEL
            if pc.cash >= self.test.value:
                affordable |= _TEST
            if pc.cash >= self.drugs.value:
                affordable |= _ANAGATHICS
            bought = self.life.pick("spend", self.menus[unsought & affordable], 0)
            if bought is SAVE_IT:
                return
            if bought is self.travel:
                unsought ^= _TRAVEL
                self._travel()
            elif bought is self.test:
                unsought ^= _TEST
                if self._finds(bought, "a Psionics Institute"):
                    self._take_test()
            else:
                unsought ^= _ANAGATHICS
                if self._finds(bought, "a supply of anagathics"):
                    self.aging.dosed_until = pc.age + TERM

    def _travel(self) -> None:
        life, pc = self.life, self.pc
        away: list[Option] = [world for world in self.worlds if world.name != pc.homeworld]
        there = life.pick("destination", away, life.whim(len(away))).name
        pc.pay(self.travel.value)
        pc.note("journey", f"{there}, at {pc.age}")
        life.event("spending")
        life.tell("travel", there, self.travel.value)

    def _finds(self, bought: Row, seller: str) -> bool:
        life = self.life
        found = life.agrees("within_reach", False, seller)
        life.event("spending")
        if found:
            self.pc.pay(bought.value)
            life.tell("found", seller, bought.value)
        else:
            life.tell("not_found", seller)
        return found

    def _take_test(self) -> None:
        life, pc = self.life, self.pc
        self.tested = True
        life.dm("age", -((pc.age - ADULT) // TERM))
        strength = life.roll("psionic_test", 2)
        if strength < 0:
            strength = 0
        pc.add(PSI, strength)
        pc.note("psionics", "strength {}, untrained", strength)
        life.tell("strength", "", strength)
