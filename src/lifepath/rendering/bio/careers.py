"""The beats of the working life."""

from typing import Final

from lifepath.engine.data.character import CareerLine
from lifepath.rendering.bio.beginning import AT_COURT, WELL_BORN, grade, origin
from lifepath.rendering.bio.english import number, years
from lifepath.rendering.bio.teller import ALWAYS, ON_A_CARD, WEIGHTY, Teller
from lifepath.rendering.bio.voice import Blanks
from lifepath.text.english import a

_BRIEF, _LONG = 4, 16  # years
_A_FULL_CAREER: Final = 20  # years, short of which nobody is said to retire
_YOUNG: Final = 24  # the oldest for whom a reason to start is given


def main_career(teller: Teller) -> int:
    """The place of the one that someone is still in, or else of the longest."""
    lines = teller.who.careers
    if lines and lines[-1].ended == "serving":
        return len(lines) - 1
    return max(range(len(lines)), key=lambda place: (lines[place].years, place), default=0)


def careers(teller: Teller) -> None:
    """The main one is told in full. Others share a clause, unless the life turned in them."""
    lines, main = teller.who.careers, main_career(teller)
    born = origin(teller)
    passed: list[CareerLine] = []
    told: list[CareerLine] = []
    for place, line in enumerate(lines):
        teller.career = place
        span = teller.spans[place + 1]
        if any(after <= place for after, _ in teller.later):
            born = "" if _in_passing(teller, passed, told, born) else born
            teller.catch_up(place)
        blanks = particulars(teller, place)
        turned = _turned(teller, teller.moments_in(span))
        last = place == len(lines) - 1
        if last:
            serving = line.ended == "serving" and teller.at_liberty
            gists = teller.book.say["gist.serving" if serving else "gist"]
            teller.say("gist", ON_A_CARD, blanks, gists)
            turned = turned or not teller.who.alive or bool(teller.who.amendments)
        if place != main and not turned:
            passed.append(line)
            continue
        blanks["again"] = any(_where(teller, each) == _where(teller, line) for each in told)
        if line.employer:
            blanks["again"] = any(each.employer == line.employer for each in lines[:place])
        if told:  # a spell between two told careers is usually left out
            passed = [each for each in passed if _named(teller, each)]
        if span and not told:
            blanks["before"] = _mention(teller, passed, [line])
        first = not _in_passing(teller, passed, [*told, line], born) and not told
        blanks["born"], born = born if first else "", ""
        told.append(line)
        _entry(teller, line, span, blanks, first)
        _career(teller, line, span, blanks, place == main)
    roomy = not any(beat.topic.startswith(("passed", "ending")) for beat in teller.beats)
    passed = [c for c in passed if _named(teller, c) or (roomy and c.years >= _BRIEF)]
    _in_passing(teller, passed, told, "")
    if not lines:
        teller.say("no_career", ALWAYS, {})
        teller.say("gist", ON_A_CARD, {}, teller.book.say["gist.none"])
    teller.career = len(lines)
    teller.catch_up(len(lines))


def _turned(teller: Teller, places: list[int]) -> bool:
    """Whether any of these moments must be told, whichever career it fell in."""
    moments = [teller.moments[at] for at in places]
    return any(each.weight >= WEIGHTY and not each.trade for each in moments)


def _named(teller: Teller, line: CareerLine) -> bool:
    """Whether it is mentioned however short: its employer has a name, or it has a creed."""
    famous = bool(line.employer) and line.employer not in teller.book.names
    return famous or bool(teller.calling(line.name).creed)


def _where(teller: Teller, line: CareerLine) -> str:
    if line.employer:
        return f"working for {teller.employer(line)}"
    return teller.calling(line.name).spent or f"in {teller.service(line.name)}"


def _stint(teller: Teller, line: CareerLine) -> str:
    return f"{years(line.years) if line.years > 0 else 'a few months'} {_where(teller, line)}"


def _spell(teller: Teller, line: CareerLine) -> str:
    """A stint without its figure, as a second one would set a listener adding up."""
    if line.years < 2:
        return f"a short time {_where(teller, line)}"
    length = "a few" if line.years <= _BRIEF else "some" if line.years < _LONG else "many"
    return f"{length} years {_where(teller, line)}"


def _mention(teller: Teller, passed: list[CareerLine], told: list[CareerLine]) -> str:
    """Empty `passed`, for the one stint in it that is best worth a mention, and is not `told`."""
    if not passed:
        return ""
    named = [_where(teller, each) for each in told]
    lines = [each for each in passed if _where(teller, each) not in named]
    passed.clear()
    if not lines:
        return ""
    return _spell(teller, max(lines, key=lambda each: (_named(teller, each), each.years)))


