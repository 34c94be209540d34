"""Scripted dice and answers, which fail on anything unexpected or left unused."""

from contextlib import contextmanager

from lifepath.api.options import rulebook
from lifepath.engine.plugs import Source
from lifepath.engine.replay import faces_for


class Script(Source):
    """`rolls` and `answers` map a step or question name to its inputs, in order.

    A roll is a total or a tuple of faces. A step or question in `always` gets that input every
    time, once its list is spent. Other questions fail the test, unless `automatic` is set.
    """

    def __init__(self, rolls=None, answers=None, always=None, automatic=False):
        super().__init__()
        self.inputs = {name: list(each) for name, each in (rolls or {}).items()}
        self.answers = {name: list(each) for name, each in (answers or {}).items()}
        self.always = always or {}
        self.automatic = automatic
        self.throws = []
        self.questions = []

    def faces(self, throw, drawn):
        self.throws.append(throw)
        if self.inputs.get(throw.step):
            given = self.inputs[throw.step].pop(0)
        else:
            assert throw.step in self.always, f"unexpected throw: {throw.step}"
            given = self.always[throw.step]
        if isinstance(given, int):
            return faces_for(given, throw.dice, throw.sides, throw.keep)
        assert len(given) == throw.dice, f"{throw.step} takes {throw.dice} dice"
        return tuple(given)

    def answer(self, question):
        self.questions.append(question)
        names = [option.name for option in question.options]
        if self.answers.get(question.name):
            given = self.answers[question.name].pop(0)
        elif isinstance(self.always.get(question.name), str):
            given = self.always[question.name]
        else:
            assert self.automatic, f"unexpected question: {question.name} {names}"
            return question.suggested
        assert given in names, f"{given!r} is not offered for {question.name}: {names}"
        return names.index(given)

    def assert_spent(self):
        left = {name: each for name, each in [*self.inputs.items(), *self.answers.items()] if each}
        assert not left, f"left unused: {left}"


@contextmanager
def scripted(life, rolls=None, answers=None, always=None, automatic=False):
    """A fresh life under a script, for calling one rule. Yields the script."""
    life.source = script = Script(rolls, answers, always, automatic)
    life.logging = True
    life.begin(0, 0)
    yield script
    script.assert_spent()


def live(system, rolls=None, answers=None, always=None, automatic=False, **options):
    """The character of a whole scripted life."""
    book = rulebook(system, **options)
    book.generator.life.source = script = Script(rolls, answers, always, automatic)
    character = book.play(0, 0)
    script.assert_spent()
    return character


def steps(character, step):
    return [event for event in character.events if event.step == step]
