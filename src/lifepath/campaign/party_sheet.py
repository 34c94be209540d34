"""The party at a glance: who covers what, what is missing, and where their lives crossed."""

from collections import Counter
from collections.abc import Container
from functools import cache
from itertools import combinations
from pathlib import Path

from msgspec import Struct

from lifepath.campaign import lifetime, links, party, roster, sheets
from lifepath.campaign.cases import whereabouts
from lifepath.campaign.crossings import IN_PASSING, Chronology, overlaps
from lifepath.campaign.undo_log import Transaction, View
from lifepath.engine.data.character import Character
from lifepath.engine.data.position import position_of
from lifepath.rendering.crime.plight import standing
from lifepath.rendering.project_made import notice
from lifepath.rendering.sheets import players
from lifepath.rendering.sheets.text import details
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.rule_systems.meanings import meanings_on
from lifepath.rule_systems.mongoose import MONGOOSE
from lifepath.rule_systems.mongoose.mapping import mapped
from lifepath.rule_systems.system import system_of
from lifepath.shipped import read_toml
from lifepath.tables.loader import loader_for
from lifepath.tables.pages import Page
from lifepath.text.dates import YEAR
from lifepath.text.english import listed
from lifepath.text.naming import fold
from lifepath.text.quantities import counted

MOST_NAMED = 3  # of the skills that would fill a job


class Seat(Struct):
    """One of the party. `id` is the roster's number."""

    id: int
    name: str
    summary: str
    upp: str
    standing: str = ""  # empty for someone free, whom no court has any hold on


class Holder(Struct):
    """Someone's skill. On a d20 sheet, `level` counts ranks."""

    id: int
    name: str
    skill: str
    level: int
    ranks: bool

    @property
    def rating(self) -> str:
        if self.ranks:
            return f"{self.skill}, {counted(self.level, 'rank')}"
        return f"{self.skill}-{self.level}"


class Cover(Struct):
    """A skill or a job, and who has it, the best first. The `absent` are held, or elsewhere."""

    name: str
    about: str  # a skill's meaning, or the skills that fill a job
    holders: list[Holder]
    absent: list[Holder] = []

    @property
    def covered(self) -> bool:
        return any(each.level > 0 for each in self.holders)


class Crossing(Struct):
    """Where two lives may have crossed. Its `number` stays the same when others are linked."""

    number: int
    one: int
    kind: str
    other: int
    year: int
    text: str

    @property
    def key(self) -> str:
        return f"{self.one} {self.kind} {self.other}"


class PartySheet(Struct):
    """`crossings` are suggestions, and `linked` those that were taken up."""

    date: str
    world: str
    members: list[Seat]
    jobs: list[Cover]
    missing: list[str]
    skills: list[Cover]
    crossings: list[Crossing]
    linked: list[Crossing]
    notes: list[str]
    closing: str  # on what is project-made

    def pages(self) -> list[Page]:
        """As tables, for any format."""
        place = ", ".join(filter(None, [self.date, self.world]))
        people = [
            [m.name, m.upp, "; ".join(filter(None, [m.summary, m.standing]))] for m in self.members
        ]
        jobs = [[each.name, _filled_by(each)] for each in self.jobs]
        lacks = f"Missing: {', '.join(self.missing)}." if self.missing else "No job is missing."
        skills = [[each.name, _known_by(each), each.about] for each in self.skills]
        suggested = [[str(each.number), each.text] for each in self.crossings]
        pages = [
            Page("The party", ["Name", "UPP", "Who"], people, f"{place}."),
            Page("Jobs", ["Job", "Covered by"], jobs, " ".join([lacks, *self.notes])),
            Page("Skills", ["Skill", "Who", "What it is for"], skills),
            Page("Shared past", ["Since", "What"], [[str(c.year), c.text] for c in self.linked]),
            Page("Where lives may have crossed", ["No.", "Suggestion"], suggested, RECKONING),
        ]
        return [page for page in pages if page.rows]


RECKONING = (
    "Years are worked out from ages and birth days. "
    "A typed character's careers are taken to run on from age 18."
)


def _rated(holder: Holder, remark: str = "") -> str:
    level = counted(holder.level, "rank") if holder.ranks else holder.level
    return f"{holder.name} ({level}{remark})"


def _known_by(skill: Cover) -> str:
    absent = (_rated(each, ", absent") for each in skill.absent)
    return ", ".join([*map(_rated, skill.holders), *absent])


def _names(holders: list[Holder]) -> str:
    return "; ".join(f"{each.name} ({each.rating})" for each in holders)


def _filled_by(job: Cover) -> str:
    who = _names(job.holders)
    if job.covered:
        return who
    able = [each for each in job.absent if each.level]
    lack = f"Nobody here. Absent: {_names(able)}." if able else f"Nobody: it takes {job.about}."
    return lack + (f" Only {who}." if who else "")


def _without(absent: Container[int], cover: Cover) -> Cover:
    here = [each for each in cover.holders if each.id not in absent]
    return Cover(cover.name, cover.about, here, [h for h in cover.holders if h.id in absent])


@cache
def _jobs() -> dict[str, list[str]]:
    return read_toml(Path(__file__).with_name("jobs.toml"))


def _best_first(holders: list[Holder]) -> list[Holder]:
    """Levels and ranks are different measures, so each is ordered apart."""
    return sorted(holders, key=lambda each: (each.level < 1, each.ranks, -each.level))


def _held(number: int, character: Character) -> list[Holder]:
    ranks = system_of(character).sheet.skill_ranks
    return [Holder(number, character.name, *each, ranks) for each in character.skills.items()]


