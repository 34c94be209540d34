"""Reading and writing users' files."""

from lifepath.files import MEGABYTE, check_writable, decode, read_bytes, writing

__all__ = ["MEGABYTE", "check_writable", "decode", "read_bytes", "writing"]
