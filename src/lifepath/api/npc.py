"""Anyone, by description."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from lifepath.api.options import Packs, load_packs, seed_or_new
from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.roles.catalogue import catalogue
from lifepath.roles.making import Maker
from lifepath.roles.reading import Description
from lifepath.tables.loader import loader_for
from lifepath.text.naming import fold
from lifepath.worlds.sector import Sector, World

MOST_NPCS = 200
NO_WORLD = "any"


class Crowd(msgspec.Struct):
    """The people that some words gave, and how the words were read."""

    characters: list[Character]
    description: Description
    seed: int
    world: str = ""

    def __iter__(self) -> Iterator[Character]:
        return iter(self.characters)

    @property
    def remarks(self) -> list[str]:
        said = [f"Read as: {self.description}."]
        if self.world:
            visiting = any(not each.homeworld for each in self.characters)
            said.append(f"On {self.world}{', from offworld' if visiting else ''}.")
        return said


class KnownRole(msgspec.Struct):
    name: str
    circle: str  # the walk of life
    like: list[str]  # its other words
    near: list[str] = []  # the trades that have no role, and get this as the nearest


def known_roles(packs: Packs = ()) -> list[KnownRole]:
    """Every role of the catalogue, by walk of life and then by name."""
    roles = loader_for(load_packs(packs)).load(catalogue).book.roles
    found = [
        KnownRole(name, role.circle, [*role.like], [*role.near]) for name, role in roles.items()
    ]
    return sorted(found, key=lambda each: (each.circle, each.name))


def npc(
    words: str,
    *,
    world: str | World = "",
    sector: Sector | str | Path | None = None,
    seed: int | None = None,
    packs: Packs = (),
) -> Character:
    """Someone by description, such as "old bent customs officer". See `npcs`."""
    return npcs(words, 1, world=world, sector=sector, seed=seed, packs=packs).characters[0]


def npcs(
    words: str,
    count: int | None = None,
    *,
    world: str | World = "",
    sector: Sector | str | Path | None = None,
    seed: int | None = None,
    unlike: Iterable[str] = (),
    packs: Packs = (),
) -> Crowd:
    """`count` people, or as many as the words say, or one. They share no motive or tale.

    `world` may be "random", for one of the sector's worlds that has such people, or "any".
    Nobody has a first name or a surname from `unlike`, which may be the party's names.
    """
    maker, seed = Maker(load_packs(packs)), seed_or_new(seed)
    maker.reserve(*unlike)
    asked = maker.read(words)
    count = (asked.count or 1) if count is None else count
    if not 1 <= count <= MOST_NPCS:
        raise LifepathError(f"A count runs from 1 to {MOST_NPCS}, not {count}.", "count")
    maker.dealer.alone = count == 1
    label = _label(world, sector, maker, asked, seed)
    people = [maker.make(asked, label, (seed, place)) for place in range(count)]
    if count > 1:
        maker.seat(people)
    return Crowd(people, asked, seed, label)


def _label(
    world: str | World,
    sector: Sector | str | Path | None,
    maker: Maker,
    asked: Description,
    seed: int,
) -> str:
    if isinstance(world, World):
        return world.label
    if sector and not world:
        remedies = ("give a name or hex as {world}", "use {world=random}")
        raise LifepathError("A sector is given, but no world.", "world", *remedies)
    if not world.strip() or fold(world) == NO_WORLD:
        return ""
    from lifepath.api.worlds import opened_sector, resolve_world
    from lifepath.worlds.drawing import Lottery, lottery_for

    sector = opened_sector(sector)
    if lottery := lottery_for(world, sector, None, None):
        fit = [each for each in lottery.worlds if maker.found_on(asked, each.label)]
        return Lottery(fit or lottery.worlds, lottery.weight).draw(seed, 0).label
    return resolve_world(world, sector).label
