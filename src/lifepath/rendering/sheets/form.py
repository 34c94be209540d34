"""What goes in each box of the printed sheet and card. `sheet.typ` draws them."""

from collections.abc import Container
from typing import Any

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.rendering.bio.prose import bio
from lifepath.rendering.crime.police_record import priors, was_stayed
from lifepath.rendering.crime.trials import with_charges
from lifepath.rendering.project_made import unlabelled
from lifepath.rendering.sheets.quiet import stretches
from lifepath.rendering.sheets.text import details
from lifepath.rendering.sheets.text.d20 import figures
from lifepath.rendering.sheets.text.history import after_faces, dice_line, later_chapters
from lifepath.rendering.sheets.text.stat_block import (
    QUIET,
    possessions,
    standing_of,
    styled_name,
    terms_served,
)
from lifepath.rendering.volumes import volumes
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.rule_systems.system import system_of
from lifepath.tables.loader import Loader, loader_for
from lifepath.text.dates import written
from lifepath.text.english import capital
from lifepath.text.quantities import counted

Part = dict[str, Any]
Box = tuple[str, object, int]  # label, value, share of the row's width

_WORLDS = ("Birthworld", "Homeworld")
_EQUIPMENT = ("ATV", "Air/Raft", "Battle Dress", "Grav Belt", "Ship's Boat", "Vacc Suit")
_APPLYING = ("admission", "influence")
_FACES = "⚀⚁⚂⚃⚄⚅"
_MOST_DRAWN = 4  # more dice than fit their column are given as figures


def _boxes(*boxes: Box, lines: int = 1) -> Part:
    """A row of boxes, with room to write `lines` lines."""
    cells = [(label, "" if value is None else str(value), share) for label, value, share in boxes]
    return {"kind": "boxes", "cells": cells, "lines": lines}


def _heading(title: str) -> Part:
    return {"kind": "heading", "title": title}


def _labelled(title: str, lines: details.Labelled) -> list[Part]:
    return [_heading(title), {"kind": "lines", "lines": lines}] if lines else []


def _yes(true: object) -> str:
    return "Yes" if true else "No"


def _by_level(character: Character, among: Container[str] | None = None) -> list[str]:
    ranked = sorted(character.skills.items(), key=lambda skill: -skill[1])
    return [f"{name}-{level}" for name, level in ranked if among is None or name in among]


def _service(character: Character) -> list[Part]:
    rows = details.service_rows(character) or [[""] * len(details.SERVICE_HEADER)]
    retired = character.pension or any(line.ended == "retired" for line in character.careers)
    lives = [
        each for each in volumes(character) if each.is_chapter and each.system.careers.postings
    ]
    events = [each for life in lives for each in life.events if each.assignment]
    # Applying to a school, with or without influence, is not attending it.
    postings = dict.fromkeys(each.assignment or "" for each in events if each.step not in _APPLYING)
    return [
        _heading("Service history"),
        {"kind": "table", "header": details.SERVICE_HEADER, "rows": rows},
        _boxes(
            ("Dischargeworld", "", 2),
            ("Terms served", terms_served(character), 1),
            ("Retired", _yes(retired), 1),
            (
                "Retirement pay",
                (character.pension and f"Cr{character.pension:,} a year") or "None",
                2,
            ),
        ),
        _boxes(
            ("Special assignments", ", ".join(postings), 1),
            ("Awards and decorations", "; ".join(character.particulars.get("medal", ())), 1),
        ),
    ]


