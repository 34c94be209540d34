"""Mustering out, which comes each time that a career is left."""

from mypy_extensions import i64

from lifepath.engine.entries import NOTHING, STAT, UNIQUE, Entry
from lifepath.engine.traveller import Service
from lifepath.rule_systems.t20.rules.career import SEVERAL
from lifepath.rule_systems.t20.rules.person import Person, Post


def muster_out(person: Person, post: Post, service: Service) -> None:
    """One who returns to a career draws only on the terms and rank gained since."""
    life, pc, payout = person.life, person.pc, post.career.payout
    if post.forfeited:
        pc.pension -= post.pension
        post.pension = 0
        life.event("muster_benefit")
        life.tell("forfeited")
        return
    _grant_pension(person, post, service)
    rolls = post.rolls_due()
    post.paid_terms = 0
    post.rank_rolls_taken = post.rank_rolls()
    for turn in range(rolls):
        may_take_cash = pc.cash_rolls < payout.most_cash_rolls
        if may_take_cash and life.choose("muster", payout.both, turn & 1) == 0:
            pc.cash_rolls += 1
            life.dm("pension", post.cash_dm())
            credits = life.roll_on("muster_cash", payout.cash).amount
            pc.earn(credits)
            life.tell("cash" if credits else "nothing", "", credits)
        else:
            life.dm("rank", post.benefit_dm())
            _receive(person, life.roll_on("muster_benefit", payout.benefits))


def _grant_pension(person: Person, post: Post, service: Service) -> None:
    payout = post.career.payout
    if not payout.pension_a_term or post.terms < payout.pension_terms:
        return
    pension: i64 = post.terms * payout.pension_a_term
    person.pc.pension += pension - post.pension
    post.pension = pension
    if service.ended == "left" or service.ended == "discharged":
        service.ended = "retired"
    person.life.event("pension")
    person.life.tell("granted", "", pension)


def _receive(person: Person, entry: Entry) -> None:
    life, pc = person.life, person.pc
    if entry.kind == STAT:
        person.shift(entry.slot, entry.amount)
    elif entry.kind == NOTHING:
        life.tell("nothing")
    elif entry.kind == SEVERAL:
        life.tell("several", entry.subject)
        count = life.roll("how_many", entry.amount)
        for _ in range(count):
            pc.benefits.append(entry.members[0])
        life.tell("count", entry.subject, count)
    elif entry.kind == UNIQUE and pc.owns(entry.name):
        life.tell("repeat", entry.name)
    else:
        pc.benefits.append(entry)
        life.tell("benefit", entry.name)
