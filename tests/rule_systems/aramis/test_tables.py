"""The setting's cells, typed in a second time in the article's own layout."""

import pytest

from lifepath.api.options import rulebook
from lifepath.rule_systems.aramis.load.setting import aramis_book

BOOK = rulebook("aramis")
WORLDS = {world.name: world for world in BOOK.generator.setting.worlds}
NAMES = ["Pysadi", "Vanejen", "Natoko", "Patinir", "Aramis"]
SHORT = {
    "Commo": "Communications",
    "JOT": "Jack-of-all-Trades",
    "Wheeled": "Wheeled Vehicle",
    "Tracked": "Tracked Vehicle",
    "Sm Water": "Small Watercraft",
    "Lg Water": "Large Watercraft",
    "LTA": "Lighter-than-air Craft",
    "Accel": "Accelerator Rifle",
    "Snub": "Snub Pistol",
    "0-G": "Zero-G Environment",
    "Prop": "Prop-driven Fixed Wing",
    "Jet": "Jet-driven Fixed Wing",
}


def columns(text):
    rows = [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]
    return [[cell for cell in column if cell] for column in zip(*rows, strict=True)]


def cell(entry):
    if entry.table is not None:
        return f">{entry.table.name}"
    return "/".join(each.name for each in entry.members) if " or " in entry.name else entry.name


def assert_cells(tables, text):
    spelt = [
        ["/".join(SHORT.get(part, part) for part in each.split("/")) for each in column]
        for column in columns(text)
    ]
    assert [[cell(row) for row in table.rows] for table in tables] == spelt


def fifth(world, name):
    return WORLDS[world].fifth_named[name].table


def test_the_law_levels_are_as_printed():
    assert [WORLDS[name].law for name in NAMES] == [7, 4, 1, 2, 6]


def test_the_background_tables_are_as_printed():
    assert_cells(
        [WORLDS[name].background_tables[0] for name in NAMES],
        """
        Linguistics | Brawling | >Vice | >Vice | >Vice
        Liaison/Admin | Liaison | >Economic | >Patinir | >Economic
        Swimming | Swimming | Commo | Vacc Suit | >Vice
        Wheeled | Wheeled | ATV | Ship's Boat | Club/Dagger
        >Pysadi Weapons | >Vanejen Weapons | Computer | Computer | Computer
        Sm Water | Sm Water | >Economic | >Economic | >Economic
        """,
    )
    assert_cells(
        [WORLDS[name].background_tables[1] for name in NAMES],
        """
        Survival | Admin | JOT | JOT | Computer
        Equestrian | Legal | Electronics | Electronics | >Vice
        Hunting | Trader | Mechanical | Mechanical | >Economic
        Recruiting | Gambling | Dagger | Robot Ops | >Aramis
        Mechanical | Carousing | Medical | Survey | Admin
        Tracked | Steward | >Economic | Commo | Carousing
        """,
    )
    subs = {table.name: table for world in WORLDS.values() for table in world.sub_tables}
    order = ["Pysadi Weapons", "Vanejen Weapons", "Economic", "Patinir", "Vice", "Aramis"]
    assert_cells(
        [subs[name] for name in order],
        """
        Sling | Bows | Admin | Prospecting | Bribery | Electronics
        Polearms | Dagger/Blade | Broker | Demolitions | Carousing | Mechanical
        Blade | Club/Cudgel | Trader | 0-G | Streetwise | Vacc Suit
        Club | Crossbows | Legal | Accel/Snub | Gambling | Shotgun
        Cudgel | Swords | Liaison | Navigation | Brawling | Robotics/Robot Ops
        Brawling | Revolver/Rifle | Steward | Medical | Leader | Linguistics
        """,
    )


def test_the_tech_chart_is_as_printed():
    worlds = BOOK.loader.load(aramis_book).worlds
    assert ["".join(each[0] for each in worlds[name].tech.values()) for name in NAMES] == [
        "424242444424448",
        "525556655555568",
        "848989988899999",
        "9488A8A888888A9",
        "B5DD9DDDDDDDDDB",
    ]


