"""Building Classic's tables from their files, with every name checked."""

import re
from collections.abc import Iterable, Mapping
from typing import TypeVar

from lifepath.engine.entries import Option, Table
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.naming import find, fold, suggest
from lifepath.rules.classic import schema
from lifepath.rules.classic.career import Automatic, Career, ClassicTables, Dm, Loss, Payout, Target
from lifepath.rules.schema import split_level, spread
from lifepath.rules.shelf import Place, Shelf
from lifepath.rules.vocabulary.load import Vocabulary

T = TypeVar("T", bound=Option)

EDU8_TABLE = "Advanced Education 8+"
OLDEST_BAND = 100

_RANGE = re.compile(rf"({'|'.join(CHARACTERISTICS)}) *(\d{{1,2}}) *([+-])", re.IGNORECASE)


def read_dm(shelf: Shelf, place: Place, text: str, amount: int = 0) -> Dm:
    """A condition written as "INT 8+" or "SOC 7-"."""
    match = _RANGE.fullmatch(text.strip())
    if match is None:
        shelf.fault(place, f'{text!r} is not a condition. Write it as "INT 8+" or "SOC 7-".')
        return Dm(text, 0, 0, 0, 0)
    stat, score = match[1].upper(), int(match[2])
    low, high = (score, 99) if match[3] == "+" else (0, score)
    return Dm(f"{stat} {score}{match[3]}", CHARACTERISTICS.index(stat), low, high, amount)


def read_target(shelf: Shelf, place: Place, throw: schema.Throw) -> Target:
    return Target(throw.target, [read_dm(shelf, place, *dm) for dm in throw.dms.items()])


def read_payout(shelf: Shelf, place: Place, cash: list[int], benefits: list[str]) -> Payout:
    """The mustering-out tables of the career at `place`."""
    vocabulary = shelf.load(Vocabulary)
    return Payout(
        vocabulary.cash_table(cash, (*place, "cash"), place[2]),
        vocabulary.benefit_table(benefits, (*place, "benefits"), place[2]),
    )


def read_automatic(shelf: Shelf, place: Place, award: schema.Automatic) -> Automatic:
    name, level = split_level(award.gain)
    return Automatic(award.rank, shelf.load(Vocabulary).training(name, place), level)


def careers_asked(names: Iterable[str], careers: Mapping[str, T]) -> list[T]:
    """The careers that a user named, each once."""
    return list(dict.fromkeys(find(name, careers, "career", "careers") for name in names))


def _career(shelf: Shelf, name: str, data: schema.Career) -> Career:
    place, vocabulary = ("classic", "careers", name), shelf.load(Vocabulary)

    def target(step: str, throw: schema.Throw | None) -> Target | None:
        return None if throw is None else read_target(shelf, (*place, step), throw)

    survival = read_target(shelf, (*place, "survival"), data.survival)
    career = Career(name, data.book, survival, read_payout(shelf, place, data.cash, data.benefits))
    career.start_age = data.start_age
    if data.requires:
        career.requires = read_dm(shelf, (*place, "requires"), data.requires)
    career.enlistment = target("enlistment", data.enlistment)
    career.commission = target("commission", data.commission)
    career.promotion = target("promotion", data.promotion)
    career.reenlistment = data.reenlistment
    career.skills_a_term = data.skills_a_term
    career.ranks = data.ranks
    career.automatic = [read_automatic(shelf, (*place, "automatic"), a) for a in data.automatic]
    career.tables = [
        vocabulary.skill_table(title, cells, (*place, "skills", title), name)
        for title, cells in data.skills.items()
    ]
    career.educated_tables = list(career.tables)
    if data.edu8_skills:
        career.educated_tables.append(
            vocabulary.skill_table(EDU8_TABLE, data.edu8_skills, (*place, "edu8_skills"), name)
        )
    career.pension = data.pension
    career.survival_rises_by_term = "survival_rises_by_term" in data.special
    career.never_retires = "never_retires" in data.special
    career.held_on_failure = "held_on_failure" in data.special
    career.rank_follows_soc = "rank_follows_soc" in data.special
    career.medical_titles = "medical_titles" in data.special
    kinds = ["blades"] + ["guns"] * ("no_guns" not in data.special)
    kinds += ["bows"] * ("bows" in data.special)
    career.familiar_with = f"level 0 in all {' and '.join(kinds)}"

    if not data.skills:
        shelf.fault((*place, "skills"), "is empty. Give at least one table.")
    if bool(data.commission) != bool(data.ranks) or (data.promotion and not data.commission):
        shelf.fault(place, "ranks and a commission throw go together, and promotion needs both.")
    if any(award.rank > len(data.ranks) for award in data.automatic):
        shelf.fault((*place, "automatic"), f"names a rank above the top one, {len(data.ranks)}.")
    return career


def classic_tables(shelf: Shelf) -> ClassicTables:
    """Load them with `shelf.load(classic_tables)`."""
    shelf.load(Vocabulary)
    book = shelf.read("classic", schema.Book)
    careers = {name: _career(shelf, name, data) for name, data in book.careers.items()}
    folded = {fold(name): career for name, career in careers.items()}
    for name in book.draft:
        if fold(name) not in folded:
            shelf.fault(("classic", "draft"), f"{name!r} is no career. {suggest(name, careers)}")
    if len(book.draft) != 6:
        shelf.fault(("classic", "draft"), "needs six careers, one for each face of the die.")
    bands = spread(shelf, ("classic", "aging"), book.aging, 34, OLDEST_BAND)

    draft = Table("Draft", [folded[fold(name)] for name in book.draft])
    tables = ClassicTables(list(careers.values()), draft)
    aliases = {each: careers[name] for name, data in book.careers.items() for each in data.aliases}
    tables.by_name = careers | aliases | careers
    losses = {
        id(band): [Loss(CHARACTERISTICS.index(s), t.save, t.lose) for s, t in band.throws.items()]
        for band in book.aging
    }
    tables.aging = [[] for _ in range(34)] + [losses[id(band)] for band in bands]
    tables.pension_terms = book.pension.terms
    tables.pension = book.pension.pay
    tables.pension_a_term = book.pension.each_further_term
    return tables
