"""The errors that Lifepath raises for its users."""

import re
from collections.abc import Callable
from typing import Self

# How an interface calls an option, given its name and any value. None if it has no such option.
Naming = Callable[[str, str], str | None]

_OPTION = r"\{(\w+)(?:=([^{}]*))?\}"


def _as_keyword(option: str, value: str) -> str | None:
    if option == "shell":
        return None
    return f"{option}={value}" if value else f"`{option}`"


class LifepathError(Exception):
    """Bad input: its `cause`, the `field` at fault where there is one, and any `remedies`.

    A remedy is a clause that marks the options in it: "name the charge with {crime}", or
    "use {overwrite=True}". Each interface words those in its own way. Remedies are alternatives,
    and hold none of the user's text.
    """

    def __init__(self, cause: str, field: str = "", *remedies: str) -> None:
        super().__init__(cause)
        self.cause = cause
        self.field = field
        self.remedies = remedies

    def __str__(self) -> str:
        return self.worded(_as_keyword)

    def worded(self, naming: Naming) -> str:
        """The cause, and those of the remedies that an interface can offer."""
        offered = ", or ".join(
            re.sub(_OPTION, lambda option: naming(option[1], option[2] or "") or "", remedy)
            for remedy in self.remedies
            if all(naming(*option) for option in re.findall(_OPTION, remedy))
        )
        gap = "" if self.cause.endswith("\n") else " "
        return f"{self.cause}{gap}{offered[0].upper()}{offered[1:]}." if offered else self.cause

    def at(self, place: str, field: str = "") -> Self:
        """The same error, said to be in a place such as a file, a line or a role."""
        self.cause = f"{place}: {self.cause}" if place else self.cause
        self.field = field
        return self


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


class CampaignFileError(LifepathError):
    """The campaign file itself cannot be used."""


class StaleError(LifepathError):
    """The request rests on something that has changed since it was read."""


class MissingError(LifepathError):
    """No such character, case, world, game or file is in the campaign."""
