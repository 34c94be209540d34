"""Missions in a campaign: what the past lends them, and what they leave."""

import json
import re
from fractions import Fraction

import pytest
from msgspec.structs import replace

import lifepath
from lifepath import LifepathError
from lifepath.missions.plot import Trouble
from lifepath.missions.telling import Telling

CHART = """Hex\tName\tUWP\tAllegiance
0101\tHarrow\tB564746-9\tIm
0102\tVigil\tA867749-C\tIm
0104\tFallow\tC565640-8\tIm
"""
SECTOR = lifepath.parse_sector(CHART.encode(), "three.tab")
HARROW, VIGIL, FALLOW = SECTOR.worlds


@pytest.fixture
def crew(campaign, table):
    table.type("Ana Roe 777777 Age 30 Cr1,000 Admin-2, Rifle-1, Streetwise-1")
    table.type("Bo Ng 77777A Age 30 Cr0 Streetwise-3")
    campaign.set_party([1, 2])
    campaign.set_location("Harrow", SECTOR)
    return campaign


def offer(campaign, kind="errand", *, jumps=0, where=lambda plot: True, truth=None, **changes):
    """The first that suits, with a `truth` that suits, and with any changes to its plot."""
    for seed in range(400):
        (mission,) = campaign.offer_missions(kind=kind, seed=seed)
        truths = enumerate(mission.plot.situation.truths, 1)
        thrown = next((n for n, each in truths if truth is None or truth(each)), None)
        if mission.jumps == jumps and thrown and where(mission.plot):
            return Telling(replace(mission.plot, thrown=thrown, **changes)).mission()
    raise AssertionError("no such mission")


def plain(truth):
    return truth.pays == "full" and not truth.charge and "patron" not in truth.enemies


def private(plot):
    return plot.is_lawful and not plot.situation.funds and plot.patron.cash > 6000


def taken(campaign, *args, **ask):
    mission = offer(campaign, *args, **ask)
    campaign.save_missions(mission, take=True)
    return mission


def cash(campaign, *who):
    return [campaign.character(each).cash for each in who or (1, 2)]


def ties(campaign):
    return {(link.one.name, link.kind) for link in campaign.links()}


def test_an_offer_changes_nothing_and_saving_puts_the_living_on_the_roster(crew):
    before = crew.history()
    mission = offer(
        crew,
        "case",
        where=lambda plot: (
            not plot.figures["patron"].tie
            and any(part.side == "victim" for part in plot.situation.parts.values())
        ),
    )
    assert crew.history() == before
    crew.save_missions(mission)
    living = [each.name for each in mission.people if each.side != "victim"]
    assert sorted(m.name for m in crew.roster().members if m.id > 2) == sorted(living)
    assert [(each.title, each.state) for each in crew.missions()] == [(mission.title, "offered")]
    with pytest.raises(LifepathError, match="saved already"):
        crew.save_missions(mission)


def test_it_says_who_has_each_skill(crew):
    mission = offer(crew, where=lambda plot: plot.name == "the unclaimed consignment")
    crew.save_missions(mission)
    held = {each.name: each.held_by for each in crew.mission().skills}
    assert held == {"Admin": ["Ana Roe 2"], "Streetwise": ["Bo Ng 3", "Ana Roe 1"], "Liaison": []}


@pytest.mark.parametrize(
    ("sheet", "skill"),
    [
        ("Al Wu 777777 Rifle-2", "Gun Combat"),
        ("Al Wu 777777 Pilot (Spacecraft) 2, Astrogation 1, Gun Combat (Slug) 1", "Navigation"),
        ("Al Wu 777777 Age 30\nScout (3 terms)\tCr100\nPiloting-2, Comms-1, Slug Rifle-1", "Pilot"),
    ],
)
def test_a_skill_counts_under_any_systems_name_for_it(sheet, skill):
    from lifepath.campaign.party_sheet import holders_of

    (character,) = lifepath.read_characters(sheet).characters
    assert [each.name for each in holders_of(skill, {1: character})] == ["Al Wu"]


