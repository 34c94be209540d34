"""Every view tells the same history. These use only what the manual shows."""

import csv
import io
import json
import re
from itertools import count

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

import lifepath
from lifepath import bio

HARROW, REGINA = "Harrow B564746-7", "Regina A788899-C"
DICTATORSHIP, THEOCRACY = "Gloam B564AA9-9", "Abbey C5647D7-6"
BO = "Bo Ng 777777 Age 30"
TEXTS = ("text", "bio", "history", "md", "json", "jsonl", "csv", "foundry", "rap-sheet")
PRINTED = ("pdf", "cards", "rap-sheet-pdf")


@pytest.fixture
def campaign_of(tmp_path):
    numbers = count()

    def make(who=BO):
        campaign = lifepath.Campaign(tmp_path / f"{next(numbers)}.sqlite")
        campaign.add(lifepath.read_characters(who).characters if isinstance(who, str) else who)
        return campaign

    return make


def rendered(character, form, **look):
    if form == "cards":
        return lifepath.render(character, "pdf", cards=True, **look)
    return lifepath.render(character, form, **look)


def words(character, form, **look):
    data = rendered(character, form, **look)
    if data.startswith(b"%PDF"):
        data = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).encode()
    return " ".join(data.decode().split())


def tried(campaign, world=HARROW, crime="arson"):
    (case,) = campaign.trial(world, 1, crime=crime, seed=1)[0].cases
    assert case.sentence is not None
    return case.sentence


def arrest(campaign):
    """By an escape and a recapture, which leaves an arrest for the escape."""
    tried(campaign)
    campaign.jailbreak(1)
    campaign.recapture(1)


def lives(system, **ask):
    return (lifepath.roll(system, seed=seed, index=0, **ask) for seed in range(300))


def goes_on_as(past, career, **ask):
    chapters = lives("underworld", past=past, career=career, terms=1, **ask)
    return next(c for c in chapters if c.alive and c.careers and c.careers[-1].name == career)


def veteran():
    return next(c for c in lives("classic", career="Navy", terms=2) if c.alive and c.age == 26)


# Standing


@pytest.mark.parametrize("system", ["classic", "cepheus", "t20"])
def test_every_sheet_says_where_a_prisoner_is(campaign_of, system):
    campaign = campaign_of(lifepath.roll(system, seed=1))
    until = 1105 + tried(campaign).days // 365
    forms = ["text", "md", "csv", "rap-sheet", "poster", "pdf", "cards", "foundry"]
    for form in forms[: {"classic": 8, "cepheus": 5, "t20": 7}[system]]:
        told = words(campaign.character(1), form).casefold()
        assert f"in prison on harrow for arson until 001-{until}" in told, form
        assert "standing" in told, form


def test_every_sheet_says_who_is_away_and_the_fuller_ones_when_they_were_born(campaign_of):
    campaign = campaign_of()
    campaign.amend(1, cash=5)  # thirty on 001-1105
    campaign.age(1, 2, seed=1)
    bo = campaign.character(1)
    for form in ("text", "md", "csv", "foundry", "rap-sheet", "pdf", "cards"):
        told = words(bo, form).casefold()
        assert "away until 001-1107" in told, form
        assert ("001-1075" in told) == (form not in ("text", "rap-sheet")), form
    assert "away until 001-1107" in bio(bo) and "away until 001-1107" in bio(bo, short=True)
    (row,) = csv.DictReader(io.StringIO(rendered(bo, "csv").decode()))
    assert (row["standing"], row["born"]) == ("away until 001-1107", "001-1075")


def test_a_bio_knows_whether_a_sentence_is_still_being_served(campaign_of):
    campaign = campaign_of()
    years = tried(campaign).days // 365
    campaign.advance("1y")
    assert "are in prison on Harrow" in bio(campaign.character(1))
    campaign.advance(f"{years}y")
    told = bio(campaign.character(1))
    assert "released" in told and "are in prison" not in told


def test_a_prisoner_is_not_still_in_the_job(campaign_of):
    for seed in range(5):
        campaign = campaign_of(lifepath.roll(seed=seed, career="Navy", serving=True))
        tried(campaign)
        assert not re.search("still (in|at)|has been in|years in, ", bio(campaign.character(1)))


def test_a_warrant_for_someone_in_custody_does_not_stamp_them_wanted(campaign_of):
    campaign = campaign_of()
    arrest(campaign)
    campaign.set_wanted(HARROW, "piracy", [1])
    assert "[IN CUSTODY]" in words(campaign.character(1), "rap-sheet")


