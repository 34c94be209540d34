"""The Sappers' tables as pages to read."""

from lifepath.engine.traveller import ADULT, TERM
from lifepath.rule_systems.sappers import schema
from lifepath.rule_systems.sappers.load import sapper_tables
from lifepath.rule_systems.sappers.rules.career import IRRC, Branch
from lifepath.tables.loader import Loader
from lifepath.tables.pages import Page, side_by_side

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


def pages(loader: Loader) -> list[Page]:
    tables, book = loader.load(sapper_tables), loader.read("sappers", schema.Sections)
    steps = [
        ["Characteristics", "Seven throws of 2D; place the best six as you like"],
        ["Prior service", "On a 1 on 1D, for 1D-3 terms, one at least"],
        ["Terms", "1D+1, or one after prior service; never past age 58"],
        ["Promotion", f"{tables.promotion.printed()}, each term"],
        ["Survival", "2D each term: a 2 grounds and a 12 injures, and either ends the career"],
        ["Skill cap", "INT + END levels in all"],
    ]
    options = (
        "A given UPP replaces the seven throws. Asking for the Scouts, Navy or Marines gives that "
        "prior service. Asking for fewer terms stops a career early, but no career outlasts the "
        "die unless terms=open. "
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
