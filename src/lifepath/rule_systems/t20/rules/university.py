"""What is particular to university: fields of study, degrees, and the Officer Training Corps."""

from typing import Final, final

from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.rule_systems.t20.rules.career import OFFICER
from lifepath.rule_systems.t20.rules.notes import StudyNote
from lifepath.rule_systems.t20.rules.path import Path
from lifepath.rule_systems.t20.rules.person import Person
from lifepath.rule_systems.t20.rules.school import BACHELOR, DOCTOR, MASTER, Corps, Field

NO_CORPS: Final = Option("none", "study with no service owed")
YOUNG_CADET: Final = 26


@final
class University:
    def __init__(self, person: Person, path: Path, academic_masters: bool) -> None:
        self.person: Final = person
        self.life: Final = person.life
        self.pc: Final = person.pc
        self.tables = person.tables
        self.path: Final = path
        self.academic_masters = academic_masters
        self.every_corps: list[Option] = [*person.tables.corps, NO_CORPS]
        self.read: list[Field] = []  # every Bachelor's held
        self.bachelors: list[Field] = []  # those with no Master's yet
        self.masters: list[Field] = []  # those with no Doctorate yet

    def reset(self) -> None:
        if self.read:
            self.read.clear()
            self.bachelors.clear()
            self.masters.clear()

    def out_of_turn(self) -> i64:
        """The degree courses for which the character has no field, as bits."""
        tables = self.tables
        courses: i64 = 0
        if len(self.read) == len(tables.fields):
            courses |= tables.bachelors
        if not (self.bachelors or self._any_masters()):
            courses |= tables.masters
        if not self.masters:
            courses |= tables.doctorates
        return courses

    def _any_masters(self) -> bool:
        """The optional rule: for an Academic, one Bachelor's serves for every Master's."""
        if self.academic_masters and self.read:
            for post in self.person.posts:
                if post.terms and post.career.name == "Academic":
                    return True
        return False

    def declare(self, degree: i64) -> Field:
        life, fields = self.life, self.tables.fields
        if degree == DOCTOR:
            fields = list(dict.fromkeys(self.masters))
        elif degree == MASTER and not self._any_masters():
            fields = self.bachelors.copy()
        elif degree == BACHELOR and self.read:
            fields = [field for field in fields if field not in self.read]
        field = life.pick("field", fields, life.whim(len(fields)))
        life.event("field")
        life.tell("declared", field.name)
        return field

    def confer(self, degree: i64, field: Field, honors: bool) -> str:
        """Award a degree, and give its title."""
        life, subject = self.life, field.name
        if degree == BACHELOR:
            self.read.append(field)
            self.bachelors.append(field)
        else:
            subject = life.pick("title", field.titles, life.whim(len(field.titles))).name
            if degree == DOCTOR:
                self.masters.remove(field)
            else:
                self.masters.append(field)
                if field in self.bachelors:
                    self.bachelors.remove(field)
        title = f"{field.letters[degree - 1]} {subject}"
        self.pc.note("degree", title + " (honors)" if honors else title)
        life.event("degree")
        life.tell("honors" if honors else "conferred", title)
        self.person.graduate = True
        if honors:
            self.person.honors_commission = True
        return title

    def enrol(self) -> Corps | None:
        """The one application to OTC that a Bachelor's course allows."""
        chosen = self._choose_corps()
        if not isinstance(chosen, Corps):
            return None
        accepted = self.person.check("otc", chosen.check)
        self.life.tell("accepted" if accepted else "refused", chosen.name)
        return chosen if accepted else None

    def _choose_corps(self) -> Option:
        life, path, options = self.life, self.path, self.every_corps
        for post in self.person.posts:
            if post.barred or post.grade > OFFICER:  # nobody is commissioned twice
                options = [each for each in options if each.name != post.career.name]
        advised: i64 = len(options) - 1
        if path.otc and advised:
            asked = path.first_of([each.career for each in options if isinstance(each, Corps)])
            if asked >= 0:
                return options[asked]
            return life.pick("otc", options[:-1], life.whim(advised))
        if advised and not path.steps and self.pc.age <= YOUNG_CADET and life.whim(4) == 0:
            advised = life.whim(advised)
        return life.pick("otc", options, advised)

    def leave_corps(self, corps: Corps, passed: bool, note: StudyNote) -> None:
        """A graduate is commissioned. The next term is owed either way."""
        life, person = self.life, self.person
        post = person.post(corps.career)
        post.owe(self.tables.otc_terms)
        person.bound = post
        life.event("otc")
        life.tell("commissioned" if passed else "enlisted", corps.name)
        if passed:
            post.grade = max(post.grade, corps.grade)
            post.trained = True
            note.corps = corps.name
            note.corps_xp = self.tables.otc_xp
        life.event("obligation")
        life.tell("owed", corps.name, post.owed)
