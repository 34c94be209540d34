"""Which words of a description are only kept as a note, since the role is plain without them."""

from itertools import pairwise, takewhile

from lifepath.engine.traveller import ADULT
from lifepath.roles.catalogue import Catalogue
from lifepath.roles.terms import PERSONAL, Term, head_of


def _person_of(terms: list[Term], known: Catalogue) -> int | None:
    """The head, or else a word such as "Vargr" or "grandmother" that ends the first clause."""
    if (head := head_of(terms)) is not None:
        return head
    last = next((at for at, each in enumerate(terms) if each.opens_clause), len(terms)) - 1
    quality = known.book.qualities.get(terms[last].senses.get("quality", ""))
    return last if last >= 0 and quality and quality.kind in PERSONAL else None


def loose(terms: list[Term], known: Catalogue) -> list[Term]:
    """The unknown words before a role: "left-handed welder"."""
    return [
        each
        for at, each in enumerate(terms[: _person_of(terms, known) or 0])
        if each.is_unknown
        or (each.is_("not") and terms[at + 1].is_unknown)
        or (each.is_level and at and terms[at - 1].is_unknown)  # "k9"
    ]


def unread_from(terms: list[Term], known: Catalogue) -> int:
    """Where a closing clause such as "who hates cats" begins."""
    head = _person_of(terms, known)
    end = next((at for at, each in enumerate(terms) if at and each.is_("guise")), len(terms))
    if head is None:
        return end
    unread = next((at for at in range(head + 1, end) if _is_unread(terms, at, known)), None)
    if unread is None:
        return end
    opening = [at for at in range(head + 1, unread) if terms[at].opens_clause]
    if not opening:  # in "police dogcatcher", the unknown word is the person
        word = terms[unread]
        is_noun = word.number is None and not word.text.endswith(("ing", "ed", "ly", "'s"))
        return end if is_noun and unread == head + 1 else unread
    while opening[-1] - 1 in opening:
        opening.pop()
    return opening[-1]


def _is_unread(terms: list[Term], at: int, known: Catalogue) -> bool:
    """Also what is known but is said of something else: "on a poor world", "with 3 sons"."""
    term, after = terms[at], terms[at + 1 : at + 2]
    if term.is_("not") and after:
        meant = next((each for each in terms[at + 1 :] if not each.is_("filler")), term)
        quality = known.book.qualities.get(meant.senses.get("quality", ""))
        return not (quality and quality.opposite)
    if term.number is not None:
        of_years = any(each.is_("years") for each in terms[at - 1 : at + 2])
        return term.number < ADULT and not of_years and "skill" not in terms[at - 1].senses
    if "quality" in term.senses and terms[at - 1].opens_clause:
        is_people = known.book.qualities[term.senses["quality"]].kind == "species"
        is_theirs = is_people and terms[at - 1].is_("owner", "skilled")  # "spy for the Zhodani"
        return is_theirs or any(each.is_unknown or each.is_("setting") for each in after)
    return term.is_unknown or "refused" in term.senses


def still_read(note: list[Term]) -> list[Term]:
    """The later clauses of a note that give only a skill or a quality: "..., with Pilot-2"."""
    starts = [at for at, each in enumerate(note) if at and each.opens_clause]
    clauses = (note[start:end] for start, end in pairwise([*starts, len(note)]))
    return [term for clause in clauses if _is_plain(clause) for term in clause]


def own_pronoun(note: list[Term]) -> Term | None:
    """The "his" of "drowning his sorrows", but not of "guarding a duke and his dog"."""
    before_others = takewhile(lambda each: not each.is_someone, note)
    return next((each for each in before_others if each.text in ("his", "her")), None)


def _is_plain(clause: list[Term]) -> bool:
    opener, *rest = clause
    if opener.is_("skilled"):
        return all("skill" in each.senses or each.is_level for each in rest)
    is_own = opener.is_("pause") or opener.text == "in"
    return is_own and all("quality" in each.senses or each.is_("filler") for each in rest)
