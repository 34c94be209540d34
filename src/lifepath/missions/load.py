"""The situations, checked. The built-in ones are checked by the tests, and not at each start."""

from collections.abc import Collection, Iterable, Iterator

from lifepath.errors import LifepathError
from lifepath.justice.load import Laws
from lifepath.missions.blanks import BLANK, OF_A_PERSON, PRONOUNS
from lifepath.missions.plot import GO_BETWEEN
from lifepath.missions.reasons import FACTS
from lifepath.missions.schema import LEADS, PATRON, Pick, Sections, Situation, Truth
from lifepath.roles.catalogue import catalogue
from lifepath.roles.reading import read
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.tables.books import Place
from lifepath.tables.loader import Loader
from lifepath.text.naming import suggest

WORLDS = ("here", "there")
OF_A_WRECK = ("deadline", "lives", "salvage")
LEAST_SUSPECTS = 2


def situations(loader: Loader) -> Sections:
    book = loader.read("missions", Sections)
    if any("missions" in pack.tables for pack in loader.packs):
        for place, fault in faults(loader, book):
            loader.fault(("missions", *place), fault)
    return book


def faults(loader: Loader, book: Sections) -> Iterator[tuple[Place, str]]:
    for name, situation in book.situations.items():
        for fault in _Check(loader, book, situation).faults():
            yield ("situations", name), fault
    for name, picks in book.picks.items():
        for fault in _of_picks(picks, book):
            yield ("picks", name), fault
    for name, condition in book.conditions.items():
        said = (text for texts in condition.says.values() for text in texts)
        for fault in _unfilled(said, WORLDS):
            yield ("conditions", name), fault
    for name, wordings in book.reasons.items():
        said = (text for texts in wordings.values() for text in texts)
        blanks = _unfilled(said, (*PRONOUNS, *FACTS.get(name, ())))
        for fault in (*_among("fact", [name], FACTS), *blanks):
            yield ("reasons", name), fault


def _among(kind: str, names: Iterable[str], known: Collection[str]) -> Iterator[str]:
    for name in filter(None, names):
        if name not in known:
            yield f"{name!r} is no {kind}. {suggest(name, known)}"


def _skills(loader: Loader, names: Iterable[str]) -> Iterator[str]:
    words = loader.load(Vocabulary)
    unknown = [name for name in names if name and words.known(name) is None]
    return _among("skill", unknown, {each.name for each in words.skills.values()})


def _of_picks(picks: Iterable[str | Pick], book: Sections) -> Iterator[str]:
    for each in picks:
        yield from _among("need", each.needs if isinstance(each, Pick) else (), book.needs)
        if BLANK.search(each.text if isinstance(each, Pick) else each):
            yield "a pick cannot have a blank in it."


def _unfilled(
    texts: Iterable[str], values: Collection[str], people: Collection[str] = ()
) -> Iterator[str]:
    for text in texts:
        for name, about in BLANK.findall(text):
            if name in people:
                yield from _among(f"word for {name}", [about], OF_A_PERSON)
            elif about or name not in values:
                blank = ".".join(filter(None, [name, about]))
                yield f"nothing fills {{{blank}}}. {suggest(name, [*values, *people])}"
        if set("{}") & set(BLANK.sub("", text)):
            yield f"a brace is not matched in {text[:40]!r}."


class _Check:
    def __init__(self, loader: Loader, book: Sections, situation: Situation) -> None:
        self.loader, self.book, self.situation = loader, book, situation
        self.crimes, self.roles = loader.load(Laws).crimes, loader.load(catalogue)

    def faults(self) -> Iterator[str]:
        situation = self.situation
        yield from _among("need", situation.needs + situation.needs_here, self.book.needs)
        yield from _among("purse", [situation.means], self.roles.book.purses)
        yield from _among("crime", [situation.crime or "none"], self.crimes)
        yield from _skills(self.loader, [*situation.skills, *(a.skill for a in situation.leads)])
        for picks in situation.picks.values():
            yield from _of_picks(picks, self.book)
        if (situation.kind == "rescue") != (situation.wreck is not None):
            yield "a rescue has a wreck, and no other kind has."
        if (wreck := situation.wreck) and any(
            low > high for low, high in (wreck.hours, wreck.lives, wreck.salvage)
        ):
            yield "give each range of the wreck with the lower first."
        yield from self._parts()
        yield from self._words()
        for number, truth in enumerate(situation.truths, 1):
            yield from (f"truth {number}: {fault}" for fault in self._truth(truth))

    def _parts(self) -> Iterator[str]:
        situation, parts = self.situation, self.situation.parts
        patron = parts.get(PATRON)
        if patron is None or patron.hidden or patron.side != "friend":
            yield "it needs a part called patron, with no side, who is not hidden."
        taken = (*WORLDS, *OF_A_WRECK, GO_BETWEEN, *self.book.picks, *situation.picks)
        for name, part in parts.items():
            if name in taken:
                yield f"{name!r} is a blank already. Give the part another name."
            if name != PATRON and not part.about:
                yield f"say what the players know of {name}, as its `about`."
            for words in part.roles:
                try:
                    if note := read(words, self.roles).note:
                        yield f"not all of {words!r} describes a role. {note}"
                except LifepathError as error:
                    yield f"{words!r}: {error}"
        suspects = sum(part.side == "suspect" for part in parts.values())
        if situation.kind == "case" and suspects < LEAST_SUSPECTS:
            yield f"a case has at least {LEAST_SUSPECTS} parts whose side is suspect."

    def _words(self) -> Iterator[str]:
        situation, parts = self.situation, self.situation.parts
        values = [*WORLDS, *self.book.picks, *situation.picks]
        values += OF_A_WRECK if situation.wreck else ()
        yield from _unfilled(situation.wordings(), values, parts)
        for text in situation.wordings(secret=False):
            for name, _ in BLANK.findall(text):
                if name in parts and parts[name].hidden:
                    yield f"{name} is hidden, but the players would read {text[:40]!r}."

    def _truth(self, truth: Truth) -> Iterator[str]:
        parts = self.situation.parts
        living = [name for name, part in parts.items() if part.side != "victim"]
        yield from _among("living part", [truth.culprit, *truth.friends, *truth.enemies], living)
        yield from _among("crime", [truth.crime, truth.charge], self.crimes)
        if bool(truth.culprit) != bool(truth.crime):
            yield "give both a culprit and a crime, or neither."
        if set(truth.friends) & set(truth.enemies):
            yield "nobody is left both a friend and an enemy."
        if self.situation.kind != "case":
            if truth.clues:
                yield "only a case has clues."
        elif len(truth.clues) != LEADS:
            yield f"give {LEADS} clues, one for each lead."
        elif truth.culprit and not any(f"{{{truth.culprit}}}" in clue for clue in truth.clues):
            yield f"no clue names the culprit, {{{truth.culprit}}}."
