"""The justice tables as pages to read."""

from itertools import groupby

from lifepath.engine.entries import Option, Table
from lifepath.justice import schema
from lifepath.justice.load import Laws
from lifepath.justice.rules.sentencing import banishment, worded
from lifepath.tables.loader import Loader
from lifepath.tables.pages import Page

_ROWS = {
    "none": "No police",
    "passive": "Police are about, and leave the party alone",
    "stopped": "A stop: throw for reaction, and add 1 to attention",
    "shakedown": "A search and a shakedown",
    "patdown": "A patdown",
    "questioned": "Questions, then surveillance",
    "waved_on": "A few token questions",
    "harsh": "Harsh sentence",
    "lenient": "Lenient sentence",
    "exonerated": "Exonerated",
    "held": "Stays in the cells",
    "released": "Released under surveillance",
    "trial": "A trial is granted",
}


def _spans(table: Table[Option], dice: str, note: str = "") -> Page:
    rows, low = [], table.low
    runs = [(name, len(list(run))) for name, run in groupby(row.name for row in table.rows)]
    for place, (name, size) in enumerate(runs):
        high = low + size - 1
        span = f"{low}-{high}" if size > 1 else str(low)
        span = f"{high} or less" if place == 0 else f"{low}+" if place == len(runs) - 1 else span
        rows.append([span, _ROWS[name]])
        low = high + 1
    return Page(table.name, [dice, "Result"], rows, note, tables={table.id(): 1})


def _punishment(each: schema.Punishment) -> str:
    if each.choices:
        return f"the referee's choice of {', '.join(each.choices)}"
    dice = "1D x 1D" if each.multiplied else f"{each.dice}D"
    size = f"{dice} x Cr{each.credits:,}" if each.kind == "fine" else f"{dice} {each.unit}"
    return worded(each, size) + banishment(each) + (", or indenture" if each.indenture else "")


def _procedure(court: schema.Court) -> str:
    if court.waits_for:
        return f"Weekly detention, then as {court.waits_for}"
    if court.with_patron and court.summary:
        return f"With a patron, as {court.with_patron}. Otherwise {_punishment(court.summary)}"
    heard = {
        "Admin": court.formal,
        "evidence, a lawyer": court.defence,
        "SOC over 9, a patron": court.status,
        "repentance": court.repentance,
    }
    counts = ", ".join(words for words, so in heard.items() if so)
    throw = f"Counts {counts}" if counts else "The plain throw"
    return f"{throw}. Monastic vows suspend a sentence" if court.monastery else throw


def _courts_of(government: schema.Government) -> str:
    if government.divided:
        return "that of the local state"
    if government.ruled_as:
        return f"the ruling power's, or else as {government.ruled_as}; {government.trial_dm:+}"
    courts = " or ".join(dict.fromkeys(government.courts))
    return f"{courts} (1D)" if len(government.courts) > 1 else courts


def pages(loader: Loader) -> list[Page]:
    laws = loader.load(Laws)
    book, prices = laws.book, laws.book.prices
    kits = [
        [str(kit.tech), ", ".join(kit.weapons), kit.armour, "yes" if kit.radio else ""]
        for kit in laws.kits
    ]
    crimes = [[name, f"{each.dm:+}", each.line] for name, each in laws.crimes.items()]
    governments = [
        [code, each.name, _courts_of(each), "yes" if each.rights else ""]
        for code, each in laws.governments.items()
    ]
    sentences = [
        [name, verdict, line, _punishment(each)]
        for name, court in laws.courts.items()
        for verdict, lines in (("harsh", court.harsh), ("lenient", court.lenient))
        for line, each in lines.items()
    ]
    patrons = [
        [
            f"+{row - 1}",
            ", ".join(name for name, each in book.patrons.items() if each.row == row),
            ", ".join(like for p in book.patrons.values() if p.row == row for like in p.like),
        ]
        for row in range(1, 7)
    ]
    skills = [
        ["Admin", "7+", "+2 a level; -3 unskilled"],
        ["Bribery", "law level or less", "-1 a level; +5 unskilled"],
        ["Forgery", "5 or less", "-2 a level; needs the skill"],
    ]
    return [
        _spans(
            laws.presence,
            "2D + law level",
            "Add attention, and -2 to +2 for the place. A natural 2 is no police, and a "
            "natural 12 is a stop with a reaction of 2.",
        ),
        Page("Patrols", ["From tech level", "Weapons", "Armour", "Radio"], kits, "1D officers."),
        _spans(
            laws.reaction,
            "2D",
            "Best SOC 8+ gives +1, 10+ gives +2, 12+ gives +3. Wounds give -2. Guns on show give "
            f"-2, or +4 if they outgun the patrol. A shakedown is Cr{prices.shakedown:,} times "
            "an exploding die.",
        ),
        Page("Skill throws", ["Skill", "On 2D", "Modifiers"], skills, "From Book 1 (1981)."),
        _spans(
            laws.verdict,
            "2D",
            "Add the crime's DM, -1 for each prior arrest, +1 for Bribery or Forgery that works, "
            f"and what the court counts. A lawyer gives +1 for Cr{prices.lawyer:,}, and 1 more "
            "for each doubling.",
        ),
        Page(
            "Crimes",
            ["Crime", "DM", "Sentenced as"],
            crimes,
            "The crimes from assault on are project-made. So is the last column, except for "
            "theft, contraband and murder.",
        ),
        Page(
            "Governments",
            ["Code", "Government", "Court", "Rights read"],
            governments,
            "The entries for 7, E and F are project-made.",
        ),
        Page(
            "Courts", ["Court", "Procedure"], [[n, _procedure(c)] for n, c in laws.courts.items()]
        ),
        Page(
            "Sentences",
            ["Court", "Verdict", "For", "Sentence"],
            sentences,
            "The terms for disorder are project-made.",
        ),
        _spans(laws.waiting, "2D", "Add the crime's DM, and 1 for each week that a skill worked."),
        Page("Patrons", ["DM", "Patron", "From a life path (project-made)"], patrons),
    ]
