"""From what a user asks for to a rulebook that is ready to play."""

import os
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import msgspec

from lifepath.analysis.goals.steering import steer_to_goal
from lifepath.engine.data.character import Character
from lifepath.engine.data.life_option import Kind
from lifepath.engine.data.record import FIELD_OF, LIFE_OPTIONS, Keywords, Options
from lifepath.engine.names import gender_of
from lifepath.errors import LifepathError
from lifepath.rule_systems import DEFAULT_SYSTEM
from lifepath.rule_systems.rulebook import Rulebook, check_seed
from lifepath.rule_systems.system import system_named
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for

if TYPE_CHECKING:
    from lifepath.worlds.sector import Sector, World


MOST_CAREERS = 100


class Ask(Keywords, total=False):
    """The options that `roll`, `play` and `odds` share, named as on the command line."""

    sector: "Sector | str | Path | None"
    subsector: str | None
    weight: str | None
    packs: Sequence[str | Path | Pack]
    past: Character | None  # whom to go on with: the command line's --from


Packs = Sequence[str | Path | Pack]


def seed_or_new(seed: int | None, index: int = 0) -> int:
    seed = int.from_bytes(os.urandom(4)) if seed is None else seed
    check_seed(seed, index)
    return seed


def load_packs(given: Packs) -> list[Pack]:
    if not given:
        return []
    from lifepath.api.packs import read_pack

    paths = [given] if isinstance(given, str | Path) else given
    return [each if isinstance(each, Pack) else read_pack(each) for each in paths]


def rulebook(system: str = DEFAULT_SYSTEM, **ask: Unpack[Ask]) -> Rulebook:
    """A system with its options and packs, checked and ready to play."""
    return rulebooks(system, [ask])[0]


def conditions_in(line: str, book: Rulebook) -> list[str]:
    """The conditions of a line that has commas between them."""
    from lifepath.analysis.goals.conditions import split_conditions

    return split_conditions(line, book)


def rulebooks(system: str, asks: Sequence[Ask]) -> list[Rulebook]:
    """Variations with the same conditions, each of which must be in reach of one at least."""
    books = [_rulebook(system, ask) for ask in asks]
    goal, *_ = map(steer_to_goal, books)
    if books[0].options.want and books[0].past is None:
        from lifepath.analysis.goals.reach import refuse_unreachable

        refuse_unreachable(goal, books)
    return books


def _stored(kind: Kind, given: Any) -> Any:
    """A value in the shape that `Options` holds."""
    if kind == "names":
        names = given.split(",") if isinstance(given, str) else given
        return [name.strip() for name in names if name.strip()]
    if kind == "conditions" and isinstance(given, str):
        return [given] if given else []
    if kind == "pairs" and isinstance(given, Mapping):
        return {name: str(value) for name, value in given.items()}
    return given


def _rulebook(system: str, ask: Ask) -> Rulebook:
    if unknown := ask.keys() - FIELD_OF.keys() - Ask.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    fields = {
        field: _stored(LIFE_OPTIONS[field].kind, given)
        for keyword, field in FIELD_OF.items()
        if (given := ask.get(keyword)) is not None
    }
    if len(fields.get("careers", ())) > MOST_CAREERS:
        raise LifepathError(f"Name at most {MOST_CAREERS} careers to try.", "career")
    name = fields.get("name")
    if isinstance(name, str) and name.strip() and not (fields.get("gender") or ask.get("past")):
        fields["gender"] = gender_of(name) or "unstated"  # the dice must not contradict a name
    packs = load_packs(ask.get("packs") or ())
    try:
        options = msgspec.convert({**fields, "system": system, "world": ""}, Options)
    except msgspec.ValidationError as error:
        raise LifepathError(f"Bad option: {error}.") from None
    if any(map(ask.get, ("world", "sector", "subsector", "weight"))):
        return _on_a_world(options, packs, ask)
    return _begun(options, packs, ask)


def _begun(options: Options, packs: list[Pack], ask: Ask) -> Rulebook:
    if past := ask.get("past"):
        from lifepath.characters.chapters import Chapter, at_home

        return Chapter(options if options.world else at_home(options, packs, past), packs, past)
    return Rulebook(options, packs)


def _on_a_world(options: Options, packs: list[Pack], ask: Ask) -> Rulebook:
    from lifepath.api.worlds import opened_sector
    from lifepath.worlds.drawing import lottery_for

    if not (world := ask.get("world")) and ask.get("sector"):
        remedies = ("give a name or hex as {world}", "use {world=random}")
        raise LifepathError("A sector is given, but no world.", "world", *remedies)
    sector = opened_sector(ask.get("sector"))
    settle = partial(_settled, sector, packs)
    if lottery := lottery_for(world, sector, ask.get("subsector"), ask.get("weight")):
        from lifepath.rule_systems.random_world import RandomWorldRulebook

        if ask.get("past"):
            raise LifepathError(
                "Only a new character is born on a random world.", "world", "name one as {world}"
            )
        return RandomWorldRulebook(options, packs, lottery, settle)
    return _begun(settle(options, world or ""), packs, ask)


def _settled(
    sector: "Sector | None", packs: list[Pack], options: Options, world: "str | World"
) -> Options:
    """The options of a world's natives, which stand without the sector file."""
    from lifepath.api.worlds import resolve_world

    if own := system_named(options.system).own_worlds:
        if not isinstance(world, str):
            world = world.hex if sector and world.hex and not world.name else world.label
        name, rows = own.homeworlds(loader_for(packs)).locate(world, sector)
        return msgspec.structs.replace(options, world=name, sector_rows=rows)
    return msgspec.structs.replace(options, world=resolve_world(world, sector).label)
