"""No later release rewrites or locks the past of a stored game."""

import io
import json
from copy import copy

import pytest

import lifepath
from lifepath.api.games import LIFE, StoredGame
from lifepath.games.life import LifeInPlay
from lifepath.games.saved import Filing
from lifepath.rule_systems import SYSTEMS
from other_release import OtherRelease
from released import EXPECTED, past, plain, restore

CAREERS, TERMS = "rule_systems/classic/careers.toml", "rule_systems/common/rules/terms.py"
PAGE = """
import sys
from starlette.testclient import TestClient
from lifepath import Campaign
from lifepath.web.app import create_app
print(TestClient(create_app(Campaign()), "http://127.0.0.1").get(sys.argv[1]).text)
"""


@pytest.fixture
def later(tmp_path):
    return OtherRelease(tmp_path)


def stored_life(finished=False):
    """A soldier who has learnt something, under the name "ada"."""
    life = lifepath.play(seed=3, career="Army", name="Ada")
    while not life.finished and (finished or life.character().terms < 2):
        life.answer(life.question.suggested)
    StoredGame.begin(lifepath.Campaign().games, life, "ada")
    return life


def finished_in(later, name):
    run = later("play", "--resume", name, "--format", "json", typed="finish\n")
    assert run.returncode == 0, run.stderr
    return json.loads(run.stdout)


@pytest.mark.parametrize("finished", [False, True])
def test_a_changed_cell_leaves_the_past_as_it_was(later, finished):
    life = stored_life(finished)
    assert "Rifle" in life.character().skills
    later.edit(CAREERS, '"Rifle-1"', '"Shotgun-1"')
    assert "Shotgun" in later("roll", "--seed", 3, "--index", 0, "--career", "Army").stdout
    if not finished:
        life.finish()
    assert finished_in(later, "ada") == plain(life.character())


def test_a_changed_target_locks_no_life(later):
    life = stored_life()
    later.edit(CAREERS, "survival = { target = 5", "survival = { target = 15")
    life.finish()
    assert finished_in(later, "ada") == plain(life.character())


def test_changed_words_leave_the_story_as_it_was_told(later):
    told = [event.text for event in stored_life().story() if event.text]
    later.edit("engine/phrases.py", "text = deck.", 'text = "So: " + deck.')
    story = [event["text"] for event in finished_in(later, "ada")["events"]]
    assert story[: len(told)] == told and story[-1].startswith("So: ")


def test_under_a_changed_rule_the_story_and_sheet_still_open(later):
    life = stored_life()
    later.edit(TERMS, "            return 2\n", "            return 3\n")
    run = later("play", "--resume", "ada", "--format", "json", typed="finish\n")
    assert (run.returncode, json.loads(run.stdout)) == (2, plain(life.character()))
    assert "rules have changed" in run.stderr and life.story()[7].text in run.stderr
    page = later.python("-c", PAGE, "/play/ada").stdout
    assert "rules have changed" in page and "Rifle-" in page
    download = later.python("-c", PAGE, "/play/ada/download?format=json").stdout
    assert json.loads(download) == plain(life.character())
    assert StoredGame.get(lifepath.Campaign().games, LIFE, "ada").life().question == life.question


def test_a_halted_life_goes_on_from_its_last_whole_term(later):
    life = stored_life()
    later.edit(TERMS, "            return 2\n", "            return 3\n")
    advice = later("play", "--resume", "ada").stderr
    assert "last whole term, at age 22" in advice
    run = later("roll", "--from", advice.split('"')[-2], "--seed", 1, "--format", "json")
    (after,) = lifepath.loads(run.stdout.encode())
    assert (after.name, [line.name for line in after.careers]) == ("Ada", ["Army"])
    assert after.age >= 26 and after.events == life.story()[: len(after.events)]
    posted = PAGE.replace(".get(sys.argv[1])", ".post(sys.argv[1])")
    run = later.python("-c", posted, "/play/ada/go-on")
    assert not run.returncode, run.stderr[-900:]
    page = run.stdout
    assert "Went on serving in the Army" in page and "rules have changed" not in page


