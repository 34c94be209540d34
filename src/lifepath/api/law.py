"""Law encounters, trials and weeks of detention. Nothing here stores anything.

A `Spec` says what is to be played. `run` plays it automatically, a `LawGame` plays it choice
by choice, and `odds` gives its exact chances. `encounter`, `trial` and `week` make a spec and
run it in one step.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from lifepath.api.law_specs import LawAsk, Party, encounter_spec, trial_spec
from lifepath.api.options import load_packs, seed_or_new
from lifepath.engine.game import Game
from lifepath.engine.replay import Replay
from lifepath.engine.saved import Character, Input
from lifepath.errors import LifepathError, ReplayError
from lifepath.rules.justice.case_schema import (
    FORMAT,
    Case,
    Detention,
    Effects,
    Encounter,
    LawRecord,
    LawResult,
    Person,
    Sentence,
    Spec,
    Standing,
)
from lifepath.rules.justice.docket import Docket, week_spec
from lifepath.rules.justice.effects import apply, attention_after, person_of
from lifepath.rules.justice.load import Laws
from lifepath.rules.rulebook import shelf_for
from lifepath.rules.shelf import Pack
from lifepath.worlds import World

if TYPE_CHECKING:
    from lifepath.analysis.law_odds import EncounterOdds, TrialOdds

__all__ = [
    "Case",
    "Detention",
    "Effects",
    "Encounter",
    "LawAsk",
    "LawGame",
    "LawRecord",
    "LawResult",
    "Person",
    "Sentence",
    "Spec",
    "Standing",
    "apply",
    "attention_after",
    "crime_named",
    "encounter",
    "encounter_spec",
    "laws",
    "odds",
    "patrol",
    "person_of",
    "replay",
    "run",
    "trial",
    "trial_spec",
    "week",
    "week_spec",
]

Packs = Sequence[str | Path | Pack]


def laws(packs: Packs = ()) -> Laws:
    """The tables in force. Its `book` has the crimes, governments and patrons, for menus."""
    return shelf_for(load_packs(packs)).load(Laws)


def crime_named(name: str, packs: Packs = ()) -> str:
    """A crime's own name, from any spelling or alias of it."""
    return laws(packs).crime_named(name)


def run(spec: Spec, seed: int | None = None, packs: Packs = ()) -> LawResult:
    """Play a spec to its end. Without a seed one is drawn."""
    return Docket(spec, load_packs(packs)).run(seed_or_new(seed))


def encounter(
    world: str | World, party: Party = (), *, seed: int | None = None, **ask: Unpack[LawAsk]
) -> LawResult:
    """One outing on a world. With `run_on=True`, an arrest goes on to trial."""
    return run(encounter_spec(world, party, **ask), seed, ask.get("packs") or ())


def trial(
    world: str | World,
    crime: str | Sequence[str],
    party: Party = (),
    *,
    seed: int | None = None,
    **ask: Unpack[LawAsk],
) -> LawResult:
    """One trial for each of the party, on the worst of the charges."""
    return run(trial_spec(world, crime, party, **ask), seed, ask.get("packs") or ())


def week(
    detention: Detention,
    accused: Character | Person | None = None,
    *,
    attention: int = 0,
    seed: int | None = None,
    packs: Packs = (),
) -> LawResult:
    """One more week of an open case, and its trial if that week brings one."""
    return run(week_spec(detention, accused, attention=attention), seed, packs)


def odds(spec: Spec, packs: Packs = (), member: int = 0) -> "EncounterOdds | TrialOdds":
    """The exact chances of an encounter, or of the trial of one of the party."""
    from lifepath.analysis.law_odds import encounter_odds, trial_odds

    if spec.kind == "encounter":
        return encounter_odds(spec, load_packs(packs))
    if not 0 <= member < len(spec.party):
        raise LifepathError(f"The party has no member {member}.", "member")
    return trial_odds(spec, load_packs(packs), member)


def patrol(result: LawResult, packs: Packs = ()) -> list[Character]:
    """The police of an encounter and any backup, as rolled characters with the world's kit."""
    from lifepath.api.law_patrol import roll_patrol

    return roll_patrol(result, load_packs(packs))


class LawGame:
    """A spec played choice by choice. Answer, enter dice and undo through `game`.

    To carry on later, make another from the `spec`, `seed` and `inputs` of the result's record.
    """

    def __init__(
        self,
        spec: Spec,
        seed: int | None = None,
        inputs: Sequence[Input] = (),
        packs: Packs = (),
        *,
        own_dice: bool = False,
        undos: int = 0,
    ) -> None:
        docket = self._docket = Docket(spec, load_packs(packs))
        self.narrator = docket.narrator  # its `questions` have the prompts
        self.game = Game(docket.generator, seed_or_new(seed), 0, list(inputs), own_dice, undos)

    def result(self) -> LawResult:
        """The story so far; `finished` says whether it is the whole of it."""
        return self._docket.result(self.game.finished, self.game.undos)


def replay(record: LawRecord, packs: Packs = ()) -> LawResult:
    """Play a finished record again. Raises ReplayError unless it follows from its seed."""
    if record.format > FORMAT:
        raise ReplayError("This record is from a newer Lifepath. Upgrade to replay it.")
    docket = Docket(record.spec, load_packs(packs))
    docket.generator.life.source = source = Replay(record.inputs)
    source.check_seed = True
    result = docket.run(record.seed)
    if result.record.inputs != record.inputs:
        raise ReplayError("The record does not end where the proceedings do.")
    result.record.undos = record.undos
    return result
