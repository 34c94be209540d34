"""Plain words for names and messages that were made for the command line."""

import re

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
}
_EXAMPLE = re.compile(r", as in --[a-z-]+ \S*[^\s.]")
_FLAG = re.compile(r"(?<![\w'-])--([a-z][a-z-]*)")


def spoken(name: object) -> str:
    words = str(name).replace("_", " ")
    return words[:1].upper() + words[1:]


def about(prompt: str) -> str:
    """A question out of play, where the manual has an X for its subject."""
    return re.sub(r"\bX\b", "…", prompt)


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
