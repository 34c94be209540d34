"""Setting papers, one to a page."""

from collections.abc import Sequence
from pathlib import Path

from lifepath.rendering.credit import CREDIT
from lifepath.rendering.typesetting import paper_named, printable, typeset


def printed(kind: str, title: str, pages: Sequence[object], paper: str) -> bytes:
    """`kind` names a layout in `papers.typ`."""
    document = {"kind": kind, "title": title, "paper": paper_named(paper), "pages": pages}
    template = Path(__file__).with_name("papers.typ")
    return typeset(template, printable(document) | {"credit": CREDIT}, format="pdf")
