"""Advice at an open question."""

from collections.abc import Sequence

import msgspec

from lifepath.analysis.advice import Advice, Weighing
from lifepath.engine.data.record import Input
from lifepath.rendering.reports.chances import advice_rows, columns
from lifepath.rule_systems.rulebook import Rulebook
from lifepath.text.naming import plain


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
    return Weighing(Rulebook(options, book.loader.given), inputs, lives).finish()


def advice_text(advice: "Advice") -> str:
    """The advice as a table, with its verdict and method."""
    method = (
        f"{advice.sample} lives an option, on fresh dice, played on by {advice.policy}. "
        "Intervals are 95%. Chances are for the rest of the life; amounts are the survivors' means."
    )
    return f"{columns(advice_rows(advice))}{plain(advice.verdict)}\n{plain(method)}\n"