def _in_passing(
    teller: Teller, passed: list[CareerLine], told: list[CareerLine], born: str
) -> bool:
    """Give that mention a clause. Whether there was anything to say."""
    if not (stint := _mention(teller, passed, told)):
        return False
    later = any(each.topic.startswith(("entry", "passed")) for each in teller.beats)
    topic = "passed.later" if later else "passed.born" if born else "passed"
    joins = later and teller.beats[-1].topic == "stayed"
    return teller.say(topic, ALWAYS, {"stint": stint, "born": born}, joins=joins)


def particulars(teller: Teller, place: int) -> Blanks:
    """What any wording about a career may use."""
    line, rank = teller.who.careers[place], teller.rank(place)
    return {
        "service": teller.served(line),
        "stint": _stint(teller, line),
        "spell": _spell(teller, line),
        "where": _where(teller, line),
        "years": years(line.years) if line.years > 0 else "",
        "rank": rank,
        "a_rank": rank and a(rank),
        "long": line.years >= _LONG,
        "brief": line.years <= _BRIEF,
        "lasted": line.years > _BRIEF,
        "fleeting": line.years < 1,
    }


def _career(teller: Teller, line: CareerLine, span: range, blanks: Blanks, main: bool) -> None:
    """One remarkable thing, and then how it ended."""
    serving = line.ended == "serving" and teller.at_liberty
    places = teller.moments_in(span)
    eventful = bool(places) or _turned(teller, list(teller.moments))
    if main and span and line.years >= 2 and not eventful and teller.opened != "tale":
        _tale(teller, line, span, blanks, serving)
    during = [at for at in places if not _late(teller, at, span)]
    for at in during:
        teller.tell_moment(at)
    if not serving and not any(teller.moments[at].ends for at in places):
        if span and line.ended == "jailed":
            teller.catch_up(teller.career + 1 if _cut_short(teller, span) else teller.career)
        _ending(teller, line, span, blanks, main)
    for at in places[len(during) :]:
        if teller.moments[at].weight >= WEIGHTY or teller.moments[at].after:
            teller.tell_moment(at)


def _cut_short(teller: Teller, span: range) -> bool:
    """Whether the career was still open when its chapter ended, so that a later court ended it."""
    chapter = next(each for each in teller.chapters if span[0] in each.places)
    following = [each.entry for each in teller.chapters if each.start > chapter.start]
    runs = [run for entry in following[:1] if entry for run in entry.changes]
    return any(run.field == "careers" and run.at == teller.career and run.before for run in runs)


def _late(teller: Teller, at: int, span: range) -> bool:
    """Whether the career's own events are over by then."""
    name = teller.who.careers[teller.career].name
    return all(each.career != name for each in teller.who.events[at : span.stop])


def _refused(teller: Teller, line: CareerLine, age: int) -> str:
    """A service that was tried first, and never got into."""
    for at in teller.spans[teller.career]:
        event = teller.who.events[at]
        if teller.keys[at] == "enlistment.fail" and event.age == age and event.career:
            service = teller.service(event.career)
            joined = any(teller.service(each.name) == service for each in teller.who.careers)
            if teller.calling(event.career).sought and not joined:
                return service
    return ""


