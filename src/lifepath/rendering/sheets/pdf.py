"""Sheets and cards as PDF."""

import io
from collections.abc import Sequence
from pathlib import Path

from lifepath.engine.data.character import Character
from lifepath.rendering.credit import credit_for
from lifepath.rendering.sheets import form
from lifepath.rendering.typesetting import paper_named, printable, typeset
from lifepath.text.naming import plain

_TEMPLATE = Path(__file__).with_name("sheet.typ")
_TITLE = "Characters"
# Typst needs megabytes for each page that it holds, so a batch is set in runs and joined.
_SHEETS_A_RUN = 8
_CARDS_A_RUN = 50


def _typeset(characters: Sequence[Character], paper: str, cards: bool, alone: bool) -> bytes:
    document = {
        "paper": paper,
        "cards": cards,
        "title": plain(characters[0].name) if alone else _TITLE,
        "credit": credit_for(characters),
        "characters": printable(list(map(form.card if cards else form.sheet, characters))),
    }
    return typeset(_TEMPLATE, document, format="pdf", pdf_tags=alone)


def pdf(characters: Sequence[Character], paper: str = "a4", cards: bool = False) -> bytes:
    """A sheet and life history for each character, or else a card."""
    paper = paper_named(paper)
    run = _CARDS_A_RUN if cards else _SHEETS_A_RUN
    if len(characters) <= run:
        return _typeset(characters, paper, cards, len(characters) == 1)
    from pypdf import PdfWriter

    joined, data = PdfWriter(), io.BytesIO()
    for start in range(0, len(characters), run):
        joined.append(io.BytesIO(_typeset(characters[start : start + run], paper, cards, False)))
    joined.add_metadata({"/Title": _TITLE})
    joined.write(data)
    return data.getvalue()
