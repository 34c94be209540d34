"""A mutated pack is either refused in plain words or plays without error."""

import copy
import os
import random
import re
from contextlib import suppress

import pytest

from lifepath.api import law
from lifepath.api.catalogue import systems
from lifepath.api.missions import offer_missions, render_missions
from lifepath.api.npc import npc
from lifepath.api.options import rulebook
from lifepath.api.packs import new_pack, parse_pack
from lifepath.api.restating import restate
from lifepath.books import BOOKS
from lifepath.errors import NotFoundError, TableError
from lifepath.roles.making import Maker
from lifepath.rule_systems import SYSTEMS
from lifepath.tables.books import built_in_sections
from lifepath.tables.loader import loader_for
from lifepath.tables.packs import pack_of

ROUNDS = int(os.environ.get("LIFEPATH_FUZZ", "40"))
ODD = [
    0,
    1,
    -1,
    2,
    7,
    13,
    100,
    -100,
    10**12,
    0.5,
    True,
    "",
    "x",
    "Nothing",
    "{x}",
    "+99 STR",
    [],
    {},
]
JARGON = re.compile(r"`|\$\.|\$\[|Expected |Traceback")


def spots(value):
    """Every (container, key) within a value."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from spots(value[key])


def mutated(book, draws):
    """One entry or table of the book with one change, and that entry's name."""
    sections = built_in_sections(BOOKS[book])
    section = draws.choice(list(sections))
    content, name = sections[section], ""
    if isinstance(content, dict):
        name = draws.choice(list(content))
        content = {name: content[name]}
    tables = {section: copy.deepcopy(content)}
    holder, key = draws.choice(list(spots(tables)))
    value = holder[key]
    alike = [each[k] for each, k in spots(sections) if type(each[k]) is type(value)]
    match draws.randrange(6):
        case 0:
            del holder[key]
        case 1:
            holder[key] = draws.choice(ODD)
        case 2:
            holder[key] = draws.choice([e for e in ODD if type(e) is type(value)])
        case 3 if isinstance(holder, list):
            holder.append(value)
        case 3 if isinstance(holder, dict):
            holder[draws.choice(["x", name or "y"])] = holder.pop(key)
        case _:
            holder[key] = draws.choice([*alike, *[name] * (len(alike) // 10)])
    return {book: tables}, name


def play(book, pack, name):
    if book == "duty":
        for career in ("Police", "Rogue", "Navy"):
            serving = rulebook("underworld", career=career, serving=True, packs=[pack])
            for index in range(8):
                serving.play(1, index)
        return
    if book == "roles":
        with suppress(NotFoundError):
            npc(name if name in Maker([pack]).book.roles else "cook", seed=1, packs=[pack])
        return
    if book == "missions":
        for kind in ("errand", "case", "heist", "rescue"):
            with suppress(NotFoundError):
                render_missions(offer_missions(kind=kind, world="B564746-A", seed=1, packs=[pack]))
        return
    if book == "mongoose":
        for system in ("classic", "cepheus"):
            restate(rulebook(system).play(1, 0), "mongoose", packs=[pack])
        return
    if book == "local":
        for system in SYSTEMS:
            rulebook(system, world="X560754-3", packs=[pack]).play(1, 0)
        return
    touched = [system for system in systems(chapters=True) if BOOKS[book] in system.books]
    system = touched[0] if book == "vocabulary" else next(s for s in touched if s.name == book)
    system.pages(loader_for([pack]))
    if system.name not in SYSTEMS:
        crimes = list(law.laws([pack]).book.crimes)
        for case in range(16):
            world, crime = f"C7777{case:X}{case:X}-9", crimes[case % len(crimes)]
            law.trial(world, name if name in crimes else crime, seed=case, packs=[pack])
            law.encounter(world, seed=case, packs=[pack], run_on=True)
        return
    ask = (
        {"career": name} if name in rulebook(system.name, packs=[pack]).generator.careers() else {}
    )
    for field, known in (
        system.offer.choices(loader_for([pack])) if system.offer.choices else {}
    ).items():
        ask |= {field: name} if name in known else {}
    for policy in ("sensible", "random"):
        played = rulebook(system.name, policy=policy, packs=[pack], **ask)
        for index in range(8):
            played.play(1, index)


@pytest.mark.parametrize("book", BOOKS)
def test_mutated_tables(book):
    refused = 0
    for seed in range(ROUNDS):
        tables, name = mutated(book, random.Random(seed))
        try:
            play(book, pack_of(BOOKS, "fuzz.toml", tables), name)
        except TableError as error:
            refused += 1
            assert not JARGON.search(str(error)), tables
        except Exception as error:
            error.add_note(f"seed {seed}: {tables}")
            raise
    assert 0 < refused < ROUNDS


def test_mutated_text():
    text, refused = new_pack("Navy") + new_pack("classic", "aging").replace("format = 1", ""), 0
    for seed in range(ROUNDS * 5):
        draws = random.Random(seed)
        at = draws.randrange(len(text))
        typed = text[:at] + draws.choice("\"'[]{},.=#\\\n x0“") + text[at + draws.randrange(3) :]
        try:
            rulebook(career="Army", packs=[parse_pack(typed.encode(), "fuzz.toml")]).play(1, seed)
        except TableError as error:
            refused += 1
            assert all(re.match(r"fuzz\.toml, line \d+: ", fault) for fault in error.faults), typed
    assert 0 < refused < ROUNDS * 5
