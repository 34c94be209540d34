"""Sheets and cards as PDF."""

import io
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from lifepath.engine.data.character import Character
from lifepath.jobs.runner import Runner
from lifepath.jobs.spans import Job, Progress, Spans, Work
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


def _runs(runs: list[Sequence[Character]], paper: str, cards: bool) -> Work[list[bytes]]:
    return lambda start, stop: [_typeset(run, paper, cards, False) for run in runs[start:stop]]


def run_size(cards: bool) -> int:
    return _CARDS_A_RUN if cards else _SHEETS_A_RUN


class Binder:
    """Joins runs into one PDF."""

    def __init__(self) -> None:
        from pypdf import PdfWriter

        self._joined = PdfWriter()

    def add(self, document: bytes) -> None:
        self._joined.append(io.BytesIO(document))

    def bound(self) -> bytes:
        self._joined.add_metadata({"/Title": _TITLE})
        self._joined.write(data := io.BytesIO())
        return data.getvalue()


def pdf(
    characters: Sequence[Character],
    paper: str,
    cards: bool,
    runner: Runner,
    progress: Progress | None,
) -> bytes:
    """A sheet and life history for each character, or else a card."""
    paper = paper_named(paper)
    size, count = run_size(cards), len(characters)
    if count <= size:
        return _typeset(characters, paper, cards, count == 1)
    runs = [characters[start : start + size] for start in range(0, count, size)]
    binder = Binder()
    with closing(runner.share(Job(_runs, runs, paper, cards), Spans(0, len(runs)))) as spans:
        for done, documents in spans:
            for document in documents:
                binder.add(document)
            if progress:
                progress(min(done * size, count), count)
    return binder.bound()
