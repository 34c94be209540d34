"""What happened to a person after their first life: one ordered list of typed amendments."""

from typing import Any, Literal

from msgspec import Struct

from lifepath.engine.data.docket import Docket
from lifepath.engine.data.record import Event


class Change(Struct, omit_defaults=True):
    """One difference in a sheet: a whole `field`, one `key` of it, or a run of items `at` a place.

    A key that is absent has None. A run has the items that went as `before`, and those that came
    as `after`.
    """

    field: str
    before: Any
    after: Any
    key: str | None = None
    at: int | None = None


class Notice(Struct, frozen=True, omit_defaults=True):
    """A world's warrant goes out or, with no charge, ends."""

    world: str
    wanted_for: str = ""


class Amendment(Struct, kw_only=True, omit_defaults=True, tag_field="kind"):
    """The base of every entry. `date` and `text` are for people, and no code reads them."""

    date: str = "Undated"
    text: str = ""
    day: int | None = None  # None for what lies before the person's first day on a calendar
    until: int | None = None  # the day on which it ends, if it takes years
    age: int | None = None  # the person's, as it began
    # Only the referee knows of it, and of what it notes. Its figures show on the sheet.
    secret: bool = False
    changes: list[Change] = []
    cases: list[Docket] = []  # each that it moved, as it left it
    events: list[Event] = []
    record: dict[str, Any] = {}
    notice: Notice | None = None

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)

    def change_to(self, field: str, key: str | None = None) -> Change | None:
        return next((c for c in self.changes if c.field == field and c.key == key), None)

    def added_to(self, fact: str) -> int:
        """How far it moved one of the sheet's counts."""
        change = self.change_to("facts", fact)
        return 0 if change is None else int(change.after or 0) - int(change.before or 0)


# A life going on


class Chapter(Amendment, tag="chapter"):
    """A further run of a system's rules, with its own record."""

    @property
    def came_to_nothing(self) -> bool:
        """Whether no career would have them, so that no time passed."""
        return not any(each.field in ("careers", "age", "fate") for each in self.changes)


class Aging(Amendment, tag="aging"):
    """A birthday, or a run of years."""


class Restated(Amendment, tag="restated"):
    """The sheet is put into another system's words."""


class Posted(Amendment, tag="post"):
    """What a role makes of someone: kit, training, standing, money or species."""


class OnPatrol(Amendment, tag="patrol"):
    """The kit of a world's police."""


class Localised(Amendment, tag="world"):
    """Skills that a world cannot teach are changed for ones that it can."""


class Correction(Amendment, tag="edit"):
    """The referee changes the sheet."""


class Payment(Amendment, tag="payment"):
    """A debt is paid, by this person or for them."""


class Fee(Amendment, tag="fee"):
    """A mission's pay is received, paid out or given back."""


class Recalendared(Amendment, tag="calendar"):
    """The referee set the date, and what was still to come moved with it."""


# The law

Finding = Literal["stopped", "wanted", "arrested", "detained", "convicted", "acquitted", "referred"]


class Brush(Amendment, tag="law", kw_only=True):
    """A police stop, an arrest, a week's wait or a verdict. Any case of it is the first."""

    world: str
    finding: Finding
    stop: str = ""  # how a stop ended, as `Encounter.result` has it


class Warrant(Amendment, tag="warrant"):
    """A warrant is issued, withdrawn or served."""


class Custody(Amendment, tag="custody", kw_only=True):
    """A birthday in custody, or a full year in prison."""

    place: str


class Release(Amendment, tag="release"):
    """A sentence, a collar or a banishment ends."""


class Pardon(Amendment, tag="pardon"):
    pass


class Commutation(Amendment, tag="commutation"):
    pass


class Escape(Amendment, tag="jailbreak"):
    pass


class Recapture(Amendment, tag="recapture"):
    pass


class LeftMonastery(Amendment, tag="monastery"):
    """Vows are given up. They are taken in the `Brush` that passes the sentence."""


class Execution(Amendment, tag="execution"):
    pass


class CaseMoved(Amendment, tag="case"):
    """A case moves with nothing else to tell: bail, a recall to the cells, a death."""


AnyAmendment = (
    Chapter
    | Aging
    | Restated
    | Posted
    | OnPatrol
    | Localised
    | Correction
    | Payment
    | Fee
    | Recalendared
    | Brush
    | Warrant
    | Custody
    | Release
    | Pardon
    | Commutation
    | Escape
    | Recapture
    | LeftMonastery
    | Execution
    | CaseMoved
)
