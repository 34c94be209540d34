"""Small matters of English that every kind of output shares."""

from collections.abc import Sequence


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names inside a sentence as they are."""
    return text[:1].upper() + text[1:]


def spoken(name: object) -> str:
    """A name such as "second_career", as a heading."""
    return capital(str(name).replace("_", " "))


def a(noun: str) -> str:
    start = noun[:4].lower()
    vowel = start.startswith(("a", "e", "é", "i", "o", "u", "heir")) and start[:3] != "uni"
    return f"{'an' if vowel else 'a'} {noun}"


def listed(things: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))
