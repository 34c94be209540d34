"""Reading characters from stat blocks. What is not sure goes to the notes, and is reported."""

import re
from collections.abc import Sequence

import msgspec

from lifepath.characters.lexicon import Lexicon, short_text
from lifepath.characters.stat_blocks.dialects import Dialects
from lifepath.characters.stat_blocks.draft import Draft
from lifepath.characters.stat_blocks.lines import Lines, plain_lines
from lifepath.characters.stat_blocks.patterns import (
    FIGURES,
    FOOTER,
    LEVEL,
    PROSE,
    SCORE,
    field_of,
    label_of,
)
from lifepath.characters.stat_blocks.splitting import is_name, split_blocks, upps
from lifepath.engine.data.character import Character
from lifepath.engine.names import gender_named
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.errors import LifepathError
from lifepath.files import MEGABYTE
from lifepath.rule_systems import SYSTEMS
from lifepath.tables.books import Pack
from lifepath.text.naming import fold

LARGEST_TEXT = 20 * MEGABYTE

_NOT_SHORT = r"(?<!\b[A-Z])(?<!\b[A-Zc][a-z])(?<!Mrs|Sgt|Col)(?<!Capt|Cmdr)"
_BREAK = re.compile(
    r"(?:[;|]|,(?!\d{3}\b)|(?<!\d),|"
    rf"{_NOT_SHORT}\.(?= |$)|\.$| [-/] (?!\d\b))(?![^()]*\))"
)
_FATE = re.compile(r"†|\b(?:DEAD|DECEASED|WRITTEN OFF)\W*$|(?i:\((?:dead|deceased)\))")
_NEGATIVE = re.compile(r"(?i)\b[km]?cr ?-\d|(?<!\w)-(?:[km]?cr ?\d|[\d,]+ ?cr)")
_COUNTED = re.compile(r"(?i)(\d{1,9}) ?(x?) (.+)|(.+?) \(?x ?(\d{1,9})\)?")
_SERVED = re.compile(r"(?i)([^\W\d][^\d(),;|]*?) ?\((\d\d?) terms?\)")
_GENDERS = ("female", "male", "f", "m", "woman", "man", "nonbinary")
_NOTHING = ("", "-", "noskills", "none", "nil")
_NO_SKILLS = ("rank", "psi", "tl", "term", "level", "hits", "armor", "armour", "shipshares")
_CONTACT = re.compile(r"(?i)[.;,] +(?=(?:patrons?|enemy):)")  # named in the middle of a line


class Reading(msgspec.Struct):
    """Characters, with a remark on each thing that was assumed or not understood."""

    characters: list[Character]
    remarks: list[str]
    typed: bool = False  # they were stat blocks, and not saved JSON


def read_stat_blocks(
    text: str, source: str = "", packs: Sequence[Pack] = (), *, as_typed: bool = False
) -> Reading:
    """Every character in a text. Each needs a UPP; all else may be left out."""
    if len(text) > LARGEST_TEXT:
        raise LifepathError(f"Stat blocks are limited to {LARGEST_TEXT // MEGABYTE} MB.", "text")
    dialects, reading = Dialects(packs), Reading([], [], True)
    title, blocks = split_blocks(plain_lines(text, source), source, dialects.shared)
    for block in blocks:
        reader = _Reader(dialects.of(block), as_typed, block)
        reader.unread += [line for _, line in title if line and block is blocks[0]]
        try:
            for number, line in block:  # noqa: B007
                reader.read(line)
            number = block[0][0]
            character = reader.finish()
        except LifepathError as error:
            raise error.at(source and f"{source}, line {number}", "text") from None
        reading.characters.append(character)
        reading.remarks += [f"{character.name}: {remark}" for remark in reader.remarks]
    return reading


