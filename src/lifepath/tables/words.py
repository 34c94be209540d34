"""Turning events into sentences. Each book's `words.toml` has its phrases, prompts and rulings."""

import tomllib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

import msgspec

from lifepath.engine.data.record import Event
from lifepath.engine.uwp import score_words
from lifepath.tables.books import Book
from lifepath.tables.schema import Strict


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
    """

    phrases: dict[str, list[str]] = {}
    names: dict[str, str] = {}  # how a sentence calls a career, benefit or characteristic
    questions: dict[str, Prompt] = {}
    rulings: dict[str, Ruling] = {}


@cache
def words_of(book: Book) -> Words:
    path = book.folder / "words.toml"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    return msgspec.convert(tomllib.loads(text), Words)


def phrase_key(event: Event) -> str:
    if event.outcome is not None:
        return f"{event.step}.{event.outcome}"
    if event.success is not None:
        return f"{event.step}.{'pass' if event.success else 'fail'}"
    return event.step


def _scatter(variety: int, place: int) -> int:
    """Where a list of phrases starts, so that neighbouring lives are not told alike."""
    return (variety * 1009 + place) ** 2 % 1_000_003 * 7919 % 65_521


class Blanks:
    """Fills a phrase's blanks from an event, working out only those that it has."""

    def __init__(self, event: Event, names: dict[str, str]) -> None:
        self.event = event
        self.names = names

    def __getitem__(self, blank: str) -> object:
        event, amount = self.event, self.event.amount or 0
        what = event.what or ""
        match blank:
            case "what":
                return what
            case "a_what":
                return self.names.get(what) or f"{'an' if what[:1] in 'AEIOU' else 'a'} {what}"
            case "service" | "Service":
                name = self.names.get(f"@{event.career}") or f"the {event.career} career"
                return name if blank == "service" else name[0].upper() + name[1:]
            case "graded":  # a word for a score: 2 or less, 3-5, 6-8, 9-11, 12 or more
                return self.names.get(f"{what} {min(max(amount, 0) // 3, 4)}", "Started out")
            case "amount":
                return f"{amount:,}"
            case "size":
                return f"{abs(amount):,}"
            case "s":
                return "" if abs(amount) == 1 else "s"
            case "credits":
                return f"Cr{amount:,}"
            case "score":
                return score_words(amount)
            case "total":
                return event.total
        return getattr(event, blank) or ""


class Narrator:
    """The words of a system's books, the later laid over the earlier."""

    def __init__(self, books: Sequence[Book], earlier: Mapping[str, Words] | None = None) -> None:
        """With `earlier` words for each book, events are told as an earlier release told them."""
        self.phrases: dict[str, list[str]] = {}
        self._as_released = bool(earlier)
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
            } | told.phrases
            self.names |= told.names
            self.questions |= words.questions
            self.rulings |= {f"{book.name}/{name}": each for name, each in words.rulings.items()}
        self._cited = {key: name for name, each in self.rulings.items() for key in each.events}

    def phrases_for(self, event: Event) -> list[str]:
        return next(iter(self._wordings(event)), [])

    def _wordings(self, event: Event) -> list[list[str]]:
        """From the most particular to the plainest."""
        key = phrase_key(event)
        keys = [f"{key}@{event.assignment}", f"{key}@{event.career}"]
        key = key if key in self.phrases else f"*.{event.outcome}"
        return [
            self.phrases[each] for each in (*keys, key, f"{key}@again") if self.phrases.get(each)
        ]

    def narrate(self, events: list[Event], variety: int) -> None:
        """Give each event its text and ruling. A repeated event takes its next phrase in turn.

        Once a list of anecdotes is used up, a plainer list takes over.
        """
        first: dict[int, int] = {}
        told: Counter[int] = Counter()
        for place, event in enumerate(events):
            key, wordings = phrase_key(event), self._wordings(event)
            if wordings:
                fresh = (each for each in wordings if len(each) == 1 or told[id(each)] < len(each))
                phrases = wordings[0] if self._as_released else next(fresh, wordings[-1])
                told[id(phrases)] += 1
                turn = first.setdefault(id(phrases), _scatter(variety, place)) + told[id(phrases)]
                event.text = phrases[turn % len(phrases)].format_map(Blanks(event, self.names))
            else:
                event.text = f"{key.replace('_', ' ').replace('.', ': ').capitalize()}."
            event.ruling = self._cited.get(key)


@cache
def narrator(books: tuple[Book, ...]) -> Narrator:
    return Narrator(books)
