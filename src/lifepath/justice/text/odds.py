"""The odds of an encounter or a trial, as text for the referee."""

from collections.abc import Mapping
from fractions import Fraction

from lifepath.justice.load import Laws
from lifepath.justice.odds.chances import Lever
from lifepath.justice.odds.encounter import EncounterOdds
from lifepath.justice.odds.trial import SentenceOdds, TrialOdds, WaitOdds
from lifepath.justice.rulebook import RESULTS, VERDICTS
from lifepath.justice.text.results import wrapped
from lifepath.rendering.sheets.text.history import modifiers
from lifepath.text.naming import plain
from lifepath.text.quantities import percent

_OUTCOMES = {"none": "No police", "passive": "Police about, but no stop", "stopped": "Stopped"}
_VERDICTS_IN_SHORT = {name: words.lower() for name, words in VERDICTS.items()} | {
    "harsh": "harsh",
    "lenient": "lenient",
    "no_trial": "no trial",
}
_REACTIONS = {
    "shakedown": "Search and shakedown",
    "patdown": "Patdown",
    "questioned": "Questions and surveillance",
    "waved_on": "Token questions",
}


def _row(chance: str, label: str) -> str:
    fraction = "" if "." in chance or "e" in chance else chance
    return f"  {percent(chance, 1):>6}  {fraction:>9}  {plain(label)}"


def _rows(
    title: str, chances: Mapping[str, str], labels: Mapping[str, str], zeros: bool
) -> list[str]:
    rows = [_row(p, labels[key]) for key, p in chances.items() if zeros or p != "0"]
    return ["", title, *rows] if rows else []


def _levers(levers: list[Lever]) -> list[str]:
    lines = [wrapped(lever.text, "  ") for lever in levers]
    return ["", "What would change it", *(lines or ["  No single change makes a difference."])]


def _encounter(odds: EncounterOdds) -> list[str]:
    lines = _rows("One outing", odds.outcomes, _OUTCOMES, True)
    lines += _rows("The police's reaction, of all outings", odds.reactions, _REACTIONS, False)
    lines += _rows("How it ends", odds.results, RESULTS, False)
    if not odds.exact:
        lines.append(
            f"  These follow a shakedown's die for {odds.horizon} sixes, "
            f"which leaves out a chance of {float(odds.remaining):.0e}."
        )
    if odds.reactions["shakedown"] != "0":
        limits = {limit: f"more than Cr{int(limit):,}" for limit in odds.demand_over}
        lines += _rows("A shakedown asks for", odds.demand_over, limits, True)
    return lines


def _wait(wait: WaitOdds, horizon: int) -> list[str]:
    lines = ["", "The wait in a bureaucracy"]
    if wait.never:
        lines.append(
            "  THIS CASE CAN NEVER COME TO TRIAL: no weekly throw can reach the total needed."
        )
    elif wait.never_unaided:
        lines.append("  Unless Admin, Bribery or Forgery works, this case can never come to trial.")
    if wait.skill_works != "0":
        lines.append(f"  The week's skill works {percent(wait.skill_works)} of the time.")
    release = wait.unaided_week["released"]
    lines.append(
        "  Unaided, release is impossible too."
        if release == "0" and wait.never_unaided
        else f"  Unaided, the chance of release is {release} a week."
    )
    if wait.by_week:
        lines.append(f"  {'After':>9}{'Held':>9}{'Released':>10}{'Tried':>9}")
    for week, chances in wait.by_week.items():
        held, released, tried = (percent(each, 1) for each in chances.values())
        lines.append(f"  {f'week {week}':>9}{held:>9}{released:>10}{tried:>9}")
    if wait.median_weeks is not None:
        lines.append(f"  Half of all cases are tried by week {wait.median_weeks}.")
    if not wait.never:
        lines.append(
            f"  The odds look {horizon} weeks ahead. The chance of a longer wait is "
            f"{float(Fraction(wait.remaining)):.2g}."
        )
    return lines


def _sentence(sentence: SentenceOdds) -> str:
    mean = sentence.mean
    average = f"Cr{mean:,.0f}" if sentence.unit == "credits" else f"{mean or 0:g}"
    return f"{sentence.text} (mean {average})" if mean else sentence.text


def _trial(odds: TrialOdds, laws: Laws) -> list[str]:
    title = plain(f"{odds.name}, charged with {odds.title}")
    lines = _rows(title, odds.outcomes, VERDICTS, True)
    if len(odds.courts) > 1:
        titles = {name: court.title for name, court in laws.courts.items()}
        lines += _rows("The case goes to", odds.courts, titles, False)
    if odds.hearings:
        lines += ["", "The trial throw, before any Bribery or Forgery"]
        lines += [wrapped(f"{h.title}: 2D{modifiers(h.modifiers)}", "  ") for h in odds.hearings]
    if odds.sentences:
        lines += ["", "Sentences"]
    lines += [_row(each.chance, _sentence(each)) for each in odds.sentences]
    if odds.wait is not None:
        lines += _wait(odds.wait, odds.horizon)
    return lines


def odds_text(odds: EncounterOdds | TrialOdds, laws: Laws, *, levers: bool = True) -> str:
    lines = _trial(odds, laws) if isinstance(odds, TrialOdds) else _encounter(odds)
    if levers:
        lines += _levers(odds.levers)
    return "\n".join(lines) + "\n"


def odds_line(odds: EncounterOdds | TrialOdds) -> str:
    """One defendant's chances, where there are several to compare."""
    assert isinstance(odds, TrialOdds)
    chances = [(_VERDICTS_IN_SHORT[name], chance) for name, chance in odds.outcomes.items()]
    shown = [f"{name} {percent(p)}" for name, p in [*chances, ("death", odds.death)] if p != "0"]
    if odds.wait and odds.wait.median_weeks:
        shown.append(f"half of waits over by week {odds.wait.median_weeks}")
    line = f"{odds.name}, for {odds.title}: {', '.join(shown)}."
    if likeliest := max(odds.sentences, key=lambda each: Fraction(each.chance), default=None):
        line += f" The likeliest sentence is {_sentence(likeliest)}."
    return plain(line)
