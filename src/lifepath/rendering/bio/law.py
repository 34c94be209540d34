"""The beats of what the law did after the life path, and of where that leaves someone."""

import re
from typing import Final

from msgspec.structs import replace

from lifepath.engine.data.docket import Docket
from lifepath.engine.data.history import (
    Amendment,
    Brush,
    Commutation,
    Escape,
    Execution,
    LeftMonastery,
    Pardon,
    Recapture,
    Release,
)
from lifepath.engine.data.position import cases_of
from lifepath.rendering.bio.english import in_words, number
from lifepath.rendering.bio.teller import ALWAYS, ON_A_CARD, Beat, Teller
from lifepath.rendering.bio.voice import Blanks
from lifepath.rendering.crime.plight import fled_sentence, most_pressing, plight, standing
from lifepath.rendering.crime.police_record import was_stayed
from lifepath.rendering.volumes import Volume
from lifepath.text.dates import spoken
from lifepath.text.english import capital

_TURNS: dict[type[Amendment], str] = {
    LeftMonastery: "left",
    Escape: "escape",
    Recapture: "recapture",
    Commutation: "commutation",
    Pardon: "pardon",
    Release: "release",
    Execution: "execution",
}
_Step = tuple[Volume, Amendment, Docket]
_MOST_TURNS: Final = 2  # of one case, the latest
_MOST_CASES: Final = 2  # in a standing


def _is_verdict(entry: Amendment) -> bool:
    return isinstance(entry, Brush) and entry.finding in ("convicted", "acquitted")


def _course(teller: Teller, case: Docket) -> list[_Step]:
    """The case's verdict and its last turns, each with the case as it left it."""
    verdicts: list[_Step] = []
    turns: list[_Step] = []
    for volume in teller.volumes:
        entry = volume.entry
        if entry is None or was_stayed(teller.who, entry):
            continue
        for each in entry.cases:
            if each.number != case.number or (isinstance(entry, Execution) and teller.who.alive):
                continue
            if _is_verdict(entry):
                verdicts.append((volume, entry, each))
                turns.clear()
            elif type(entry) in _TURNS and not (turns and isinstance(turns[-1][1], Release)):
                turns.append((volume, entry, each))
    first = max(len(turns) - _MOST_TURNS, 0)
    if first and isinstance(turns[first][1], Recapture):  # it needs its escape
        first -= 1
    return verdicts[-1:] + turns[first:]


def _worth_telling(teller: Teller) -> list[Docket]:
    """The case that matters most today, and then the latest other conviction or pardon."""
    entries = teller.who.amendments
    pardoned = {case.number for each in entries if isinstance(each, Pardon) for case in each.cases}
    fatal = {case.number for each in entries if isinstance(each, Execution) for case in each.cases}
    cases = sorted(cases_of(teller.who), key=lambda case: (case.secret, -abs(case.number)))
    pressing = [each for each in most_pressing(teller.position) if each.sentence]
    ranked = [
        *pressing[:1],
        *(each for each in cases if each.number in fatal),
        *(each for each in cases if each.sentence),
    ]
    if not ranked:
        return [c for c in cases if c.number in pardoned or c.verdict == "exonerated"][:1]
    if not any(each.number in pardoned for each in ranked):
        ranked[1:1] = [each for each in cases if each.number in pardoned][:1]
    return list({each.number: each for each in ranked}.values())[:2]


def _blanks(entry: Amendment, case: Docket) -> Blanks:
    return {
        "when": "in time" if entry.age is None else f"at {number(entry.age)}",
        "crime": case.title,
        "place": case.place,
        "sentence": in_words(case.sentence.text) if case.sentence else "",
    }


def _topics(teller: Teller, entry: Amendment, case: Docket, led: bool, apart: bool) -> list[str]:
    if not isinstance(entry, Brush):
        topic = _TURNS[type(entry)]
        stayed = [each for each in teller.who.amendments if was_stayed(teller.who, each)]
        if apart and f"law.{topic}.apart" in teller.book.say:
            return [f"{topic}.apart"]
        if isinstance(entry, Pardon) and any(each.day == entry.day for each in stayed):
            return ["pardon.reprieve"]
        return [topic]
    if case.sentence is None:
        return ["acquitted"]
    topics = ["convicted.led" if led else "unheard" if case.verdict == "no_trial" else "convicted"]
    if case.sentence.suspended:
        topics.append("vows")
    elif case.sentence.death and not case.is_open and not teller.who.alive:
        topics.append("execution")
    return topics


