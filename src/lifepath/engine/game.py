"""A life, or a later chapter of one, played input by input. Each move reruns the record."""

from lifepath.engine.data.record import Input
from lifepath.engine.generator import Generator
from lifepath.engine.plugs import PERSON, SEED, Question, Throw
from lifepath.engine.replay import Paused, Replay, faces_for
from lifepath.errors import LifepathError, ReplayError
from lifepath.text.naming import find


class Game:
    """Stands at the first open `question` or `throw`; both are None once it is over."""

    def __init__(
        self,
        generator: Generator,
        seed: int,
        index: int,
        inputs: list[Input],
        own_dice: bool = False,
        undos: int = 0,
    ) -> None:
        self.generator = generator
        self.seed = seed
        self.index = index
        self.own_dice = own_dice
        self.undos = undos
        self.inputs: list[Input] = []
        self.question: Question | None = None
        self.throw: Throw | None = None
        self._rerun(inputs, True, own_dice)

    @property
    def finished(self) -> bool:
        return self.question is None and self.throw is None

    @property
    def can_undo(self) -> bool:
        return any(each.by for each in self.inputs)

    def answer(self, option: str) -> None:
        question = self.question
        if question is None:
            raise LifepathError("No question is open.", "answer")
        names = {each.name: each.name for each in question.options}
        self._add(Input(question.name, find(option, names, "option", "answer"), PERSON))

    def enter_dice(self, numbers: list[int]) -> None:
        """The player's own throw, as each face or as one total."""
        throw = self.throw
        if throw is None:
            raise LifepathError("No throw is waiting.", "dice")
        given: tuple[int, ...] | int
        if len(numbers) == 1:
            faces = faces_for(numbers[0], throw.dice, throw.sides, throw.keep)
            given = faces if throw.dice == 1 else numbers[0]
        elif len(numbers) == throw.dice and 1 <= min(numbers) <= max(numbers) <= int(throw.sides):
            given = tuple(numbers)
        else:
            raise LifepathError(
                f"Give the total, or {throw.dice} of the faces 1 to {throw.sides}.", "dice"
            )
        self._add(Input(throw.step, given, PERSON))

    def roll_dice(self) -> None:
        """Leave the waiting throw to the seeded dice."""
        if self.throw is None:
            raise LifepathError("No throw is waiting.", "dice")
        self._roll(SEED)

    def use_own_dice(self, own: bool) -> None:
        """Change who throws from here on."""
        self._rerun(self.inputs, True, own)
        self.own_dice = own

    def undo(self) -> None:
        """Take back the player's last input, and all that followed from it."""
        given = [place for place, each in enumerate(self.inputs) if each.by]
        if not given:
            raise LifepathError("There is nothing to undo.")
        self._rerun(self.inputs[: given[-1]], True, self.own_dice)
        self.undos += 1

    def finish_term(self) -> None:
        """Play automatically up to the player's first input of the next term."""
        term = max(self.generator.pc.terms, 1)
        self._hand_over()
        while not self.finished and self.generator.pc.terms <= term:
            if self.question is None:
                self._roll("")
            else:
                suggested = self.question.options[self.question.suggested].name
                self._add(Input(self.question.name, suggested))

    def finish(self) -> None:
        """Play automatically to the end."""
        self._hand_over()
        self._rerun(self.inputs, False, False)

    def _hand_over(self) -> None:
        """Take the next input as the player's own move, so that undo comes back here."""
        if self.question is not None:
            self.answer(self.question.options[self.question.suggested].name)
        elif self.throw is not None:
            self._roll(SEED)

    def _roll(self, by: str) -> None:
        given = len(self.inputs)
        self._rerun(self.inputs, True, False)
        thrown = self.inputs[given]
        self._rerun(
            [*self.inputs[:given], Input(thrown.name, thrown.value, by)], True, self.own_dice
        )

    def _add(self, given: Input) -> None:
        self._rerun([*self.inputs, given], True, self.own_dice)

    def _rerun(self, inputs: list[Input], pause: bool, own_dice: bool) -> None:
        life = self.generator.life
        replay = Replay(inputs, pause, own_dice)
        life.source = replay
        life.logging = True
        try:
            self.generator.run(self.seed, self.index)
        except Paused:
            pass
        finally:
            life.source = None
        if replay.used < len(inputs):
            raise ReplayError("The record goes on after the end of the life.")
        self.inputs = life.inputs
        self.question = replay.question
        self.throw = replay.throw
