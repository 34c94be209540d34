import json
import subprocess
import sys

import pytest

from lifepath.api.options import rulebook
from lifepath.api.rolling import roll, roll_many
from lifepath.errors import NotFoundError


def test_the_dead_are_skipped_and_counted(cli):
    fallen = json.loads(cli("roll", "--seed=2", "--count=60", "--keep-dead", "--format=json").out)
    assert [c["index"] for c in fallen] == list(range(60))
    living = [c for c in fallen if c["alive"]][:20]
    run = cli("roll", "--seed=2", "--count=20", "--format=json")
    assert json.loads(run.out) == living
    assert f"Skipped {living[-1]['index'] + 1 - 20} lives" in run.err


@pytest.mark.parametrize("count", [0, 1, 10])
def test_a_count_gives_an_array_of_exactly_that_many(cli, count):
    assert len(json.loads(cli("roll", "--count", count, "--format=json").out)) == count
    assert len(cli("roll", "--count", count, "--format=jsonl").out.splitlines()) == count


def test_without_a_count_json_is_one_object_and_the_seed_is_shown(cli):
    run = cli("roll", "--format=json")
    assert f"Seed {json.loads(run.out)['seed']}." in run.err


def test_an_index_reruns_a_life_even_a_dead_one(cli):
    dead = next(c for c in roll_many(count=50, seed=2, keep_dead=True) if not c.alive)
    assert roll(seed=2, index=dead.index) == dead
    again = json.loads(cli("roll", "--seed=2", "--index", dead.index, "--format=json").out)
    assert (again["name"], again["fate"]) == (dead.name, "dead")


def test_a_find_is_rerun_by_its_index_and_verifies(cli, tmp_path):
    found = cli("roll", "--seed=3", "--want=Pilot-3", "--format=json")
    assert "steered toward Pilot-3" in found.err
    assert "about 1 in" in found.err
    index = json.loads(found.out)["index"]
    cli("roll", "--seed=3", "--want=Pilot-3", "--index", index, "-o", tmp_path / "pilot.json")
    assert (tmp_path / "pilot.json").read_text(encoding="utf-8") == found.out
    assert cli("verify", tmp_path / "pilot.json").status == 0


def test_keep_dead_steers_without_filtering(cli):
    run = cli("roll", "--seed=3", "--count=30", "--keep-dead", "--want=Pilot-3", "--format=json")
    lives = json.loads(run.out)
    assert [c["index"] for c in lives] == list(range(30))
    assert sum(c["careers"][0]["name"] == "Scout" for c in lives) > 15
    assert "steered" in run.err


def test_rarity_is_a_count_of_the_seeds_lives():
    search = roll_many(seed=3, want="SOC>=B")
    next(search)
    rarity = search.rarity()
    fallen = roll_many(count=rarity.lives, seed=3, want="SOC>=B", keep_dead=True, story=False)
    nobles = sum(c.alive and c.characteristics["SOC"] >= 11 for c in fallen)
    assert rarity.share.count == nobles == 40


def test_the_limit_is_exact():
    index = roll(seed=3, want="Pilot-3").index
    assert roll(seed=3, want="Pilot-3", limit=index + 1).index == index > 0
    with pytest.raises(NotFoundError):
        roll(seed=3, want="Pilot-3", limit=index)


def test_a_hopeless_search_names_the_worst_condition_and_writes_nothing(cli, tmp_path):
    hopeless = ("roll", "--want=STR>=5", "--want=Pilot-30", "--want=age<40", "--limit=300")
    for more in ((), ("--count=2", "--format=json"), ("--count=2", "-o", tmp_path / "a.csv")):
        run = cli(*hopeless, *more)
        assert (run.status, run.out) == (1, "")
        assert "limit of 300 lives" in run.err
        assert "failed most was Pilot-30" in run.err
    assert not list(tmp_path.iterdir())


def test_a_search_that_runs_dry_keeps_what_it_found(cli):
    run = cli("roll", "--seed=1", "--want=STR>=8", "--count=999", "--limit=6", "--format=json")
    assert run.status == 1
    assert f"Found {len(json.loads(run.out))} of 999" in run.err


@pytest.mark.parametrize(
    "args",
    ["--count=-1", "--count=100000001", "--workers=0", "--limit=0", "--index=3"]
    + ["--seed=1 --index=-1", "--seed=1 --index=3 --count=2", "--count=9999 --format=pdf"],
)
def test_bad_numbers_exit_2(cli, args):
    run = cli("roll", *args.split())
    assert (run.status, run.out) == (2, "")
    assert run.err


@pytest.mark.parametrize(
    ("system", "want", "gain"),
    # The last gains a little over 5 in the benchmark, which so small a sample cannot confirm.
    [("classic", "Pilot-3", 5), ("classic", "Medical-3", 5), ("underworld", "Hacking-2", 3)],
)
def test_steering_needs_far_fewer_lives(system, want, gain):
    def lives(steer):
        search = roll_many(system, 15, seed=1, want=want, steer=steer, story=False, workers=1)
        assert len(list(search)) == 15
        return search.lives

    assert lives(True) * gain <= lives(False)


def test_steering_never_touches_the_dice():
    """Both lives take their two-dice throws from one stream, up to the first single die."""

    def opening(character):
        dice = [event.dice for event in character.events if event.dice]
        return dice[: next((n for n, faces in enumerate(dice) if len(faces) != 2), len(dice))]

    steered, free = rulebook(want="Medical-3"), rulebook()
    for index in range(50):
        one, other = opening(steered.play(1, index)), opening(free.play(1, index))
        shared = min(len(one), len(other))
        assert shared > 6
        assert one[:shared] == other[:shared]


def test_steering_leaves_before_a_limit_of_age():
    for c in roll_many(count=200, seed=1, want=["age<30", "Pilot-9"], keep_dead=True):
        assert not [e for e in c.events if e.outcome == "stayed" and e.age >= 26]


def test_a_standing_answer_outranks_steering():
    lives = roll_many(
        count=40, seed=1, want="cash>50k", answers={"muster": "Benefits"}, keep_dead=True
    )
    assert {c.cash for c in lives} == {0}


def test_one_character_imports_no_heavy_library():
    code = (
        "import sys; from lifepath.cli import lifepath;"
        "lifepath.main(['roll'], standalone_mode=False);"
        "sys.exit(', '.join({'rich', 'subprocess', 'concurrent', 'typst', 'sqlite3',"
        " 'lifepath.analysis.goals.conditions'} & set(sys.modules)) or 0)"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
