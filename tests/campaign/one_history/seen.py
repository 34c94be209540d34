"""A campaign as its users see it, through the public library alone."""

import json
import re
from dataclasses import dataclass
from functools import cached_property

import lifepath

YEAR = 365
PASSING_TIME = ("advance", "jump")
DATE = r"\d{3}-\d{4}"
TEXT_FORMATS = ("text", "bio", "history", "md", "json", "jsonl", "csv", "rap-sheet")


def day_of(date):
    day, year = date.split("-")
    return int(year) * YEAR + int(day) - 1


def date_of(day):
    return f"{day % YEAR + 1:03}-{day // YEAR:04}"


def confines(case):
    return case.state in ("arrested", "serving") or case.text.startswith("held untried")


def place(case):
    return case.world.split()[0]


def rendered(sheet, form, **look):
    """The bytes of a format, or the words of its refusal."""
    try:
        return lifepath.render(sheet, form, **look)
    except lifepath.LifepathError as error:
        return f"Refused: {error}".encode()


@dataclass
class Person:
    """A member's line of the roster, their sheet, and all their cases, open or closed."""

    line: lifepath.Member
    sheet: lifepath.Character
    cases: list

    def words(self, form):
        """A format as one line, without Markdown's emphasis and escapes."""
        text = rendered(self.sheet, form).decode()
        return " ".join(re.sub(r"[*\\]", "", re.sub(r"(?<=\w-)\n *", "", text)).split())

    @cached_property
    def json(self):
        return json.loads(lifepath.render(self.sheet, "json"))

    @cached_property
    def handouts(self):
        return {form: rendered(self.sheet, form, for_players=True) for form in TEXT_FORMATS}

    @cached_property
    def poster(self):
        return rendered(self.sheet, "poster", for_players=True)

    @property
    def entries(self):
        return self.json.get("amendments", [])

    @property
    def known_entries(self):
        return json.loads(self.handouts["json"]).get("amendments", [])

    @property
    def open_cases(self):
        return [case for case in self.cases if case.state != "closed"]

    def cases_in(self, *states):
        return [case for case in self.cases if case.state in states]

    @property
    def warrants(self):
        """In order of issue, since a poster takes the latest."""
        return [(case.world, case.crime, case.since) for case in self.cases_in("wanted")]

    @property
    def held(self):
        return any(map(confines, self.open_cases))

    @property
    def away_until(self):
        said = re.search(f"away until ({DATE})", self.line.status)
        return day_of(said[1]) if said else None

    @property
    def footing(self):
        """Where the roster and `cases` say that they stand."""
        if not self.sheet.alive:
            return self.sheet.fate
        if self.held:
            return "held"
        if self.away_until:
            return "away"
        if self.cases_in("wanted", "fugitive"):
            return "wanted"
        return "under vows" if self.cases_in("suspended") else "free"


@dataclass
class Seen:
    """All that undo must give back."""

    status: lifepath.Status
    people: dict
    cases: list
    party_sheet: lifepath.PartySheet
    players_party_sheet: lifepath.PartySheet
    journal: lifepath.Journal
    players_journal: lifepath.Journal
    at_hand: list
    rest: tuple

    @classmethod
    def of(cls, campaign, earlier=None):
        """Whoever is as they were `earlier` is the same Person, and so is not rendered again."""
        cases, people = campaign.cases(closed=True), {}
        lines = campaign.roster(limit=None).members
        for line, sheet in zip(lines, campaign.characters(), strict=True):
            person = Person(line, sheet, [case for case in cases if case.member == line.id])
            known = earlier.people.get(line.id) if earlier else None
            people[line.id] = known if known == person else person
        return cls(
            campaign.status(),
            people,
            cases,
            campaign.party_sheet(),
            campaign.party_sheet(for_players=True),
            campaign.journal(),
            campaign.journal(for_players=True),
            [member.id for member in campaign.the_party.at_large()],
            (campaign.worlds(), campaign.links(), campaign.groups(), campaign.rules()),
        )

    @property
    def today(self):
        return day_of(self.status.date)

    @property
    def party(self):
        return [member.id for member in self.status.party]
