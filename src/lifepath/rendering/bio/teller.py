"""Gathering what might be said of a life: beats, each a clause with its weight."""

import re
from typing import Final, final

from msgspec.structs import replace

from lifepath.engine.data.character import CareerLine, Character
from lifepath.engine.data.position import position_of
from lifepath.engine.data.record import Event
from lifepath.engine.phrases import phrase_key
from lifepath.rendering.bio.english import number, years
from lifepath.rendering.bio.voice import Blanks, Voice
from lifepath.rendering.bio.wording import with_when
from lifepath.rendering.crime.police_record import priors
from lifepath.rendering.crime.trials import trials_among
from lifepath.rendering.phrasebook import Calling, Deeds, Moment, deeds_for, notable_events
from lifepath.rendering.volumes import Volume, volumes
from lifepath.rule_systems.system import system_of
from lifepath.text.english import a
from lifepath.text.quantities import grouped

ALWAYS: Final = 10
ON_A_CARD: Final = -1  # the weight of what only the short bio tells
WEIGHTY: Final = 8  # a moment of this weight is a turning point
FEW_TRIALS: Final = 2  # any more are counted, and only the grave ones told
_JAIL: Final = 7  # the weight of the least grave
_MOST_MOMENTS: Final = 3
_HIGH_RANK: Final = 4
_ABOUT_THEM: Final = ("entry", "origin", "role", "stayed")  # topics whose subject is the person
_COLOURLESS: Final = Calling()
_INITIALS: Final = re.compile(r" \([A-Z]+\)$")
_GRADE: Final = re.compile(r" ?\(?\b[EO]\d+\)?$")  # "Captain (O2)", "E3"


@final
class Beat:
    def __init__(self, text: str, weight: int, topic: str, career: int) -> None:
        self.text = text
        self.words = text.count(" ") + 1
        self.weight = weight
        self.topic = topic
        self.career = career  # its place among the careers: -1 before them, and one more after
        self.follows: Beat | None = None  # the beat whose sentence it may finish
        self.predicate = ""  # its words without their subject, if that sentence has the same


def _entered(event: Event, career: str, age: int) -> bool:
    if event.career != career or event.age < age:
        return False
    return event.success is not False and event.outcome not in ("closed", "rejected")


def _spans(character: Character, chapters: list[Volume]) -> list[range]:
    """The places of the events before any career, and then of each career's.

    A career is looked for in the chapter that began it. One that was typed has no events.
    """
    starts, events = [0], character.events
    typed: list[int] = []
    for chapter in chapters:
        at, age, stop = chapter.start, 0, chapter.places.stop
        for line in character.careers[len(starts) - 1 : chapter.careers]:
            while at < stop and not _entered(events[at], line.name, age):
                at += 1
            starts.append(at)
            if at < stop:
                age = events[at].age + line.years
            else:
                typed.append(len(starts) - 1)
    starts += [len(events) for _line in character.careers[len(starts) - 1 :]]
    stops = [*starts[1:], len(events)]
    for place in typed:
        stops[place] = starts[place]
    return list(map(range, starts, stops))