def test_the_poster_has_the_warrant_that_cases_has(campaign_of):
    campaign = campaign_of(f"{BO}\nAdmin-2")
    ledger = "Ledger B673889-A"
    campaign.trial(ledger, 1, crime="forgery", seed=1)
    campaign.set_wanted(ledger, "assault", [1])
    campaign.advance("3y")
    assert "wanted" in [case.state for case in campaign.cases(1)]
    poster = words(campaign.character(1), "poster")
    assert "on Ledger BO NG for assault" in poster and "No warrant" not in poster


# The record


def test_an_arrest_that_is_over_is_not_awaiting_trial(campaign_of):
    campaign = campaign_of()
    tried(campaign, DICTATORSHIP)
    assert "Record: 1 conviction, 1 arrest closed without trial." in words(
        campaign.character(1), "text"
    )
    campaign = campaign_of()
    arrest(campaign)
    assert "1 arrest not yet tried" in words(campaign.character(1), "text")
    campaign.pardon(1)
    assert "not yet tried" not in words(campaign.character(1), "text")


def test_typed_priors_say_nothing_of_trials_or_verdicts():
    (bo,) = lifepath.read_characters(f"{BO}\nPriors: 2").characters
    assert "twice" in bio(bo) and not re.search("tried|convicted", bio(bo))
    for form in ("text", "md", "rap-sheet", "pdf"):
        told = words(bo, form)
        assert "2 priors" in told and not re.search("2 trials|onvictions: 0|NO CONVICTIONS", told)


def test_the_players_are_told_the_same_record(cli):
    def records(*more):
        out = cli("roll", "underworld", "--career", "Rogue", "--count", 9, "--seed", 1, *more).out
        return re.findall("Record: .*", out)

    assert records("--for-players") == records() != []
    (bo,) = lifepath.read_characters(f"{BO}\nPriors: 2").characters
    assert "Record: 2 priors." in words(lifepath.for_players(bo), "text", for_players=True)


def test_a_poster_with_no_charge_takes_the_latest_conviction(campaign_of):
    campaign = campaign_of()
    campaign.advance(tried(campaign).days)
    tried(campaign, crime="piracy")
    assert "BO NG for piracy" in words(campaign.character(1), "poster")


def test_the_poster_and_bio_of_an_escape_from_death_row_lead_with_the_conviction(campaign_of):
    campaign = campaign_of()
    assert tried(campaign, DICTATORSHIP).death
    campaign.jailbreak(1)
    bo = campaign.character(1)
    assert "on Gloam BO NG for arson Convicted, and under sentence of death" in words(bo, "poster")
    assert bio(bo).startswith("Bo Ng was convicted of arson on Gloam")
    assert "a death sentence on Gloam for arson" in bio(bo, short=True)


def test_a_pardon_on_the_day_of_execution_is_told_and_the_death_is_not(campaign_of):
    campaign = campaign_of()
    campaign.advance(tried(campaign, DICTATORSHIP).days)
    assert "put to death" in bio(campaign.character(1))
    campaign.pardon(1)
    bo = campaign.character(1)
    assert bo.alive and "pardon" in bio(bo) and "put to death" not in bio(bo)
    for form in ("rap-sheet", "history", "md", "csv"):
        assert "Executed" not in words(bo, form) and "Pardoned" in words(bo, form)


def test_a_bio_tells_of_vows_and_then_of_leaving(campaign_of):
    campaign = campaign_of()
    assert tried(campaign, THEOCRACY, "murder").suspended
    assert "are under monastic vows" in bio(campaign.character(1))
    campaign.leave_monastery(1)
    assert re.search("took monastic vows.*left the monastery", bio(campaign.character(1)))
    assert "entered a monastery" not in bio(campaign.character(1))


def test_a_monk_keeps_no_influence(campaign_of):
    noble = next(c for c in lives("aramis") if c.alive and "influence" in c.particulars)
    campaign = campaign_of(noble)
    campaign.trial(THEOCRACY, 1, crime="murder", seed=1, answers={"monastery": "yes"})
    monk = campaign.character(1)
    assert monk.characteristics["SOC"] == 0
    for form in ("text", "md", "csv", "foundry"):
        assert "Influence:" in words(noble, form).title()
        assert "Influence:" not in words(monk, form).title(), form


# Chapters


@pytest.mark.parametrize("typed", [False, True])
def test_a_bio_tells_prison_before_the_career_that_followed_it(campaign_of, typed):
    campaign = campaign_of("Navy Bo Ng 777777 Age 26 2 terms" if typed else veteran())
    campaign.advance(tried(campaign).days)
    told = bio(goes_on_as(campaign.character(1), "Rogue"))
    crime = "turned to crime|fell in with criminals|took up with a gang|the wrong people"
    assert re.search(rf"(Navy|fleet).*fourteen years in prison.*({crime})", told), told


