"""The printed cells, typed in again row by row, and house rules laid over them."""

import pytest

from lifepath.api.options import rulebook
from lifepath.api.packs import parse_pack
from lifepath.errors import TableError
from lifepath.rule_systems.system import book_of

SHORT = {"JOT": "Jack-of-all-Trades", "Zero G": "Zero-G Environment"}
# The four skill columns, the benefit and the cash for each face of the die.
PRINTED = {
    "IRRC": """
        +1 STR | Blade | Ship's Boat | Naval Architect | Gold Timepiece | 25000
        +1 DEX | Vacc Suit | Medical | Legal | +1 INT | 50000
        +1 END | Zero G | Demolitions | Gravitics | +1 EDU | 75000
        +1 EDU | Damage Control | Computer | Engineering | Sapper's Axe | 100000
        Blade Combat | Liaison | Survival | Navigation | Middle Passage | 125000
        Gambling | Air/Raft | Gun Combat | Pilot | High Passage | 150000
        +1 SOC | 170000""",
    "Scout": """
        +1 STR | Air/Raft | Vehicle | Medical | Low Passage | 10000
        +1 DEX | Vacc Suit | Mechanical | Navigation | +2 INT | 20000
        +1 END | Mechanical | Electronics | Engineering | +2 EDU | 30000
        +1 INT | Navigation | JOT | Computer | Blade | 40000
        +1 EDU | Electronics | Gunnery | Pilot | Gun | 50000
        Gambling | JOT | Medical | Pistol | Middle Passage | 60000
        70000""",
    "Navy": """
        +1 STR | Ship's Boat | Vacc Suit | Medical | Low Passage | 1000
        +1 DEX | Vacc Suit | Mechanical | Navigation | +1 INT | 2500
        +1 END | Zero G | Electronics | Engineering | +2 EDU | 5000
        +1 INT | Gunnery | Engineering | Computer | Blade | 10000
        +1 EDU | Blade Combat | Gunnery | Pilot | Middle Passage | 25000
        +1 SOC | Gun Combat | JOT | Admin | High Passage | 50000
        70000""",
    "Marines": """
        +1 STR | ATV | Vehicle | Medical | Low Passage | 2500
        +1 DEX | Vacc Suit | Mechanical | Gunnery | +2 INT | 5000
        +1 END | Blade Combat | Electronics | Demolitions | +1 EDU | 7500
        Gambling | Gun Combat | Gunnery | Computer | Blade | 10000
        Brawling | Gunnery | Blade Combat | Leader | Middle Passage | 20000
        Blade Combat | Zero G | Gun Combat | Admin | High Passage | 30000
        40000""",
}


@pytest.mark.parametrize("name", PRINTED)
def test_every_cell_is_as_printed(name):
    branch = rulebook("sappers").generator.careers()[name]
    columns = [*branch.educated_tables, branch.payout.benefits, branch.payout.cash]
    for row, line in enumerate(PRINTED[name].strip().splitlines()):
        *cells, cash = line.strip().split(" | ")
        printed = [SHORT.get(cell, cell) for cell in cells] + [f"Cr{int(cash):,}"]
        assert [table.rows[row].name for table in columns if row < len(table.rows)] == printed


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"Gravitics"', '"Gravitix"', "Did you mean Gravitics"),
        ('["Scout", "Navy"', '["Scout", "Nevy"', "Did you mean Navy"),
        ("10 = 12000", "11 = 12000", "pension"),
        ("sappers.prior.Scout", "sappers.prior.IRRC", "before itself"),
        ("skills_a_term = 2", "skils_a_term = 2", "skils_a_term"),
    ],
)
def test_faulty_house_rules_name_file_and_cause(old, new, fault):
    text = (book_of("sappers").folder / "tables.toml").read_text(encoding="utf-8")
    assert old in text
    with pytest.raises(TableError, match=rf"mine\.toml.*{fault}"):
        rulebook("sappers", packs=[parse_pack(text.replace(old, new).encode(), "mine.toml")])
