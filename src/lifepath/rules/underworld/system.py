"""The underworld careers as the rest of the program sees them."""

from itertools import groupby

from lifepath.engine.entries import Option
from lifepath.engine.life import Life
from lifepath.engine.saved import Options
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.engine.uwp import parse_upp, split_world
from lifepath.rules.classic import system as classic
from lifepath.rules.classic.aging import Aging
from lifepath.rules.classic.load import careers_asked
from lifepath.rules.classic.muster import Muster
from lifepath.rules.classic.terms import Terms
from lifepath.rules.classic.training import Training
from lifepath.rules.shelf import Shelf
from lifepath.rules.system import Page, Switch, System, side_by_side
from lifepath.rules.underworld import schema
from lifepath.rules.underworld.career import YearlyCareer
from lifepath.rules.underworld.court import UNKNOWN_LAW
from lifepath.rules.underworld.generator import Underworld
from lifepath.rules.underworld.load import classic_alongside, underworld_tables
from lifepath.rules.underworld.years import Years

CORRUPTION_JAIL = Switch(
    "corruption_jail",
    ("certain", "trial"),
    "What follows when corruption gets an officer framed or caught. With certain, a trial sets "
    "only the length of the sentence; with trial, it may also fine or acquit.",
)
SECOND_CAREERS = Switch(
    "second_careers",
    ("on", "off"),
    "The Sohl Cluster house rule: after one career, try another at -1 for every four years past "
    "18. With off, only Down Or Out and jail lead on, to the Rogues.",
)
FACTS = {
    "trials": "trials faced, whatever the verdict",
    "convictions": "guilty verdicts, misdemeanours included",
    "jailings": "times sent to jail or prison",
    "prison": "whole years spent in prison",
    "disciplined": "Disciplinary Actions, each a lasting -1 to promotion",
}
PARTICULARS = {
    "patron": "someone powerful who owes a favour, which can cancel a prison sentence",
    "enemy": "a mortal enemy, who strikes when the referee chooses",
    "injury": "the injury that ended a career",
    "medal": "a hero's medal or plaque",
}


def build(shelf: Shelf, options: Options) -> Underworld:
    tables, others = shelf.load(underworld_tables), shelf.load(classic_alongside)
    life = Life(CHARACTERISTICS)
    life.pc.homeworld = options.world
    law = split_world(options.world)[1].law if options.world else None
    training = Training(life)
    aging, muster = Aging(life, others.aging), Muster(life, training)
    years = Years(life, tables, training, aging, muster, UNKNOWN_LAW if law is None else law)
    years.specials.certain_jail = options.rules["corruption_jail"] == "certain"
    terms = Terms(life, others, training, aging, muster)
    terms.injury = options.rules["survival"] == "injury"
    terms.rankless_two = options.rules["rankless_skills"] == "2"
    named: dict[str, Option] = {career.name: career for career in tables.careers}
    named |= others.by_name
    named |= tables.by_name
    named |= {career.name: career for career in others.careers}
    generator = Underworld(years, terms, named, careers_asked(options.careers, named))
    generator.upp = parse_upp(options.upp) if options.upp else []
    generator.second_careers = options.rules["second_careers"] == "on"
    return generator


