"""Extended hexadecimal digits, and the Universal World Profile."""

from typing import Final, final

from lifepath.errors import LifepathError
from lifepath.limits import HIGHEST_DIGIT

EHEX: Final = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
_DIGITS: Final = list(EHEX)
STARPORTS: Final = "ABCDEXFGHY?"
NO_STARPORT: Final = "XY"


def ehex(value: int) -> str:
    return EHEX[value]


def score_words(score: int) -> str:
    """A characteristic, with its UPP letter where it has one: "10 (A)"."""
    return f"{score} ({EHEX[score]})" if 9 < score < len(EHEX) else str(score)


def digit_value(digit: str) -> int | None:
    """A world digit's value; None where it is unknown (? or X) or no digit (I, O)."""
    value = EHEX.find(digit)
    return None if value < 0 or digit == "X" else value


@final
class Uwp:
    """A world's profile. An unknown digit is None, never 0."""

    def __init__(self, text: str) -> None:
        code = text.strip().upper().replace("\u2013", "-").replace("\u2014", "-")
        if code[1:2] == "-":  # B-420322-A
            code = code[0] + code[2:]
        if len(code) == 8 and "-" not in code and not code.isalpha():
            code = f"{code[:7]}-{code[7]}"
        digits = code[1:7] + code[8:]
        if (
            len(code) != 9
            or code[7] != "-"
            or code[0] not in STARPORTS
            or not all(digit in EHEX or digit in "?IO" for digit in digits)
        ):
            raise LifepathError(
                f"{text[:40]!r} is not a UWP. Write a starport letter, six digits, "
                "a hyphen and the tech level, as in C4766D7-4.",
                "world",
            )
        self.code = code
        self.starport = code[0]
        self.population = digit_value(code[4])
        self.government = digit_value(code[5])
        # Law S means "special", not a severity of 26.
        self.law = None if code[6] == "S" else digit_value(code[6])
        self.tech = digit_value(code[8])


def upp_digit(score: int) -> str:
    return _DIGITS[min(max(score, 0), 33)]


def upp_of(characteristics: dict[str, int]) -> str:
    return "".join([upp_digit(score) for score in characteristics.values()])


def parse_upp(text: str, names: list[str], most: int = 15) -> list[int]:
    """The scores of a starting Universal Personality Profile; none if there is no text."""
    scores = [EHEX.find(digit) for digit in text.strip().upper()]
    if text and (len(scores) != len(names) or not all(1 <= score <= most for score in scores)):
        raise LifepathError(
            f"{text[:40]!r} is not a UPP. Write one digit, 1-9 or A-{EHEX[most]}, for each of "
            f"{', '.join(names)}, as in {('78A967' * len(names))[: len(names)]}.",
            "upp",
        )
    return scores


def split_world(world: str) -> tuple[str, Uwp]:
    """The name (or else the code) and profile of a world written as "Name UWP" or "UWP"."""
    name, _, code = world.rpartition(" ")
    uwp = Uwp(code)
    return name or uwp.code, uwp


def read_digit(given: str | int, label: str, field: str) -> int:
    """A score or a world's figure, typed as 11, "11", "B" or "TL 11"."""
    text = str(given).upper().strip().removeprefix("TL").strip()
    value = int(text) if text.isdecimal() and len(text) < 4 else None
    if len(text) == 1:
        value = digit_value(text)
    if value is None or value > HIGHEST_DIGIT:
        raise LifepathError(
            f"{text[:20]!r} is not a {label}. Give 0 to {HIGHEST_DIGIT}, or a digit such as B.",
            field,
        )
    return value
