"""Answers in plain words: those that stand, and those that a player was not asked for."""

from collections.abc import Callable, Mapping

from lifepath.justice import JUSTICE
from lifepath.justice.data import Unasked
from lifepath.tables.words import words_of
from lifepath.text.english import listed
from lifepath.text.naming import lookup

# When each of the accused's own questions comes up.
_OCCASIONS = {
    "carrying": "with banned weapons",
    "skill_at_stop": "when stopped",
    "shakedown": "in a shakedown",
    "resist": "on arrest",
    "weekly_skill": "each week",
    "go_out": "while released",
    "lawyer": "for the defence",
    "skill_at_trial": "at the trial",
    "indenture": "when sentenced",
    "monastery": "when sentenced",
}
ASK = "ask"  # in place of a standing answer


def _title(question: str, option: str, about: str = "") -> str:
    titles = words_of(JUSTICE).questions[question].titles | {ASK: "Ask"}
    title = (lookup(option.strip(), titles) or option).replace("{about}", about or "it")
    return title[:1].lower() + title[1:]


def in_words(question: str, answer: str, about: str = "") -> str:
    """Such as "each week, work the forms". An answer may list several options."""
    questions = words_of(JUSTICE).questions
    name = lookup(question, {each: each for each in questions})
    if name is None:
        return f"{question}: {answer}"
    titles = ", or else ".join(_title(name, each, about) for each in answer.split(","))
    return f"{_OCCASIONS.get(name) or f'to “{questions[name].prompt}”'}, {titles}"


def all_in_words(answers: Mapping[str, str]) -> str:
    return "; ".join(in_words(question, answer) for question, answer in answers.items())


def unasked_line(each: Unasked, how: Callable[[str, str], str] | None = None) -> str:
    """What was done for a player, and what else was open. `how` says how to give an answer."""
    others = [
        _title(each.question, option, each.about)
        + (f" ({how(each.question, option)})" if how else "")
        for option in each.others
    ]
    asked = f"{listed(each.who)} {'were' if len(each.who) > 1 else 'was'} not asked"
    occasion = _OCCASIONS.get(each.question, "next")
    taken = _title(each.question, each.taken, each.about)
    choices = "choices were" if len(others) > 1 else "choice was"
    return (
        f"{asked} what to do {occasion}, so Lifepath chose “{taken}”. "
        f"The other {choices}: {'; '.join(others)}."
    )
