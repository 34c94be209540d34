"""A change costs the same however many came before, in a new file or one of format 1."""

import random
import sqlite3
from contextlib import closing

import pytest

from lifepath.api.rolling import roll
from lifepath.engine.data.character import Amendment
from lifepath.errors import LifepathError
from released import EXPECTED, past, plain, restore

LINES = [f"Week {n:04}: " + "seen at the starport, asking about a berth. " * 2 for n in range(400)]


def whole(lines):
    return lambda campaign, n: campaign.note(1, lines(n), replace=True)


NOTES = {
    "appended": lambda campaign, n: campaign.note(1, LINES[n]),
    "sent whole": whole(lambda n: "\n".join(LINES[: n + 1])),
    "newest first": whole(lambda n: "\n".join(LINES[n::-1])),
    "in one line": whole(lambda n: "".join(LINES[: n + 1])),
    "at both ends": whole(lambda n: "\n".join([f"Seen {n} times.", *LINES[: n + 1], "The end."])),
    "all alike": whole(lambda n: "\n".join([f"Seen {n} times.", *[LINES[0]] * n])),
}
AMENDMENTS = {
    "by the referee": lambda campaign, n: campaign.amend(1, cash="+1"),
    "by the law": lambda campaign, n: campaign.pay_debt(1, amount=1),
    "by the clock": lambda campaign, n: campaign.advance("1y"),
}


@pytest.fixture
def work(monkeypatch):
    """SQLite's steps, and the characters of text that it gave."""
    connect, done = sqlite3.connect, {"steps": 0, "read": 0}

    def step():
        done["steps"] += 1

    def text(data):
        done["read"] += len(data)
        return data.decode()

    def counted(*args, **options):
        db = connect(*args, **options)
        db.execute("PRAGMA synchronous = OFF")
        db.set_progress_handler(step, 1)
        db.text_factory = text
        return db

    monkeypatch.setattr(sqlite3, "connect", counted)
    return done


def first_and_last(campaign, act, work, each):
    """What the first quarter of the changes cost, and the last."""
    totals = []
    for quarter in range(5):
        totals.append({**work, "file": campaign.path.stat().st_size})
        for n in range(each * quarter, each * min(quarter + 1, 4)):
            act(campaign, n)
    return [{cost: totals[n + 1][cost] - totals[n][cost] for cost in totals[0]} for n in (0, 3)]


@pytest.mark.parametrize("how", NOTES)
def test_a_late_note_costs_about_what_an_early_one_did(table, campaign, work, how):
    table.type("Bo 777777")
    first, last = first_and_last(campaign, NOTES[how], work, 75)
    assert last["file"] < 1.5 * first["file"]
    assert last["steps"] < 2 * first["steps"]  # each reads the notes, 500 characters to a row
    assert last["read"] < 75 * 1.1 * len(campaign.character(1).notes)


@pytest.mark.parametrize("how", AMENDMENTS)
def test_a_late_amendment_costs_what_an_early_one_did(table, campaign, work, monkeypatch, how):
    table.type("Bo 777777 Cr1,000 Owes Cr1,000")
    if how == "by the clock":
        monkeypatch.setattr(
            "lifepath.campaign.cases.defendant.grown_older",
            lambda sheet, *_: (sheet, Amendment(date="", kind="", text="")),
        )
        table.trial("B564746-7", [1], "murder", 2, 60)
    # `amend` ends by reading the whole character, to return it.
    with monkeypatch.context() as patch:
        patch.setattr("lifepath.campaign.sheets.whole", lambda *_: None)
        first, last = first_and_last(campaign, AMENDMENTS[how], work, 12)
    assert len(campaign.character(1).amendments) >= 48
    assert all(last[cost] < 1.2 * first[cost] for cost in ("steps", "read"))
    assert last["file"] <= first["file"] + 4 * 4096  # it grows by whole pages


