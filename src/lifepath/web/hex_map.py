"""Where each world lies on a subsector's map, and which symbols it carries."""

from msgspec import Struct

from lifepath.engine.uwp import digit_value
from lifepath.worlds.sector import SUBSECTORS, Sector, World

COLUMNS, ROWS = 8, 10
ACROSS, DOWN, RADIUS = 60, 70, 40  # between columns, between rows, and from centre to corner
WIDTH, HEIGHT = ACROSS * (COLUMNS - 1) + 2 * RADIUS, DOWN * ROWS + DOWN // 2
NAVAL, SCOUT = frozenset("DKN"), frozenset("SVW")  # any other letter is drawn as some other base
CAPITALS = frozenset(("Cp", "Cs", "Cx"))
BILLIONS = 9
SYMBOLS = {
    "water": "water",
    "dry": "no water",
    "belt": "asteroid belt",
    "unsurveyed": "water unknown",
    "giant": "gas giant",
    "naval": "naval base",
    "scout": "scout base",
    "base": "other base",
    "amber": "amber zone",
    "red": "red zone",
}
# The party's standing on a world, as its flag reads, and in the legend.
FLAGS = {
    "wanted": ("WANTED", "a warrant stands"),
    "banished": ("BANNED", "someone is banished"),
    "held": ("JAILED", "someone is in custody there"),
    "news": ("NEWS", "a warrant is on its way"),
    "watched": ("WATCH", "police attention"),
}


class Hex(Struct, frozen=True):
    number: str
    x: int
    y: int
    world: World | None


class Thumbnail(Struct, frozen=True):
    """One subsector, as the sector's index shows it. `dots` is an SVG path."""

    letter: str
    name: str
    worlds: int
    dots: str


def _cell(world: World) -> tuple[int, int]:
    """Column and row within the subsector, whether the file counts from it or from the sector."""
    return (int(world.hex[:2]) - 1) % COLUMNS, (int(world.hex[2:]) - 1) % ROWS


def _centre(column: int, row: int) -> tuple[int, int]:
    return RADIUS + ACROSS * column, DOWN * row + DOWN // 2 * (1 + column % 2)


def hexes(letter: str, worlds: list[World]) -> list[Hex]:
    """Column by column. Of several worlds in one hex, the first is drawn."""
    down, across = divmod(SUBSECTORS.index(letter), 4)
    held = {_cell(world): world for world in reversed(worlds)}
    drawn = []
    for column in range(COLUMNS):
        for row in range(ROWS):
            world = held.get((column, row))
            number = f"{across * COLUMNS + column + 1:02}{down * ROWS + row + 1:02}"
            drawn.append(Hex(world.hex if world else number, *_centre(column, row), world))
    return drawn


def thumbnails(sector: Sector) -> list[Thumbnail]:
    cells: dict[str, list[tuple[int, int]]] = {letter: [] for letter in SUBSECTORS}
    for world in sector.worlds:
        if world.subsector:
            cells[world.subsector].append(_cell(world))
    return [
        Thumbnail(
            letter,
            sector.subsectors.get(letter, ""),
            len(held),
            "".join("M{} {}h0".format(*_centre(*cell)) for cell in dict.fromkeys(held)),
        )
        for letter, held in cells.items()
    ]


def symbols(world: World) -> list[str]:
    """Its keys of SYMBOLS, the world's own first."""
    size, water = world.digits["size"], world.digits["hydrographics"]
    body = "belt" if size == 0 else "unsurveyed" if water is None else "water" if water else "dry"
    bases = set(filter(str.isalpha, world.base_codes))
    others = {
        "giant": digit_value(world.pbg[2:3] or "?"),
        "naval": bases & NAVAL,
        "scout": bases & SCOUT,
        "base": bases - NAVAL - SCOUT,
        world.alert: world.alert,
    }
    return [body, *(name for name, present in others.items() if present)]


def flag(kinds: list[str]) -> str:
    """Of the cautions for a world, the gravest first, the one that its hex shows."""
    return next((kind for kind in kinds if kind in FLAGS), "")


def lettering(world: World) -> str:
    """The classes of its name: capitals for billions of people, and red for a seat of power."""
    populous = (world.profile.population or 0) >= BILLIONS
    classes = {"name": True, "populous": populous, "capital": CAPITALS & {*world.trade_codes}}
    return " ".join(name for name, applies in classes.items() if applies)
