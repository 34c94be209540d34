"""Made-up names, and the titles that go with them."""

from pathlib import Path
from typing import Final, final

from librt.random import Random
from mypy_extensions import i64

from lifepath import engine
from lifepath.engine.life import NAME_STREAM, stream_key
from lifepath.shipped import read_toml

# From SOC 11 up: the plain title, then its feminine form.
_TITLES: Final = [
    ("Knight", "Dame"),
    ("Baron", "Baroness"),
    ("Marquis", "Marchioness"),
    ("Count", "Countess"),
    ("Duke", "Duchess"),
    ("Archduke", "Archduchess"),
]


def gender_named(text: str) -> str:
    gender = text.strip().casefold()
    return {"f": "female", "woman": "female", "m": "male", "man": "male"}.get(gender, gender)


@final
class Names:
    """What one people is called. Some have no family names."""

    def __init__(self, female: list[str], male: list[str], family: list[str]) -> None:
        self.female = female
        self.male = male
        self.either = female + male
        self.family = family


def _spelt_out(text: str) -> list[str]:
    names: list[str] = []
    for pattern in text.split():
        starts = [""]
        for part in pattern.split("+"):
            ends = part.split("/")
            starts = [start + end for start in starts for end in ends]
        names += starts
    return names


_written: Final[dict[str, dict[str, str]]] = {}
_spelt: Final[dict[str, Names]] = {}


def written_names() -> dict[str, dict[str, str]]:
    """The built-in lists, by people."""
    if not _written:
        path = Path(engine.__path__[0], "names.toml")
        _written.update(read_toml(path))
    return _written


def built_in_names(people: str) -> Names:
    names = _spelt.get(people)
    if names is None:
        lists = written_names()[people]
        female, male = _spelt_out(lists["female"]), _spelt_out(lists["male"])
        names = _spelt[people] = Names(female, male, _spelt_out(lists["family"]))
    return names


def _blended(draws: Random, people: str) -> Names:
    """A people's names. Most of the Imperium is a blend, and some of it more Vilani."""
    if people in written_names():
        return built_in_names(people)
    vilani = draws.randrange(2 if "vilani" in people else 6) == 0
    return built_in_names("vilani" if vilani else "solomani")


def make_name(
    seed: i64, index: i64, gender: str, people: str = "", own: Names | None = None
) -> tuple[str, str]:
    """A name and gender for a life, from its `own` names if any. A gender that is given is kept."""
    draws = Random(stream_key(seed, index, NAME_STREAM))
    drawn = "female" if draws.randrange(2) else "male"
    gender, people = gender or drawn, people.lower()
    names = own or _blended(draws, people)
    given = names.female if gender == "female" else names.male if gender == "male" else names.either
    first = given[draws.randrange(len(given))]
    family = (own or _blended(draws, people)).family
    return (f"{first} {family[draws.randrange(len(family))]}" if family else first), gender


def noble_title(characteristics: dict[str, int], gender: str) -> str:
    """The title that goes with SOC on the 2D6 scale."""
    soc = characteristics.get("SOC", 0)
    if soc < 11:
        return ""
    plain, feminine = _TITLES[min(soc, 16) - 11]
    return feminine if gender == "female" else plain
