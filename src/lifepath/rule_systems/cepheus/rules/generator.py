"""A Cepheus life: youth, and then as many careers as fit into its terms."""

from typing import Final, cast, final

from lifepath.engine.data.character import Character
from lifepath.engine.entries import LEAVE_STAY, NO_YES, Entry, Option, Table
from lifepath.engine.explanation import Explanation
from lifepath.engine.generator import Generator, Menus
from lifepath.engine.plugs import Question
from lifepath.engine.traveller import TERM
from lifepath.limits import OLDEST_SERVING
from lifepath.rule_systems.cepheus.rules.explaining import explain
from lifepath.rule_systems.cepheus.rules.health import POINTS, SPREADS, WAYS_HURT
from lifepath.rule_systems.cepheus.rules.seeking import FINISH_OR_GO_ON, Seeking
from lifepath.rule_systems.cepheus.rules.tables import HUMAN, PHYSICAL, SCORES
from lifepath.rule_systems.cepheus.rules.terms import HALF_TERM
from lifepath.rule_systems.cepheus.rules.youth import THROWN, Youth
from lifepath.rule_systems.common.rules.menus import shared_menus
from lifepath.rule_systems.common.rules.muster import ANOTHER_WEAPON

HELD_OVER: Final = 2  # terms past the limit that are worth a search; each takes a 12


@final
class Cepheus(Generator):
    def __init__(self, youth: Youth, seeking: Seeking) -> None:
        super().__init__(youth.life)
        self.youth: Final = youth
        self.seeking: Final = seeking
        self.book = seeking.tables

    def live(self) -> None:
        self.youth.grow_up()
        self.seeking.terms.reset()
        self.seeking.work()

    def refusal(self) -> str:
        limit = self.seeking.terms.limit
        if self.pc.terms >= limit and self.pc.job() is None:
            return f"nobody begins a career after {limit} terms, unless max_terms allows it"
        return ""

    def go_on(self, past: Character) -> None:
        """The job in hand, if there is one, and further careers unless it is to be kept."""
        pc, seeking = self.pc, self.seeking
        terms, job = seeking.terms, pc.job()
        terms.reset()
        species = self.book.species.get(pc.race) or self.book.species[HUMAN]
        terms.learning.species = terms.health.species = species
        held = None if job is None else self.book.by_name.get(job.name)
        if job is not None and held is not None:
            leaving = len(seeking.asked) > 0 and held not in seeking.asked
            terms.resume(held, job, self.take_up_job(job, HALF_TERM), leaving)
            self.life.career = ""
            if not (pc.alive() and leaving):
                return
        elif job is not None:
            self.end_job(job)
        seeking.work()

    def explain(self, question: Question, option: Option) -> Explanation | None:
        return explain(self.youth, self.seeking, question, option)

    def careers(self) -> dict[str, Option]:
        return dict(self.book.by_name)

    def working_ages(self, careers: list[str]) -> tuple[int, int] | None:
        adult = int(self.youth.species.maturity)
        last = adult + (int(self.seeking.terms.limit) + HELD_OVER) * TERM - 1
        return adult, min(last, OLDEST_SERVING)

    def menus(self) -> Menus:
        book, youth = self.book, self.youth
        tables: list[Table[Entry]] = []
        further = youth.home + youth.education + youth.species.skills
        incidents = [book.mishaps]
        basics: dict[str, Option] = {}
        for career in book.careers:
            tables += career.educated_tables + career.payout.both
            further += [award.entry for award in career.automatic]
            incidents += career.incidents()
            basics.update({each.name: each for each in career.basics})
        further += [each for table in incidents for row in table.rows for each in row.entries()]
        shared = shared_menus(tables, further)
        del shared["attendant"]
        own: Menus = {
            "assign": THROWN,
            "homeworld_skill": [*youth.home],
            "education_skill": [*youth.education],
            "career": [*book.careers],
            "refused": self.seeking.fallbacks,
            "basic_training": list(basics.values()),
            "anagathics": NO_YES,
            "commission": NO_YES,
            "promotion": NO_YES,
            "injury": WAYS_HURT,
            "harm": [*PHYSICAL],
            "spread": SPREADS,
            "medical_care": POINTS[:19],
            "decline": [*SCORES],
            "reenlist": LEAVE_STAY,
            "next_career": FINISH_OR_GO_ON,
            "repeat_weapon": [*dict.fromkeys(book.weapon_skills.values()), ANOTHER_WEAPON],
        }
        return shared | own

    def tables(self) -> list[Table[Option]]:
        book = self.book
        tables: list[object] = [book.draft, book.mishaps, book.injuries, book.aging]
        for career in book.careers:
            tables += [*career.educated_tables, *career.payout.both, *career.incidents()]
            tables.append(career.bills)
        return cast(list[Table[Option]], list(dict.fromkeys(tables)))
