"""Matching what users type, showing their text safely, and the limits on it."""

from lifepath.engine.uwp import ehex, score_words
from lifepath.limits import HIGHEST_LEVEL, LARGEST_PARTY, MOST_ATTENTION, MOST_TERMS
from lifepath.text.english import spoken
from lifepath.text.naming import find, fold, lookup, plain
from lifepath.text.quantities import counted, percent, whole_number

__all__ = [
    "HIGHEST_LEVEL",
    "LARGEST_PARTY",
    "MOST_ATTENTION",
    "MOST_TERMS",
    "counted",
    "ehex",
    "find",
    "fold",
    "lookup",
    "percent",
    "plain",
    "score_words",
    "spoken",
    "whole_number",
]
