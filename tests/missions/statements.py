"""Every statement of a mission, checked against the people and worlds that it names.

The worlds are read here from their UWPs, and the people from their sheets, with none of the code
that made the mission.
"""

import json
import re
from fractions import Fraction

from msgspec.structs import replace

import lifepath
from lifepath.missions.telling import Telling
from lifepath.worlds.routes import route

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
SIZE, AIR, WATER, PEOPLE, GOVERNMENT, LAW, TECH = 1, 2, 3, 4, 5, 6, 8
NUMBERS = "a two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = [*NUMBERS.split(), "sixteen", "seventeen", "eighteen", "nineteen"]
TENS = ["twenty", "thirty", "forty", "fifty", "sixty"]


def digit(world, place):
    return DIGITS.index(world.uwp[place])


def has_code(world, *codes):
    return bool({*codes} & {*world.trade_codes})


def between(place, low, high=99):
    return lambda world: low <= digit(world, place) <= high


def port(letters):
    return lambda world: world.uwp[0] in letters


def coded(*codes):
    return lambda world: has_code(world, *codes)


# What the world must be, for a page to say these words of it.
CLAIMS = {
    "has no air to speak of": between(AIR, 0, 1),
    "eats through a suit": between(AIR, 11, 12),
    "cannot be breathed": between(AIR, 10, 10),
    "is very thin, and tainted": between(AIR, 2, 2),
    "is very thin": between(AIR, 2, 3),
    "is tainted": lambda world: digit(world, AIR) in (4, 7, 9),
    "only in places": between(AIR, 13),
    "is good": lambda world: digit(world, AIR) in (5, 6, 8),
    "open country": between(WATER, 0, 9),
    "little dry land": between(WATER, 10),
    "any weapon": between(LAW, 0, 0),
    "no police": between(LAW, 0, 0),
    "Its law is light": between(LAW, 1, 4),
    "Pistols are banned": between(LAW, 5, 5),
    "but a shotgun is banned": between(LAW, 6, 6),
    "want a list of everyone": between(LAW, 5, 6),
    "All guns are banned": between(LAW, 7, 8),
    "Its law is strict": between(LAW, 7, 8),
    "No weapon may be carried": between(LAW, 9),
    "Its law is harsh": between(LAW, 9),
    "billions of people": between(PEOPLE, 9),
    "people are so few": between(PEOPLE, 1, 3),
    "lives by farming": coded("Ag"),
    "lives by its factories": coded("In"),
    "a rich world": coded("Ri"),
    "a poor world": coded("Po"),
    "grows little": coded("As", "Na", "Va", "Ic", "De"),
    "nearly all sea": between(WATER, 10),
    "makes little for itself": coded("Ni"),
    "no radio": between(TECH, 0, 4),
    "cameras": between(TECH, 7),
    "on computers": between(TECH, 7),
    "networks": between(TECH, 7),
    "has no starport": port("XY"),
    "patch of ground": port("EH"),
    "starport is small": port("DG"),
    "starport is a modest one": port("CF"),
    "starport can patch": port("CF"),
    "starport is busy": port("AB"),
    "has a full yard": port("AB"),
    "red zone": lambda world: world.zone.upper() in ("R", "F"),
    "amber zone": lambda world: world.zone.upper() in ("A", "U"),
}
NEEDS = {
    "metals": between(TECH, 1),
    "industry": between(TECH, 4),
    "machines": between(TECH, 5),
    "computers": between(TECH, 7),
    "space": between(TECH, 8),
    "starships": between(TECH, 9),
    "advanced": between(TECH, 11),
    "primitive": between(TECH, 0, 3),
    "backward": between(TECH, 0, 6),
    "outpost": between(PEOPLE, 0, 3),
    "village": between(PEOPLE, 2),
    "town": between(PEOPLE, 3),
    "market town": between(PEOPLE, 4),
    "city": between(PEOPLE, 5),
    "few": between(PEOPLE, 0, 4),
    "roomy": between(PEOPLE, 0, 7),
    "good air": lambda world: digit(world, AIR) in (5, 6, 8),
    "earthbound": between(TECH, 0, 8),
    "wet": between(WATER, 1),
    "crowded": between(PEOPLE, 8),
    "law": between(LAW, 1),
    "strict": between(LAW, 6),
    "lax": between(LAW, 0, 3),
    "lawful rifles": between(LAW, 0, 5),
    "government": between(GOVERNMENT, 1),
    "company": between(GOVERNMENT, 1, 1),
    "elections": lambda world: digit(world, GOVERNMENT) in (2, 4),
    "divided": between(GOVERNMENT, 7, 7),
    "bureaucracy": between(GOVERNMENT, 8, 9),
    "dictator": between(GOVERNMENT, 10, 11),
    "theocracy": between(GOVERNMENT, 13, 14),
    "port": port("ABCDEFGH"),
    "working port": port("ABCDFG"),
    "good port": port("ABC"),
    "shipyard": port("AB"),
    "quiet port": port("CDEFGH"),
    "poor port": port("DEXGHY"),
    "naval base": lambda world: bool({*"NKD"} & {*world.base_codes}),
    "scout base": lambda world: bool({*"SW"} & {*world.base_codes}),
    "gas giant": lambda world: int(world.pbg[2]) > 0,
    "belt": lambda world: world.uwp[SIZE] == "0" or int(world.pbg[1]) > 0,
    "planet": between(SIZE, 1),
    "open air": between(AIR, 4, 9),
    "bad air": lambda world: not 4 <= digit(world, AIR) <= 9,
    "no acid": lambda world: digit(world, AIR) not in (11, 12),
    "airless": between(AIR, 0, 1),
    "sealed": lambda world: digit(world, AIR) in (0, 1, 10, 11, 12),
    "land": lambda world: world.uwp[SIZE] != "0" and digit(world, WATER) < 10,
    "sea": lambda world: digit(world, WATER) >= 3 and 2 <= digit(world, AIR) <= 9,
    "desert": coded("De"),
    "ice": coded("Ic"),
    "farms": coded("Ag", "Ga"),
    "factories": coded("In"),
    "mines": coded("As", "Va", "Ic", "Na", "De"),
    "rich": coded("Ri"),
    "poor": coded("Po"),
}


