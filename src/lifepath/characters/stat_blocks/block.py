"""Reading one stat block, line by line."""

import re

from lifepath.characters.lexicon import Lexicon, short_text
from lifepath.characters.stat_blocks.lines import Lines
from lifepath.characters.stat_blocks.parts import NOTHING, SERVED, PartReader
from lifepath.characters.stat_blocks.patterns import (
    COUNT,
    FIGURES,
    FOOTER,
    LEVEL,
    PROSE,
    SCORE,
    count_of,
    field_of,
    label_of,
)
from lifepath.characters.stat_blocks.splitting import is_name, not_a_upp, upps
from lifepath.characters.stat_blocks.sums import KINDS, take_sums
from lifepath.engine.names import gender_named
from lifepath.engine.traveller import CHARACTERISTICS
from lifepath.errors import LifepathError
from lifepath.rule_systems import SYSTEMS
from lifepath.text.naming import fold

LONGEST_LIST = 1_000  # a longer line with no label is a paragraph

_CONTACT = re.compile(r"(?i)[.;,] +(?=(?:patrons?|enemy):)")  # named in the middle of a line
_NEXT_LABEL = re.compile(r"(?:[,;|] {0,40}|  {1,40})(?=[A-Z][A-Za-z]{1,20}(?: [A-Za-z]{2,9})?:)|\|")
_COUNT = re.compile(rf"(?i)({COUNT})(?:\.0+| terms?| (?:years|yrs)(?: old)?)?")
_BARE_AGE = re.compile(r"(1[89]|[2-9]\d)(?:$|  +| ?[|;]|,(?!\d{3}))")  # just after the UPP
_SUM = re.compile(r"(?i)(?:[km]?cr\.? ?)?\d[\d,.' ]*[km]?(?: ?[km]?cr\w*)?")


