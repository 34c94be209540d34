"""What stands beside an outing or a trial: its odds, and its police."""

import html
import re

from lifepath.api.campaign import read_characters
from lifepath.api.saved import loads

JURY = "Lantern A788947-C"
STOPPED = {"world": JURY, "contraband": "shown", "met_at_random": 1, "seed": 1}


class Sitting:
    def __init__(self, client, **asked):
        self.client = client
        self.page = client.post("/law/begin", data=asked)
        self.path = self.page.url.path

    def move(self, **fields):
        move = re.search(r'data-move="(\d+)"', self.page.text)[1]
        self.page = self.client.post(self.path, data={"move": move, **fields})
        assert self.page.is_success

    def until(self, words):
        while words not in self.page.text:
            answer = re.search(r'value="([^"]*)" class="choice suggested', self.page.text)[1]
            self.move(answer=html.unescape(answer))

    def odds(self, query=""):
        page = self.client.get(self.path + query).text
        return re.search(r'id="odds">(.*?)</section>', page, re.DOTALL)[1]

    def harsh(self, query=""):
        return re.search(r"Harsh sentence.*?(\d+/\d+)", self.odds(query), re.DOTALL)[1]


def enrol(campaign, *names):
    blocks = "\n\n".join(f"{name} 777777 Age 30 Cr500,000\nPilot-1" for name in names)
    return [each.id for each in campaign.add(read_characters(blocks).characters)]


# A jury's 2D-3 for serious theft is harsh on 6 or less: 30 throws of 36. With +1 it is 26, and
# with +3 it is 15.


def test_an_outing_that_reaches_court_shows_the_odds_of_the_trial(client, campaign):
    outing = Sitting(client, **STOPPED, crime="serious-theft", who=enrol(campaign, "Ilsa Marrow"))
    assert "How the outing ends" in outing.odds()
    outing.until('value="6"')  # pieces of evidence
    assert "Ilsa Marrow, for serious theft" in outing.odds() and outing.harsh() == "5/6"
    outing.move(answer="1")
    assert outing.harsh() == "13/18"
    outing.move(answer="+2")
    assert outing.harsh() == "5/12"
    while "How the outing ends" not in outing.odds():
        outing.move(do="undo")


def test_each_defendant_has_odds_that_follow_their_own_answers(client, campaign):
    who = enrol(campaign, "Ilsa Marrow", "Odo Venn")
    trial = Sitting(client, kind="trial", world=JURY, crime="serious-theft", who=who, seed=1)
    trial.move(answer="3")
    assert "Ilsa Marrow, for" in trial.odds() and trial.harsh() == "5/12"
    trial.until("Odo Venn, for")
    assert trial.harsh() == "5/6"
    trial.move(answer="1")
    assert [trial.harsh(f"?case={n}") for n in (1, 2, 9)] == ["5/12", "13/18", "13/18"]


def test_a_patrol_is_downloaded_and_saved(client, campaign):
    outing = Sitting(client, **STOPPED)
    outing.move(do="finish")
    assert "Save them to the roster" in client.get(f"{outing.path}?patrol=1").text
    officers = loads(client.get(f"{outing.path}/patrol?format=json").content)
    assert {career.name for each in officers for career in each.careers} == {"Police"}
    client.post(f"{outing.path}/patrol")
    assert list(campaign.characters()) == officers


def test_the_last_party_is_offered_again(client, campaign):
    who = enrol(campaign, "Ilsa Marrow", "Odo Venn", "Pell Arden", "Una Roe")
    assert "Take the last party" not in client.get("/law").text
    Sitting(client, **STOPPED, who=who[:3])
    campaign.remove(who[1])
    link = re.search(r'href="([^"]+)">Take the last party', client.get("/law").text)[1]
    assert '"ticked">Ilsa Marrow, Pell Arden<' in client.get(html.unescape(link)).text


