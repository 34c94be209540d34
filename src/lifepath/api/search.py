"""The one search: how words match, and what they find among the rules and tables."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Protocol, TypeVar

from lifepath.api.rules import Manual
from lifepath.text.english import spoken
from lifepath.text.naming import fold

_FIGURE = re.compile(r"\d")


class Findable(Protocol):
    """`more` is searched, but not shown."""

    @property
    def name(self) -> str: ...
    @property
    def about(self) -> str: ...
    @property
    def more(self) -> str: ...


F = TypeVar("F", bound=Findable)


class Query:
    def __init__(self, text: str) -> None:
        self._whole, self._words = fold(text), [fold(word) for word in text.split()]

    def _is_in(self, text: str) -> bool:
        """Each word must begin a word of the text, so that "art" does not find "party"."""
        parts = text.replace("/", " ").replace("-", " - ").split() + text.split()
        folded = {fold(part) for part in parts}
        return all(any(part.startswith(word) for part in folded) for word in self._words)

    def distance(self, hit: Findable) -> int:
        """0 for the very name, 1 for part of it, 2 for what is said of it, and 3 for the rest."""
        if fold(hit.name) == self._whole:
            return 0
        return 1 if self._is_in(hit.name) else 2 if self._is_in(f"{hit.name} {hit.about}") else 3

    def finds(self, hit: Findable) -> bool:
        text = f"{hit.name} {hit.about} {hit.more}"
        quickly = fold(text)
        return all(word in quickly for word in self._words) and self._is_in(text)

    def ranked(self, hits: Iterable[F]) -> list[F]:
        """The best first, and each once."""
        return sorted(dict.fromkeys(hits), key=self.distance)


class RuleEntry(NamedTuple):
    """Something in a system's manual. `key` is its name there."""

    system: str
    kind: Literal["system", "group", "skill", "table", "switch", "ruling"]
    key: str
    name: str
    what: str
    says: str = ""
    more: str = ""

    @property
    def about(self) -> str:
        return ". ".join(filter(None, [self.what, self.says]))


def rule_entries(manual: Manual, sought: str) -> Iterator[RuleEntry]:
    """A table goes by the name of a row that has figures, if that is the name `sought`."""
    system, book = manual.name, manual.title
    yield RuleEntry(system, "system", system, book, manual.summary)
    for group in dict.fromkeys(page.group for page in manual.pages if page.group):
        yield RuleEntry(system, "group", group, group, f"Tables of {book}")
    for skill, meaning in manual.skills.items():
        yield RuleEntry(system, "skill", skill, skill, f"A skill of {book}", meaning)
    for page in manual.pages:
        cells = " ".join([page.note, *page.header, *map(" ".join, page.rows)])
        what = ", ".join(filter(None, [f"A table of {book}", page.group]))
        named = (each for each in page.rows if each and fold(each[0]) == sought)
        if row := next((each for each in named if _FIGURE.search("".join(each[1:]))), None):
            says = f"{page.title}: {'; '.join(filter(None, row[1:]))}"
            yield RuleEntry(system, "table", page.title, row[0], what, says)
        else:
            yield RuleEntry(system, "table", page.title, page.title, what, more=cells)
    for switch in manual.switches:
        what = f"An optional rule of {book}"
        yield RuleEntry(system, "switch", switch.name, spoken(switch.name), what, switch.help)
    for ruling in manual.rulings:
        what = f"A ruling in {book}"
        yield RuleEntry(system, "ruling", ruling.id, ruling.unclear, what, ruling.reading)


def find_rules(words: str, manuals: Iterable[Manual]) -> list[RuleEntry]:
    """The skills, tables, optional rules and rulings that have these words, the best first."""
    query = Query(words)
    entries = (entry for manual in manuals for entry in rule_entries(manual, fold(words)))
    return query.ranked(filter(query.finds, entries)) if fold(words) else []


def alike_together(found: Iterable[RuleEntry]) -> list[list[RuleEntry]]:
    """What several systems say alike is one group."""
    groups: dict[tuple[str, str, str], list[RuleEntry]] = {}
    for each in found:
        groups.setdefault((each.kind, each.name, each.says), []).append(each)
    return list(groups.values())
