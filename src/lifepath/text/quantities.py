"""Sums of money, percentages and counts, as they are typed and as they are shown."""

import re
from typing import Any

from librt.strings import StringWriter

from lifepath.errors import LifepathError
from lifepath.limits import MOST_CREDITS

_FIGURE = r"\d{1,3}(?:[,.' ]\d{3}(?![\d-])){1,5}|\d{1,16}(?:\.\d{1,6})?"
MONEY = (
    rf"(?<![\w.])(?:[km]?cr\.? ?(?:{_FIGURE})[km]?"
    rf"|(?:{_FIGURE.replace(' ', '')})[km]? ?(?:[km]?cr(?!\.? ?-?\d)|credits?))(?!\w)"
)
_SUM = rf"(?i)(?:([km]?)cr\.? *)?({_FIGURE}) *([km]?) ?(?:cr|credits?)?"
_SCALES = {"": 1, "k": 1_000, "m": 1_000_000}


def credits(text: str, field: str = "cash") -> int:
    """The sum in "12000", "Cr12,000", "12.000 credits", "KCr 12" or "1.5 MCr"."""
    match = re.fullmatch(_SUM, text.strip())
    if match and len(scale := f"{match[1] or ''}{match[3]}".lower()) < 2:
        figure = re.sub("[,' ]", "", match[2])
        if re.fullmatch(r"\d+(\.\d{3})+", figure) and (not scale or figure.count(".") > 1):
            figure = figure.replace(".", "")
        whole, _, part = figure.partition(".")
        if "." not in part:
            amount, left = divmod(int(whole + part) * _SCALES[scale], int("1" + "0" * len(part)))
            if not left and amount <= MOST_CREDITS:
                return amount
    raise LifepathError(
        f"{text[:40]!r} is not a sum of whole credits, up to Cr{MOST_CREDITS:,}. "
        "Write 12000, Cr12,000 or MCr1.5.",
        field,
    )


def write_number(out: StringWriter, number: int) -> None:
    """Compiled, a small one is written without a string being made."""
    if not 0 <= number < 100:
        out.write(str(number))
        return
    if number >= 10:
        out.append(ord("0") + number // 10)
    out.append(ord("0") + number % 10)


def write_grouped(out: StringWriter, number: int) -> None:
    if number < 0:
        out.write("-")
        write_grouped(out, -number)
    elif number < 1000:
        write_number(out, number)
    else:
        write_grouped(out, number // 1000)
        out.write(",")
        write_number(out, number // 100 % 10)
        write_number(out, number // 10 % 10)
        write_number(out, number % 10)


def grouped(number: int) -> str:
    """With commas between the thousands. Compiled, this is much quicker than a format."""
    out = StringWriter()
    write_grouped(out, number)
    return out.getvalue()


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def percent(chance: Any, places: int = 0) -> str:
    """A number or a fraction's text. One that is not 0 or 1 is never rounded to either."""
    from fractions import Fraction

    exact, least = Fraction(chance), Fraction(1, 10**places)
    if 0 < exact * 100 < least / 2:
        return f"<{float(least):.{places}f}%"
    if 0 < 100 - exact * 100 <= least / 2:
        return f">{float(100 - least):.{places}f}%"
    return f"{float(exact):.{places if 0 < exact < 1 else 0}%}"


def whole_number(text: str, low: int, high: int, field: str) -> int:
    text = text.strip().replace("−", "-")
    if re.fullmatch(r"[+-]?([0-9]{1,20}|[0-9]{1,3}(,[0-9]{3}){1,6})", text):
        number = int(text.replace(",", ""))
        if low <= number <= high:
            return number
    reach = f"{low:,} to {high:,}" if high < 10**12 else f"{low:,} up"
    raise LifepathError(f"For {field.replace('_', ' ')}, give a whole number from {reach}.", field)