def in_words(count):
    if count < 20:
        return f"{NUMBERS[count - 1]} year{'s' if count > 1 else ''}"
    units = ["", "-one", *(f"-{each}" for each in NUMBERS[1:9])]
    return f"{TENS[count // 10 - 2]}{units[count % 10]} years"


def failed(person, step):
    return any(e.step == step and e.success is False for e in person.life_events)


def spent(person, text, ends=None):
    lines = [line for line in person.careers if ends is None or line.ended in ends]
    counts = "years" in text or "a year" in text
    return any(not counts or in_words(line.years) in text for line in lines if line.years)


# What a person's sheet must show, for each fact that a reason can rest on.
PASTS = {
    "prison": lambda person, text: in_words(person.facts["prison"]) in text,
    "convicted": lambda person, text: person.facts["convictions"] > 0,
    "debt": lambda person, text: f"cr{person.debt:,}" in text,
    "decorated": lambda person, text: person.particulars["medal"],
    "discharged": lambda person, text: spent(person, text, ("discharged", "dismissed")),
    "refused": lambda person, text: failed(person, "enlistment"),
    "ranked": lambda person, text: any(
        line.rank and line.title.split()[-1].casefold() in text for line in person.careers
    ),
    "passed over": lambda person, text: failed(person, "promotion"),
    "drafted": lambda person, text: any(line.drafted for line in person.careers),
    "lowborn": lambda person, text: person.initial["SOC"] <= 4,
    "highborn": lambda person, text: person.initial["SOC"] >= 10,
    "served": lambda person, text: spent(person, text),
    "schooled": lambda person, text: person.initial["EDU"] >= 10,
    "unschooled": lambda person, text: person.initial["EDU"] <= 4,
    "sickly": lambda person, text: person.initial["END"] <= 4,
    "strong": lambda person, text: person.initial["STR"] >= 10,
    "self-made": lambda person, text: person.age > 18,
}


def check_worlds(mission, sector):
    here, there, situation = mission.origin, mission.destination, mission.plot.situation
    assert there == here if sector is None else there in sector.worlds
    assert digit(there, PEOPLE) > 0
    assert (mission.jumps == 0) == (there == here)
    assert {"here": there == here, "away": there != here, "either": True}[situation.where]
    if mission.jumps:
        stops = route(sector, here, there, 2)
        assert len(stops) == mission.jumps <= 3
        assert not any(CLAIMS["red zone"](stop) for stop in stops)
    assert all(NEEDS[need](there) for need in situation.needs)
    assert all(NEEDS[need](here) for need in situation.needs_here)
    for blank, text in mission.plot.picks.items():
        suited = [p for p in situation.picks.get(blank, ()) if getattr(p, "text", p) == text]
        needs = [getattr(each, "needs", ()) for each in suited]
        assert not needs or any(all(NEEDS[need](there) for need in each) for each in needs)
    for line in mission.world:
        claims = [words for words in CLAIMS if words in line]
        assert claims, line
        assert all(CLAIMS[words](there) for words in claims), (line, there)
    if "?" not in there.uwp and "S" not in there.uwp[1:] and "X" not in there.uwp[1:]:
        assert len(mission.world) >= 3  # its air, its law, and its starport or red zone


