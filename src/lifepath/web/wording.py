"""Plain words for names and messages that were made for the command line."""

import re

_REWORDED = {
    ", or raise --limit": "",
    "Add --keep-dead": "Keep the dead, or ask for fewer terms",
    " (--patron-dm N)": "",
    "--government": "“Government”",
    "--law-level": "“Law level”",
    "--tech-level": "“Tech level”",
    ", with --world NAME or HEX": ", by its name or hex",
    "--sector FILE": "a sector file",
    "--sector": "a sector file",
    ", with --amount": "",
    "--as-typed": "“Keep unknown skills”",
    "--pack": "its house rules",
}
_FLAG = re.compile(r"(?<![\w'-])--([a-z][a-z-]*)")


def spoken(name: object) -> str:
    words = str(name).replace("_", " ")
    return words[:1].upper() + words[1:]


def about(prompt: str) -> str:
    """A question out of play, where the manual has an X for its subject."""
    return re.sub(r"\bX\b", "…", prompt)


def titled(names: list[str]) -> dict[str, str]:
    return {name: spoken(name.removesuffix(".toml").replace("-", " ")) for name in names}


def plainly(message: object) -> str:
    text = str(message)
    for flag, words in _REWORDED.items():
        text = text.replace(flag, words)
    return _FLAG.sub(lambda flag: flag[1].replace("-", " "), text)
