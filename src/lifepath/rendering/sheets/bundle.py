"""One file for each character, under names that are safe on every system."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Mapping

from lifepath.engine.data.character import Character

_LONGEST_STEM = 50  # letters, of up to four bytes each
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


def file_stem(name: str) -> str:
    """A name as letters and digits joined by hyphens: "Zoë O'Neil" gives "zoë-oneil"."""
    letters = unicodedata.normalize("NFKC", name).casefold().replace("'", "").replace("’", "")
    words = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()
    stem = "-".join(words)[:_LONGEST_STEM].strip("-") or "character"
    return f"{stem}-character" if _DEVICES.fullmatch(stem) else stem


def named_files(
    characters: Iterable[Character], render: Callable[[Character], str], ending: str
) -> dict[str, bytes]:
    """Each character's file by name. Namesakes are numbered from 2."""
    files = {}
    seen: dict[str, int] = {}
    for character in characters:
        stem = file_stem(character.name)
        count = seen[stem] = seen.get(stem, 0) + 1
        # No stem holds an underscore, so a numbered name cannot meet another.
        name = stem if count == 1 else f"{stem}_{count}"
        files[name + ending] = render(character).encode()
    return files


def zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so the same characters give the same bytes
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