class BlockReader(PartReader):
    def __init__(self, words: Lexicon, as_typed: bool, block: Lines) -> None:
        super().__init__(words, as_typed)
        self.ours = any(FOOTER.fullmatch(line) for _, line in block)
        self.labels_name = any(field_of(label_of(line)[0]) == "name" for _, line in block)
        self.section = ""  # what the last heading says of the lines under it
        self.last = ""

    def read(self, line: str) -> None:
        label, text = label_of(line)
        field, last, self.last = field_of(label), self.last, line
        if self.section == "story":
            if line and label != "Project-made":  # our own closing line
                self.remark("the lines after the stat block were left out.")
        elif not line:
            if self.section != "notes" and label_of(last)[1]:
                self.section = ""
        elif footer := FOOTER.fullmatch(line):
            self.sheet.gender = footer[1] or self.sheet.gender
            if footer[2] in SYSTEMS:
                self.sheet.system, self.names_system = footer[2], True
            self.section = "story"
            if footer[2]:
                self.remark("a stat block has no dice to verify. Add its JSON to keep the life.")
        elif len(line) > LONGEST_LIST and not (field or self.ours) and self.sheet.characteristics:
            self.unread.append(line)
        elif not self.ours and "notes" not in (field, self.section) and _CONTACT.search(line):
            for part in _CONTACT.split(line):
                self.read(part)
        elif "UPP" not in self.figures and (codes := upps(line)) and self._is_head(codes[0]):
            self._head(line, codes)
        elif field == "upp" and self.section == "notes" and self.sheet.characteristics and text:
            self.unread.append(line)  # as they once were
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
        elif fold(label) == "status" and re.match(r"(?i)dead|deceased", text):
            self.sheet.fate = "dead"
        elif self.section in KINDS and fold(label) == "total":
            self._labelled(self.section, text, line)
        elif self.section == "notes":
            self.unread.append(line)
        elif label and not self._is_skills(line):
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
            unnamed = not (self.styled or self.name or last)
            self._parts(line, naming=unnamed or not self.sheet.characteristics)

    def _is_skills(self, line: str) -> bool:
        """In our own block, a labelled line after the skills may name some, but lists none."""
        if self.ours and self.sheet.skills:
            return False
        return bool(LEVEL.match(line) and self._lists_skills(line, self.section))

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
        self._take_upp(code)
        before, after = line[: code.start()].strip(" ([:"), line[code.end() :].lstrip(" )]")
        label, text = label_of(before)
        if self.ours:
            self.styled = self.without_asides(before)
        elif field_of(label):
            self._labelled(field_of(label), text, before)
        else:
            self._parts(before, naming=True)
        after = after.strip(" ,|")
        if age := _BARE_AGE.match(after):
            self.likely_age, after = age[1], after[age.end() :]
        if field_of(label_of(after)[0]) in ("cash", "name", "gender", "race", "career"):
            self.read(after)
        else:
            self._parts(after, naming=True)

    def _take_upp(self, code: re.Match[str]) -> None:
        self.figures["UPP"], self.section = 1, ""
        for name, digit in zip(CHARACTERISTICS, code["code"], strict=True):
            self.score(name, digit)
        if code["more"]:
            self.unread.append(f"Further scores: {code['more']}")
        if code["psi"]:
            self.sheet.facts["psi"] = int(code["psi"], 16)

    def _labelled(self, field: str, text: str, line: str) -> None:
        sheet, value = self.sheet, text.removesuffix(".").strip()
        if field == "notes":
            self.notes += [text] if fold(line).startswith("note") else []
            self.unread += [] if fold(line).startswith("note") else [line]
        elif fold(value) in NOTHING:
            return
        elif field in ("skills", "possessions"):
            self._parts(text, field)
        elif field == "upp":
            if not (SCORE.search(text) or upps(line)):
                raise LifepathError(not_a_upp(text))
            self._parts(text)
        elif not self.ours and (more := _NEXT_LABEL.search(text)):
            self._labelled(field, text[: more.start()], line)  # "Age: 30  Terms: 3"
            self.read(text[more.end() :].strip())
        elif field == "name":
            if self.name:
                raise LifepathError(f"{self.name} or {value[:80]} has no UPP. Each needs one.")
            self.name, *rest = re.split(r"(?i)\W+(?=age\W+\d)", self._fate(text), maxsplit=1)
            self.name = self.without_asides(self.name)
            self._parts("".join(rest))
        elif self._figure_alone(field, value) or self._figure_first(field, line):
            return
        elif field == "gender":
            sheet.gender = gender_named(short_text(value, "gender"))
        elif field == "race":
            sheet.race = self.words.race(value) or short_text(value, "race")
        elif field in ("homeworld", "birthworld"):
            setattr(sheet, field, short_text(value, "world"))
        elif field == "patron":
            self._particular(field, text if self.ours else text.replace(", ", "; "))
        elif field == "career" and SERVED.match(value):
            self._parts(value)
        elif not (
            (field == "career" and self.service(value))
            or (field == "rank" and self.rank(value))
            or (field == "record" and self.record(value))
        ):
            self.unread.append(line)

    def _figure_alone(self, field: str, text: str) -> bool:
        """Take what stands under a label, if it is just a figure of that kind."""
        if field in KINDS and _SUM.fullmatch(text):
            self.figure(field, text)
        elif field in FIGURES and (count := _COUNT.fullmatch(text)):
            self.figure(field, str(count_of(count[1])))
        else:
            return False
        return True

    def _figure_first(self, field: str, line: str) -> bool:
        """Take the figure from "Age: 34 (Peak)", and read what follows for itself."""
        if field in FIGURES and (found := FIGURES[field].match(line)):
            figures = [(field, str(count_of(found[found.lastindex or 0])))]
            rest = line[found.end() :]
        elif field in KINDS:
            figures, rest = take_sums(line)
            if not rest.startswith("|"):
                return False
        else:
            return False
        if re.match(r"[| ]*+[a-z-]", rest) and not LEVEL.match(rest.strip("| ")):  # "or so"
            return False
        for name, figure in figures:
            self.figure(name or field, figure)
        self._parts(rest)
        return True

    def _particular(self, kind: str, text: str) -> None:
        self.sheet.particulars.setdefault(kind, []).extend(text.removesuffix(".").split("; "))
