"""A Classic life: six throws, one career, and out."""

from typing import Final, cast, final

from mypy_extensions import i64

from lifepath.engine.data.character import Character
from lifepath.engine.entries import LEAVE_STAY, Option, Table
from lifepath.engine.explanation import Explanation
from lifepath.engine.generator import Generator, Menus
from lifepath.engine.plugs import Question
from lifepath.engine.traveller import ADULT, TERM
from lifepath.limits import OLDEST_SERVING
from lifepath.rule_systems.common.rules.career import Career
from lifepath.rule_systems.common.rules.explaining import (
    explain_career,
    explain_common,
    explain_reenlisting,
)
from lifepath.rule_systems.common.rules.menus import ADVENTURE, DRAFT, shared_menus
from lifepath.rule_systems.common.rules.terms import HALF_TERM, TERM_LIMIT, Terms, age_dm
from lifepath.rule_systems.common.rules.training import throw_characteristics

HELD_OVER: Final = 2  # terms past the limit that are worth a search; each takes a 12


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

    def refusal(self) -> str:
        if self.asked and not (self.pc.job() or any(self._open(each) for each in self.asked)):
            return "no career takes back one who has left it, or takes one who is unqualified"
        return ""

    def go_on(self, past: Character) -> None:
        """The job in hand, or else one more career, with a penalty for age and no draft."""
        life, pc, terms = self.life, self.pc, self.terms
        job = pc.job()
        if job is not None:
            held = terms.tables.by_name.get(job.name)
            if held is None:
                self.end_job(job)
            else:
                leaving = len(self.asked) > 0 and held not in self.asked
                terms.resume(held, job, self.take_up_job(job, HALF_TERM), leaving)
                if not (leaving and pc.alive()):
                    return
        if 0 <= life.terms_asked <= pc.terms:
            return
        life.career = ""
        life.event("chapter")
        life.tell("late", "", pc.age)
        found = self._find_later_work()
        if found is not None:
            terms.serve(found, terms.join(found, False))

    def _open(self, career: Career) -> bool:
        return career.open_to(self.pc) and not self.pc.served_in(career.name)

    def _find_later_work(self) -> Career | None:
        life, pc = self.life, self.pc
        untried = [each for each in self.all if self._open(each)]
        asked = [each for each in self.asked if each in untried]
        while untried:
            if asked:
                career = asked.pop(0)
            else:
                options: list[Option] = [*untried, ADVENTURE]
                ways = [int(each.enlistment_ways(pc)) for each in untried]
                likely = [place for place in range(len(ways)) if ways[place] + 10 >= max(ways)]
                advised: i64 = len(untried) if self.asked else likely[life.whim(len(likely))]
                chosen = life.pick("career", options, advised)
                if not isinstance(chosen, Career):
                    return None
                career = chosen
            if self.terms.enlists(career, age_dm(pc), "age"):
                return career
            if career.book_1 and not asked:
                return None
            untried = [each for each in untried if each is not career]
        return None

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

    def careers(self) -> dict[str, Option]:
        return dict(self.terms.tables.by_name)

    def working_ages(self, careers: list[str]) -> tuple[int, int] | None:
        served = self.asked or self.all
        unlimited = self.opening is not None or any(each.never_retires for each in served)
        oldest = OLDEST_SERVING if unlimited else ADULT + (TERM_LIMIT + HELD_OVER) * TERM - 1
        return min([int(each.start_age) for each in served]), oldest

    def stop_after(self, years: i64) -> None:
        self.terms.aging.pass_years(years)

    def menus(self) -> Menus:
        awards = [award.entry for career in self.all for award in career.automatic]
        menus: Menus = {"career": [*self.all, DRAFT], "reenlist": LEAVE_STAY}
        if self.opening is not None:
            menus["career"].append(ADVENTURE)
        return menus | shared_menus(self.terms.tables.all_tables(), awards)

    def tables(self) -> list[Table[Option]]:
        tables: list[object] = [self.terms.tables.draft, *self.terms.tables.all_tables()]
        return cast(list[Table[Option]], tables)
