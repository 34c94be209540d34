"""What the oracle works out for itself and carries from step to step: when each was born."""

import re
from dataclasses import dataclass, field

from campaign.one_history.seen import DATE, PASSING_TIME, YEAR

RUNS_OF_YEARS = ("chapter", "aging")  # these lengthen the past of one who has no birth day yet
UNSEEN_EDITS = {"reason", "patrons", "drop_patrons", "enemies", "motive"}


def corrected(step, who, was, now):
    """How many days one of the referee's two corrections moved a birth day by."""
    if step.method == "amend" and "age" in step.options and step.args[0] == who:
        return (was.sheet.age - now.sheet.age) * YEAR
    set_back = step.method == "set_date" and step.after.today < step.before.today
    if set_back and now.json.get("birth_day") != was.json.get("birth_day"):
        return step.after.today - step.before.today
    return 0


def _enters_calendar(step, who, was, now):
    if step.method in PASSING_TIME and who in step.before.party and was.sheet.alive:
        return not step.refused
    if step.method == "link_crossing" and not step.refused:
        return who in (step.answers.ours.one.id, step.answers.ours.other.id)
    if now is was:
        return False
    if step.method == "amend":
        return bool(step.options.keys() - UNSEEN_EDITS)
    entries = now.known_entries[len(was.known_entries) :]
    return any(re.fullmatch(DATE, e["date"]) and e["kind"] not in RUNS_OF_YEARS for e in entries)


@dataclass(frozen=True)
class Memory:
    """By roster number: the birth day, and how many entries came before its last correction."""

    born: dict = field(default_factory=dict)
    reckoned_from: dict = field(default_factory=dict)

    def after(self, step):
        born, reckoned_from = dict(self.born), dict(self.reckoned_from)
        for who, was, now in step.carried_on:
            if who not in born:
                if _enters_calendar(step, who, was, now):
                    age = (now if step.method == "amend" else was).sheet.age
                    born[who] = step.before.today - age * YEAR
            elif days := corrected(step, who, was, now):
                born[who] += days
                reckoned_from[who] = len(now.entries)
        for who, person in step.after.people.items():
            if who not in step.before.people and "birth_day" in person.json:
                born[who], reckoned_from[who] = person.json["birth_day"], len(person.entries)
        return Memory(born, reckoned_from)
