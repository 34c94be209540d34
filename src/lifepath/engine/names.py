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

_HERS: Final = "mrs ms miss madam dame lady sister mother baroness marchioness countess duchess"
_HIS: Final = "mr sir lord brother father count duke"
_ANYONES: Final = (
    "dr doctor prof professor rev mx capt captain cmdr commander lt lieutenant col colonel major "
    "general admiral sgt sergeant corporal chief officer inspector judge baron marquis the old"
)
# Common given names that are in no list, since a longer list would change every seed's names.
_COMMON: Final = {
    "female": "Alice Amy Ana Anna Anne Anya Barbara Clara Diana Elena Elizabeth Emily Emma Eva "
    "Hannah Helen Irene Jane Julia Kate Laura Lisa Lucy Maria Mary Olivia Rachel Sara Sarah Susan",
    "male": "Adam Andrew Ben Carlos Charles Daniel David Edward Frank George Harry Henry Ivan Jack "
    "James John Joseph Luke Marcus Mark Michael Paul Peter Richard Robert Thomas Tom William",
}
_STYLES: Final = frozenset(f"{_HERS} {_HIS} {_ANYONES}".split())


def gender_named(text: str) -> str:
    gender = text.strip().casefold()
    return {"f": "female", "woman": "female", "m": "male", "man": "male"}.get(gender, gender)


def _styles_and_names(name: str) -> tuple[list[str], list[str]]:
    words = name.split()
    styled = 0
    while styled < len(words) - 1 and words[styled].rstrip(".").casefold() in _STYLES:
        styled += 1
    return words[:styled], words[styled:]


def called(name: str) -> str:
    """What someone is called for short: Ana for Dr. Ana Roe, but Dr. Roe and J. Roe in full."""
    styles, names = _styles_and_names(name)
    if not names or (styles and len(names) == 1) or names[0].endswith("."):
        return name
    return names[0]


@final
class Names:
    """What one people is called. Some have no family names."""

    def __init__(self, female: list[str], male: list[str], family: list[str]) -> None:
        self.female = female
        self.male = male
        self.either = female + male
        self.family = family


def spelt_out(text: str) -> list[str]:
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
        female, male = spelt_out(lists["female"]), spelt_out(lists["male"])
        names = _spelt[people] = Names(female, male, spelt_out(lists["family"]))
    return names


def gender_of(name: str) -> str:
    """The gender that a style or a listed given name shows. No other name is guessed at."""
    styles, names = _styles_and_names(name)
    for style in styles:
        word = style.rstrip(".").casefold()
        if word in _HERS.split() or word in _HIS.split():
            return "female" if word in _HERS.split() else "male"
    given = names[0].capitalize() if names else ""
    for gender, common in _COMMON.items():
        if given in common.split():
            return gender
    lists = [built_in_names(people) for people in written_names()]
    female, male = (
        any(given in each.female for each in lists),
        any(given in each.male for each in lists),
    )
    return "" if female == male else "female" if female else "male"


def _blended(draws: Random, people: str) -> Names:
    """A people's names. Most of the Imperium is a blend, and some of it more Vilani."""
    if people and people in written_names():
        return built_in_names(people)
    vilani = draws.randrange(2 if people and "vilani" in people else 6) == 0
    return built_in_names("vilani" if vilani else "solomani")


def make_name(
    seed: i64, index: i64, gender: str, people: str = "", own: Names | None = None
) -> tuple[str, str]:
    """A name and gender for a life, from its `own` names if any. A gender that is given is kept."""
    draws = Random(stream_key(seed, index, NAME_STREAM))
    drawn = "female" if draws.randrange(2) else "male"
    gender, people = gender or drawn, people and people.lower()
    names = own or _blended(draws, people)
    given = names.female if gender == "female" else names.male if gender == "male" else names.either
    first = given[draws.randrange(len(given))]
    family = (own or _blended(draws, people)).family
    return (f"{first} {family[draws.randrange(len(family))]}" if family else first), gender


def noble_title(soc: int, gender: str) -> str:
    """The title that goes with SOC on the 2D6 scale."""
    if soc < 11:
        return ""
    plain, feminine = _TITLES[min(soc, 16) - 11]
    return feminine if gender == "female" else plain
