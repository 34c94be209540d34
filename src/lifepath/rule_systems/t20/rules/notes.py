"""The notes that a player keeps at the end of each term or course."""

from typing import final

from mypy_extensions import i64, mypyc_attr

from lifepath.rule_systems.t20.rules.career import Assignment, Award, Mishap
from lifepath.text.quantities import counted


def _worth(text: str, xp: i64) -> str:
    return f"{text} ({xp}xp)" if xp else text


@final
@mypyc_attr(acyclic=True)
class TermNote:
    def __init__(self, number: i64, career: str, assignment: Assignment) -> None:
        self.number = number
        self.career = career
        self.assignment = assignment
        self.mishap: Mishap | None = None
        self.award: Award | None = None
        self.commission = ""
        self.promotion = ""
        self.trained = False
        self.wounded = False
        self.purple_heart = False
        self.training_xp: i64 = 0
        self.survival_xp: i64 = 0
        self.wound_xp: i64 = 0
        self.commission_xp: i64 = 0
        self.promotion_xp: i64 = 0
        self.award_xp: i64 = 0
        self.bonus_xp: i64 = 0
        self.cash: i64 = 0

    def total(self) -> i64:
        service = self.training_xp + self.survival_xp + self.wound_xp
        return service + self.commission_xp + self.promotion_xp + self.award_xp + self.bonus_xp

    def lines(self) -> list[str]:
        lines = [f"Term {self.number} - {self.career}"]
        if self.trained:
            lines.append(_worth("Basic training", self.training_xp))
        result = "survived" if self.mishap is None else f"mishap: {self.mishap.name}"
        lines.append(_worth(f"{self.assignment.name} - {result}", self.survival_xp))
        if self.wounded:
            wound = "Wounded, and awarded the Purple Heart" if self.purple_heart else "Injured"
            lines.append(_worth(wound, self.wound_xp))
        if self.commission:
            lines.append(_worth(f"Commissioned as {self.commission}", self.commission_xp))
        if self.promotion:
            lines.append(_worth(f"Promoted to {self.promotion}", self.promotion_xp))
        if self.award is not None:
            lines.append(_worth(f"Awarded the {self.award.name}", self.award_xp))
        if self.bonus_xp:
            lines.append(f"Earned {self.bonus_xp}xp bonus")
        if self.cash:
            lines.append(f"Earned Cr{int(self.cash):,} bonus")
        lines.append(f"Total Experience: {self.total()}xp")
        return lines


@final
@mypyc_attr(acyclic=True)
class StudyNote:
    def __init__(self, school: str, result: str, years: i64) -> None:
        self.school = school
        self.result = result
        self.years = years
        self.subject = ""
        self.honors = False
        self.corps = ""
        self.course_xp: i64 = 0
        self.honors_xp: i64 = 0
        self.corps_xp: i64 = 0

    def total(self) -> i64:
        return self.course_xp + self.honors_xp + self.corps_xp

    def lines(self) -> list[str]:
        time = counted(self.years, "year")
        course = f"{self.subject}, {time}" if self.subject else time
        lines = [f"Study - {self.school}", _worth(f"{course} - {self.result}", self.course_xp)]
        if self.honors:
            lines.append(_worth("Earned honors", self.honors_xp))
        if self.corps:
            lines.append(_worth(f"Commissioned through {self.corps} OTC", self.corps_xp))
        lines.append(f"Total Experience: {self.total()}xp")
        return lines
