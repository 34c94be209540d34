"""Characters and their formats, for an interface that streams them."""

from lifepath.engine.data.character import Character
from lifepath.engine.data.record import Event
from lifepath.rendering.sheets.formats import PAPERS, Format, json_document, text
from lifepath.rendering.sheets.look import Look
from lifepath.rendering.sheets.saving import format_for, rendered, save_characters, save_text
from lifepath.rendering.sheets.text.history import time_served
from lifepath.rendering.sheets.text.stat_block import skill_list, styled_career, styled_name

__all__ = [
    "PAPERS",
    "Character",
    "Event",
    "Format",
    "Look",
    "format_for",
    "json_document",
    "rendered",
    "save_characters",
    "save_text",
    "skill_list",
    "styled_career",
    "styled_name",
    "text",
    "time_served",
]
