"""The page's own words for what the library says."""

from lifepath.api import playing
from lifepath.web.wording import _WON, pending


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
