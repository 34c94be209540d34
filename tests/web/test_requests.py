"""A form's request is met as it was meant, or refused."""

import html
import re
from pathlib import Path

import pytest

from lifepath.api.options import conditions_in, rulebook
from lifepath.api.packs import new_pack
from lifepath.web.jobs import MOST_JOBS

EXAMPLES = Path(__file__).parents[2] / "examples"
ENDLESS = {"count": 10_000_000, "by": "career"}


def upload(client, kind, name, text):
    sent = client.post("/files", data={"form": kind}, files={"file": (name, text.encode())})
    return html.unescape(sent.text)


@pytest.mark.parametrize("rank", ["2", "sergeant"])
def test_rank_counts_in_the_career_to_try(client, rank):
    asked = {"system": "underworld", "career": "Police", "rank": rank, "count": 30, "seed": 1}
    found = client.finished("/api/roll", **asked).json()
    assert len(found) == 30
    for each in found:
        assert any(job["name"] == "Police" and job["rank"] >= 2 for job in each["careers"])


def test_a_title_of_several_ranks_needs_its_career(client):
    refused = client.get("/api/roll?seed=1&rank=Captain").json()
    assert refused["field"] == "rank"
    assert "5 in Navy" in refused["error"] and "2 in Army" in refused["error"]


def test_a_search_cannot_keep_the_dead(client):
    assert client.get("/api/roll?seed=1&keep_dead=1&skills=Pilot-2").json()["field"] == "keep_dead"


@pytest.mark.parametrize(
    ("line", "conditions"),
    [
        ("career=Navy,Scout", ["career=Navy,Scout"]),
        ("career=Navy, Scout, Pilot-2", ["career=Navy,Scout", "Pilot-2"]),
        ("career=Navy,TAS,cash>=20,000", ["career=Navy", "TAS", "cash>=20,000"]),
        ("employer=Acme, Zenith, Pilot-2", ["employer=Acme,Zenith", "Pilot-2"]),
        ("Navy, Scout", ["Navy", "Scout"]),
    ],
)
def test_a_comma_parts_conditions_but_not_alternatives(line, conditions):
    assert conditions_in(line, rulebook()) == conditions


def test_careers_after_an_equals_sign_are_alternatives(client):
    found = client.finished("/api/roll", seed=1, count=20, want="career=Navy,Army").json()
    assert {each["careers"][0]["name"] for each in found} == {"Navy", "Army"}


def test_the_next_career_follows_each_that_is_compared(client):
    asked = {"system": "underworld", "seed": 1, "count": 200}
    found = client.finished("/api/odds", by="career", values="Rogue,PI", then="Police", **asked)
    assert list(found.json()["groups"]) == ["Rogue", "PI"]
    assert found.json()["groups"]["PI"]["options"]["careers"] == ["PI", "Police"]


def test_a_new_request_replaces_the_same_browsers_last(client):
    def draw(seed, **more):
        return client.get("/odds", params={"seed": seed, **ENDLESS, **more}).text

    def states(keys):
        return [client.get(f"/api/jobs/{key}").json()["state"] for key in keys]

    keys = [re.search(r'data-job="(\w+)"', draw(seed))[1] for seed in range(MOST_JOBS + 1)]
    assert states(keys) == ["cancelled"] * MOST_JOBS + ["running"]
    assert "replaced by a later request" in draw(0, wait="x")
    client.cookies.clear()
    draw(99)
    assert states(keys[-1:]) == ["running"]


def test_a_party_file_is_checked_against_the_loaded_packs(client, campaign):
    party = '[[role]]\nname = "Runner"\ncareer = "{}"\n'
    assert "Unknown career 'Navvy'" in upload(client, "party", "a.toml", party.format("Navvy"))
    assert campaign.files.list("party") == []
    upload(client, "pack", "mail.toml", (EXAMPLES / "house-rules.toml").read_text("utf-8"))
    loaded = upload(client, "party", "a.toml", party.format("Courier"))
    assert "only together with mail.toml." in loaded
    assert "party=a.toml&pack=mail.toml" in loaded


@pytest.mark.parametrize("needed", [["Guard"], ["Guard", "Watch"]])
def test_a_pack_is_said_to_need_only_those_that_it_does(client, needed):
    for name in ("Guard", "Spare", "Watch"):
        upload(client, "pack", name, new_pack("classic", "Navy", new_name=name))
    world = (EXAMPLES / "sixth-world.toml").read_text("utf-8")
    world = world.replace("careers.Doctor = {}", "\n".join(f"careers.{n} = {{}}" for n in needed))
    assert f"only together with {', '.join(needed)}." in upload(client, "pack", "tarn.toml", world)
