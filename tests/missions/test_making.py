"""Missions apart from a campaign. LIFEPATH_SECTORS may name a folder of published sectors."""

import io
import json
import os
import random
from collections import Counter
from pathlib import Path

import pytest
from pypdf import PdfReader

import lifepath
from lifepath.missions import load
from lifepath.missions.plot import Backstory
from lifepath.missions.plotting import Plotter
from lifepath.missions.telling import Telling
from lifepath.tables.loader import loader_for
from missions import statements

BOOK = loader_for(()).load(load.situations)
KINDS = ("errand", "case", "heist", "rescue")
REGINA = "Regina A788899-C"


def invented(seed, count=300):
    """A sector of worlds thrown at random, with every digit free of the others."""
    dice, rows = random.Random(seed), ["Hex\tName\tUWP\tBases\tZone\tPBG"]
    for n, place in enumerate(dice.sample(range(24 * 24), count)):
        digits = "".join(dice.choice(statements.DIGITS[:top]) for top in (11, 16, 11, 11, 16, 13))
        uwp = f"{dice.choice('AABBCCDEX')}{digits}-{dice.choice(statements.DIGITS[:16])}"
        zone, pbg = (
            dice.choice(["", "", "", "", "A", "R"]),
            f"1{dice.randrange(2)}{dice.randrange(3)}",
        )
        name = "".join(chr(97 + n // 26**k % 26) for k in range(3)).title() + "ia"
        row = f"{place // 24 + 1:02}{place % 24 + 1:02}", name, uwp, dice.choice(" NS"), zone, pbg
        rows.append("\t".join(row))
    return lifepath.parse_sector("\n".join(rows).encode(), "invented.tab")


SECTOR = invented(1)


def sweep(sectors, count):
    """How many of each situation were checked, and how many worlds had none to offer."""
    dice, seen = random.Random(count), Counter()
    worlds = [(each, w) for each in sectors for w in each.worlds if w.profile.population]
    while seen.total() - seen["none"] < count:
        sector, world = dice.choice(worlds)
        sector = sector if dice.random() < 0.9 else None
        try:
            offered = lifepath.offer_missions(2, world=world, sector=sector, seed=seen.total())
        except lifepath.LifepathError as error:
            assert "There is no place for a mission" in str(error)
            seen["none"] += 1
            continue
        for mission in offered:
            statements.check(mission, sector)
            seen[mission.plot.name] += 1
    return seen


@pytest.mark.slow
def test_every_statement_of_a_mission_is_true_of_its_people_and_worlds():
    assert len(sweep([SECTOR], 120)) > 35


if folder := os.environ.get("LIFEPATH_SECTORS"):

    @pytest.mark.parametrize("part", range(10))
    def test_five_thousand_missions_on_published_sectors_say_nothing_false(part):
        names = json.loads(Path(folder, "expected.json").read_text("utf-8"))["files"]
        seen = sweep([lifepath.read_sector(Path(folder, name)) for name in names], 500 + 2 * part)
        assert seen["none"] < 10 and len(seen) > 50


def test_the_built_in_situations_pass_the_checks_that_a_pack_gets():
    assert list(load.faults(loader_for(()), BOOK)) == []


def test_there_are_at_least_fifteen_situations_of_each_kind():
    counts = Counter(each.kind for each in BOOK.situations.values())
    assert all(counts[kind] >= 15 for kind in KINDS)


def test_the_statements_are_checked_for_every_need_and_fact():
    assert set(statements.NEEDS) == set(BOOK.needs)
    assert set(statements.PASTS) == set(BOOK.reasons)


def test_every_situation_has_room_for_an_old_friend_and_an_old_foe():
    for name, situation in BOOK.situations.items():
        sides = {part.side for part in situation.parts.values() if part.open and not part.hidden}
        assert "friend" in sides and sides & {"foe", "suspect"}, name


def one_of_each():
    """Each situation, on the first of the invented worlds that has it."""
    for name, situation in BOOK.situations.items():
        others = [each for each in BOOK.situations if each != name]
        for world in (w for w in SECTOR.worlds if w.profile.population):
            plotter = Plotter(world, SECTOR, 2, Backstory(played=others))
            places = plotter.ground.destinations(situation.where, random.Random(1))
            if any(plotter.fits(situation, there) for there in places):
                yield plotter.plot(situation.kind, 1)
                break


@pytest.mark.slow
def test_every_situation_prints_on_one_sheet_for_the_referee_and_one_for_the_players():
    plots = list(one_of_each())
    assert [each.name for each in plots] == list(BOOK.situations)
    pages = [Telling(p).mission(for_players=copy) for p in plots for copy in (False, True)]
    printed = PdfReader(io.BytesIO(lifepath.render_missions(pages, "pdf", paper="letter"))).pages
    assert len(printed) == len(pages)
    for mission, page in zip(pages, printed, strict=True):
        sizes = []
        text = page.extract_text(visitor_text=lambda t, _, __, ___, size, s=sizes: s.append(size))
        last = mission.truths[-1].text if mission.truths else mission.people[-1].name
        assert "".join(last.split()[:3]) in "".join(text.replace("’", "'").split())
        assert Counter(sizes).most_common(1)[0][0] >= 7.5, mission.plot.name


@pytest.mark.parametrize("kind", KINDS)
def test_with_only_a_uwp_a_mission_stays_on_that_world(kind):
    for mission in lifepath.offer_missions(3, kind=kind, world=REGINA, seed=2):
        assert (mission.kind, mission.destination.label, mission.jumps) == (kind, REGINA, 0)


def test_a_seed_gives_the_same_missions_and_a_batch_repeats_no_situation():
    first, again = (lifepath.offer_missions(8, world=REGINA, seed=5) for _ in range(2))
    assert first == again
    assert len({each.plot.name for each in first}) == 8


def test_the_truth_is_hidden_until_it_is_asked_for():
    (hidden,), (told,) = (lifepath.offer_missions(seed=3, reveal=each) for each in (False, True))
    assert (hidden.truth, hidden.revealed) == (None, None)
    assert told.revealed == hidden.truths[told.truth - 1]
    assert b"was thrown:" not in lifepath.render_missions(hidden)
    assert f"Number {told.truth} was thrown:".encode() in lifepath.render_missions(told)


def test_a_longer_and_riskier_job_for_a_richer_patron_pays_more():
    from lifepath.missions.fees import fair_fee, fee_for

    situation = BOOK.situations["the unclaimed consignment"]  # four days
    purses = Plotter(SECTOR.worlds[0], None, 2, Backstory()).casting.purses
    assert fair_fee(situation, 0, 1, BOOK.fees) == 4 * 500
    assert fair_fee(situation, 2, 3, BOOK.fees) == (4 + 7) * 1800
    patron = lifepath.npc("merchant", seed=1)
    paid = {}
    for patron.cash in (5_000, 50_000, 300_000, 900_000):
        paid[patron.cash] = fee_for(situation, patron, 10_000, BOOK.fees, purses)
    assert paid == {5_000: 3_000, 50_000: 10_000, 300_000: 15_000, 900_000: 20_000}


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        ({"world": "Rock X100000-0"}, "Nobody lives on Rock"),
        ({"world": "Blank X??????-?"}, "Nobody is known to live"),
        ({"world": "Hut X867100-0", "kind": "case"}, "no place for a case on Hut"),
        ({"kind": "hiest"}, "Did you mean 'heist'"),
        ({"count": 101}, "from 1 to 100"),
        ({"jump": 7}, "1 to 6 parsecs"),
    ],
)
def test_what_cannot_be_offered_is_refused_with_the_cause(ask, cause):
    with pytest.raises(lifepath.LifepathError, match=cause.replace("'", ".?")):
        lifepath.offer_missions(**ask)


