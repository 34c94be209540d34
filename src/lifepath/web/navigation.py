"""The navigation: five places, and the pages of each."""

from typing import NamedTuple


class Link(NamedTuple):
    """A page. The search finds it by its `name`, and by what it is `about`."""

    path: str
    name: str
    about: str
    listed: bool = True  # in its place's row of the navigation


class Place(NamedTuple):
    """It leads to its first page."""

    name: str
    pages: tuple[Link, ...]


# fmt: off
PLACES = (
    Place("Home", (
        Link("/", "Home", "The referee’s screen, with the party, the date and undo.", False),
        Link("/begin", "Begin a campaign", "Start a new one with a sector and a party.", False),
        Link("/missions", "Missions", "A job or adventure: an errand, case, heist or rescue."),
        Link("/roster/journal", "Journal", "The history of the campaign, and your own notes."),
        Link("/law/docket", "Cases and clock",
             "Let time pass, set the date or the party, pardon, break jail or issue a warrant."),
        Link("/table", "Players", "The table, at which players make a party on their own phones."),
        Link("/backup", "Backup", "Save a copy of the whole campaign, or restore one."),
    )),
    Place("People", (
        Link("/roster", "Roster", "Every saved character. Type in, import, export or print some."),
        Link("/npc", "Anyone", "Get someone, an NPC, from plain words."),
        Link("/roll", "Roll", "Roll a finished character, a batch or a whole crew."),
        Link("/play", "Live a life", "Play a character’s career, choice by choice."),
        Link("/roster/party/sheet", "Party", "The party sheet: who covers each skill and job."),
        Link("/roster/links", "Links", "Who knows whom: patrons, enemies, friends and groups."),
    )),
    Place("Worlds", (
        Link("/law/map", "Map", "The hexes of each subsector."),
        Link("/law/jump", "Jump", "Travel to another world, and see the route first."),
        Link("/law/worlds", "All worlds", "List a sector’s worlds, or load a sector file."),
    )),
    Place("Law", (
        Link("/law", "An outing", "Meet the police, with the exact odds of an arrest.", False),
        Link("/law?kind=trial", "A trial", "Stand in court for a crime, with the odds.", False),
    )),
    Place("Rules", (
        Link("/rules", "Tables", "The rules of each system, with its rulings and optional rules."),
        Link("/odds", "Odds", "Compare the chances of careers, homeworlds or rules."),
        Link("/files", "Your files", "Load or edit house rules, packs, sector and party files."),
    )),
)
# fmt: on


def whereabouts(path: str) -> tuple[Place, Link] | tuple[None, None]:
    """The page that an address belongs to: the one whose own address is its longest beginning."""
    above = [
        (place, page)
        for place in PLACES
        for page in place.pages
        if f"{path}/".startswith(f"{page.path}/")
    ]
    return max(above, key=lambda each: len(each[1].path)) if above else (None, None)