def test_the_odds_are_those_of_the_partys_own_trial_there(crew):
    crew.amend(1, priors=3)
    crew.save_missions(offer(crew, "heist"))
    mission = crew.mission()
    spec = crew.law_spec("trial", HARROW, [1, 2], crime=mission.crime)[0]
    expected = [lifepath.law.odds(spec, member=n).outcomes for n in (0, 1)]
    assert [each.outcomes for each in mission.court] == expected
    assert Fraction(expected[0]["harsh"]) > Fraction(expected[1]["harsh"])


def test_the_fee_passes_from_the_patrons_purse_to_the_party_in_equal_shares(crew):
    mission = taken(crew, where=private, truth=plain, fee=5001, advance=1000)
    assert cash(crew) == [1500, 500]
    crew.finish_mission()
    assert cash(crew) == [1000 + 2501, 2500]
    assert cash(crew, mission.patron.name) == [mission.patron.cash - 5001]
    assert (mission.patron.name, "patron") in ties(crew)
    assert crew.missions() == [] and crew.missions(closed=True)[0].state == "finished"


@pytest.mark.parametrize(("pays", "total"), [("half", 1000), ("nothing", 400), ("double", 4000)])
def test_the_truth_decides_how_much_of_the_fee_is_paid(crew, pays, total):
    rich = lambda plot: plot.patron.cash > 5000  # noqa: E731
    taken(crew, "", where=rich, truth=lambda each: each.pays == pays, fee=2000, advance=400)
    crew.finish_mission()
    assert sum(cash(crew)) == 1000 + total


def test_finishing_passes_the_days_of_work_that_have_not_passed(crew):
    mission = taken(crew, where=lambda plot: plot.work == 4)
    crew.advance(1)
    crew.finish_mission()
    assert crew.date() == "005-1105"
    crew.undo()
    assert mission.title in crew.finish_mission(time=0).lines[0] and crew.date() == "002-1105"


def test_a_mission_cannot_end_before_the_party_has_been_there(crew):
    mission = taken(crew, jumps=1)
    assert crew.mission().to_go
    with pytest.raises(LifepathError, match="has not been there"):
        crew.finish_mission()
    crew.jump(mission.destination)
    crew.advance(mission.plot.work)
    crew.jump(HARROW)
    assert not crew.mission().to_go
    crew.finish_mission()


def test_a_party_that_flew_off_before_the_work_was_done_is_not_paid_unless_the_referee_says(crew):
    taken(crew)
    crew.jump(VIGIL)
    with pytest.raises(LifepathError, match="left Harrow on 001-1105, before the"):
        crew.finish_mission()
    crew.finish_mission(time=0)
    assert crew.mission(1).state == "finished"


def test_the_truth_leaves_its_enemies_and_failure_leaves_no_friend(crew):
    mission = taken(crew, truth=lambda each: plain(each) and each.enemies and each.friends)
    plot = mission.plot
    foes = {(plot.figures[part].person.name, "enemy") for part in plot.truth.enemies}
    friends = {(plot.figures[part].person.name, "friend") for part in plot.truth.friends}
    advanced = cash(crew)
    crew.finish_mission(failed=True)
    assert (ties(crew), cash(crew)) == (foes, advanced)
    crew.undo()
    crew.finish_mission()
    assert ties(crew) == foes | friends | {(mission.patron.name, "patron")}


def test_dropping_gives_back_the_advance_and_makes_an_enemy(crew):
    mission = taken(crew, where=private, advance=1000)
    crew.amend(2, cash=100)
    crew.drop_mission()
    assert cash(crew, 1, 2, mission.patron.name) == [1000, 0, mission.patron.cash]
    assert crew.character(2).debt == 400
    assert ties(crew) == {(mission.patron.name, "enemy")}


def test_turning_down_an_offer_costs_nothing(crew):
    crew.save_missions(offer(crew))
    crew.drop_mission()
    assert (cash(crew), ties(crew), crew.missions()) == ([1000, 0], set(), [])


