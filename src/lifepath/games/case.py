"""An outing or a trial, choice by choice."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import Self

from msgspec.structs import replace

from lifepath.engine.data.record import Input
from lifepath.engine.game import Game
from lifepath.engine.plugs import PERSON
from lifepath.games.in_play import InPlay
from lifepath.games.saved import Filing, SavedCase
from lifepath.justice.data import LawResult, Spec
from lifepath.justice.rulebook import LawRulebook
from lifepath.justice.system import SYSTEM
from lifepath.rule_systems.rulebook import check_seed
from lifepath.tables.books import Pack
from lifepath.tables.editions import ways_to_load


class CaseInPlay(InPlay):
    """`spec` says what is played. `tables` is its packs, after any earlier edition's tables."""

    filing: Filing | None = None
    patrol = False
    _result: LawResult | None = None  # as it was saved

    def __init__(
        self,
        spec: Spec,
        seed: int,
        inputs: Sequence[Input] = (),
        packs: Sequence[Pack] = (),
        *,
        own_dice: bool = False,
        undos: int = 0,
    ) -> None:
        self.spec, self.tables, self.books = spec, list(packs), SYSTEM.books
        self.book = LawRulebook(spec, packs)
        self.narrator, self.packs = self.book.narrator, list(self.book.loader.packs)
        self._game = Game(self.book.generator, seed, 0, list(inputs), own_dice, undos)

    @classmethod
    def reopened(cls, saved: SavedCase, source: str) -> Self:
        case, record = cls.__new__(cls), saved.sheet.record
        check_seed(record.seed)
        case.spec, case._result = record.spec, saved.sheet
        case.filing, case.patrol = saved.filing, saved.patrol

        def replay(packs: list[Pack]) -> bool:
            CaseInPlay.__init__(
                case,
                record.spec,
                record.seed,
                record.inputs,
                packs,
                own_dice=saved.own_dice,
                undos=record.undos,
            )
            return _outcome(case.result()) == _outcome(saved.sheet)

        case._take_up(saved, saved.sheet.events, SYSTEM.books, replay, source)
        if case.halted:
            case.tables = next(ways_to_load(saved.edition, SYSTEM.books, case.packs))[1]
        return case

    def result(self) -> LawResult:
        """The story so far; `finished` says whether it is the whole of it."""
        if self._result and self.halted:
            return self._result
        result = self.book.result(self.game.finished, self.game.undos)
        self._retell(result.events)
        return result

    def state(self) -> SavedCase:
        if isinstance(self._past, SavedCase) and self.halted:
            return replace(self._past, filing=self.filing)
        return SavedCase(
            sheet=self.result(), filing=self.filing, patrol=self.patrol, **self._common()
        )

    def outing(self) -> Spec:
        """The outing, with the answers so far. In a party, an answer may be one member's alone."""
        alone = len(self.spec.party) == 1
        return replace(self.spec, answers=_answers(self.game.inputs)) if alone else self.spec

    def trial(self, place: int) -> Spec:
        """One of the cases as a trial of its own, with the answers given in it."""
        spec, result, inputs = self.spec, self.result(), self.game.inputs

        if held := spec.detention:  # a week: the case as if it were brought afresh
            standing = replace(spec.standing, government=held.government, priors=(held.priors,))
            party = (replace(spec.party[0], priors=held.priors),)
            return replace(
                spec, kind="trial", detention=None, brief=held.brief, standing=standing, party=party
            )

        def cases_after(count: int) -> int:
            paused = CaseInPlay(spec, result.seed, inputs[:count], self.tables, own_dice=True)
            return len(paused.result().cases)

        def opening(case: int) -> int:
            return bisect_left(range(len(inputs)), case + 1, key=cases_after)

        return replace(
            spec,
            kind="trial",
            run_on=False,
            standing=replace(
                spec.standing, government=result.standing.government, wanted="", warrants=()
            ),
            brief=replace(spec.brief, crime=result.cases[place].crime),
            answers=_answers(inputs[opening(place) : opening(place + 1)]),
        )


def _outcome(result: LawResult) -> object:
    return result.effects, [(case.verdict, case.sentence) for case in result.cases]


def _answers(inputs: Sequence[Input]) -> dict[str, str]:
    """The answers given by hand, to questions that came up only once."""
    asked = Counter(each.name for each in inputs)
    return {
        each.name: each.value
        for each in inputs
        if each.by == PERSON and isinstance(each.value, str) and asked[each.name] == 1
    }
