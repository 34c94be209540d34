"""Plain words for names and messages that were made for the command line."""

import re

from lifepath.engine.saved import Event

_REWORDED = {
    ", or raise --limit": "",
    "Add --keep-dead": "Keep the dead, or ask for fewer terms",
    " (--patron-dm N)": "",
    ", with --world NAME or HEX": ", by its name or hex",
    "add a sector file (--sector FILE)": "load a sector file",
    " (--patron NAME)": "",
    "--career and --terms": "the career and the terms",
    "--level makes": "Starting at a level makes",
    "Set one with --world": "Set a homeworld",
    "add --as-typed": "tick “Keep unknown skills”",
    "Name the charge with --crime": "Choose a charge",
    ", with --amount": "",
    "Give that with --pack": "Load that on the Files page",
    "with --judge-skills or": "if the referee rules on skills, or with",
    "Type the numbers in: --soc, --admin, --bribery, --forgery, --cash and --priors": (
        "Tick nobody, and type their figures under “Numbers in place of the sheets’”"
    ),
    " Try again with --workers 1.": " Try again.",
}
# By step: what a throw has won, while the choice that it brings is still open.
_WON = {"reenlistment": "Was offered another term", "change": "Was offered a change of assignment"}
_EXAMPLE = re.compile(r", as in --[a-z-]+ \S*[^\s.]")
_FLAG = re.compile(r"(?<![\w'-])--([a-z][a-z-]*)")


def spoken(name: object) -> str:
    words = str(name).replace("_", " ")
    return words[:1].upper() + words[1:]


def about(prompt: str) -> str:
    """A question out of play, where the manual has an X for its subject."""
    return re.sub(r"\bX\b", "…", prompt)


def pending(event: Event) -> str:
    """An event whose outcome waits on the open question."""
    if event.success and event.step in _WON:
        return f"{_WON[event.step]}."
    if event.table:
        return f"The throw on the {event.table} table gave a choice."
    if event.success is not None:
        return f"{spoken(event.step)}: the throw {'succeeded' if event.success else 'failed'}."
    return "Came to a choice."


def so_far(summary: str) -> str:
    """A character's summary, without the zeros of a life that has only begun."""
    return summary.replace(", age 0,", ",").removesuffix(", 0 terms")


def titled(names: list[str]) -> dict[str, str]:
    return {name: spoken(name.removesuffix(".toml").replace("-", " ")) for name in names}


def plainly(message: object) -> str:
    text = str(message)
    for flag, words in _REWORDED.items():
        text = text.replace(flag, words)
    text = _EXAMPLE.sub("", text)
    return _FLAG.sub(lambda flag: flag[1].replace("-", " "), text)
