"""What a referee needs at the table, in eight lines or fewer."""

from lifepath.engine.data.character import RESTATED, Character
from lifepath.engine.data.state import Kit
from lifepath.faces.making import face_of
from lifepath.faces.traits import traits_of
from lifepath.rendering import project_made
from lifepath.rendering.sheets.text.stat_block import (
    QUIET,
    background,
    fate_mark,
    money,
    possessions,
    standing_of,
    styled_career,
    styled_name,
    terms_served,
)
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.rule_systems.system import system_of
from lifepath.tables.loader import loader_for
from lifepath.text.english import capital
from lifepath.text.naming import plain
from lifepath.text.quantities import counted, grouped

MOST_SKILLS = 6
_AT_A_GLANCE = ("Role", "Homeworld", "Kit", "Standing")
# Project-made: what would sway someone whom no role has shaped, by the first trait that they have.
_SWAYS = {
    "debt": "Anything that makes the debt smaller.",
    "enemy": "Word of what an old enemy is planning.",
    "broke": "Cash, today, and not very much of it.",
    "prison": "A way to be sure of never going back inside.",
    "dismissed": "A chance to be proved right about the dismissal.",
    "highborn": "Being asked properly, by someone properly introduced.",
    "senior": "Being asked for advice, and seeing it taken.",
    "rich": "Something that is not for sale.",
    "lowborn": "Being treated as an equal in front of others.",
    "young": "The promise of something worth telling afterwards.",
    "serving": "A good word in a superior's ear.",
}


def _parts(character: Character, whole: bool) -> dict[str, str]:
    face = face_of(character)
    return {
        "Look": face.look,
        "Manner": face.manner,
        "Wants": face.motive,
        "Swayed by": sway(character),
        "Scores": ", ".join(f"{name} {n}" for name, n in character.characteristics.items()),
        "Skills": _skills(character, whole),
        "Weapon": _carried(character),
    }


def _lines(character: Character, parts: dict[str, str]) -> list[str]:
    return [_who(character), *(f"{label}: {text}" for label, text in parts.items() if text)]


def glance(character: Character) -> str:
    shown = _lines(character, _parts(character, whole=False))
    if character.notes:
        shown[-1] += f" Notes: {character.notes}"
    return "".join(plain(line) + "\n" for line in shown)


def portrait(character: Character) -> str:
    """The glance, and the rest of the sheet, for someone who was made for a role."""
    shown = project_made.unlabelled(character)
    career = [styled_career(shown), counted(terms_served(shown), "term")]
    rest = {
        "Owns": ", ".join([*possessions(shown), *money(shown)]),
        "Career": ", ".join(filter(None, career)),
    }
    rest |= {label: text for label, text in background(shown, QUIET) if label not in _AT_A_GLANCE}
    parts = _parts(character, whole=True)
    parts |= {label: f"{text}." for label, text in rest.items() if text} | {"Notes": shown.notes}
    notice = project_made.notice(project_made.on_the_sheet(character))
    return "".join(plain(line) + "\n" for line in [*_lines(character, parts), notice] if line)


def _who(character: Character) -> str:
    job = character.role or ("" if character.work else styled_career(character))
    qualities = character.work.qualities if character.work else ()
    kind = " ".join(filter(None, [character.gender, character.people]))
    honesty = [each for each in qualities if each in ("corrupt", "honest")]
    home = character.homeworld and f"of {character.homeworld}"
    parts = [job, kind, f"age {character.age}", *honesty, home, standing_of(character)]
    return f"{styled_name(character)}: {', '.join(filter(None, parts))}{fate_mark(character)}"


def sway(character: Character) -> str:
    if character.players_copy or not character.alive:
        return ""
    if character.work and character.work.sway:
        return character.work.sway
    traits = traits_of(character)
    return next((_SWAYS[each] for each in _SWAYS if each in traits), "A fair offer, plainly made.")


def _skills(character: Character, whole: bool) -> str:
    """Those of the work, and then the best of the rest."""
    held = character.skills
    first = [name for name in (character.work.skills if character.work else ()) if name in held]
    rest = sorted((name for name in held if whole or held[name]), key=lambda name: -held[name])
    names = list(dict.fromkeys(first + rest))[: None if whole else max(MOST_SKILLS, len(first))]
    joint = " " if system_of(character).sheet.skill_ranks else "-"
    listed = ", ".join(f"{name}{joint}{held[name]}" for name in names) or "None"
    restated = RESTATED in character.particulars
    return f"{listed} (restated by a project-made mapping)" if restated else listed


def _carried(character: Character) -> str:
    """The weapon, then the rest of the kit and the cash."""
    known, kit = loader_for(()).load(Vocabulary).weapons, Kit.shown_of(character).kit
    owned = kit + ([] if character.work else character.benefits)
    weapons = [each for each in dict.fromkeys(owned) if each in known or each == "Weapon"]
    rest = [*(each for each in kit if each not in weapons), f"Cr{grouped(character.cash)}"]
    return f"{capital(', '.join(weapons) or 'none')}. Has {', '.join(rest)}."
