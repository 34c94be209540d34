"""The police of an encounter, as rolled characters."""

from collections.abc import Sequence

from msgspec.structs import replace

from lifepath.characters.amendments import amend
from lifepath.engine.data.character import Amendment, Character
from lifepath.errors import NotFoundError
from lifepath.justice.data import LawResult
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.rule_systems.system import every_system
from lifepath.tables.books import Pack

MOST_LIVES = 5_000

_IN_GOOD_STANDING = ("left", "retired", "discharged", "serving")


def roll_patrol(result: LawResult, packs: Sequence[Pack]) -> list[Character]:
    """The seed's first commoners who served in the police and ended fit for duty.

    The first may be a sergeant. The rest are of the lowest rank.
    """
    met = result.encounter
    if met is None or not met.officers:
        return []
    police = next(system.police for system in every_system() if system.police)
    book = Rulebook(replace(police, world=result.world), [p for p in packs if not p.edition])
    kit = ", ".join(filter(None, [*met.weapons, met.armour]))
    officers: list[Character] = []
    for index in range(MOST_LIVES):
        sheet = book.play(result.seed, index, story=False)
        served = [(each.name, each.ended in _IN_GOOD_STANDING) for each in sheet.careers]
        if not sheet.alive or served != [(police.careers[0], True)]:
            continue
        if sheet.title or sheet.careers[0].rank > (1 if officers else 2):
            continue
        duty = "On patrol" if len(officers) < met.officers else "Called as backup"
        officer = book.play(result.seed, index)
        issued = replace(officer, particulars={**officer.particulars, "kit": [kit]})
        entry = Amendment(date=result.world, kind="patrol", text=f"{duty}, with {kit}.")
        officers.append(amend(officer, issued, entry))
        if len(officers) == met.officers + met.backup:
            return officers
    raise NotFoundError(f"Too few of {MOST_LIVES:,} lives joined the police to make up a patrol.")
