"""Typst's library holds its fonts twice, and Lifepath sets type in only one family of them."""

import re
import struct
from collections.abc import Iterator

USED = b"LibertinusSerif"
_START = re.compile(rb"(?:OTTO|\x00\x01\x00\x00)\x00[\x08-\x20](?:\x00\x80|\x01\x00)")


def _fonts(library: bytes) -> Iterator[tuple[slice, bytes]]:
    """Where each OpenType font lies, and its table of names."""
    for found in _START.finditer(library):
        start = found.start()
        (count,) = struct.unpack_from(">H", library, start + 4)
        rows = struct.iter_unpack(">4s4xII", library[start + 12 : start + 12 + 16 * count])
        tables = {tag: (start + offset, start + offset + size) for tag, offset, size in rows}
        if {b"name", b"cmap", b"head"} <= tables.keys():
            names = library[slice(*tables[b"name"])].replace(b"\0", b"")
            yield slice(start, max(end for _, end in tables.values())), names


def without_spare_fonts(library: bytes) -> bytes:
    """Zeros keep every address as it was, and compress to nothing. Typst passes over them."""
    slim, kept = bytearray(library), set()
    for place, names in _fonts(library):
        if USED in names and names not in kept:
            kept.add(names)
        else:
            slim[place] = bytes(place.stop - place.start)
    return bytes(slim)