def _skills(character: Character, loader: Loader) -> list[Part]:
    vocabulary, system = loader.load(Vocabulary), system_of(character)

    def held(common: Container[str]) -> list[str]:
        return [name for name in character.skills if system.words.skill_out(loader, name) in common]

    primary, secondary, *others = [*_by_level(character), "", ""]
    weapons = vocabulary.weapons
    pistols = [name for name in weapons if name.endswith("Pistol") or name == "Revolver"]
    blades = vocabulary.book.cascades["Blade Combat"].members
    equipment = {*_EQUIPMENT, *vocabulary.book.cascades["Vehicle"].members}
    return [
        _heading("Skills"),
        _boxes(
            ("Primary skill", primary, 1),
            ("Secondary skill", secondary, 1),
            ("Equipment qualified on", ", ".join(held(equipment)), 1),
        ),
        _boxes(("Additional skills", ", ".join(filter(None, others)), 1), lines=2),
        _boxes(
            *(
                (f"Preferred {label}", "".join(_by_level(character, held(among))[:1]), 1)
                for label, among in (("weapon", weapons), ("pistol", pistols), ("blade", blades))
            )
        ),
    ]


def _d20_skills(character: Character, labelled: dict[str, str]) -> list[Part]:
    return [
        _heading("Skills and feats"),
        _boxes(
            ("Skill ranks", ", ".join(details.skills(character)), 2),
            ("Feats", labelled.get("Feat"), 2),
            ("Unspent feats", labelled.get("Unspent feats"), 1),
            lines=3,
        ),
    ]


def _property(character: Character, loader: Loader) -> list[Part]:
    owned, system = possessions(character), system_of(character)
    ships = loader.load(Vocabulary).ships + system.words.vocabulary(loader).ships
    own = [name for name, common in system.words.common_benefits(loader).items() if common == "TAS"]
    society = own[0] if own else "Travellers' Aid Society"
    member = any(
        name == "TAS" or name.startswith(("TAS ", "Travellers", society)) for name in owned
    )
    return [
        _heading("Money and possessions"),
        _boxes(
            ("Cash", f"Cr{character.cash:,}", 1),
            ("Debt", f"Cr{character.debt:,}" if character.debt else "None", 1),
            (f"{society} member", _yes(member), 1),
        ),
        _boxes(
            ("Possessions", ", ".join(name for name in owned if name not in ships), 2),
            ("Vehicles", ", ".join(name for name in owned if name in ships), 1),
            lines=2,
        ),
    ]


def _records(character: Character, psi: str | None) -> list[Part]:
    facts, untold = character.facts, priors(character)
    none = None if untold else 0  # nothing is known of how priors ended
    offences = details.offences(character)
    if untold:
        offences.append(f"{counted(untold, 'prior')} with no details.")
    return [
        _heading("Criminal record"),
        _boxes(
            ("Trials", facts.get("trials", 0) - untold or none, 2),
            ("Convictions", facts.get("convictions") or none, 2),
            ("Years in prison", facts.get("prison") or none, 2),
            ("Offences", " ".join(offences), 9),
        ),
        _heading("Psionics"),
        _boxes(
            ("Date of test", "", 2),
            ("Strength rating", psi, 2),
            ("Trained", "Yes" if psi and system_of(character).sheet.levels else "", 2),
            ("Date completed", "", 2),
            ("Talents and levels", "; ".join(character.particulars.get("psionics", ())), 4),
        ),
    ]


def _personal(character: Character) -> list[Part]:
    rank = character.careers[-1].title if character.careers else ""
    if not system_of(character).sheet.levels:
        first: list[Box] = [("Noble title", character.title, 2), ("Military rank", rank, 2)]
        play = []
    else:
        first = [("Race", character.race, 2), ("Rank", rank, 2)]
        known = figures(character)
        combat = ("Stamina", "Lifeblood", "Armour class", "Initiative", "Speed", "Base attack")
        play = [
            _boxes(
                ("Level", character.level, 1),
                ("Experience", f"{character.xp or 0:,} XP", 2),
                *((save, f"{known[save]} + class", 1) for save in ("Fortitude", "Reflex", "Will")),
            ),
            _boxes(*((label, known.get(label, ""), 1) for label in combat)),
        ]
    words = standing_of(character)
    standing = [_boxes(("Standing", capital(words), 1))] if words else []
    return [
        _heading("Personal data"),
        *standing,
        _boxes(*first, ("Gender", character.gender, 1), ("Age", character.age, 1)),
        _boxes(
            ("Birthworld", character.birthworld, 3),
            ("Homeworld", character.homeworld, 3),
            ("Birthdate", details.birth_date(character), 2),
            ("Age modifiers", "", 2),
            ("Date of preparation", "" if character.as_of is None else written(character.as_of), 2),
        ),
        *play,
    ]


