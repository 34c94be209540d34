"""The labels and figures of a stat block, as people write them."""

import re

from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.text.naming import fold
from lifepath.text.quantities import MONEY

_I = re.IGNORECASE
_LABELS = {
    "name": "name character charactername npc",
    "upp": "upp stats characteristics attributes",
    "age": "age",
    "number of terms": "terms termsserved",
    "cash": "cash credits cr money funds savings cashonhand",
    "pension": "pension retirementpay",
    "debt": "debt debts owes",
    "skills": "skills skill",
    "possessions": "possessions benefits equipment gear inventory items weapons weapon armor "
    "armour musteringout musteringoutbenefits",
    "career": "career careers service occupation",
    "rank": "rank",
    "gender": "gender sex",
    "homeworld": "homeworld",
    "birthworld": "birthworld",
    "patron": "patron patrons",
    "record": "record priors",
    "notes": "notes note history servicehistory careerhistory background description",
}
_FIELDS = {label: field for field, labels in _LABELS.items() for label in labels.split()}
_LABELLED = re.compile(r"([^\W\d][\w' /-]{0,30}?) *([:|=]|$) *(.*)")

UPP = re.compile(
    r"(?P<marked>\b(?i:upp)\b[ :=|]*)?(?<![\w-])(?<!\d[,.])(?!(?i:[km]?cr))"
    r"(?P<code>(?=[A-Fa-f]{0,5}\d)(?i:[0-9A-H]{6})|[A-H]{6}"
    r"|[0-9A-HJ-R]{6}(?=(?:-\w)?(?:  |\|+)Age ))"
    r"(?:-(?P<psi>[0-9A-F])(?=[ |]+Age ))?(?![\w-]|[,.]\d{3}\b)"
)
MODIFIER = re.compile(r" *[(\[](?:DM:? ?)?[+-]?\d[)\]]|[ |/]+[+-]\d\b| *\| *0$")
SCORE_NAME = re.compile(
    rf"\b({'|'.join(CHARACTERISTICS)})"
    r"(?:ength|terity|urance|ell(?:igence|ect)|cation|ial(?: standing| status)?)?",
    _I,
)
SCORE = re.compile(
    rf"{SCORE_NAME.pattern}(?:[ :=|.-]+|(?=\d))(\d\d?|(?-i:[A-H]))\b(?:{MODIFIER.pattern})?", _I
)
# The first group that matched holds the figure.
FIGURES = {
    "pension": re.compile(
        rf"\b(?:pension|retirement pay)[ :]*({MONEY})(?: a year| per year|/y(?:ea)?r)?"
        rf"|({MONEY}|\b\d[\d,]{{2,12}})(?:/y(?:ea)?r)? (?:pension|retirement pay)",
        _I,
    ),
    "debt": re.compile(rf"\b(?:owes|debt)[ :]*({MONEY})", _I),
    "cash": re.compile(
        rf"(?:\b(?:cash|funds|money)[ :=]*)?({MONEY})"
        r"|\b(?:cash[ :=]|(?:credits|money|funds)[:=])[ :=]*(\d[\d,]*\d|\d)",
        _I,
    ),
    "age": re.compile(r"\baged?[ :=]*(\d{1,6})\b|\b(\d{1,3}) ?(?:years?[ -]old|y/?o)\b", _I),
    "number of terms": re.compile(
        r"\bterms(?: served)?[:=] *(\d{1,3})\b|(?<![\w-])(\d{1,3})[ -]?terms?\b", _I
    ),
}
LEVEL = re.compile(
    r"(?P<name>[^\W\d][^\d()]*?(?:\([^()\d]+\))?)(?P<sign> ?[-:=] ?| ?\(| |)"
    r"(?P<level>\d\d?)\)?(?= |$)"
)
PROSE = re.compile(
    r"(?i:^(?:he|she|they|his|her) )|(?<![\w/-])(?:the|an?(?! year)|was|is|has|had|his|her|in|to"
    r"|at|for|with|from|by|as|who|after) (?![^()]*\))"
)
FOOTER = re.compile(r"\((?:([^;]*); )?(?:Typed in|(\w+), seed \d+, index \d+)\)")


def field_of(label: str) -> str:
    return _FIELDS.get(fold(label), "")


def label_of(line: str) -> tuple[str, str]:
    """The label and text of "Patron: Lady Oon". Only a known label can do without its colon."""
    match = _LABELLED.fullmatch(line)
    if (
        match
        and (match[2] == ":" or field_of(match[1]))
        and not SCORE.search(line[: match.end(2) + 4])
    ):
        return match[1], match[3]
    return "", line