def _entry(teller: Teller, line: CareerLine, span: range, blanks: Blanks, first: bool) -> None:
    """One sentence for where someone came from, what they joined, and why."""
    voice, calling = teller.voice, teller.calling(line.name)
    if not span:
        teller.say("entry.untold" if first else "entry.untold.later", ALWAYS, blanks)
        return
    age = teller.who.events[span[0]].age
    blanks["at"] = "" if not first and age == teller.entered else number(age)
    blanks["soon"] = not blanks["at"]
    teller.entered = age
    if line.employer:
        blanks["worker"] = calling.worker
        hired: Blanks = {"employer": teller.employer(line), "worker": calling.worker}
        way = "hired.again" if blanks["again"] else "hired"
        joined = voice.part(way if calling.worker else "hired.plain", None, hired)
    else:
        joined = voice.part("joined", calling.joined)
    blanks["joined"] = joined or f"went into {blanks['service']}"
    if not first:
        how = "redrafted" if line.drafted else "next"
        if blanks["again"] and not line.employer:
            how = "again"
        teller.say(f"entry.{how}", ALWAYS, blanks)
        return
    # The first line has just named this career, so it need not be named again.
    known = teller.career_named and teller.beats[-1].topic.startswith("lead")
    known = known and teller.career == main_career(teller)
    if blanks.get("before"):
        topic = "entry.after.drafted" if line.drafted else "entry.after"
        teller.say(f"{topic}.born" if blanks["born"] else topic, ALWAYS, blanks)
        return
    refused = blanks["refused"] = _refused(teller, line, age)
    topic = "entry.drafted" if line.drafted else "entry.first"
    if known and (line.drafted or line.employer):
        topic = "entry.known.hired" if line.employer else "entry.known.drafted"
    elif known:
        topic = "entry.known"
    if f"{topic}@{line.name}" in teller.book.say:
        topic += f"@{line.name}"
    elif refused and not known:
        topic += ".refused"
    elif not line.drafted and age <= _YOUNG and not (known and line.employer):
        blanks["why"] = voice.colour("why", _reasons(teller, line))
        topic += ".why" if blanks["why"] else ""
    teller.say(f"{topic}.born" if blanks["born"] else topic, ALWAYS, blanks)


def _reasons(teller: Teller, line: CareerLine) -> list[str]:
    """The career's own or the family's. The well-born never joined for want of money."""
    calling, born = teller.calling(line.name), grade(teller)
    if calling.family or line.name == AT_COURT or (teller.who.title and born < WELL_BORN):
        return calling.why
    own = born < WELL_BORN and teller.voice.draw("own reason", 4)
    return (calling.why if own else []) or teller.book.parts[f"why.{born}"]


def tale_among(teller: Teller, tales: list[str]) -> Blanks:
    """One of these as {did}. It is `active` if it can follow "he once"."""
    did = teller.voice.colour("tale", tales)
    passive = did.startswith(("was ", "were "))
    return {"did": did, "active": not passive, "passive": passive}


def _tale(teller: Teller, line: CareerLine, span: range, blanks: Blanks, serving: bool) -> None:
    """A stock tale of the career, or a deed of a year like one of this life's."""
    tales = teller.calling(line.name).tales
    if not (tales and teller.voice.draw("own deed", 4)):
        keys, anecdotes = teller.keys, teller.book.anecdotes
        told = [at for at in span if keys[at] in anecdotes]
        tales = (teller.deeds(told[-1]) if told else []) or tales
    blanks |= tale_among(teller, tales)
    teller.say("anecdote.serving" if serving else "anecdote", 5, blanks)


def _ending(teller: Teller, line: CareerLine, span: range, blanks: Blanks, main: bool) -> None:
    """How the main career ended or how long it lasted. Of another, only death or prison."""
    if not main and line.ended not in ("died", "jailed"):
        return
    if teller.opened in ("present", "rank") and main:  # the first line had it
        return
    causes = [at for at in span if teller.keys[at] in teller.book.endings]
    did = blanks["did"] = teller.quoted(causes[-1]) if causes else ""
    wound = blanks["wound"] = teller.wound(teller.career)
    if not (teller.beats and teller.beats[-1].topic.startswith("moment")):  # no date intervenes
        blanks["stint"] = blanks["years"] or "a few months"
    topic, say = f"end.{line.ended}", teller.book.say
    ways = [topic] if span and (line.ended != "serving" or teller.serving_time) else []
    if span and teller.tried:  # the sentence has just been told
        ways.insert(0, f"{topic}.told")
    if did:
        ways.insert(0, f"{topic}.how")
    if wound and teller.who.alive:
        ways.insert(0, f"{topic}.how.wound" if did else f"{topic}.wound")
    if wordings := next((say[way] for way in ways if way in say), []):
        teller.say("ending.injury" if did or wound else "ending", ALWAYS, blanks, wordings)
    elif main and line.years > 0 and (blanks["rank"] or not teller.tried):
        last = teller.career == len(teller.who.careers) - 1
        rank = bool(blanks["rank"])
        ways = ["stayed.ranked"] if rank else [] if span else ["stayed"]
        if last and span:
            early = line.ended == "retired" and line.years < _A_FULL_CAREER
            over = "over.left" if early else f"over.{line.ended}"
            own = [] if line.employer else [f"over.{line.ended}@{line.name}"]
            ways = [*([f"{over}.ranked"] if rank else []), *own, over, *ways]
        wordings = next((say[way] for way in ways if way in say), [])
        teller.say("ending.quiet" if last else "stayed", ALWAYS, blanks, wordings)
