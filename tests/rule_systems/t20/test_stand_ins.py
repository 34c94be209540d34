"""The stand-in tables, worked out again by the method that docs/t20-tables.md gives."""

import pytest

from lifepath.api.options import rulebook

# Entry; the Routine survival, commission and promotion checks; reenlistment; awards; cash bonus.
CAREERS = {
    "Academic": ("EDU 11+", "EDU 4", "INT 9", "INT 7", 4, "Commendation", False),
    "Army": ("CON 10+", "EDU 4", "CON 20", "EDU 9", 4, "MCUF", False),
    "Athlete": ("CON 14+", "DEX 4", "DEX 20", "DEX 13", 7, "", True),
    "Barbarian": ("CON 10+", "STR 7", "", "", 4, "", False),
    "Belter": ("INT 9+", "DEX 9", "", "", 4, "", True),
    "Diplomat": ("SOC 11+", "EDU 4", "INT 20", "SOC 9", 4, "", False),
    "Engineer": ("EDU 11+", "DEX 3", "EDU 20", "INT 13", 4, "", True),
    "Entertainer": ("CHA 11+", "INT 3", "CHA 20", "CHA 13", 7, "", True),
    "Flyer": ("CON 10+", "DEX 4", "EDU 20", "EDU 9", 4, "MCUF", False),
    "Law Enforcer": ("SOC 11+", "INT 7", "EDU 20", "EDU 7", 7, "Commendation", False),
    "Marines": ("INT 11+", "CON 7", "EDU 20", "SOC 9", 7, "MCUF", False),
    "Mercenary": ("INT 9+", "CON 7", "INT 20", "INT 7", 4, "", True),
    "Merchant": ("INT 9+", "INT 4", "INT 20", "EDU 13", 3, "", True),
    "Navy": ("INT 11+", "INT 4", "SOC 20", "EDU 7", 4, "MCUF", False),
    "Noble": ("SOC 14+", "SOC 3", "", "", 7, "", True),
    "Professional": ("SOC 11+", "EDU 3", "SOC 20", "INT 13", 4, "", True),
    "Rogue": ("DEX 10+", "DEX 3", "STR 20", "INT 9", 3, "", True),
    "Sailor": ("CON 10+", "CON 4", "INT 20", "EDU 9", 4, "MCUF", False),
    "Scout": ("INT 11+", "CON 9", "", "", 7, "Commendation", False),
    "Traveller": ("", "CON 4", "", "", 4, "", True),
}
# For each face of the d20: the shift in survival, the decoration DC and the bonus DC.
DUTIES = [(-3, 0, 17)] * 5 + [(0, 18, 14)] * 9 + [(2, 14, 11)] * 4 + [(4, 10, 8)] * 2


@pytest.fixture(scope="module")
def book():
    return rulebook("t20").generator.book


def shifted(check, shift):
    return max(int(check[4:]) + shift, 2) if check else 0


@pytest.mark.parametrize("name", CAREERS)
def test_each_careers_checks_are_as_printed(book, name):
    entry, survival, commission, promotion, reenlistment, award, cash = CAREERS[name]
    career = book.by_name[name]
    assert (career.requirement.printed, career.reenlistment) == (entry, reenlistment)
    assert career.first_only == (name in ("Barbarian", "Belter"))
    assert "".join(each.name for each in career.awards[:1]) == award
    columns = (career.survival_dms, career.commission_dms, career.promotion_dms)
    abilities = ["".join(dm.label for dm in column) for column in columns]
    assert abilities == [survival[:3], commission[:3], promotion[:3]]
    for row, (shift, decoration, bonus) in zip(career.assignments.rows, DUTIES, strict=True):
        assert (row.survival, row.commission, row.promotion) == (
            shifted(survival, shift),
            min(shifted(commission, -shift), 20),
            shifted(promotion, -shift),
        )
        assert (row.decoration, row.xp_bonus) == (decoration * bool(award), bonus)
        assert (row.cash_bonus, row.harder_for_officers) == (bonus * cash, bool(promotion))


def test_each_races_ages_scale_with_its_terms(book):
    assert len(book.races) == 9
    for race in book.races:
        ages = [round(18 + (human - 18) * race.max_terms / 7) for human in (40, 60, 80)]
        assert (race.adult, [group.age for group in race.groups]) == (18, ages)
        sides = {"Sydite": 8, "Ursa": 6}.get(race.name, 10)
        assert (race.lifespan, race.lifespan_dice, race.lifespan_sides) == (ages[2], 2, sides)