def _tell(
    teller: Teller, course: list[_Step], weight: int, led: int | None, reached: int
) -> list[tuple[int, Beat]]:
    """One beat for each stretch between careers, so that no verdict is told without its sequel.

    `led` is the case that opened the story, and another's sequel has `reached` some age.
    """
    stretches: dict[int, list[str]] = {}
    age = None
    for volume, entry, then in course:
        clauses = stretches.setdefault(volume.careers, [])
        blanks = _blanks(entry, then)
        if clauses and entry.age == age:
            blanks["when"] = "that same year"
        elif age is None and entry.age is not None and entry.age < reached:
            blanks["when"] = f"before that, {blanks['when']},"
        age = entry.age
        for topic in _topics(teller, entry, then, led == then.number, not clauses):
            clause = teller.voice.clause(topic, teller.book.say[f"law.{topic}"], blanks)
            clauses.append(capital(clause) if clauses else clause)
    return [
        (careers, Beat(". ".join(filter(None, clauses)), weight, f"law {course[0][2].number}", -1))
        for careers, clauses in stretches.items()
        if any(clauses)
    ]


def _term_being_served(teller: Teller, course: list[_Step]) -> str:
    """Its length, if the verdict would add nothing else to where they stand."""
    cases, (_, entry, then) = teller.position.cases, course[0]
    sentence = then.sentence
    if len(course) > 1 or len(cases) != 1 or sentence is None or not _is_verdict(entry):
        return ""
    plain = sentence.kind == "prison" and not sentence.death and then.verdict != "no_trial"
    serving = cases[0].number == then.number and cases[0].state == "serving"
    serving = serving and teller.position.away_until is None
    length = re.sub(r"(?<=[a-z]) (?=\d)", " and ", spoken(sentence.days))
    return in_words(length) if plain and serving else ""


def courts(teller: Teller) -> None:
    """Word the cases, for `Teller.catch_up` to tell in their turn. A convict at large leads."""
    if not teller.who.amendments:
        return
    fled = fled_sentence(teller.position)
    if fled is not None and fled.sentence is not None:
        blanks: Blanks = {
            "crime": fled.title,
            "place": fled.place,
            "sentence": in_words(fled.sentence.text),
        }
        teller.say("lead.convict", ALWAYS, blanks)
    courses = [course for case in _worth_telling(teller) if (course := _course(teller, case))]
    if len(courses) == 1 and (length := _term_being_served(teller, courses[0])):
        teller.serving_time = length
        return
    order = {id(volume): at for at, volume in enumerate(teller.volumes)}
    reached = 0
    for course in sorted(courses, key=lambda each: order[id(each[0][0])]):
        weight = ALWAYS if course is courses[0] else ALWAYS - 1
        teller.later += _tell(teller, course, weight, fled.number if fled else None, reached)
        ages = [
            entry.age or 0 for volume, entry, _ in course if volume.careers == course[0][0].careers
        ]
        reached = max(ages)
    if not (teller.later or teller.position.cases):
        teller.later = _last_brush(teller)
    teller.later.sort(key=lambda each: each[0])


def _last_brush(teller: Teller) -> list[tuple[int, Beat]]:
    for volume in reversed(teller.volumes):
        entry = volume.entry
        if isinstance(entry, Brush) and entry.cases:
            blanks = _blanks(entry, entry.cases[0])
            clause = teller.voice.clause("brush", teller.book.say["law.brush"], blanks)
            return [(volume.careers, Beat(clause, 8, "law.brush", -1))]
    return []


def stands(teller: Teller, age: str, topic: str = "standing") -> bool:
    """Say where someone stands, and whether there was anything to say."""
    position = teller.position
    cases = most_pressing(position)
    if not (words := standing(replace(position, cases=cases[:_MOST_CASES]), ", and ")):
        return False
    if position.away_until is not None:
        topic = "standing.away"
    elif teller.serving_time:
        topic, words = f"{topic}.term", plight(replace(cases[0], due=None))
    teller.say(topic, ALWAYS, {"age": age, "standing": words, "term": teller.serving_time})
    if len(cases) > _MOST_CASES:
        teller.say("standing.more", ALWAYS, {})
    gravest = standing(replace(position, cases=cases[:1]), ", and ")
    teller.say("gist.standing", ON_A_CARD, {"standing": gravest})
    return True
