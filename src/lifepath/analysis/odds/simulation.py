"""Tallying many lives under each of several rulebooks."""

from collections import Counter
from contextlib import closing

from lifepath.analysis.goals.steering import steer_to_goal
from lifepath.analysis.loops.lives import count
from lifepath.analysis.loops.tally import Counts, Tally
from lifepath.analysis.odds.figures import Odds, Sums, careers_tried, figures, spread_facts
from lifepath.engine.entries import fact
from lifepath.engine.life import INDEXES
from lifepath.errors import LifepathError
from lifepath.jobs.runner import Runner
from lifepath.jobs.spans import Job, Spans, Steps
from lifepath.rule_systems.rulebook import Rulebook


class _Counter:
    """Lays each book's lives end to end, so that one job covers them all."""

    def __init__(self, books: list[Rulebook], seed: int, lives: int) -> None:
        self.books = books
        self.goals = [steer_to_goal(book) for book in books]
        self.careers = [next(iter(careers_tried(book)), "") for book in books]
        self.seed = seed
        self.lives = lives

    def __call__(self, start: int, stop: int) -> dict[int, Counts]:
        counted = {}
        while start < stop:
            place, first = divmod(start, self.lives)
            last = min(first + stop - start, self.lives)
            book = self.books[place]
            facts = [fact(name) for name in spread_facts(book)]
            tally = Tally(self.goals[place], facts, self.careers[place], book.options.serving)
            count(book.generator, tally, self.seed, first, last)
            counted[place] = tally.counts()
            start += last - first
        return counted


def simulate(books: list[Rulebook], seed: int, lives: int, runner: Runner) -> Steps[list[Odds]]:
    if not 1 <= lives <= INDEXES:
        raise LifepathError(f"Odds take from 1 to {INDEXES:,} lives, not {lives}.", "count")
    sums: list[Sums] = [Counter() for _ in books]
    total = lives * len(books)
    with closing(runner.share(Job(_Counter, books, seed, lives), Spans(0, total))) as spans:
        for done, counted in spans:
            for place, counts in counted.items():
                sums[place].update(counts)
            yield done, total
    return [figures(book, seed, each) for book, each in zip(books, sums, strict=True)]
