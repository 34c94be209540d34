"""The errors that Lifepath raises for its users."""


class LifepathError(Exception):
    """Bad input. The message says what is wrong, where, and how to mend it.

    `field` names the option at fault, where there is one, so that a form can mark it.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class TableError(LifepathError):
    """Faults in rule tables, each with its file and place."""

    def __init__(self, faults: list[str]) -> None:
        super().__init__("\n".join(faults), "packs")
        self.faults = faults

    def __reduce__(self) -> tuple[type, tuple[list[str]]]:
        return TableError, (self.faults,)


class NotFoundError(LifepathError):
    """A search reached its limit."""


class ReplayError(LifepathError):
    """A record does not fit the rules or the seed."""
