"""Slips of the pen. A word is taken for another only where that leads to a single meaning."""

import re
from difflib import get_close_matches

from lifepath.roles.catalogue import Catalogue, key_of, singulars, words_of
from lifepath.roles.terms import terms_of

# In letters. A short word is too often one letter from another real word.
SHORTEST_SLIP = 4  # in a phrase; "cat thief" is no slip for "car thief"
SURE_OF_THE_USUAL = 5
SURE_OF_A_ROLE = 7
SURE = 8
LIKENESS = 0.87  # at which "dective" is taken for "detective"
_DOUBLED = re.compile(r"(.)\1(?=.)")


def misspelt(words: list[str], known: Catalogue) -> dict[str, str]:
    """What each unknown word was meant for."""
    meant, terms = {}, terms_of(words, known)
    opens = next((at for at, each in enumerate(terms) if at and each.opens_clause), len(terms))
    for at, term in enumerate(terms):
        word = term.text
        if not term.is_unknown or any(form in known.endings for form in singulars(word)):
            continue
        is_role = at == opens - 1 and not (at and terms[at - 1].is_unknown)
        near = (_roles_like(word, known) if is_role else []) or _words_like(word, known)
        if near and all(known.senses[key] == known.senses[near[0]] for key in near):
            meant[word] = known.spellings[near[0]]
        elif right := _slip_in_phrase(words, words.index(word), known):
            meant[word] = right
    return meant


def _words_like(word: str, known: Catalogue) -> list[str]:
    near = _slips(word, known) if len(word) >= SURE_OF_THE_USUAL else []
    near = [key for key in near if key != f"{word}r"]  # "treasure" is a word too
    return [key for key in near if _is_usual_slip(word, key)] or (near if len(word) >= SURE else [])


def _roles_like(word: str, known: Catalogue) -> list[str]:
    """More is allowed of the word that should be the role, since it is otherwise refused."""
    if len(word) < SURE_OF_THE_USUAL:
        return []
    roles = [key for key in known.senses if key[:1] == word[0] and "role" in known.senses[key]]
    if len(word) < SURE_OF_A_ROLE:
        return [key for key in roles if len(key) > len(word) and _one_apart(word, key)]
    sound = _consonants(word)
    return (
        [key for key in roles if _one_apart(word, key)]
        or [key for key in roles if abs(len(key) - len(word)) <= 2 and _consonants(key) == sound]
        or get_close_matches(word, roles, 1, LIKENESS)
    )


def _slips(word: str, known: Catalogue) -> list[str]:
    """The keys that are one letter away. Another last letter makes another word: "murdered"."""
    return [key for key in known.senses if key[:1] == word[0] and _one_apart(word, key)]


def _is_usual_slip(word: str, key: str) -> bool:
    """Two letters swapped, or a letter doubled or not. Few real words differ so."""
    return sorted(word) == sorted(key) or _DOUBLED.sub(r"\1", word) == _DOUBLED.sub(r"\1", key)


def _consonants(word: str) -> str:
    """Alike for "sargent" and "sergeant"."""
    return _DOUBLED.sub(r"\1", re.sub("[aeiouy]", "", word)) + ("e" if word[-1] in "aeiouy" else "")


def _slip_in_phrase(words: list[str], at: int, known: Catalogue) -> str:
    """The word that its neighbours show was meant, as in "bounty huntr", if only one fits."""
    if len(words[at]) < SHORTEST_SLIP:
        return ""
    fitting = set()
    for start, end in (
        (at - 1, at + 1),
        (at, at + 2),
        (at - 2, at + 1),
        (at - 1, at + 2),
        (at, at + 3),
    ):
        if start < 0 or end > len(words):
            continue
        for key in _slips(key_of(words[start:end]), known):
            spelt = words_of(known.spellings[key])
            if "role" in known.senses[key] and len(spelt) == end - start:
                right = spelt.pop(at - start)
                if key_of(spelt) == key_of([*words[start:at], *words[at + 1 : end]]):
                    fitting.add(right)
    return fitting.pop() if len(fitting) == 1 else ""


def _one_apart(word: str, key: str) -> bool:
    if abs(len(word) - len(key)) > 1:
        return False
    shorter = min(len(word), len(key))
    alike = next((at for at in range(shorter) if word[at] != key[at]), shorter)
    one, other = word[alike:], key[alike:]
    changed = len(one) > 1 and one[1:] == other[1:]
    swapped = len(one) > 1 and one[1] + one[0] + one[2:] == other
    return changed or swapped or one[1:] == other or one == other[1:]
