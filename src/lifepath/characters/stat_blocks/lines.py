"""Pasted text as plain lines: without markup, and with tables turned into labelled lines."""

import csv
import re
from collections.abc import Iterator

from lifepath.characters.stat_blocks.patterns import (
    FIGURES,
    MODIFIER,
    SCORE,
    SCORE_NAME,
    UPP,
    field_of,
)
from lifepath.errors import LifepathError
from lifepath.text.naming import plain

Lines = list[tuple[int, str]]  # numbered

LONGEST_LINE = 5_000
MOST_LINES = 200_000

_TYPESET = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u00a0\u202f\t×", "------  |x")
_MARKUP = re.compile(
    r"(?i)\x1b\[[\d;]*m|\*+|__+|`+|\ufeff|\[/?(?:[biu*]|code|quote|list|size|color|font)(?:=[^]]*)?]"
)
_OTHER_SHEET = "This is a T20 sheet or an export, and not a 2D6 stat block."
_BULLET = re.compile(r"^[\s#>•=-]*(?:\d{1,3}[.)] +)?")


def fault_at(source: str, line: int, message: str) -> LifepathError:
    return LifepathError(f"{source}, line {line}: {message}" if source else message, "text")


def plain_lines(text: str, source: str) -> Lines:
    rows = text.splitlines()
    if len(rows) > MOST_LINES:
        raise LifepathError(f"{source or 'That'} has over {MOST_LINES:,} lines.", "text")
    lines: Lines = []
    for number, row in enumerate(rows, 1):
        if len(row) > LONGEST_LINE:
            raise fault_at(source, number, f"A line has at most {LONGEST_LINE:,} characters.")
        line = _BULLET.sub("", plain(_MARKUP.sub("", row).translate(_TYPESET))).strip()
        if re.search(r'"\w+": ?[{\["]', line):
            raise fault_at(source, number, "This is JSON. Remove the text before and after it.")
        if re.search(r"\bWIS\b.*\bCHA\b|\| Final rank \|", line):
            raise fault_at(source, number, f"{_OTHER_SHEET} Add the character's JSON.")
        if re.search(r"[\w†]", line) or not re.search("--|==", row):  # a rule is no line
            lines.append((number, line if re.search(r"[\w†]", line) else ""))
    return list(_untabled(lines, source))


def _cells(line: str, gap: str, most: int = 0) -> list[str]:
    if gap == " ":  # only the first column can have spaces in it
        return MODIFIER.sub("", line).rsplit(maxsplit=most - 1)
    if gap == "  ":
        return re.split("  +", line)
    return [cell.strip() for cell in next(csv.reader([line], delimiter=gap, skipinitialspace=True))]


def _header(line: str) -> tuple[list[str], str]:
    """The headings, if this line starts a table, and what lies between its cells."""
    for gap in () if re.search(r"\d|:", line) else ("|", ",", ";", "  ", " "):
        cells = _cells(line, gap)
        known = [cell for cell in cells if field_of(cell) or SCORE_NAME.fullmatch(cell)]
        if len(known) > 1 and not field_of(line) and (gap != " " or known == cells):
            return cells, gap
    return [], ""


def _untabled(lines: Lines, source: str) -> Iterator[tuple[int, str]]:
    """A table with names or UPPs has a row for each character. Any other has one row."""
    headings: list[str] = []
    gap, broken = "", False
    for number, line in lines:
        if (header := _header(line))[0]:
            (headings, gap), broken = header, False
            continue
        cells = _cells(line, gap, len(headings)) if headings and line else []
        fits = len(cells) == len(headings) > 0
        if broken:  # a table goes on after other lines only with a row that has its scores
            said = map(": ".join, zip(headings, cells, strict=False))
            scored = any(SCORE.fullmatch(each) or UPP.fullmatch(each) for each in said)
            fits = fits and scored and not (":" in line or FIGURES["age"].search(line))
        elif cells and gap != " " and line.count('"') % 2 and re.search(f'(^|[{gap}])"', line):
            raise fault_at(source, number, "A cell has an open quote. Keep each row on one line.")
        elif len(cells) > 1 and gap in "|,;":
            if len(cells) > len(headings) and UPP.search(line) and any(cells[len(headings) :]):
                raise fault_at(source, number, "This row has more cells than its table's header.")
            fits = len(cells) <= len(headings) or not any(cells[len(headings) :])
        if broken := not fits:
            yield number, re.sub(r"^([^|\d]+?) *\| *(\d\d?)$", r"\1: \2", line.strip("| "))
            continue
        row = sorted(zip(headings, cells, strict=False), key=lambda p: field_of(p[0]) != "name")
        if "name" in map(field_of, headings):
            yield number, ""
        elif "upp" not in map(field_of, headings):
            headings = []
        yield from ((number, f"{heading or 'Other'}: {cell}") for heading, cell in row if cell)
