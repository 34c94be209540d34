"""Finding the lines of each character in a text of stat blocks."""

import re
from itertools import pairwise

from lifepath.characters.lexicon import Lexicon
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.errors import LifepathError
from lifepath.text.naming import fold, plain
from lifepath.text.quantities import MONEY

Block = list[tuple[int, str]]  # numbered lines

LONGEST_LINE = 5_000
MOST_LINES = 2_000  # of one character
MOST_LINES_IN_ALL = 200_000
EXAMPLE = "Ilsa Marrow 8A7965 Age 30 3 terms Cr12,000 Admin-1, Revolver-2"

_I = re.IGNORECASE
UPP = re.compile(
    r"(?:\b(?i:upp)\b[ :=]*)?(?<![\w-])(?<!\d[,.])(?<!seed )(?<!index )(?!(?i:[km]?cr))"
    r"(?P<code>(?=[A-Za-z]{0,5}\d)(?i:[0-9A-HJ-NP-Z]{6})|[A-F]{6})(?![\w-]|[,.]\d)"
)
SCORE = re.compile(
    rf"\b({'|'.join(CHARACTERISTICS)})(?:ength|terity|urance|elligence|cation|ial(?: standing)?)?"
    r"(?:[ :=-]+|(?=\d))(\d\d?|[A-H])\b",
    _I,
)
AGE = re.compile(r"\baged?[ :=]*(\d{1,6})\b|\b(\d{1,3}) ?(?:years?[ -]old|y/?o)\b", _I)
CASH = re.compile(
    rf"(?:\bcash[ :=]*)?({MONEY})|\b(?:cash[ :=]+|credits[:=] *)(\d[\d,]{{0,20}}\d|\d)", _I
)
FOOTER = re.compile(r"\((?:([^;]*); )?(?:Typed in|(\w+), seed \d+, index \d+)\)")
_LABELLED = re.compile(r"([^\W\d][\w' /-]{0,30}): *(.*)")
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_OTHER_SHEET = re.compile(r"\bWIS[ :]+\d|\| ?STR ?\||,STR,DEX,")
_BULLET = re.compile(r"^[\s#*>•-]*(?:\d{1,3}[.)] +)?")
_ONLY_SCORES = re.compile(r"UPP|STR|\w{6}$", _I)
_TYPESET = str.maketrans("\u2010\u2011\u2012\u2013\u2014\u2212\u00a0\u202f\u2019\t×", "------  '|x")
SCORE_LABELS = ("stats", "characteristics", "attributes")


def fault_at(source: str, line: int, message: str) -> LifepathError:
    return LifepathError(f"{source}, line {line}: {message}" if source else message, "text")


def label_of(line: str) -> tuple[str, str]:
    """The label and text of "Patron: Lady Oon". A line that only starts with a name has none."""
    match = _LABELLED.fullmatch(line)
    return (match[1].strip().lower(), match[2]) if match else ("", line)


def has_scores(line: str) -> bool:
    """Whether a line has a UPP, or starts the characteristics by name."""
    label, text = label_of(line)
    if label in ("note", "notes", "homeworld", "birthworld", "service"):
        return False
    # Under any other label, six characters may be a ship's number or a part of a sentence.
    usual = fold(label) in ("", "upp", "name", *SCORE_LABELS)
    scores = SCORE.findall(line)
    if scores and scores[0][0].upper() == "STR" and (usual or SCORE.search(f"{label}: 7")):
        return len(scores) > 1 or bool(SCORE.fullmatch(line))
    found = UPP.search(CASH.sub("\0", line))
    return bool(found) and (usual or bool(UPP.match(text)) or "UPP" in text)


def _has_name(line: str, words: Lexicon) -> bool:
    """Whether something other than a career stands before the line's scores."""
    scores = UPP.search(line) or SCORE.search(line)
    before = AGE.sub("", line[: scores.start() if scores else 0])
    return fold(before) not in ("", *SCORE_LABELS) and not words.post(before)


def split_blocks(text: str, source: str, words: Lexicon) -> tuple[list[str], list[Block]]:
    """The lines of any title, and of each character.

    A character starts at its scores if its name is on that line, and otherwise as far above them
    as the first character does, or after the last blank line.
    """
    lines: Block = []
    heads: list[int] = []
    in_story = False
    if max(text.count("\n"), text.count("\r")) > MOST_LINES_IN_ALL:
        raise LifepathError(
            f"{source or 'That'} has over {MOST_LINES_IN_ALL:,} lines. Add it in parts.", "text"
        )
    for number, raw in enumerate(text.removeprefix("\ufeff").splitlines(), 1):
        if len(raw) > LONGEST_LINE:
            raise fault_at(source, number, f"A line has at most {LONGEST_LINE:,} characters.")
        raw = _COLOUR.sub("", raw)
        if _OTHER_SHEET.search(raw):
            raise fault_at(
                source,
                number,
                "This is a table or a T20 sheet, not a 2D6 stat block. Add the character's JSON.",
            )
        line = _BULLET.sub("", plain(raw.translate(_TYPESET)).replace("**", "")).strip()
        if not (in_story and raw.startswith("  ")) and has_scores(line):
            heads.append(len(lines))
            in_story = False
        in_story = in_story or bool(FOOTER.fullmatch(line))
        lines.append((number, line if re.search(r"\w", line) else ""))
    if not heads:
        raise LifepathError(
            f"{source or 'That'} has no UPP: six digits, 0-9 or A-F, for STR, DEX, END, INT, EDU "
            f"and SOC. Write a character as in: {EXAMPLE}",
            "text",
        )
    starts: list[int] = []
    for last, head in pairwise([-1, *heads]):
        start = head
        if not _has_name(lines[head][1], words):
            while start > last + 1 and lines[start - 1][1]:
                start -= 1
            bare = bool(_ONLY_SCORES.match(lines[head][1]))
            above = heads[0] - starts[0] if starts else head
            if not starts and start == head and bare:
                start = 0
            elif starts and (lines[start - 1][1] or head - start > above + bare):
                start = max(start, head - above)
        starts.append(start)
    blocks = []
    for start, end in pairwise([*starts, len(lines)]):
        blocks.append([(number, line) for number, line in lines[start:end] if line])
        if len(blocks[-1]) > MOST_LINES:
            raise fault_at(source, start + 1, f"A character has at most {MOST_LINES:,} lines.")
    return [line for _, line in lines[: starts[0]] if line], blocks
