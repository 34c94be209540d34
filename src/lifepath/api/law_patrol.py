"""The police of an encounter, as rolled characters."""

from collections.abc import Sequence

from msgspec.structs import replace

from lifepath.api.options import rulebook
from lifepath.engine.amendments import amend
from lifepath.engine.saved import Amendment, Character
from lifepath.errors import NotFoundError
from lifepath.rules.justice.case_schema import LawResult
from lifepath.rules.shelf import Pack

MOST_LIVES = 5_000

_IN_GOOD_STANDING = ("left", "retired", "discharged", "serving")


def roll_patrol(result: LawResult, packs: Sequence[Pack]) -> list[Character]:
    """The seed's first commoners who served in the police and ended fit for duty.

    The first may be a sergeant. The rest are of the lowest rank.
    """
    met = result.encounter
    if met is None or not met.officers:
        return []
    rules = {"second_careers": "off"}
    book = rulebook("underworld", career="Police", world=result.world, rules=rules, packs=packs)
    kit = ", ".join(filter(None, [*met.weapons, met.armour]))
    officers: list[Character] = []
    for index in range(MOST_LIVES):
        sheet = book.play(result.seed, index, story=False)
        served = [(each.name, each.ended in _IN_GOOD_STANDING) for each in sheet.careers]
        if not sheet.alive or served != [("Police", True)]:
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
