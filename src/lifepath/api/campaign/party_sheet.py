"""Printing the party sheet."""

from pathlib import Path

import msgspec

from lifepath.campaign.party_sheet import (
    PartySheet,
)
from lifepath.errors import LifepathError, MissingError
from lifepath.files import writing
from lifepath.rendering.reports.manual import page_markdown, page_text
from lifepath.text.naming import find

_FORMATS = {"text": "text", "txt": "text", "md": "md", "json": "json", "pdf": "pdf"}


def handout_format(name: str) -> str:
    return find(name, _FORMATS, "format", "format")


def handout_format_for(path: str | Path, format: str) -> str:
    """The path's ending gives the format, unless one is named."""
    ending = Path(path).suffix[1:].casefold()
    form = handout_format(format or ending or "text")
    if _FORMATS.get(ending, form) != form:
        raise LifepathError(f"{path} would hold {form}. Change its ending.", "output")
    return form


def party_handout(sheet: PartySheet, format: str = "text", *, paper: str = "a4") -> bytes:
    """The party sheet as text, md, json or pdf."""
    form = handout_format(format)
    if form == "json":
        return msgspec.json.format(msgspec.json.encode(sheet)) + b"\n"
    if not sheet.members:
        raise MissingError("The campaign has no party yet. Name its members first.", "who")
    if form == "pdf":
        from lifepath.rendering.reports.handout import handout

        return handout("Party sheet", sheet.pages(), paper, sheet.closing)
    tables = map(page_markdown if form == "md" else page_text, sheet.pages())
    return "\n".join([*tables, f"{sheet.closing}\n"]).encode()


def save_party_handout(
    sheet: PartySheet, path: str | Path, format: str = "", paper: str = "a4", force: bool = False
) -> None:
    data = party_handout(sheet, handout_format_for(path, format), paper=paper)
    with writing(path, overwrite=force) as file:
        file.write(data)
