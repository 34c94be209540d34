"""Aramis lives in which nothing happens but what a test scripts."""

from lifepath.analysis.odds.exact import distribution
from lifepath.api.options import rulebook
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.engine.uwp import parse_upp
from scripted import Script, steps

QUIET_DICE = {
    "vilani": 2,
    "geneering_means": 12,
    "geneering": 2,
    "background": 12,
    "call_up": 1,
    "ancestry": 6,
    "fief": 18,
    "fief_area": 7,
    "draft_standing": 12,
    "enlistment": 12,
    "survival": 8,
    "heroism": 2,
    "commission": 2,
    "promotion": 2,
    "enlisted": 12,
    "special": 2,
    "skill": 2,
    "training": 1,
    "base_tech": 1,
    "muster_cash": 1,
    "muster_benefit": 1,
    "benefit_table": 1,
    "reenlistment": 11,
    "aging": 12,
    "experience": 2,
}
QUIET_ANSWERS = {
    "school": "none",
    "officer_course": "none",
    "further_school": "none",
    "volunteer": "no",
    "influence_offers": "never",
    "noble_tables": "no",
    "skill_option": "2",
    "skill_table": "Personal Development",
    "muster_tables": "own",
    "muster": "Cash",
}


class Life:
    """A scripted life: the character as `c`, with the throws and questions that it met."""

    def __init__(self, rolls=None, answers=None, always=None, **options):
        options = {"upp": "777777", "world": "Aramis", "terms": 1, **options}
        always = QUIET_DICE | QUIET_ANSWERS | (always or {})
        book = rulebook("aramis", **options)
        book.generator.life.source = self.script = Script(rolls, answers, always, True)
        self.c = book.play(0, 0)
        self.script.assert_spent()

    def events(self, step):
        return steps(self.c, step)

    def throws(self, step):
        return [event for event in self.events(step) if event.dice]

    def dms(self, step):
        return [event.dm for event in self.throws(step)]

    def targets(self, step):
        return [event.target for event in self.throws(step)]

    def offered(self, question):
        asked = [each for each in self.script.questions if each.name == question]
        return [[option.name for option in each.options] for each in asked]

    @property
    def tech(self):
        return self.c.extra["tech_levels"]

    @property
    def last(self):
        return self.c.careers[-1]


def child(rolls=None, answers=None, always=None, **options):
    return Life(rolls, answers, always, terms=0, **options)


def chances(rule, scores="777777", world="Aramis", horizon=50, answers=(), **options):
    """The exact distribution of `rule(generator)`, for a character standing at 18."""
    generator = rulebook(
        "aramis", answers={"influence_offers": "never", **dict(answers)}, **options
    ).generator
    home = next(each for each in generator.setting.worlds if each.name == world)

    def run():
        generator.reset()
        generator.childhood.ancestry = ""
        generator.learning.move_to(home)
        for stat, score in enumerate(parse_upp(scores, CHARACTERISTICS)):
            generator.pc.born_with(stat, score)
        return rule(generator)

    return distribution(generator.life, run, horizon)
