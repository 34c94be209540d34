"""What an option would mean for the character in hand. Only a paused game asks for this."""

from typing import final


@final
class Attempt:
    """A throw that an option leads to, with this character's own modifiers in `dm`."""

    def __init__(
        self,
        label: str,
        target: int,
        dm: int = 0,
        dice: int = 2,
        sides: int = 6,
        under: bool = False,
    ) -> None:
        self.label = label
        self.target = target
        self.dm = dm
        self.dice = dice
        self.sides = sides
        self.under = under


@final
class Explanation:
    """Whatever is left empty comes from the question's words, or from the option itself."""

    def __init__(
        self, title: str = "", meaning: str = "", attempts: list[Attempt] | None = None
    ) -> None:
        self.title = title
        self.meaning = meaning
        self.attempts = attempts or []
