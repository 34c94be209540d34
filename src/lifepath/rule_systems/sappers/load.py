"""Building the Sappers' tables from their files, with every name checked."""

from lifepath.engine.entries import Table
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.rule_systems.common import schema as common
from lifepath.rule_systems.common.cells import read_automatic, read_payout, read_target
from lifepath.rule_systems.common.rules.career import Loss
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.rule_systems.sappers import schema
from lifepath.rule_systems.sappers.rules.career import IRRC, Branch, SapperTables
from lifepath.tables.books import Place
from lifepath.tables.loader import Loader
from lifepath.text.naming import fold, suggest

BOOK = "sappers"
MOST_TERMS = 10  # from 18 to 58
COLUMNS = ("personal_development", "service_skills", "advanced_training", "advanced_education")


def _branch(loader: Loader, place: Place, data: schema.Branch, awards: list[list[str]]) -> Branch:
    """`awards` lists the automatic skills of each rank, from 0."""
    name, vocabulary = place[2], loader.load(Vocabulary)
    tables = [
        vocabulary.skill_table(
            key.replace("_", " ").title(), getattr(data, key), (*place, key), name
        )
        for key in COLUMNS
    ]
    branch = Branch(name, tables, read_payout(vocabulary, place, data.cash, data.benefits))
    branch.first_term_skills, branch.skills_a_term = data.first_term_skills, data.skills_a_term
    branch.automatic = [
        read_automatic(vocabulary, place, common.Automatic(rank=rank, gain=gain))
        for rank, gains in enumerate(awards)
        for gain in gains
    ]
    return branch


def sapper_tables(loader: Loader) -> SapperTables:
    """Load them with `loader.load(sapper_tables)`."""
    vocabulary = loader.load(Vocabulary)
    book = loader.read(BOOK, schema.Sections)
    place, data = (BOOK, "careers", IRRC), book.careers["IRRC"]
    corps = _branch(loader, place, data, [rank.skills for rank in data.ranks])
    promotion = read_target(vocabulary, (*place, "promotion"), data.promotion)
    prior = {
        fold(name): _branch(loader, (BOOK, "prior", name), each, [each.automatic])
        for name, each in book.prior.items()
    }
    if fold(IRRC) in prior:
        loader.fault((BOOK, "prior"), "the IRRC cannot come before itself. Rename that service.")
    for name in book.prior_table:
        if fold(name) not in prior:
            hint = suggest(name, book.prior)
            loader.fault((BOOK, "prior_table"), f"{name!r} is no prior service. {hint}")
    loader.stop_on_faults()

    drawn = Table("Prior Service", [prior[fold(name)] for name in book.prior_table])
    tables = SapperTables(corps, promotion, drawn)
    tables.branches += prior.values()
    for branch, each in zip(tables.branches, [data, *book.prior.values()], strict=True):
        tables.by_name |= dict.fromkeys(each.aliases, branch)
    tables.by_name |= {branch.name: branch for branch in tables.branches}
    tables.ranks = [rank.title for rank in data.ranks]
    terms = range(MOST_TERMS + 1)
    aging = {int(term): losses for term, losses in book.aging.items()}
    pensions = {int(term): pay for term, pay in book.pension.items()}
    tables.aging = [
        [Loss(CHARACTERISTICS.index(s), t.on, t.lose) for s, t in aging.get(term, {}).items()]
        for term in terms
    ]
    tables.pensions = [pensions.get(term, 0) for term in terms]
    return tables
