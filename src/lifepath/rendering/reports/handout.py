"""Tables as a PDF to hand round."""

from collections.abc import Sequence
from pathlib import Path

import msgspec

from lifepath.rendering.credit import CREDIT
from lifepath.rendering.typesetting import paper_named, printable, typeset
from lifepath.tables.pages import Page


def handout(title: str, pages: Sequence[Page], paper: str, closing: str = "") -> bytes:
    document = {"title": title, "paper": paper_named(paper), "tables": msgspec.to_builtins(pages)}
    template = Path(__file__).with_name("handout.typ")
    return typeset(
        template, printable(document) | {"credit": CREDIT, "closing": closing}, format="pdf"
    )
