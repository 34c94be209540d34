"""Pointing a rulebook at the conditions in its options."""

from lifepath.analysis.goal import Goal
from lifepath.rules.rulebook import Rulebook


def aim(book: Rulebook) -> Goal:
    """The book's goal. Its automatic player is steered toward it, unless the options forbid."""
    return Goal([])
