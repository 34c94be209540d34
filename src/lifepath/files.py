"""Reading and writing users' files."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lifepath.errors import LifepathError

MEGABYTE = 1_000_000


def decode(data: bytes, source: str) -> str:
    """The text of a file saved as UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if match is None:
        raise LifepathError(f"{source} is not a text file. Save it as UTF-8 text.")
    return str(match)


def read_bytes(path: str | Path, limit: int) -> bytes:
    """A whole file of at most `limit` bytes."""
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise LifepathError(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > limit:
        raise LifepathError(f"{path} is over the limit of {limit // MEGABYTE} MB.")
    return data


def read_text(path: str | Path, limit: int) -> str:
    return decode(read_bytes(path, limit), str(path))


@contextmanager
def writing(path: str | Path, *, overwrite: bool = False) -> Iterator[BinaryIO]:
    """Write a file whole or not at all."""
    target = Path(path)
    if target.exists() and not overwrite:
        raise LifepathError(f"{path} already exists. Choose another name, or add --force.")
    if target.exists() and not target.is_file():
        raise LifepathError(f"{path} is not an ordinary file. Choose another name.")
    target = target.resolve()
    draft = target.with_name(f".lifepath-{os.urandom(6).hex()}.tmp")
    try:
        try:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            if draft.exists():
                draft.unlink()
    except OSError as error:
        raise LifepathError(f"Cannot write {path}: {error.strerror}.") from None


def home() -> Path:
    """The folder for the user's campaign and unfinished lives. It may not exist yet."""
    if chosen := os.environ.get("LIFEPATH_HOME"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("lifepath", appauthor=False)
