"""Where things stand in the text of a TOML file, which its parser does not say."""

import json
import re
import tomllib
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from lifepath.text.naming import fold

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+(?:"{3,5})?|\'\'\'(?:[^']|'(?!\'\'))*+(?:'{3,5})?'''
    r"""|"(?:[^"\\\n]|\\[^\n])*+"?|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
_HEADER = re.compile(r"\s*+\[\[?\s*+(?:[^\W\d]|~++\s*+\.)[^\[\],=]*+\]{0,2}\s*+$")
_KEY = re.compile(r"\s*+([^\s=\[\]{},][^=\[\]{},]*+)=")
_PART = re.compile(r"[^.]+")


class Statement(NamedTuple):
    """A heading, or a key with its value."""

    line: int
    table: tuple[str, ...]  # the heading that it is, or stands under
    key: tuple[str, ...]  # empty for a heading
    text: str
    value: str  # all that follows the = or the heading
    comments: str  # the comment lines just above it


def masked(text: str) -> str:
    """The text with each string as tildes and each comment as spaces, of the same length."""
    return _STRING_OR_COMMENT.sub(
        lambda found: re.sub(r"[^\n]", " " if found[0][0] == "#" else "~", found[0]), text
    )


def _parts(key: str, mask: str) -> tuple[str, ...]:
    parts = []
    for found in _PART.finditer(mask):
        part = key[found.start() : found.end()].strip()
        if part[:1] in "\"'":
            with suppress(ValueError):
                part = str(tomllib.loads(f"key = {part}")["key"])
        parts.append(part)
    return tuple(parts)


@lru_cache(maxsize=8)
def statements(text: str) -> list[Statement]:
    """It never fails: in a damaged file, a line that begins nothing goes with the one before."""
    lines, masks = text.split("\n"), masked(text).split("\n")
    starts = [at for at, mask in enumerate(masks) if _HEADER.match(mask) or _KEY.match(mask)]
    found: list[Statement] = []
    table: tuple[str, ...] = ()
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=False):
        line, mask, top = lines[start], masks[start], start
        while not masks[end - 1].strip():
            end -= 1
        while top and lines[top - 1].lstrip().startswith("#") and not masks[top - 1].strip():
            top -= 1
        if keyed := _KEY.match(mask):
            key, rest = _parts(line[keyed.start(1) :], keyed[1]), keyed.end()
        else:
            opening = mask.rindex("[") + 1
            table, key = _parts(line[opening:], mask[opening:].rstrip().rstrip("]")), ()
            rest = len(mask.rstrip())
        whole = "\n".join(lines[start:end])
        found.append(
            Statement(start + 1, table, key, whole, whole[rest:], "\n".join(lines[top:start]))
        )
    return found


@lru_cache(maxsize=8)
def _lines(text: str) -> dict[tuple[str, ...], int]:
    lines: dict[tuple[str, ...], int] = {}
    rows: dict[tuple[str, ...], int] = {}  # how many [[headings]] of each name so far
    for each in statements(text):
        table = tuple(map(fold, each.table))
        if not each.key and each.text.lstrip().startswith("[["):
            rows[table] = rows.get(table, 0) + 1
        key = tuple(map(fold, each.key))
        for path in ((*table, *key), (*table, f"row{rows.get(table)}", *key)):
            for depth in range(len(path)):
                lines.setdefault(path[: depth + 1], each.line)
    return lines


def line_of(text: str, place: tuple[str, ...]) -> int | None:
    """The line where a place begins, or else the nearest that holds it."""
    lines, path = _lines(text), tuple(fold(str(part)) for part in place)
    return next((lines[path[:n]] for n in range(len(path), 0, -1) if path[:n] in lines), None)


def dotted(place: tuple[str, ...]) -> str:
    return ".".join(str(part)[:80] for part in place)


def written_key(parts: tuple[str, ...]) -> str:
    """A dotted key, quoted where TOML needs it."""
    return ".".join(
        part if re.fullmatch(r"[A-Za-z0-9_-]+", part) else json.dumps(part, ensure_ascii=False)
        for part in parts
    )
