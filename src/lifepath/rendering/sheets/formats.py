"""The output formats. A text format renders one character alone, so that a batch can stream."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypedDict

import msgspec
from msgspec.structs import replace

from lifepath.engine.data.character import Character
from lifepath.errors import LifepathError
from lifepath.rendering.sheets.columns import CSV_COLUMNS
from lifepath.rendering.sheets.text.stat_block import stat_block
from lifepath.rule_systems.system import is_d20
from lifepath.text.naming import find, plain

PAPERS = ("a4", "letter")


# JSON may hold these bare, but a terminal would obey them.
_ESCAPES = {
    code: f"\\u{code:04x}"
    for code in (*range(127, 160), *range(0x2028, 0x202F), *range(0x2066, 0x206A))
}


class Look(TypedDict, total=False):
    """How a PDF is laid out, and whether a handout shows the referee's notes."""

    paper: str
    cards: bool
    notes: bool


class Format(msgspec.Struct, frozen=True):
    """A batch is `head`, then each rendering with `between` them, then `tail`.

    A format that cannot stream has `whole` to make its batch, and `most` for the largest.
    """

    name: str
    endings: tuple[str, ...]
    story: bool  # whether it shows events or the record
    render: Callable[[Character], str]
    head: str = ""
    between: str = ""
    tail: str = ""
    media_type: str = "text/plain"
    whole: Callable[[Sequence[Character], bool, Look], bytes] | None = None
    most: int = 0

    @property
    def streams(self) -> bool:
        return self.whole is None

    @property
    def is_backup(self) -> bool:
        """Whether it can be opened again, and so keeps everything. The others are handouts."""
        return self.render is json_line

    def shown(self, characters: Iterable[Character], look: Look) -> Iterable[Character]:
        """The characters as this format may show them."""
        if self.is_backup or look.get("notes"):
            return characters
        return (replace(each, notes="") if each.notes else each for each in characters)

    def join(self, rendered: Iterable[str]) -> Iterator[str]:
        """A batch's text, from renderings or from runs of them already joined by `between`."""
        yield self.head
        for place, piece in enumerate(rendered):
            yield self.between + piece if place else piece
        yield self.tail

    def pieces(self, characters: Iterable[Character], single: bool) -> Iterable[str]:
        """The text of a streaming format. A single character's JSON is an object, not an array."""
        if single and self.name == "json":
            return map(json_document, characters)
        return self.join(map(self.render, characters))

    def check_count(self, count: int) -> None:
        if self.most and count > self.most:
            raise LifepathError(
                f"The {self.name} format takes at most {self.most:,} characters at a time. "
                "Ask for fewer, or use json or csv.",
                "count",
            )


def text(character: Character) -> str:
    if not is_d20(character):
        return stat_block(character)
    from lifepath.rendering.sheets.text.d20 import d20_sheet

    return d20_sheet(character)


def history(character: Character) -> str:
    from lifepath.rendering.sheets.text.history import story

    return text(character) + story(character)


def _bio(character: Character) -> str:
    from textwrap import fill

    from lifepath.rendering.bio.prose import bio
    from lifepath.rendering.sheets.details import face

    lines = [bio(character), "", *(plain(": ".join(line)) for line in face(character))]
    told = "".join(fill(line, 80, break_on_hyphens=False) + "\n" for line in lines)
    return f"{text(character)}\n{told}"


def _json_text(data: bytes) -> str:
    line = data.decode()
    return (line if line.isascii() and "\x7f" not in line else line.translate(_ESCAPES)) + "\n"


def json_line(character: Character) -> str:
    return _json_text(msgspec.json.encode(character))


def json_document(value: object) -> str:
    return _json_text(msgspec.json.format(msgspec.json.encode(value)))


def _markdown(character: Character) -> str:
    from lifepath.rendering.sheets.markdown import markdown

    return markdown(character)


def _csv_row(character: Character) -> str:
    from lifepath.rendering.sheets.spreadsheet import csv_row

    return csv_row(character)


def _actor(character: Character) -> str:
    from lifepath.rendering.sheets.foundry import actor

    return json_document(actor(character))


def _actors(characters: Sequence[Character], single: bool, _: Look) -> bytes:
    from lifepath.rendering.sheets.bundle import named_files, zipped

    if single:
        return _actor(characters[0]).encode()
    return zipped(named_files(characters, _actor, ".json"))


def _pdf(characters: Sequence[Character], _: bool, look: Look) -> bytes:
    from lifepath.rendering.sheets.pdf import pdf

    return pdf(characters, look.get("paper", PAPERS[0]), look.get("cards", False))


FORMATS = {
    each.name: each
    for each in (
        Format("text", (".txt",), False, text, between="\n"),
        Format("bio", (), True, _bio, between="\n\n"),
        Format("history", (), True, history, between="\n\n"),
        Format("md", (".md", ".markdown"), True, _markdown, "", "\n---\n\n", "", "text/markdown"),
        Format("json", (".json",), True, json_line, "[\n", ",", "]\n", "application/json"),
        Format("jsonl", (".jsonl", ".ndjson"), True, json_line, media_type="application/jsonl"),
        Format("csv", (".csv",), False, _csv_row, CSV_COLUMNS + "\n", media_type="text/csv"),
        Format("pdf", (".pdf",), True, text, media_type="application/pdf", whole=_pdf, most=5000),
        Format(
            "foundry",
            (".zip",),
            True,
            _actor,
            media_type="application/json",
            whole=_actors,
            most=5000,
        ),
    )
}
_ALIASES = {"markdown": "md", "txt": "text", "twodsix": "foundry"}


def format_named(name: str) -> Format:
    return find(_ALIASES.get(name.casefold(), name), FORMATS, "format", "format")


def format_of_ending(ending: str) -> Format | None:
    return next((form for form in FORMATS.values() if ending.casefold() in form.endings), None)
