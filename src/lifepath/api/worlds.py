"""Worlds and sector files."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from lifepath.errors import LifepathError
from lifepath.files import decode, read_bytes
from lifepath.rule_systems.parts import Natives
from lifepath.rule_systems.system import every_system
from lifepath.tables.books import Pack
from lifepath.tables.loader import loader_for
from lifepath.text.naming import plain
from lifepath.worlds.metadata import is_metadata, parse_metadata
from lifepath.worlds.reading import SIZE_LIMIT, find_world, parse_sector
from lifepath.worlds.routes import distance, within
from lifepath.worlds.sector import Problem, Sector, World

FARTHEST = 99  # parsecs, which is more than a sector is across


def read_sector(path: str | Path) -> Sector:
    """The worlds of a Traveller Map file, in the tab, column or legacy format, or saved as CSV.

    Metadata of the same name beside it, ending in .xml, names the sector and its subsectors.
    """
    try:
        sector = parse_sector(read_bytes(path, SIZE_LIMIT), str(path))
    except LifepathError as error:
        raise LifepathError(str(error), "sector") from None
    beside = Path(path).with_suffix(".xml")
    try:
        if not (beside.is_file() and is_metadata(text := decode(read_bytes(beside, SIZE_LIMIT)))):
            return sector
        titles = parse_metadata(text, plain(beside.name)).titles
    except LifepathError as error:
        problem = Problem(1, f"{error} Its names are not used.", True, "")
        return replace(sector, problems=[problem, *sector.problems])
    name = titles.pop("", sector.name)
    return replace(sector, name=name, subsectors=sector.subsectors | titles)


def resolve_world(world: str | World, sector: Sector | str | Path | None = None) -> World:
    """The world meant by a UWP, by a name and a UWP, or by a name or hex in a sector file."""
    if isinstance(world, World):
        return world
    return find_world(world, opened_sector(sector))


def opened_sector(sector: Sector | str | Path | None) -> Sector | None:
    return sector if isinstance(sector, Sector) else read_sector(sector) if sector else None


def natives(world: World, packs: Sequence[Pack] = ()) -> Natives:
    """A world's describing sentence and the careers that are open there, or why it has none."""
    homeworlds = next(each.own_worlds.homeworlds for each in every_system() if each.own_worlds)
    return homeworlds(loader_for(packs)).natives(world)


def describe_world(
    world: str | World, sector: Sector | str | Path | None = None, packs: Sequence[Pack] = ()
) -> dict[str, str]:
    """What a world's codes mean, in plain words, under headings such as "Air" and "Law"."""
    from lifepath.justice.load import Laws
    from lifepath.justice.text import local_law
    from lifepath.worlds.describing import economy, nature

    place, laws = resolve_world(world, sector), loader_for(packs).load(Laws)
    rule = {
        "Government": local_law.government(place, laws),
        "Law": local_law.bans(place.profile.law, laws),
        "Courts": local_law.courts(place, laws),
    }
    return {name: f"{text}." for name, text in (nature(place) | rule | economy(place)).items()}


def worlds_near(
    sector: Sector | str | Path, world: str | World, jump: int = 1
) -> list[tuple[World, int]]:
    """The other worlds within so many parsecs of one, each with its distance, the nearest first."""
    chart = sector if isinstance(sector, Sector) else read_sector(sector)
    if not 1 <= jump <= FARTHEST:
        raise LifepathError(f"Give a distance of 1 to {FARTHEST} parsecs.", "jump")
    asked = resolve_world(world, chart)
    if (origin := chart.listing(asked)) is None:
        raise LifepathError(
            f"{chart.source} does not list {asked.label}. Give a name or hex.", "world"
        )
    return [(each, distance(origin, each) or 0) for each in within(chart, origin, jump)]
