"""House rules: users' table files."""

import hashlib
import tomllib
from pathlib import Path

from lifepath.errors import TableError
from lifepath.files import MEGABYTE, read_text
from lifepath.rules.shelf import Pack


def read_pack(path: str | Path) -> Pack:
    text = read_text(path, MEGABYTE)
    try:
        tables = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise TableError([f"{path}: {error}."]) from None
    return Pack(Path(path).name, hashlib.sha256(repr(tables).encode()).hexdigest()[:16], tables)
