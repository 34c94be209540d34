"""The odds as text with bars, and as CSV."""

import csv
import io
from collections.abc import Iterator
from textwrap import fill

from lifepath.analysis.intervals import Mean, Share, share
from lifepath.analysis.loops.tally import CASH_BANDS
from lifepath.analysis.odds.figures import Comparison, Odds, Spread
from lifepath.engine.data.record import Options
from lifepath.rendering.reports.chances import (
    chance_words,
    columns,
    interval,
    mean_words,
    one_in,
    share_words,
)
from lifepath.rule_systems.system import system_named
from lifepath.text.naming import plain

BAR = 30
WIDTH = 96
COMMONEST_SKILLS = 12
MOST_BARS = 12
THIN_TAIL = 0.002
INTERVALS = "Each figure has its 95% interval."

TITLES = {
    "age": "Age",
    "terms": "Terms",
    "rank": "Highest rank",
    "cash": "Cash",
    "skills": "Skill levels",
    "level": "Level",
    "convictions": "Convictions",
    "prison": "Years in prison",
}

Bars = dict[str, Share]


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


def outcomes(odds: Odds) -> Bars:
    bars = {"alive": odds.alive, "dead": odds.dead}
    if odds.written_off.count:
        bars["written off"] = odds.written_off
    if odds.joined:
        bars[f"served in {odds.career}"] = odds.joined
    if odds.options.want:
        bars["alive, with the goal"] = odds.wanted
    return bars


def endings(odds: Odds) -> Bars:
    words = system_named(odds.system).endings
    return {words.get(name, name): each for name, each in odds.endings.items()}


def commonest_skills(odds: Odds) -> Bars:
    return dict(list(odds.skills.items())[:COMMONEST_SKILLS])


def _cash_band(least: int) -> str:
    above = [band for band in CASH_BANDS if band > least]
    if least <= 1:
        return f"under {above[0]:,}" if least else "none"
    return f"{least:,}-{above[0] - 1:,}" if above else f"{least:,}+"


def binned(name: str, spread: Spread) -> Bars:
    """A few bars: a thin tail is gathered into the last, and many values into equal ranges."""
    if name == "cash":
        return {_cash_band(least): each for least, each in spread.shares.items()}
    counts = {value: each.count for value, each in spread.shares.items()}
    if not counts:
        return {}
    of, values = sum(counts.values()), list(counts)
    tail = 0
    while len(values) > 2 and tail + counts[values[-1]] < THIN_TAIL * of:
        tail += counts[values.pop()]
    step = 1
    while len(values) > MOST_BARS and values[-1] - values[0] >= step * MOST_BARS:
        step *= 2  # so that four-year terms fall evenly
    bars = {}
    for low in range(values[0], values[-1] + 1, step):
        high = low + step - 1
        count = sum(counts.get(value, 0) for value in range(low, high + 1))
        label = f"{low}-{high}" if step > 1 else str(low)
        if high >= values[-1] and max(counts) > high:
            count, label = sum(n for value, n in counts.items() if value >= low), f"{low}+"
        if count:
            bars[label] = share(count, of)
    return bars


def varied(odds: Odds) -> dict[str, Spread]:
    """The spreads that are not all zero."""
    return {name: spread for name, spread in odds.spreads.items() if any(spread.shares)}


def _bar(part: float, width: int) -> str:
    whole, eighths = divmod(round(part * width * 8), 8)
    return "█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()


def odds_text(figures: Odds | Comparison) -> str:
    return _one_text(figures) if isinstance(figures, Odds) else _comparison_text(figures)


def _one_text(odds: Odds) -> str:
    blocks = {"Of all lives": outcomes(odds), "How the last career ended": endings(odds)}
    if len(odds.careers) > 1:
        blocks["Careers served"] = odds.careers
    for name, spread in varied(odds).items():
        title = f"{TITLES[name]}, of survivors: mean {mean_words(spread.mean, name)}"
        blocks[title] = binned(name, spread)
    if odds.skills:
        blocks["Commonest skills, of survivors"] = commonest_skills(odds)
    room = max(len(interval(each)) for bars in blocks.values() for each in bars.values())
    width = max(len(label) for bars in blocks.values() for label in bars)
    lines = [heading(odds), fill(method(odds), WIDTH), INTERVALS]
    if odds.options.want:
        lines += [
            "",
            plain(f"Alive with {' and '.join(odds.options.want)}: {one_in(odds.wanted)}."),
        ]
    for title, bars in blocks.items():
        lines += ["", title]
        longest = max(each.p for each in bars.values())
        lines += [
            f"  {plain(label):<{width}} {share_words(each):>7} {interval(each):<{room}} "
            f"{_bar(each.p / longest, BAR)}".rstrip()
            for label, each in bars.items()
        ]
    return "\n".join(lines) + "\n"


def compared_spreads(comparison: Comparison) -> list[str]:
    shown = {name for odds in comparison.groups.values() for name in varied(odds)}
    return [name for name in TITLES if name in shown]


def compared_shares(comparison: Comparison) -> dict[str, Bars]:
    """The chances that are set side by side. The first is the one that matters most."""
    groups = comparison.groups
    shares = {"Alive": {name: odds.alive for name, odds in groups.items()}}
    if comparison.options.want:
        shares = {"Alive, with the goal": {n: odds.wanted for n, odds in groups.items()}} | shares
    if comparison.by == "career" and all(odds.joined for odds in groups.values()):
        shares["Got in"] = {name: odds.joined for name, odds in groups.items() if odds.joined}
    return shares


def _comparison_text(comparison: Comparison) -> str:
    shares, spreads = compared_shares(comparison), compared_spreads(comparison)
    by, groups = comparison.by.capitalize(), comparison.groups
    chances = [[by, *shares]]
    chances += [[name, *(chance_words(bars[name]) for bars in shares.values())] for name in groups]
    title, leading = next(iter(shares.items()))
    longest = max(each.p for each in leading.values()) or 1
    bars = [title, *(_bar(each.p / longest, BAR * 2 // 3) for each in leading.values())]
    means = [[by, *(TITLES[each] for each in spreads)]]
    for name, odds in groups.items():
        cells = [mean_words(odds.spreads[each].mean, each) for each in spreads]
        means.append([name, *(cell if odds.alive.count else "-" for cell in cells)])
    note = " A career's row also counts those whom it refused." * (comparison.by == "career")
    lines = [
        heading(comparison),
        fill(method(comparison), WIDTH),
        INTERVALS + note,
        "",
        *(f"{a}  {b}".rstrip() for a, b in zip(columns(chances).splitlines(), bars, strict=True)),
        "",
        "Means of the survivors",
    ]
    return "\n".join(lines) + "\n" + columns(means)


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
