"""Reading a description, such as "old bent customs officer". No word is passed over in silence."""

import re
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from lifepath.engine.traveller import ADULT
from lifepath.errors import LifepathError
from lifepath.roles.catalogue import Catalogue, key_of, singulars, words_of
from lifepath.roles.clauses import loose, own_pronoun, still_read, unread_from
from lifepath.roles.spelling import misspelt
from lifepath.roles.terms import ANYONE, RETIRED, Term, head_of, joined, terms_of
from lifepath.roles.trades import with_trade
from lifepath.text.naming import plain

LONGEST = 300  # characters
LEADER = "Leader"
OLDEST = 99
NEAREST = "(the nearest role known)"
_MANY_OF_A_KIND = ("look", "manner", "motive")
_OF_DEGREE = ("competence", "standing")  # "famous titled": two such words need not quarrel
_PAUSE = re.compile(r"[,;:()—]|\s[-\N{EN DASH}]+\s")


class Description(Struct):
    """What some words ask for. One of `roles` is drawn for each person."""

    roles: list[str]
    qualities: list[str] = []
    skills: dict[str, int] = {}  # the least levels
    age: int | None = None
    count: int | None = None
    life_of: str = ""  # another role, whose life path and skills they have
    styled: str = ""  # the words for that role, as in "pirate" gunner
    formerly: bool = False  # they have left that other role
    note: str = ""  # the words that were not understood
    said: list[str] = []  # how each word was read
    kin_of: str = ""  # the role whose standing and purse they share
    called: str = ""  # in place of the role's name: "duke's daughter"

    def __str__(self) -> str:
        return "; ".join(self.said)


def role_among(text: str, known: Catalogue) -> Description | None:
    """For words that were not written as a description: those that are unknown are let be."""
    terms = terms_of(words_of(text), known)
    head = head_of(terms)
    if head is None or any(each.is_("not") for each in terms[:head]):
        return None
    follows = terms[head + 1 : head + 2]
    if follows and not follows[0].senses:  # in "the banker's valet", the banker is someone else
        return None
    try:
        return replace(read(text, known), note="")
    except LifepathError:
        before = [each for each in terms[:head] if "quality" in each.senses][-1:]
        return read(" ".join(each.text for each in [*before, terms[head]]), known)


def read(text: str, known: Catalogue) -> Description:
    if len(text) > LONGEST:
        raise LifepathError(f"A description has at most {LONGEST} characters.", "words")
    if not (parts := list(filter(None, map(words_of, _PAUSE.split(text))))):
        raise LifepathError("Say whom you want, such as “old bent customs officer”.", "words")
    meant = {word: right for part in parts for word, right in misspelt(part, known).items()}
    mended = (words_of(" ".join(meant.get(word, word) for word in part)) for part in parts)
    terms = with_trade(joined([terms_of(each, known) for each in mended]), known)
    cut = unread_from(terms, known)
    first, rest = loose(terms[:cut], known), terms[cut:]
    understood = [each for each in terms[:cut] if each not in first] + still_read(rest)
    asked = _Reader(understood, known).read()
    has_gender = any(known.book.qualities[name].kind == "gender" for name in asked.qualities)
    if not has_gender and (pronoun := own_pronoun(rest)):
        asked = _Reader([*understood, pronoun], known).read()
    asked.said[:0] = [f"“{word}” is taken for “{right}”" for word, right in meant.items()]
    _warn_of_compound(terms, asked)
    clause = _clause(text, sum(len(each.text.split()) for each in rest)) if rest else ""
    notes = [(" ".join(each.text for each in first), first), (clause, rest)]
    for note, unread in notes:
        unknown = [each.text for each in unread if each.is_unknown]
        why = f" ({_unknown(*unknown)})" if unknown else ""
        if note:
            asked.said.append(f"“{note}” is only kept as a note{why}")
    asked.note = "; ".join(note for note, _ in notes if note)
    return asked


