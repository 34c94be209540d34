"""The templates, and all that they may call."""

from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from lifepath.api.catalogue import systems
from lifepath.api.rules import birthplace, with_table_ids
from lifepath.characters.restating import tables_of_play
from lifepath.engine.data.record import Event
from lifepath.engine.uwp import ehex
from lifepath.games.prompts import chance_of
from lifepath.justice.text import results as law_text
from lifepath.rendering.bio.prose import bio
from lifepath.rendering.credit import CREDIT
from lifepath.rendering.crime.trials import charged
from lifepath.rendering.reports import odds as odds_report
from lifepath.rendering.sheets.glance import glance, sway
from lifepath.rendering.sheets.quiet import stretches
from lifepath.rendering.sheets.text import details, stat_block
from lifepath.rule_systems.system import system_of
from lifepath.text.english import listed, spoken
from lifepath.text.quantities import counted, percent
from lifepath.web.forms import LARGEST_UPLOAD
from lifepath.web.navigation import PLACES, whereabouts
from lifepath.web.server_state import digest
from lifepath.web.wording import (
    GLOSSARY,
    about,
    pending,
    plainly,
    score_meanings,
    so_far,
    stakes,
    tab,
    titled,
    upp,
    when,
)

HERE = Path(__file__).parent

DOWNLOADS = {
    "pdf": "Character sheet (PDF)",
    "cards": "Cards (PDF)",
    "text": "Stat block (text)",
    "bio": "Short life story (text)",
    "history": "Life story (text)",
    "md": "Markdown",
    "json": "Lifepath file (JSON, keeps notes)",
    "jsonl": "JSON Lines (keeps notes)",
    "csv": "Spreadsheet (CSV)",
    "foundry": "Foundry VTT",
    "rap-sheet-pdf": "Rap sheet (PDF)",
}

# Only the download's own controls send these, so that none is in force unseen.
DOWNLOAD_FIELDS = ("format", "for_players", "paper", "notes", "as", "charge", "wanted_on", "reward")

PLAYERS_NAV = {"/player": "The table", "/rules": "Rules"}

TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


@lru_cache(5000)
def _event_row(encoded: bytes, system: str, packs: str) -> Markup:
    macros: Any = TEMPLATES.get_template("event.html").module
    return Markup(macros.row(msgspec.json.decode(encoded, type=Event), system, packs))


def event_rows(events: list[Event], system: str, packs: str = "") -> Markup:
    """Each click shows the whole life again, so each row is drawn only once."""
    return Markup("".join(_event_row(msgspec.json.encode(each), system, packs) for each in events))


def law_chapters(events: list[Event]) -> list[tuple[str, list[Event]]]:
    def heading(event: Event) -> str:
        return spoken(", ".join(filter(None, [event.career, event.assignment]))) or "The outing"

    return [(title, list(group)) for title, group in groupby(events, heading)]


TEMPLATES.filters.update(
    spoken=spoken,
    listed=listed,
    plainly=plainly,
    about=about,
    pending=pending,
    so_far=so_far,
    stakes=stakes,
    titled=titled,
    tab=tab,
    upp=upp,
    when=when,
    person=law_text.person_line,
    effects=law_text.effects_line,
    ehex=ehex,
    percent=percent,
    fraction=lambda chance: float(Fraction(chance)),
    commas="{:,.0f}".format,
    signed=lambda amount: f"{amount:+}".replace("-", "−"),
    counted=counted,
)
TEMPLATES.tests["on_2d6"] = lambda character: system_of(character).sheet.dice == "2d6"
TEMPLATES.globals.update(
    zip=zip,
    digest=digest,
    system_of=system_of,
    systems=systems,
    tables_of_play=lambda: {name: each.title for name, each in tables_of_play().items()},
    details=details,
    stat_block=stat_block,
    report=odds_report,
    bio=bio,
    glance=glance,
    sway=sway,
    whereabouts=whereabouts,
    PLACES=PLACES,
    stretches=stretches,
    law_chapters=law_chapters,
    chance_of=chance_of,
    event_rows=event_rows,
    with_table_ids=with_table_ids,
    birthplace=birthplace,
    score_meanings=score_meanings,
    GLOSSARY=GLOSSARY,
    DOWNLOADS=DOWNLOADS,
    DOWNLOAD_FIELDS=DOWNLOAD_FIELDS,
    PLAYERS_NAV=PLAYERS_NAV,
    charged=charged,
    CREDIT=CREDIT,
    LARGEST_UPLOAD=LARGEST_UPLOAD,
)
