"""The odds as a picture."""

import re
from html import escape
from pathlib import Path

import msgspec

from lifepath.analysis.odds.figures import Comparison, Odds
from lifepath.rendering.reports.odds import caveats, heading, method, odds_text
from lifepath.rendering.reports.panels import panels
from lifepath.rendering.typesetting import printable, typeset

_TEMPLATE = Path(__file__).with_name("chart.typ")
_NOT_XML = re.compile("[\ufffe\uffff]")


def draw(figures: Odds | Comparison, format: str) -> bytes:
    document = {
        "heading": heading(figures),
        "method": method(figures),
        "caveats": caveats(figures),
        "stand_ins": figures.stand_ins,
        "panels": msgspec.to_builtins(panels(figures)),
    }
    picture = typeset(_TEMPLATE, printable(document), format=format, ppi=144)
    return _described(picture, figures) if format == "svg" else picture


def _described(svg: bytes, figures: Odds | Comparison) -> bytes:
    """Typst draws letters as outlines, so the words are added for screen readers and searches."""
    words = f"<title>{escape(heading(figures))}</title><desc>{escape(odds_text(figures))}</desc>"
    return svg.replace(b">", b' role="img">' + _NOT_XML.sub(" ", words).encode(), 1)