def test_the_fifth_columns_are_as_printed():
    assert [[row.name for row in WORLDS[name].fifth.rows] for name in NAMES] == columns(
        """
        Business | Vice | Transport | Space | Transport
        Business | Vice | Business | Business | Business
        Transport | Business | Vice | Vice | Vice
        Personal | Transport | Technical | Technical | Technical
        Vice | Personal | Space | Personal | Space
        Combat | Combat | Personal | Combat | Personal
        Business | Vice | Combat | Space | Combat
        """
    )


def test_the_shared_fifth_tables_are_as_printed():
    names = ["Business", "Vice", "Personal", "Technical", "Hi-Tech", "Space", "Advanced Space"]
    assert_cells(
        [fifth("Natoko", name) for name in names],
        """
        Admin | Carousing | Linguistics | Mechanical | Computer | Steward | Vacc Suit
        Broker | Gambling | Leader | Medical | Robot Ops | Medical | Vacc Suit
        Legal | Streetwise | Physical | Gunnery | Robotics | Gunnery | Survey/Prospecting
        Liaison | Brawling | Mental | Engineering | Gravitics | Engineering | 0-G/Zero-G Combat
        Trader | Bribery | +1 SOC | Navigation | JOT | Navigation | Accel/Snub
        Carousing | Forgery | Special | >Hi-Tech | >Space | Pilot | Ship's Boat
        | | | | | >Advanced Space |
        """,
    )


def test_the_transport_tables_are_as_printed():
    assert_cells(
        [fifth(name, "Transport") for name in NAMES if name != "Patinir"],
        """
        Equestrian | Equestrian | Equestrian | Grav Belt
        Equestrian | Wheeled | ATV | Vacc Suit
        Sm Water | Sm Water | Hovercraft | Vacc Suit
        LTA | LTA | Grav Belt | ATV
        Wheeled | Lg Water | Air/Raft | Grav Vehicle
        Lg Water | Submersible | Helicopter | Ship's Boat
        | Prop | Jet |
        """,
    )


def test_the_combat_tables_are_as_printed():
    assert_cells(
        [fifth(name, "Combat") for name in NAMES],
        """
        Brawling/Club | Brawling/Club | Brawling/Club | Brawling/Club | Brawling/Club
        Club/Cudgel | Blade Combat | Dagger/Sword | Dagger/Sword | Brawling/Club
        Sling | Bow Combat | Pistol | Pistol | Dagger/Foil
        Blade/Dagger | Revolver | Rifle/Shotgun/SMG | Shotgun/SMG | Shotgun
        Polearms and Bayonet | Auto Pistol | Laser Weapons | Demolitions | Snub
        Revolver | Rifle/Carbine | Accel/Snub | Zero-G Weapons | Accel
        """,
    )
    assert fifth("Natoko", "Combat").rows[4].meaning() == "Laser Rifle, Laser Carbine, Laser Pistol"
    assert fifth("Patinir", "Combat").rows[5].meaning() == "Accelerator Rifle, Snub Pistol"


EMPLOYERS = {
    "Imperiallines": "IL",
    "Feudal Family": "FF",
    "Imperial Government": "IG",
    "Imperial Research Station Gamma": "Gamma",
    "Local Company": "Lo",
    "Free Trader": "FT",
    "Patinir Government": "PG",
    "Patinir Marshals": "PM",
    "Ancient Site": "AS",
}
CAREERS = """
    Army | - | FF | Yes | - | Yes
    Belter | - | - | - | Yes | Yes
    Bureaucrat | IL | FF | Na Tu | PG St IL Lo | IG Tu Ak Na Lo
    Diplomat | IG | IG FF | - | IG | IG
    Doctor | IL | Yes | Na Tu | Yes | Yes
    Flyer | IL | FF | - | - | Lo IG
    Hunter | Yes | Yes | - | - | -
    Law Enforcer | IL | FF | Na Tu | IL Lo PM St | IG Ak Tu Na Lo
    Marines | - | FF | Yes | - | Yes
    Merchant | IL | - | Na Tu | IL FT | Tu Ak Na FT
    Navy | - | - | Yes | Pa | Yes
    Noble | - | FF | - | - | IG
    Other | Yes | Yes | Yes | Yes | Yes
    Pirate | - | - | - | Yes | -
    Rogue | Yes | Yes | - | Yes | Yes
    Sailor | Yes | Yes | - | - | -
    Scientist | Au | Gamma | - | AS St Lo | Yes
    Scout | - | - | Yes | - | Yes
"""


