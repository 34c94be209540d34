"""What each answer would mean for this party or this defendant."""

from fractions import Fraction
from typing import Final

from lifepath.engine.chance import chance
from lifepath.engine.entries import Option, Table
from lifepath.engine.explanation import Attempt, Explanation
from lifepath.justice.rules import skills
from lifepath.justice.rules.court import (
    ANOTHER,
    NO_PATRON,
    NOBODY,
    UNKNOWN_STATUS,
    Plea,
    Prosecution,
)
from lifepath.justice.rules.police import Outing, law_modifiers, presence_on
from lifepath.justice.rules.setting import Setting
from lifepath.text.naming import fold
from lifepath.text.quantities import percent

PLEAS: Final = ("patron", "patron_dm", "evidence", "lawyer", "repentance")


def _reach(
    label: str, table: Table[Option], rows: list[str], modifiers: list[tuple[str, int]]
) -> list[Attempt]:
    """The throw for the first of these rows, if the table has any."""
    totals = [table.low + place for place, row in enumerate(table.rows) if row.name in rows]
    return [Attempt(label, total, sum([dm for _, dm in modifiers])) for total in totals[:1]]


def _skill(option: Option) -> list[Attempt]:
    if not isinstance(option, skills.Attempt):
        return []
    return [Attempt(option.name, option.target, option.dm, under=option.under)]


def _presence(setting: Setting, attention: int, situation: int) -> dict[str, Fraction]:
    table, chances = setting.laws.presence, dict[str, Fraction]()
    dm = sum([amount for _, amount in law_modifiers(setting, attention, situation)])
    for natural in range(2, 13):
        row = table.rows[min(max(natural + dm - table.low, 0), len(table.rows) - 1)]
        presence = presence_on(natural, row.name)
        exactly = chance(2, 6, 0, natural, False) - chance(2, 6, 0, natural + 1, False)
        chances[presence] = chances.get(presence, Fraction()) + exactly
    return chances


def on_the_street(outing: Outing, question: str, option: Option) -> Explanation:
    if question == "situation":
        met = _presence(outing.setting, outing.spec.standing.attention, int(option.name))
        stops = [odds for each, odds in met.items() if outing.outcome(each) == "stopped"]
        return Explanation(meaning=f"stopped {percent(sum(stops, Fraction()))} of the time")
    if question == "better_armed":
        modifiers = outing.reaction_modifiers(option.name == "yes")
        unsearched = ["questioned", "waved_on"]
        return Explanation("", "", _reach("no search", outing.laws.reaction, unsearched, modifiers))
    if question == "charge":
        title = outing.laws.crimes[option.name].title
        return Explanation(title.capitalize(), f"{option.meaning()} at the trial")
    return Explanation(attempts=_skill(option))


def _plea(case: Prosecution, question: str, option: Option) -> Plea:
    patron, evidence, lawyer, repentant = case.plea
    if question == "patron":
        listed = case.laws.patrons.get(fold(option.name))
        patron = NO_PATRON if option is NOBODY else listed[1] if listed else UNKNOWN_STATUS
        own = case.linked(option.name)
        if own is not None:
            patron = own
    elif question == "patron_dm":
        patron = int(option.name)
    elif question == "evidence":
        evidence = int(option.name)
    elif question == "lawyer":
        lawyer = 0 if option is NOBODY else int(option.name)
    elif question == "repentance":
        repentant = option.name == "yes"
    return Plea(patron, evidence, lawyer, repentant)


def _verdicts(case: Prosecution, plea: Plea, tampered: bool) -> list[Attempt]:
    modifiers = [*case.modifiers(case.court, plea), ("tampering", int(tampered))]
    table, then = case.laws.verdict, "if it works, " if tampered else ""
    mercy = _reach(f"{then}no harsh sentence", table, ["lenient", "exonerated"], modifiers)
    return mercy + _reach(f"{then}exonerated", table, ["exonerated"], modifiers)


def in_court(case: Prosecution, question: str, option: Option) -> Explanation:
    skill = _skill(option)
    if question == "weekly_skill":
        modifiers = case.weekly_modifiers(case.bonus + len(skill))
        label = "if it works, a trial" if skill else "a trial"
        return Explanation(attempts=skill + _reach(label, case.laws.waiting, ["trial"], modifiers))
    if question == "go_out" and option.name == "yes":
        caught = 1 - _presence(case.setting, case.attention, 0)["none"]
        return Explanation(meaning=f"arrested again {percent(caught)} of the time")
    if question == "patron" and option is NOBODY and case.court != case.summoned:
        return Explanation(meaning="condemned with no trial")
    if question == "skill_at_trial" or (question in PLEAS and option is not ANOTHER):
        verdicts = _verdicts(case, _plea(case, question, option), bool(skill))
        return Explanation(attempts=skill + verdicts)
    return Explanation()
