"""From words to the phrases that the catalogue knows, and which of them is the person."""

from itertools import takewhile
from typing import NamedTuple

from lifepath.limits import HIGHEST_LEVEL
from lifepath.roles.catalogue import Catalogue, Sense, key_of, singulars

LONGEST_PHRASE = 5  # words
ANYONE = "anyone"  # the group that is drawn from when no role is named
RANKS = ("owner", "chief", "officer", "hand")  # the posts that say nothing of the trade
NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RETIRED = "retired"
FEMALE = "female"
PERSONAL = ("age", "gender", "species")  # the kinds of quality whose words may be nouns
_WAITING = ("link", "being", "been", "pause")
# The endings of a word for a woman, and those of the word that is listed.
_FEMININE = {
    "woman": ("man", "person"),
    "lady": ("man",),
    "girl": ("boy", "man"),
    "mistress": ("master",),
    "ress": ("er", "or"),
    "ess": ("", "e", "er"),
    "trix": ("tor",),
}


class Term(NamedTuple):
    text: str
    key: str
    senses: dict[Sense, str]
    stands_in: bool = False  # its role is only the nearest
    gender: str = ""  # that its form shows, though its listed phrase does not

    def is_(self, *parts: str) -> bool:
        return self.senses.get("grammar") in parts

    @property
    def is_someone(self) -> bool:
        return "role" in self.senses or "group" in self.senses

    @property
    def is_anyone(self) -> bool:
        return self.senses.get("group") == ANYONE and "role" not in self.senses

    @property
    def is_unknown(self) -> bool:
        return not self.senses and self.number is None

    @property
    def number(self) -> int | None:
        if self.text in NUMBERS:
            return NUMBERS.index(self.text) + 2
        return int(self.text) if self.text.isdecimal() else None

    @property
    def is_retired(self) -> bool:
        return self.senses.get("quality") == RETIRED

    @property
    def is_plural(self) -> bool:
        return self.text.endswith(("s", "men")) and self.key != key_of(self.text.split())

    @property
    def is_level(self) -> bool:
        return self.text.isdecimal() and int(self.text) <= min(HIGHEST_LEVEL, 9)

    @property
    def is_possessive(self) -> bool:
        return self.text.endswith("'s")

    @property
    def opens_clause(self) -> bool:
        return self.is_("link", "owner", "skilled", "being", "been", "guise", "runs", "pause")


PAUSE = Term("", "", {"grammar": "pause"})  # a comma or the like, after the person is named


def joined(parts: list[list[Term]]) -> list[Term]:
    """The parts between commas, with no pause in "drunk, angry miner" or "ex-marine, cook"."""
    terms: list[Term] = []
    for part in parts:
        named = any(t.is_anyone or (t.is_someone and "quality" not in t.senses) for t in terms)
        left = any(each.is_retired for each in terms) and head_of(_first_words(part)) is not None
        terms += [PAUSE, *part] if named and not left else part
    return terms


def _first_words(terms: list[Term]) -> list[Term]:
    return list(takewhile(lambda each: not (each.opens_clause or each.is_unknown), terms))


def terms_of(words: list[str], known: Catalogue) -> list[Term]:
    """The longest phrase at each place. A word that is in none has no senses."""
    terms: list[Term] = []
    at = 0
    while at < len(words):
        longest = min(LONGEST_PHRASE, len(words) - at)
        phrases = (phrase(words[at : at + size], known) for size in range(longest, 0, -1))
        term = next(filter(None, phrases), Term(words[at], words[at], {}))
        if known.posts.get(term.key) in RANKS and terms and _is_only_a_role(terms[-1]):
            # In "bounty hunter captain" the role comes first.
            term = term._replace(senses={"grammar": "aside"})
        at += len(term.text.split())
        if terms and term.is_someone and (regrouped := _regrouped(terms[-1], term, known)):
            terms[-1:] = regrouped
        else:
            terms.append(term)
    return terms


def _is_only_a_role(term: Term) -> bool:
    return [*term.senses] == ["role"] and not term.is_possessive


def _regrouped(before: Term, term: Term, known: Catalogue) -> list[Term]:
    """An "imperial marine sergeant" is a marine sergeant."""
    *first, last = before.text.split()
    left = phrase(first, known) if first else None
    right = phrase([last, *term.text.split()], known) if left else None
    return [left, right] if left and right and right.is_someone and not right.stands_in else []


def phrase(words: list[str], known: Catalogue) -> Term | None:
    """A phrase that is listed, or else a post in a field: "hotel staff", "salvage crew boss"."""
    *first, last = words
    text, forms = " ".join(words), singulars(last)
    for key in (key_of([*first, form]) for form in forms):
        if key in known.senses and (key == key_of(words) or _is_noun(key, known)):
            return Term(text, key, known.senses[key], key in known.stand_ins)
    for key in (key_of([*first, each]) for form in forms for each in _masculines(form)):
        if role := known.senses.get(key, {}).get("role"):
            return Term(text, key, {"role": role}, key in known.stand_ins, FEMALE)
    post = next((known.posts[form] for form in forms if form in known.posts), "")
    someone = known.senses.get(last, {})
    gender = someone.get("quality", "") if someone.get("group") == ANYONE else ""
    if first and known.posts.get(first[-1]) in RANKS:
        first.pop()
    role = known.fields.get(key_of(first), {}).get("hand" if gender else post)  # "security guy"
    return Term(text, key_of(words), {"role": role}, True, gender) if role else None


def _is_noun(key: str, known: Catalogue) -> bool:
    """Only a noun has a plural: "cybernetics" is not more than one "cybernetic"."""
    senses = known.senses[key]
    return [*senses] != ["quality"] or known.book.qualities[senses["quality"]].kind in PERSONAL


def _masculines(word: str) -> list[str]:
    return [
        word.removesuffix(hers) + his
        for hers, endings in _FEMININE.items()
        if word.endswith(hers)
        for his in endings
    ]


def head_of(terms: list[Term]) -> int | None:
    """The place of the person's own role: the last one named before any "of", "with" or "who"."""
    head, elsewhere = None, False
    for at, term in enumerate(terms):
        # The role of "a woman in her fifties, a cook" is still to come.
        waits = head is None or (terms[head].is_anyone and term.is_(*_WAITING))
        if term.is_("guise") or (term.opens_clause and not waits):
            break
        if term.opens_clause:  # the suit of "a man in a suit" is not the man
            elsewhere = head is not None and term.is_("link") and term.text not in ("who", "that")
        if term.is_possessive or elsewhere:
            continue
        before, after = terms[at - 1] if at else None, terms[at + 1 : at + 2]
        if "skill" in term.senses and (
            (before and before.is_("skilled")) or (after and after[0].is_level)
        ):
            continue
        # In "doctor, drunk" and "pilot, a woman" the second word only describes.
        describes = "quality" in term.senses or "grammar" in term.senses
        if term.is_someone and not (
            describes
            and head is not None
            and (len(terms[head].senses) == 1 or term.is_anyone)
            and not terms[head].is_anyone
        ):
            head = at
    return head
