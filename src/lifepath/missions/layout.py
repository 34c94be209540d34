"""A mission's page as headed lines. Text, Markdown, the PDF and the web page all show these."""

from fractions import Fraction

from msgspec import Struct

from lifepath.faces.making import face_of
from lifepath.justice.rulebook import VERDICTS
from lifepath.missions.data import CourtChances, Involved, Mission, Version
from lifepath.missions.plot import DAYS_A_JUMP
from lifepath.missions.schema import PATRON
from lifepath.text.english import a, capital, listed
from lifepath.text.quantities import counted, percent

NOTE = "The situation and its figures are project-made."
HIDDEN = "A die has secretly picked one of these six. Ask to see which, or choose your own."
SKILLS_SHOWN = 3
_KINDS = {"errand": "An errand", "case": "A case", "heist": "A heist", "rescue": "A rescue"}


class Line(Struct):
    label: str
    text: str
    notes: list[str] = []  # shown under it
    number: int | None = None  # of the person whom it names, on the roster


class Section(Struct):
    heading: str
    lines: list[Line]
    secret: bool = False  # for the referee alone


class Sheet(Struct):
    title: str
    subtitle: str
    sections: list[Section]
    note: str


def subtitle(mission: Mission) -> str:
    state = f", {mission.state}" if mission.state else ""
    return f"{_KINDS[mission.kind]} on {mission.destination.called}{state}"


def _where(mission: Mission) -> str:
    there = mission.destination
    place = f"{there.label} ({there.hex})" if there.hex and there.name else there.label
    if mission.jumps:
        place += f", {counted(mission.jumps, 'jump')} from {mission.origin.called}"
    work = counted(mission.days - mission.jumps * DAYS_A_JUMP, "day")
    return f"{place}." if mission.peril else f"{place}. The work there takes about {work}."


def _needed(mission: Mission) -> str:
    def held(holders: list[str]) -> str:
        return f" ({', '.join(holders) or 'nobody'})" if mission.party else ""

    skills = ", ".join(f"{each.name}{held(each.held_by)}" for each in mission.skills)
    return f"{skills}." + (f" Gear: {'; '.join(mission.gear)}." if mission.gear else "")


def _terms(mission: Mission) -> Section:
    patron = mission.people[0]
    known = f" {patron.reason}" if mission.players_copy and patron.reason else ""
    lines = [
        Line("Who asks", f"{patron.name}, {a(patron.role)}.{known}"),
        Line("Where", _where(mission)),
        Line("Needed", _needed(mission)),
        Line("Reward", mission.reward),
        *(Line("Take care", each) for each in mission.warnings),
    ]
    return Section("", lines)


def _peril(mission: Mission) -> list[Line]:
    if (peril := mission.peril) is None:
        return []
    worth = (
        f"The salvage is worth Cr{peril.salvage:,}. If you put it before the lives, your lawful "
        f"share is Cr{peril.share:,}, and you lose the rest of the fee. If you put the lives "
        "first, you get the fee and no share, whatever else is saved."
    )
    return [
        Line("Hazard", peril.hazard),
        Line("Deadline", f"{capital(peril.deadline)}, for {peril.lives:,} lives."),
        Line("The choice", f"{peril.choice} {worth}"),
    ]


def _person(each: Involved) -> Line:
    about = f"{capital(each.about)}." if each.about else ""
    if (person := each.character) is None:
        return Line(each.name, f"{about} {each.reason}".strip())
    if each.side == "victim":
        return Line(each.name, f"{capital(each.role)}, dead at {person.age}. {about}")
    work = [name for name in (person.work.skills if person.work else ()) if name in person.skills]
    best = sorted(person.skills, key=lambda name: -person.skills[name])
    shown = list(dict.fromkeys(work + best))[:SKILLS_SHOWN]
    figures = ", ".join([person.upp, *(f"{name}-{person.skills[name]}" for name in shown)])
    asks = "Asks for the job." if each.part == PATRON and not about else about
    said = [f"{capital(each.role)}, {person.age}.", asks, each.reason, face_of(person).manner]
    return Line(each.name, f"{' '.join(filter(None, said))} {figures}.", number=each.number)


def _chance(chance: str) -> str:
    exact = Fraction(chance).denominator <= 1296 and "/" in chance
    return f"{percent(chance)} ({chance})" if exact else percent(chance)


def _verdicts(odds: CourtChances) -> str:
    said = []
    for verdict, chance in odds.outcomes.items():
        if Fraction(chance):
            sentence = f": {odds.sentences[verdict]}" if verdict in odds.sentences else ""
            said.append(f"{VERDICTS[verdict]} {_chance(chance)}{sentence}.")
    if Fraction(odds.death) and odds.death not in odds.outcomes.values():
        said.append(f"Death {_chance(odds.death)}.")
    return " ".join(said)


def _court(mission: Mission) -> list[Line]:
    alike: dict[str, list[str]] = {}
    for odds in mission.court:
        alike.setdefault(_verdicts(odds), []).append(odds.name)
    return [
        Line(f"{listed(names)}, if caught and undefended", said) for said, names in alike.items()
    ]


def _version(label: str, version: Version) -> Line:
    clues = [f"Lead {n}: {clue}" for n, clue in enumerate(version.clues, 1)]
    return Line(label, f"{version.text} {version.upshot}".strip(), clues)


def sheet(mission: Mission) -> Sheet:
    """The players' handout for a players' copy, and otherwise the referee's page."""
    leads = [
        Line(f"{n}. {lead.skill}", lead.text, [f"Found: {lead.clue}"] if lead.clue else [])
        for n, lead in enumerate(mission.leads, 1)
    ]
    people = mission.people[1:] if mission.players_copy else mission.people
    truths = [_version(str(n), each) for n, each in enumerate(mission.truths, 1)]
    label = f"Number {mission.truth} was thrown"
    thrown = [_version(label, mission.revealed)] if mission.revealed else []
    truths = [Line("", HIDDEN), *truths] if truths else []
    world = [Line("", " ".join(mission.world))] if mission.world else []
    going_on = "is really" if thrown else "may be"
    sections = [
        _terms(mission),
        Section("The job", [Line("", mission.brief), *_peril(mission)]),
        Section("Leads" if mission.kind == "case" else "Ways to go about it", leads),
        Section(mission.destination.called, [*world, Line("", mission.law), *_court(mission)]),
        Section("People", list(map(_person, people)), not mission.players_copy),
        Section(f"What {going_on} going on", thrown or truths, secret=True),
    ]
    note = "" if mission.players_copy else NOTE
    return Sheet(mission.title, subtitle(mission), [each for each in sections if each.lines], note)
