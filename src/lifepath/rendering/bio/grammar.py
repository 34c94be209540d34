"""What the grammar of a role's wording allows to be done with it."""

import re
from functools import lru_cache
from typing import Final, final

from lifepath.rendering.bio.english import number
from lifepath.rendering.bio.wording import KEPT

_HE: Final = "{he} "
_PRESENT: Final = re.compile(
    r"(still |often |never |\w+ly )?(\{(is|has|does)\}|\w+\{(s|es|ies)\})|(can|cannot|will)\b"
)
_TIMELESS: Final = ("{has} ", "{is} still ", "know{s} ", "never ", "will ")
_STILL: Final = re.compile(
    r"\{(i?e?s|has|does)\}|\b(is|are|has|have|do|will|can|still|now|since)\b"
)
# How a route may begin. Each kind includes the one before it.
_TURNS: Final = r"took (up|to)|turned (to|pirate|outlaw|mercenary)|(went|got) into"
_STARTS: Final = rf"{_TURNS}|started (out )?as|learned to"
_WAYS_IN: Final = (
    rf"{_STARTS}|(got|took|won|earned|learned|inherited|chose) (the|\{{his\}})|joined|enlisted"
    r"|turned|made \S+ name|volunteered|started|began|rose|worked \S+ way|took over|came (to|into)"
    r"|\{was\} (picked|made|promoted|appointed|recruited|chosen|elected|hired|discovered)"
)
_A_TURN: Final = re.compile(rf"({_TURNS})\b")
_A_START: Final = re.compile(rf"({_STARTS})\b")
_A_WAY_IN: Final = re.compile(rf"({_WAYS_IN}) ")
_EARLY: Final = re.compile(
    r"\b(child|childhood|born|birth|cradle|young|school|grew up|growing up|raised|family|parents"
    r"|classmate|studies|education|first went|first job|left home)\b"
)
_WILLING: Final = re.compile(r"(enlisted|joined|signed|chose|went into) ")
_ARTICLE: Final = re.compile(r"\b(an?|the|it|them|one)\b")
_DATED: Final = re.compile(r"\b(once|ago|recently)\b|^(\S+ ){1,2}(twice|never|always|first)\b")
_STEM: Final = re.compile(
    r"\b(?!about|after|becau|befor|every|never|other|peopl|the[mirs]|wh[eio]|witho|would)[a-z]{5}"
)
_VAGUE: Final = {"for years": 5, "in years": 5, "years ago": 5, "a decade": 10, "decades": 20}
_YEARS: Final = {f"{number(count)} years": count for count in range(2, 41)} | _VAGUE
_SPAN: Final = re.compile(r"[\w-]+ years|years ago|a decade|decades")


@final
class Clause:
    def __init__(self, text: str) -> None:
        self.text = text
        said = self.predicate = text.removeprefix(_HE) if text.startswith(_HE) else ""
        self.past = bool(said) and not _PRESENT.match(said)
        self.simple = not (", " in text or " and " in text or said.startswith("{is}"))
        self.passing = said.startswith("{is} ")  # it may not last, so it is not "these days"
        self.timeless = said.startswith(_TIMELESS)  # it takes no "now"
        article = _ARTICLE.search(text)
        alone = not (article and article[0] in ("the", "it", "them"))  # it refers to nothing
        self.a_turn = alone and bool(_A_TURN.match(said))  # it can follow another career
        self.opens = alone and bool(_A_START.match(said))  # it can come before the role is named
        self.joined = bool(_A_WAY_IN.match(said))  # it can follow the present
        self.willing = bool(_WILLING.match(said))  # it is not true of a conscript
        self.early = bool(_EARLY.search(text))  # it goes back before any career
        self.years = max([_YEARS.get(each, 0) for each in _SPAN.findall(text)], default=0)
        self.stems = frozenset(_STEM.findall(text))  # of its long words
        self.once = text  # as something that happened one time
        if self.past and not _DATED.search(text):
            subject = "{he} {was} " if said.startswith("{was} ") else _HE
            self.once = f"{subject}once {text.removeprefix(subject)}"
        # It is one occasion, and nothing of it lasts.
        self.over = " once " in self.once and not _STILL.search(text)
        plain = self.over and "," not in text
        self.recalled = text.replace(" once ", " ", 1) if plain else ""  # it follows "the time"

    def echoes(self, other: "Clause") -> bool:
        """Whether a listener would hear the same word in both."""
        return not self.stems.isdisjoint(other.stems)


@lru_cache(KEPT)
def clause_of(text: str) -> Clause:
    return Clause(text)
