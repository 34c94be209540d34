"""All that might be said of a life, in order, each clause with its weight."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lifepath.engine.data.character import CareerLine, Character
from lifepath.engine.data.record import Event
from lifepath.rendering.bio.english import a, listed, number, times, years
from lifepath.rendering.bio.phrasebook import Calling, Moment
from lifepath.rendering.bio.voice import Voice
from lifepath.rule_systems.system import is_d20, system_of
from lifepath.tables.words import phrase_key

ALWAYS = 10
_MOST_MOMENTS = 5
_GRADE = re.compile(r" ?\(?\b[EO]\d+\)?$")  # "Captain (O2)", "E3"
_INITIALS = re.compile(r" \([A-Z]+\)$")


class Beat(NamedTuple):
    text: str
    weight: int
    topic: str
    career: int  # its place among the careers: -1 before them, and one more after


def _entered(event: Event) -> bool:
    return event.success is not False and event.outcome not in ("closed", "rejected")


def _spans(character: Character) -> list[range]:
    """The places of the events before any career, and then of each career's."""
    starts, age, events = [0], 0, character.events
    for line in character.careers:
        found = (
            at
            for at in range(starts[-1], len(events))
            if events[at].career == line.name and events[at].age >= age and _entered(events[at])
        )
        starts.append(next(found, len(events)))
        if starts[-1] < len(events):
            age = events[starts[-1]].age + line.years
    return list(map(range, starts, [*starts[1:], len(events)]))