def check_people(mission):
    plot, names = mission.plot, [each.name for each in mission.people]
    assert len(set(names)) == len(names)
    assert mission.people[0].character is mission.patron
    for each in mission.people:
        person, figure = each.character, plot.figures[each.part]
        assert person.name == each.name
        assert person.alive == (each.side != "victim")
        if each.from_the_past or each.side == "victim":
            continue
        part = plot.situation.parts[each.part]
        home = {"": mission.origin if each.part == "patron" else mission.destination}
        home |= {"here": mission.origin, "there": mission.destination, "offworld": None}
        assert person.homeworld in (None, "", home[part.at] and home[part.at].label)
        assert person.record and each.role.casefold() == person.role.casefold()
        assert PASTS[figure.reason.fact](person, each.reason.casefold()), each.reason
        wrong = r"\b(she|her)\b" if person.gender == "male" else r"\b(he|him|his)\b"
        assert not re.search(wrong, each.reason, re.IGNORECASE), each.reason


def strangers_odds(mission):
    return lifepath.law.odds(lifepath.law.trial_spec(mission.destination, mission.crime))


def check_money(mission):
    """At most Cr3,000 a day, doubled for the rich, with a day in jump at half of that.
    A crime that is punished by death pays five times as much, and only the wealthy ask it."""
    plot, work = mission.plot, mission.days - 7 * mission.jumps
    deadly = not mission.lawful and Fraction(strangers_odds(mission).death) >= 0.5
    most = 2 * 3000 * (work + 3.5 * mission.jumps) * (5 if deadly else 1)
    assert 500 < mission.fee <= 2500 or 2500 <= mission.fee <= most
    assert ("put to death" in mission.reward) == (deadly and "can spare" not in mission.reward)
    doubled = any("Fee: double" in each.upshot for each in mission.truths)
    assert not (doubled and "can spare" in mission.reward)
    assert not deadly or plot.situation.funds or plot.situation.means in ("wealthy", "rich")
    assert mission.reward.startswith(f"Cr{mission.fee:,}")
    assert 0.18 * mission.fee <= plot.advance <= 0.2 * mission.fee
    assert plot.situation.funds or mission.fee <= 0.6 * mission.patron.cash
    assert (mission.peril is not None) == (mission.kind == "rescue")
    if peril := mission.peril:
        count, unit = peril.deadline.split()
        assert peril.share * 20 == peril.salvage
        assert int(count) > 8 * mission.jumps and (unit == "days") == bool(mission.jumps)
        assert mission.jumps <= 1


def check_law(mission):
    banned_at, level = mission.plot.situation.banned_at, mission.destination.uwp[LAW]
    if banned_at and level in DIGITS[:20]:
        assert mission.lawful == (DIGITS.index(level) < banned_at)
    assert mission.kind != "heist" or not mission.lawful or banned_at
    assert lifepath.law.laws().crimes[mission.crime].title in mission.law
    if banned_at and mission.lawful:
        assert not mission.court
    elif not mission.party:
        odds = strangers_odds(mission)
        assert [each.outcomes for each in mission.court] == [odds.outcomes]
        warned = mission.lawful and Fraction(odds.death) >= 0.5
        assert ("cost you your lives" in mission.law) == warned


def check_truths(mission):
    """Each is of the brief's own people and things, and the players' copy is blind to them."""
    plot, page = mission.plot, lifepath.render_missions(mission).decode()
    assert not re.search(r"[{}]|\.\.|  [a-z]{2} {2}|\b[aA] [aeio]", page.replace("a one", "")), page
    assert len({each.text for each in mission.truths}) == 6
    told = [f"{each.text} {' '.join(each.clues)}" for each in mission.truths]
    surnames = {each.part: each.name.split()[-1] for each in mission.people}
    for truth, text in zip(plot.situation.truths, told, strict=True):
        assert not truth.culprit or surnames[truth.culprit] in text
        assert len(truth.clues) == (3 if mission.kind == "case" else 0)
    copies = {
        lifepath.render_missions(Telling(replace(plot, thrown=n)).mission(for_players=True), form)
        for n in (1, 6, plot.thrown)
        for form in ("text", "json")
    }
    assert len(copies) == 2
    seen = " ".join(" ".join(each.decode().split()) for each in copies)
    hidden = [name for name, part in plot.situation.parts.items() if part.hidden]
    assert not any(plot.figures[part].person.name in seen for part in hidden)
    secrets = [s for each in mission.truths for s in (*each.text.split(". "), *each.clues)]
    assert not [s for s in secrets if len(s) > 30 and s in seen]
    (data,) = json.loads(next(each for each in copies if each.startswith(b"[")))
    assert not {"truths", "truth", "revealed", "seed", "plot", "court"} & data.keys()


def check(mission, sector):
    check_worlds(mission, sector)
    check_people(mission)
    check_money(mission)
    check_law(mission)
    check_truths(mission)
