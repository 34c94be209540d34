import pytest

from lifepath.api.options import rulebook
from lifepath.api.packs import parse_pack
from scripted import Script

# Unless a test says otherwise: an uneventful Routine term, and a course passed without honors.
USUAL = {
    "assignment": 10,
    "survival": 19,
    "commission": 1,
    "promotion": 1,
    "decoration": 1,
    "xp_bonus": 1,
    "cash_bonus": 1,
    "reenlistment": 19,
    "muster_cash": 1,
    "muster_benefit": 1,
    "admission": 20,
    "graduation": 20,
    "honors": 1,
    "audition": 1,
    "drill": 1,
    "call_up": 1,
    "risk": "normal",
    "college": "none",
    "ability": "WIS",
    "reenlist": "leave",
    "go_on": "finish",
}


def spell(scores):
    """Every modifier is +0, and every stand-in career but two is open."""
    every = dict.fromkeys(["STR", "DEX", "CON", "INT", "WIS", "CHA", "EDU", "SOC"], 11) | scores
    return ",".join(f"{name}={score}" for name, score in every.items())


class Lived:
    """A scripted life: its character `c`, and what it was asked and threw."""

    def __init__(self, character, script):
        self.c = character
        self.script = script
        self.notes = character.extra["term_notes"]

    def __getattr__(self, name):
        return getattr(self.c, name)

    def at(self, step, career=None):
        """The throws of a step."""
        events = self.c.events
        return [e for e in events if e.step == step and e.dice and career in (None, e.career)]

    def told(self, key):
        return [e for e in self.c.events if f"{e.step}.{e.outcome}" == key]

    def offered(self, question):
        asked = [each for each in self.script.questions if each.name == question]
        return [[option.name for option in each.options] for each in asked]

    def noted(self, kind):
        return self.c.particulars.get(kind, [])


@pytest.fixture
def life():
    def live(path="", rolls=None, answers=None, always=None, scores=None, pack="", **ask):
        ask = {"race": "Human", "abilities": spell(scores or {}), "career": path} | ask
        if pack:
            ask["packs"] = [parse_pack(pack.encode())]
        book = rulebook("t20", **ask)
        usual = {"otc": "none"} | USUAL | (always or {})
        if "otc" in (rolls or {}) and "otc" not in (answers or {}):
            del usual["otc"]
        book.generator.life.source = script = Script(rolls, answers, usual, automatic=True)
        character = book.play(0, 0)
        script.assert_spent()
        return Lived(character, script)

    return live
