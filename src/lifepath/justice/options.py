"""The options of an encounter or a trial. The library, the command and the page all read these."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, TypedDict

from lifepath.engine.uwp import read_digit
from lifepath.justice.data import Standing
from lifepath.justice.load import LINES
from lifepath.limits import HIGHEST_LEVEL, MOST_ATTENTION, MOST_PRIORS
from lifepath.tables.books import Pack
from lifepath.text.naming import find
from lifepath.text.quantities import credits, whole_number
from lifepath.worlds.sector import Sector

# Whom or what an option is about. A campaign remembers the "standing".
Group = Literal["party", "standing", "outing", "court", "play"]


class LawOption(NamedTuple):
    kind: Literal["flag", "number", "digit", "credits", "choice", "names"]
    group: Group
    help: str
    low: int = 0
    high: int = HIGHEST_LEVEL
    values: tuple[str, ...] = ()

    def read(self, name: str, given: Any) -> Any:
        """The value of what was typed or passed."""
        if self.kind == "digit":
            return read_digit(given, "SOC" if name == "soc" else name.replace("_", " "), name)
        if self.kind == "number":
            return whole_number(str(given), self.low, self.high, name)
        if self.kind == "credits":
            return credits(str(given), name)
        if self.kind == "choice":
            return find(given, {each: each for each in self.values}, name, name)
        return given


def _flag(group: Group, help: str) -> LawOption:
    return LawOption("flag", group, help)


Figure = int | str | None


class LawAsk(TypedDict, total=False):
    """One that is None or empty counts as not given. A figure may be given as it is typed."""

    sector: Sector | str | Path | None
    packs: Sequence[str | Path | Pack] | None
    rules: Mapping[str, str] | None
    answers: Mapping[str, str] | None
    standing: Standing | None  # what the world remembers; the options of that group override it
    charge: str | Sequence[str] | None  # what an arrest is for
    run_on: bool | None  # an arrest goes on to trial
    players: Sequence[int] | None  # the places in the party of players' characters, from 0
    weeks: int | None  # of detention to play; 0 leaves them all to a campaign's clock

    # With characters, these replace the numbers on every sheet.
    soc: Annotated[
        Figure,
        LawOption("digit", "party", "Use this Social Standing. With no sheet it is otherwise 7."),
    ]
    admin: Annotated[Figure, LawOption("number", "party", "Use this level of Admin.")]
    bribery: Annotated[Figure, LawOption("number", "party", "Use this level of Bribery.")]
    forgery: Annotated[Figure, LawOption("number", "party", "Use this level of Forgery.")]
    cash: Annotated[
        Figure,
        LawOption(
            "credits", "party", "Use this much cash. With no sheet there is otherwise enough."
        ),
    ]
    priors: Annotated[
        Figure, LawOption("number", "party", "Count this many earlier arrests.", 0, MOST_PRIORS)
    ]
    local: Annotated[
        bool | None,
        _flag("party", "The accused is a local, whom the referee may treat differently."),
    ]
    government: Annotated[
        Figure,
        LawOption(
            "digit",
            "party",
            "Use the courts of this government, 0 to F. It names the ruling power of a "
            "captive world or the local state of a balkanized one, or overrules the world's "
            "own.",
        ),
    ]
    law_level: Annotated[
        Figure, LawOption("digit", "party", "Use this law level in place of the world's.")
    ]

    attention: Annotated[
        Figure,
        LawOption(
            "number",
            "standing",
            "The police have made this many recent stops here, less one for each week since.",
            0,
            MOST_ATTENTION,
        ),
    ]
    wanted: Annotated[
        bool | str | None,
        _flag("standing", "They are wanted here, for the --crime or else for public disorder."),
    ]
    released: Annotated[
        bool | None, _flag("standing", "They are out under surveillance, with a case still open.")
    ]

    tech_level: Annotated[
        Figure, LawOption("digit", "outing", "Use this tech level in place of the world's.")
    ]
    situation: Annotated[
        Figure,
        LawOption(
            "number", "outing", "Say how well guarded the destination is, from -2 to 2.", -2, 2
        ),
    ]
    wounded: Annotated[bool | None, _flag("outing", "Someone is visibly hurt.")]
    guns: Annotated[
        bool | int | None,
        _flag("outing", "Guns are on show: those on the sheets, or else one each."),
    ]  # or how many
    better_armed: Annotated[bool | None, _flag("outing", "The guns on show outclass the patrol's.")]
    contraband: Annotated[
        str | None,
        LawOption(
            "choice",
            "outing",
            "Say what contraband is carried: none, something in plain sight, hidden goods "
            "or a hidden weapon. The four options below say the same.",
            values=("none", "shown", "hidden", "weapon"),
        ),
    ]
    met_at_random: Annotated[
        bool | None,
        _flag("outing", "The party meets the police for certain, as in a random encounter."),
    ]

    lawyer: Annotated[
        Figure,
        LawOption(
            "credits",
            "court",
            "Pay a lawyer. Cr100,000 gives +1, and each doubling another +1. Only a jury "
            "hears one.",
        ),
    ]
    patron: Annotated[
        str | Sequence[str] | None,
        LawOption(
            "names",
            "court",
            "This patron speaks for the accused: one on the sheet, one from the patron "
            "table such as Noble, or none.",
        ),
    ]
    patron_dm: Annotated[
        Figure,
        LawOption("number", "court", "Say what the patron adds to the throw, from 0 to 5.", 0, 5),
    ]
    evidence: Annotated[
        Figure,
        LawOption(
            "number",
            "court",
            "The defence has this many pieces of evidence. A number below 0 counts for the "
            "prosecution, by a project-made ruling.",
            -HIGHEST_LEVEL,
        ),
    ]
    repentant: Annotated[
        bool | None, _flag("court", "A religious court accepts an extreme show of repentance.")
    ]
    line: Annotated[
        str | None,
        LawOption(
            "choice", "court", "Sentence the crime as if it were of this kind.", values=LINES
        ),
    ]

    judge_skills: Annotated[
        bool | None, _flag("play", "With --play, let the referee rule on each use of a skill.")
    ]


LAW_OPTIONS: dict[str, LawOption] = {
    name: hint.__metadata__[0]
    for name, hint in LawAsk.__annotations__.items()
    if hasattr(hint, "__metadata__")
}


def read_options(given: Mapping[str, Any]) -> dict[str, Any]:
    """Those that were given, each read and within its limits."""
    if unknown := given.keys() - LawAsk.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    return {
        name: LAW_OPTIONS[name].read(name, value) if name in LAW_OPTIONS else value
        for name, value in given.items()
        if value is not None and (value != "" or name == "wanted")
    }