def _career_pages(career: YearlyCareer, data: schema.Career) -> list[Page]:
    name = career.name
    joining = [
        ["Enlistment", career.enlistment.printed()],
        ["Reenlistment", f"{career.reenlistment}+"],
        ["Skills on joining", ", ".join(a.gain for a in data.automatic if a.rank == 0)],
    ]
    steps = ["survival", "skill", "special", *["promotion"] * bool(data.ranks), "change"]
    years = [
        [title, *(f"{getattr(each, step)}+" for step in steps), each.about]
        for title, each in data.assignments.items()
    ]
    note = (
        "Thrown on 2D each year, from left to right. Survival is +1 with both INT and END 8+, and "
        "a miss is an injury that ends the career. A Change of 10+ cannot be refused."
    )
    if data.probation:
        note += (
            f" Disciplinary Action is a year as {data.probation} with no Promotion or Change, no "
            "special of 4+, -2 at trials and on corruption, and -1 to every later promotion."
        )
    pages = [
        Page(name, ["Throw", "On 2D"], joining, group=name),
        side_by_side(f"{name} assignments", [career.assignments], name),
        Page(f"{name} years", ["Assignment", *map(str.title, steps), "Work"], years, note, name),
    ]
    if data.ranks:
        ranks = [
            [
                str(rank),
                each.title,
                f"{each.promotion_dm:+}" if each.promotion_dm else "",
                ", ".join(a.gain for a in data.automatic if a.rank == rank),
            ]
            for rank, each in enumerate(data.ranks, 1)
        ]
        header = ["Rank", "Title", "DM to rise", "Automatic"]
        pages.append(Page(f"{name} ranks", header, ranks, "One promotion a term at most.", name))
    skills = side_by_side(f"{name} skills", career.skill_tables[:2], name)
    skills.note = "The Advanced table needs EDU 8+. A year with an automatic skill gives no other."
    pages.append(skills)
    posts = career.skill_tables[2:]
    for start in range(0, len(posts), 3):
        title = f"{name} assignment skills" + ", continued" * bool(start)
        pages.append(side_by_side(title, posts[start : start + 3], name))
    pages.append(side_by_side(f"{name} specials", [career.specials], name))
    pages.append(side_by_side(f"{name} mustering out", career.payout.both, name))
    return pages


def _trial_page(shelf: Shelf) -> Page:
    table = shelf.load(underworld_tables).trial
    rows = []
    for (name, soc), run in groupby(enumerate(table.rows), lambda row: (row[1].name, row[1].soc)):
        totals = [table.low + row for row, _ in run]
        span = "-".join(map(str, dict.fromkeys([totals[0], totals[-1]])))
        rows.append([span, name[0].upper() + name[1:], f"{soc:+}" if soc else ""])
    rows[0][0] += " or less"
    rows[-1][0] += " or more"
    note = (
        "2D, plus SOC, plus 1 for each Cr5,000 of legal fees, less Rogue terms, less earlier "
        "trials. With a world, add 5 less its law level. Jail of any length ends a PI's or a "
        "police career, unless a Patron is traded in."
    )
    return Page("Trials", ["Total", "Sentence", "SOC"], rows, note)


def pages(shelf: Shelf) -> list[Page]:
    tables, book = shelf.load(underworld_tables), shelf.read("underworld", schema.Book)
    shared = tables.specials
    jail = side_by_side("Prison", [tables.jail])
    jail.note = "Rolled after the first year inside, and after every four more."
    specials = side_by_side("Specials", [shared.big_score, shared.hero, shared.journey])
    specials.note = (
        "A Hero also gains +1 SOC, and a Journey +1 EDU. After a Busy Year result, the next year "
        "is played twice."
    )
    corruption = side_by_side("Corruption", shared.corruption)
    corruption.note = "After a Vendetta or money, 4+ on 1D brings Disciplinary Action."
    hacking = (
        "Getting into electronic systems without permission, and noticing when someone else has. "
        "It joins parts of Intrusion and Computer."
    )
    return [
        *(page for c in tables.careers for page in _career_pages(c, book.careers[c.name])),
        _trial_page(shelf),
        jail,
        specials,
        corruption,
        Page("New skill", ["Skill", "What it does"], [["Hacking", hacking]]),
    ]


SYSTEM = System(
    name="underworld",
    title="Rogue, PI and Police",
    summary="Three careers on either side of the law, played year by year, with trials, prison "
    "and second careers, Classic's among them.",
    credit="Expanded character generation for Rogue, Private Investigator and Police careers, "
    "by Russell Bornschlegel with help from Jeff Zeitlin (1999).",
    version=1,
    books=("vocabulary", "classic", "underworld"),
    build=build,
    pages=pages,
    switches=(CORRUPTION_JAIL, SECOND_CAREERS, classic.SURVIVAL, classic.RANKLESS_SKILLS),
    facts=FACTS,
    particulars=PARTICULARS | classic.SYSTEM.particulars,
)