def _warn_of_compound(terms: list[Term], asked: Description) -> None:
    """A noun before the role may make another trade of it, as in "beauty queen"."""
    if not (head := head_of(terms)):
        return
    before, term = terms[head - 1 : head + 1]
    is_role = before.senses.get("role") == asked.life_of and not asked.formerly
    is_noun = before.is_unknown or before.is_("setting") or is_role
    is_apart = before.is_possessive or before.text.endswith("ed") or "quality" in before.senses
    if is_noun and not (is_apart or term.stands_in):
        asked.said = [each for each in asked.said if each != _idle(before)]
        asked.said.append(
            f"“{before.text} {term.text}” is not listed, so “{term.text}” alone gives the role"
        )


def _idle(term: Term) -> str:
    return f"“{term.text}” changes nothing"


def _with_others_whole(terms: list[Term], head: int | None) -> list[Term]:
    """In "cook to a rich old noble", all after "to" becomes one term: the cook is neither."""
    whole: list[Term] = []
    for at, term in enumerate(terms):
        start = len(whole)
        if head is not None and at > head and term.is_someone:
            while start > head + 1 and "quality" in whole[start - 1].senses:
                start -= 1
        opener = whole[start - 1] if start else term
        describes = len(term.senses) > 1 and not opener.is_("owner")
        if start < len(whole) and opener.is_("owner", "skilled") and not describes:
            text = " ".join(each.text for each in [*whole[start:], term])
            whole[start:] = [term._replace(text=text)]
        else:
            whole.append(term)
    return whole


def _clause(text: str, words: int) -> str:
    """The end of the text as it was typed, with so many of the words that count."""
    typed = text.split()
    ends = (" ".join(typed[at:]) for at in reversed(range(len(typed))))
    return plain(next((end for end in ends if len(words_of(end)) >= words), text))


def _unknown(*words: str) -> str:
    return f"Unknown word{'s' if len(words) > 1 else ''} “{'”, “'.join(words)}”"


def _nearest(word: str, known: Catalogue) -> str:
    near = get_close_matches(word, known.spellings, n=3, cutoff=0.5)
    shown = ", ".join(f"“{known.spellings[key]}”" for key in near)
    return f" The nearest known: {shown}." if near else ""