class _Reader(Draft):
    """Fills one sheet, line by line."""

    def __init__(self, words: Lexicon, as_typed: bool, block: Lines) -> None:
        super().__init__(words)
        self.as_typed = as_typed
        self.ours = any(FOOTER.fullmatch(line) for _, line in block)  # Lifepath wrote it
        self.labels_name = any(field_of(label_of(line)[0]) == "name" for _, line in block)
        self.section = ""  # what the last heading says of the lines under it
        self.last = ""

    def read(self, line: str) -> None:
        label, text = label_of(line)
        field, last, self.last = field_of(label), self.last, line
        if self.section == "story":
            if line:
                self.remark("the lines after the stat block were left out.")
        elif not line:
            if self.section != "notes" and label_of(last)[1]:
                self.section = ""
        elif footer := FOOTER.fullmatch(line):
            self.sheet.gender = footer[1] or self.sheet.gender
            self.sheet.system = footer[2] if footer[2] in SYSTEMS else self.sheet.system
            self.section = "story"
            if footer[2]:
                self.remark("a stat block has no dice to verify. Add its JSON to keep the life.")
        elif not self.ours and "notes" not in (field, self.section) and _CONTACT.search(line):
            for part in _CONTACT.split(line):
                self.read(part)
        elif "UPP" not in self.figures and (codes := upps(line)) and self._is_head(codes[0]):
            self._head(line, codes)
        elif field and not (self.ours and field in ("skills", "possessions", "rank", "name")):
            self.section = field if field == "notes" or not text or text[-1] == "," else ""
            self._labelled(field, text, line)
        elif text and label in self.words.races:
            self.sheet.race = label
            self._particular("traits", text)
        elif not (self.section or self.sheet.race) and (races := self.words.races_with(line)):
            self._particular("traits", line)
            if len(races) == 1:
                self.sheet.race = races[0]
                self.remark(f"the traits are those of the {races[0]} species, so that was taken.")
        elif SCORE.match(line) and not PROSE.search(line) and not self.ours:
            self._parts(line)
        elif self.section == "notes":
            self.unread.append(line)
        elif label and not (LEVEL.match(line) and self._lists_skills(line, self.section)):
            if text and (self.ours or self.words.is_particular(label)):
                self._particular(label.lower(), text)
            else:
                self.unread.append(line)
                self.section = "" if text else "notes"
        elif self.section:
            self._labelled(self.section, line, line)
        elif upps(line) or (self.sheet.characteristics and not last and self._is_heading(line)):
            self.unread.append(line)  # what follows may be someone else's
            self.section = "notes"
        else:
            self._parts(line, naming=not self.sheet.characteristics or not last)

    def _is_head(self, code: re.Match[str]) -> bool:
        return bool(code["marked"] or not self.sheet.characteristics)

    def _is_heading(self, line: str) -> bool:
        known = self.words.is_gear(line) or self.words.post(line)
        return bool(self.styled or self.name) and is_name(line) and not (known or "," in line)

    def _head(self, line: str, codes: list[re.Match[str]]) -> None:
        code = codes[-1]
        if len(codes) > 1 and not self.ours:
            raise LifepathError(
                f"Both {codes[0]['code']} and {code['code']} could be the UPP. Give each "
                "character a line of its own, and write cash as Cr100,000."
            )
        self.figures["UPP"], self.section = 1, ""
        for name, digit in zip(CHARACTERISTICS, code["code"], strict=True):
            self.score(name, digit)
        if code["psi"]:
            self.sheet.facts["psi"] = int(code["psi"], 16)
        before, after = line[: code.start()].strip(" ([:"), line[code.end() :].lstrip(" )]")
        label, text = label_of(before)
        if self.ours:
            self.styled = before
        elif field_of(label):
            self._labelled(field_of(label), text, before)
        else:
            self._parts(before, naming=True)
        if field_of(label_of(after := after.strip(" ,|"))[0]) in (
            "cash",
            "name",
            "gender",
            "career",
        ):
            self.read(after)
        else:
            self._parts(after, naming=True)

    def _labelled(self, field: str, text: str, line: str) -> None:
        sheet, value = self.sheet, text.removesuffix(".").strip()
        if field == "notes":
            self.notes += [text] if fold(line).startswith("note") else []
            self.unread += [] if fold(line).startswith("note") else [line]
        elif fold(value) in _NOTHING:
            return
        elif field in ("skills", "possessions"):
            self._parts(text, field)
        elif field == "upp":
            if not (SCORE.search(text) or upps(line)):
                raise LifepathError(f"{text[:40]} is not a UPP, which has six digits.")
            self._parts(text)
        elif more := re.search(r"(?:[,;|] *|  +)(?=[A-Z][a-z]+:)|\|", text * (not self.ours)):
            self._labelled(field, text[: more.start()], line)  # "Age: 30  Terms: 3"
            self.read(text[more.end() :].strip())
        elif field == "name":
            if self.name:
                raise LifepathError(f"{self.name} or {value[:80]} has no UPP. Each needs one.")
            self.name, *rest = re.split(r"(?i)\W+(?=age\W+\d)", self._fate(text), maxsplit=1)
            self._parts("".join(rest))
        elif field in FIGURES and re.fullmatch(
            r"(?i)(?:[km]?cr\.? ?)?\d[\d,.' ]*[km]?(?: ?cr\w*)?", value
        ):
            self.figure(field, value)
        elif field in FIGURES and FIGURES[field].match(line):
            self._parts(line)
        elif field == "gender":
            sheet.gender = gender_named(short_text(value, "gender"))
        elif field in ("homeworld", "birthworld"):
            setattr(sheet, field, short_text(value, "world"))
        elif field == "patron":
            self._particular(field, text if self.ours else text.replace(", ", "; "))
        elif field == "career" and _SERVED.match(value):
            self._parts(value)
        elif not (
            (field == "career" and self.service(value))
            or (field == "rank" and self.rank(value))
            or (field == "record" and self.record(value))
        ):
            self.unread.append(line)

    def _particular(self, kind: str, text: str) -> None:
        self.sheet.particulars.setdefault(kind, []).extend(text.removesuffix(".").split("; "))

    def _fate(self, text: str) -> str:
        if fate := _FATE.search(text):
            self.sheet.fate = "written-off" if "OFF" in fate[0] else "dead"
        return _FATE.sub("", text).strip()

    def _parts(self, line: str, field: str = "", *, naming: bool = False) -> None:
        """Read a list. `naming` allows that its first strange words are the name."""
        line = self._fate(line) if naming else line
        if not self.ours and not PROSE.search(line):
            line = SCORE.sub(lambda m: self.score(m[1].upper(), m[2]), line) if not field else line
        parts = [part.strip() for part in _BREAK.split(line)]
        skills = self._lists_skills(line, field)
        for at, part in enumerate(parts):
            label, text = label_of(part)
            if text and field_of(label) in ("skills", "possessions"):
                field, part, skills = field_of(label), text, skills or field_of(label) == "skills"
            if PROSE.search(part) and not self.ours and not (naming and is_name(part.title())):
                if at == 0:
                    self.unread.append(line)
                    return
                self.unread.append(part)
            elif field == "possessions":
                self._possession(part, sure=True)
            else:
                for piece in self._without_figures(part, naming).split("|"):
                    self._piece(_trimmed(piece), skills, naming)

    def _without_figures(self, part: str, naming: bool) -> str:
        if _NEGATIVE.search(part):
            raise LifepathError("Cash cannot be negative. Write a debt as: Owes Cr500.")
        if re.search(r"(?i)[^\W\d] ?\([^()]*cr ?\d", part):  # a price
            return part
        if self.styled or self.name or not naming:
            part = _SERVED.sub(lambda m: self.served(m[1], int(m[2])), part)
        found: list[tuple[str, str]] = []
        rest = part
        for name, pattern in FIGURES.items():
            found += [(name, m[m.lastindex or 0]) for m in pattern.finditer(rest)]
            rest = pattern.sub("|", rest)
        pieces = [_trimmed(piece) for piece in rest.split("|")]
        if not naming and any(p and not (LEVEL.match(p) or self._is_career(p)) for p in pieces):
            return part  # "Bounty Cr5,000" is not cash
        for name, figure in found:
            self.figure(name, figure)
        return rest

    def _is_career(self, text: str) -> bool:
        return fold(text) in _GENDERS or bool(self.words.post(text))

    def _lists_skills(self, line: str, field: str) -> bool:
        """Whether "Deception 1" or "Dagger (2)" on this line is a skill."""
        levels = [m for part in _BREAK.split(line) for m in LEVEL.finditer(part.strip())]
        names = [(m["name"].partition("(")[0].strip(), m["sign"]) for m in levels]
        return field == "skills" or any(
            self.words.known_skill(name) and not ("(" in sign and self.words.is_gear(name))
            for name, sign in names
        )

    def _piece(self, piece: str, skills: bool, naming: bool) -> None:
        naming = naming and not (self.styled and not self._is_career(self.styled))
        if naming and (level := LEVEL.match(piece)) and " " in level["name"]:  # "Bo Ng Pilot-2"
            words = piece[: level.end("name")].split(" ")
            known = (n for n in range(len(words)) if self.words.known_skill(" ".join(words[n:])))
            if name := " ".join(words[: next(known, 0)]):
                self._piece(name, False, True)
                piece, skills, naming = piece[len(name) :].strip(), True, False
        while (level := LEVEL.match(piece)) and self._skill(level, skills, piece):
            piece, naming = piece[level.end() :].strip().removeprefix("and "), False
        if (aside := re.fullmatch(r"(.+?) ?\(([^()]+)\)?", piece)) and self._is_career(aside[2]):
            self._piece(aside[1], False, naming)
            piece, naming = aside[2], False
        if fold(piece) in _NOTHING:
            return
        if fold(piece) in _GENDERS:
            self.sheet.gender = gender_named(piece)
        elif naming and not self.labels_name and re.match(r"\W?[^\W\d]", piece):
            self.post, self.styled = self.styled or self.post, piece
        elif not (self.post or self.sheet.careers or self.ours) and self._is_career(piece):
            self.post = piece
        else:
            self._possession(piece, sure=self.ours)

    def _skill(self, match: re.Match[str], listed: bool, piece: str) -> bool:
        name, sign, level = match["name"].strip(), match["sign"].strip(), int(match["level"])
        if name.endswith((" x", " X")):  # "Low Passage x2"
            return False
        known, rest = self.words.known_skill(name), piece[match.end() :].strip()
        sure = listed or (sign == "-" and len(name) > 3) or (known and sign != "(")
        strange = level > 9 or fold(name) in _NO_SKILLS or self.words.known_possession(name)
        if (
            not sure
            or (strange and not known)
            or (rest and not (known and sign) and not LEVEL.match(rest))
        ):
            return False
        name = self.words.skill(name, self.as_typed or self.ours)
        if not (self.words.known_skill(name) or self.ours):
            self.remark(f"{name} is not a skill of these rules, and was kept as typed.")
        if self.sheet.skills.setdefault(name, level) != level:
            raise LifepathError(f"{name} is given twice, at different levels.")
        return True

    def _possession(self, text: str, *, sure: bool) -> None:
        count, name = 1, text
        if counted := _COUNTED.fullmatch(text):
            thing = counted[3] or counted[4]
            if self.ours or counted[2] or counted[5] or self.words.is_gear(thing):
                count, name = int(counted[1] or counted[5]), thing
        if FIGURES["pension"].fullmatch(text):
            self._without_figures(text, False)
        elif FIGURES["cash"].fullmatch(text):
            self.sums.append(text)
        elif re.match(r"[+-]\d|\W*$|[\d,]+$", text) or self.words.only_a_skill(
            re.sub(r"-\d$", "", text)
        ):
            self.unread += [text] * bool(text)
        elif count and (sure or self.words.is_gear(re.sub(r" \(\D.*\)$", "", name))):
            self.own(self.words.possession(name, plural=count > 1 and text[0].isdigit()), count)
        else:
            self.unread.append(text)


def _trimmed(part: str) -> str:
    """A part without the punctuation and odd brackets that were around a figure."""
    part = part.strip(" :/-[],")
    if part.count("(") != part.count(")") or (part[:1], part[-1:]) == ("(", ")"):
        part = part.strip(" ()")
    return " ".join(part.split())