def test_a_crime_is_traced_on_2d_of_the_law_level_or_less_and_undo_is_no_new_throw(crew):
    mission, traced = offer(crew, "heist"), set()
    for seed in range(8):
        crew.save_missions(Telling(replace(mission.plot, seed=seed)).mission(), take=True)
        lines = crew.finish_mission(time=0).lines
        total = int(re.search(r"\((\d+) on 2D, needing 6 or less\)", " ".join(lines))[1])
        assert [case.state for case in crew.cases()] == (["wanted"] * 2 if total <= 6 else [])
        traced.add(total <= 6)
        crew.undo()
        assert crew.finish_mission(time=0).lines == lines
        crew.undo(), crew.undo()
    assert traced == {True, False}


def test_a_lawful_job_brings_a_warrant_only_if_the_referee_says_so(crew):
    mission = taken(crew, where=private, truth=plain)
    crew.finish_mission()
    assert crew.cases() == []
    crew.undo()
    crew.finish_mission(warrant=True)
    assert {(case.crime, case.world) for case in crew.cases()} == {(mission.crime, HARROW.label)}


def test_a_patron_keeps_an_offer_to_settle_a_debt_or_a_warrant(crew):
    crew.amend(1, debt=900)
    debt = Trouble(kind="debt", member=1, of="Ana Roe", sum=600)
    mission = taken(crew, where=private, truth=plain, offer=debt, fee=100, advance=20)
    assert "pay off Cr600 of Ana Roe's debt" in mission.reward
    crew.finish_mission(warrant=True)
    assert crew.character(1).debt == 300
    warrant = Trouble(kind="warrant", member=2, of="Bo Ng", world=HARROW.label, crime="theft")
    taken(crew, where=private, truth=plain, offer=warrant)
    crew.finish_mission()
    assert [case.name for case in crew.cases()] == ["Ana Roe"]


def test_patrons_offer_to_settle_known_troubles_and_never_a_secret_warrant(crew):
    crew.amend(1, debt=900)
    crew.set_wanted(HARROW, "arson", [2])
    offers = {m.plot.offer and m.plot.offer.kind for m in crew.offer_missions(20, seed=1)}
    assert offers == {None, "debt"}


def test_a_case_gives_its_clues_one_by_one_and_they_are_the_evidence(crew):
    mission = taken(crew, "case", truth=lambda each: each.culprit)
    clues = mission.truths[mission.plot.thrown - 1].clues
    assert crew.follow_lead(lead=3).lines == [f"Lead 3: {clues[2]}"]
    assert crew.follow_lead().lines == [f"Lead 1: {clues[0]}"]
    handout = crew.mission(for_players=True)
    assert [lead.clue for lead in handout.leads] == [clues[0], "", clues[2]]
    assert handout.revealed is None
    with pytest.raises(LifepathError, match="not solved yet"):
        crew.prosecute(1)
    crew.finish_mission()
    result, _ = crew.prosecute()
    spec, truth = result.record.spec, mission.plot.truth
    assert (spec.brief.evidence, spec.brief.crime) == (-2, truth.crime)
    assert [each.name for each in spec.party] == [mission.plot.figures[truth.culprit].person.name]
    with pytest.raises(LifepathError, match="to trial already"):
        crew.prosecute(1)
    crew.undo()
    assert crew.mission(1).triable and crew.cases(closed=True) == []


def test_a_rescue_that_is_late_has_only_its_salvage_left(crew):
    mission = taken(crew, "rescue", where=lambda plot: not plot.jumps)
    advanced = sum(cash(crew))
    crew.set_date("001-1110")  # no time passes
    assert crew.finish_mission() and crew.undo()
    crew.advance("3 weeks")
    with pytest.raises(LifepathError, match="too late for the lives"):
        crew.finish_mission()
    crew.finish_mission(salvage=True)
    assert sum(cash(crew)) == advanced + mission.peril.salvage // 20
    assert (mission.patron.name, "enemy") in ties(crew)