class _Reader:
    def __init__(self, terms: list[Term], known: Catalogue) -> None:
        self.known, self.book = known, known.book
        self.head = head_of(terms)
        self.terms = _with_others_whole(terms, self.head)
        self.own = "" if self.head is None else terms[self.head].senses.get("role", "")
        self.asked = Description([])
        self.negated = False
        self.former = False  # an "ex" waits for its role

    def read(self) -> Description:
        self._refuse_unknown()
        self._refuse_vague()
        asked, at = self.asked, 0
        while at < len(self.terms):
            at += self._take(at)
        if self.negated:
            raise LifepathError("“Not” needs a word after it, as in “not rich”.", "words")
        if self.former:
            self._quality(RETIRED, RETIRED)
        if not asked.roles:
            asked.roles = self.book.groups[ANYONE].roles
            asked.said.append("no role is named, so any ordinary one")
        named = [self.book.qualities[name] for name in asked.qualities]
        roles = [self.book.roles[name] for name in (self.own, asked.life_of) if name]
        asked.said += [each.caveat for each in roles if each.caveat]
        asked.said += [each.caveat for each in named if each.caveat]
        return asked

    def _refuse_unknown(self) -> None:
        faults = []
        for term in self.terms:
            if why := term.senses.get("refused"):
                faults.append(f"“{self.known.spellings[term.key]}” cannot be given. {why}")
            elif term.is_unknown:
                faults.append(f"{_unknown(term.text)}.{_nearest(term.text, self.known)}")
        if faults:
            raise LifepathError(
                " ".join(dict.fromkeys(faults)), "words", "reword it", "see the roles with {list}"
            )

    def _refuse_vague(self) -> None:
        """A "circus" is not just anyone."""
        ends = (at for at, each in enumerate(self.terms) if each.opens_clause)
        named = self.terms[: next(ends, len(self.terms))][-2:]
        if self.head is None and any(each.is_("setting", "aside") for each in named[-1:]):
            text = " ".join(each.text for each in named)
            remedies = ("name their trade", "see the roles with {list}")
            raise LifepathError(f"“{text}” is no role.", "words", *remedies)

    def _take(self, at: int) -> int:
        """Read one term, and say how many were used."""
        term, after = self.terms[at], self.terms[at + 1 : at + 2]
        senses, level = term.senses, int(after[0].text) if after and after[0].is_level else None
        skilled = any(each.is_("skilled") for each in self.terms[:at])
        if at == self.head:
            self._own_role(term)
        elif "count" in senses and after and (self.head is None or at < self.head):
            self.asked.count = int(senses["count"])
            self._say(term.text, f"{self.asked.count} of them")
        elif term.is_someone and (term.is_possessive or self._is_owner(at)):
            self._owner(term)
        elif term.is_("been") and any("role" in each.senses for each in after):
            self.former = "quality" not in after[0].senses
        elif not senses and term.number is not None:
            self._number(term, term.number, at)
        elif "skill" in senses and (level is not None or skilled or len(senses) == 1):
            self._positive(term)
            self.asked.skills[senses["skill"]] = 2 if level is None else level
            self._say(term.text, f"{senses['skill']}-{self.asked.skills[senses['skill']]} or more")
            return 1 if level is None else 2
        elif term.is_retired and not self.negated:
            self.former = True
        elif "quality" in senses:
            implied = [] if self.negated else self.known.implied.get(term.key, [])
            for quality in (senses["quality"], *implied):
                self._quality(term.text, quality)
        elif term.is_("not"):
            self.negated = not self.negated
        elif term.is_("setting", "aside"):
            self._positive(term)
            self.asked.said.append(_idle(term))
        elif term.is_someone:
            self._other_role(term, at)
        return 1

    def _is_owner(self, at: int) -> bool:
        return at > 0 and self.terms[at - 1].is_("owner")

    def _owner(self, term: Term) -> None:
        if self.own and self.book.roles[self.own].kin and "role" in term.senses:
            self.asked.kin_of = term.senses["role"]
            if term.is_possessive and self.head is not None:
                self.asked.called = f"{term.text} {self.terms[self.head].text}"
            self._say(term.text, f"the standing and purse of the role {self.asked.kin_of}")
            for quality in self.known.implied.get(term.key, ()):
                if self.book.qualities[quality].kind == "standing":
                    self._quality(term.text, quality)
        else:
            self._say(term.text, "someone else, who is not made")

    def _say(self, text: str, meaning: str, kind: str = "") -> None:
        said = meaning if key_of(words_of(text)) == key_of(words_of(meaning)) else ""
        said = said or f"“{text}” as {meaning}"
        self.asked.said.append(f"{said} ({kind})" if kind else said)

    def _positive(self, term: Term) -> None:
        if self.negated:
            raise LifepathError(f"“Not {term.text}” leaves it open. Say what they are.", "words")

    def _own_role(self, term: Term) -> None:
        self._positive(term)
        if name := term.senses.get("role"):
            self.asked.roles = [name]
            if term.stands_in:
                self.asked.said.append(
                    f"“{term.text}” has no role of its own, so {name} stands in {NEAREST}"
                )
                self._in_charge(term, name)
            else:
                self._say(term.text, name, "role")
        else:
            self.asked.roles = self.book.groups[term.senses["group"]].roles
            self._say(term.text, f"one of {len(self.asked.roles)} roles")
        self._implied(term)
        if self.former:
            self.former = False
            self._quality(RETIRED, RETIRED)

    def _implied(self, term: Term) -> None:
        """The words that were typed outrank these: "young dowager", "female baron"."""
        qualities = self.book.qualities
        typed = [qualities[t.senses["quality"]] for t in self.terms if [*t.senses] == ["quality"]]
        taken = {each.kind for each in typed if each.kind not in _OF_DEGREE}
        for name in filter(None, [term.gender, *self.known.implied.get(term.key, ())]):
            if qualities[name].kind not in taken:
                self._quality(term.text, name)
                taken.add(qualities[name].kind)

    def _in_charge(self, term: Term, name: str) -> None:
        """A "salvage crew boss" leads, though a salvager need not."""
        post = term.text.split()[-1]
        chief = any(self.known.posts.get(form) == "chief" for form in singulars(post))
        leads = any(each.startswith(LEADER) for each in self.book.roles[name].skills)
        if chief and not leads and LEADER not in self.asked.skills:
            self.asked.skills[LEADER] = 2
            self._say(post, f"{LEADER}-2 or more")

    def _other_role(self, term: Term, at: int) -> None:
        """The marine of "ex-marine bartender"."""
        self._positive(term)
        name = term.senses.get("role") or self.book.groups[term.senses["group"]].roles[0]
        turned = any(each.is_("turned") for each in self.terms[at:])
        opener = next((each for each in reversed(self.terms[:at]) if each.opens_clause), term)
        also = opener.is_("being", "pause")
        later = (self.head is None or at > self.head) and not also
        if term.is_anyone and not later and term.key in self.known.implied:  # "old lady"
            self._implied(term)
        elif "role" not in term.senses and not later:
            self.asked.said.append(_idle(term))
        elif later and not self.former:
            self._say(term.text, "someone else, who is not made")
        elif name == self.own and not (self.former or turned):  # "dowager countess"
            self._say(term.text, name, "role")
            self._implied(term)
        elif self.asked.life_of:
            self.asked.said.append(f"“{term.text}” is a third role, and changes nothing")
        else:
            self.asked.life_of, self.asked.formerly = name, self.former or turned
            self.asked.styled = f"ex-{term.text}" if self.asked.formerly else term.text
            when = "the past" if self.asked.formerly else "the life and skills"
            nearest = f" {NEAREST}" if term.stands_in else ""
            self._say(term.text, f"{when} of the role {name}{nearest}")
        self.former = False

    def _number(self, term: Term, number: int, at: int) -> None:
        self._positive(term)
        of_years = any(each.is_("years") for each in self.terms[max(at - 1, 0) : at + 2])
        person = self.terms[-1 if self.head is None else self.head]
        many = person.is_plural and person in self.terms[at:]
        if number and not of_years and (many or (at == 0 and number < ADULT)):
            self.asked.count = number
            self.asked.said.append(f"{number} of them")
        elif not ADULT <= number <= OLDEST:
            raise LifepathError(f"An age runs from {ADULT} to {OLDEST}, not {number}.", "words")
        elif self.asked.age not in (None, number):
            raise LifepathError(f"{self.asked.age} and {number} are two ages. Give one.", "words")
        else:
            self.asked.age = number
            self.asked.said.append(f"age {number}")

    def _quality(self, text: str, name: str) -> None:
        qualities = self.book.qualities
        if self.negated:
            if not (name := qualities[name].opposite):
                raise LifepathError(f"“Not {text}” leaves it open. Say what they are.", "words")
            text, self.negated = f"not {text}", False
        kind = qualities[name].kind
        for other in [*self.asked.qualities]:
            alike = kind == qualities[other].kind and kind not in _MANY_OF_A_KIND
            opposed = qualities[other].opposite == name
            if other != name and alike and kind in _OF_DEGREE and not opposed:
                self.asked.qualities.remove(other)
                self.asked.said.append(f"{other} gives way to “{text}”")
            elif other != name and (alike or opposed):
                raise LifepathError(
                    f"“{text}” is read as {name}, which does not go with {other}. Leave one out.",
                    "words",
                )
        if name not in self.asked.qualities:
            self.asked.qualities.append(name)
            self._say(text, name, kind)
