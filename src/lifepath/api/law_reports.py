"""Encounters, trials and their odds, as text."""

from lifepath.justice.text import results as law_text
from lifepath.justice.text.odds import odds_text

__all__ = ["law_text", "odds_text"]
