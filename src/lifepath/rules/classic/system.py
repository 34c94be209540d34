"""Classic Traveller as the rest of the program sees it."""

from lifepath.engine.life import Life
from lifepath.engine.saved import Options
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.engine.uwp import parse_upp
from lifepath.rules.classic import schema
from lifepath.rules.classic.aging import Aging
from lifepath.rules.classic.career import Career
from lifepath.rules.classic.generator import Classic
from lifepath.rules.classic.load import careers_asked, classic_tables
from lifepath.rules.classic.muster import Muster
from lifepath.rules.classic.terms import Terms
from lifepath.rules.classic.training import Training
from lifepath.rules.shelf import Shelf
from lifepath.rules.system import Page, Switch, System, side_by_side
from lifepath.rules.vocabulary.load import Vocabulary

SURVIVAL = Switch(
    "survival",
    ("death", "injury"),
    "What a failed survival throw in a four-year term means. With injury, the character "
    "leaves after two years of it, and those earn no mustering-out roll.",
)
RANKLESS_SKILLS = Switch(
    "rankless_skills",
    ("1", "2"),
    "Skills for each term after the first, in Supplement 4's careers that have no ranks.",
)

SPECIALS = {
    "survival_rises_by_term": "Survival is +1 in the first term, +2 in the second, and so on.",
    "never_retires": "There is no retirement and no limit of seven terms.",
    "held_on_failure": "Missing the reenlistment throw compels another term.",
    "rank_follows_soc": "Rank is SOC less 10, and a promotion raises SOC to match.",
    "medical_titles": "Medical-3 earns the title Doctor, or Surgeon with DEX 8+.",
    "no_guns": "There is no level-0 familiarity with guns.",
    "bows": "Bows are familiar, at level 0.",
}


def build(shelf: Shelf, options: Options) -> Classic:
    tables = shelf.load(classic_tables)
    life = Life(CHARACTERISTICS)
    life.pc.homeworld = options.world
    training = Training(life)
    terms = Terms(life, tables, training, Aging(life, tables.aging), Muster(life, training))
    terms.injury = options.rules["survival"] == "injury"
    terms.rankless_two = options.rules["rankless_skills"] == "2"
    upp = parse_upp(options.upp) if options.upp else []
    return Classic(terms, careers_asked(options.careers, tables.by_name), upp)


def _career_pages(career: Career, data: schema.Career) -> list[Page]:
    name = career.name
    throws = {
        "Enlistment": career.enlistment,
        "Survival": career.survival,
        "Commission": career.commission,
        "Promotion": career.promotion,
    }
    rows = [[step, throw.printed()] for step, throw in throws.items() if throw]
    rows.append(["Reenlistment", f"{career.reenlistment}+"])
    notes = [f"{career.book}."]
    notes += [f"Open only with {data.requires}."] * bool(data.requires)
    notes += [f"Starts at age {data.start_age}."] * (data.start_age != 18)
    notes += [f"{data.skills_a_term} skills every term."] * (data.skills_a_term > 1)
    notes += ["No pension."] * (not data.pension)
    notes += [SPECIALS[special] for special in data.special]
    ranks = [
        [str(rank), title, ", ".join(a.gain for a in data.automatic if a.rank == rank)]
        for rank, title in enumerate(["(on joining)", *career.ranks])
    ]
    pages = [Page(name, ["Throw", "On 2D"], rows, " ".join(notes), name)]
    if data.ranks or data.automatic:
        pages.append(Page(f"{name} ranks", ["Rank", "Title", "Automatic"], ranks, group=name))
    pages.append(side_by_side(f"{name} skills", career.educated_tables, name))
    pages.append(side_by_side(f"{name} mustering out", career.payout.both, name))
    return pages


def pages(shelf: Shelf) -> list[Page]:
    tables, book = shelf.load(classic_tables), shelf.read("classic", schema.Book)
    aging = [
        [
            f"{band.min or 34}" + (f"-{band.max}" if band.max else "+"),
            "; ".join(f"{stat} {t.save}+ or -{t.lose}" for stat, t in band.throws.items()),
        ]
        for band in book.aging
    ]
    pension = book.pension
    cascades = [[name, each.meaning()] for name, each in shelf.load(Vocabulary).cascades.items()]
    return [
        *(page for c in tables.careers for page in _career_pages(c, book.careers[c.name])),
        side_by_side("The draft", [tables.draft]),
        Page("Aging", ["Age", "Saves on 2D"], aging, "Thrown at 34 and every four years after."),
        Page(
            "Pension",
            ["Terms", "Each year"],
            [
                [str(pension.terms), f"Cr{pension.pay:,}"],
                ["each further", f"+Cr{pension.each_further_term:,}"],
            ],
        ),
        Page("Cascades", ["Cascade", "Pick one of"], cascades),
    ]


SYSTEM = System(
    name="classic",
    title="Classic Traveller",
    summary="Nineteen careers in four-year terms, in which a character can die.",
    credit="The Traveller Book and Supplement 4, Citizens of the Imperium (GDW), with "
    "MegaTraveller's Law Enforcer. The figures come from fan transcriptions, and were not "
    "checked against the printed books.",
    version=1,
    books=("vocabulary", "classic"),
    build=build,
    pages=pages,
    one_career=True,
    switches=(SURVIVAL, RANKLESS_SKILLS),
    particulars={"ship": "the age and mortgage of a Free Trader", "watch": "what a Watch is worth"},
)
