"""A sector's worlds, and finding one among them."""

import re
import unicodedata

from msgspec import Struct

from lifepath.engine.uwp import Uwp
from lifepath.errors import LifepathError
from lifepath.text.naming import fold, suggest
from lifepath.worlds import codes

SUBSECTORS = "ABCDEFGHIJKLMNOP"
LISTED = 10


class World(Struct, frozen=True, gc=False):
    """One world. Every field is text, and is empty where the file does not say."""

    hex: str
    name: str
    uwp: str
    remarks: str = ""
    bases: str = ""
    zone: str = ""
    pbg: str = ""
    allegiance: str = ""
    stars: str = ""
    subsector: str = ""
    sector: str = ""
    owner: str = ""  # the label of the world that its remarks name, as O:1910 does

    @property
    def profile(self) -> Uwp:
        """The UWP's digits as numbers, with None for each unknown one."""
        return Uwp(self.uwp)

    @property
    def digits(self) -> dict[str, int | None]:
        """Size, atmosphere, hydrographics, population, government, law and tech, by those names."""
        return codes.digits(self.uwp)

    @property
    def trade_codes(self) -> tuple[str, ...]:
        """Those of its remarks, with the ones that its UWP earns if the remarks have none."""
        return codes.trade_codes(self.uwp, self.remarks)

    @property
    def base_codes(self) -> str:
        """A letter for each base, as today's files spell them: legacy A is NS."""
        return codes.base_codes(self.bases)

    @property
    def label(self) -> str:
        """Name and UWP, in the form that a `world` option takes."""
        return f"{self.name or self.hex} {self.uwp}".strip()

    @property
    def called(self) -> str:
        """Its name, or else its hex or UWP."""
        return self.name or self.hex or self.uwp

    @property
    def alert(self) -> str:
        """Its travel zone: "amber", "red" or empty."""
        return codes.ZONES.get(self.zone, "")

    @property
    def caution(self) -> str:
        """Why the government digit may mislead, if it may."""
        if self.allegiance != "Wi":
            return ""
        return (
            f"{self.label} has allegiance Wi. New Era data gives the government digits of the "
            "Wilds other meanings than the standard ones."
        )


def place_in(label: str) -> str:
    """What the world with this label is called."""
    return label.rpartition(" ")[0] or label


class Problem(Struct, frozen=True, gc=False):
    """A fault in one row. `loaded` says whether the row still gave a world."""

    line: int
    message: str
    loaded: bool
    row: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}{'' if self.loaded else ' Row skipped.'}"


class Sector(Struct, frozen=True):
    """The worlds of one file, in its order. `subsectors` maps a letter to its name, if given."""

    source: str
    format: str
    name: str
    subsectors: dict[str, str]
    worlds: list[World]
    problems: list[Problem]

    def find(self, name_or_hex: str) -> World:
        """The one world with this hex, this name, or both (`Aramis 3110`)."""
        query = " ".join(name_or_hex.split())
        matches = self._at(query)
        damaged = [] if matches else self._damaged(query)
        matches = matches or self._named(query, self.worlds)
        if not matches and (both := re.fullmatch(r"(.+) \(?([0-9]{3,4})\)?", query)):
            matches = self._named(both[1], self._at(both[2]))
        if len(matches) == 1 and not damaged:
            return matches[0]
        raise LifepathError(self._complaint(query[:80], matches, damaged), "world")

    def listing(self, world: World) -> World | None:
        """The row of a world that was typed, or read from another edition of the file."""
        named = [each for each in self.worlds if each.name.casefold() == world.name.casefold()]
        if world.hex:
            named = [w for w in named if (w.hex, w.sector) == (world.hex, world.sector)]
            return world if world in named else next(iter(named), None)
        same = [each for each in named if each.uwp == world.uwp]
        return same[0] if len(same) == 1 else None

    def has_name(self, query: str) -> bool:
        """Whether a world here has this name, given alone or before a hex or UWP."""
        name, _, last = query.strip().rpartition(" ")
        marked = [w for w in self.worlds if last.strip("()").upper().zfill(4) in (w.hex, w.uwp)]
        return bool(self._named(query, self.worlds) or self._named(name, marked))

    def select(self, *, name: str = "", subsector: str = "") -> list[World]:
        """The worlds of one subsector (letter or name), at a hex or with `name` in their names."""
        worlds = self.worlds
        if name:
            part, place = _key(name), name.strip().zfill(4)
            worlds = [w for w in worlds if w.hex == place or (part and part in _key(w.name))]
        if subsector:
            letter = self.letter(subsector)
            worlds = [world for world in worlds if world.subsector == letter]
        return list(worlds)

    def letter(self, subsector: str) -> str:
        letters = {fold(name): letter for letter, name in self.subsectors.items()}
        letters |= {fold(letter): letter for letter in SUBSECTORS}
        if fold(subsector) in letters:
            return letters[fold(subsector)]
        hint = f"{self.source} names none."
        if self.subsectors:
            hint = suggest(subsector, self.subsectors.values())
        raise LifepathError(
            f"Unknown subsector {subsector[:80]!r}. {hint} A letter from A to P always works.",
            "subsector",
        )

    def _at(self, place: str) -> list[World]:
        wanted = place.zfill(4) if len(place) == 3 else place
        return [world for world in self.worlds if world.hex == wanted]

    @staticmethod
    def _named(name: str, worlds: list[World]) -> list[World]:
        exact, key = name.casefold(), _key(name)
        same = [world for world in worlds if exact and world.name.casefold() == exact]
        return same or [world for world in worlds if key and _key(world.name) == key]

    def _damaged(self, query: str) -> list[Problem]:
        """Skipped rows that may hold the world asked for, so that a namesake is not taken."""
        if not query:
            return []
        words = re.compile(rf"(?<![^\W\d]){re.escape(query[:80])}(?![^\W\d])", re.IGNORECASE)
        return [p for p in self.problems if not p.loaded and words.search(p.row)]

    def _complaint(self, query: str, matches: list[World], damaged: list[Problem]) -> str:
        if not matches and not damaged:
            hint = "Give a name or a four-digit hex from the file, or a UWP such as C4766D7-4."
            if not query.isdigit() and (names := [w.name for w in self.worlds if w.name]):
                near = suggest(query, names)
                hint = near if near.startswith("Did") else hint
            return f"{self.source} has no world {query!r}. {hint}"
        if not matches:
            return f"{query!r} is on a damaged row of {self.source}, {damaged[0]}"
        rows = [f"{w.hex} {w.name} {w.uwp} {w.sector}".rstrip() for w in matches[:LISTED]]
        rows += [str(problem) for problem in damaged[:LISTED]]
        if (more := len(matches) + len(damaged) - len(rows)) > 0:
            rows.append(f"and {more:,} more")
        if len({world.hex for world in matches}) == len(matches):
            advice = f"Give its hex, as in {matches[0].hex}."
        else:
            advice = f"Give its name and UWP, as in '{matches[0].label}'."
        listing = "".join(f"\n  {row}" for row in rows)
        return f"More than one world in {self.source} matches {query!r}:{listing}\n{advice}"


def _key(name: str) -> str:
    """A name without its accents, case or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", fold(name))))
