"""The beats of someone with a role. The career that stands in for it lends no colour."""

import re
from functools import lru_cache
from typing import Final, final

from lifepath.engine.data.character import Work
from lifepath.engine.traveller import ADULT
from lifepath.rendering.bio.english import number
from lifepath.rendering.bio.present import record, settled, tie
from lifepath.rendering.bio.teller import ALWAYS, ON_A_CARD, WEIGHTY, Teller
from lifepath.rendering.bio.voice import Blanks
from lifepath.rendering.bio.wording import KEPT, singular
from lifepath.text.english import a, capital

_HE: Final = "{he} "
_PRESENT: Final = re.compile(r"\{he\} (\{(is|has|does)\}|\w+\{(s|es|ies)\}|(can|cannot|will)\b)")
_AN_ORIGIN: Final = re.compile(
    r"\b(because|began|started|became|came (to|into|up)|took (up|on|over)|learned|trained|joined"
    r"|grew up|born|brought up|child|inherited|rose|worked up|chose|enlisted|volunteered|signed"
    r"|turned to|appointed|promoted|elected|after|until|when|since|first|raised)\b"
)
_A_STATE: Final = re.compile(r"\{he\} (\{was\} (an?|the|born|raised)|could|had|wanted|grew) ")
_ARTICLE: Final = re.compile(r"\b(an?|the|it|them|one)\b")
_DATED: Final = re.compile(
    r"\b(once|twice|never|always|still|each|every|first|last|only|times|ago|recently)\b"
)
_VAGUE: Final = {"for years": 5, "in years": 5, "years ago": 5, "a decade": 10, "decades": 20}
_YEARS: Final = {f"{number(count)} years": count for count in range(2, 41)} | _VAGUE
_SPAN: Final = re.compile(r"[\w-]+ years|years ago|a decade|decades")


@final
class _Clause:
    """A role's wording, with what its grammar allows to be done with it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.about_them = text.startswith(_HE)
        self.past = self.about_them and not _PRESENT.match(text)
        self.an_event = self.past and not _A_STATE.match(text)  # it can follow "it began when"
        self.an_origin = not self.an_event or bool(_AN_ORIGIN.search(text))  # it need not
        article = _ARTICLE.search(text)
        self.opens = self.past and not (article and article[0] in ("the", "it", "them"))
        self.years = max([_YEARS.get(each, 0) for each in _SPAN.findall(text)], default=0)
        self.once = text  # as something that happened one time
        if self.past and not _DATED.search(text):
            subject = "{he} {was} " if text.startswith("{he} {was} ") else _HE
            self.once = f"{subject}once {text.removeprefix(subject)}"


@lru_cache(KEPT)
def _clause(text: str) -> _Clause:
    return _Clause(text)


def _chosen(teller: Teller, topic: str, wordings: tuple[str, ...]) -> _Clause:
    """One that has not been told, and if possible that speaks of no more years than they have."""
    lived = teller.who.age - ADULT
    fit = [each for each in wordings if _clause(each).years <= lived]
    if not fit and topic != "role.tale":
        fit = list(wordings)
    return _clause(teller.voice.pick(topic, fit, {}, stock=True))


def _tell(teller: Teller, topic: str, words: str, blanks: Blanks, frame: str = "") -> None:
    """A role's own words, after one of the phrasebook's frames."""
    if words:
        frames = teller.book.say[frame] if frame else [""]
        weight = WEIGHTY if topic == "role.tale" else ALWAYS
        teller.say(topic, weight, blanks, [each + words for each in frames])


def in_a_role(teller: Teller, work: Work) -> None:
    """What they do and how they came to it, and often one thing that has happened since."""
    who = teller.who
    now = _chosen(teller, "role.now", work.now if teller.at_liberty else ())
    route, tale = (
        _chosen(teller, "role.route", work.route),
        _chosen(teller, "role.tale", work.tales),
    )
    tense = "role.past" if not teller.at_liberty else "role"
    if teller.at_liberty and "retired" in work.qualities:
        tense = "role.former"
    blanks = _calling(teller, work)
    if teller.short:
        teller.say("gist", ON_A_CARD, blanks, teller.book.say[f"gist.{tense}"])
        _tell(teller, "role.now", now.text, blanks)
    elif tense == "role":
        tale = _in_work(teller, now, route, tale, blanks)
    else:
        if now.about_them:  # it says what they were
            _tell(teller, "role.now", singular(now.text.removeprefix(_HE)), blanks, "role.aged")
        else:
            teller.say(tense, ALWAYS, blanks)
            _tell(teller, "role.now", now.text, blanks)
        began = "role.route.former" if route.an_event and "began" not in route.text else ""
        _tell(teller, "role.route", route.text, blanks, began)
    moments = teller.moments
    asides = [
        at for at in sorted(moments) if moments[at].weight >= WEIGHTY and not moments[at].after
    ]
    for at in sorted(asides, key=lambda at: moments[at].weight)[-1:]:
        teller.tell_moment(at)
    room = not asides and not (who.alive and not teller.position.cases and tie(teller))
    if not (now.text and route.text) or (room and teller.voice.draw("tells a tale", 4)):
        _tell(teller, "role.tale", tale.once, blanks)
    if who.alive and teller.priors:
        record(teller)
    teller.catch_up(len(who.careers))
    settled(teller)


def _calling(teller: Teller, work: Work) -> Blanks:
    who, names = teller.who, teller.book.names
    people = who.race or "".join(who.particulars.get("species", ()))
    name = names.get(f"{work.name}@{who.gender}", work.name)
    name = name if people in ("", "Human") else f"{capital(people)} {name}"
    here = teller.voice.world.name and f" on {teller.voice.world.name}"
    spoken = names.get(a(name))
    return {
        "role": spoken or a(name) + here,
        "the_role": "" if spoken else f"the {name}{here}",
        "age": number(who.age),
    }


def _in_work(
    teller: Teller, now: _Clause, route: _Clause, tale: _Clause, blanks: Blanks
) -> _Clause:
    """Open with the way in, the tale or the work. The tale is returned if it is still untold."""
    draw = teller.voice.draw
    began = "" if route.an_origin else "role.route"
    famed = route.an_origin and tale.once.startswith("{he} once") and blanks["the_role"]
    if route.opens and draw("opens with the route", 3):
        _tell(teller, "role.route", route.text, blanks)
        teller.say("role.later", ALWAYS, blanks)
        _at_it(teller, now)
    elif route.opens or (route.an_origin and draw("ends with the work", 3)):
        if famed and draw("opens with the tale", 2):
            deed, tale = singular(tale.once.removeprefix(_HE)), _clause("")
            _tell(teller, "role.famed", deed, blanks, "role.famed")
        else:
            teller.say("role.plain", ALWAYS, blanks)
        _tell(teller, "role.route", route.text, blanks, began)
        _tell(teller, "role.now", now.text, blanks, "role.now")
    else:
        teller.say("role", ALWAYS, blanks)
        _at_it(teller, now)
        _tell(teller, "role.route", route.text, blanks, began)
    return tale


def _at_it(teller: Teller, now: _Clause) -> None:
    """What they do, in the same breath as what they are if it is short."""
    joins = (
        ", " not in now.text and " and " not in now.text and not now.text.startswith("{he} {is}")
    )
    teller.say("role.now", ALWAYS, {}, [now.text] if now.text else [], joins)