def test_a_changed_duty_table_alters_no_serving_life(later):
    life = lifepath.play(
        seed=3, career="Merchant", answers={"career": "Merchant"}, age=19, name="Ada"
    )
    life.finish()
    assert life.character().careers[0].name == "Merchant" and life.character().cash
    StoredGame.begin(lifepath.Campaign().games, life, "ada")
    lifepath.save(life.character(), later.folder / "serving.json")
    lifepath.save(lifepath.roll(seed=3), later.folder / "retired.json")
    duty = later.package / "rule_systems/duty/tables.toml"
    duty.write_text(duty.read_text("utf-8").replace("savings = ", "savings = 2"), "utf-8")
    assert finished_in(later, "ada") == plain(life.character())
    assert "made under other rules" in later("verify", "serving.json").stdout
    assert "rules" not in later("verify", "retired.json").stdout


def test_a_game_of_format_1_keeps_its_past_under_changed_tables(later):
    restore()
    later.edit(CAREERS, "survival = { target = ", "survival = { target = 1")
    ending = finished_in(later, "classic-navy")
    del ending["events"]
    assert past(ending) == past(EXPECTED["lives"]["classic-navy"]["ending"])


def stored_case():
    campaign = lifepath.Campaign()
    spec, seen = campaign.law_spec("trial", "Harrow B564746-7", crime="arson")
    case = lifepath.law.LawGame(spec, seed=1)
    case.filing = Filing(who=[], seen=seen)
    case.finish()
    StoredGame.begin(campaign.games, case, "fire")
    return case.result()


def test_a_verdict_stands_after_its_crime_is_renamed(later):
    result = stored_case()
    later.edit("justice/courts.toml", "arson", "fire-raising")
    run = later("law", "resume", "fire", "--format", "json")
    assert json.loads(run.stdout) == plain(result)
    assert lifepath.Campaign().cases(closed=True)[0].verdict == result.cases[0].verdict


def test_a_verdict_stands_under_a_changed_rule(later):
    result = stored_case()
    later.edit(
        "engine/life.py", "        throw.dm = self._dm\n", "        throw.dm = self._dm + 9\n"
    )
    assert "rules have changed" in later.python("-c", PAGE, "/law/fire").stdout
    assert json.loads(later("law", "resume", "fire", "--format", "json").stdout) == plain(result)


@pytest.mark.parametrize("format", [1, 2])
def test_a_detention_goes_on_after_its_crime_is_renamed(later, format):
    campaign = restore() if format == 1 else lifepath.Campaign()
    if format == 2:
        campaign.add(lifepath.roll(seed=1))
        campaign.trial("Ledger B673889-A", 1, crime="forgery", seed=1)
    crime = next(case.crime for case in campaign.cases() if case.state == "detained")
    expected = plain(campaign.advance("1 year"))
    campaign.undo()
    later.edit("justice/courts.toml", f"\n{crime} = ", "\nrenamed = ")
    run = later("campaign", "advance", "1y", "--format", "json")
    assert json.loads(run.stdout) == expected


class Interrupted(io.StringIO):
    """Answers, the first of which is typed only after something has happened elsewhere."""

    def __init__(self, text, elsewhere):
        super().__init__(text)
        self.elsewhere = [elsewhere]

    def readline(self, *size):
        while self.elsewhere:
            self.elsewhere.pop()()
        return super().readline(*size)


def test_a_move_at_a_stale_terminal_is_refused(cli, monkeypatch):
    life, games = stored_life(), lifepath.Campaign().games
    life.answer(life.question.suggested)

    def elsewhere():
        StoredGame.get(games, LIFE, "ada").save(life)

    monkeypatch.setattr("sys.stdin", Interrupted("finish\n", elsewhere))
    run = cli("play", "--resume", "ada")
    assert run.status == 2 and "moved on elsewhere" in run.err
    assert StoredGame.get(games, LIFE, "ada").life().character() == life.character()


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_last_whole_term_follows_answers_undos_and_reopening(system):
    life = lifepath.play(system, seed=5)
    for move in range(40):
        if not life.question or move % 7 == 6:
            life.undo()
            if life.can_undo:
                life.undo()
        else:
            options = life.game.question.options
            life.answer(options[life.game.question.suggested - (move % 5 == 4)].name)
        fresh = LifeInPlay(copy(life.book), 5, 0, life.game.inputs)
        assert plain(life.state().settled) == plain(fresh.state().settled)
        if move % 3 == 0:
            life = lifepath.resume(life.dumps())