def test_a_patron_who_has_died_pays_nothing_and_one_who_is_renamed_is_so_called(crew):
    mission = taken(crew, where=private, truth=plain)
    advanced, patron = cash(crew), crew.member(mission.patron.name).id
    crew.rename(patron, "Zed Quoll")
    assert "Zed Quoll" in crew.mission().brief and mission.patron.name not in crew.mission().brief
    crew.amend(patron, fate="dead")
    assert crew.mission().warnings == ["Zed Quoll is now dead."]
    assert "Zed Quoll is dead, and pays nothing." in crew.finish_mission().lines
    assert cash(crew) == advanced and ("Zed Quoll", "patron") not in ties(crew)


def test_a_mission_outlasts_the_removal_of_its_people(crew):
    mission = taken(crew, "case", truth=lambda each: each.culprit)
    crew.remove([each.id for each in crew.roster().members if each.id > 2])
    assert crew.mission().brief == mission.brief
    crew.finish_mission()
    with pytest.raises(LifepathError, match="no longer on the roster"):
        crew.prosecute()


def test_someone_in_custody_or_away_has_no_share(crew):
    crew.amend(2, cash="+1")
    crew.age(2, 2)
    taken(crew, advance=500)
    assert cash(crew) == [1500, 1] and crew.mission().party == ["Ana Roe"]
    crew.age(1, 2)
    with pytest.raises(LifepathError, match="Nobody of the party is here and free"):
        crew.finish_mission()


def test_every_step_can_be_undone(crew, table):
    before = table.everything(), crew.links(), crew.journal()
    taken(crew, "case", truth=lambda each: each.culprit and each.enemies)
    crew.follow_lead()
    crew.finish_mission(warrant=True)
    crew.prosecute()
    for _ in range(4):
        crew.undo()
    assert (table.everything(), crew.links(), crew.journal()) == before
    assert crew.missions(closed=True) == []


def test_the_players_journal_tells_of_a_mission_only_once_it_is_taken(crew):
    mission = offer(crew)
    crew.save_missions(mission)
    told = lambda: " ".join(e.text for e in crew.journal(for_players=True).entries)  # noqa: E731
    assert mission.title not in told()
    crew.take_mission()
    assert f"took on {mission.title}" in told()


def rolled(campaign, seed):
    systems = ("classic", "underworld", "aramis", "cepheus")
    people = [lifepath.roll(each, seed=seed) for each in systems]
    campaign.set_party([each.id for each in campaign.add(people)])
    campaign.set_location("Vigil", SECTOR)
    return campaign


@pytest.mark.slow
def test_at_least_half_of_a_rolled_partys_missions_bring_back_somebody(campaign):
    offers = [rolled(campaign, 1).offer_missions(seed=0)[0]]
    offers += [campaign.offer_missions(seed=seed)[0] for seed in range(1, 30)]
    assert sum(any(each.from_the_past for each in m.people) for m in offers) >= 15


def test_an_old_foe_is_cast_by_saving_and_the_handout_does_not_say_who_they_are(campaign):
    rolled(campaign, 2)
    is_foe = lambda figure: figure.tie and not figure.tie.friendly  # noqa: E731
    mission = offer(campaign, where=lambda plot: any(map(is_foe, plot.figures.values())))
    foe = next(filter(is_foe, mission.plot.figures.values()))
    campaign.save_missions(mission)
    cast = [each for each in campaign.contacts(foe.tie.member) if each.person]
    assert (foe.person.name, foe.tie.kind) in [(each.person.name, each.kind) for each in cast]
    tie = f"{foe.tie.kind} of {foe.tie.of}"
    assert tie in lifepath.render_missions(campaign.mission(), "json").decode()
    assert tie not in lifepath.render_missions(campaign.mission(for_players=True), "json").decode()
    again = campaign.offer_missions(6, seed=1)
    assert foe.person.name not in [each.name for m in again for each in m.people]


