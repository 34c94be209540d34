"""What is particular to the Psionics Institute: finding one, and being tested."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import fact, skill
from lifepath.engine.life import Life
from lifepath.engine.traveller import ADULT, TERM
from lifepath.rule_systems.t20.rules.person import UNSPENT_FEATS, Person
from lifepath.rule_systems.t20.rules.school import Institute
from lifepath.rule_systems.t20.rules.scores import CHA, modifier

PSI: Final = fact("psi")
GATHER_INFORMATION: Final = skill("Gather Information")


@final
class Psionics:
    def __init__(self, person: Person) -> None:
        self.person: Final = person
        self.life: Final = person.life
        self.pc: Final = person.pc
        self.potential: i64 = 0  # PSI at 18, once tested

    def search(self, institute: Institute) -> str:
        """A year's search. Gives the reason why it came to nothing, or "" on being accepted."""
        life, pc = self.life, self.pc
        self.add_search_dms(life)
        if not life.throw("search", institute.find, 1, 20):
            return "found no teacher"
        if not life.throw("institute", institute.usable, 1, 20):
            return "found a school that could not teach"
        talented = pc.count(UNSPENT_FEATS) > 0 and life.agrees("natural_talent", False)
        strength = self._strength()
        if talented:
            pc.add(UNSPENT_FEATS, -1)
            if not pc.count(UNSPENT_FEATS):
                pc.facts.remove(UNSPENT_FEATS)
            pc.note("feat", "Natural Talent")
            life.event("admission")
            life.tell("talent")
        else:
            life.dm("PSI", modifier(strength))
            if not life.throw("admission", institute.test, 1, 20):
                return "tested, and turned away"
        if strength > pc.count(PSI):
            pc.add(PSI, strength - pc.count(PSI))
        return ""

    def add_search_dms(self, life: Life) -> None:
        life.dm("CHA", modifier(self.pc.stats[CHA]))
        life.dm("Gather Information", max(self.pc.level(GATHER_INFORMATION), i64(0)))

    def psi_now(self) -> i64:
        return max(self.potential - max(self.pc.age - ADULT, i64(0)) // TERM, i64(0))

    def _strength(self) -> i64:
        life = self.life
        if self.person.tested_psi:
            life.event("psi")
        else:
            self.person.tested_psi = True
            self.potential = life.roll("psi", 3)
        strength = self.psi_now()
        life.tell("tested" if strength == self.potential else "faded", "", strength)
        return strength
