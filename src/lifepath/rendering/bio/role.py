"""The beats of someone with a role. The career that stands in for it lends no colour."""

from lifepath.engine.data.character import Work
from lifepath.engine.traveller import ADULT
from lifepath.rendering.bio.careers import particulars
from lifepath.rendering.bio.english import number
from lifepath.rendering.bio.grammar import Clause, clause_of
from lifepath.rendering.bio.present import record, settled, tie
from lifepath.rendering.bio.teller import ALWAYS, ON_A_CARD, WEIGHTY, Teller
from lifepath.rendering.bio.voice import Blanks
from lifepath.rendering.bio.wording import singular
from lifepath.text.english import a, capital

_TELLING = 8  # years of a service, from which it is told even if the way in does not follow from it


def in_a_role(teller: Teller, work: Work) -> None:
    """What they do and how they came to it, with a little of what else has happened."""
    route = _chosen(teller, "role.route", _routes(teller, work))
    fresh = tuple(each for each in work.now if not clause_of(each).echoes(route))
    now = _chosen(teller, "role.now", (fresh or work.now) if teller.at_liberty else ())
    tale = _chosen(teller, "role.tale", work.tales)
    tense = "role.past" if not teller.at_liberty else "role"
    if teller.at_liberty and "retired" in work.qualities:
        tense = "role.former"
    blanks = _calling(teller, work)
    if teller.short:
        teller.say("gist", ON_A_CARD, blanks, teller.book.say[f"gist.{tense}"])
        _tell(teller, "role.now", now.text, blanks)
        _with_the_law(teller)
    elif tense == "role":
        _in_work(teller, now, route, tale, blanks)
    else:
        if now.predicate:  # it says what they were
            _tell(teller, "role.now", singular(now.predicate), blanks, "role.aged")
        else:
            teller.say(tense, ALWAYS, blanks)
            _tell(teller, "role.now", now.text, blanks)
        _tell(teller, "role.route", route.text, blanks)
        if tale.past or tense == "role.former":
            _tell(teller, "role.tale", tale.once, blanks)
        _with_the_law(teller)
    settled(teller)


def _routes(teller: Teller, work: Work) -> tuple[str, ...]:
    """Whoever is still in the service that drafted them did not choose it."""
    if not any(line.drafted and line.ended == "serving" for line in teller.who.careers):
        return work.route
    fit = tuple(each for each in work.route if not clause_of(each).willing)
    return fit or (() if teller.voice.spare else tuple(teller.book.say["role.drafted"]))


def _chosen(teller: Teller, topic: str, wordings: tuple[str, ...]) -> Clause:
    """One that has not been told, and if possible that speaks of no more years than they have."""
    lived = teller.who.age - ADULT
    fit = [each for each in wordings if clause_of(each).years <= lived]
    if not fit and topic != "role.tale":
        fit = list(wordings)
    return clause_of(teller.voice.pick(topic, fit, {}, stock=True))


def _tell(teller: Teller, topic: str, words: str, blanks: Blanks, frame: str = "") -> None:
    """A role's own words, after one of the phrasebook's frames."""
    if words:
        frames = teller.book.say[frame] if frame else [""]
        weight = WEIGHTY if topic == "role.tale" else ALWAYS
        teller.say(topic, weight, blanks, [each + words for each in frames])


def _calling(teller: Teller, work: Work) -> Blanks:
    who, names = teller.who, teller.book.names
    people = who.race or "".join(who.particulars.get("species", ()))
    name = names.get(f"{work.name}@{who.gender}", work.name)
    name = name if people in ("", "Human") else f"{capital(people)} {name}"
    here = teller.voice.world.name and f" on {teller.voice.world.name}"
    return {"role": names.get(a(name)) or a(name) + here, "age": number(who.age)}


