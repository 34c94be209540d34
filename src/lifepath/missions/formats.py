"""Missions as text, Markdown, JSON and PDF."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from textwrap import fill

import msgspec
from msgspec.structs import replace

from lifepath.missions.data import Mission
from lifepath.missions.layout import Line, Sheet, sheet
from lifepath.rendering.credit import CREDIT
from lifepath.rendering.sheets.formats import json_document
from lifepath.rendering.sheets.text.markdown import escaped
from lifepath.text.naming import find, plain

WIDTH = 100
ENDINGS = {"text": ".txt", "md": ".md", "json": ".json", "pdf": ".pdf"}


def _labelled(line: Line) -> str:
    joint = ". " if line.label.isdecimal() else ": "
    return plain(joint.join(filter(None, [line.label, line.text])))


def _text(page: Sheet) -> Iterator[str]:
    yield plain(f"{page.title.upper()}. {page.subtitle}.")
    for section in page.sections:
        yield from ("", plain(section.heading.upper())) if section.heading else ()
        for line in section.lines:
            yield fill(_labelled(line), WIDTH, subsequent_indent="  " if line.label else "")
            for note in line.notes:
                yield fill(plain(note), WIDTH, initial_indent="  - ", subsequent_indent="    ")


def _markdown(page: Sheet) -> Iterator[str]:
    yield f"# {escaped(page.title)}\n\n*{escaped(page.subtitle)}*"
    for section in page.sections:
        yield from [f"## {escaped(section.heading)}"] if section.heading else ()
        for line in section.lines:
            label = f"**{escaped(line.label)}:** " if line.label else ""
            yield label + escaped(line.text)
            yield from ["\n".join(f"- {escaped(n)}" for n in line.notes)] if line.notes else ()


def _pdf(pages: Sequence[Sheet], paper: str) -> bytes:
    from lifepath.rendering.typesetting import paper_named, printable, typeset

    title = pages[0].title if len(pages) == 1 else "Missions"
    document = {"title": title, "paper": paper_named(paper), "pages": msgspec.to_builtins(pages)}
    template = Path(__file__).with_name("mission.typ")
    return typeset(template, printable(document) | {"credit": CREDIT}, format="pdf")


def rendered(missions: Sequence[Mission], format: str = "text", paper: str = "a4") -> bytes:
    """Each has a page of a PDF to itself. JSON is always an array."""
    form = find(format, {name: name for name in ENDINGS} | {"markdown": "md"}, "format", "format")
    if form == "json":
        return json_document([replace(each, plot=None) for each in missions]).encode()
    pages = [sheet(each) for each in missions]
    if form == "pdf":
        return _pdf(pages, paper)
    lines, joint = (_text, "\n") if form == "text" else (_markdown, "\n\n")
    parts = [*(joint.join(lines(page)) for page in pages), *{p.note for p in pages if p.note}]
    return ("\n\n".join(parts) + "\n").encode()
