"""Encounters, trials and their odds, as text."""

from typing import TYPE_CHECKING

from lifepath.justice.load import Laws
from lifepath.justice.text import results as law_text

if TYPE_CHECKING:
    from lifepath.justice.odds.encounter import EncounterOdds
    from lifepath.justice.odds.trial import TrialOdds

__all__ = ["law_text", "odds_text"]


def odds_text(odds: "EncounterOdds | TrialOdds", laws: Laws) -> str:
    from lifepath.justice.text import odds as text  # slow to import, and seldom needed

    return text.odds_text(odds, laws)
