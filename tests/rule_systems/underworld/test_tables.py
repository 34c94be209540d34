"""The printed cells, typed in again, and house rules laid over them."""

import pytest

from lifepath.api.options import rulebook
from lifepath.api.packs import parse_pack
from lifepath.errors import TableError
from lifepath.rule_systems.system import book_of

# Each assignment: the throws that draw it; Survival, Skill, Special, Promotion and Change.
ASSIGNMENTS = {
    "Rogue": {
        "Hits & Terrorism": ([2], 7, 7, 8, 0, 5),
        "Protection & Extortion": ([3, 4], 4, 9, 9, 0, 5),
        "Vice Work": ([5, 6], 5, 9, 8, 0, 5),
        "Robbery & Burglary": ([7, 8], 6, 8, 9, 0, 5),
        "Fraud & Finance": ([9, 10], 3, 8, 8, 0, 6),
        "High Tech Crime": ([11, 12], 3, 7, 8, 0, 5),
    },
    "PI": {
        "Down Or Out": ([2], 0, 0, 0, 0, 0),
        "Acquisitions": ([3, 4], 6, 7, 7, 0, 6),
        "Missing Persons": ([5, 6], 4, 8, 8, 0, 5),
        "Investigation & Shadowing": ([7, 8], 5, 8, 7, 0, 5),
        "Private Patron": ([9, 10], 6, 8, 8, 0, 6),
        "Nasty Business": ([11], 7, 7, 7, 0, 5),
        "Noir Adventure": ([12], 7, 6, 6, 0, 4),
    },
    "Police": {
        "Disciplinary Action": ([2], 5, 8, 8, 10, 8),
        "Detective": ([3, 4], 6, 7, 7, 8, 6),
        "Desk Job": ([5], 3, 8, 9, 10, 7),
        "Beat Cop": ([6, 7, 8], 5, 8, 8, 10, 8),
        "Elite Force": ([9, 10], 6, 7, 7, 8, 6),
        "High Tech Investigation": ([11], 3, 7, 7, 9, 5),
        "Internal Affairs": ([12], 4, 6, 5, 9, 6),
    },
}

CELLS = """
Rogue/Rogue Life: +1 STR; +1 END; Gun Combat or Blade Combat; Vehicle; Brawling; -1 SOC
Rogue/Rogue Advanced: +1 EDU; +1 INT; Medical; Recruiting; Leader; Legal
Rogue/Hits & Terrorism: Gun Combat; Intrusion; Demolitions; Vehicle; Brawling; Interrogation
Rogue/Protection & Extortion: Brawling; Gun Combat; Bribery; Streetwise; Intrusion; Leader
Rogue/Vice Work: Blade Combat; Medical; Vehicle; Carousing; Bribery; Gambling
Rogue/Robbery & Burglary: Gun Combat; Demolitions or Intrusion; Vehicle; Streetwise;
  Electronics; Recruiting
Rogue/Fraud & Finance: Computer; Forgery; Bribery; Streetwise; Admin; Interrogation
Rogue/High Tech Crime: Computer; Hacking; Electronics; Jack-of-all-Trades; Streetwise; +1 EDU
Rogue/Rogue Specials: On Trial; On Trial; On Trial; Big Score; Big Score; Patron
Rogue/Benefits: Low Passage; +1 SOC; Gun; Blade; High Passage; TAS
Rogue/Cash: Cr0; Cr0; Cr10,000; Cr10,000; Cr50,000; Cr100,000; Cr100,000
PI/PI Life: +1 STR; +1 END; Gun Combat or Blade Combat; Vehicle; Brawling; Carousing
PI/PI Advanced: +1 EDU; +1 INT; Computer; Admin; Interrogation; Legal
PI/Acquisitions: Streetwise; Liaison; Intrusion; Computer; Bribery; Forgery
PI/Missing Persons: Streetwise; Liaison; Admin; Computer; Bribery; Interrogation
PI/Investigation & Shadowing: Vehicle; Electronics; Recon; Computer; Legal; Jack-of-all-Trades
PI/Private Patron: Gun Combat; Liaison; Intrusion; Forgery; Legal; Leader
PI/Nasty Business: Gun Combat; Blade Combat; Brawling; Demolitions; Vehicle; Leader
PI/Noir Adventure: Medical; Interrogation; Vehicle; Jack-of-all-Trades; Survival; +1 SOC
PI/PI Specials: On Trial; Vendetta; Big Score; Hero; Journey; Patron
PI/Benefits: +1 INT; +1 EDU; Gun; Middle Passage; High Passage; TAS
PI/Cash: Cr1,000; Cr5,000; Cr10,000; Cr10,000; Cr10,000; Cr20,000; Cr20,000
Police/Police Life: +1 STR; +1 DEX; Service Weapon; Vehicle; Brawling; Streetwise
Police/Police Advanced: +1 EDU; +1 INT; Computer; Leader; Interrogation; Legal
Police/Detective: Streetwise; Gun Combat; Interrogation; Computer; Blade Combat; Brawling
Police/Desk Job: Admin; Admin; Forgery; Computer; Legal; Instruction
Police/Beat Cop: Streetwise; Brawling; Vehicle; Carousing; Jack-of-all-Trades; Interrogation
Police/Elite Force: Medical; Demolitions; Elite Weapon;
  Bribery or Forgery or Carousing or Gambling or Intrusion; Vehicle; Interrogation
Police/High Tech Investigation: Computer; Liaison; Streetwise; Hacking; Electronics; +1 EDU
Police/Internal Affairs: Liaison; Interrogation; Admin; Computer; Leader; Legal
Police/Police Specials: Corruption; On Trial; Vendetta; Hero; Journey; Patron
Police/Benefits: Low Passage; Middle Passage; Gun; Watch; +1 EDU; High Passage; TAS
Police/Cash: Cr2,000; Cr5,000; Cr10,000; Cr10,000; Cr20,000; Cr30,000; Cr40,000
/Jail Skills: Brawling; Brawling; Streetwise; +1 STR; +1 END; +1 END
/Journey Skills: Gunnery or Communications; Liaison; Vehicle or Ship's Boat; Vacc Suit;
  Carousing; Zero-G Combat
"""


