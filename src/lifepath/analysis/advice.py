"""Playing each option of an open question forward, with fresh dice."""

from collections.abc import Sequence

from msgspec import Struct

from lifepath.analysis.goals.steering import steer_to_goal
from lifepath.analysis.intervals import Mean, Share, differ, mean, share
from lifepath.analysis.loops.goal import Goal
from lifepath.analysis.loops.lives import count_futures
from lifepath.analysis.loops.outlook import Misfortune, Outlook
from lifepath.analysis.odds.figures import policy_words
from lifepath.engine.data.record import Input
from lifepath.engine.game import Game
from lifepath.engine.replay import Replay
from lifepath.errors import LifepathError
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.text.english import listed

# No life has a negative seed, so these dice are never those of the life being advised.
FRESH_SEED = -1
# Work is reckoned in throws, not by the clock, so that asking again gives the same figures.
EFFORT = 500_000
INPUT_EFFORT = 4
TRIAL_LIVES = 10
FEWEST_LIVES, MOST_LIVES = 200, 4000
LIMIT = 1_000_000


class Prospect(Struct):
    """What one option leads to. Skill levels, cash and gains are the survivors' means."""

    option: str
    alive: Share
    wanted: Share | None  # alive, and every condition met; None without a goal
    skills: Mean
    cash: Mean
    risks: dict[str, Share]  # those that the system declares, from here on
    safe: Share  # alive, and clear of them all
    gains: dict[str, Mean]
    title: str = ""  # the option as it is shown


class Advice(Struct, kw_only=True):
    """`best` names the leader, then any option that the sample cannot tell from it."""

    question: str
    lives: int  # for each option
    policy: str  # who makes the later choices
    want: tuple[str, ...]
    deadly: bool  # whether survival is worth showing
    options: list[Prospect]
    best: list[str]
    too_close: bool
    verdict: str


class Weighing:
    """Advice at the question that follows the inputs. The book's own life is played over.

    It sharpens as lives are added, and ends the same however they were divided.
    """

    def __init__(self, book: Rulebook, inputs: Sequence[Input], lives: int | None) -> None:
        self._book, self._goal = book, steer_to_goal(book)
        question = Game(book.generator, FRESH_SEED, 0, list(inputs), own_dice=True).question
        if question is None:
            raise LifepathError("No question is open, so there is nothing to advise on.")
        self._question, system, pc = question.name, book.system, book.generator.pc
        misfortunes = [Misfortune(each.endings, each.fact, pc) for each in system.risks]
        self._titles = {
            each.name: book.narrator.title(question, each, book.generator.explain(question, each))
            for each in question.options
        }
        names = list(self._titles)
        self._pasts = {name: Replay([*inputs, Input(question.name, name)]) for name in names}
        if lives is None:
            lives = _affordable(book, list(self._pasts.values()))
        if not 1 <= lives <= LIMIT:
            raise LifepathError(
                f"Advice takes 1 to {LIMIT:,} lives an option, not {lives}.", "lives"
            )
        gains = ["skills", "cash", *system.gains.values()]
        self._seen = {name: Outlook(self._goal, misfortunes, gains) for name in names}
        self.played, self.left = 0, lives  # for each option

    def play(self, lives: int) -> None:
        lives, generator = min(lives, self.left), self._book.generator
        for name, past in self._pasts.items():
            count_futures(generator, self._seen[name], past, FRESH_SEED, lives, self.played)
        self.played, self.left = self.played + lives, self.left - lives

    def _prospect(self, name: str, seen: Outlook) -> Prospect:
        system, lives = self._book.system, self.played
        means = {gain: mean(seen.sums[gain], seen.squares[gain], seen.alive) for gain in seen.sums}
        return Prospect(
            name,
            share(seen.alive, lives),
            share(seen.wanted, lives) if self._goal.conditions else None,
            means["skills"],
            means["cash"],
            {risk.name: share(n, lives) for risk, n in zip(system.risks, seen.struck, strict=True)},
            share(seen.safe, lives),
            {word: means[gain] for word, gain in system.gains.items()},
            self._titles[name],
        )

    def advice(self) -> Advice:
        book, prospects = self._book, [self._prospect(*each) for each in self._seen.items()]
        ranked = sorted(prospects, key=lambda each: -_chance(each).p)
        best = [each.option for each in ranked if not differ(_chance(ranked[0]), _chance(each))]
        verdict = _verdict(ranked, [self._titles[name] for name in best], self.played)
        return Advice(
            question=self._question,
            lives=self.played,
            policy=policy_words(book.options),
            want=book.options.want,
            deadly=book.system.deadly,
            options=prospects,
            best=best,
            too_close=len(best) > 1,
            verdict=" ".join([verdict, *_leaders(prospects)]),
        )

    def finish(self) -> Advice:
        self.play(self.left)
        return self.advice()


def _affordable(book: Rulebook, pasts: list[Replay]) -> int:
    """Fewer lives as they grow longer and the menu grows, to keep the wait about the same."""
    life = book.generator.life
    before = life.throws
    for past in pasts:
        count_futures(book.generator, Outlook(Goal([]), [], []), past, FRESH_SEED, TRIAL_LIVES)
    effort = (life.throws - before) // TRIAL_LIVES
    effort += INPUT_EFFORT * sum(len(past.names) for past in pasts)
    return min(max(EFFORT // effort // 100 * 100, FEWEST_LIVES), MOST_LIVES)


def _chance(prospect: Prospect) -> Share:
    return prospect.wanted or prospect.safe


def _verdict(ranked: list[Prospect], best: list[str], lives: int) -> str:
    aim = "the goal" if ranked[0].wanted else "safety" if ranked[0].risks else "survival"
    if not _chance(ranked[0]).count:
        return f"No option led to {aim} in {lives:,} lives each."
    if len(best) == 1:
        return f"Best for {aim}: {best[0]}."
    if len(best) == len(ranked):
        return f"For {aim}, the options are too close to call."
    return f"Best for {aim}: {listed(best, 'or')}, which are too close to call."


def _leaders(prospects: list[Prospect]) -> list[str]:
    """For each gain, the option that is clearly ahead of all the others, if one is."""
    leaders = []
    for gain in prospects[0].gains:
        first, *others = sorted(prospects, key=lambda each: -each.gains[gain].mean)
        if all(first.gains[gain].low > each.gains[gain].high for each in others):
            leaders.append(f"Best for {gain}: {first.title}.")
    return leaders
