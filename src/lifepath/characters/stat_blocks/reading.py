"""Reading characters from stat blocks: Lifepath's own, and those that people type."""

import re
from collections.abc import Sequence

import msgspec

from lifepath.characters import lexicon
from lifepath.characters.lexicon import Lexicon, short_text
from lifepath.characters.stat_blocks.splitting import (
    AGE,
    CASH,
    FOOTER,
    SCORE,
    SCORE_LABELS,
    UPP,
    has_scores,
    label_of,
    split_blocks,
)
from lifepath.engine.data.character import FORMAT, CareerLine, Character
from lifepath.engine.names import gender_named, noble_title
from lifepath.engine.traveller import ADULT, CHARACTERISTICS, TERM
from lifepath.engine.uwp import EHEX
from lifepath.errors import LifepathError
from lifepath.files import MEGABYTE
from lifepath.limits import HIGHEST_DIGIT, LONGEST_NAME
from lifepath.rendering.sheets.text.stat_block import styled_career
from lifepath.rule_systems import SYSTEMS
from lifepath.tables.books import Pack
from lifepath.text.naming import fold
from lifepath.text.quantities import MONEY, credits

LARGEST_TEXT = 20 * MEGABYTE
MOST_POSSESSIONS = 1_000

_I = re.IGNORECASE
_TERMS = re.compile(r"\bterms?(?: served)?[:=] *(\d{1,3})\b|(?<![\w-])(\d{1,3})[ -]?terms?\b", _I)
_PENSION = re.compile(rf"\bpension[ :]*({MONEY})(?: a year| per year|/y(?:ea)?r)?", _I)
_DEBT = re.compile(rf"\b(?:owes|debt)[ :]*({MONEY})", _I)
_NEGATIVE = re.compile(r"\b[km]?cr ?-\d|(?<!\w)-(?:[km]?cr ?\d|[\d,]+ ?cr)", _I)
_NEARLY_UPP = re.compile(r"(?:[^\W\d][^\d,;]{0,80} )?((?=[A-F]*\d)[0-9A-F]{5,8})\b(?! ?[Cc]r)")
_FATE = re.compile(r"\b(DEAD|WRITTEN OFF)\W*$")
_BREAK = re.compile(r"[\0,;|]|\.(?= |$)| - ")
_HEAD_BREAK = re.compile(r"[\0,;|]| - |  ")
_LEVEL = re.compile(r"\s*([^\W\d].*?)(?: ?(-|:|=) ?| \(?|\(|)(\d\d?)\)?(?= |$)")
_COUNTED = re.compile(r"(\d{1,9}) ?x? (.+)|(.+?) \(?x ?(\d{1,9})\)?", _I)
_SERVICE = re.compile(r"(.+?) \((?:(.*), )?(\d{1,3}) years?\)")
_RECORD = {
    "trials": r"(?:trial|prior|arrest(?!s? untried))",
    "untried": "arrests? untried",
    "convictions": "conviction",
    "prison": "year",
}
_GENDERS = ("female", "male", "f", "m", "woman", "man", "nonbinary")
_NOTHING = ("", "-", "noskills", "none", "nil", "retired")
_FIGURES = ("upp", "age", "terms", "termsserved", "cash", "credits", "pension", "debt", "owes")
_LISTS = ("skills", "skill", "possessions", "benefits", "equipment", "gear", "weapons")


class Reading(msgspec.Struct):
    """Typed characters, with a remark on each thing that was assumed or not recognised."""

    characters: list[Character]
    remarks: list[str]


def read_stat_blocks(
    text: str, source: str = "", packs: Sequence[Pack] = (), *, as_typed: bool = False
) -> Reading:
    """Every character in a text. Each needs a UPP; all else may be left out."""
    if len(text) > LARGEST_TEXT:
        raise LifepathError(f"Stat blocks are limited to {LARGEST_TEXT // MEGABYTE} MB.", "text")
    words, reading = Lexicon(packs), Reading([], [])
    title, blocks = split_blocks(text, source, words)
    if title:
        reading.remarks.append(f"{' '.join(title)[:80]!r} was taken for a title, and left out.")
    for block in blocks:
        reader = _Reader(words, as_typed)
        for number, line in block:
            try:
                reader.read(line)
            except LifepathError as error:
                raise error.at(source and f"{source}, line {number}", "text") from None
        try:
            character = reader.finish()
        except LifepathError as error:
            raise error.at(source and f"{source}, line {block[0][0]}", "text") from None
        reading.characters.append(character)
        reading.remarks += [f"{character.name}: {remark}" for remark in reader.remarks]
    return reading


