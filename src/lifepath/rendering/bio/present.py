"""The beats of where things stand."""

import re
from typing import Final

from lifepath.engine.phrases import phrase_key
from lifepath.rendering.bio.careers import main_career, particulars
from lifepath.rendering.bio.english import number, times
from lifepath.rendering.bio.law import stands
from lifepath.rendering.bio.teller import ALWAYS, FEW_TRIALS, Teller
from lifepath.rendering.bio.voice import Blanks
from lifepath.rendering.people.making import people_of
from lifepath.text.english import a

_TIES: Final = ("enemy", "patron")  # the most pressing first
_RICH: Final = 75_000
_POOR: Final = 3000
_OLD: Final = 62
_LONG_WORD: Final = re.compile(r"\b[a-z]{5}")  # by its start, to catch "sleep" after "sleeps"
# A plain verb follows, so "still" may go before it.
_HABITUAL: Final = re.compile(r"^\{he\} (?=\w+\{)")
_SPARE: Final = 3  # clauses, up to which a habit is always added
_FULL: Final = 6  # clauses, after which there is no room for a tie or a habit


def now(teller: Teller) -> None:
    who, age = teller.who, number(teller.who.age)
    if who.alive:
        record(teller)
    if not teller.present_told and settled(teller):
        if who.careers and who.careers[-1].ended == "serving":
            blanks = particulars(teller, len(who.careers) - 1) | {"age": age, "post": post(teller)}
            teller.say("serving.ranked" if blanks["rank"] else "serving", ALWAYS, blanks)
        else:
            topic = "now.freed" if teller.jailed == len(who.careers) - 1 else "now"
            teller.say(topic, ALWAYS, {"age": age, "living": living(teller)})
    if who.alive:
        _last_line(teller)
    elif who.events and who.fate == "dead":
        teller.say(
            "mourned", 4, {"mourned": teller.voice.colour("mourned", teller.book.parts["mourned"])}
        )


def settled(teller: Teller) -> bool:
    """Tell of any fate or open case. Whether that leaves someone to get on with life."""
    who, age = teller.who, number(teller.who.age)
    if who.alive:
        return not stands(teller, age)
    record(teller)
    at_work = who.events and any(line.ended == "died" for line in who.careers)
    topic = "fate.dead.later" if who.fate == "dead" and not at_work else f"fate.{who.fate}"
    teller.say(topic, ALWAYS, {"age": age, "young": who.age < 30})
    return False


def record(teller: Teller) -> None:
    """Nothing is known of how priors ended."""
    trials, guilty = teller.who.facts.get("trials", 0), teller.who.facts.get("convictions", 0)
    if teller.priors:
        topic = "record.priors.convicted" if guilty else "record.priors"
    elif teller.tried:
        return  # one conviction has been told in full
    elif trials > FEW_TRIALS and guilty <= trials:
        topic = "record.all" if guilty == trials else "record" if guilty else "record.clean"
    else:
        return
    teller.say(topic, 6, {"tried": times(trials), "convicted": times(guilty)})


def post(teller: Teller) -> str:
    """What someone does who is still in the job."""
    who = teller.who
    line = who.careers[-1]
    if teller.rank(len(who.careers) - 1):
        return teller.voice.part("post.senior")
    posts = [
        teller.calling(name).post for name in [*who.particulars.get("assignment", ()), line.name]
    ]
    if line.employer:
        posts.insert(0, teller.calling(line.name).staff)
    return teller.voice.part("post", next(filter(None, posts), teller.book.parts["post"]))


def _best_skill(teller: Teller) -> str:
    """The best that is a trade, if its level, counted as on 2D6, is at least 2."""
    skills, parts = teller.who.skills, teller.book.parts
    least = 4 if teller.d20 else 2
    known = [name for name in skills if skills[name] >= least and f"trade.{name}" in parts]
    return max(known, key=lambda name: skills[name], default="")


def living(teller: Teller) -> str:
    """What someone out of the service lives by: a ship, a title, a skill or the old trade."""
    who, voice = teller.who, teller.voice
    if ship := teller.ship:
        return voice.part(f"ship.{ship}")
    if "fief" in who.particulars:
        return voice.part("living.landed")
    ranked = [line for place, line in enumerate(who.careers) if teller.rank(place)]
    if who.title and (who.characteristics.get("SOC", 0) >= 12 or not ranked):
        return voice.part("living.titled", None, {"a_title": a(who.title)})
    if who.age >= _OLD and who.pension:
        return voice.part("living.old")
    pensioned = who.pension and all(teller.calling(c.name).pensioned for c in who.careers)
    way = "rich" if who.cash >= _RICH else "pension" if pensioned else "some"
    if who.debt > who.cash:
        way = "debt"
    elif who.cash < _POOR and not who.pension:
        way = "poor"
    if ranked:  # they would not be found in humble work
        trade = voice.part("trade.senior", teller.calling(ranked[-1].name).senior or None)
        way = way if way in ("pension", "debt") else "senior"
    else:
        trade = "" if way == "rich" else _trade(teller)
    return voice.part(f"living.{way}", None, {"trade": trade})


def _trade(teller: Teller) -> str:
    """Work that follows from the last career told, or failing that from a skill."""
    lines, voice = teller.who.careers, teller.voice
    told = [beat.career for beat in teller.beats if beat.topic.startswith("entry")]
    place = told[-1] if told else main_career(teller)
    since = lines and voice.part("since", teller.calling(lines[place].name).since)
    return since or voice.part(f"trade.{_best_skill(teller)}") or voice.part("trade.any")


def tie(teller: Teller) -> bool:
    """Tell of an enemy or a patron, but only where an event gives the reason."""
    if teller.voice.spare or not any(kind in teller.who.particulars for kind in _TIES):
        return False
    people = [each for each in reversed(people_of(teller.who)) if each.kind in _TIES]
    for known in sorted(people, key=lambda each: _TIES.index(each.kind)):
        if known.event is not None and not known.project_made:
            blanks: Blanks = {"whom": known.words.removesuffix(".")}
            if teller.say(f"tie.{known.kind}@{phrase_key(known.event)}", 8, blanks):
                return True
    return False


def _last_line(teller: Teller) -> None:
    """A creed, someone from the past, or a habit."""
    who, voice = teller.who, teller.voice
    if not who.careers or teller.position.held:
        return
    sworn = [line for line in who.careers if teller.calling(line.name).creed]
    line = sworn[-1] if sworn else who.careers[main_career(teller)]
    calling = teller.calling(line.name)
    if sworn:
        teller.say("creed", 9, {"creed": voice.colour("creed", calling.creed)})
    clauses = sum([beat.text.count(". ") + 1 for beat in teller.beats])
    if clauses >= _FULL or tie(teller) or sworn or teller.position.cases:
        return
    latest = teller.beats[-1]
    if clauses > _SPARE and voice.draw("has a habit", 2):
        return
    if line is not who.careers[-1] or line.years < 4 or latest.topic.startswith("record"):
        return
    heard, left = (
        set(_LONG_WORD.findall(f"{teller.beats[0].text} {latest.text}")),
        line.ended != "serving",
    )
    habits = [each for each in calling.habits if heard.isdisjoint(_LONG_WORD.findall(each))]
    if left:
        habits = [_HABITUAL.sub("{he} still ", each) for each in habits if _HABITUAL.match(each)]
    teller.say("habit", 4, {"habit": voice.colour("habit", habits, {"left": left})})
