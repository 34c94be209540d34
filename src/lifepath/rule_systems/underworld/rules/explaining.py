"""What the options of a year-by-year career mean for the character in hand."""

from lifepath.engine.entries import Option, Table
from lifepath.engine.explanation import Attempt, Explanation
from lifepath.engine.plugs import Question
from lifepath.engine.traveller import Traveller
from lifepath.rule_systems.common.rules.explaining import table_results, years_ahead
from lifepath.rule_systems.underworld.rules.career import Assignment, YearlyCareer
from lifepath.rule_systems.underworld.rules.court import FEE, FEES, Court
from lifepath.rule_systems.underworld.rules.years import Years


def explain_service(pc: Traveller, career: YearlyCareer, dm: int = 0) -> Explanation:
    """`dm` is the system's own modifier to enlistment."""
    return Explanation("", career.hint, [career.enlistment.ahead(pc, "enlist", dm)])


def explain_years(years: Years, question: Question, option: Option) -> Explanation | None:
    """None where the question is not one of `Years`, or its words say all."""
    name, pc, assignment = question.name, years.pc, years.assignment
    if name == "legal_fees":
        return _defence(years.court, FEES.index(option), int(question.about))
    if name == "corruption" and isinstance(option, Table):
        return Explanation("", table_results(pc, option, years.specials.corruption_dm))
    if name == "change" and assignment is not None:
        if option.name == "stay":
            teaches = f"it teaches {table_results(pc, assignment.tables[0])}"
            learn = Attempt("learn a skill", assignment.skill)
            return Explanation("", teaches, [_unhurt(years, assignment), learn])
        posts = _serving(years, pc.careers[-1].name)
        return None if posts is None else Explanation("", _postings(posts))
    career = _serving(years, question.about) if name == "reenlist" else None
    if career is None:
        return None
    if option.name == "leave":
        return Explanation("", "muster out now, with no throw")
    attempts = [Attempt("be kept on", career.reenlistment)]
    if assignment is not None:
        attempts.append(_unhurt(years, assignment))
    post = "a new assignment" if assignment is None else assignment.name
    return Explanation("", f"{years_ahead(years.aging)}, starting in {post}", attempts)


def _serving(years: Years, name: str) -> YearlyCareer | None:
    return next((each for each in years.tables.careers if each.name == name), None)


def _postings(career: YearlyCareer) -> str:
    names = {row.name: None for row in career.assignments.rows}
    return f"throw for one of {', '.join(names)}"


def _unhurt(years: Years, assignment: Assignment) -> Attempt:
    return Attempt("a year unhurt", assignment.survival, years.survival_dm())


def _defence(court: Court, steps: int, dm: int) -> Explanation:
    title, total = f"Cr{steps * FEE:,}", dm + steps
    if court.rigged:
        likely = court.tables.trial.rows[
            max(min(7 + total, court.jailed_at) - court.tables.trial.low, 0)
        ]
        return Explanation(
            title, f"+{steps}; jail is certain, and a throw of 7 gives {likely.name}"
        )
    attempts = [
        Attempt("stay out of jail", court.jailed_at + 1, total),
        Attempt("be acquitted", court.acquitted_at, total),
    ]
    return Explanation(title, f"+{steps} at the trial", attempts)
