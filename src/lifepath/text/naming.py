"""Matching the names that users type, and showing their text safely."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Final, TypeVar

from lifepath.errors import LifepathError

T = TypeVar("T")

_CONTROLS: Final = dict.fromkeys(
    [*range(32), *range(127, 160), *range(0x2028, 0x202F), *range(0x2066, 0x206A)], " "
)


@lru_cache(4096)
def fold(name: str) -> str:
    """A name without case, spaces or punctuation; a leading minus sign counts."""
    if not name.isascii():
        from unicodedata import normalize

        name = normalize("NFKC", name)  # an accent may be a character of its own
    sign = "-" if name.lstrip()[:1] == "-" else ""
    return sign + "".join(filter(str.isalnum, name.casefold()))


def plain(text: str) -> str:
    """One line of text that cannot drive a terminal."""
    return text if text.isprintable() else text.translate(_CONTROLS)


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or lists them."""
    from difflib import get_close_matches

    names: dict[str, str] = {}
    for each in known:
        names.setdefault(fold(each), each)
    if near := get_close_matches(fold(name)[:100], names, n=1, cutoff=0.7):
        return f"Did you mean {names[near[0]]}?"
    if not names:
        return "There are none to choose from."
    shown = list(names.values())
    return f"Choose from {', '.join(shown[:30])}{' and more' if len(shown) > 30 else ''}."


def lookup(name: str, known: Mapping[str, T]) -> T | None:
    """Look a name up in any letter case, singular or plural."""
    if name in known:
        return known[name]
    folded = {fold(each): value for each, value in known.items()}
    key = fold(name)
    for form in (key, key + "s", key.removesuffix("s")):
        if form in folded:
            return folded[form]
    return None


def find(name: str, known: Mapping[str, T], kind: str, field: str = "") -> T:
    """The same, or an error that suggests a name."""
    if (found := lookup(name, known)) is not None:
        return found
    raise LifepathError(f"Unknown {kind} {name[:80]!r}. {suggest(name, known)}", field)
