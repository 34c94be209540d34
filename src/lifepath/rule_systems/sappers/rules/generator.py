"""A Sapper's life: seven throws, perhaps another service, the Corps, and the final count."""

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.entries import LEAVE_STAY, SKILL, STAT, Entry, Option, Table, skill
from lifepath.engine.explanation import Explanation
from lifepath.engine.generator import Generator, Menus
from lifepath.engine.plugs import Question
from lifepath.engine.traveller import ADULT, CHARACTERISTICS, DEX, EDU, END, INT, SOC, STR, TERM
from lifepath.engine.uwp import score_words
from lifepath.rule_systems.common.rules.explaining import explain_common
from lifepath.rule_systems.common.rules.menus import shared_menus
from lifepath.rule_systems.common.rules.training import throw_characteristics
from lifepath.rule_systems.parts import SIX_CHARACTERISTICS
from lifepath.rule_systems.sappers.rules.career import Branch
from lifepath.rule_systems.sappers.rules.corps import STAY_ON, UNPLANNED, Corps
from lifepath.rule_systems.sappers.state import SapperState
from lifepath.text.quantities import counted

# Places among the values of the `terms` switch.
AS_WRITTEN: Final = 0
OPEN: Final = 2

THROWS: Final = 7
MOST_PRIOR_TERMS: Final = 3
# Each score goes, highest first, to a characteristic that is still empty.
PLACES: Final = [Entry(name, STAT, slot, 1) for slot, name in enumerate(CHARACTERISTICS)]
# The sensible player's orders of need. One is drawn for each life.
PRIORITIES: Final = [
    [INT, END, EDU, DEX, STR, SOC],
    [END, INT, STR, DEX, EDU, SOC],
    [INT, EDU, END, DEX, SOC, STR],
    [DEX, INT, END, EDU, STR, SOC],
    [END, STR, INT, EDU, DEX, SOC],
    [EDU, END, INT, SOC, DEX, STR],
]
_NEEDS: Final = [bytes([5 - order.index(stat) for stat in range(6)]) for order in PRIORITIES]


