"""House rules: users' table files. They are data, and never run as code."""

from lifepath.packs.reading import BOOKS, pack_of, parse_pack, read_pack

__all__ = ["BOOKS", "pack_of", "parse_pack", "read_pack"]
