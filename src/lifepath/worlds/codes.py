"""What a world's row says in code: its digits, trade codes, bases and place on the map."""

import re

from lifepath.engine.uwp import EHEX, digit_value

DIGITS = ("size", "atmosphere", "hydrographics", "population", "government", "law", "tech")

# Each trade code, and the digits that earn it.
_EARNED_BY = {
    "Ag": {"atmosphere": "456789", "hydrographics": "45678", "population": "567"},
    "As": {"size": "0", "atmosphere": "0", "hydrographics": "0"},
    "Ba": {"population": "0", "government": "0", "law": "0"},
    "De": {"atmosphere": "23456789", "hydrographics": "0"},
    "Fl": {"atmosphere": "ABC", "hydrographics": "123456789A"},
    "Ga": {"size": "678", "atmosphere": "568", "hydrographics": "567"},
    "Hi": {"population": "9ABCDEF"},
    "Ic": {"atmosphere": "01", "hydrographics": "123456789A"},
    "In": {"atmosphere": "012479ABC", "population": "9ABCDEF"},
    "Lo": {"population": "123"},
    "Na": {"atmosphere": "0123", "hydrographics": "0123", "population": "6789ABCDEF"},
    "Ni": {"population": "456"},
    "Po": {"atmosphere": "2345", "hydrographics": "0123"},
    "Ri": {"atmosphere": "68", "population": "678"},
    "Va": {"atmosphere": "0"},
    "Wa": {"atmosphere": "3456789DEF", "hydrographics": "A"},
}
_RANGE = re.compile(r"([0-9]{1,2}|[A-HJ-NP-Z])(?:(\+)|[-–]([0-9]{1,2}|[A-HJ-NP-Z]))?")
_CODE = re.compile(r"(?<!\S)(?:(Rs)[A-Z]|([A-Z][a-z]))(?!\S)")
_ASIDE = re.compile(r"\([^)]*\)|\[[^\]]*\]|\{[^}]*\}")
# The letters of legacy files that later ones spell otherwise.
_LEGACY_BASES = str.maketrans(
    {"A": "NS", "2": "NS", "B": "NW", "F": "KM", "Z": "KM", "H": "CK", "U": "RT"}
    | {"G": "K", "J": "K", "L": "K", "P": "K", "Q": "M", "X": "W", "Y": "D"}
)
_SOLOMANI_BASES = {"F": "K", "K": "KM"}
_SOLOMANI = ("So", "Fr", "Hn", "Kv", "Qu")  # the Confederation, and its states that have a code
ZONES = {"A": "amber", "U": "amber", "R": "red", "F": "red"}
_EMPIRES = ("Im", "So", "Zh")  # a longer code names one of their domains
_UNALIGNED = ("Na", "Cs", "Cz", "Va", "Wi", "XX", "??", "--")  # and client states, each its own


def _written(uwp: str) -> dict[str, str]:
    return dict(zip(DIGITS, uwp[1:7] + uwp[8:], strict=True))


def digits(uwp: str) -> dict[str, int | None]:
    """None for each that is unknown. S is a small world or a special law, and never 26."""
    return {name: None if d == "S" else digit_value(d) for name, d in _written(uwp).items()}


def digit_range(text: str) -> set[int]:
    """The digits meant by "7", "7+", "4-9" or "0-3, A-C". Empty if any part means nothing."""
    values: set[int] = set()
    for part in text.upper().replace(" ", "").split(","):
        if not (match := _RANGE.fullmatch(part)):
            return set()
        ends = (match[1], EHEX[-1] if match[2] else match[3] or match[1])
        low, high = (int(end) if end.isdigit() else EHEX.index(end) for end in ends)
        if low > high:
            return set()
        values.update(range(low, high + 1))
    return values


def trade_codes(uwp: str, remarks: str) -> tuple[str, ...]:
    given = [a or b for a, b in _CODE.findall(_ASIDE.sub(" ", remarks))]
    if _EARNED_BY.keys().isdisjoint(given):
        written = _written(uwp)
        earned = [c for c, by in _EARNED_BY.items() if all(written[n] in by[n] for n in by)]
        given = earned + given
    return tuple(dict.fromkeys(given))


def legacy_bases(letter: str, allegiance: str) -> str:
    """A legacy file's base letter, respelt if it means something else among the Solomani."""
    return _SOLOMANI_BASES.get(letter, letter) if allegiance in _SOLOMANI else letter


def polity(allegiance: str) -> str:
    """What worlds under one flag share. Empty for a world that answers to no other."""
    if allegiance[:2] in _UNALIGNED:
        return ""
    return allegiance[:2] if allegiance[:2] in _EMPIRES else allegiance


def base_codes(bases: str) -> str:
    return bases.upper().translate(_LEGACY_BASES)


def parsecs(here: str, there: str) -> int:
    """Between two hexes. Even columns lie half a hex lower than odd ones."""
    (x1, y1), (x2, y2) = (divmod(int(place), 100) for place in (here, there))
    across, down = x2 - x1, (y2 - (x2 + 1) // 2) - (y1 - (x1 + 1) // 2)
    return max(abs(across), abs(down), abs(across + down))
