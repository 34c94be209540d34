"""Missions, apart from any campaign."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from lifepath.api.options import Packs, load_packs, seed_or_new
from lifepath.api.worlds import opened_sector, resolve_world
from lifepath.campaign.party import USUAL_JUMP
from lifepath.errors import LifepathError
from lifepath.missions import court
from lifepath.missions.data import Mission
from lifepath.missions.formats import ENDINGS, rendered
from lifepath.missions.plot import Backstory, Plot
from lifepath.missions.plotting import Plotter
from lifepath.missions.schema import KINDS
from lifepath.missions.telling import Telling
from lifepath.tables.books import Pack
from lifepath.text.naming import find
from lifepath.worlds.drawing import lottery_for
from lifepath.worlds.routes import check_jump
from lifepath.worlds.sector import Sector, World

__all__ = ["ENDINGS", "KINDS", "Mission", "mission", "offer_missions", "render_missions"]

MOST_MISSIONS = 100
USUAL_WORLD = "Port Town B867674-A"  # project-made, for when no world is given


def plots(
    count: int,
    kind: str,
    here: World,
    sector: Sector | None,
    jump: int,
    past: Backstory,
    seed: int,
    packs: Sequence[Pack],
) -> list[Plot]:
    if not 1 <= count <= MOST_MISSIONS:
        raise LifepathError(f"A count runs from 1 to {MOST_MISSIONS}, not {count}.", "count")
    kind = kind and find(kind, {each: each for each in KINDS}, "kind", "kind")
    plotter = Plotter(here, sector, check_jump(jump), past, packs)
    return [plotter.plot(kind, seed, place) for place in range(count)]


def starting_world(world: str | World, sector: Sector | None, seed: int) -> World:
    """With a sector and no world, or with "random", one is drawn."""
    if isinstance(world, World):
        return world
    if lottery := lottery_for(world or ("random" if sector else ""), sector, None, None):
        return lottery.draw(seed, 0)
    return resolve_world(world or USUAL_WORLD, sector)


def offer_missions(
    count: int = 1,
    *,
    kind: str = "",
    world: str | World = "",
    sector: Sector | str | Path | None = None,
    jump: int = USUAL_JUMP,
    seed: int | None = None,
    for_players: bool = False,
    reveal: bool = False,
    packs: Packs = (),
) -> list[Mission]:
    """Missions that are offered on a world. With a sector they may lead up to three jumps away.

    `kind` is errand, case, heist or rescue. The truth is thrown, but only `reveal` says which.
    """
    seed, within, loaded = seed_or_new(seed), opened_sector(sector), load_packs(packs)
    here = starting_world(world, within, seed)
    told = []
    for plot in plots(count, kind, here, within, jump, Backstory(), seed, loaded):
        mission = Telling(plot).mission(for_players=for_players, reveal=reveal)
        if not for_players:
            mission.court = court.strangers_chances(plot, loaded)
        told.append(mission)
    return told


def mission(
    kind: str = "",
    *,
    world: str | World = "",
    sector: Sector | str | Path | None = None,
    seed: int | None = None,
    packs: Packs = (),
) -> Mission:
    """One of `offer_missions`."""
    return offer_missions(kind=kind, world=world, sector=sector, seed=seed, packs=packs)[0]


def render_missions(
    given: Mission | Iterable[Mission], format: str = "text", *, paper: str = "a4"
) -> bytes:
    """As text, md, json or pdf. A players' copy gives the handout, and any other the whole page."""
    return rendered([given] if isinstance(given, Mission) else list(given), format, paper)
