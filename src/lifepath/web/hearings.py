"""An outing or a trial as it is stored, and the part of it whose odds are worth showing."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from lifepath.api import law
from lifepath.api.campaign import SavedGame
from lifepath.api.packs import Pack
from lifepath.engine.game import PERSON
from lifepath.engine.saved import Input
from lifepath.errors import LifepathError

KIND = "hearing"
FORMAT = 1


def _answers(inputs: Sequence[Input]) -> dict[str, str]:
    """The answers given by hand, to questions that came up only once."""
    asked = Counter(each.name for each in inputs)
    return {
        each.name: each.value
        for each in inputs
        if each.by == PERSON and isinstance(each.value, str) and asked[each.name] == 1
    }


class Hearing(msgspec.Struct, kw_only=True):
    format: int = FORMAT
    spec: law.Spec
    seen: law.Standing
    who: list[int]
    seed: int
    packs: list[Pack]
    own_dice: bool
    inputs: list[Input] = []
    undos: int = 0
    recorded: bool = False

    def play(self) -> law.LawGame:
        return law.LawGame(
            self.spec, self.seed, self.inputs, self.packs, own_dice=self.own_dice, undos=self.undos
        )

    def outing(self) -> law.Spec:
        """The outing, with the answers so far. In a party, an answer may be one member's alone."""
        alone = len(self.spec.party) == 1
        return replace(self.spec, answers=_answers(self.inputs)) if alone else self.spec

    def trial(self, result: law.LawResult, place: int) -> law.Spec:
        """One case of the result as a trial of its own, with the answers given in it."""
        spec, inputs = self.spec, result.record.inputs

        def cases_after(count: int) -> int:
            paused = law.LawGame(spec, self.seed, inputs[:count], self.packs, own_dice=True)
            return len(paused.result().cases)

        def opening(case: int) -> int:
            return bisect_left(range(len(inputs)), case + 1, key=cases_after)

        return replace(
            spec,
            kind="trial",
            run_on=False,
            standing=replace(spec.standing, government=result.standing.government),
            brief=replace(spec.brief, crime=result.cases[place].crime),
            answers=_answers(inputs[opening(place) : opening(place + 1)]),
        )


def read(saved: SavedGame) -> Hearing:
    with suppress(msgspec.DecodeError):
        if (hearing := msgspec.json.decode(saved.data, type=Hearing)).format <= FORMAT:
            return hearing
    raise LifepathError("This was begun in a newer Lifepath, or is damaged.")
