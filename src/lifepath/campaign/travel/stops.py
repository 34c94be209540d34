"""The party's standing on a world: what it would meet there on some day."""

from typing import Literal, get_args

from msgspec import Struct

from lifepath.campaign import party, roster
from lifepath.campaign.cases import places
from lifepath.campaign.cases.news import News
from lifepath.campaign.cases.storage import THE_PARTY, Matter, matters, precincts
from lifepath.campaign.undo_log import View
from lifepath.rendering.crime.plight import plight
from lifepath.text.dates import written
from lifepath.text.english import listed
from lifepath.worlds.sector import World

Kind = Literal["wanted", "banished", "held", "red zone", "news", "watched", "no fuel"]
_GRAVEST_FIRST = get_args(Kind)
_IN_WORDS = {
    "held": "someone is in custody",
    "news": "a warrant is on its way",
    "watched": "the police are watching",
}


class Caution(Struct, omit_defaults=True):
    """One thing to know before landing. `who` is empty where it concerns them all.

    "news" is a warrant that has yet to reach the world, and `date` is when one does or did.
    """

    kind: Kind
    text: str
    who: list[int] = []
    secret: bool = False
    date: str = ""

    def __str__(self) -> str:
        return f"{self.text} (Secret.)" if self.secret else self.text


class Stop(Struct):
    """A world, and the party's standing there on a `date`.

    `standing` is the kind of the gravest caution, or empty. `parsecs` is from the world before.
    """

    world: World
    parsecs: int | None
    date: str
    standing: str
    cautions: list[Caution]

    @property
    def in_words(self) -> str:
        return _IN_WORDS.get(self.standing, self.standing)


def _subject(cases: list[Matter]) -> str:
    """Whose they are, with the verb."""
    names = ["The party" if each.member == THE_PARTY else each.name for each in cases]
    return f"{listed(names)} {'are' if len(names) > 1 else 'is'}"


def _of_news(coming: list[tuple[Matter, int]], world: World, day: int) -> list[Caution]:
    """Other worlds' warrants, as things stand on a day. Partners in a crime share a caution."""
    alike: dict[tuple[int, str, str, bool], list[Matter]] = {}
    for matter, arrives in sorted(coming, key=lambda each: (each[1], each[0].member)):
        alike.setdefault((arrives, matter.place, matter.title, matter.secret), []).append(matter)
    cautions = []
    for (arrives, place, crime, secret), warrants in alike.items():
        warrant, date = f"{_subject(warrants)} wanted on {place} for {crime}", written(arrives)
        if arrives <= day:
            text = f"{warrant}, and on {world.called} too from {date}."
        else:
            text = f"{warrant}. The news reaches {world.called} on {date}."
        kind: Kind = "wanted" if arrives <= day else "news"
        cautions.append(Caution(kind, text, _whose(warrants), secret, date))
    return cautions


def _whose(cases: list[Matter]) -> list[int]:
    return [each.member for each in cases if each.member != THE_PARTY]


class Lookout:
    """It reads the cases once, for any number of worlds.

    Players are told only of their own known cases, and of what any chart shows.
    """

    def __init__(self, view: View, who: list[int] | None = None, for_players: bool = False) -> None:
        self._for_players = for_players
        numbers = roster.in_the_party(view) if who is None else who
        numbers = numbers if for_players else [*numbers, THE_PARTY]
        cases = [m for n in numbers for m in matters(view, "member = ? AND open = 1", n)]
        self._cases = [(places.of_case(view, m.world), m) for m in cases if self._shows(m)]
        self._news = News(view, numbers)
        watching = (each for each in precincts(view) if each.attention_on(view.today))
        self._watching = [] if for_players else [(places.of_record(p), p) for p in watching]

    def _shows(self, matter: Matter) -> bool:
        return not (self._for_players and matter.secret)

    def stop(self, world: World, parsecs: int | None, day: int) -> Stop:
        alike: dict[tuple[str, bool], list[Matter]] = {}
        for where, matter in self._cases:
            if places.is_same(where, world):
                alike.setdefault((plight(matter), matter.secret), []).append(matter)
        own = (_of_cases(cases, day) for cases in alike.values())
        coming = [each for each in self._news.bound_for(world) if self._shows(each[0])]
        cautions = [*filter(None, own), *_of_news(coming, world, day)]
        if world.alert == "red":
            text = f"{world.called} is a red zone, where no ship may land."
            cautions.append(Caution("red zone", text))
        for where, record in self._watching:
            if (attention := record.attention_on(day)) and places.is_same(where, world):
                text = f"Police attention on {world.called} is {attention}."
                cautions.append(Caution("watched", text))
        cautions.sort(key=lambda each: _GRAVEST_FIRST.index(each.kind))
        return Stop(world, parsecs, written(day), cautions[0].kind if cautions else "", cautions)


def _of_cases(cases: list[Matter], day: int) -> Caution | None:
    """Of those who stand alike."""
    matter = cases[0]
    said = f"{_subject(cases)} {plight(matter)}"
    if matter.state in ("wanted", "fugitive"):
        return Caution("wanted", f"{said}.", _whose(cases), matter.secret)
    if matter.due is not None and matter.due <= day and not matter.awaits_court:
        return None  # its term is over by then
    if matter.state == "banished":
        return Caution("banished", f"{said}, and may not land.", _whose(cases))
    return Caution("held", f"{said}.", _whose(cases))


def news_for(view: View, who: list[int], world: World) -> list[Caution]:
    """The warrants from elsewhere that have reached a world, or will."""
    coming = News(view, [*who, THE_PARTY]).bound_for(world)
    return _of_news(coming, world, view.today)


def pursuit(view: View) -> list[Caution]:
    """`news_for` those who are with the party, on its world or the one that it is in jump for."""
    voyage, behind = party.voyage(view), party.behind(view)
    world = voyage.legs[0].world if voyage else party.location(view)
    present = [number for number in roster.in_the_party(view) if number not in behind]
    return news_for(view, present, world) if world else []
