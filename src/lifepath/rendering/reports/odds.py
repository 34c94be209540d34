"""The odds as text with bars, and as CSV."""

import csv
import io
from collections.abc import Iterator
from textwrap import fill

from lifepath.analysis.intervals import Mean, Share
from lifepath.analysis.odds.figures import Comparison, Odds
from lifepath.engine.data.record import Options
from lifepath.rendering.reports.chances import columns, one_in
from lifepath.rendering.reports.panels import OUTCOME, Panel, panels
from lifepath.text.naming import plain

BAR = 30
WIDTH = 96
INTERVALS = "Each figure has its 95% interval."
WHISKERS = "Whiskers and small figures are 95% intervals."


def heading(figures: Odds | Comparison) -> str:
    each = f" in each group, by {figures.by}" if isinstance(figures, Comparison) else ""
    return f"{figures.system}: {figures.lives:,} lives{each}, seed {figures.seed}"


def method(figures: Odds | Comparison) -> str:
    return plain(f"Choices by {figures.policy}.{_settings(figures.options)}")


def _settings(options: Options) -> str:
    given = {
        field: getattr(options, field) for field in ("upp", "abilities", "race", "level", "world")
    }
    listed = ", ".join(
        f"{name} {value}" for name, value in (given | options.rules).items() if value
    )
    return f" With {listed}." if listed else ""


def caveats(figures: Odds | Comparison, intervals: str = WHISKERS) -> str:
    by_career = isinstance(figures, Comparison) and figures.by == "career"
    return intervals + " A career's row also counts those whom it refused." * by_career


def _bar(part: float, width: int) -> str:
    whole, eighths = divmod(round(part * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def odds_text(figures: Odds | Comparison) -> str:
    return _one_text(figures) if isinstance(figures, Odds) else _comparison_text(figures)


def _preamble(figures: Odds | Comparison) -> list[str]:
    return [heading(figures), fill(method(figures), WIDTH), caveats(figures, INTERVALS)]


def _title(panel: Panel) -> str:
    title = "Of all lives" if panel.title == OUTCOME else panel.title
    return title + ", of survivors" * panel.of_survivors + (panel.mean and f": mean {panel.mean}")


def _one_text(odds: Odds) -> str:
    shown = panels(odds)
    room = max(len(bar.margin) for panel in shown for bar in panel.bars)
    width = max(len(bar.label) for panel in shown for bar in panel.bars)
    lines = _preamble(odds)
    if odds.options.want:
        lines += [
            "",
            plain(f"Alive with {' and '.join(odds.options.want)}: {one_in(odds.wanted)}."),
        ]
    for panel in shown:
        lines += ["", _title(panel)]
        longest = max(bar.value for bar in panel.bars)
        lines += [
            f"  {plain(bar.label):<{width}} {bar.figure:>7} {bar.margin:<{room}} "
            f"{_bar(bar.value / longest, BAR)}".rstrip()
            for bar in panel.bars
        ]
    return "\n".join(lines) + "\n"


def _side_by_side(comparison: Comparison, shown: list[Panel]) -> str:
    cells = [[comparison.by.capitalize(), *comparison.groups]]
    for panel in shown:
        cells.append([panel.title, *(f"{bar.figure} {bar.margin}".strip() for bar in panel.bars)])
    return columns(list(zip(*cells, strict=True)))


def _comparison_text(comparison: Comparison) -> str:
    shown = panels(comparison)
    chances = _side_by_side(comparison, [panel for panel in shown if not panel.of_means])
    means = _side_by_side(comparison, [panel for panel in shown if panel.of_means])
    leading = shown[0]
    longest = max(bar.value for bar in leading.bars) or 1
    bars = [leading.title, *(_bar(bar.value / longest, BAR * 2 // 3) for bar in leading.bars)]
    rows = [f"{a}  {b}".rstrip() for a, b in zip(chances.splitlines(), bars, strict=True)]
    return "\n".join([*_preamble(comparison), "", *rows, "", "Means of the survivors", means])


def _records(odds: Odds) -> Iterator[tuple[str, object, Share | Mean, int]]:
    for name in ("alive", "dead", "written_off", "wanted", "joined"):
        if each := getattr(odds, name):
            yield name, "", each, odds.lives
    for kind, shares in (("ending", odds.endings), ("career", odds.careers)):
        yield from ((kind, name, each, odds.lives) for name, each in shares.items())
    for name, spread in odds.spreads.items():
        yield name, "mean", spread.mean, odds.alive.count
        yield from ((name, value, each, odds.alive.count) for value, each in spread.shares.items())
    yield from (("skill", name, each, odds.alive.count) for name, each in odds.skills.items())


def odds_csv(figures: Odds | Comparison) -> str:
    """One row for each figure."""
    from lifepath.rendering.sheets.spreadsheet import safe_cell as cell

    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    out.write("group,measure,value,estimate,low,high,count,of,system,seed,policy\n")
    groups = figures.groups if isinstance(figures, Comparison) else {"": figures}
    for group, odds in groups.items():
        for measure, value, each, of in _records(odds):
            estimate, count = (each.p, each.count) if isinstance(each, Share) else (each.mean, "")
            numbers = [f"{number:.8g}" for number in (estimate, each.low, each.high)]
            source = [odds.system, odds.seed, cell(odds.policy)]
            writer.writerow([cell(group), measure, cell(str(value)), *numbers, count, of, *source])
    return out.getvalue()
