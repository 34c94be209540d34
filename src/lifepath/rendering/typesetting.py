"""Typst, for sheets and charts. Text reaches a template as data, never as markup."""

import re
import sys
from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec
import typst

from lifepath.errors import LifepathError
from lifepath.text.naming import find, plain

# DejaVu Sans is shipped and Libertinus Serif is inside Typst, so a page looks the same anywhere.
_FONTS = Path(__file__).with_name("fonts")
_LONG_WORD = re.compile(r"\S{19,}")
# Anything but Latin, Greek, Cyrillic, punctuation and dice.
_OTHER_SCRIPTS = re.compile("[^\0-\u04ff\u2000-\u206f\u2680-\u2685]")

_NO_FONT = (
    "The fonts of a PDF here lack {}. Choose Print, which has this device's, or a text format."
    if sys.platform == "emscripten"
    else "No font on this computer has {}. Install a font for its script, such as Noto Sans, and "
    "start Lifepath again; or choose a text format."
)

_PAPERS = {"a4": "a4", "letter": "us-letter"}
_PROOF = b'#set document(date: datetime.today())\n#set text(font: "DejaVu Sans")\n#sys.inputs.text'


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(system_fonts, True, [str(_FONTS)])


def paper_named(name: str) -> str:
    """Typst's name for it."""
    return find(name, _PAPERS, "paper", "paper")


def printable(value: Any) -> Any:
    """The data with each text on one line, and free to wrap inside an overlong word."""
    if isinstance(value, str):
        return _LONG_WORD.sub(_breakable, plain(value))
    if isinstance(value, dict):
        return {key: printable(each) for key, each in value.items()}
    return [printable(each) for each in value] if isinstance(value, list | tuple) else value


def _breakable(word: re.Match[str]) -> str:
    return re.sub(r"([^-/]{6})(?=[^-/]{3})", "\\1\u200b", word[0])


@cache
def _has_font(letter: str) -> bool:
    """Typst draws an empty box for a letter that no font has, but refuses to in PDF/A."""
    proof = typst.Compiler(_PROOF, font_paths=_fonts(True), sys_inputs={"text": letter})
    try:
        proof.compile(format="pdf", pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True


def _check_letters(data: str, letters: list[str]) -> None:
    for letter in dict.fromkeys(letters):
        if letter.isprintable() and not _has_font(letter):
            words = next(text for text in data.split('"') if letter in text)
            lacking = f"the letter {letter} (U+{ord(letter):04X}), in “{words[:60]}”"
            raise LifepathError(_NO_FONT.format(lacking), "format")


def typeset(template: Path, document: object, **export: Any) -> bytes:
    """The template reads `document` as JSON from `sys.inputs.data`. `export` is Typst's."""
    data = msgspec.json.encode(document).decode()
    letters = _OTHER_SCRIPTS.findall(data)
    _check_letters(data, letters)
    compiler = typst.Compiler(
        template.read_bytes(),
        font_paths=_fonts(bool(letters)),
        sys_inputs={"data": data},
    )
    return cast(bytes, compiler.compile(**export))
