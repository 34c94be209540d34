"""The catalogue, checked, with an index of every phrase that it knows."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal
from unicodedata import normalize

from msgspec import Struct

from lifepath.roles.lives import fault_in
from lifepath.roles.schema import Sections
from lifepath.rule_systems.common.vocabulary import Vocabulary
from lifepath.tables.books import Place
from lifepath.tables.loader import Loader
from lifepath.tables.schema import split_level
from lifepath.text.naming import suggest

Sense = Literal["role", "group", "quality", "skill", "grammar", "refused", "count"]

_WORD = re.compile(r"[^\W\d_]+(?:'s\b)?|\d+s?")
_PLAIN = re.compile(r"[a-z |]*")
_ARTICLES = frozenset(("a", "an", "the"))
_PLURALS = {"thieves": "thief", "wives": "wife", "people": "person", "children": "child"}


def words_of(text: str) -> list[str]:
    """In lower case, without articles, accents or punctuation but for a possessive's."""
    if not text.isascii():
        text = re.sub("[\u0300-\u036f]", "", normalize("NFKD", text.replace("’", "'")))
    return [word for word in _WORD.findall(text.casefold()) if word not in _ARTICLES]


def singulars(word: str) -> list[str]:
    """The word, and whatever it may be the plural or possessive of."""
    forms = [word, _PLURALS.get(word, word), word.removesuffix("'s")]
    for plural, single in (("s", ""), ("es", ""), ("ies", "y"), ("men", "man")):
        if word.endswith(plural) and len(word) > 3:
            forms.append(word.removesuffix(plural) + single)
    return list(dict.fromkeys(forms))


def key_of(words: Iterable[str]) -> str:
    """Alike for "ship's cook", "ship cook" and "shipcook"."""
    return "".join(words).replace("'s", "")


def _keys(phrases: list[str]) -> list[str]:
    """Most of the catalogue's thousands of phrases are plain words, which need only be joined."""
    text = " | ".join(phrases).lower().replace("'s ", " ").replace("-", " ")
    keys = text.replace(" ", "").split("|")
    if len(keys) == len(phrases) and _PLAIN.fullmatch(text) and _ARTICLES.isdisjoint(text.split()):
        return keys
    return [key_of(words_of(each)) for each in phrases]


class Catalogue(Struct):
    book: Sections
    senses: dict[str, dict[Sense, str]]  # by a phrase's key, the entry that it names in each sense
    spellings: dict[str, str]  # of each key, for suggestions
    implied: dict[str, list[str]]  # the qualities that a role's phrase brings with it
    posts: dict[str, str]  # by its word, such as "boss"
    fields: dict[str, dict[str, str]]  # by a field's key, the role that holds each post
    stand_ins: set[str]  # the keys of the trades whose role is only the nearest
    endings: dict[str, str]  # the nearest role for a broad word, such as "keeper"

    def add(self, sense: Sense, name: str, phrases: list[str]) -> None:
        keys, senses, spellings = _keys(phrases), self.senses, self.spellings
        if sense == "role":
            self.stand_ins.difference_update(keys)
        for key, phrase in zip(keys, phrases, strict=True):
            if key in senses:
                senses[key][sense] = name
            else:
                senses[key], spellings[key] = {sense: name}, phrase


def catalogue(loader: Loader) -> Catalogue:
    book, words = loader.read("roles", Sections), loader.load(Vocabulary)
    known = Catalogue(book, {}, {}, {}, {}, {}, set(), {})
    for spelling, entry in words.skills.items():
        known.add("skill", entry.name, [spelling])
    plain: dict[Sense, dict[str, list[str]]] = {
        "skill": book.skills,
        "grammar": book.grammar,
        "refused": book.refused,
    }
    for sense, section in plain.items():
        for name, phrases in section.items():
            known.add(sense, name, [name, *phrases] if sense == "skill" else phrases)
    for phrase, count in book.counts.items():
        known.add("count", str(count), [phrase])
    for name, quality in book.qualities.items():
        known.add("quality", name, [name, *quality.like])
        for key in _keys(quality.implied_by):
            known.implied.setdefault(key, []).append(name)
    for name, group in book.groups.items():
        known.add("group", name, [name, *group.like])
    for name, role in book.roles.items():
        known.add("role", name, role.near)
        known.stand_ins.update(_keys(role.near))
    for name, role in book.roles.items():
        known.add("role", name, role.like)
    for name in book.roles:  # a role's own name outranks another's word for itself
        known.add("role", name, [name])
    known.posts = {word: post for post, like in book.posts.items() for word in like}
    known.endings = {word: role for role, like in book.endings.items() for word in like}
    for name, field in book.fields.items():
        phrases = [name, *field.like]
        for key, phrase in zip(_keys(phrases), phrases, strict=True):
            known.fields[key] = field.posts
            if key not in known.senses:
                known.add("grammar", "setting", [phrase])
    _check(loader, book, words)
    return known


def _check(loader: Loader, book: Sections, words: Vocabulary) -> None:
    def among(place: Place, kind: str, names: Iterable[str], known: dict[str, object]) -> None:
        for name in names:
            if name not in known:
                loader.fault(("roles", *place), f"{name!r} is no {kind}. {suggest(name, known)}")

    skills: dict[str, object] = {each.name: each for each in words.skills.values()}
    sections: dict[str, dict[str, object]] = {
        name: getattr(book, name) for name in book.__struct_fields__
    }
    skill_of = cache(lambda listed: split_level(listed)[0])  # most are listed many times
    for name, role in book.roles.items():
        place = ("roles", name)
        among(place, "circle", [role.circle], sections["circles"])
        among(place, "life", [role.life], sections["lives"])
        among(place, "need", role.needs, sections["needs"])
        among(place, "purse", [role.wealth], sections["purses"])
        among(place, "kind of arms", filter(None, [role.arms]), sections["arms"])
        listed = (choice for each in role.skills for choice in each.split(" or "))
        among(place, "skill", map(skill_of, listed), skills)
        if role.ages[0] > role.ages[1] or role.standing[0] > role.standing[1]:
            loader.fault(("roles", *place), "give its ages and standing with the lower first.")
    for name, life in book.lives.items():
        own = loader.is_house_rule(("roles", "lives", name))
        if own and (fault := fault_in(life, loader.given)):
            loader.fault(("roles", "lives", name), fault)
    for name, group in book.groups.items():
        among(("groups", name), "role", group.roles, sections["roles"])
    for name, dress in book.dress.items():
        among(("dress", name), "role", dress.worn_by, sections["roles"])
    for name in book.endings:
        among(("endings", name), "role", [name], sections["roles"])
    for name, field in book.fields.items():
        among(("fields", name), "post", field.posts, sections["posts"])
        among(("fields", name), "role", field.posts.values(), sections["roles"])
    for name, quality in book.qualities.items():
        place = ("qualities", name)
        among(place, "quality", filter(None, [quality.opposite]), sections["qualities"])
        among(place, "purse", [name] if quality.kind == "wealth" else [], sections["purses"])
    for name, arms in book.arms.items():
        among(("arms", name), "weapon", arms.weapons, dict(words.weapons))
    for name in book.skills:
        if words.known(name) is None:
            among(("skills", name), "skill", [name], skills)
