"""What is begun at the terminal goes on in the browser, and the reverse."""

import io
import json

import pytest

TRIAL = ("law", "trial", "--world", "Harrow B564746-7", "--crime", "arson", "--seed", 1, "--play")


@pytest.fixture
def typing(cli, monkeypatch):
    def run(lines, *args):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines))
        return cli(*args)

    return run


def test_a_life_goes_from_the_terminal_to_the_browser_and_back(typing, client, campaign):
    typing("army\n", "play", "--seed", 3, "--name", "Zoë Quill", "--campaign", campaign.path)
    assert "Zoë Quill" in client.get("/play").text
    state = client.get("/api/play/zoë-quill").json()
    move = {"move": state["move"], "answer": state["question"]["suggested"]}
    inputs = client.post("/api/play/zoë-quill", data=move).json()["character"]["record"]["inputs"]
    ended = json.loads(typing("finish\n", "play", "--resume", "--format", "json").out)
    assert ended["record"]["inputs"][: len(inputs)] == inputs
    assert sum(each[-1] == "person" for each in inputs) == 2


def test_a_life_begun_in_the_browser_is_found_by_its_name(typing, client, campaign):
    client.post("/api/play", data={"seed": 3, "name": "Bram Holt"})
    run = typing("finish\n", "play", "--resume", "bram", "--campaign", campaign.path)
    assert run.status == 0 and "life of Bram Holt" in run.out and campaign.games.list() == []


def test_a_case_begun_at_the_terminal_is_recorded_in_the_browser(typing, client, campaign):
    typing("", *TRIAL, "--campaign", campaign.path)
    assert "/law/trial-harrow" in client.get("/law/docket").text
    client.post("/law/trial-harrow", data={"move": 0, "do": "finish"})
    client.post("/law/trial-harrow/record", data={"move": 1})
    assert [case.crime for case in campaign.cases(closed=True)] == ["arson"]
    assert "no unfinished" in typing("", "law", "resume").err


def test_a_case_begun_in_the_browser_is_recorded_at_the_terminal(typing, client, campaign):
    client.post("/law/begin", data={"kind": "trial", "world": "B564746-7", "crime": "arson"})
    assert typing("finish\n", "law", "resume", "--campaign", campaign.path).status == 0
    assert [case.crime for case in campaign.cases(closed=True)] == ["arson"]
