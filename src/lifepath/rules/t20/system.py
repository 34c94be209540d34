"""T20 as the rest of the program sees it."""

from lifepath.engine.life import Life
from lifepath.engine.saved import Options
from lifepath.naming import find
from lifepath.rules.shelf import Shelf
from lifepath.rules.system import Page, Switch, System
from lifepath.rules.t20.birth import Birth
from lifepath.rules.t20.generator import PriorHistory
from lifepath.rules.t20.load import t20_tables
from lifepath.rules.t20.option_load import abilities_for, read_abilities, read_level, read_path
from lifepath.rules.t20.person import Person
from lifepath.rules.t20.scores import ABILITIES
from lifepath.rules.t20.study import Study

SCHOOLS = Switch(
    "schools",
    ("on", "off"),
    "Whether a school of TL 12 or better is within reach. With off, a history is all work.",
)
ACADEMIC_MASTERS = Switch(
    "academic_masters",
    ("off", "on"),
    "The chapter's optional rule: after a term as an Academic, one Bachelor's serves for any "
    "number of Master's degrees. Each Doctorate still needs its own Master's.",
)


def build(shelf: Shelf, options: Options) -> PriorHistory:
    tables = shelf.load(t20_tables)
    race = None
    if options.race:
        race = find(options.race, {each.name: each for each in tables.races}, "race", "race")
    path = read_path(options.careers, tables)
    person = Person(Life(ABILITIES), tables)
    return PriorHistory(
        Birth(person, read_abilities(options.abilities), race, abilities_for(path)),
        Study(
            person,
            path,
            options.rules["schools"] == "on",
            options.rules["academic_masters"] == "on",
        ),
        read_level(options, tables, race),
    )


def choices(shelf: Shelf) -> dict[str, list[str]]:
    return {"race": [race.name for race in shelf.load(t20_tables).races]}


def pages(shelf: Shelf) -> list[Page]:
    from lifepath.rules.t20.page_load import t20_pages

    return t20_pages(shelf)


SYSTEM = System(
    name="t20",
    title="T20 Prior History",
    summary="Traveller on a d20: university, thirteen other schools and twenty careers, for "
    "experience and levels.",
    credit='"Prior History", a chapter of Traveller\'s Guidebook for Players (QuikLink). The '
    "chapter prints no career tables, and its ages are lost, so those are project-made "
    "stand-ins, drawn from Open Game Content and shipped with the Open Game License.",
    version=1,
    books=("t20",),
    build=build,
    pages=pages,
    switches=(SCHOOLS, ACADEMIC_MASTERS),
    takes=("abilities", "race", "level"),
    choices=choices,
    sheet_only=("stand-in",),
    facts={
        "level": "character level",
        "xp": "experience points",
        "unspent_feats": "general feats still to choose",
        "psi": "psionic strength, once trained",
        "trials": "trials, from a mishap that ends in prison",
        "convictions": "convictions",
        "prison": "years in prison",
    },
    particulars={
        "degree": "university degrees",
        "school": "other schools passed",
        "dropout": "courses failed",
        "qualification": "standing as a physician or psionicist",
        "medal": "medals and awards",
        "feat": "feats that training gave",
        "enemy": "enemies made in a mishap",
        "condition": "infirmity that ended the history",
        "referee": "unlikely moves, which the chapter leaves to the referee",
        "stand-in": "the project-made tables that the life used",
    },
)
