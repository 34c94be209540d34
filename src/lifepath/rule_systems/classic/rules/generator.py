"""A Classic life: six throws, one career, and out."""

from typing import Final, cast, final

from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.entries import LEAVE_STAY, Option, Table
from lifepath.engine.explanation import Explanation
from lifepath.engine.generator import Generator, Menus
from lifepath.engine.plugs import Question
from lifepath.engine.traveller import ADULT
from lifepath.rule_systems.common.rules.career import Career
from lifepath.rule_systems.common.rules.explaining import (
    explain_career,
    explain_common,
    explain_reenlisting,
)
from lifepath.rule_systems.common.rules.menus import ADVENTURE, DRAFT, shared_menus
from lifepath.rule_systems.common.rules.terms import Terms, age_dm
from lifepath.rule_systems.common.rules.training import throw_characteristics


@final
class Classic(Generator):
    def __init__(self, terms: Terms, asked: list[Career], upp: list[int]) -> None:
        super().__init__(terms.life)
        self.terms = terms
        self.all: Final = terms.tables.careers
        self.asked = asked
        self.upp = upp
        self.first_options: list[Option] = [each for each in self.all if each not in asked]
        self.first_options.append(DRAFT)

    def live(self) -> None:
        throw_characteristics(self.life, self.upp)
        if self.life.terms_asked == 0:
            self.pc.age = ADULT
            return
        found = self._find_work()
        career = self.terms.draft() if found is None else found
        self.terms.serve(career, self.terms.join(career, found is None))

    def _find_work(self) -> Career | None:
        """The career that accepts the character, or None for the draft."""
        for career in self.asked:
            if self.terms.enlists(career):
                return career
        if self.asked and self.asked[-1].book_1:
            return None
        options = self.first_options
        advised = i64(len(options) - 1) if self.asked else self._likely()
        while True:
            place = self.life.choose("career", options, advised)
            chosen = options[place]
            if not isinstance(chosen, Career):
                return None
            if self.terms.enlists(chosen):
                return chosen
            if chosen.book_1:  # it allows one attempt
                return None
            options = options[:place] + options[place + 1 :]
            advised = len(options) - 1

    def _likely(self) -> i64:
        """The sensible player picks in proportion to the chance of being accepted."""
        for _turn in range(i64(20)):
            place = self.life.whim(len(self.all))
            if self.life.whim(36) < self.all[place].enlistment_ways(self.pc):
                return place
        return len(self.all)

    def explain(self, question: Question, option: Option) -> Explanation | None:
        if isinstance(option, Career):
            return explain_career(self.pc, option, age_dm(self.pc))
        if question.name == "reenlist":
            return explain_reenlisting(self.terms, option)
        return explain_common(self.terms.muster, question, option)

    def annotate(self, character: Character) -> None:
        career = (
            self.terms.tables.by_name.get(self.pc.careers[-1].name) if self.pc.careers else None
        )
        if career is not None:
            character.particulars["familiarity"] = [career.familiar_with]

    def fits_a_sketch(self) -> bool:
        pc = self.pc
        return not (pc.particulars or pc.facts or pc.homeworld or pc.birthworld or pc.met)

    def careers(self) -> dict[str, Option]:
        return dict(self.terms.tables.by_name)

    def menus(self) -> Menus:
        awards = [award.entry for career in self.all for award in career.automatic]
        menus: Menus = {"career": [*self.all, DRAFT], "reenlist": LEAVE_STAY}
        if self.life.later:
            menus["career"].append(ADVENTURE)
        return menus | shared_menus(self.terms.tables.all_tables(), awards)

    def tables(self) -> list[Table[Option]]:
        tables: list[object] = [self.terms.tables.draft, *self.terms.tables.all_tables()]
        return cast(list[Table[Option]], tables)