def test_later_missions_grow_from_the_people_that_earlier_ones_left(crew):
    first = taken(crew, truth=lambda each: plain(each) and each.enemies)
    crew.finish_mission()
    later = [
        each for m in crew.offer_missions(4, seed=1) for each in m.people if each.from_the_past
    ]
    assert later and {each.name for each in later} <= {each.name for each in first.people}
    assert all(f"since {first.title}" in each.reason for each in later)


def test_a_solo_evening_at_the_command_line_never_shows_the_truth_early(crew, cli):
    def run(*args):
        done = cli(*args, "--campaign", crew.path)
        assert done.status == 0, done.err
        return " ".join((done.out + done.err).split())

    seed = next(n for n in range(50) if not crew.offer_missions(kind="case", seed=n)[0].jumps)
    seen = run("mission", "--kind", "case", "--seed", seed, "--for-players", "--take")
    seen += run("campaign", "missions") + run("campaign", "missions", "clue")
    seen += run("campaign", "missions", "1", "--for-players")
    truth = crew.mission(reveal=True).revealed
    assert truth.clues[0] in seen and truth.clues[1] not in seen and truth.text not in seen
    assert truth.text in run("campaign", "missions", "finish")
    (listed,) = json.loads(run("campaign", "missions", "--all", "--format", "json"))
    assert listed["state"] == "finished"


def test_a_fault_in_the_output_leaves_nothing_saved(crew, cli):
    run = cli("mission", "--save", "--format", "pdf", "--campaign", crew.path)
    assert (run.status, crew.missions()) == (2, []) and "goes to a file" in run.err


def test_most_offers_have_a_way_that_one_of_the_party_is_skilled_in(crew):
    offers = [crew.offer_missions(seed=seed)[0] for seed in range(30)]
    held = [{lead.skill for lead in each.leads} & {"Admin", "Streetwise"} for each in offers]
    assert sum(map(bool, held)) >= 24


def test_the_journal_has_the_pay_and_only_the_referees_has_the_truth(crew):
    mission = taken(crew, where=private, truth=plain)
    crew.finish_mission()
    truth = mission.truths[mission.plot.thrown - 1].text
    whole, open_ = (
        " ".join(each.text for each in crew.journal(for_players=copy).entries)
        for copy in (False, True)
    )
    assert truth in whole and truth not in open_
    assert f"earned the party Cr{mission.fee:,} in all" in open_


def test_an_old_enemy_who_is_crossed_again_keeps_the_old_grudge(crew):
    mission = taken(crew, truth=lambda truth: len(truth.enemies) == 1)
    foe = mission.plot.figures[mission.plot.truth.enemies[0]].person.name
    for member in (1, 2):
        crew.link(foe, "enemy", member, why="A duel.")
    crew.finish_mission()
    assert {link.why for link in crew.links(foe)} == {"A duel."}


def test_work_that_outlasts_a_rescues_deadline_saves_no_lives(crew):
    taken(crew, "rescue", where=lambda plot: not plot.jumps)
    with pytest.raises(LifepathError, match="too late for the lives"):
        crew.finish_mission(time="3 weeks")
    assert crew.date() == "001-1105"


def returning(campaign):
    offers = [each for seed in range(12) for each in campaign.offer_missions(seed=seed)]
    return {p.name: p.character.age for each in offers for p in each.people if p.from_the_past}


@pytest.mark.parametrize("salvage", [False, True])
def test_those_who_were_left_in_a_wreck_do_not_come_back(crew, salvage):
    mission = taken(crew, "rescue")
    aboard = mission.people[-1].name
    crew.link(aboard, "friend", 1)
    said = crew.finish_mission(salvage=salvage).lines
    assert any("Record any deaths" in each for each in said) == salvage
    assert (aboard in returning(crew)) != salvage


def test_somebody_from_an_old_mission_is_older_when_they_come_back(crew):
    mission = taken(crew, truth=plain, where=lambda plot: plot.is_lawful)
    ages = {each.name: each.character.age for each in mission.people}
    crew.finish_mission()
    crew.advance("3 years")
    back = returning(crew)
    assert back and back == {name: ages[name] + 3 for name in back}
