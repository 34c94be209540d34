"""Lives that are each born on a world of their own."""

from collections.abc import Callable
from typing import final

from mypy_extensions import i64

from lifepath.engine.entries import Option, Table
from lifepath.engine.generator import Generator, Menus
from lifepath.engine.life import Life


@final
class ManyWorlds(Generator):
    """Hands each life to its world's generator, whose `life` and `pc` it then shows as its own.

    Between them, the `models` offer all that any of those worlds does. Asked for with True, they
    are every world's.
    """

    def __init__(
        self,
        life: Life,
        models: Callable[[bool], list[Generator]],
        generator_for: Callable[[int, int], Generator],
    ) -> None:
        super().__init__(life)
        self.models = models
        self.generator_for = generator_for

    def turn_to(self, seed: i64, index: i64) -> Generator:
        native = self.generator_for(seed, index)
        native.life.logging = self.life.logging
        native.life.steerer = self.life.steerer
        self.life = native.life
        self.pc = native.pc
        return native

    def run(self, seed: i64, index: i64) -> None:
        self.turn_to(seed, index).run(seed, index)

    def careers(self) -> dict[str, Option]:
        careers: dict[str, Option] = {}
        for model in self.models(False):
            careers = model.careers() | careers
        return careers

    def schools(self) -> list[Option]:
        return [school for model in self.models(False) for school in model.schools()]

    def homeworlds(self) -> list[str]:
        names = [name for each in self.models(True) for name in each.homeworlds()]
        return list(dict.fromkeys(names))

    def menus(self) -> Menus:
        menus: Menus = {}
        for model in self.models(False):
            for question, options in model.menus().items():
                menus.setdefault(question, []).extend(options)
        return menus

    def tables(self) -> list[Table[Option]]:
        return list(
            dict.fromkeys([table for each in self.models(False) for table in each.tables()])
        )
