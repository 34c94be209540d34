"""The Sappers as the rest of the program sees them."""

from lifepath.engine.life import Life
from lifepath.engine.saved import Options
from lifepath.engine.traveller import ADULT, CHARACTERISTICS, EDU, END, TERM
from lifepath.engine.uwp import parse_upp
from lifepath.errors import LifepathError
from lifepath.rules.classic.load import careers_asked
from lifepath.rules.classic.training import Training
from lifepath.rules.sappers import schema
from lifepath.rules.sappers.career import IRRC, Branch, SapperTables
from lifepath.rules.sappers.corps import Corps
from lifepath.rules.sappers.generator import Sappers
from lifepath.rules.sappers.load import sapper_tables
from lifepath.rules.shelf import Shelf
from lifepath.rules.system import Page, Switch, System, side_by_side

TERMS = Switch(
    "terms",
    ("as_written", "veterans_roll", "open"),
    "How long a Sapper serves. As written it is 1D+1 terms, or one after prior service. With "
    "veterans_roll everyone throws 1D+1. With open there is no set length: the player may go on "
    "to age 58.",
)
SKILL_CAP = Switch(
    "skill_cap",
    ("int_end", "int_edu"),
    "The limit on total skill levels: INT + END as printed, or the more usual INT + EDU.",
)

TRADE = [
    [
        "Damage Control",
        "Limiting harm to a ship: some firefighting, and a little of each technical trade. Anyone "
        "in a compartment when it is hit shifts the referee's damage roll in the ship's favour, "
        "by the level of skill. It also patches a damaged system well enough to work poorly; full "
        "repair takes Engineering, Mechanical or the like. Project-made: where a patch needs a "
        "throw, use 8+, with +1 a level.",
    ],
    [
        "Sapper's Axe",
        "Blade, pike and hammer on a telescoping shaft, which also serves as a crowbar, cudgel or "
        "hatchet. It is used with Blade skill.",
    ],
]


def _prior_service(names: tuple[str, ...], tables: SapperTables) -> Branch | None:
    asked = careers_asked(names, tables.by_name)
    prior = [branch for branch in asked if branch is not tables.corps]
    if len(prior) > 1:
        raise LifepathError(
            f"A Sapper has at most one prior service, not {' and '.join(b.name for b in prior)}. "
            "Name one of them.",
            "careers",
        )
    return prior[0] if prior else None


def build(shelf: Shelf, options: Options) -> Sappers:
    tables = shelf.load(sapper_tables)
    life = Life(CHARACTERISTICS)
    life.pc.homeworld = options.world
    corps = Corps(life, tables, Training(life))
    corps.cap_stat = END if options.rules["skill_cap"] == "int_end" else EDU
    return Sappers(
        corps,
        _prior_service(options.careers, tables),
        parse_upp(options.upp) if options.upp else [],
        TERMS.values.index(options.rules["terms"]),
    )


def _branch_pages(branch: Branch, note: str, muster_note: str) -> list[Page]:
    name = branch.name
    skills = side_by_side(f"{name} skills", branch.educated_tables, name)
    skills.note = (
        f"Rolls: {branch.first_term_skills} in the first term and {branch.skills_a_term} in each "
        f"later one. Advanced Education needs EDU 8+. {note}"
    )
    muster = side_by_side(f"{name} mustering out", branch.payout.both, name)
    muster.note = f"One roll a term, at least one on Cash, which is +1 with Gambling.{muster_note}"
    return [skills, muster]


def pages(shelf: Shelf) -> list[Page]:
    tables, book = shelf.load(sapper_tables), shelf.read("sappers", schema.Book)
    steps = [
        ["Characteristics", "Seven throws of 2D; place the best six as you like"],
        ["Prior service", "On a 1 on 1D, for 1D-3 terms, one at least"],
        ["Terms", "1D+1, or one after prior service; never past age 58"],
        ["Promotion", f"{tables.promotion.printed()}, each term"],
        ["Survival", "2D each term: a 2 grounds and a 12 injures, and either ends the career"],
        ["Skill cap", "INT + END levels in all"],
    ]
    options = (
        "--upp replaces the seven throws. --career Scout, Navy or Marines gives that prior "
        "service. --terms stops a career early, but cannot outlast the die unless terms=open. "
        "For a Sapper who is still in the Corps, answer active_duty with keep serving."
    )
    ranks = [
        [str(rank), each.title, ", ".join(each.skills)]
        for rank, each in enumerate(book.careers["IRRC"].ranks)
    ]
    aging = [
        [
            f"{term} (age {ADULT + TERM * int(term)})",
            "; ".join(f"{stat} -{loss.lose} on {loss.on}+" for stat, loss in losses.items()),
        ]
        for term, losses in book.aging.items()
    ]
    pensions = [[term, f"Cr{pay:,}"] for term, pay in book.pension.items()]
    shown = [
        Page(IRRC, ["Step", "Rule"], steps, options, IRRC),
        Page("IRRC ranks", ["Rank", "Title", "Automatic"], ranks, group=IRRC),
        *_branch_pages(
            tables.corps,
            "A term's second roll is on Personal Development or Service Skills.",
            " Benefits is +1 with INT 8+ or EDU 8+.",
        ),
        Page("Aging", ["Term", "Losses on 2D"], aging, "Here it is the high throw that hurts."),
        Page("Pension", ["IRRC terms", "Each year"], pensions),
        Page("Tools of the trade", ["Name", "What it does"], TRADE),
        side_by_side("Prior service", [tables.prior]),
    ]
    for name, data in book.prior.items():
        joining = f"Joining gives {', '.join(data.automatic) or 'no skill'}."
        shown += _branch_pages(tables.by_name[name], joining, "")
    return shown


SYSTEM = System(
    name="sappers",
    title="The Sappers",
    summary="The Imperial Rescue & Recovery Corps: well paid, slow to age, and never killed "
    "before play.",
    credit="“The ‘Sappers’, Redux: An Update to the Deep Space Rescue Corps (DSRC) Careers "
    "CHARGEN for Classic Traveller”, Freelance Traveller, July/August 2020.",
    version=1,
    books=("vocabulary", "classic", "sappers"),
    build=build,
    pages=pages,
    switches=(TERMS, SKILL_CAP),
    particulars={
        "injury": "the injury that ended a career",
        "condition": "being grounded, after too much time in low berths",
    },
)
