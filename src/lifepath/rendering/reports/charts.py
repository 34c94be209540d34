"""The odds as a picture."""

import io
import threading
import warnings
from collections.abc import Mapping
from textwrap import fill

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, StrMethodFormatter

from lifepath.analysis.intervals import Mean, Share
from lifepath.analysis.odds.figures import Comparison, Odds
from lifepath.rendering.reports import odds as report
from lifepath.rendering.reports.chances import mean_words, share_words
from lifepath.text.naming import plain

ALL_LIVES = "#2f6690"
SURVIVORS = "#d08c3c"
INK = "#222222"
COLUMNS = 3

_STYLE = {
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,  # a $ in a user's text is only a $
    "svg.fonttype": "none",
    "svg.hashsalt": "lifepath",
}
_drawing = threading.Lock()  # matplotlib's style is shared by all threads

Panel = tuple[str, Mapping[str, Share] | Mapping[str, Mean], str]  # title, bars, colour


def draw(figures: Odds | Comparison, format: str) -> bytes:
    panels = _odds_panels(figures) if isinstance(figures, Odds) else _compared_panels(figures)
    rows = [panels[first : first + COLUMNS] for first in range(0, len(panels), COLUMNS)]
    heights = [0.9 + 0.2 * max(len(bars) for _, bars, _ in row) for row in rows]
    key = "Blue is of all lives, and orange of the survivors. Whiskers are 95% intervals."
    title = f"{report.heading(figures)}\n{fill(report.method(figures), 150)}\n{key}"
    out = io.BytesIO()
    with _drawing, matplotlib.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        top = 0.25 * (title.count("\n") + 1)
        figure = Figure((12, sum(heights) + top), layout="constrained")
        figure.suptitle(title, x=0.01, ha="left", fontsize=10)
        grid = figure.add_gridspec(len(rows), COLUMNS, height_ratios=heights)
        for place, panel in enumerate(panels):
            _bars(figure.add_subplot(grid[divmod(place, COLUMNS)]), *panel)
        figure.savefig(out, format=format, dpi=110, metadata={"Date": None})
    return out.getvalue()


def _odds_panels(odds: Odds) -> list[Panel]:
    panels: list[Panel] = [
        ("Outcome", report.outcomes(odds), ALL_LIVES),
        ("How the last career ended", report.endings(odds), ALL_LIVES),
        ("Careers served", odds.careers, ALL_LIVES),
    ]
    for name, spread in report.varied(odds).items():
        title = f"{report.TITLES[name]}: mean {mean_words(spread.mean, name)}"
        panels.append((title, report.binned(name, spread), SURVIVORS))
    panels.append(("Commonest skills", report.commonest_skills(odds), SURVIVORS))
    return [panel for panel in panels if panel[1]]


def _compared_panels(comparison: Comparison) -> list[Panel]:
    shares = report.compared_shares(comparison)
    panels: list[Panel] = [(title, bars, ALL_LIVES) for title, bars in shares.items()]
    for name in report.compared_spreads(comparison):
        means = {group: odds.spreads[name].mean for group, odds in comparison.groups.items()}
        panels.append((f"{report.TITLES[name]} (mean)", means, SURVIVORS))
    return panels


def _bars(axes: Axes, title: str, bars: Mapping[str, Share | Mean], colour: str) -> None:
    estimates = list(bars.values())
    values = [each.p if isinstance(each, Share) else each.mean for each in estimates]
    whiskers = [
        [max(value - each.low, 0) for value, each in zip(values, estimates, strict=True)],
        [max(each.high - value, 0) for value, each in zip(values, estimates, strict=True)],
    ]
    places = range(len(values))
    drawn = axes.barh(
        places, values, 0.7, xerr=whiskers, color=colour, error_kw={"lw": 0.8, "ecolor": INK}
    )
    axes.bar_label(drawn, [_label(each) for each in estimates], padding=3, fontsize=8)
    axes.set_yticks(places, [plain(name)[:30] for name in bars])
    axes.tick_params(axis="y", length=0)
    axes.set(title=title, ylim=(len(values) - 0.4, -0.6))
    axes.set_xlim(0, 1.2 * max(each.high for each in estimates) or 1)
    axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    if isinstance(estimates[0], Share):
        axes.xaxis.set_major_formatter(lambda part, _: f"{100 * part:g}%")
        axes.set_xticks([tick for tick in axes.get_xticks() if tick <= min(axes.get_xlim()[1], 1)])
    else:
        axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))


def _label(estimate: Share | Mean) -> str:
    if isinstance(estimate, Share):
        return share_words(estimate)
    return f"{estimate.mean:,.{0 if estimate.mean >= 100 else 2}f}"