class Teller:
    def __init__(self, character: Character) -> None:
        self.who = character
        self.voice = Voice(character)
        self.book = self.voice.book
        self.keys = list(map(phrase_key, character.events))
        self.moments = self._best_moments()
        self.spans = _spans(character)
        self.career = -1
        self.beats: list[Beat] = []

    def say(
        self,
        topic: str,
        weight: int,
        wordings: Sequence[str] | None = None,
        named: bool = False,
        **blanks: str | bool | None,
    ) -> None:
        wordings = self.book.say.get(topic, ()) if wordings is None else wordings
        if text := self.voice.clause(f"{topic} {self.career}", wordings, blanks, named):
            self.beats.append(Beat(text, weight, topic, self.career))

    def spoken(self, name: str) -> str:
        return self.book.names.get(name, name)

    def calling(self, name: str) -> Calling:
        return self.book.callings.get(name) or Calling()

    def service(self, name: str) -> str:
        return self.calling(name).service or f"the {name} career"

    def standing(self, score: int) -> int:
        """How far from the ordinary, in the steps of two dice."""
        return round((score - 10.5) * 0.8) if is_d20(self.who) else score - 7

    def traits(self, scores: dict[str, int]) -> list[str]:
        """The scores that people would notice, the most marked first: "STR+", "EDU-"."""
        far = {name: self.standing(score) for name, score in scores.items() if name != "SOC"}
        marked = sorted(far, key=lambda name: -abs(far[name] + 0.25))
        return [name + "+-"[far[name] < 0] for name in marked if abs(far[name]) >= 2]

    def _best_moments(self) -> dict[int, Moment]:
        """By place among the events. Of equals the latest is told."""
        best: dict[str, tuple[int, int, Moment]] = {}
        for at, (key, event) in enumerate(zip(self.keys, self.who.events, strict=True)):
            moment = self.book.moments.get(f"{key}={event.what}") or self.book.moments.get(key)
            if not moment:
                continue
            held = self.who.particulars.get(moment.held, ())
            if moment.held and not any(each.startswith(event.what or "") for each in held):
                continue
            kind = moment.like or key
            if kind not in best or moment.weight >= best[kind][0]:
                best[kind] = (moment.weight, at, moment)
        ranked = sorted(best.values(), key=lambda each: each[:2], reverse=True)
        return {at: moment for _, at, moment in ranked[:_MOST_MOMENTS]}

    def origin(self) -> None:
        who, voice = self.who, self.voice
        if not who.events:
            self.say("origin.untold", ALWAYS, world=who.birthworld or who.homeworld)
            return
        standing = self.standing(who.initial.get("SOC", 7))
        grade = sum(standing >= least for least in (-3, -1, 2, 4))
        if grade == 4 and not system_of(who).noble_titles:
            grade = 3
        born = (e.what for key, e in self._events(self.spans[0]) if key == "homeworld.born")
        world = next(born, who.birthworld)
        trait = next(iter(self.traits(who.initial)), "")
        race = who.race if who.race and who.race != "Human" else ""
        self.say(
            "origin.world" if world else "origin.race" if race else "origin",
            ALWAYS,
            family=voice.part(f"family.{grade}"),
            child=voice.part(f"child.{trait}"),
            world=world and world + "," * ("," in world),
            race=race,
        )

    def _events(self, span: range) -> Iterator[tuple[str, Event]]:
        return ((self.keys[at], self.who.events[at]) for at in span)

    def tell_moment(self, at: int, **blanks: str | bool | None) -> None:
        event, moment = self.who.events[at], self.moments[at]
        what = self.spoken(_INITIALS.sub("", event.what or ""))
        school = event.assignment or event.career or ""
        self.say(
            "ending" if moment.ends else f"moment {self.keys[at]}",
            moment.weight,
            moment.say,
            False,
            **blanks,
            what=what,
            a_what=what and a(what),
            at=number(event.age),
            credits=f"{event.amount or 0:,} credits",
            term=years(event.amount or 0),
            did=self.voice.deed(event),
            school=school and self.book.names.get(school, f"the {school}"),
        )

    def youth(self) -> None:
        for at in sorted(self.moments.keys() & self.spans[0]):
            self.tell_moment(at)

    def careers(self) -> None:
        """Of more than three, those between the first and the last share a sentence."""
        lines = self.who.careers
        for self.career, line in enumerate(lines):
            span = self.spans[self.career + 1]
            if len(lines) <= 3 or self.career in (0, len(lines) - 1):
                self._career(line, span)
                continue
            if self.career == 1:
                between = dict.fromkeys(self.service(each.name) for each in lines[1:-1])
                self.say("between", ALWAYS, services=listed(list(between)[:4]))
            for at in sorted(self.moments.keys() & span):
                if not self.moments[at].ends:
                    self.tell_moment(at)
        if not lines:
            self.say("no_career", ALWAYS)
        self.career = len(lines)

    def _career(self, line: CareerLine, span: range) -> None:
        last = self.career == len(self.who.careers) - 1
        told = list(self._events(span))
        keys = Counter(key for key, _ in told)
        rose = any(e.outcome in ("rank", "promoted") for _, e in told) or not told
        title = _GRADE.sub("", line.title) if rose and line.name != "Noble" else ""
        rank = self.spoken(title) if title != line.name else ""
        serving = line.ended == "serving" and self.who.alive
        blanks: dict[str, str | bool | None] = {
            "service": self.service(line.name),
            "years": years(line.years) if line.years > 0 else "",
            "rank": rank,
            "a_rank": rank and a(rank),
            "long": line.years >= 16,
            "brief": line.years <= 4,
            "high": line.rank >= 4,
            "stuck": not line.rank and keys["commission.fail"] >= 2 and not rank,
        }
        self._entry(line, span, blanks)
        daily = self._daily(line, told)
        tense = "serving" if serving else "years"
        topic = f"{tense}.ranked" if rank else tense
        if not (serving or line.ended in ("died", "written-off")):
            self.say(topic, 9 if last else 6, None, False, daily=daily, **blanks)
        ended = False
        places = sorted(self.moments.keys() & span)
        anecdotes = self._anecdotes(span)
        for at in sorted([*places, *anecdotes]):
            if at in anecdotes:
                weight = 5 if last and at == next(iter(anecdotes)) else 3
                self.say(f"anecdote {at}", weight, self.book.say["anecdote"], did=anecdotes[at])
            elif self.who.events[at].career == line.name and not self._late(at, span):
                ended |= self.moments[at].ends
                self.tell_moment(at, service=blanks["service"])
        if serving:
            self.say(topic, ALWAYS, None, True, daily=daily, **blanks)
        elif told and not ended:
            self._ending(line, told, ALWAYS if last else 7, blanks)
        for at in places:
            if self.who.events[at].career != line.name or self._late(at, span):
                self.tell_moment(at)

    def _late(self, at: int, span: range) -> bool:
        """Whether the career's own events are over by then."""
        name = self.who.careers[self.career].name
        return all(each.career != name for each in self.who.events[at : span.stop])

    def _entry(self, line: CareerLine, span: range, blanks: dict[str, str | bool | None]) -> None:
        if not span:
            self.say("entry.untold", ALWAYS, None, False, later=self.career > 0, **blanks)
            return
        age = self.who.events[span[0]].age
        refusals = (
            self.service(event.career)
            for key, event in self._events(self.spans[self.career])
            if key == "enlistment.fail" and event.career and event.career != line.name
            if event.age == age
        )
        refused = next(refusals, "")
        joined = self.voice.part(f"joined {self.career}", self.calling(line.name).joined)
        again = any(each.name == line.name for each in self.who.careers[: self.career])
        how = (
            "drafted" if line.drafted else "again" if again else "next" if self.career else "first"
        )
        self.say(
            f"entry.{how}" + ".refused" * bool(refused and how != "again"),
            ALWAYS,
            None,
            self.career > 0,
            at=number(age),
            refused=refused,
            joined=joined or f"went into {blanks['service']}",
            **blanks,
        )

    def _daily(self, line: CareerLine, told: list[tuple[str, Event]]) -> str:
        """Two things that filled the years, from the commonest assignment if it has any."""
        postings = Counter(event.assignment or "" for _, event in told)
        callings = [self.calling(name) for name, _ in postings.most_common()]
        daily = next(
            (each.daily for each in [*callings, self.calling(line.name)] if each.daily), []
        )
        pair = [self.voice.part(f"daily {self.career} {each}", daily) for each in "ab"]
        return listed(list(dict.fromkeys(pair)))

    def _anecdotes(self, span: range) -> dict[int, str]:
        """Up to two of the history's own, the most telling first."""
        found = {
            deed: at
            for at in span
            if self.keys[at] in self.book.anecdotes
            and (deed := self.voice.deed(self.who.events[at]))
            and not any(word in deed for word in self.book.dull)
        }
        ranked = sorted(found, key=lambda deed: self.voice.draw(deed, 30) + len(deed), reverse=True)
        return {found[deed]: deed for deed in ranked[:2]}

    def _ending(
        self,
        line: CareerLine,
        told: list[tuple[str, Event]],
        weight: int,
        blanks: dict[str, str | bool | None],
    ) -> None:
        causes = [self.voice.deed(event) for key, event in told if key in self.book.endings]
        did = causes[-1] if causes else ""
        wound = next((event.what for _, event in told if event.step == "wound"), "")
        topic, say = f"end.{line.ended}", self.book.say
        ways = [f"{topic}.how" * bool(did), f"{topic}@{line.name}", topic]
        wordings = next((say[way] for way in ways if way in say), [])
        held = any(key == "reenlistment.held" for key, _ in told)
        self.say("ending", weight, wordings, False, did=did, wound=wound, held=held, **blanks)

    def since(self) -> None:
        """The latest trial among the amendments, and the latest turn after it."""
        amendments, start = self.who.amendments, 0
        cases = [at for at, each in enumerate(amendments) if _verdict(each.events)]
        if cases:
            start, events = cases[-1], amendments[cases[-1]].events
            passed = [event.what for event in events if phrase_key(event) == "sentence.passed"]
            topic = "since.sentenced" if passed else f"since.{_verdict(events)}"
            self.say(topic, ALWAYS, sentence=passed[-1] if passed else None)
        turns = [f"since.{each.kind}" for each in amendments[start + bool(cases) :]]
        for topic in [each for each in turns if each in self.book.say][-1:]:
            self.say(topic, ALWAYS)

    def now(self) -> None:
        who, voice = self.who, self.voice
        age, facts = number(who.age), who.facts
        if (trials := facts.get("trials", 0)) > 1:
            guilty = facts.get("convictions", 0)
            topic = "record" if guilty else "record.clean"
            self.say(topic, 6, tried=times(trials), convicted=times(guilty))
        if not who.alive:
            self.say(f"fate.{who.fate}", ALWAYS, named=True, age=age)
        tense = "" if who.alive else ".past"
        d20 = is_d20(who)
        skills = sorted(who.skills, key=lambda name: -who.skills[name])
        known = [name for name in skills if who.skills[name] and f"knack.{name}" in self.book.parts]
        knack = voice.part(f"knack.{known[0]}") if known else ""
        master = bool(known) and who.skills[known[0]] >= (6 if d20 else 3)
        if who.alive:
            self._means(age)
        self.say(f"knack{tense}", 5 if master else 2, knack=knack, master=master, fair=not master)
        for trait in self.traits(who.characteristics)[1 if who.events else 0 :][:2]:
            self.say(
                f"trait{tense} {trait}", 1, self.book.say[f"trait{tense}"], trait=voice.part(trait)
            )
        for filler in ("people", "hearsay", "ahead"):
            self.say(filler + tense, 0, untold=not who.events, told=bool(who.events))
        if who.alive and who.careers:
            longest = max(reversed(who.careers), key=lambda line: line.years)
            habits = self.calling(longest.name).habits
            self.say("habit", 4 if voice.draw("has a habit", 5) < 3 else 1, habits)

    def _means(self, age: str) -> None:
        who, parts = self.who, self.book.parts
        owned = [name for name in dict.fromkeys(who.benefits) if f"owns.{name}" in parts]
        prize = min(owned, key=lambda name: list(parts).index(f"owns.{name}"), default="")
        serving = any(line.ended == "serving" for line in who.careers)
        money = "debt" if who.debt > who.cash else "rich" if who.cash >= 75_000 else "some"
        if money == "some":
            money = "pension" if who.pension else "poor" if who.cash < 3000 else money
        things = [
            self.voice.part("owns.title").replace("%", self.spoken(who.title)) * bool(who.title),
            self.voice.part(f"owns.{prize}"),
            "" if serving and money != "debt" else self.voice.part(f"money.{money}"),
        ]
        things = list(filter(None, things))
        topic = "now.serving" if serving else "now"
        self.say(topic, ALWAYS, named=not serving, age=age, things=listed(things), bare=not things)


def _verdict(events: list[Event]) -> str:
    verdicts = {"harsh": "convicted", "lenient": "convicted", "exonerated": "cleared"}
    found = [verdicts.get(event.outcome or "") for event in events if event.step == "trial"]
    return next(filter(None, reversed(found)), "")


def beats(character: Character) -> list[Beat]:
    teller = Teller(character)
    for tell in (teller.origin, teller.youth, teller.careers, teller.since, teller.now):
        tell()
    return teller.beats
