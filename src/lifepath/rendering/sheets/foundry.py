"""A 2D6 character as an actor for twodsix, the Foundry VTT system, as of its version 7.5.2."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from lifepath.engine.data.character import Character
from lifepath.engine.data.state import Kit
from lifepath.errors import LifepathError
from lifepath.rendering.bio.prose import bio
from lifepath.rendering.people.making import LABELS, labelled_people
from lifepath.rendering.project_made import unlabelled
from lifepath.rendering.sheets.text import details
from lifepath.rendering.sheets.text.history import dice_line
from lifepath.rendering.sheets.text.stat_block import styled_name
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.rule_systems.meanings import meanings_on
from lifepath.rule_systems.parts import Twodsix
from lifepath.rule_systems.system import system_of
from lifepath.tables.loader import loader_for
from lifepath.text.english import capital
from lifepath.text.naming import plain

# With no version Foundry migrates the file, and with one newer than its own it refuses it.
_STATS = {"coreVersion": "13.341", "systemId": "twodsix", "systemVersion": "7.5.2"}
_UNTRAINED_ID = "untrained0000001"
_JACK = "Jack-of-all-Trades"

# An import replaces the actor whole, and with it all that twodsix set up when it was created.
_PORTRAIT = "systems/twodsix/assets/icons/default_actor.png"
_OWNER, _FRIENDLY = 40, 1
_TOKEN = {
    "displayName": _OWNER,
    "displayBars": _OWNER,
    "disposition": _FRIENDLY,
    "sight": {"enabled": True},
    "bar1": {"attribute": "hits"},
    "texture": {"src": _PORTRAIT},
}

_CHARACTERISTICS = {
    "STR": "strength",
    "DEX": "dexterity",
    "END": "endurance",
    "INT": "intelligence",
    "EDU": "education",
    "SOC": "socialStanding",
}

# The names in twodsix's Classic item pack, by which its weapons find their skills.
_BLADES = "Bayonet Blade Broadsword Cutlass Dagger Foil Halberd Pike Spear Sword"
_GUNS = "Body Pistol, Carbine, Laser Carbine, Laser Rifle, Revolver, Rifle"
_SKILLS = {
    **{name: f"Blade Combat ({name})" for name in _BLADES.split()},
    **{name: f"Gun Combat ({name})" for name in _GUNS.split(", ")},
    "Admin": "Administration",
    "Air/Raft": "Air / Raft",
    "Auto Pistol": "Gun Combat (Automatic Pistol)",
    "Auto Rifle": "Gun Combat (Automatic Rifle)",
    "Cudgel": "Blade (Cudgel)",
    "Helicopter": "Aircraft (Helicopter)",
    "Hovercraft": "Watercraft (Hovercraft)",
    "Jet-driven Fixed Wing": "Aircraft (Jet)",
    "Large Watercraft": "Watercraft (Large Craft)",
    "Prop-driven Fixed Wing": "Aircraft (Propeller)",
    "SMG": "Gun Combat (Submachine Gun)",
    "Shotgun": "Gun Combat (Shotguns)",
    "Small Watercraft": "Watercraft (Small Craft)",
    "Submersible": "Watercraft (Submersible)",
}
_CLASSIC = Twodsix(_SKILLS, walk=lambda character: 25, jack_step=3)

_BOWS = ("Bow Combat", "Archaic Weapons")  # cascades whose members are weapons too
# What its item packs class as armor, with or without that word.
_ARMOR = re.compile(
    r"(?i)(ablat|cloth|jack|mesh|reflec)|.*\b(armou?r|battle dress|vacc suit)( \(.*\))?"
)
_DEAD = {"name": "Dead", "img": "icons/svg/skull.svg", "statuses": ["dead"], "disabled": False}


def _text(text: str) -> str:
    """HTML text. A word joiner keeps Foundry from running [[rolls]] and @links."""
    text = html.escape(plain(text), quote=False)
    return text.replace("[[", "[\u2060[\u2060").replace("@", "@\u2060")


def _tagged(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{_text(text)}</{tag}>" for text in texts if text)


def _labelled(lines: details.Labelled) -> str:
    return "".join(
        f"<p><strong>{_text(label)}:</strong> {_text(text)}</p>" for label, text in lines
    )


def _biography(character: Character) -> str:
    character = unlabelled(character)
    lines = [
        (row[0], ", ".join(filter(None, [row[1], row[4], f"{row[3]} years", row[5]])))
        for row in details.service_rows(character)
    ]
    lines += [  # the actor has no field for these
        (in_full, str(character.characteristics[name]))
        for name, in_full in system_of(character).scores.names.items()
        if name not in _CHARACTERISTICS
    ]
    lines += details.particulars(character) + details.looks(character)
    if _JACK in character.skills:
        lines.append(("Untrained", f"{_JACK}-{character.skills[_JACK]}"))
    parts = [_tagged("h2", [styled_name(character)]), _tagged("p", [details.summary(character)])]
    parts += [_tagged("p", [bio(character)]), _labelled(lines)]
    for title, events in details.life_story(character):
        items = _tagged("li", (f"{event.text} {dice_line(event)}".strip() for event in events))
        parts.append(_tagged("h3", [title]) + (items and f"<ul>{items}</ul>"))
    parts.append(
        _tagged("p", [details.notice(character), f"Lifepath: {details.origin(character)}."])
    )
    return "".join(parts)


def _contacts(character: Character) -> details.Labelled:
    """The people on the sheet, and then the project-made ones."""
    named = [(label, character.particulars.get(kind, ())) for kind, label in LABELS.items()]
    return [(label, each) for label, people in named for each in people] + labelled_people(
        character
    )


def _item(name: str, kind: str, **system: object) -> dict[str, Any]:
    return {"name": plain(name).strip() or "Unnamed", "type": kind, "system": system}


def _skill_ids(character: Character) -> dict[str, str]:
    return {name: f"skill{at:011}" for at, name in enumerate(character.skills) if name != _JACK}


def _possessions(character: Character, ruleset: Twodsix) -> Iterator[dict[str, Any]]:
    """What is owned or issued. Each weapon is tied to the owner's best skill with it."""
    loader, words, ids = loader_for(()), system_of(character).words, _skill_ids(character)
    vocabulary = loader.load(Vocabulary)
    bows = (each.name for cascade in _BOWS for each in vocabulary.cascades[cascade].members)
    weapons = {*vocabulary.weapons, *bows}
    for name, count in Counter([*character.benefits, *Kit.shown_of(character).kit]).items():
        known = vocabulary.known(name)
        if not (known and known.name in weapons):
            kind = "armor" if _ARMOR.fullmatch(name) else "equipment"
            yield _item(capital(name), kind, quantity=count)
            continue
        usual = words.skill_in(loader, known.name)
        held = [n for n in ids if n == usual or words.skill_out(loader, n) == known.name]
        skill = max(held, key=character.skills.__getitem__, default=usual)
        yield _item(
            name,
            "weapon",
            quantity=count,
            skill=ids.get(skill, _UNTRAINED_ID),
            associatedSkillName=ruleset.skills.get(skill, skill),
        )


