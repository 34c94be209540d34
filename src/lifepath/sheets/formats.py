"""The output formats. Each renders one character alone, so that a batch can stream."""

from collections.abc import Callable, Iterable, Iterator

import msgspec

from lifepath.engine.saved import Character
from lifepath.naming import find
from lifepath.sheets.statblock import stat_block


class Format(msgspec.Struct, frozen=True):
    """A batch is `head`, then each rendering with `between` them, then `tail`."""

    name: str
    endings: tuple[str, ...]
    story: bool  # whether it shows events or the record
    render: Callable[[Character], str]
    head: str = ""
    between: str = ""
    tail: str = ""

    def join(self, rendered: Iterable[str]) -> Iterator[str]:
        """A batch's text, from renderings or from runs of them already joined by `between`."""
        yield self.head
        for place, piece in enumerate(rendered):
            yield self.between + piece if place else piece
        yield self.tail


def text(character: Character) -> str:
    if character.level is None:
        return stat_block(character)
    from lifepath.sheets.d20 import d20_sheet

    return d20_sheet(character)


def history(character: Character) -> str:
    from lifepath.sheets.history import story

    return text(character) + story(character)


def json_line(character: Character) -> str:
    return msgspec.json.encode(character).decode() + "\n"


FORMATS = {
    each.name: each
    for each in (
        Format("text", (".txt",), False, text, between="\n"),
        Format("history", (), True, history, between="\n\n"),
        Format("json", (".json",), True, json_line, "[\n", ",", "]\n"),
        Format("jsonl", (".jsonl",), True, json_line),
    )
}


def format_named(name: str) -> Format:
    return find(name, FORMATS, "format", "format")
