"""A whole party in one go."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

import msgspec

from lifepath.analysis.goals.search import LIMIT, Rarity, Search
from lifepath.analysis.party_file import LARGEST_FILE, Plan, Role, example_parties, parse_party
from lifepath.api.options import Packs, load_packs, rulebook, seed_or_new
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.files import read_bytes
from lifepath.jobs.runner import ProcessRunner, Runner
from lifepath.jobs.spans import Progress, Steps, finish
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.tables.books import Pack
from lifepath.text.naming import fold, suggest

__all__ = ["Party", "Post", "example_parties", "parse_party", "party", "party_file"]

# Each role searches its own stretch of the seed, so changing one leaves the others as they were.
STRETCH = 1_000_000


class Post(msgspec.Struct):
    """One role, filled. Each character has it as its `role`."""

    role: str
    characters: list[Character]
    rarity: Rarity | None  # None for a role without conditions


class Party(msgspec.Struct):
    name: str
    seed: int
    posts: list[Post]

    @property
    def characters(self) -> list[Character]:
        return [character for post in self.posts for character in post.characters]


def party_file(name: str | Path) -> bytes:
    """A party file by its path, or else an example by its name."""
    examples = example_parties()
    try:
        return read_bytes(name, LARGEST_FILE)
    except LifepathError as error:
        for example, path in examples.items():
            if fold(example) == fold(str(name)):
                return path.read_bytes()
        if Path(name).suffix:
            raise
        raise LifepathError(
            f"{error} Nor is it an example. {suggest(str(name), examples)}"
        ) from None


def party(
    file: str | Path | bytes,
    *,
    source: str = "The party file",
    seed: int | None = None,
    sector: str | Path | None = None,
    packs: Packs = (),
    limit: int = LIMIT,
    workers: int | None = None,
    apart: bool = False,
    progress: Progress | None = None,
) -> Party:
    """Fill every role of a file, an example, or a file's bytes (which messages call `source`).

    Every role is checked before any is rolled. The other arguments are as for `roll_many`.
    """
    if not isinstance(file, bytes):
        file, source = party_file(file), str(file)
    runner = ProcessRunner(workers, apart)
    return finish(party_steps(file, source, seed, sector, packs, runner, limit), progress)


def party_steps(
    file: bytes,
    source: str,
    seed: int | None,
    sector: str | Path | None,
    packs: Packs,
    runner: Runner,
    limit: int = LIMIT,
) -> Steps[Party]:
    plan = parse_party(file, source)
    loaded = load_packs(packs)
    books = []
    for role in plan.role:
        with _blaming(source, role):
            books.append(_rulebook(plan, role, sector, loaded))
    filled = Party(plan.name, seed_or_new(seed), [])
    total = sum(role.count for role in plan.role)
    start = 0
    for place, (role, book) in enumerate(zip(plan.role, books, strict=True)):
        start = max(start, place * STRETCH)
        search = Search(book, filled.seed, role.count, runner, start=start, limit=limit)
        members, before = [], len(filled.characters)
        with _blaming(source, role), closing(search.sift()) as batches:
            for batch in batches:
                members += [msgspec.structs.replace(each, role=role.name) for each in batch]
                yield before + search.found, total
        start += search.lives
        rarity = search.rarity() if role.want and members else None
        filled.posts.append(Post(role.name, members, rarity))
    return filled


def party_faults(plan: Plan, source: str, sector: Any, packs: list[Pack]) -> list[LifepathError]:
    """Why each role that cannot be rolled cannot."""
    faults = []
    for role in plan.role:
        try:
            with _blaming(source, role):
                _rulebook(plan, role, sector, packs)
        except LifepathError as error:
            faults.append(error)
    return faults


def _rulebook(plan: Plan, role: Role, sector: str | Path | None, packs: list[Pack]) -> Rulebook:
    ask = msgspec.structs.asdict(role)
    del ask["name"], ask["count"], ask["system"]
    world = plan.world if role.world is None else role.world
    ask |= {"upp": str(role.upp), "world": world, "sector": sector if world else None}
    return rulebook(role.system or plan.system, packs=packs, **ask)


@contextmanager
def _blaming(source: str, role: Role) -> Iterator[None]:
    try:
        yield
    except LifepathError as error:
        raise error.at(f"{source}, role {role.name!r}") from None