def test_any_edit_of_the_notes_is_kept_found_undone_and_redone(table, campaign):
    chance, words, versions = random.Random(1), [], [""]
    table.type("Bo 777777")
    for edit in range(60):
        start = chance.randint(0, len(words))
        cut = slice(start, start + chance.choice([0, 0, 1, 90]))
        gone = words[cut]
        words[cut] = [
            f"<É{edit}.{n}>" + chance.choice(["", " ", "\n", "\n\n"])
            for n in range(chance.choice([1, 2, 150]))
        ]
        versions.append("".join(words).strip())
        campaign.note(1, versions[-1], replace=True)
        assert campaign.character(1).notes == versions[-1]
        assert not any(campaign.roster(word).total for word in gone[:5])
        kept = versions[-1].replace("É", "e").split()
        for n in range(0, len(kept), 19):
            assert campaign.roster(" ".join(["bo", *kept[n : n + 19]])).total == 1
    for turn, expected in ((campaign.undo, versions[-2::-1]), (campaign.redo, versions[1:])):
        for version in expected:
            turn()
            assert campaign.character(1).notes == version


def test_a_character_brings_its_notes_and_amendments_and_they_are_its_own(campaign):
    campaign.add(roll(seed=1))
    campaign.note(1, "Limps.")
    character = campaign.amend(1, cash="+1")
    campaign.add(character)
    campaign.note(1, "Sings.")
    campaign.amend(1, cash="+1")
    campaign.rename(2, character.name + " II")
    campaign.undo()
    assert (character.notes, len(character.amendments)) == ("Limps.", 1)
    assert campaign.character(2) == character
    assert [campaign.roster(word).total for word in ("limps", "sings")] == [2, 1]


def format_of(campaign):
    with closing(sqlite3.connect(campaign.path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def noted(campaign):
    """A member with notes, and a word that is only there."""
    for member in campaign.roster(limit=None).members:
        character = campaign.character(member.id)
        if character.notes:
            return member.id, max(character.notes.split(), key=len)
    raise AssertionError


def test_format_1_is_read_without_being_written(monkeypatch):
    campaign = restore()
    before = campaign.path.read_bytes()
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **how: connect(f"{path.as_uri()}?mode=ro", uri=True, **how)
    )
    number, word = noted(campaign)
    assert number in [member.id for member in campaign.roster(word).members]
    assert plain(list(campaign.characters())) == [*EXPECTED["campaign"]["characters"].values()]
    with pytest.raises(LifepathError, match="read-only"):
        campaign.note(number, "Limps.")
    assert campaign.path.read_bytes() == before


def test_format_1_is_upgraded_only_with_a_write_that_succeeds():
    campaign = restore()
    before = campaign.path.read_bytes()
    with pytest.raises(LifepathError, match="Nobody"):
        campaign.note("Zzyzx", "Limps.")
    assert (campaign.path.read_bytes(), format_of(campaign)) == (before, 1)
    campaign.games.create("life", b"{}")
    assert format_of(campaign) == 2


def test_undo_and_redo_pass_through_the_upgrade():
    campaign, was = restore(), past(EXPECTED["campaign"])
    number, word = noted(campaign)

    def seen():
        members = campaign.roster(limit=None).members
        found = [campaign.roster(each).members for each in (word, "zzyzx")]
        characters = {str(each.id): campaign.character(each.id) for each in members}
        return past({"characters": characters, "status": campaign.status(), "found": found})

    states = [seen()]
    acts = [lambda: campaign.note(number, "Zzyzx."), lambda: campaign.advance("2y")]
    acts += [lambda key=key: campaign.amend(key, cash="+1") for key in was["characters"]]
    acts += [lambda: campaign.note(number, "Gone.", replace=True)]
    for act in acts:
        act()
        states.append(seen())
    old = was["characters"][str(number)]
    assert states[1]["characters"][str(number)] == old | {"notes": old["notes"] + "\nZzyzx."}
    assert states[1]["found"][0] == states[0]["found"][0] and len(states[1]["found"][1]) == 1
    assert states[-1]["found"][1] == []
    assert number not in [member["id"] for member in states[-1]["found"][0]]
    for key, old in was["characters"].items():
        new, earlier = states[-1]["characters"][key], old.get("amendments", [])
        assert new["amendments"][: len(earlier)] == earlier
        assert new["amendments"][-1]["changes"][0]["field"] == "cash"
        assert [new.get(part) for part in ("events", "record")] == [
            old.get(part) for part in ("events", "record")
        ]

    for state in states[-2::-1]:
        campaign.undo()
        assert seen() == state
    for older in was["undos"]:
        campaign.undo()
        states.insert(0, seen())
        assert all(states[0][part] == older[part] for part in ("status", "characters"))
    for state in states[1:]:
        campaign.redo()
        assert seen() == state
