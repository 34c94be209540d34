"""Finding the lives of a seed that end alive and meet a goal."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from itertools import chain
from typing import Any

from msgspec import Struct

from lifepath.analysis.goals.steering import steer_to_goal
from lifepath.analysis.intervals import Share, share
from lifepath.analysis.loops.goal import Goal
from lifepath.analysis.loops.lives import gather, passes, seek, unbroken
from lifepath.engine.data.character import Character
from lifepath.engine.life import INDEXES
from lifepath.errors import LifepathError, NotFoundError
from lifepath.jobs.runner import Runner
from lifepath.jobs.spans import Job, Progress, Spans
from lifepath.rule_systems.rulebook import Rulebook

MOST_CHARACTERS = 100_000_000
LIMIT = 2_000_000  # lives in a row without a find
# A rarity rests on this many finds, unless that takes more than this many lives.
ENOUGH_FINDS = 40
SAMPLE = 20_000

Render = Callable[[Character], Any]
Shortcut = Callable[[Rulebook], Callable[[], Any]]  # renders the life just played, less its record
Fit = Callable[[Rulebook, Character, set[str]], Character]  # given the names that the goal asks for


class Rarity(Struct, frozen=True):
    """The share of `lives` that ended alive and met every condition."""

    lives: int
    share: Share


def names_in(goal: Goal) -> set[str]:
    return {name for each in goal.conditions for name in each.measure.names}


class _Sifter:
    """Turns a span of lives into the indexes that are kept, and their characters."""

    def __init__(
        self,
        book: Rulebook,
        seed: int,
        needed: int,
        keep_dead: bool,
        story: bool,
        render: Render | None,
        shortcut: Shortcut | None,
        fit: Fit | None,
    ) -> None:
        self.book = book
        self.goal = steer_to_goal(book)
        self.fit = fit
        self.wanted = names_in(self.goal)
        self.seed = seed
        self.keep_dead = keep_dead
        self.story = story
        self.render = render
        self.needed = needed
        # Another kind of rulebook makes more of a character than its generator holds.
        self.shortcut = shortcut(book) if shortcut and type(book) is Rulebook and not fit else None

    def _take(self) -> Any:
        character = self.book.character()
        if self.fit:
            character = self.fit(self.book, character, self.wanted)
        return self.render(character) if self.render else character

    def __call__(self, start: int, stop: int) -> tuple[list[int], list[Any]]:
        generator, goal = self.book.generator, None if self.keep_dead else self.goal
        life, take = generator.life, self.shortcut or self._take
        life.recording = self.shortcut is None
        try:
            return gather(generator, goal, self.story, take, self.seed, start, stop, self.needed)
        finally:
            life.recording = True


def _sample(book: Rulebook, seed: int, start: int, finds: int, lives: int) -> tuple[int, int]:
    goal, stop = steer_to_goal(book), min(start + SAMPLE, INDEXES)
    while finds < ENOUGH_FINDS and start + lives < stop:
        index = seek(book.generator, goal, seed, start + lives, stop)
        finds += index < stop
        lives = min(index + 1, stop) - start
    return finds, lives


def _passes(book: Rulebook, seed: int, start: int, stop: int) -> list[int]:
    return passes(book.generator, steer_to_goal(book), seed, start, stop)


class Search:
    """An iterator over `count` characters. `found` and `lives` say how far it has come.

    After `limit` lives in a row without a find it raises NotFoundError.
    """

    def __init__(
        self,
        book: Rulebook,
        seed: int,
        count: int,
        runner: Runner,
        *,
        start: int = 0,
        keep_dead: bool = False,
        story: bool = True,
        limit: int = LIMIT,
        progress: Progress | None = None,
        fit: Fit | None = None,
    ) -> None:
        if not 0 <= count <= MOST_CHARACTERS:
            raise LifepathError(
                f"A count runs from 0 to {MOST_CHARACTERS:,}, not {count}.", "count"
            )
        if not 1 <= limit <= INDEXES:
            raise LifepathError(f"A limit runs from 1 to {INDEXES:,}, not {limit}.", "limit")
        self.book = book
        self.seed = seed
        self.count = count
        self.start = start
        self.keep_dead = keep_dead
        self.story = story
        self.limit = limit
        self.runner = runner
        self.progress = progress
        self.fit = fit
        self.found = 0
        self.lives = 0
        self._batches = self.sift()
        self._characters = chain.from_iterable(self._batches)

    def __iter__(self) -> "Search":
        return self

    def __next__(self) -> Character:
        character: Character = next(self._characters)
        return character

    def close(self) -> None:
        """Stop early, and let any workers go."""
        self._batches.close()

    def batches(self, render: Render, shortcut: Shortcut | None = None) -> Iterator[list[Any]]:
        """The same characters a few at a time, each passed through `render` where it was rolled."""
        self._batches = self.sift(render, shortcut)
        return filter(None, self._batches)

    def sift(
        self, render: Render | None = None, shortcut: Shortcut | None = None
    ) -> Generator[list[Any], None, None]:
        """The finds of each span of lives, even if it has none."""
        self.found = self.lives = 0
        if not self.count:
            return
        wanted = self.book, self.seed, self.count, self.keep_dead
        args = *wanted, self.story, render, shortcut, self.fit
        here = _Sifter(*args)
        after = self.start  # the index after the latest find
        stop = min(after + self.count, INDEXES) if self.keep_dead else INDEXES
        spans = self.runner.share(
            Job(_Sifter, *args),
            Spans(after, stop),
            work=here,
            expected=lambda: here.needed * 2 * self.lives / (2 * self.found + 1),
        )
        with closing(spans):
            for reached, (indexes, batch) in spans:
                taken = unbroken(indexes[: here.needed], after, self.limit)
                if taken:
                    after = indexes[taken - 1] + 1
                self.found += taken
                here.needed -= taken
                self.lives = (
                    min(reached, after + self.limit) if here.needed else after
                ) - self.start
                if self.progress:
                    self.progress(self.found, self.count)
                yield batch[:taken]
                if not here.needed:
                    return
                if reached - after >= self.limit:
                    break
        raise self._shortfall(after)

    def rarity(self) -> Rarity:
        """How rare the goal is. A few finds say little, so more lives are counted if need be."""
        finds, lives = (0, 0) if self.keep_dead else (self.found, self.lives)
        if finds < ENOUGH_FINDS:
            finds, lives = self.runner.call(_sample, self.book, self.seed, self.start, finds, lives)
        return Rarity(lives, share(finds, lives))

    def _shortfall(self, after: int) -> NotFoundError:
        dry, found = self.start + self.lives - after, f"Found {self.found:,} of {self.count:,}"
        if dry < self.limit:
            return NotFoundError(f"{found}: a seed has {INDEXES:,} lives.")
        sample = min(dry, SAMPLE)
        goal = steer_to_goal(self.book)
        *met, alive = self.runner.call(_passes, self.book, self.seed, after, after + sample)
        why, remedy = f"None of {sample:,} lives sampled ended alive.", "use {keep_dead=True}"
        if alive:
            fewest, remedy = min(met), "ask for less"
            why = (
                f"The condition that failed most was {goal.conditions[met.index(fewest)].text}: "
                f"{fewest:,} of {alive:,} survivors sampled met it."
            )
        cause = (
            f"{found}, and stopped at the limit of {self.limit:,} lives without a find "
            f"(seed {self.seed}).\n{why}"
        )
        return NotFoundError(cause, "", remedy, "raise {limit}")