def test_a_week_overtaken_by_an_amendment_starts_afresh(client, campaign):
    campaign.set_party(campaign.add(read_characters("Bo 777777 Cr900").characters)[0].id)
    campaign.trial("Queue B564786-7", "Bo", crime="arson", seed=1)
    campaign.advance("1y")
    stale = campaign.play_week()
    assert stale.id in client.get("/law/docket").text
    campaign.amend("Bo", cash=5)
    assert stale.id not in client.get("/law/docket").text
    page = client.post(f"/law/{stale.id}/record", data={"move": 0})
    assert page.url.path == f"/law/{campaign.play_week().id}" and "starts afresh" in page.text


def test_the_party_heads_the_list_of_who_meets_the_law(client, campaign):
    campaign.add(read_characters("Al 777777\n\nZed 777777").characters)
    campaign.set_party("Zed")
    assert re.findall(r'name="who" value="(\d)"', client.get("/law").text) == ["2", "1"]


def test_a_trial_has_its_odds_and_then_its_question_under_every_government(client):
    for code in "0123456789ABCDEF":
        asked = {"kind": "trial", "world": f"A7777{code}6-7", "crime": "arson"}
        assert 'id="odds"' in client.get("/law", params=asked).text
        assert "Harsh sentence" in Sitting(client, **asked, seed=1).odds()
    assert "What governs this one?" in Sitting(client, **asked | {"world": "A777776-7"}).page.text


def test_the_panel_shows_the_figure_of_the_default_button(client, campaign):
    campaign.set_party(
        campaign.add(read_characters("Bo 777777 Cr900,000\nAdmin-3").characters)[0].id
    )
    campaign.trial("Queue B564786-7", "Bo", crime="serious-theft", seed=1)
    campaign.defend("Bo", answers={"weekly_skill": "Admin", "go_out": "no"})
    campaign.advance("1y")
    week = Sitting.__new__(Sitting)
    week.client, week.path = client, f"/law/{campaign.play_week().id}"
    week.page = client.get(week.path)
    week.move(answer="2")
    default = re.search(r'class="choice suggested">(.*?)</button>', week.page.text, re.DOTALL)[1]
    assert "harsh sentence: 16.7%" in default and week.harsh() == "1/6"  # 6 or less on 2D+2


def test_finishing_takes_no_vows_for_a_player(client, campaign):
    campaign.set_party(who := enrol(campaign, "Ilsa Marrow"))
    trial = Sitting(client, kind="trial", world="C4766D7-4", crime="mass-murder", who=who, seed=1)
    trial.move(do="finish")
    assert "The other choice was: take vows" in trial.page.text
    assert "gives up all" not in trial.page.text


def test_every_link_to_the_law_is_for_the_party_on_its_world(client, campaign):
    campaign.set_party(enrol(campaign, "Ilsa Marrow", "Odo Venn", "Pell Arden")[:2])
    campaign.set_location(JURY)
    for link in ("/law?kind=encounter", "/law?kind=trial", f"/law?sector=&world={JURY}"):
        page = client.get(link).text
        assert '"ticked">Ilsa Marrow, Odo Venn<' in page and f'value="{JURY}"' in page
    assert 'id="ticked"' not in client.get("/law?kind=encounter&ticks=1").text  # unticked
    campaign.encounter(JURY, "Odo", contraband="shown", met_at_random=True, seed=1)
    assert '"ticked">Odo Venn<' in client.get("/law?kind=trial").text


def test_enter_in_each_field_of_the_cases_page_does_what_it_is_for(client):
    forms = re.findall(r"<form.*?</form>", client.get("/law/docket").text, re.DOTALL)
    entered = {  # Enter presses a form's first button
        label: re.search(r'<button[^>]*value="(\w+)"', form)[1]
        for form in forms
        for label in re.findall(r'<label for[^>]*>([^<]*)</label>\s*<input[^>]*type="text"', form)
    }
    assert entered == {
        "Let time pass": "advance",
        "Date": "until",
        "Today is": "date",
        "Now at": "at",
        "World": "wanted",
        "Amount": "pay",
    }
