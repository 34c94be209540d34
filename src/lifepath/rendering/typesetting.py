"""Typst, for sheets and charts. Text reaches a template as data, never as markup."""

import re
from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec
import typst

from lifepath.text.naming import plain

# DejaVu Sans is shipped and Libertinus Serif is inside Typst, so a page looks the same anywhere.
_FONTS = Path(__file__).with_name("fonts")
_LONG_WORD = re.compile(r"\S{19,}")
# Anything but Latin, Greek, Cyrillic, punctuation and dice.
_OTHER_SCRIPTS = re.compile("[^\0-\u04ff\u2000-\u206f\u2680-\u2685]")


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(system_fonts, True, [str(_FONTS)])


def printable(value: Any) -> Any:
    """The data with each text on one line, and free to wrap inside an overlong word."""
    if isinstance(value, str):
        return _LONG_WORD.sub(_breakable, plain(value))
    if isinstance(value, dict):
        return {key: printable(each) for key, each in value.items()}
    return [printable(each) for each in value] if isinstance(value, list | tuple) else value


def _breakable(word: re.Match[str]) -> str:
    return re.sub(r"([^-/]{6})(?=[^-/]{3})", "\\1\u200b", word[0])


def typeset(template: Path, document: object, **export: Any) -> bytes:
    """The template reads `document` as JSON from `sys.inputs.data`. `export` is Typst's."""
    data = msgspec.json.encode(document).decode()
    compiler = typst.Compiler(
        template.read_bytes(),
        font_paths=_fonts(bool(_OTHER_SCRIPTS.search(data))),
        sys_inputs={"data": data},
    )
    return cast(bytes, compiler.compile(**export))
