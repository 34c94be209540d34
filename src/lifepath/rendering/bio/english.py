"""Numbers and pronouns, as they are read aloud."""

import re
from typing import Final

_FIGURE: Final = re.compile(r"(?<![\w,])\d\d?(?= )")
_SMALL_WORDS: Final = (
    "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_SMALL: Final = _SMALL_WORDS.split()
_TENS: Final = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ONE = {"was": "was", "is": "is", "has": "has", "does": "does", "s": "s", "es": "es", "ies": "ies"}
_THEY = {"was": "were", "is": "are", "has": "have", "does": "do", "s": "", "es": "", "ies": "y"}
_PRONOUNS: Final = {
    "male": {"he": "he", "him": "him", "his": "his", "son": "son", **_ONE},
    "female": {"he": "she", "him": "her", "his": "her", "son": "daughter", **_ONE},
}
_NEUTRAL: Final = {"he": "they", "him": "them", "his": "their", "son": "child", **_THEY}
AGREEING: Final = frozenset(_ONE)  # the blanks that change after "they"


def pronouns(gender: str) -> dict[str, str]:
    return _PRONOUNS.get(gender.casefold(), _NEUTRAL)


def number(count: int) -> str:
    if not 0 <= count < 100:
        return f"{count:,}"
    if count < 20:
        return _SMALL[count]
    tens = _TENS[count // 10 - 2]
    return f"{tens}-{_SMALL[count % 10]}" if count % 10 else tens


def in_words(text: str) -> str:
    """With its small figures spelt out."""
    return _FIGURE.sub(lambda figure: number(int(figure[0])), text)


def years(count: int) -> str:
    return "a year" if count == 1 else f"{number(count)} years"


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{number(count)} times")
