"""The words and figures from which an interface builds its own displays."""

from lifepath.analysis.odds.figures import steering
from lifepath.rendering.bio.prose import bio
from lifepath.rendering.credit import CREDIT
from lifepath.rendering.reports import odds as odds_report
from lifepath.rendering.reports.chances import lives, one_in, rarity_line
from lifepath.rendering.reports.odds import odds_csv, odds_text
from lifepath.rendering.sheets.bundle import file_stem
from lifepath.rendering.sheets.quiet import stretches
from lifepath.rendering.sheets.text import d20, details, history, stat_block

__all__ = [
    "CREDIT",
    "bio",
    "d20",
    "details",
    "file_stem",
    "history",
    "lives",
    "odds_csv",
    "odds_report",
    "odds_text",
    "one_in",
    "rarity_line",
    "stat_block",
    "steering",
    "stretches",
]
