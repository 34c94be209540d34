"""Trades that no listed phrase names: "head of the museum", "man who sells fish"."""

from collections.abc import Iterator, Sequence

from lifepath.roles.catalogue import Catalogue, singulars
from lifepath.roles.terms import Term, head_of, phrase

KEEPERS = ("owner", "director", "boss")  # the posts of someone who runs a place, likeliest first
WORKERS = ("worker",)
WORKS_AT = ("at", "behind")
# A word with one of these endings describes the person, and does not name a field.
ADJECTIVE = ("y", "ed", "ous", "ful", "less", "ish", "ive", "ble", "ent", "ant", "some")
NOUN = ("ment", "ty", "gy", "cy", "ary", "ery", "ory", "way")  # but for these
SHORTEST_ENDING = 5  # letters; a "bonehead" is no kind of head
SHORTEST_STEM = 3


def with_trade(terms: list[Term], known: Catalogue) -> list[Term]:
    """With the words that name the person's trade made into one term, which has a role."""
    opens = next((at for at, each in enumerate(terms) if at and each.opens_clause), len(terms))
    before, rest = terms[:opens], terms[opens:]
    head = head_of(before)
    if rest and rest[0].text == "of" and before[-1].key in known.posts:
        clause = _first_clause(rest[1:])
        if holder := _holder(clause, [before[-1].text], known):
            named = [before[-1], rest[0], *clause]
            return [*before[:-1], _as_one(named, holder), *rest[len(clause) + 1 :]]
    if head is None or before[head].is_anyone:
        start = 0 if head is None else head + 1
        for at in range(start, len(terms)):
            is_next = all(each.opens_clause for each in terms[opens:at]) and head_of(terms) == head
            if is_next and (found := _by_deed(terms, at, known)):
                named = [*terms[min(at, opens) : at], found[0]]
                return [*terms[: min(at, opens)], _as_one(named, found[0]), *terms[at + found[1] :]]
    return [*_by_ending(before, known), *rest]


def _first_clause(terms: list[Term]) -> list[Term]:
    return terms[: next((at for at, each in enumerate(terms) if each.opens_clause), len(terms))]


def _as_one(named: list[Term], holder: Term) -> Term:
    return holder._replace(text=" ".join(each.text for each in named))


def _holder(place: list[Term], posts: Sequence[str], known: Catalogue) -> Term | None:
    """Who has such a post in the place. Its last words count most: "old mining museum"."""
    words = [word for each in place for word in each.text.split()]
    for end in range(len(words), 0, -1):
        for start in range(end):
            for last in singulars(words[end - 1]):
                for post in posts:
                    found = phrase([*words[start : end - 1], last, post], known)
                    if found and "role" in found.senses:
                        return found
    return None


def _stand_in(word: str, known: Catalogue) -> Term | None:
    """Someone by the last part of their name, as in "dam keeper" and "cheesemaker"."""
    role = next((known.endings[form] for form in singulars(word) if form in known.endings), "")
    return Term(word, "", {"role": role}, stands_in=True) if role else None


def _by_deed(terms: list[Term], at: int, known: Catalogue) -> tuple[Term, int] | None:
    """The trade of someone "who runs the hotel" or "selling fish", and how many terms say so."""
    term, rest = terms[at], terms[at + 1 :]
    leads = rest[:1] if rest and rest[0].is_("link", "owner") else []
    named = [term, *leads, *(place := _first_clause(rest[len(leads) :]))]
    found = None
    if term.is_("runs"):
        found = _holder(place, KEEPERS, known) or _stand_in(KEEPERS[0], known)
    elif at and terms[at - 1].is_anyone and term.text in WORKS_AT:
        found = _holder(place, WORKERS, known)
    elif at and _is_verb(term, terms[at - 1]):
        doers = list(_doers(term.text, known))
        alone = (phrase([each], known) or _stand_in(each, known) for each in doers)
        found = _holder(place, doers, known) or next(
            (each for each in alone if each and "role" in each.senses), None
        )
    return (_as_one(named, found)._replace(stands_in=True), len(named)) if found else None


def _is_verb(term: Term, before: Term) -> bool:
    if before.text in ("who", "that"):
        return term.is_unknown or (term.text.endswith("s") and "skill" not in term.senses)
    is_free = term.is_unknown or term.is_("setting")
    if before.text in ("can", "to"):
        return is_free or (term.is_someone and "skill" not in term.senses)
    return is_free and term.text.endswith("ing")


def _doers(verb: str, known: Catalogue) -> Iterator[str]:
    """What one who does it may be called: robs, robber."""
    stems = singulars(verb.removesuffix("ing"))
    yield from (known.book.deeds[stem] for stem in stems if stem in known.book.deeds)
    for stem in stems:
        yield from (stem, f"{stem.removesuffix('e')}er", f"{stem}{stem[-1:]}er", f"{stem}or")


def _by_ending(terms: list[Term], known: Catalogue) -> list[Term]:
    """The last of the terms may be too broad a word for its own role, or have none."""
    *first, last = terms
    head = head_of(terms)
    if last.is_unknown and (found := _stand_in(last.text, known) or _compound(last.text, known)):
        return [*first, _holder(first, [last.text], known) or found]
    is_own = head in (None, len(first)) or "quality" in terms[head or 0].senses
    if not is_own or not (found := _stand_in(last.text, known)):
        return terms
    field = first[-1:] if first and _names_a_field(first[-1]) else []
    if not field and first and first[-1].is_unknown and head == len(first):
        return [*first, _as_one([first[-1], last], last)._replace(stands_in=True)]
    if not field:
        return terms if head == len(first) or "quality" in last.senses else [*first, found]
    # An unknown word stays to be named, and a skill to be given.
    kept = first[:-1] if field[0].is_("setting") else first
    found = _holder(first, [last.text], known) or found
    return [*kept, _as_one([*field, last], found)._replace(stands_in=True)]


def _names_a_field(term: Term) -> bool:
    if term.is_unknown:
        return term.text.endswith(NOUN) or not term.text.endswith(ADJECTIVE)
    return term.is_("setting") or [*term.senses] == ["skill"]


def _compound(word: str, known: Catalogue) -> Term | None:
    """A "xenoarchaeologist" is a kind of archaeologist."""
    for at in range(SHORTEST_STEM, len(word) - SHORTEST_ENDING + 1):
        for found in (phrase([word[at:]], known), _stand_in(word[at:], known)):
            if found and [*found.senses] == ["role"]:
                return found._replace(text=word, stands_in=True)
    # A "repairer" is a repairman.
    found = phrase([f"{word[:-2]}man"], known) if word.endswith("er") else None
    return found._replace(text=word, stands_in=True) if found and "role" in found.senses else None