@pytest.mark.parametrize("world", NAMES)
def test_each_worlds_careers_and_employers_are_as_printed(world):
    careers, *cells = columns(CAREERS)
    printed = dict(zip(careers, cells[NAMES.index(world)], strict=True))
    assert {
        opening.name: " ".join(EMPLOYERS.get(e.name, e.name[:2]) for e in opening.employers)
        or "Yes"
        for opening in WORLDS[world].openings
    } == {career: text for career, text in printed.items() if text != "-"}


@pytest.mark.parametrize(
    ("school", "throws"),
    [
        ("College", "9 2 EDU 9 | 7 2 INT 8 | 10 1 EDU 10"),
        ("OTC", "8 1 SOC 8"),
        ("NOTC", "8 1 SOC 10"),
        ("Naval Academy", "10 2 SOC 10 | 9 2 INT 8 | 9 1 INT 9"),
        ("Military Academy", "10 2 STR 10 | 9 2 EDU 8 | 9 1 INT 9"),
        ("Tukera Merchant Academy", "9 2 EDU 10 | 9 2 INT 8 | 9 1 INT 9"),
        ("Naasirka Merchant Academy", "9 2 EDU 10 | 9 2 INT 8 | 9 1 INT 9"),
        ("Medical School", "9 2 EDU 10 | 8 2 INT 9 | 11 1 EDU 11"),
        ("Flight School", "9 1 DEX 9 | 7 1 INT 8"),
    ],
)
def test_each_schools_throws_are_as_printed(school, throws):
    """Admission, success and honors: a target, a modifier and the score that earns it."""
    (found,) = [each for each in WORLDS["Aramis"].schools if each.name == school]
    printed = [each.printed() for each in (found.admission, found.success, found.honors) if each]
    assert printed == ["{}+ (+{} if {} {}+)".format(*each.split()) for each in throws.split("|")]


def test_the_merchant_academys_departments_are_as_printed():
    assert_cells(
        BOOK.generator.setting.charts.departments,
        """
        Navigation  | Mechanical  | Steward | Steward  | Admin      | Trader
        Admin       | Electronics | Medical | Medical  | Liaison    | Broker
        Pilot       | Engineering | Liaison | Medical  | Bribery    | Computer
        Legal       | Admin       | Gunnery | Medical  | Admin      | Liaison
        Ship's Boat | Engineering | Steward | Computer | Admin      | Trader
        Leader      | Gravitics   | Liaison | Medical  | Streetwise | Broker
        """,
    )


def test_the_enlisted_titles_are_as_printed():
    trades = BOOK.generator.setting.trades
    soldiers, ratings = columns(
        """
        Private          | Spacehand Recruit
        Lance Corporal   | Spacehand Apprentice
        Corporal         | Able Spacehand
        Lance Sergeant   | Petty Officer Third Class
        Sergeant         | Petty Officer Second Class
        Gunnery Sergeant | Petty Officer First Class
        Leading Sergeant | Chief Petty Officer
        First Sergeant   | Senior Chief Petty Officer
        Sergeant Major   | Master Chief Petty Officer
        """
    )
    ladders = [trades[name].enlisted for name in ("Army", "Marines", "Navy")]
    assert ladders == [soldiers, soldiers, ratings]


def test_barbarians_have_a_special_duty_number_though_no_world():
    assert BOOK.generator.setting.trades["Barbarian"].special_duty == 7