def test_the_pdf_has_the_assignments_of_every_chapter():
    officer = lifepath.roll("underworld", seed=1, past=veteran(), assignment="Beat Cop")
    box = re.search("SPECIAL ?ASSIGNMENTS(.*?)AWARDS", words(officer, "pdf").upper())[1]
    assert "BEAT COP" in box


# Secrets


def warrant_and_pardon(campaign):
    campaign.set_wanted(REGINA, "piracy", [1])


def withdrawn_warrant(campaign):
    campaign.set_wanted(REGINA, "piracy", [1])
    campaign.clear_wanted(REGINA, [1])


def same_world_warrant(campaign):
    campaign.set_wanted(HARROW, "piracy", [1])


def contacts(campaign):
    campaign.amend(1, patrons=["Lady Umbra"], enemies=["Old Nick"], reason="Nobody must know")


def lost_patron(campaign):
    campaign.amend(1, drop_patrons=["a banker"])


def notes_and_motive(campaign):
    campaign.note(1, "A spy.")
    campaign.amend(1, motive="To betray them all.")


SECRETS = [
    warrant_and_pardon,
    withdrawn_warrant,
    same_world_warrant,
    contacts,
    lost_patron,
    notes_and_motive,
]


@pytest.mark.parametrize("secret", SECRETS)
@pytest.mark.parametrize("sequel", ["", "pardon", "jailbreak"])
def test_two_people_who_differ_only_in_secrets_give_the_players_the_same_bytes(
    campaign_of, secret, sequel
):
    life = lifepath.roll("underworld", seed=7)
    life = replace(life, particulars={"patron": ["a banker"], "medal": ["for bravery"]})
    plain, secretive = campaign_of(life), campaign_of(life)
    for campaign in (plain, secretive):
        if sequel:
            tried(campaign)
        if campaign is secretive:
            secret(campaign)
        if sequel:
            getattr(campaign, sequel)(1)
    ours, theirs = plain.character(1), secretive.character(1)
    assert ours != theirs
    for form in TEXTS + (PRINTED if (secret, sequel) == (warrant_and_pardon, "pardon") else ()):
        assert rendered(ours, form, for_players=True) == rendered(theirs, form, for_players=True)
    copy = lifepath.for_players(theirs)
    assert words(copy, "poster", charge="x") == words(
        lifepath.for_players(ours), "poster", charge="x"
    )
    (opened,) = lifepath.loads(rendered(copy, "json"))
    assert rendered(opened, "json", for_players=True) == rendered(copy, "json")


def test_a_typed_enemy_leaves_no_mark_on_the_players_copy():
    for number in range(40):
        text = f"Bo Ng{'g' * number} 777777 Age 30"
        blocks = (text, f"{text}\nEnemy: Old Nick")
        ours, theirs = (lifepath.read_characters(each).characters for each in blocks)
        assert rendered(ours, "json", for_players=True) == rendered(
            theirs, "json", for_players=True
        )


def test_edited_figures_stay_in_the_players_copy(campaign_of):
    campaign = campaign_of()
    bo = campaign.amend(1, cash=750, skills={"Pilot": 2}, patrons=["Lady Umbra"])
    told = words(bo, "text", for_players=True)
    assert "Cr750" in told and "Pilot-2" in told and "Umbra" not in told


def test_a_party_member_keeps_the_kit_of_the_post():
    for member in lifepath.party("court", seed=1).characters:
        assert lifepath.for_players(member).particulars.get("kit") == member.particulars.get("kit")


def test_a_secret_patron_who_speaks_in_court_is_not_named(campaign_of):
    campaign = campaign_of()
    campaign.amend(1, patrons=["Lady Umbra"])
    campaign.trial("Crown B564736-7", 1, crime="arson", seed=1, patron="Lady Umbra")
    assert "Lady Umbra (+" in words(campaign.character(1), "history")
    assert "Umbra" not in words(campaign.character(1), "json", for_players=True)


def test_a_poster_for_players_shows_one_secret_warrant_and_no_other(campaign_of):
    campaign = campaign_of()
    campaign.set_wanted(REGINA, "piracy", [1])
    campaign.set_wanted(HARROW, "arson", [1])
    poster = words(campaign.character(1), "poster", for_players=True, wanted_on="Regina")
    assert "for piracy" in poster and "arson" not in poster


def test_the_throw_for_a_vendetta_stays_and_only_the_name_goes():
    crook = next(c for c in lives("underworld", career="Rogue") if "enemy" in c.particulars)
    copy = json.loads(rendered(crook, "json", for_players=True))
    assert [tuple(e.get("dice", ())) for e in copy["events"]] == [
        e.dice or () for e in crook.events
    ]
    feuds = [event for event in copy["events"] if event.get("outcome") == "vendetta"]
    assert feuds and all("enemy" in event["text"] for event in feuds)
    assert not any(name in json.dumps(feuds) for name in crook.particulars["enemy"])
