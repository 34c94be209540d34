"""What must hold over many seeded lives."""

import re
from functools import cache

import pytest

import lifepath
from lifepath.api.options import rulebook

SCHOOLS = [
    "Bachelor's",
    "Master's",
    "Doctorate",
    "COACC Academy",
    "Command College",
    "Flight School",
    "Medical School",
    "Merchant Academy",
    "Military Academy",
    "Naval Academy",
    "Performing Arts Academy",
    "Psionics Institute",
    "Reservist Training",
    "Sporting Academy",
    "Staff College",
    "Technical College",
]


@cache
def lives():
    eager = {"go_on": "continue", "risk": "normal", "career": ",".join(reversed(SCHOOLS))}
    asks = [
        ({}, 500),
        ({"policy": "random"}, 500),
        ({"policy": "random", "answers": {"go_on": "continue", "risk": "normal"}}, 700),
        ({"policy": "random", "answers": eager}, 100),
        ({"career": "COACC Academy,Flight School"}, 150),
        ({"career": "Bachelor's,Medical School,Master's,Doctorate"}, 150),
        ({"career": "Merchant Academy", "answers": {"risk": "daring 8"}}, 100),
        ({"career": "Sporting Academy"}, 100),
        ({"career": "Navy,Command College,Staff College"}, 150),
    ]
    books = [(rulebook("t20", **ask), count) for ask, count in asks]
    return [book.play(7, index) for book, count in books for index in range(count)]


def test_every_school_is_entered_passed_and_failed():
    seen = {
        (event.career, event.success is not False)
        for character in lives()
        for event in character.events
        if event.step == "graduation"
    }
    possible = {(school, passed) for school in SCHOOLS for passed in (True, False)}
    assert seen == possible - {("Psionics Institute", False)}


def test_owed_service_is_served_or_lawfully_cancelled():
    """Each debt is followed through the events, apart from the rules' own count."""
    debts = cancelled = 0
    for character in lives():
        service, owed, cause = None, 0, False
        for event in character.events:
            key = f"{event.step}.{event.outcome}"
            if key in ("obligation.owed", "enlistment.signed", "reenlistment.held"):
                assert not owed or service == (event.what or event.career)
                service, owed = event.what or event.career, max(owed, event.amount or 1)
                debts += 1
            elif event.step == "assignment":
                assert not owed or event.career == service
                owed, cause = max(owed - 1, 0), False
            elif event.step == "health" or key == "max_age.reached":
                cause = True
            elif event.step == "mishap" and event.dice:
                cause = event.outcome != "setback"
            elif key == "obligation.cancelled":
                assert cause and owed == event.amount
                owed, cancelled = 0, cancelled + 1
            elif event.step.startswith("muster"):
                assert not owed
        assert not owed, character.index
    assert debts > 300 and cancelled > 5


def test_the_notes_add_up_to_the_sheet():
    for character in lives():
        notes, totals = character.extra["term_notes"], 0
        for *lines, total in notes:
            parts = sum(int(xp) for line in lines for xp in re.findall(r"(\d+)xp", line))
            assert total == f"Total Experience: {parts}xp"
            totals += parts
        assert character.xp == totals + 1000 * (character.race == "Ursa")
        assert character.level == max(n for n in range(1, 21) if 500 * n * (n - 1) <= character.xp)
        studied = sum(int(n) for note in notes for n in re.findall(r"(\d) years? - ", note[1]))
        jailed = character.facts.get("prison", 0)
        assert character.age == 18 + 4 * character.terms + studied + jailed


def test_every_career_and_race_turns_up():
    assert len({career.name for character in lives() for career in character.careers}) == 20
    assert len({character.race for character in lives()}) == 9


def test_every_event_has_a_sentence_of_its_own():
    narrator = rulebook("t20").narrator
    assert all(narrator.phrases_for(e) for character in lives() for e in character.events)


def test_most_end_enlisted_few_end_on_a_mishap_and_professors_have_degrees():
    usual = lives()[:500]
    unranked = ("Barbarian", "Belter", "Noble", "Scout", "Traveller")
    ranks = [[line.rank for line in c.careers if line.name not in unranked] for c in usual]
    officers = [any(each) for each in ranks if each]
    assert len(officers) > 400 and sum(officers) < len(officers) / 2
    mishaps = ("mishap: Let go", "mishap: Hurt", "mishap: Dismissed", "mishap: Imprisoned")
    last_terms = [" ".join(c.extra["term_notes"][-1]) for c in usual]
    assert sum(any(each in term for each in mishaps) for term in last_terms) < 0.03 * len(usual)
    assert sum("convictions" in c.facts for c in usual) < 0.02 * len(usual)
    professors = [c for c in lives() if any("Professor" in line.title for line in c.careers)]
    assert professors and all("degree" in c.particulars for c in professors)


def test_nobody_is_raised_to_lead_as_a_junior():
    told = [e.text for c in lives() for e in c.events if e.step == "commission" and e.success]
    assert told and not [text for text in told if re.search("Clerk|Cadet|Midshipman", text)]


@pytest.mark.parametrize("title", ["Captain", "captain (o2)", "O2"])
def test_a_search_finds_a_title_with_or_without_its_grade(title):
    found = lifepath.roll("t20", career="Army", want=[f"rank={title}"], seed=1)
    assert "Captain (O2)" in [line.title for line in found.careers]


def test_the_sensible_player_is_no_academic_without_a_degree_nor_an_officer_turned_thief():
    for character in lives()[:500]:
        names = [line.name for line in character.careers]
        assert "Academic" not in names or "degree" in character.particulars
        before = character.careers[: names.index("Rogue")] if "Rogue" in names else []
        assert not any(line.rank for line in before)