def _counted_as(character: Character) -> dict[str, str]:
    """The shared skill that each of Mongoose's names on a sheet stands for."""
    system = system_of(character)
    if system.sheet.dice != "2d6":
        return {}
    own = () if system.words.of == MONGOOSE.name else system.words.vocabulary(loader_for(())).skills
    shared = {name: each.classic for name, each in mapped(character).items() if name not in own}
    return {name: other for name, other in shared.items() if other != name}


def _job(
    name: str, skills: list[str], living: dict[int, Character], shared: dict[int, dict[str, str]]
) -> Cover:
    wanted = [each.partition("@") for each in skills]
    holders = []
    for number, character in living.items():
        sheet = system_of(character).sheet.dice
        fits = {fold(skill) for skill, _, only in wanted if only in ("", sheet)}
        held, names = _held(number, character), shared[number]
        holders += _best_first([h for h in held if fold(names.get(h.skill, h.skill)) in fits])[:1]
    named = [skill for skill, _, _ in wanted]
    about = " or ".join(named[:MOST_NAMED]) + (", or the like" if len(named) > MOST_NAMED else "")
    return Cover(name, about, _best_first(holders))


def holders_of(skill: str, living: dict[int, Character]) -> list[Holder]:
    """Those with level 1 or more in a common skill, by any system's name for it, the best first."""
    loader = loader_for(())
    entry = loader.load(Vocabulary).known(skill)
    fits = {skill, *(each.name for each in (entry.members if entry else ()))}
    holders = []
    for number, character in living.items():
        shared, words = _counted_as(character), system_of(character).words
        able = [
            each
            for each in _held(number, character)
            if each.level and {shared.get(each.skill), words.skill_out(loader, each.skill)} & fits
        ]
        holders += _best_first(able)[:1]
    return _best_first(holders)


def _skills(living: dict[int, Character]) -> list[Cover]:
    found: dict[str, Cover] = {}
    for number, character in living.items():
        lines = meanings_on(character)
        for each in _held(number, character):
            cover = found.setdefault(fold(each.skill), Cover(each.skill, "", []))
            cover.about = cover.about or lines[each.skill]
            cover.holders = _best_first([*cover.holders, each])
    return [found[name] for name in sorted(found)]


def _crossings(view: View, living: dict[int, Character]) -> tuple[list[Crossing], list[Crossing]]:
    year = view.today // YEAR
    pasts = {number: Chronology(character, year) for number, character in living.items()}
    made = {
        (frozenset((link.one.id, link.other.id)), link.kind.casefold())
        for number in living
        for link in links.every(view, number)
    }
    suggested: list[Crossing] = []
    linked: list[Crossing] = []
    told: Counter[str] = Counter()
    pairs = combinations(pasts, 2)
    found = [(a, b, met) for a, b in pairs for met in overlaps(pasts[a], pasts[b], told)]
    found.sort(key=lambda each: each[2].kind == IN_PASSING)
    for number, (one, other, (kind, since, text)) in enumerate(found, 1):
        crossing = Crossing(number, one, kind, other, since, text)
        (linked if (frozenset((one, other)), kind) in made else suggested).append(crossing)
    return suggested, linked


def link_crossing(tx: Transaction, crossing: Crossing) -> links.Link:
    """The years of a shared past now stand, so both people get their birth days."""
    one, other = (roster.find(tx, number) for number in (crossing.one, crossing.other))
    for member in (one, other):
        if member.as_of is None:
            roster.change(
                tx, member.id, lifetime.on_calendar(sheets.present(tx, member.id), tx.today)
            )
    link = links.add(tx, one, crossing.kind, other, crossing.text, max(crossing.year, 0) * YEAR)
    tx.text = f"Linked: {link}."
    return link


def party_sheet(view: View, for_players: bool) -> PartySheet:
    """The dead are listed, but cover nothing, and nor do those in custody or elsewhere."""
    people = {
        m.id: lifetime.as_seen(sheets.whole(view, m.id), view.today) for m in party.members(view)
    }
    if for_players:
        people = {number: players.for_players(each) for number, each in people.items()}
    living = {number: each for number, each in people.items() if each.alive}
    shared = {number: _counted_as(each) for number, each in living.items()}
    behind = party.behind(view)
    absent = [n for n, each in living.items() if n in behind or not position_of(each).is_at_large]
    wanted = _jobs().items() if people else ()
    jobs = [_without(absent, _job(name, skills, living, shared)) for name, skills in wanted]
    notes = ["Level 0 fills no job."]
    if absent:
        names = listed([living[number].name for number in absent])
        notes.insert(0, f"This leaves out {names}, who cannot go with the party.")
    if any(system_of(each).sheet.skill_ranks for each in living.values()):
        notes.append("A d20 character's class skills count once they are put on the sheet.")
    mapped = ["the mapping by which Mongoose's skills count"] if any(shared.values()) else []
    suggested, linked = _crossings(view, living)
    if any(each.kind == IN_PASSING for each in [*suggested, *linked]):
        mapped.append("the chance meetings")
    world = party.location(view)
    return PartySheet(
        view.date(),
        world.label if world else "",
        [
            Seat(
                number,
                each.name,
                details.summary(each),
                each.upp if system_of(each).scores.upp else "",
                whereabouts.with_place(view, roster.find(view, number), standing(position_of(each)))
                if each.alive
                else "",
            )
            for number, each in people.items()
        ],
        jobs,
        [each.name for each in jobs if not each.covered],
        [_without(absent, each) for each in _skills(living)],
        suggested,
        linked,
        notes,
        notice(["the list of jobs", *mapped]),
    )
