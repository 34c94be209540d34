import pytest

from lifepath.api import law
from lifepath.api.options import load_packs
from lifepath.justice.rulebook import LawRulebook
from scripted import Script


class Played:
    """A scripted result, with what was thrown and asked on the way."""

    def __init__(self, spec, rolls, answers=None, always=None, packs=()):
        docket = LawRulebook(spec, load_packs(packs))
        docket.generator.life.source = script = Script(rolls, answers, always, automatic=True)
        self.result = result = docket.run(0)
        script.assert_spent()
        self.met, self.standing, self.effects = result.encounter, result.standing, result.effects[0]
        self.case = result.cases[0] if result.cases else None
        self.sentence = self.case and self.case.sentence
        self.asked = {q.name: [option.name for option in q.options] for q in script.questions}

    def events(self, step):
        return [event for event in self.result.events if event.step == step]

    def modifiers(self, step):
        return dict(self.events(step)[0].modifiers)


@pytest.fixture
def played():
    return Played


@pytest.fixture
def outing():
    """outing({"law": [7]}, level=6, ...). A patrol is 3 strong unless the rolls say otherwise."""

    def play(rolls, choices=None, level=6, government=4, tech=7, party=(), **ask):
        spec = law.encounter_spec(f"A777{7}{government}{level}-{tech}", party, **ask)
        return Played(spec, rolls, choices, {"patrol": 3})

    return play


@pytest.fixture
def court():
    """court("4", "murder", {"trial": [7]}). `rest` gives throws that the test does not mind."""

    def play(government, crime, rolls, choices=None, party=(), rest=None, **ask):
        spec = law.trial_spec(f"A7777{government}6-7", crime, party, **ask)
        return Played(spec, rolls, choices, rest, ask.get("packs", ()))

    return play