def _service(teller: Teller, route: Clause, counted: bool) -> Blanks:
    """The particulars of a service that they have left, unless their way in goes further back."""
    lines = teller.who.careers
    if len(lines) != 1 or route.early or not teller.voice.draw("tells of the service", 4):
        return {}
    line = lines[0]
    calling = teller.calling(line.name)
    if line.ended == "serving" or line.years < 2 or not (calling.service and calling.sought):
        return {}
    if line.years < _TELLING and not route.a_turn:
        return {}
    found = particulars(teller, 0)
    return found | {"stint": found["spell"]} if counted else found


def _turning_points(teller: Teller) -> list[int]:
    """The place of the weightiest, if there is one."""
    moments = teller.moments
    found = [at for at in sorted(moments) if moments[at].weight >= WEIGHTY]
    found = [at for at in found if not moments[at].after]
    return sorted(found, key=lambda at: moments[at].weight)[-1:]


def _with_the_law(teller: Teller) -> None:
    for at in _turning_points(teller):
        teller.tell_moment(at)
    if teller.who.alive and teller.priors:
        record(teller)
    teller.catch_up(len(teller.who.careers))


def _in_work(teller: Teller, now: Clause, route: Clause, tale: Clause, blanks: Blanks) -> None:
    """The past comes before the work, unless the way in says that it is the way in."""
    draw = teller.voice.draw
    eventful = bool(teller.later or teller.priors or _turning_points(teller))
    counted = bool(now.years or route.years)
    service = {} if teller.beats else _service(teller, route, counted)
    echoes = tale.echoes(now) or tale.echoes(route)
    spare = bool(now.text and route.text) and (eventful or echoes or not draw("tells a tale", 5))
    if spare or (tale.years and (counted or service)):
        tale = clause_of("")
    if route.joined and not (service or eventful or draw("opens with the work", 3)):
        teller.say("role", ALWAYS, blanks)
        _at_it(teller, now)
        _tell(teller, "role.route", route.text, blanks)
    else:
        named = _way_in(teller, route, blanks | service, bool(service), eventful)
        if named and tale.over and draw("ends with the work", 4):
            _tell(teller, "role.tale", tale.once, blanks)
            tale = clause_of("")
        _with_the_law(teller)
        if named:
            _tell(teller, "role.now", now.text, blanks, _today(now, named))
        else:
            teller.say("role.latest" if service else "role.later", ALWAYS, blanks)
            _at_it(teller, now)
    told = any(beat.topic == "role.tale" for beat in teller.beats)
    tied = not (told or eventful or teller.position.cases) and tie(teller)
    if now.text and route.text and (tied or not draw("ends with a tale", 3)):
        return
    if tale.recalled and not draw("recalls the tale", 2):
        _tell(teller, "role.tale", tale.recalled, blanks, "role.recalled")
    else:
        _tell(teller, "role.tale", tale.once, blanks)


def _today(now: Clause, named: str) -> str:
    """The frame that brings the story up to date, after the line that named the role."""
    if now.timeless:
        return ""
    return "role.passing.now" if now.passing and named == "role" else f"{named}.now"


def _way_in(teller: Teller, route: Clause, blanks: Blanks, served: bool, eventful: bool) -> str:
    """Tell the first line and the route. The topic of that line, if it named the role."""
    draw = teller.voice.draw
    named = bool(teller.who.work and teller.who.work.name in route.text)  # not to be said twice
    if served and route.a_turn and not named:
        teller.say("role.service.ranked" if blanks["rank"] else "role.service", ALWAYS, blanks)
        _tell(teller, "role.route", route.text, blanks, "role.service.route")
        return ""
    topic = "role.served" if served else "role" if draw("opens with the age", 2) else "role.plain"
    if route.opens and not (served or named or eventful) and draw("opens with the route", 3):
        topic = ""
    else:
        teller.say(topic, ALWAYS, blanks)
    _tell(teller, "role.route", route.text, blanks)
    return topic


def _at_it(teller: Teller, now: Clause) -> None:
    """What they do, in the same breath as what they are if it is short."""
    teller.say("role.now", ALWAYS, {}, [now.text] if now.text else [], now.simple)
