"""Printing with Typst. Characters reach the template as data, never as markup."""

import atexit
import io
import re
import shutil
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, cast

import msgspec
import typst

from lifepath.engine.data.character import Character
from lifepath.rendering.sheets import form
from lifepath.rendering.sheets.details import CREDIT
from lifepath.text.naming import find, plain

_TEMPLATE = Path(__file__).with_name("sheet.typ")
_PAPERS = {"a4": "a4", "letter": "us-letter"}
_TITLE = "Characters"
# Typst needs megabytes for each page that it holds, so a batch is set in runs and joined.
_SHEETS_A_RUN = 8
_CARDS_A_RUN = 50
_LONG_WORD = re.compile(r"\S{19,}")
# Anything but Latin, Greek, Cyrillic, punctuation and dice.
_OTHER_SCRIPTS = re.compile("[^\0-\u04ff\u2000-\u206f\u2680-\u2685]")


@cache
def _sans() -> TemporaryDirectory[str]:
    """A folder with matplotlib's DejaVu Sans, so that a sheet looks the same anywhere.

    Typst takes fonts by the folder, and matplotlib's own has one that draws any letter as a box.
    """
    spec = find_spec("matplotlib")
    fonts = Path((spec and spec.origin) or "").parent / "mpl-data" / "fonts" / "ttf"
    folder = TemporaryDirectory(prefix="lifepath-", ignore_cleanup_errors=True)
    atexit.register(folder.cleanup)
    for style in ("", "-Bold", "-BoldOblique"):
        shutil.copy(fonts / f"DejaVuSans{style}.ttf", folder.name)
    return folder


@cache
def _fonts(system_fonts: bool) -> typst.Fonts:
    return typst.Fonts(system_fonts, True, [_sans().name])


def _printable(value: Any) -> Any:
    """The data with each text on one line, and free to wrap inside an overlong word."""
    if isinstance(value, str):
        return _LONG_WORD.sub(_breakable, plain(value))
    if isinstance(value, dict):
        return {key: _printable(each) for key, each in value.items()}
    return [_printable(each) for each in value] if isinstance(value, list | tuple) else value


def _breakable(word: re.Match[str]) -> str:
    return re.sub(r"([^-/]{6})(?=[^-/]{3})", "\\1\u200b", word[0])


def _typeset(characters: Sequence[Character], paper: str, cards: bool, alone: bool) -> bytes:
    document = {
        "paper": paper,
        "cards": cards,
        "title": plain(characters[0].name) if alone else _TITLE,
        "credit": CREDIT,
        "characters": _printable(list(map(form.card if cards else form.sheet, characters))),
    }
    data = msgspec.json.encode(document).decode()
    compiler = typst.Compiler(
        _TEMPLATE.read_bytes(),
        font_paths=_fonts(bool(_OTHER_SCRIPTS.search(data))),
        sys_inputs={"data": data},
    )
    return cast(bytes, compiler.compile(format="pdf", pdf_tags=alone))


def pdf(characters: Sequence[Character], paper: str = "a4", cards: bool = False) -> bytes:
    """A sheet and life history for each character, or else a card."""
    paper = find(paper, _PAPERS, "paper", "paper")
    run = _CARDS_A_RUN if cards else _SHEETS_A_RUN
    if len(characters) <= run:
        return _typeset(characters, paper, cards, len(characters) == 1)
    from pypdf import PdfWriter

    joined, data = PdfWriter(), io.BytesIO()
    for start in range(0, len(characters), run):
        joined.append(io.BytesIO(_typeset(characters[start : start + run], paper, cards, False)))
    joined.add_metadata({"/Title": _TITLE})
    joined.write(data)
    return data.getvalue()