PACK = """
[missions.situations."the lost cat"]
kind = "errand"
titles = ["Whiskers"]
crime = "petty-theft"
crime_if = "you keep the cat"
brief = "{patron} has lost a cat on {there}, and blames {cook}."
leads = [LEAD, LEAD, LEAD]
truths = [TRUTHS]
parts.patron = { roles = ["noble"] }
parts.cook = { roles = ["cook"], about = "hates *cats* and <dogs>", side = "foe" }
""".replace("LEAD", '{ skill = "Recon", text = "Look in the kitchen." }').replace(
    "TRUTHS", ", ".join(f'{{ text = "{{cook}} has fed it {n} fish." }}' for n in range(2, 8))
)


def test_a_pack_adds_a_situation():
    pack = lifepath.parse_pack(PACK.encode())
    assert lifepath.check_packs(pack).faults == []
    past = Backstory(played=list(BOOK.situations))
    plot = Plotter(lifepath.mission(seed=1).origin, None, 2, past, [pack]).plot("errand", 1)
    mission = Telling(plot).mission()
    assert mission.brief.startswith(f"{mission.patron.name} has lost a cat on Port Town")
    marked = lifepath.render_missions(mission, "md").decode()
    assert "cats" in marked and "*cats*" not in marked and " <dogs>" not in marked


@pytest.mark.parametrize(
    ("was", "now", "fault"),
    [
        ("blames {cook}", "blames {butler}", "nothing fills {butler}"),
        ("blames {cook}", "blames {cook.hair}", "'hair' is no word for cook"),
        ("blames {cook}", "blames {cook", "a brace is not matched"),
        ('["cook"]', '["zxqv"]', "'zxqv'"),
        ('"petty-theft"', '"catnapping"', "'catnapping' is no crime"),
        ('"Recon"', '"Purring"', "'Purring' is no skill"),
        ('side = "foe"', 'side = "foe", hidden = true', "cook is hidden, but the players"),
        ("parts.patron", "parts.owner", "a part called patron"),
        ('kind = "errand"', 'kind = "rescue"', "a rescue has a wreck"),
        ('kind = "errand"', 'kind = "case"', "give 3 clues"),
        ('kind = "errand"', 'kind = "errand"\nneeds = ["moon"]', "'moon' is no need"),
        (', { text = "{cook} has fed it 7 fish." }', "", "6"),
    ],
)
def test_a_fault_in_a_packs_situation_is_named_with_its_line(was, now, fault):
    report = lifepath.check_packs(("cats.toml", PACK.replace(was, now).encode()))
    assert any(fault in each and "cats.toml, line" in each for each in report.faults), report.faults


def test_the_command_gives_an_array_in_the_designed_shape(cli):
    run = cli("mission", "--world", REGINA, "--count", 2, "--seed", 1, "--format", "json")
    missions = json.loads(run.out)
    assert len(missions) == 2
    for each in missions:
        assert each["kind"] in KINDS and each["fee"] > 0 and each["brief"]
        assert (len(each["truths"]), each["destination"]["uwp"]) == (6, "A788899-C")
        assert lifepath.loads(json.dumps(each["patron"]).encode())[0].name in each["brief"]
        assert "truth" not in each


@pytest.mark.parametrize("profile", ["B5647X6-9", "B56474?-9"])
def test_no_mission_is_set_where_the_courts_are_unknown(profile):
    with pytest.raises(lifepath.LifepathError, match="courts that its profile does not give"):
        lifepath.mission(world=f"Harrow {profile}", seed=1)
