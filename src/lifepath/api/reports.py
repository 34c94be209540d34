"""The words and figures from which an interface builds its own displays."""

from lifepath.analysis.odds.figures import steering
from lifepath.rendering.reports import chances as odds_words
from lifepath.rendering.reports import odds as odds_report
from lifepath.rendering.reports.chances import one_in, rarity_line
from lifepath.rendering.reports.odds import odds_csv, odds_text
from lifepath.rendering.sheets import details
from lifepath.rendering.sheets.bundle import file_stem
from lifepath.rendering.sheets.text import d20, history
from lifepath.rendering.sheets.text import stat_block as statblock

__all__ = [
    "d20",
    "details",
    "file_stem",
    "history",
    "odds_csv",
    "odds_report",
    "odds_text",
    "odds_words",
    "one_in",
    "rarity_line",
    "statblock",
    "steering",
]
