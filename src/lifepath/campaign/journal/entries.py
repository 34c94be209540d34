"""What a source of the journal is asked for, and what it gives."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from lifepath.campaign.undo_log import View


class Dated(Struct, frozen=True):
    """A sentence and its day. `turn` orders a day: the latest amendment then, and a tie-breaker."""

    day: int
    turn: tuple[int, int]
    kind: str
    text: str
    who: tuple[int, ...] = ()
    secret: bool = False
    line: int = 0  # the number by which one of the referee's own is struck out


class Scope(Struct, frozen=True):
    """`who` are those whom the journal is about, if not everyone.

    Secret entries and other people's are dropped for a source. It need heed the scope only to save
    work, or where one sentence would mix what is asked for with what is not.
    """

    who: frozenset[int] | None = None
    known: frozenset[int] | None = None  # in a players' copy, all whom the players may see

    @property
    def for_players(self) -> bool:
        return self.known is not None


# It yields the latest first, and reads no further than it is asked to.
Source = Callable[[View, Scope], Iterator[Dated]]
