"""Advice at an open question."""

from collections.abc import Sequence

import msgspec

from lifepath.analysis.advice import Advice, Prospect, weigh
from lifepath.engine.saved import Input
from lifepath.rules.rulebook import Rulebook
from lifepath.sheets.odds_words import advice_rows, advice_text

__all__ = ["Advice", "Prospect", "advice_rows", "advice_text", "advise"]


def advise(
    book: Rulebook,
    inputs: Sequence[Input],
    want: str | Sequence[str] | None = None,
    lives: int | None = None,
) -> Advice:
    """Play each option of the question that follows the inputs forward `lives` times.

    The goal is the book's own unless `want` is given. The life's seed is never consulted, and
    the book is left as it stands.
    """
    options = book.options
    if want is not None:
        wants = (want,) if isinstance(want, str) else tuple(want)
        options = msgspec.structs.replace(options, want=wants)
    return weigh(Rulebook(options, book.shelf.packs), inputs, lives)
