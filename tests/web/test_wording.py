"""The page's own words for what the library says."""

import ast
import tomllib
from pathlib import Path

import pytest

from lifepath.api import playing
from lifepath.web.wording import _REWORDED, _WON, pending, plainly

SOURCE = Path(__file__).parents[2] / "src" / "lifepath"


@pytest.fixture(scope="module")
def messages():
    """Every string below the two interfaces, with those written in pieces joined."""
    found = []
    for path in SOURCE.rglob("*"):
        if path.relative_to(SOURCE).parts[0] in ("web", "cli"):
            continue
        if path.suffix == ".py":
            nodes = ast.walk(ast.parse(path.read_bytes()))
            found += [str(node.value) for node in nodes if isinstance(node, ast.Constant)]
        elif path.name == "words.toml":
            found.append(str(tomllib.loads(path.read_text(encoding="utf-8"))))
    return found


@pytest.mark.parametrize("words", _REWORDED)
def test_what_is_reworded_is_still_said(messages, words):
    assert any(words in each for each in messages)
    assert plainly(words) == _REWORDED[words]


def test_a_throw_says_what_it_won_while_its_question_is_open(client):
    said = {}
    for seed in range(4):
        life = playing.play("underworld", seed=seed)
        while not life.finished:
            if (last := life.story()[-1]).text == "":
                said[last.step] = pending(last)
            life.answer(life.question.suggested)
    assert said["change"] == _WON["change"] + "."
    assert said["muster_benefit"] == "The throw on the Benefits table gave a choice."

    life = client.post("/api/play", data={"seed": 11}).json()
    while life["question"]["name"] != "reenlist":
        move = {"move": life["move"], "answer": life["question"]["suggested"]}
        life = client.post(f"/api/play/{life['id']}", data=move).json()
    assert "<p>Was offered another term.</p>" in client.get(f"/play/{life['id']}").text
