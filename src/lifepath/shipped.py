"""Reading the TOML files that come with Lifepath. A wheel holds each one parsed already."""

from pathlib import Path
from typing import Any
from zlib import crc32

import msgspec

_PARSED = Path(__file__).with_name("parsed")


def digest(text: str) -> str:
    return f"{crc32(text.encode()):08x}"


def parsed(text: str) -> dict[str, Any]:
    """The JSON is named for the text that it was made from, so an edit is never hidden."""
    try:
        return msgspec.json.decode((_PARSED / f"{digest(text)}.json").read_bytes(), type=dict)
    except FileNotFoundError:
        return msgspec.toml.decode(text, type=dict)


def read_toml(path: Path) -> dict[str, Any]:
    return parsed(path.read_text(encoding="utf-8"))


def parse_all(package: Path) -> None:
    """For `setup.py`, in the copy of the package that goes into the wheel."""
    folder = package / _PARSED.name
    folder.mkdir()
    for path in package.rglob("*.toml"):
        text = path.read_text(encoding="utf-8")
        (folder / f"{digest(text)}.json").write_bytes(msgspec.json.encode(parsed(text)))
