"""Charges, rap sheets, posters, verdicts, and copies for the players."""

import io
import re

import pytest
from msgspec.structs import replace
from pypdf import PdfReader

import lifepath
from lifepath import Event
from lifepath.engine.data.docket import Docket
from lifepath.engine.data.history import Warrant
from lifepath.rendering.sheets.form import sheet
from lifepath.rendering.sheets.formats import FORMATS, POLICE_PAPERS

HARROW = "Harrow B564746-7"
MARKUP = '#panic("x") *b* $'


def pages(data):
    return [" ".join(page.extract_text().split()) for page in PdfReader(io.BytesIO(data)).pages]


def words(data):
    return " ".join(pages(data) if data.startswith(b"%PDF") else data.decode().split())


@pytest.mark.parametrize("system", ["underworld", "t20"])
def test_each_trial_has_a_charge_and_each_conviction_a_sentence(system):
    seen = 0
    for each in lifepath.roll_many(system, 150, seed=1, career="Rogue", keep_dead=True):
        tried = lifepath.offences(each)
        assert len(tried) == each.facts.get("trials", 0)
        assert sum(t.convicted for t in tried) == each.facts.get("convictions", 0)
        assert all(t.charge and bool(t.sentence) == t.convicted for t in tried)
        assert lifepath.offences(lifepath.for_players(each)) == tried
        seen += len(tried)
    assert seen


@pytest.mark.parametrize(("outcome", "word"), [("jail", "gratuity"), ("death", "killers")])
def test_a_charge_fits_the_year_and_the_sentence(sheet, outcome, word):
    events = [Event("corruption", 30, outcome="caught"), Event("trial", 30, outcome=outcome)]
    cop = replace(sheet(), system="underworld", events=events, facts={"trials": 1})
    assert word in lifepath.offences(cop)[0].charge
    assert word in words(lifepath.render(cop, "md")).replace("\\", "")


def test_a_clean_record_says_so_and_gives_no_poster(sheet):
    assert b"A clean record" in lifepath.render(sheet(), "rap-sheet")
    with pytest.raises(lifepath.LifepathError, match="no warrant"):
        lifepath.render(sheet(), "poster")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("form", ["rap-sheet-pdf", "poster-pdf"])
def test_a_long_record_is_one_page_and_its_text_stays_text(sheet, form, paper):
    case = Docket(
        world=HARROW, crime="arson", title=f"{MARKUP} {'and arson ' * 30}", state="wanted"
    )
    long = replace(sheet(), amendments=[Warrant(date="001-1105", cases=[case])] * 99)
    (page,) = pages(lifepath.render(long, form, paper=paper))
    assert MARKUP in page


def test_a_verdict_prints_from_the_command_line(cli, tmp_path):
    path = tmp_path / "verdict.pdf"
    cli("law", "trial", "--world", HARROW, "--crime", "arson", "--seed", 1, "-o", path)
    (page,) = pages(path.read_bytes())
    assert "charged with arson" in page


@pytest.mark.parametrize("form", [*FORMATS, *POLICE_PAPERS, "cards"])
def test_no_format_tells_the_players_a_secret(form):
    crook = lifepath.roll("underworld", seed=918273, career="PI")
    feud = Event("special_event", 20, outcome="vendetta", what="SECRET", text="Crossed SECRET.")
    crook = replace(crook, role="SECRET", notes="SECRET", events=[*crook.events, feud])
    crook.particulars["enemy"] = ["SECRET"]
    campaign = lifepath.Campaign()
    campaign.add(crook)
    crook = campaign.amend(1, reason="SECRET", motive="SECRET", cash="+5")
    look = {"charge": "arson"} if "poster" in form else {"cards": form == "cards"}
    shown = words(lifepath.render(crook, form.replace("cards", "pdf"), for_players=True, **look))
    assert crook.name.split()[-1].upper() in shown.upper()
    assert "SECRET" not in shown and "918273" not in shown


@pytest.mark.parametrize("command", [("roll", "--count", 2), ("party", "gang")])
def test_a_batch_for_players_has_no_role_or_seed(cli, command):
    out = cli(*command, "--seed", 918273, "--for-players").out
    assert "Players' copy" in out and not any(s in out for s in ("918273", "Role", "=="))


def test_a_poster_follows_the_campaigns_warrant(sheet):
    campaign = lifepath.Campaign()
    campaign.add(sheet())
    campaign.set_wanted(HARROW, "arson", [1])
    shown = words(lifepath.render(campaign.character(1), "poster", reward=500))
    assert all(part in shown for part in ("on Harrow", "for arson", "REWARD Cr500"))
    campaign.pardon(1)
    with pytest.raises(lifepath.LifepathError, match="no warrant"):
        lifepath.render(campaign.character(1), "poster")


def test_special_assignments_are_posts_held_and_not_how_risky_a_term_was():
    def box(character):
        assert any(event.assignment for event in character.events)
        return re.search(r"Special assignments\W+?['\"](.*?)['\"]", repr(sheet(character)))[1]

    assert box(lifepath.roll("t20", seed=1, career="Navy", terms=2)) == ""
    officer = lifepath.roll("underworld", seed=1, serving=True, assignment="Beat Cop")
    assert "Beat Cop" in box(officer)
