"""The words for events. Each book's `words.toml` has its phrases, prompts and rulings."""

import re
from collections.abc import Mapping, Sequence
from functools import cache

import msgspec

from lifepath.engine.entries import Option
from lifepath.engine.explanation import Explanation
from lifepath.engine.phrases import Phrasing
from lifepath.engine.plugs import Question
from lifepath.shipped import read_toml
from lifepath.tables.books import Book
from lifepath.tables.schema import Strict
from lifepath.text.english import spoken

_CONDITION = r"\{\?(\w+)\}"


class Prompt(Strict):
    prompt: str  # may use {about}
    referee: bool = False
    automatic: str = ""  # how the sensible player answers
    scale: bool = False  # the options are a run of amounts, though their names are words
    skills: bool = False  # the options are plain ones, named for skills
    help: str = ""  # what a newcomer needs to know in order to answer
    titles: dict[str, str] = {}  # what plain options such as "yes" or "2" do; may use {about}
    options: dict[str, str] = {}  # what plain options such as "yes" mean


class Ruling(Strict):
    """The project's own reading of something that the text leaves open."""

    unclear: str
    reading: str
    events: list[str] = []  # the phrase keys of the events that rest on it


class Words(Strict):
    """Phrases are keyed "step.outcome", "*.outcome", "step.pass", "step.fail" or "step".

    A key may end in "@Career" or "@Assignment" to suit only that one, or in "@again" for when the
    others have all been told. A phrase may use {what}, {a_what}, {amount}, {size} (the amount
    unsigned), {s} (its plural), {score} (it with its UPP letter), {credits}, {total},
    {graded} (a word for a score), {table}, {career}, {service}, {Service} and {assignment}.
    As in a bio, one with {?machines} or {?computers} is not told on a world that lacks them.
    """

    phrases: dict[str, list[str]] = {}
    names: dict[str, str] = {}  # how a sentence calls a career, benefit or characteristic
    questions: dict[str, Prompt] = {}
    rulings: dict[str, Ruling] = {}


@cache
def words_of(book: Book) -> Words:
    path = book.folder / "words.toml"
    return msgspec.convert(read_toml(path) if path.exists() else {}, Words)


def _fitting(phrases: list[str], lacking: tuple[str, ...]) -> list[str]:
    if "{?" not in "".join(phrases):
        return phrases
    fit = [each for each in phrases if set(lacking).isdisjoint(re.findall(_CONDITION, each))]
    return [re.sub(_CONDITION, "", each) for each in fit]


class Narrator:
    """The words of a system's books, the later laid over the earlier."""

    def __init__(
        self,
        books: Sequence[Book],
        earlier: Mapping[str, Words] | None = None,
        lacking: tuple[str, ...] = (),
    ) -> None:
        """With `earlier` words for each book, events are told as an earlier release told them.

        `lacking` has the conditions that fail on the world where they happen.
        """
        self.phrases: dict[str, list[str]] = {}
        self.names: dict[str, str] = {}
        self.questions: dict[str, Prompt] = {}
        self.rulings: dict[str, Ruling] = {}  # keyed "book/name"
        for book in books:
            words = words_of(book)
            told = earlier.get(book.name, words) if earlier else words
            # A book that rewords an event also drops the earlier book's special cases of it.
            self.phrases = {
                key: each
                for key, each in self.phrases.items()
                if key.partition("@")[0] not in told.phrases
            } | {key: _fitting(each, lacking) for key, each in told.phrases.items()}
            self.names |= told.names
            self.questions |= words.questions
            self.rulings |= {f"{book.name}/{name}": each for name, each in words.rulings.items()}
        cited = {key: name for name, each in self.rulings.items() for key in each.events}
        self.phrasing = Phrasing(self.phrases, self.names, cited, bool(earlier))
        self.phrases_for, self.narrate = self.phrasing.phrases_for, self.phrasing.narrate

    def title(self, question: Question, option: Option, own: Explanation | None) -> str:
        """How an option is shown: as its rules explain it, as its words have it, or by name."""
        words = self.questions.get(question.name)
        worded = words.titles.get(option.name, "") if words else ""
        title = own.title if own and own.title else worded.replace("{about}", question.about)
        return title or spoken(option.name)


@cache
def narrator(books: tuple[Book, ...], lacking: tuple[str, ...] = ()) -> Narrator:
    return Narrator(books, lacking=lacking)