@pytest.mark.parametrize("career", ASSIGNMENTS)
def test_the_assignments_are_as_printed(career):
    table = rulebook("underworld").generator.careers()[career].assignments
    found = {}
    for total, a in enumerate(table.rows, table.low):
        row = ([], a.survival, a.skill, a.special, a.promotion, a.change)
        found.setdefault(a.name, row)[0].append(total)
    assert found == ASSIGNMENTS[career]


def test_every_cell_is_as_printed():
    tables = {f"{t.group}/{t.name}": t for t in rulebook("underworld").generator.tables()}
    for line in CELLS.strip().replace("\n  ", " ").splitlines():
        name, cells = line.split(": ")
        assert [row.name for row in tables[name].rows] == cells.split("; "), name


def housed(file, old, new):
    text = (book_of("underworld").folder / file).read_text(encoding="utf-8")
    assert old in text
    return rulebook("underworld", packs=[parse_pack(text.replace(old, new).encode(), "mine.toml")])


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("careers.toml", '"Hacking"', '"Hackng"', "Did you mean Hacking"),
        ("careers.toml", '  "Desk Job",', '  "Desk Jb",', "Did you mean Desk Job"),
        ("careers.toml", '  "Hits & Terrorism",', '  "Down Or Out",', "no assignment"),
        ("careers.toml", 'probation = "Beat Cop"', 'probation = "Nope"', "no assignment"),
        ("careers.toml", "reenlistment = 5", "reenlistment = 2", "reenlistment"),
        ("careers.toml", "promotion = 10\n", "", "promotion throw"),
        ("careers.toml", '"Revolver"]', '"Pilot"]', "members of Gun Combat"),
        ("careers.toml", "rank = 3, gain", "rank = 7, gain", "above the top"),
        ("careers.toml", "careers.PI", "careers.Adventure", "Rename the service"),
        ("careers.toml", '"Desk Job"', '"Police Life"', "already in use"),
        ("careers.toml", '"Nasty Business"', '"Down Or Out"', "already in use"),
        ("tables.toml", "min = 14, max = 15", "min = 15, max = 15", "total of 14"),
        ("tables.toml", '"acquittal"', '"jail"', "acquits"),
        ("tables.toml", "years = 10, ", "", "needs `years`"),
        ("tables.toml", '"Busy Year"', '"Busy Week"', "not a benefit"),
    ],
)
def test_faulty_house_rules_name_file_and_cause(file, old, new, fault):
    with pytest.raises(TableError, match=rf"mine\.toml.*{fault}"):
        housed(file, old, new)


def test_a_house_trial_table_may_run_past_the_printed_one():
    rows = '{ min = 16, max = 19, verdict = "acquittal" }, { min = 20, verdict'
    book = housed("tables.toml", "{ min = 16, verdict", rows)
    life, trial = book.generator.life, book.generator.years.tables.trial
    assert [life.read(trial, total).soc for total in (-3, 19, 20, 30)] == [-10, 0, 1, 1]


def test_a_house_career_is_played_year_by_year():
    book = housed("careers.toml", "careers.PI", 'careers."Bounty Hunter"')
    book = rulebook("underworld", career="bounty hunter", packs=book.loader.packs)
    lives = [book.play(1, index) for index in range(20)]
    assert any(e.career == "Bounty Hunter" and e.step == "change" for c in lives for e in c.events)