@final
class Sappers(Generator):
    def __init__(self, corps: Corps, asked: Branch | None, upp: list[int], length: i64) -> None:
        super().__init__(corps.life)
        self.corps = corps
        self.asked = asked  # a prior service, in place of the dice
        self.upp = upp
        self.length = length
        self._throws = vec[i64]([0] * THROWS)
        self._sheddable: dict[str, Option] = {}

    def live(self) -> None:
        life = self.life
        if self.upp:
            throw_characteristics(life, self.upp)
        else:
            self.arrange_scores()
        self.pc.age = ADULT
        if life.terms_asked == 0:
            return
        veteran = self.prior_service()
        life.career = self.corps.tables.corps.name
        self.corps.serve(self.planned_terms(veteran))
        self.take_stock()

    def arrange_scores(self) -> None:
        """Seven throws. The best six are placed as the player likes."""
        life, pc, throws = self.life, self.pc, self._throws
        for nth in range(i64(THROWS)):
            score = life.roll("characteristic", 2)
            life.tell("thrown", "", score)
            place = nth
            while place > 0 and throws[place - 1] < score:
                throws[place] = throws[place - 1]
                place -= 1
            throws[place] = score
        life.event("characteristic")
        life.tell("dropped", "", throws[THROWS - 1])
        needs = _NEEDS[life.whim(len(_NEEDS))]
        empty = PLACES.copy()
        for nth in range(i64(6)):
            about = self._to_place(nth) if life.logging else ""
            chosen = life.choose("place_score", empty, _most_needed(empty, needs), about)
            stat = empty.pop(chosen)
            pc.born_with(stat.slot, throws[nth])
            life.tell("score", stat.name, throws[nth])

    def _to_place(self, nth: i64) -> str:
        later = ", ".join([str(self._throws[each]) for each in range(nth + 1, 6)])
        return f"{score_words(self._throws[nth])}, with {later} to follow"

    def prior_service(self) -> bool:
        """Whether another service came first. If so, it is served."""
        life, tables, branch = self.life, self.corps.tables, self.asked
        if branch is None:
            if life.roll("prior_service") > 1:
                life.tell("none")
                return False
            life.tell("veteran")
        life.dm("as printed", -MOST_PRIOR_TERMS)
        terms = max(life.roll("prior_terms"), i64(1))
        life.tell("served", "", terms)
        if branch is None:
            branch = life.roll_on("prior_career", tables.prior)
        else:
            life.event("prior_career")
        if life.logging:
            life.last_logged().career = branch.name
        self.corps.serve_prior(branch, terms, self.asked is not None)
        return True

    def planned_terms(self, veteran: bool) -> i64:
        """How long the Sapper serves if all goes well."""
        life = self.life
        if self.length == OPEN:
            return UNPLANNED
        if veteran and self.length == AS_WRITTEN:
            return 1
        life.dm("as printed", 1)
        terms = life.roll("terms")
        life.tell("planned", "", terms)
        return terms

    def take_stock(self) -> None:
        """Give up any levels gained above the cap, and count what is left."""
        life, pc, cap = self.life, self.pc, self.corps.skill_cap()
        for _turn in range(pc.total_levels() - cap):
            held = sorted([each for each in pc.skills if pc.can_lose(each)], key=_name)
            if not held:
                break
            highest: i64 = 0
            for place in range(i64(len(held))):
                if pc.level(held[place]) > pc.level(held[highest]):
                    highest = place
            lost = held[life.choose("shed_level", self._losses(held), highest, str(cap))]
            pc.set_level(lost, pc.level(lost) - 1)
            life.event("skill_cap")
            life.tell("shed", lost.name, pc.level(lost))
        if life.logging:
            life.event("skill_cap")
            life.tell("counted", self._stock(), cap)

    def _losses(self, skills: list[Entry]) -> list[Option]:
        """An option for each skill, which tells a search that taking it costs a level."""
        for each in skills:
            if each.name not in self._sheddable:
                self._sheddable[each.name] = Option(each.name, "", {each.name: -1.0})
        return [self._sheddable[each.name] for each in skills]

    def _stock(self) -> str:
        pc = self.pc
        before = pc.terms - pc.careers[-1].terms
        first = pc.terms if len(pc.careers) == 1 else before
        terms = counted(first, "term")
        if first == pc.terms:
            terms += " in the Corps"
        else:
            terms += f" before the Corps and {pc.terms - first} in it"
        skills = f"{pc.total_levels()} levels in {len(pc.skills)} skills"
        return f"{pc.age}, after {terms}, had {skills}"

    def explain(self, question: Question, option: Option) -> Explanation | None:
        pc, tables = self.pc, self.corps.tables
        if question.name == "place_score":
            return Explanation(f"{option.name} ({SIX_CHARACTERISTICS[option.name]})")
        if question.name == "shed_level":
            level = pc.level(skill(option.name))
            return Explanation("", f"from level {level} to {level - 1}")
        if question.name == "reenlist" and option.name == "stay":
            rises = pc.careers[-1].rank + 1 < len(tables.ranks)
            return Explanation(
                "",
                f"four more years, to age {pc.age + TERM}; a 2 or 12 on 2D then ends the career",
                [tables.promotion.ahead(pc, "promotion")] if rises else [],
            )
        return explain_common(self.corps.muster, question, option)

    def annotate(self, character: Character) -> None:
        pc = self.pc
        corps_terms = sum([s.terms for s in pc.careers if s.name == self.corps.tables.corps.name])
        levels, cap = pc.total_levels(), self.corps.skill_cap()
        state = SapperState(corps_terms, pc.terms - corps_terms, len(pc.skills), levels, cap)
        state.store(character)

    def careers(self) -> dict[str, Option]:
        return dict(self.corps.tables.by_name)

    def menus(self) -> Menus:
        tables = self.corps.tables
        awards = [award.entry for branch in tables.branches for award in branch.automatic]
        menus = shared_menus(tables.chosen_tables(), awards)
        del menus["attendant"]
        cells = awards + [row for table in tables.chosen_tables() for row in table.rows]
        reached = cells + cast(list[Entry], menus["cascade"] + menus["weapon"])
        skills = list({each.name: each for each in reached if each.kind == SKILL}.values())
        return menus | {
            "place_score": [*PLACES],
            "reenlist": LEAVE_STAY,
            "active_duty": STAY_ON,
            "shed_level": self._losses(skills),
        }

    def tables(self) -> list[Table[Option]]:
        tables: list[object] = [self.corps.tables.prior, *self.corps.tables.chosen_tables()]
        return cast(list[Table[Option]], tables)


def _name(skill: Entry) -> str:
    return skill.name


def _most_needed(empty: list[Entry], needs: bytes) -> i64:
    chosen: i64 = 0
    greatest: i64 = -1
    for place in range(i64(len(empty))):
        need: i64 = needs[empty[place].slot]
        if need > greatest:
            chosen, greatest = place, need
    return chosen
