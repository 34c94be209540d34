"""A person has one past, and every view tells it, whatever the referee does."""

import pytest

from campaign.one_history.actions import ANYONE, SYSTEMS
from campaign.one_history.machine import OneHistory, run
from campaign.one_history.twins import Tally, methods

READ_ONLY = {
    "at_large", "cases", "character", "characters", "contacts", "date", "files.get", "files.list",
    "find", "free_to_go_on", "games.get", "games.list", "groups", "hindrance", "history",
    "is_overtaken", "is_recorded", "lacks", "law_spec", "links", "location", "member", "members",
    "other_ending", "party_sheet", "place", "players", "replaced", "reprievable", "roster", "rules",
    "sector", "standing", "status", "take_up", "vault", "waiting", "world", "world_record",
    "worlds", "in_reach", "journal", "route", "standings", "unpaid", "offer_missions", "missions",
    "mission",
}  # fmt: skip
NAVY, OTHER, BO = ANYONE, ANYONE + 1, ANYONE + 2  # while the roster has just these three


@pytest.fixture
def tally():
    return Tally()


@pytest.fixture
def machine(tally):
    """For taking the machine's steps by hand. The invariants are checked after each."""
    machine = OneHistory(tally)
    machine.begin(system="underworld", seed=1, party=3)
    yield machine
    machine.teardown()


def bo(machine):
    return machine.seen.people[1]


@pytest.mark.slow
def test_no_run_of_actions_breaks_an_invariant():
    tally = run(campaigns=16, steps=16, seed=71)
    assert set(tally.states) == {
        "wanted", "arrested", "detained", "serving", "suspended", "fugitive", "banished", "closed"
    }  # fmt: skip
    assert set(tally.footings) >= {"dead", "held", "away", "wanted", "under vows", "free"}


def test_the_machine_takes_every_action_that_a_campaign_has(machine, tally, campaign):
    machine.age(BO, 1)
    machine.paperwork("crossing")
    machine.set_date(40)
    machine.secret_warrant(BO, "jury", "piracy")
    machine.clear_wanted(0, everyone=False)
    machine.arrest(BO, "bureaucracy", "forgery", 1)
    machine.hold_trial(0, 1, then="")
    machine.record(twice=True)
    machine.advance("5 weeks", auto=False)
    machine.play_week("renew")
    machine.defend(0, "no")
    machine.jailbreak(0)
    machine.recapture(0)
    machine.pardon(0)
    machine.take_vows(BO, 1)
    machine.leave_monastery(0)
    machine.commute(0, 0)
    machine.trial(NAVY, "company", "murder", 1)
    machine.pay_debt(0, None, None)
    machine.trial(OTHER, "balkanized", "disorder", 1)
    machine.undo(1, 1)
    machine.trial(BO, "jury", "arson", 1)
    machine.begin_on_a_world()
    machine.jump("religious", 1, auto=True)
    machine.overrule_the_party("pardon")
    machine.rejoin(fetch=False)
    for job in machine.PAPERWORK:
        machine.paperwork(job)
    machine.mission("case", 1, "solve")
    machine.mission("errand", 2, "drop")
    unknown = methods(campaign).keys() - tally.accepted.keys() - READ_ONLY
    assert not unknown, "drive each in one_history/actions.py, or list it as READ_ONLY"


@pytest.mark.parametrize("kind", ["", "serving"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_chapter_in_any_system_is_lived_once(tally, system, kind):
    machine = OneHistory(tally)
    machine.begin(system="t20" if system == "t20" else "classic", seed=3, party=3)
    machine.advance("200 days", auto=True)
    machine.go_on(OTHER, system, 2, kind)
    assert tally.chapters == {system: 1}
    assert machine.seen.people[3].footing == "away"
    machine.wait_for(0, by_calendar=False)
    assert machine.seen.people[3].footing == "free"
    machine.teardown()


def test_a_fugitive_who_is_jailed_elsewhere_cannot_be_recaptured(machine, tally):
    machine.trial(BO, "jury", "arson", 1)
    machine.jailbreak(0, then="second jury")
    machine.recapture(0)
    assert tally.refused == {"recapture": 1}


def test_a_pardon_does_not_tell_of_a_secret_warrant(machine):
    machine.secret_warrant(BO, "second jury", "piracy")
    machine.trial(BO, "jury", "arson", 1)
    machine.pardon(0)
    assert b"Pardoned for arson" in bo(machine).handouts["rap-sheet"]
    assert not any(b"piracy" in handout for handout in bo(machine).handouts.values())


@pytest.mark.parametrize("meanwhile", ["again", "pardon", "jailbreak"])
def test_a_result_is_refused_once_its_arrest_has_moved_on(machine, tally, meanwhile):
    machine.arrest(BO, "jury", "arson", 1)
    machine.hold_trial(0, 1, then=meanwhile)
    assert tally.refused == {"record": 1}


def test_death_in_a_chapter_closes_a_fugitives_cases(machine):
    machine.trial(BO, "jury", "arson", 1)
    machine.jailbreak(0)
    machine.go_on_with_a_case_open(0, "classic", 1, "fatal")
    assert not bo(machine).sheet.alive


def test_a_pardon_on_the_day_undoes_an_execution(machine):
    machine.trial(BO, "dictator", "arson", 1)
    machine.advance("next", auto=True)
    assert bo(machine).footing == "dead"
    machine.reprieve(0, "pardon")
    assert bo(machine).footing == "free"


def test_a_members_own_file_is_the_same_person(machine):
    for who in (NAVY, BO):
        machine.add_own_sheet(who)
    assert len(machine.seen.people) == 3