@final
class Teller:
    def __init__(self, character: Character, short: bool) -> None:
        self.short = short
        self.born_untold = not character.events
        self.who = character
        if character.amendments:
            self.who = replace(character, events=character.life_events)
        self.d20 = system_of(character).sheet.dice != "2d6"
        self.voice = Voice(character)
        self.books = self.voice.books
        self.book = self.voice.book
        self.keys = [phrase_key(event) for event in self.who.events]
        self.moments = self._best_moments()
        self.volumes = volumes(character)
        self.chapters = [each for each in self.volumes if each.is_chapter]
        self.spans = _spans(self.who, self.chapters)
        self.priors = priors(character)
        self.position = position_of(character)
        self.later: list[tuple[int, Beat]] = []  # the law's, each after so many careers
        self.career = -1
        self.entered = -1  # the age at which that career began
        self.dated = -1  # the age that was last named in a moment
        self.beats: list[Beat] = []
        self.tried = False  # whether a trial has been told
        self.jailed: int | None = None  # the career in which the last moment told was a prison
        self.opened = ""  # what the first line gave away: a moment, tale, standing, present or rank
        self.serving_time = ""  # the length of a sentence that is told only with the standing
        self._unnamed = -1  # how many beats have gone by without the name

    def catch_up(self, careers: int) -> None:
        """Tell what the law did before any more than so many careers were begun."""
        self.beats += [beat for after, beat in self.later if after <= careers]
        self.later = [each for each in self.later if each[0] > careers]

    @property
    def career_named(self) -> bool:
        """Whether the first line named the main career."""
        return self.opened in ("tale", "present", "rank")

    @property
    def present_told(self) -> bool:
        return self.opened in ("standing", "present", "rank")

    @property
    def at_liberty(self) -> bool:
        """Whether a job that was never left can still be going on."""
        return (
            self.who.alive
            and self.position.footing not in ("held", "under vows")
            and not any(case.state == "fugitive" for case in self.position.cases)
        )

    def say(
        self,
        topic: str,
        weight: int,
        blanks: Blanks,
        wordings: list[str] | None = None,
        joins: bool = False,
    ) -> bool:
        """Add a beat, if a wording fits. One that `joins` may finish the sentence before it.

        The first beat has the whole name, and a later sentence now and then has the first name.
        """
        wordings = self.book.say.get(topic) if wordings is None else wordings
        if not wordings or (weight == ON_A_CARD and not self.short):
            return False
        due = self._unnamed >= 2 and not joins
        name = "name" if self._unnamed < 0 else "first" if due else ""
        key = f"{topic} {self.career}" if self.career > 0 else topic
        text = self.voice.clause(key, wordings, blanks, "" if self.short else name)
        if not text:
            return False
        beat = Beat(text, weight, topic, self.career)
        wording = self.voice.latest
        if joins and self.beats:
            before = beat.follows = self.beats[-1]
            shared = before.topic.startswith(_ABOUT_THEM) and "drafted" not in before.topic
            if shared and wording.startswith("{he} ") and self.voice.known["singular"]:
                beat.predicate = text.partition(" ")[2]
        self.beats.append(beat)
        named = "{name}" in wording or "{first}" in wording
        self._unnamed = 0 if named else max(self._unnamed, 0) + 1
        return True

    def rank(self, place: int) -> str:
        """The title that was earned in a career, if it is a high one that a listener knows."""
        line, span = self.who.careers[place], self.spans[place + 1]
        if not line.title or line.rank < _HIGH_RANK:
            return ""
        events = self.who.events
        if span and not any(events[at].outcome in ("rank", "promoted") for at in span):
            return ""
        title = _GRADE.sub("", line.title)
        return self.spoken(title) if title in self.book.ranks else ""

    def wound(self, place: int) -> str:
        """What a career left someone with."""
        events = self.who.events
        wounds = [events[at].what for at in self.spans[place + 1] if events[at].step == "wound"]
        return (wounds[0] or "") if wounds else ""

    @property
    def ship(self) -> str:
        return next((name for name in self.who.benefits if f"ship.{name}" in self.book.parts), "")

    def employer(self, line: CareerLine) -> str:
        return self.spoken(line.employer)

    def served(self, line: CareerLine) -> str:
        """The career as it follows "in"."""
        return f"the service of {self.employer(line)}" if line.employer else self.service(line.name)

    def spoken(self, name: str) -> str:
        return self.book.names.get(name, name)

    def calling(self, name: str) -> Calling:
        return self.book.callings.get(name) or _COLOURLESS

    def service(self, name: str) -> str:
        return self.calling(name).service or f"the {name} career"

    def standing(self, score: int) -> int:
        """How far from the ordinary, in the steps of two dice."""
        return round((score - 10.5) * 0.8) if self.d20 else score - 7

    def _best_moments(self) -> dict[int, Moment]:
        """The turning points, or else the best of the rest, by place. Of equals, the latest."""
        best: dict[str, tuple[int, int, Moment]] = {}
        moments = self.book.moments
        often_tried = self.who.facts.get("trials", 0) > FEW_TRIALS
        notable = notable_events(self.books)
        if notable.isdisjoint(self.keys):
            return {}
        for at, key in enumerate(self.keys):
            if key not in notable:
                continue
            event = self.who.events[at]
            what = event.what
            moment = (moments.get(f"{key}={what}") if what else None) or moments.get(key)
            if moment is None or (self.who.work and moment.trade):
                continue
            if moment.like == "trial" and moment.weight < _JAIL and often_tried:
                continue
            held = self.who.particulars.get(moment.held, ())
            if moment.held and not any(each.startswith(event.what or "") for each in held):
                continue
            if moment.unless and any(
                later == moment.unless and each.age == event.age
                for later, each in self.events(range(at, len(self.keys)))
            ):
                continue
            kind = moment.like or key
            if kind not in best or (moment.weight >= best[kind][0] and not moment.first):
                best[kind] = (moment.weight, at, moment)
        ranked = sorted(best.values(), key=lambda each: each[:2], reverse=True)
        told: dict[int, Moment] = {}
        for weight, at, moment in ranked:
            room = _MOST_MOMENTS if weight >= WEIGHTY else 1
            if len(told) < room and not moment.after:
                told[at] = moment
        for _, at, moment in ranked:  # a consequence comes with its cause, or not at all
            if moment.after and any(was < at and told[was].like == moment.after for was in told):
                told[at] = moment
        return told

    def events(self, span: range) -> list[tuple[str, Event]]:
        events = self.who.events
        return [(self.keys[at], events[at]) for at in range(span.start, span.stop)]

    def moments_in(self, span: range) -> list[int]:
        return sorted([at for at in self.moments if at in span]) if self.moments else []

    def _deeds(self, at: int) -> Deeds:
        system = next(each.system for each in self.chapters if at in each.places)
        return deeds_for(system.books, self.keys[at])

    def quoted(self, at: int) -> str:
        """The event's own sentence, made to follow {one}, if it is of a kind that can."""
        if not self.voice.known["computers"]:  # the story's sentences know nothing of the world
            return ""
        text = self.who.events[at].text if self.keys[at] in self._deeds(at).quoted else ""
        return text[:1].lower() + text[1:].removesuffix(".")

    def deeds(self, at: int) -> list[str]:
        """What may be told of a year or term like this event's."""
        event, key, deeds = self.who.events[at], self.keys[at], self._deeds(at).deeds
        headings = (f"{key}@{event.assignment}", f"{key}@{event.career}", key)
        return next((deeds[heading] for heading in headings if heading in deeds), [])

    def tell_moment(self, at: int, lead: bool = False, joins: bool = False) -> bool:
        """In its turn, or as the `lead` of the story."""
        event, moment = self.who.events[at], self.moments[at]
        what = self.spoken(_INITIALS.sub("", event.what or ""))
        when = (
            f"in {self.voice.known['his']} first year"
            if event.age == self.entered
            else f"at {number(event.age)}"
        )
        if event.age == self.entered + 1 and self.dated < self.entered:
            when = "a year later"
        if event.age == self.dated:
            when = "that same year"
        school = event.assignment or event.career or ""
        charged = any("charge}" in each for each in moment.say)
        trials = list(trials_among(self.who, self.who.events)) if charged else []
        tried = [each for place, each in trials if place <= at]
        blanks: Blanks = {
            "what": what,
            "charge": tried[-1].charge if tried else "",
            "subject": what.partition(" ")[2],
            "a_what": what and a(what),
            "at": number(event.age),
            "credits": f"{grouped(event.amount or 0)} credits",
            "term": years(event.amount or 0),
            "when": when,
            "did": self.quoted(at),
            "school": school and self.book.names.get(school, f"the {school}"),
        }
        if lead:
            return self.say("lead.moment", ALWAYS, blanks, moment.lead)
        topic = "ending" if moment.ends else f"moment {self.keys[at]}"
        wordings = [with_when(each) for each in (self.who.work and moment.aside) or moment.say]
        weight = ALWAYS if moment.weight >= WEIGHTY or moment.after else moment.weight
        told = self.say(topic, weight, blanks, wordings, joins or bool(moment.after))
        self.tried = self.tried or (told and moment.like == "trial")
        if told:
            self.jailed = self.career if moment.jails else None
        if told and "{when}" in self.voice.latest:
            self.dated = event.age
        return told