class _Reader:
    """Fills one sheet, line by line."""

    def __init__(self, words: Lexicon, as_typed: bool) -> None:
        self.words = words
        self.as_typed = as_typed
        self.sheet = Character(
            FORMAT, "classic", None, None, "", "", 0, True, "alive", {}, {}, {}, 0, 0, [], []
        )
        self.figures: dict[str, int] = {}
        self.remarks: dict[str, None] = {}
        self.styled = ""  # the name, with any career and title before it
        self.post = ""  # a career or rank that was given apart from the name
        self.ended = False

    def read(self, line: str) -> None:
        label, text = label_of(line)
        if self.ended:
            self._remark("the lines after the stat block were left out.")
        elif footer := FOOTER.fullmatch(line):
            self.sheet.gender = gender_named(footer[1] or self.sheet.gender)[:LONGEST_NAME]
            self.sheet.system = footer[2] if footer[2] in SYSTEMS else self.sheet.system
            self.ended = True
            if footer[2]:
                self._remark("a stat block has no dice to verify. Add its JSON to keep the life.")
        elif has_scores(line):
            self._head(text if fold(label) in ("name", *SCORE_LABELS) else line)
        elif fold(label) in _LISTS:
            self._list(self._money(text))
        elif fold(label) in ("pension", "debt", "owes"):
            name = "pension" if label == "pension" else "debt"
            self._figure(name, credits(re.sub(r"(?i)( a year)?\.?$", "", text)))
        elif label and fold(label) not in _FIGURES and not self._is_listed(label, line):
            self._labelled(label, text.removesuffix("."))
        elif not (self.styled or self.sheet.characteristics):
            self._head(line)
        elif not label and (slip := _NEARLY_UPP.match(line)):
            raise LifepathError(
                f"{slip[1]} is not a UPP, which has six digits. If this line is no character, "
                "start it with Gear: or Notes:."
            )
        else:
            self._list(self._years(self._money(self._scores(line))))

    def _is_listed(self, label: str, line: str) -> bool:
        """Whether what looks like a label is the start of "Pilot: 2" or "DEX: 7"."""
        level = _LEVEL.match(line)
        return bool(SCORE.match(line) or (level and self.words.known_skill(label)))

    def _remark(self, remark: str) -> None:
        self.remarks[remark] = None

    # Figures. Each is taken out of the line, leaving a break.

    def _figure(self, name: str, value: int) -> str:
        if self.figures.setdefault(name, value) != value:
            raise LifepathError(
                f"The {name} is given twice, as {self.figures[name]:,} and {value:,}. "
                "If this is another character, it needs a UPP of its own."
            )
        return "\0"

    def _money(self, text: str) -> str:
        if _NEGATIVE.search(text):
            raise LifepathError("Cash cannot be negative. Write a debt as: Owes Cr500.")
        text = _PENSION.sub(lambda m: self._figure("pension", credits(m[1])), text)
        text = _DEBT.sub(lambda m: self._figure("debt", credits(m[1])), text)
        return CASH.sub(self._cash, text)

    def _cash(self, match: re.Match[str]) -> str:
        """A sum in brackets after a possession is its price."""
        before = match.string[: match.start()]
        priced = re.search(r"[^\W\d] ?\([^()\0]*$|\bworth $", before[-80:])
        if priced and (self.sheet.characteristics or UPP.search(before)):
            return match[0].replace(",", "")
        return self._figure("cash", credits(match[1] or match[2]))

    def _years(self, text: str) -> str:
        text = AGE.sub(lambda m: self._figure("age", int(m[1] or m[2])), text)
        return _TERMS.sub(lambda m: self._figure("number of terms", int(m[1] or m[2])), text)

    def _scores(self, text: str) -> str:
        """Take out characteristics that are written by name: STR 7, DEX: A."""

        def take(match: re.Match[str]) -> str:
            score = int(match[2]) if match[2].isdecimal() else EHEX.index(match[2].upper())
            self._figure(match[1].upper(), score)
            self.sheet.characteristics[match[1].upper()] = score
            return "\0"

        return SCORE.sub(take, text)

    # The first line

    def _head(self, line: str) -> None:
        if fate := _FATE.search(line):
            self.sheet.fate = "dead" if fate[1] == "DEAD" else "written-off"
            line = line[: fate.start()]
        line = self._scores(self._money(line))
        if codes := list(UPP.finditer(line)):
            # A name may look like a UPP, but the real one is set apart by two spaces.
            apart = [each for each in codes if line.startswith("  Age ", each.end())]
            if len(codes) > 1 and not apart:
                raise LifepathError(
                    f"Both {codes[0]['code']} and {codes[1]['code']} could be the UPP. Give each "
                    "character a line of its own, and write cash as Cr100,000."
                )
            code = (apart or codes)[-1]
            for name, digit in zip(CHARACTERISTICS, code["code"].upper(), strict=True):
                self._figure(name, EHEX.index(digit))
                self.sheet.characteristics[name] = EHEX.index(digit)
            before, after = line[: code.start()], line[code.end() :]
            if apart and before.strip() and not self.styled:
                self.styled, before = before.strip(), ""
            line = f"{before}\0{after}"
        for part in _HEAD_BREAK.split(re.sub(r"(?<=\d),(?=\d{3})", "", self._years(line))):
            self._head_part(part)

    def _head_part(self, part: str) -> None:
        aside = re.search(r"\(([^()\d]+)\)", part)
        if aside and self._describes(aside[1]):
            part = part.replace(aside[0], " ")
        part = _trimmed(part)
        if not part or (self.styled and self._describes(part)):
            return
        if not self.styled:
            words = part.split()
            skill = next(
                (n for n in range(len(words)) if self._starts_skill(words[n : n + 5])), None
            )
            self.styled = " ".join(words[:skill])
            part = " ".join(words[skill:]) if skill is not None else ""
        elif (
            not self.post and self.words.post(_bare_career(self.styled)) and not _LEVEL.match(part)
        ):
            self.post, self.styled, part = self.styled, part, ""
        self._list(part)

    def _starts_skill(self, words: list[str]) -> bool:
        level = _LEVEL.match(" ".join(words))
        if not level:
            return False
        return bool(self.words.known_skill(level[1]) or (level[2] and " " not in level[1]))

    def _describes(self, part: str) -> bool:
        """Take a part of the first line that gives the gender or the career."""
        if fold(part) in _GENDERS:
            self.sheet.gender = gender_named(part)
        elif not self.post and self.words.post(_bare_career(part)):
            self.post = part
        else:
            return False
        return True

    # Skills and possessions

    def _list(self, text: str) -> None:
        for part in _BREAK.split(re.sub(r"(?<=\d),(?=\d{3})", "", text)):
            label, listed = label_of(part.strip())
            part = _trimmed(listed if fold(label) in _LISTS else part)
            while (level := _LEVEL.match(part)) and self._skill(level[1], level[2], int(level[3])):
                part = part[level.end() :].strip().removeprefix("and ")
            if fold(part) not in _NOTHING:
                self._possession(part)

    def _skill(self, name: str, sign: str | None, level: int) -> bool:
        if (pair := re.fullmatch(r".+\((.+)\)", name)) and self.words.known_skill(pair[1]):
            name = pair[1]  # "Gun Combat (Rifle)"
        if not self.words.known_skill(name):
            if not sign or level > 9:  # "Type 2 Scanner", "AK-47"
                return False
            self._remark(f"{name} is not a skill of these rules, and was kept as typed.")
        name = self.words.skill(name, self.as_typed)
        if self.sheet.skills.setdefault(name, level) != level:
            raise LifepathError(f"{name} is given twice, at different levels.")
        return True

    def _possession(self, part: str) -> None:
        if self.words.only_a_skill(part):
            raise LifepathError(f"The skill {part} needs a level, as in {part}-1.")
        if not re.search(r"[^\W\d]", part):
            raise LifepathError(f"What is {part[:40]}? Write Age 30, 3 terms or Cr1,000.")
        counted = _COUNTED.fullmatch(part)
        count = int(counted[1] or counted[4]) if counted else 1
        if not count or len(self.sheet.benefits) + count > MOST_POSSESSIONS:
            raise LifepathError(f"A character has 1 to {MOST_POSSESSIONS:,} of a possession.")
        name = (counted[2] or counted[3]) if counted else part
        self.sheet.benefits += [self.words.possession(name, plural=count > 1)] * count
        if not self.words.known_possession(name):
            self._remark(f"{name!r} was taken for a possession.")

    # Labelled lines

    def _labelled(self, label: str, text: str) -> None:
        sheet = self.sheet
        if not text:
            return
        if label == "name":
            self._head(text)
        elif label in ("gender", "sex"):
            sheet.gender = gender_named(short_text(text, "gender"))
        elif label in ("homeworld", "birthworld"):
            setattr(sheet, label, short_text(text, "world"))
        elif label in ("note", "notes"):
            sheet.notes = f"{sheet.notes}\n{text}".strip()
        elif label == "service" and all(
            served := [_SERVICE.fullmatch(s) for s in text.split("; ")]
        ):
            sheet.careers = [self._service(each) for each in served if each]
        elif label in ("service", "career"):
            self.post = f"{self._years(text)} {self.post}"
        elif label == "rank":
            self.post = f"{self.post} {text}"
        elif label in ("record", "priors"):
            self._record(f"{text} priors" if text.isdecimal() else text)
        else:
            kind = "patron" if label == "patrons" else label
            parts = re.split("; |, " if label == "patrons" else "; ", text)
            sheet.particulars.setdefault(kind, []).extend(parts)

    def _service(self, match: re.Match[str]) -> CareerLine:
        """A career from "Rogue (Employer, Title, 6 years)"; either detail may be missing."""
        name, details, years = match[1], match[2] or "", int(match[3])
        employer, _, title = details.rpartition(", ")
        post = self.words.post(name + title)
        if not (post or employer) and self.words.post(name) and title not in self.styled:
            employer, title = title, ""
        rank = post.rank if post else 0
        return CareerLine(name, -(-years // TERM), years, rank, title, False, "left", employer)

    def _record(self, text: str) -> None:
        found = {key: re.search(rf"\b(\d{{1,3}}) {noun}", text) for key, noun in _RECORD.items()}
        if not any(found.values()) and fold(text) not in (*_NOTHING, "clean"):
            raise LifepathError("Write a record as: 2 trials, 1 conviction, 3 years in prison.")
        self.sheet.facts |= {key: int(n[1]) for key, n in found.items() if n and int(n[1])}

    # The whole

    def finish(self) -> Character:
        sheet = self.sheet
        if missing := [name for name in CHARACTERISTICS if name not in sheet.characteristics]:
            raise LifepathError(
                f"{', '.join(missing)} not found. Give a UPP, or all six characteristics. "
                "A T20 character must be added from its JSON file."
            )
        sheet.characteristics = {name: sheet.characteristics[name] for name in CHARACTERISTICS}
        if max(sheet.characteristics.values()) > HIGHEST_DIGIT:
            raise LifepathError(f"A characteristic runs from 0 to {HIGHEST_DIGIT}.")
        sheet.initial = dict(sheet.characteristics)
        sheet.skills = dict(sorted(sheet.skills.items()))
        sheet.alive = sheet.fate == "alive"
        sheet.cash, sheet.pension, sheet.debt = (
            self.figures.get(name, 0) for name in ("cash", "pension", "debt")
        )
        name = self._untitled(self._without_career())
        if not name:
            self._remark("no name was found.")
        sheet.name = short_text(name or "Unnamed", "name")
        sheet.title = noble_title(sheet.characteristics, sheet.gender)
        self._share_terms()
        sheet.age = self.figures.get("age", ADULT + TERM * sheet.terms)
        if sheet.age > lexicon.OLDEST:
            raise LifepathError(f"An age runs from 0 to {lexicon.OLDEST}.")
        if "age" not in self.figures:
            self._remark(f"no age was given, so it is {sheet.age}.")
        return sheet

    def _without_career(self) -> str:
        careers = self.sheet.careers
        if careers:
            styled = styled_career(self.sheet)
            return self.styled.removeprefix(f"{styled} ").removeprefix(f"{careers[-1].name} ")
        if post := _bare_career(_trimmed(self.post.replace("\0", " "))):
            careers.append(self.words.post(post) or _unknown_career(short_text(post, "career")))
            return self.styled
        words = _bare_career(self.styled).split(" ")
        served = bool(self.figures.get("number of terms"))  # else "Hunter" alone is a name
        for length in range(min(len(words) - (not served), 6), 0, -1):
            if career := self.words.post(" ".join(words[:length])):
                careers.append(career)
                return " ".join(words[length:])
        return self.styled

    def _untitled(self, name: str) -> str:
        """The name without the noble title that its SOC brings."""
        first, _, rest = name.partition(" ")
        male, female = (noble_title(self.sheet.characteristics, g) for g in ("male", "female"))
        forms = {male: "", "Sir" if male == "Knight" else male: "male", female: "female"}
        if not (male and rest and first in forms):
            return name
        self.sheet.gender = self.sheet.gender or forms[first]
        return rest

    def _share_terms(self) -> None:
        careers = self.sheet.careers
        terms = self.figures.get("number of terms")
        if terms is None:
            return
        if terms and not careers:
            careers.append(_unknown_career(""))
        for career in careers[:-1]:
            career.terms = min(career.terms, terms)
            terms -= career.terms
        if careers:
            careers[-1].terms = terms
            careers[-1].years = careers[-1].years or TERM * terms


def _unknown_career(name: str) -> CareerLine:
    return CareerLine(name, 0, 0, 0, "", False, "left")


def _bare_career(text: str) -> str:
    return re.sub(r"(?i)^(?:ex[- ]|retired |former )|\W+ret(?:ired|d)?\W*$", "", text.strip())


def _trimmed(part: str) -> str:
    """A part without the punctuation and odd brackets that were around a figure."""
    part = part.strip(" :/-[]")
    if part.count("(") != part.count(")") or (part[:1], part[-1:]) == ("(", ")"):
        part = part.strip(" ()")
    return " ".join(part.split())