def _scores(character: Character) -> list[tuple[str, str, str]]:
    """Each characteristic's name, its score, and any UPP letter or d20 modifier."""
    scores = character.characteristics.items()
    return [(name, str(value), details.beside_score(character, name)) for name, value in scores]


def _event(event: Event) -> tuple[str, str, str, bool]:
    """The sentence, the faces as dice, the rest of the throw, and whether it was missed."""
    faces, line = "", dice_line(event)
    dice = event.dice or ()
    if 0 < len(dice) <= _MOST_DRAWN and event.sides == 6 and all(1 <= face <= 6 for face in dice):
        faces, line = "".join(_FACES[face - 1] for face in dice), after_faces(event)
    return event.text, faces, line.strip(), event.success is False


def _story(character: Character) -> list[tuple[str, str, list[tuple[str, str, str, bool]]]]:
    """Each chapter's title, its line if it is quiet, and its events. A quiet one has only dice."""
    story = []
    for chapters, title, line in stretches(character, character.events):
        if line:
            throws = [event for _, told in chapters for event in told if event.thrown]
            steps = [(each.step.replace("_", " "), *_event(each)[1:]) for each in throws]
            story.append((title, line, steps))
        else:
            story += [(name, "", list(map(_event, told))) for name, told in chapters]
    later = later_chapters(character)
    return story + [(title, "", list(map(_event, told))) for title, told in later if told]


def _head(character: Character) -> Part:
    levels = system_of(character).sheet.levels
    return {
        "name": styled_name(character),
        "summary": details.summary(character),
        "code": ("Level", str(character.level)) if levels else ("UPP", character.upp),
        "scores": _scores(character),
        "made": details.notice(character),
        "origin": details.origin(character),
    }


def sheet(character: Character) -> Part:
    character = with_charges(unlabelled(character))
    loader = loader_for(())
    boxed: tuple[str, ...] = (*_WORLDS, "Born", "Medal", "Record", "Standing")
    boxed += ("Experience", "Psionics", "PSI")
    labelled = details.particulars(character)
    if not system_of(character).sheet.levels:
        skills = _skills(character, loader)
    else:
        skills = _d20_skills(character, dict(labelled))
        boxed += ("Feat", "Unspent feats", "Lifeblood", "Armour class", "Saves")
    rest = [line for line in labelled if line[0] not in boxed]
    rest += [("" if at else "Notes", line) for at, line in enumerate(character.notes.splitlines())]
    entries = [each for each in character.amendments if not was_stayed(character, each)]
    parts = [
        *_personal(character),
        *skills,
        *_property(character, loader),
        *_service(character),
        *_records(character, dict(labelled).get("PSI")),
        *_labelled("Particulars", details.looks(character) + rest),
        *_labelled("Amendments", [(each.date, each.text) for each in entries]),
    ]
    return {
        **_head(character),
        "parts": parts,
        "meanings": details.skill_meanings(character),
        "terms": details.prior_history(character),
        "bio": bio(character),
        "story": _story(character),
    }


def card(character: Character) -> Part:
    character = unlabelled(character)
    lines = [
        ("Skills", ", ".join(details.skills(character)) or "None"),
        *details.means(character),
        *(line for line in details.particulars(character) if line[0].lower() not in QUIET),
        *details.looks(character),
    ]
    if character.notes:
        lines.append(("Notes", character.notes))
    # A card is kept in one piece, unless it might be taller than a page.
    long = sum(len(label) + len(text) + 40 for label, text in lines) > 1500
    return {**_head(character), "bio": bio(character, short=True), "lines": lines, "long": long}
