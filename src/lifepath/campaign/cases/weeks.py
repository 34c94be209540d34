"""A week of detention, whether the clock runs it or a player plays it."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from lifepath.campaign import party, sheets
from lifepath.campaign.cases.defendant import Defendant, Happening, Report, report, seed_of
from lifepath.campaign.cases.storage import Matter, Waiting, matters, precinct
from lifepath.campaign.undo_log import Transaction, View
from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.errors import MissingError, StaleError, TableError
from lifepath.justice.data import LawResult, Spec
from lifepath.justice.load import Laws
from lifepath.tables.books import Pack
from lifepath.tables.editions import format_1_edition, ways_to_load
from lifepath.tables.loader import loader_for
from lifepath.text.naming import find

WEEKLY = ("weekly_skill", "go_out")  # an answer to one of these stands for later weeks
RENEWED = "The case or the sheet has changed since that week was begun, so it starts afresh."
PASSED = "The case no longer waits for that week, so it was put away."
ASK = "ask"  # in place of a standing answer


class Week(NamedTuple):
    spec: Spec
    seed: int
    packs: list[Pack]

    def name(self, case: int) -> str:
        """The id of its stored game."""
        return sha256(msgspec.json.encode((case, self.spec, self.seed))).hexdigest()[:24]

    def run(self) -> LawResult:
        from lifepath.justice.rulebook import LawRulebook

        return LawRulebook(self.spec, self.packs).run(self.seed)


def week_of(defendant: Defendant, matter: Matter, salt: int | None = None) -> Week:
    return _week(defendant.tx, matter, defendant.sheet, defendant.day, salt)


def _week(view: View, matter: Matter, sheet: Character | None, day: int, salt: int | None) -> Week:
    """The one that is due, under the tables that the case began with."""
    from lifepath.justice.rulebook import week_spec
    from lifepath.justice.system import SYSTEM

    before = matter.detention
    assert before is not None
    attention = precinct(view, matter.world).attention_on(day)
    spec = week_spec(before, sheet, attention=attention)
    edition = matter.edition or format_1_edition(SYSTEM.books)
    *own, today = (packs for _, packs in ways_to_load(edition, SYSTEM.books, matter.packs))
    tables = own[0] if own else today
    try:
        loader_for(tables).load(Laws)
    except TableError:  # its own tables are of a shape that the rules no longer read
        tables = today
    if salt is None and matter.week_seed is not None:
        return Week(spec, matter.week_seed, tables)
    return Week(spec, seed_of(matter.seed, salt, before.weeks), tables)


def is_quiet(matter: Matter, result: LawResult) -> bool:
    after = result.cases[0].detention
    return after is not None and after.released == matter.released


def tell_quiet(defendant: Defendant, matter: Matter, events: Sequence[Event]) -> None:
    throws = sum(each.step == "detention" and bool(each.thrown) for each in events)
    text = f"{throws:,} weekly throw{'s' * (throws != 1)} on {matter.place} brought no trial."
    defendant.tell(f"{matter.name}: {text}", events)


def follow(defendant: Defendant, matter: Matter, result: LawResult) -> None:
    """Put a week on record. A quiet one is not told."""
    (case,) = result.cases
    if not is_quiet(matter, result):
        held = any(each.confines for each in defendant.cases if each is not matter)
        text = " ".join([result.summary, *result.notes])
        if case.detention and case.detention.released and held and defendant.sheet:
            text = f"{matter.name} was bailed for {matter.title}, but is held on another case."
        defendant.tell(text, result.events)
        matter.since = defendant.day
    defendant.suffer(result, 0)
    defendant.hear(matter, case)
    if case.detention is None:
        defendant.tell_plight(matter)
        defendant.settle()


# Waiting for a player


def due(view: View) -> list[Matter]:
    """The cases at whose week the clock has stopped."""
    return matters(view, "open = 1 AND json_extract(data, '$.due') = ?", view.today)


def waiting(view: View) -> list[Waiting]:
    found, players = [], {member.id for member in party.members(view)}
    for matter in due(view):
        if matter.detention and matter.member in players:
            week = f"week {matter.detention.weeks + 1:,} of the case"
            text = f"{matter.name} has {week} on {matter.place} for {matter.title} to play."
            found.append(Waiting(matter.id, matter.member, text))
    return found


def to_play(view: View, case: int | None) -> tuple[Waiting, Week]:
    """The first week that waits, or that of one case."""
    for each in waiting(view):
        if case in (None, each.case):
            (matter,) = matters(view, "id = ?", each.case)
            return each, _week(view, matter, sheets.present(view, each.member), view.today, None)
    raise MissingError("The clock is not waiting for that.", "case")


def record(tx: Transaction, result: LawResult) -> Report:
    """A week that was played. It must be the one that is due, on the sheet as it now stands."""
    told: list[Happening] = []
    played = msgspec.json.encode((result.record.spec, result.seed))
    for number in [each.member for each in due(tx)]:
        defendant = Defendant(tx, number, told)
        for matter in defendant.cases:
            if matter.due != tx.today or not matter.detention:
                continue
            if msgspec.json.encode(week_of(defendant, matter)[:2]) != played:
                continue
            if is_quiet(matter, result):
                tell_quiet(defendant, matter, result.events)
            follow(defendant, matter, result)
            given = {each.name: str(each.value) for each in result.record.inputs}
            kept = {q: given[q] for q in WEEKLY if q in given and q not in matter.asking}
            if kept and matter.detention:
                stand(defendant, matter, kept)
            defendant.save()
            return report(tx, told)
    raise StaleError(
        "The case or the sheet has changed since that week was begun, so it was not recorded. "
        "Take it up again, or advance the clock."
    )


def stand(defendant: Defendant, matter: Matter, answers: Mapping[str, str]) -> None:
    """Set a case's standing answers. "ask" takes one away, and has it asked every time."""
    from lifepath.justice.rulebook import LawRulebook

    assert matter.detention is not None
    week = week_of(defendant, matter)
    questions = {name: name for name in LawRulebook(week.spec, week.packs).generator.menus()}

    def named(given: Mapping[str, str]) -> dict[str, str]:
        return {find(q, questions, "question", "answers"): said for q, said in given.items()}

    given = named(answers)
    asking = dict.fromkeys(matter.asking, ASK) | named(matter.detention.answers) | given
    matter.asking = [question for question, said in asking.items() if said.casefold() == ASK]
    standing = {q: said for q, said in asking.items() if q not in matter.asking}
    LawRulebook(replace(week.spec, answers=standing), week.packs)  # refuses an unknown answer
    matter.detention = replace(matter.detention, answers=standing)
    listed = ", ".join(f"{question}={said}" for question, said in given.items())
    defendant.tell(f"{matter.name}'s answer from now on, until it is changed: {listed}.")
