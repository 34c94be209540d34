import re

import pytest
from click.testing import CliRunner

import lifepath
from lifepath.cli.campaign.commands import campaign as command
from lifepath.engine.data.character import CareerLine
from lifepath.errors import LifepathError
from lifepath.rendering.reports.manual import page_markdown


def person(name, age, career, years, skills="Pilot-1", world=None):
    (who,) = lifepath.read_characters(f"{name} 777777 Age {age}\n{skills}").characters
    who.careers = [CareerLine(career, years // 4, years, 0, "", False, "left")]
    who.homeworld = world
    return who


def seat(campaign, *people):
    campaign.set_party([each.id for each in campaign.add(people)])
    return campaign.party_sheet()


def test_jobs_are_filled_across_systems_and_level_0_fills_none(campaign):
    d20 = lifepath.roll("t20", seed=1)
    d20.skills = {"T/Medical": 4, "Navigation": 4}
    ann = person("Ann Oro", 30, "Navy", 12, "Pilot-1, Engineering-0")
    sheet = seat(campaign, ann, person("Bo Tal", 30, "Navy", 12, "Pilot-3"), d20)
    jobs = {job.name: [each.name for each in job.holders] for job in sheet.jobs}
    assert (jobs["Pilot"], jobs["Medic"]) == (["Bo Tal", "Ann Oro"], [d20.name])
    assert {"Engineer", "Navigator"} <= set(sheet.missing)
    assert not {"Pilot", "Medic"} & set(sheet.missing)


def test_the_dead_cover_nothing(campaign):
    ann = person("Ann Oro", 30, "Navy", 12)
    ann.alive, ann.fate = False, "dead"
    assert "Pilot" in seat(campaign, ann).missing


# In 1105 Ann, who is 38, was born in 1067 and served from 1085 to 1097.
@pytest.mark.parametrize(
    ("bo", "kind", "words"),
    [
        ((30, "Navy", 12), "served with", "from 1093 to 1097"),
        ((22, "Navy", 4), "has old comrades in common with", "in 1097 and Bo Tal began it in 1101"),
        ((30, "Army", 12), "crossed paths with", "from 1093 to 1097"),
        ((30, "Army", 12, "Pilot-1", "Regina"), "grew up with", "Regina from 1075 to 1085"),
        ((60, "Army", 4, "Pilot-1", "Regina"), "shares a world with", "lived on Regina"),
    ],
)
def test_lives_cross_by_calendar_years_service_and_world(campaign, bo, kind, words):
    ann = person("Ann Oro", 38, "Navy", 12, world="Regina")
    (crossing,) = seat(campaign, ann, person("Bo Tal", *bo)).crossings
    assert crossing.kind == kind
    assert words in crossing.text


def test_lives_with_nothing_in_common_do_not_cross(campaign):
    people = person("Ann Oro", 38, "Navy", 12), person("Bo Tal", 22, "Army", 4)
    assert not seat(campaign, *people).crossings


def test_a_crossing_made_a_link_is_not_suggested_again_until_undone(campaign):
    before = seat(campaign, *(person(name, 30, "Navy", 12) for name in ("Ann", "Bo", "Cy")))
    link = campaign.link_crossing(1)
    assert (link.one.name, link.kind, link.date) == ("Ann", "served with", "001-1093")
    assert [each.number for each in campaign.party_sheet().crossings] == [2, 3]
    for number in (1, 4):
        with pytest.raises(LifepathError):
            campaign.link_crossing(number)
    campaign.undo()
    assert campaign.party_sheet() == before
    campaign.link_crossing(before.crossings[0])
    campaign.set_party(["Bo", "Ann"])
    assert not campaign.party_sheet().crossings


def test_the_players_sheet_holds_no_secret(campaign):
    ann = person("Ann", 30, "Navy", 12)
    ann.notes = ann.role = "SECRET"
    seat(campaign, ann, person("Bo", 30, "Navy", 12))
    campaign.link("Ann", "served with", "Bo", why="SECRET")
    campaign.link("Ann", "SECRET", "Bo")
    assert b"SECRET" not in lifepath.party_handout(campaign.party_sheet(for_players=True), "json")


def test_the_commands_show_link_and_print(campaign, tmp_path):
    seat(campaign, person("Ann", 30, "Navy", 12), person("Bo", 30, "Navy", 12))

    def run(*words):
        given = ["--campaign", str(tmp_path / "game.sqlite"), *words]
        return CliRunner().invoke(command, given, catch_exceptions=False).output

    assert "campaign cross 1" in run("party")
    assert "served with" in run("cross", "1")
    assert "campaign cross" not in run("party-sheet")
    run("party-sheet", "-o", str(tmp_path / "party.pdf"))
    assert (tmp_path / "party.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize("mark", ["*", "**", "_", "`", "~~", "==", "%%", "$"])
def test_a_name_stays_text_in_markdown(campaign, mark):
    ann = person("Ann Oro", 30, "Navy", 12)
    ann.name = f"Ann {mark}Ace{mark} Oro"
    [people, *_] = seat(campaign, ann).pages()
    safe = "".join(f"\\{each}" for each in mark)
    assert f"| Ann {safe}Ace{safe} Oro |" in page_markdown(people)


def test_no_two_chance_meetings_are_alike(campaign):
    careers = ["Navy", "Doctor", "Noble", "Beekeeper", "Juggler"]
    people = [person(f"Ann Oro{'x' * n}", 30, each, 12) for n, each in enumerate(careers)]
    texts = [re.sub(r"Ann Orox*", "", each.text) for each in seat(campaign, *people).crossings]
    assert len(set(texts)) == len(texts) == 10
