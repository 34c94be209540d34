"""A document says once what is project-made, and at its close."""

import io
import json
import re
from pathlib import Path

import pytest
from pypdf import PdfReader

import lifepath
from lifepath.api.campaign import read_characters
from lifepath.api.campaign.party_sheet import party_handout
from lifepath.rendering.bio.prose import bio
from lifepath.rendering.project_made import unlabelled
from lifepath.rendering.sheets.formats import FORMATS, POLICE_PAPERS
from lifepath.rule_systems import SYSTEMS

DATA = ("json", "jsonl", "csv")  # not documents: they keep each label with its part
DOCUMENTS = [name for name in [*FORMATS, *POLICE_PAPERS, "cards"] if name not in DATA]
BRIEF = ("text", "history", "glance")  # they may show nothing that is project-made
RELEASED = Path(__file__).parents[1] / "fixtures" / "format-1"
WORLD = "Regina A788899-C"


def words(data):
    if data.startswith(b"%PDF"):
        data = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages).encode()
    return " ".join(data.decode().replace("\\", "").split())


def said(text):
    return len(re.findall(r"(?i)project-\s?made", text))


def shown(character, form):
    look = {"charge": "arson"} if "poster" in form else {"cards": form == "cards"}
    return words(lifepath.render(character, form.replace("cards", "pdf"), **look))


@pytest.fixture(scope="module")
def people():
    found = {}
    for system in SYSTEMS:
        found[system] = lifepath.roll(system, seed=3)
        found[f"serving {system}"] = lifepath.roll(system, seed=3, serving=True, world=WORLD)
    found["restated"] = lifepath.restate(found["serving aramis"], "cepheus")
    found["gone on"] = lifepath.roll("cepheus", seed=1, past=found["serving classic"])
    found["convict"] = lifepath.roll("underworld", seed=1, want="convictions>=2")
    found["role"] = lifepath.npc("old bent Vargr customs officer", seed=1, world=WORLD)
    for file in RELEASED.glob("*.json"):
        found[f"released {file.stem}"] = lifepath.loads(file.read_bytes())[0]
    return found


def slow_if_printed(form):
    return pytest.param(form, marks=pytest.mark.slow) if re.search("pdf|cards", form) else form


@pytest.mark.parametrize("form", list(map(slow_if_printed, DOCUMENTS)))
def test_every_document_of_every_system_says_it_once(people, form):
    for who, each in people.items():
        if not (form == "foundry" and each.system == "t20"):
            assert said(shown(each, form)) in ((0, 1) if form in BRIEF else (1,)), who


@pytest.mark.parametrize(
    ("who", "form", "parts"),
    [
        ("serving classic", "text", ["duty kit"]),
        ("serving aramis", "text", ["duty kit", "homeworld's tables"]),
        ("released t20", "text", ["stand-in tables"]),
        ("restated", "text", ["mapping"]),
        ("gone on", "history", ["duty kit"]),
        ("convict", "history", ["charges"]),
        ("convict", "rap-sheet", ["description", "charged"]),
        ("role", "bio", ["colour", "look", "role"]),
        ("classic", "md", ["colour", "motive", "patron", "enemy"]),
    ],
)
def test_the_closing_line_names_each_part(people, who, form, parts):
    before, _, closing = shown(people[who], form).partition("Project-made: ")
    assert len(closing) < 250 < len(before) + 100
    assert [part for part in parts if part in closing] == parts


def test_a_poster_of_a_made_up_charge_says_so_below_its_frame(people):
    poster, _, note = lifepath.render(people["convict"], "poster").decode().rpartition("=")
    assert not said(poster)
    assert words(note.encode()).endswith("Project-made: the description; the charge.")


def test_a_stat_block_of_the_rules_alone_has_no_notice(people):
    assert not said(shown(people["classic"], "text"))


def test_stored_labels_stay_stored_and_change_no_bio(people):
    for who in ("serving aramis", "serving t20", "restated"):
        stored = lifepath.render(people[who], "json")
        assert bio(unlabelled(people[who])) == bio(people[who])
        assert said(json.dumps(json.loads(stored)["particulars"])) > 1
        assert lifepath.render(people[who], "json") == stored


def test_a_stat_block_with_a_notice_is_read_back_whole(people):
    reading = read_characters(lifepath.render(people["serving classic"], "text").decode())
    assert not any("left out" in remark for remark in reading.remarks)


def test_a_campaigns_notes_and_party_sheet_say_it_once(people):
    campaign = lifepath.Campaign()
    campaign.add(
        [people["role"], people["convict"], lifepath.restate(people["cepheus"], "mongoose")]
    )
    campaign.set_party([1, 2, 3])
    campaign.cast(2)
    assert {said(words(note)) for note in campaign.vault().values()} == {1}
    for form in ("text", "md", "pdf"):
        handout = words(party_handout(campaign.party_sheet(), form))
        assert said(handout) == 1 and "Project-made: the list of jobs; the mapping" in handout
