"""Law encounters, trials and weeks of detention. Nothing here stores anything.

A `Spec` says what is to be played. `run` plays it automatically, a `LawGame` plays it choice
by choice, and `odds` gives its exact chances. `encounter`, `trial` and `week` make a spec and
run it in one step.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from lifepath.api.options import Packs, load_packs, seed_or_new
from lifepath.api.worlds import resolve_world
from lifepath.engine.data.character import Character
from lifepath.engine.data.docket import Sentence
from lifepath.engine.data.record import Input
from lifepath.engine.replay import Replay
from lifepath.errors import LifepathError, ReplayError
from lifepath.games.case import CaseInPlay
from lifepath.justice.data import (
    FORMAT,
    Backer,
    Brief,
    Case,
    Detention,
    Effects,
    Encounter,
    LawRecord,
    LawResult,
    Person,
    Scene,
    Spec,
    Standing,
    Unasked,
)
from lifepath.justice.effects import apply, attention_after, person_of
from lifepath.justice.load import Laws
from lifepath.justice.options import LAW_OPTIONS, LawAsk
from lifepath.justice.rulebook import RESULTS, VERDICTS, LawRulebook, week_spec
from lifepath.justice.schema import Crime
from lifepath.justice.specs import Party, make_spec
from lifepath.tables.loader import loader_for
from lifepath.worlds.sector import World

if TYPE_CHECKING:
    from lifepath.justice.odds.encounter import EncounterOdds
    from lifepath.justice.odds.trial import TrialOdds

from lifepath.games.saved import Filing

__all__ = [
    "LAW_OPTIONS",
    "RESULTS",
    "VERDICTS",
    "Backer",
    "Brief",
    "Case",
    "CaseInPlay",
    "Crime",
    "Detention",
    "Effects",
    "Encounter",
    "Filing",
    "LawAsk",
    "LawGame",
    "LawRecord",
    "LawResult",
    "Laws",
    "Person",
    "Scene",
    "Sentence",
    "Spec",
    "Standing",
    "Unasked",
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
    "verdict",
    "week",
    "week_spec",
]


def laws(packs: Packs = ()) -> Laws:
    """The tables in force. Its `book` has the crimes, governments and patrons, for menus."""
    return loader_for(load_packs(packs)).load(Laws)


def verdict(result: LawResult, packs: Packs = (), *, paper: str = "a4") -> bytes:
    """A trial's verdict as a PDF, with a page for each defendant."""
    from lifepath.justice.text.verdict import verdict_pdf

    return verdict_pdf(result, laws(packs), paper)


def crime_named(name: str, packs: Packs = ()) -> str:
    """A crime's own name, from any spelling or alias of it."""
    return laws(packs).crime_named(name)


def encounter_spec(world: str | World, party: Party = (), **ask: Unpack[LawAsk]) -> Spec:
    """One outing by a party of characters, or by one person whose numbers are typed in."""
    place, packs = resolve_world(world, ask.get("sector")), load_packs(ask.get("packs") or ())
    return make_spec("encounter", place, ask.get("charge") or (), party, ask, packs)


def trial_spec(
    world: str | World, crime: str | Sequence[str], party: Party = (), **ask: Unpack[LawAsk]
) -> Spec:
    """A trial for each of the party. A crime for which they are wanted joins the charges."""
    place, packs = resolve_world(world, ask.get("sector")), load_packs(ask.get("packs") or ())
    return make_spec("trial", place, crime, party, ask, packs)


def run(spec: Spec, seed: int | None = None, packs: Packs = ()) -> LawResult:
    """Play a spec to its end. Without a seed one is drawn."""
    return LawRulebook(spec, load_packs(packs)).run(seed_or_new(seed))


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


def odds(
    spec: Spec, packs: Packs = (), member: int = 0, *, levers: bool = True
) -> "EncounterOdds | TrialOdds":
    """The exact chances of an encounter, or of the trial of one of the party.

    A trial's come sooner without its `levers`, which say what would change them.
    """
    from lifepath.justice.odds.encounter import encounter_odds
    from lifepath.justice.odds.trial import trial_odds

    if spec.kind == "encounter":
        return encounter_odds(spec, load_packs(packs))
    if not 0 <= member < len(spec.party):
        raise LifepathError(f"The party has no member {member}.", "member")
    return trial_odds(spec, load_packs(packs), member, levers=levers)


def patrol(result: LawResult, packs: Packs = ()) -> list[Character]:
    """The police of an encounter and any backup, as rolled characters with the world's kit."""
    from lifepath.justice.patrol import roll_patrol

    return roll_patrol(result, load_packs(packs))


class LawGame(CaseInPlay):
    """A spec played choice by choice. Without a seed one is drawn."""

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
        seed, loaded = seed_or_new(seed), load_packs(packs)
        super().__init__(spec, seed, inputs, loaded, own_dice=own_dice, undos=undos)


def replay(record: LawRecord, packs: Packs = ()) -> LawResult:
    """Play a finished record again. Raises ReplayError unless it follows from its seed."""
    if record.format > FORMAT:
        raise ReplayError("This record is from a newer Lifepath. Upgrade to replay it.")
    book = LawRulebook(record.spec, load_packs(packs))
    book.generator.life.source = source = Replay(record.inputs)
    source.check_seed = True
    result = book.run(record.seed)
    if result.record.inputs != record.inputs:
        raise ReplayError("The record does not end where the proceedings do.")
    result.record.undos = record.undos
    return result
