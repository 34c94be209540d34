"""The Imperial calendar: day 001 to 365 of a year, written 001-1105."""

import re
from typing import Final

from lifepath.errors import LifepathError

YEAR: Final = 365
WEEK: Final = 7
FIRST_DAY = 1105 * YEAR
LAST_YEAR = 9999

_TWELFTHS = {"days": 12, "weeks": 12 * WEEK, "months": YEAR, "years": 12 * YEAR}  # of a day
_TWELFTHS |= {"wks": 12 * WEEK, "yrs": 12 * YEAR, "fortnights": 24 * WEEK}
_DATE = re.compile(r"(\d{1,4})\s*[-\u2013/. ]\s*(\d{1,4})")
_SPAN = re.compile(r"\+?(\d{1,7})\s*([a-z]+)[\s,]*(?:and\s+)?")
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_FIGURES = {"a": "1"} | {word: str(n) for n, word in enumerate(_NUMBERS.split(), 1)}


def written(day: int) -> str:
    year, before = divmod(day, YEAR)
    return f"{before + 1:03}-{year:04}"


def parse_date(text: str) -> int:
    """The days since 001-0000. A year of four digits may also come first."""
    if match := _DATE.fullmatch(text.strip()):
        day, year = match.groups()[::-1] if len(match[1]) == 4 else match.groups()
        if 1 <= int(day) <= YEAR:
            return int(year) * YEAR + int(day) - 1
    raise LifepathError(
        f"{text[:40]!r} is not an Imperial date. Write the day, 001 to 365, "
        "and the year, as in 120-1105.",
        "date",
    )


def parse_span(text: int | str) -> int:
    """The days in "10", "three weeks" or "1y 6m". A number is days already."""
    if isinstance(text, int):
        return text
    left = " ".join([_FIGURES.get(word, word) for word in text.lower().split()])
    if left.removeprefix("+").isdecimal():
        left += "d"
    days = 0
    while match := _SPAN.match(left):
        lengths = [length for name, length in _TWELFTHS.items() if name.startswith(match[2])]
        if not lengths or days > LAST_YEAR * YEAR:
            break
        days += int(match[1]) * lengths[0] // 12
        left = left[match.end() :]
    if left or not days:
        raise LifepathError(
            f"{text[:40]!r} is not a length of time. Write whole days, weeks, months or years, "
            "as in 10d, '3 weeks' or '1y 6m'.",
            "time",
        )
    return days


def spoken(days: int) -> str:
    """A length of time: "3 weeks", "2 years 10 days"."""
    years, days = divmod(days, YEAR)
    months = -(-days * 12 // YEAR)
    rest = (days // WEEK, "week") if days % WEEK == 0 else (days, "day")
    rest = (months, "month") if months * YEAR // 12 == days else rest
    parts = [f"{n:,} {unit if n == 1 else unit + 's'}" for n, unit in ((years, "year"), rest) if n]
    return " ".join(parts) or "0 days"
