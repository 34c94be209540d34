"""An event as a life holds it. Compiled code reads a plain class far faster than a Struct."""

from typing import Final, final

from mypy_extensions import mypyc_attr

from lifepath.engine.data.record import Event


@final
@mypyc_attr(acyclic=True)
class Logged:
    """Its fields are those of an `Event`, so one function can read either."""

    def __init__(self, step: str, age: int, career: str | None, assignment: str | None) -> None:
        self.step: Final = step
        self.age: Final = age
        self.career = career
        self.assignment = assignment
        self.dice: tuple[int, ...] | None = None
        self.dm: int | None = None
        self.target: int | None = None
        self.success: bool | None = None
        self.under = False
        self.kept: tuple[int, ...] | None = None
        self.sides = 6
        self.modifiers: tuple[tuple[str, int], ...] = ()
        self.typed = False
        self.table: str | None = None
        self.outcome: str | None = None
        self.what: str | None = None
        self.amount: int | None = None
        self.text = ""
        self.dice_total: int | None = None
        self.dice_count: int | None = None
        self.table_id: str | None = None
        self.total = 0
        self.copied = False  # into an `Event`

    def event(self) -> Event:
        """Without its ruling and text, which a narrator gives."""
        self.copied = True
        return Event(
            self.step,
            self.age,
            self.career,
            self.assignment,
            self.dice,
            self.dm,
            self.target,
            self.success,
            self.under,
            self.kept,
            self.sides,
            self.modifiers,
            self.typed,
            self.table,
            self.outcome,
            self.what,
            self.amount,
            None,
            "",
            self.dice_total,
            self.dice_count,
            self.table_id,
        )


AnyEvent = Logged | Event