def _traits(character: Character) -> list[dict[str, Any]]:
    listed = character.particulars.get("traits", ()) if character.race else ()
    return [_item(name, "trait") for line in listed for name in line.split(", ")]


def _items(character: Character, ruleset: Twodsix) -> list[dict[str, Any]]:
    # Jack-of-all-Trades lifts Untrained, and is no skill itself.
    untrained = min(character.skills.get(_JACK, 0) * ruleset.jack_step - 3, 0)
    about = {name: _tagged("p", [line]) for name, line in meanings_on(character).items()}
    return [
        {
            "_id": _UNTRAINED_ID,
            **_item("Untrained", "skills", value=untrained, characteristic="NONE"),
            "flags": {"twodsix": {"untrainedSkill": True}},
        },
        *(
            {"_id": number}
            | _item(
                ruleset.skills.get(name, name),
                "skills",
                value=character.skills[name],
                characteristic="NONE",
                description=about[name],
            )
            for name, number in _skill_ids(character).items()
        ),
        *_possessions(character, ruleset),
        *_traits(character),
    ]


def actor(character: Character) -> dict[str, Any]:
    if system_of(character).sheet.dice != "2d6":
        raise LifepathError(
            f"{character.name} is a d20 character, and Foundry's twodsix takes only 2D6 ones. "
            "Use pdf, md or json.",
            "format",
        )
    ruleset = system_of(character).sheet.twodsix or _CLASSIC
    money = {"cash": character.cash, "pension": character.pension, "debt": character.debt}
    scores = {key: character.characteristics[name] for name, key in _CHARACTERISTICS.items()}
    scores["psionicStrength"] = character.facts.get("psi", 0)  # it would default to 7
    name = plain(character.name).strip() or "Unnamed"
    hits = scores["strength"] + scores["dexterity"] + scores["endurance"]
    return {
        "name": name,
        "img": _PORTRAIT,
        "prototypeToken": {"name": name, **_TOKEN},
        "type": "traveller",
        "_stats": _STATS,
        "system": {
            "characteristics": {key: {"value": value} for key, value in scores.items()},
            "hits": {"value": hits, "max": hits},
            "movement": {"walk": ruleset.walk(character), "units": "m"},
            "contacts": _labelled(_contacts(character)),
            "age": {"value": character.age},
            "gender": plain(character.gender),
            "homeWorld": plain(character.homeworld or ""),
            "species": plain(character.race or ""),
            "finances": {key: str(amount) for key, amount in money.items()},
            "financeValues": money,
            "description": _tagged("p", [details.summary(character)]),
            "bio": _biography(character),
            "notes": _tagged("p", character.notes.splitlines()),
            "untrainedSkill": _UNTRAINED_ID,
        },
        "items": _items(character, ruleset),
        "effects": [_DEAD] if character.fate == "dead" else [],
    }
