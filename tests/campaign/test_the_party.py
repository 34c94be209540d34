"""The campaign follows its party: where they are, how they age, and what they decide."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

import lifepath
from lifepath.api import law
from lifepath.api.campaign import Campaign
from lifepath.api.law import LawGame
from lifepath.characters.aging import AgingRecord, grown_older
from lifepath.errors import LifepathError, StaleError

SECTOR = Path(__file__).parents[2] / "examples" / "lantern-reach.sec"
JURY, BUREAU = "Juris B564746-7", "Queue B564786-7"


def aged(character, years, seed=1, **more):
    older, entry = grown_older(character, AgingRecord(seed=seed, years=years, **more), ())
    return older, entry.events


def at_age(system, age, **ask):
    character = lifepath.roll(system, seed=3, **ask)
    scores = dict.fromkeys(character.characteristics, 14)
    return msgspec.structs.replace(character, age=age, characteristics=scores)


def detained(table, text="Bo 777777 Age 30 Cr500,000 Admin-3"):
    who = table.type(text)
    table.trial(BUREAU, [who], "petty-theft")
    return who


def play(campaign, **answers):
    """The waiting week, with these answers and otherwise the automatic ones."""
    case, asked = campaign.play_week().case(), []
    while question := case.question:
        asked.append(question.name)
        case.answer(answers.get(question.name, question.suggested))
    campaign.record(case.result(), case.filing.who)
    return asked


def test_the_sector_is_kept_and_a_move_is_undone(campaign, tmp_path):
    copy = shutil.copy(SECTOR, tmp_path)
    campaign.set_location("0816", copy)
    Path(copy).unlink()
    assert campaign.set_location("lantern").label == "Lantern A788947-C"
    campaign.undo()
    assert campaign.location().label == "Harrow D555666-5"
    campaign.undo()
    assert (campaign.location(), campaign.sector()) == (None, None)


def test_the_party_follows_the_roster(table, campaign):
    one, two = table.type("Al 777777"), table.type("Bo 777777")
    campaign.set_party([two, one])
    heir = campaign.replace(two, campaign.character(two))
    campaign.remove(one)
    assert [each.id for each in campaign.players()] == [heir.id]


def test_only_the_party_ages_while_free(table, campaign):
    campaign.set_party(table.type("Al 777777 Age 20"))
    table.type("Bo 777777 Age 20")
    campaign.advance(3 * 365 - 1)
    assert [each.age for each in campaign.characters()] == [22, 20]
    campaign.advance(1)
    assert campaign.character(1).age == 23


def test_a_year_in_prison_is_one_year_of_age(table, campaign):
    campaign.set_party(who := table.type("Al 777777 Age 20"))
    campaign.advance(100)
    table.trial(JURY, [who], "petty-theft", 2, 3)  # three years
    campaign.advance(5 * 365 - 100)
    assert (campaign.character(who).age, campaign.character(who).facts["prison"]) == (25, 3)


def test_one_step_is_as_many(table, campaign, tmp_path):
    campaign.add([at_age(system, 50) for system in ("classic", "t20", "sappers", "aramis")])
    campaign.set_party([1, 2, 3, 4, detained(table)])
    campaign.set_rules({"jail_skills": "on"})
    other = Campaign(shutil.copy(campaign.path, tmp_path / "other.sqlite"))
    campaign.advance(40 * 97, auto=True)
    for _ in range(40):
        other.advance(97, auto=True)
    assert list(other.characters()) == list(campaign.characters())
    assert campaign.character(1).age == 60


@pytest.mark.parametrize(("switch", "ages"), [("off", []), ("on", [19, 23, 27])])
def test_prison_teaches_after_one_year_and_every_four_more(table, campaign, switch, ages):
    table.trial(JURY, [table.type("Al 777777 Age 18")], "petty-theft", 2, 10)
    campaign.set_rules({"jail_skills": switch})
    campaign.advance("11y")
    sheet = campaign.character(1)
    thrown = [e for each in sheet.amendments for e in each.events if e.step == "jail_skill"]
    assert [each.age for each in thrown] == ages
    assert sum(sheet.characteristics.values()) + sum(sheet.skills.values()) == 42 + len(ages)


def test_a_sapper_ages_by_the_corps_table_and_then_by_book_1():
    _, events = aged(at_age("sappers", 30), 32)
    targets = {}
    for each in events:
        targets.setdefault(each.age, []).append(each.target)
    assert list(targets) == [42, 46, 50, 54, 58, 62]
    assert (targets[42], targets[58], targets[62]) == ([11, 11, 12], [9, 8, 8], [9, 8, 9])


def test_vilani_blood_still_helps():
    vilani = msgspec.structs.replace(at_age("aramis", 33), facts={"vilani": 2})
    assert [each.dm for each in aged(vilani, 1)[1]] == [2, 2, 2]


def test_t20_age_groups_add_up_to_six_points_and_apply_once():
    sheet = at_age("t20", 18, race="Human")
    for year in range(100):
        sheet, _ = aged(sheet, 1, year)
    scores = sheet.characteristics
    assert [scores[name] for name in ("STR", "DEX", "CON", "EDU", "WIS")] == [8, 8, 8, 17, 17]
    assert sheet.particulars["condition"] == ["in the last decline of old age"]


def test_a_companion_attends_an_aging_crisis_and_a_death_stops_the_clock(table, campaign):
    campaign.set_party([table.type("Al 111777 Age 65"), table.type("Bo 777777 Age 18 Medical-1")])
    report = campaign.advance("90y")
    crises = [e for each in report.happenings for e in each.events if e.step == "aging_crisis"]
    assert {each.dm for each in crises} == {1}
    assert report.until == "001-1195" and campaign.character(1).amendments[-1].date == report.date


def test_the_clock_stops_for_a_player_and_for_nobody_else(table, campaign):
    detained(table, "Al 777777 Admin-3")
    assert campaign.advance(7).waiting == []
    campaign.set_party(detained(table))
    report = campaign.advance("1y")
    assert (report.date, report.until) == ("015-1105", "008-1106")
    assert [each.member for each in report.waiting] == [2]
    before = table.everything(), campaign.history()
    assert campaign.advance().waiting == report.waiting
    assert (table.everything(), campaign.history()) == before


def test_a_weekly_answer_stands_and_the_trial_is_played(table, campaign):
    campaign.set_party(detained(table))
    campaign.advance("1y")
    asked = []
    while campaign.waiting():
        asked += play(campaign, weekly_skill="Admin", lawyer="+1")
        campaign.advance()
    assert asked.count("weekly_skill") == asked.count("lawyer") == 1
    assert (campaign.date(), campaign.character(1).cash) == ("001-1106", 400_000)


def test_a_player_may_be_asked_every_week(table, campaign):
    campaign.set_party(detained(table))
    campaign.defend(1, answers={"weekly_skill": "ask"})
    campaign.advance("1y")
    play(campaign, weekly_skill="none")
    assert campaign.advance().date == "015-1105"
    with pytest.raises(LifepathError, match="Juggling"):
        campaign.defend(1, answers={"weekly_skill": "Juggling"})


def test_auto_says_what_it_decided(table, campaign):
    campaign.set_party(detained(table))
    report = campaign.advance("1y", auto=True)
    assert report.date == "001-1106"
    told = "Bo was not asked what to do each week, so Lifepath chose “work the forms”."
    assert any(told in line for line in report.lines)


def test_a_week_is_refused_once_its_case_has_changed(table, campaign):
    campaign.set_party(detained(table))
    campaign.advance("1y")
    case = campaign.play_week().case()
    case.finish()
    campaign.amend(1, cash=0)
    with pytest.raises(StaleError):
        campaign.record(case.result(), [1])


@pytest.mark.parametrize(
    ("soc", "ranks", "seen"), [(10, 1, (7, 0)), (3, 2, (3, 1)), (18, 6, (11, 2))]
)
def test_t20_meets_the_law_by_the_ruling(soc, ranks, seen):
    sheet = at_age("t20", 30)
    sheet.characteristics["SOC"], sheet.skills = soc, {"P/Administration": ranks}
    spec = law.encounter_spec(JURY, [sheet, at_age("classic", 30)])
    assert (spec.party[0].soc, spec.party[0].admin) == seen
    assert sum("project-made" in note for note in spec.notes) == 1


def test_a_t20_sheet_has_what_needs_no_class():
    sheet = at_age("t20", 30)
    sheet.characteristics |= {"CON": 13, "DEX": 8}
    text = lifepath.render(sheet, "text").decode()
    assert "13, at human size" in text and "9, unarmoured; initiative -1" in text
    assert "Fortitude +1, Reflex -1, Will +2" in text and "From the book" in text


def test_a_bare_encounter_is_the_partys_and_nothing_else_begins_to_record(cli, tmp_path):
    campaign = Campaign()
    campaign.add(people := [at_age("t20", 30), at_age("classic", 30)])
    lifepath.save(people[1], saved := tmp_path / "one.json")
    assert cli("law", "encounter").status != 0
    assert cli("campaign", "party", "1", "2").status == 0
    assert cli("campaign", "at", "0816", "--sector", str(SECTOR)).status == 0
    before = campaign.history()
    assert cli("law", "encounter", "--odds").status == 0
    assert cli("law", "encounter", "--world", JURY).status == 0
    assert cli("law", "encounter", "--character", str(saved)).status != 0
    assert campaign.history() == before
    spec = json.loads(cli("law", "encounter", "--format", "json").out)["record"]["spec"]
    assert [each["name"] for each in spec["party"]] == [each.name for each in people]
    assert campaign.history()[0].text.startswith("Encounter on Harrow")


def steps_of(report):
    return {event.step for each in report.happenings for event in each.events}


def test_auto_forges_nothing_for_someone_who_joined_the_party_in_the_cells(table, campaign):
    campaign.set_party(detained(table, "Bo 777777 Age 30 Cr500,000 Forgery-3"))
    report = campaign.advance("1y", auto=True)
    assert "admin" in steps_of(report) and "forgery" not in steps_of(report)
    assert any("choices were: just wait; forge the papers" in n for n in report.lines)


@pytest.mark.parametrize("player", [True, False])
def test_a_trial_that_falls_due_takes_vows_only_for_another_character(table, campaign, player):
    who = table.type("Bo 77777C Age 30 Cr5,000")
    campaign.set_party([who] if player else [])
    ask = {"wanted": "mass-murder", "met_at_random": True, "seed": 1}
    campaign.encounter("Pysadi C4766D7-4", who, **ask)
    report = campaign.advance("4 weeks", auto=True)
    assert campaign.character(who).cash == (5000 if player else 0)
    assert any("take vows" in line for line in report.lines) == player


def test_a_week_begun_before_joining_the_party_is_theirs_and_is_recorded(table, campaign):
    campaign.set_party(detained(table, "Bo 777777 Age 30 Forgery-3"))
    campaign.advance("1y")
    week = campaign.play_week().case()
    unclaimed = msgspec.structs.replace(week.spec.party[0], player=False)
    stored = LawGame(msgspec.structs.replace(week.spec, party=(unclaimed,)), week.result().seed)
    stored.filing = week.filing
    assert stored.question.suggested == "Forgery"
    campaign.courts.take_up(stored).finish()
    assert "forgery" not in steps_of(campaign.record(stored.result(), stored.filing.who))


def test_a_week_says_whether_its_answer_will_stand(table, campaign):
    campaign.set_party(detained(table))
    campaign.advance("1y")
    idle = campaign.play_week().case().question.options[0]
    assert "every week" in idle.meaning and "never tried: 100%" in [t.text for t in idle.throws]
    campaign.defend(1, answers={"weekly_skill": "ask"})
    idle = campaign.courts.take_up(campaign.play_week().case()).question.options[0]
    assert "every week" not in idle.meaning and not any("never" in t.text for t in idle.throws)


def test_standing_answers_are_in_plain_words(table, campaign):
    detained(table)
    report = campaign.defend(1, answers={"weekly_skill": "admin", "go_out": "no"})
    words = "each week, work the forms; while released, stay indoors"
    assert words in report.lines[0] and campaign.cases()[0].defence == f"standing orders ({words})"
