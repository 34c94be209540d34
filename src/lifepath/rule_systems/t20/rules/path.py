"""The schools and careers that a user asked for, and how far along them a life is."""

from typing import final

from mypy_extensions import i64

from lifepath.engine.entries import Option
from lifepath.rule_systems.t20.rules.career import Career
from lifepath.rule_systems.t20.rules.school import IN_SERVICE, School


@final
class Path:
    def __init__(self, steps: list[Option], otc: bool) -> None:
        self.steps = steps
        self.otc = otc
        self.place: i64 = 0
        self.served = False  # whether a career on it has been entered

    def reset(self) -> None:
        self.place = 0
        self.served = False

    def next(self) -> Option | None:
        return self.steps[self.place] if self.place < len(self.steps) else None

    def advance(self) -> None:
        self.place += 1

    def arrive(self, career: Career) -> None:
        """Tick a career off, whatever led the character into it."""
        if self.next() is career:
            self.advance()
        for step in self.steps:
            if step is career:
                self.served = True

    def first_of(self, careers: list[Career]) -> i64:
        """The place in a list of the first of its careers still to come, or -1."""
        for ahead in range(self.place, i64(len(self.steps))):
            for place in range(i64(len(careers))):
                if careers[place] is self.steps[ahead]:
                    return place
        return -1

    def careers_after(self, present: Career) -> i64:
        count: i64 = 0
        for ahead in range(self.place, i64(len(self.steps))):
            if isinstance(self.steps[ahead], Career) and self.steps[ahead] is not present:
                count += 1
        return count

    def leads_to_study(self) -> bool:
        """Whether the next step is a school for which a career must be left."""
        step = self.next()
        return isinstance(step, School) and step.stage != IN_SERVICE
