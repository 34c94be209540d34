"""The gate. Every die and every decision of a life passes through here."""

from collections.abc import Callable
from typing import Final, cast, final

from librt.random import Random
from librt.vecs import vec
from mypy_extensions import i64

from lifepath.engine.data.record import Event, Input
from lifepath.engine.entries import LEAVE_STAY, NO_YES, Option, T, Table
from lifepath.engine.leaning import Leaning
from lifepath.engine.logged import Logged
from lifepath.engine.meeting import Meeting, Met
from lifepath.engine.plugs import OVER, PERSON, ROLL, UNDER, Bend, Question, Source, Steerer, Throw
from lifepath.engine.traveller import TERM, Traveller
from lifepath.errors import ReplayError

SEEDS: Final = 1 << 32
INDEXES: Final = 1 << 29
MOST_DICE: Final = 32
_DROPPED: Final = 1 << 20  # above any face

DICE_STREAM: Final = 0
PLAYER_STREAM: Final = 1
NAME_STREAM: Final = 2
WORLD_STREAM: Final = 3
_MEETING_SALT: Final = 0x2545F4914F6CDD1D  # makes a further stream of the player's key
_LEANING_SALT: Final = 0x1B873593CC9E2D51  # and another
_YOUNGEST_RECRUIT: Final = 14

# How many terms the sensible player means to serve; one is drawn for each life.
_PLANS: Final = vec[i64]([2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 7, 7, 8])
_SINGLES: Final[list[tuple[int, ...]]] = [(face,) for face in range(1, 7)]
_PAIRS: Final[list[tuple[int, ...]]] = [one + other for one in _SINGLES for other in _SINGLES]


def stream_key(seed: i64, index: i64, stream: i64) -> i64:
    return seed << 31 | index << 2 | stream


@final
class Life:
    def __init__(self, characteristics: list[str]) -> None:
        self.pc: Final = Traveller(characteristics)
        self.seed: i64 = 0
        self.index: i64 = 0
        self._dice = Random(0)
        self._player = Random(0)
        self._faces: Final = vec[i64]([0] * MOST_DICE)
        self._dm: i64 = 0
        self._subject = ""
        self._modifiers: list[tuple[str, int]] = []

        # Who decides.
        self.random_player = False
        self.standing: dict[str, list[str]] = {}
        self.terms_asked: i64 = -1
        self.terms_planned: i64 = 0
        self.meeting: Meeting | None = None
        self.leaning: Leaning | None = None
        self.steerer: Steerer | None = None
        self.source: Source | None = None
        self.advised_stands = True  # nobody will look at a question's options
        self._bend: Bend | None = None
        self._bending = False  # the rule's own throws are not bent

        # A past that every life begins with: for each die or question, its ways and its outcome.
        self.past = vec[i64]()
        self._recalled: i64 = 0
        self._recalling = False

        # Of a later chapter.
        self.later = False  # it began from a stored character
        self.passing: Callable[[], None] | None = None  # goes on from a meeting that is in the past
        self.reached: i64 = 0  # the age on the sheet, which a term in hand has still to catch up

        # The latest throw, and how many throws there have been and options offered.
        self.natural: i64 = 0
        self.total: i64 = 0
        self.throws: i64 = 0
        self.offered: i64 = 0

        # The story. `career` and `assignment` are stamped on each event.
        self.logging = False
        self.career = ""
        self.assignment = ""
        self.log: list[Logged] = []
        self._events: list[Event] = []  # as much of the log as has been read
        self.recording = True  # whether the inputs are logged too
        self.inputs: list[Input] = []
        self.settled: i64 = -1  # how many inputs there were when the life last stood between terms
        self.typed: i64 = 0  # throws of a person's own dice
        self._terms_seen: i64 = 0
        self._latest: Logged | None = None
        self._watched = False

    def begin(self, seed: i64, index: i64) -> None:
        self.seed = seed
        self.index = index
        self._dice = Random(stream_key(seed, index, DICE_STREAM))
        self._player = Random(stream_key(seed, index, PLAYER_STREAM))
        self.pc.reset()
        self.terms_planned = _PLANS[self._player.randrange(16)]
        if self.leaning is not None:
            self.leaning.begin(stream_key(seed, index, PLAYER_STREAM) ^ _LEANING_SALT)
        meeting = self.meeting
        if meeting is not None:
            meeting.begin(stream_key(seed, index, PLAYER_STREAM) ^ _MEETING_SALT)
            self.terms_planned = (meeting.age - _YOUNGEST_RECRUIT) // TERM + 1
        self.career = ""
        self.assignment = ""
        self._dm = 0
        self._bend = None
        self._bending = False
        self._recalled = 0
        self._recalling = len(self.past) > 0
        self._wire()
        if self._modifiers:
            self._modifiers = []
        if self.logging:
            self.log = []
            self._events = []
            self.inputs = []
            self.settled = -1
            self.typed = 0
            self._terms_seen = 0
            self._latest = None

    def carry_on(self, past: vec[i64]) -> None:
        """Go on with the life in hand from another past, and with a player who starts afresh."""
        self.past = past
        self._recalled = 0
        self._recalling = len(past) > 0
        self._player = Random(stream_key(self.seed, self.index, PLAYER_STREAM))
        self._subject = ""
        self._wire()

    def bend(self, rule: Bend | None) -> None:
        """Let a rule modify the throws that follow; None ends that."""
        self._bend = rule
        self._wire()

    def _wire(self) -> None:
        self._watched = self.logging or self.source is not None or self._bend is not None
        self.advised_stands = not (
            self.logging
            or self._recalling
            or self.source is not None
            or self.random_player
            or self.leaning is not None
            or self.steerer is not None
            or self.standing
        )

    def at_work(self, years: i64, assignment: str = "") -> None:
        """Mark the coming years as spent in the latest career. A meeting in them ends the life."""
        if self.meeting is not None:
            self._watch_for(self.meeting, years, assignment)

    def _watch_for(self, meeting: Meeting, years: i64, assignment: str) -> None:
        if meeting.falls_within(self.pc, years, assignment, self.reached):
            passing = self.passing
            if passing is None:
                raise Met
            passing()
            self.at_work(years, assignment)

    def _recall(self, ways: i64) -> i64:
        """The next face or answer of the past. After the last, the life runs at full speed."""
        place = self._recalled
        if place == len(self.past) or self.past[place] != ways:
            raise ReplayError("These options do not give every life the same past.")
        self._recalled = place + 2
        if place + 2 == len(self.past):
            self._recalling = False
            self._wire()
        return self.past[place + 1]

    # Dice

    def dm(self, reason: str, amount: i64) -> None:
        """Add a modifier to the next throw."""
        self._dm += amount
        if self._watched and amount:
            self._itemise(reason, amount)

    def concerning(self, subject: str) -> None:
        """Name what the next throw is for, to a player who throws their own dice."""
        self._subject = subject

    def _itemise(self, reason: str, amount: i64) -> None:
        self._modifiers.append((reason, amount))

    def throw(self, step: str, target: i64, dice: i64 = 2, sides: i64 = 6) -> bool:
        """Whether the dice and modifiers make the target or more."""
        return self._cast(step, dice, sides, OVER, target) >= target

    def check(self, step: str, target: i64, dice: i64 = 2) -> bool:
        """Whether the dice and modifiers make the target or less."""
        return self._cast(step, dice, 6, UNDER, target) <= target

    def roll(self, step: str, dice: i64 = 1, sides: i64 = 6) -> i64:
        """The total of dice and modifiers."""
        return self._cast(step, dice, sides, ROLL, 0)

    def best(self, step: str, dice: i64, keep: i64) -> i64:
        """The total of the highest few dice."""
        if self._watched:
            return self._cast_watched(Throw(step, dice, 6, keep, ROLL, 0))
        self._draw(dice, 6, True)
        return self._settle(self._sum_best(dice, keep))

    def roll_on(self, step: str, table: Table[T]) -> T:
        if self._watched:
            return self.read(table, self._watch(step, table.dice, table.sides, ROLL, 0, table))
        return table.rows[table.row_for(self._settle(self._draw(table.dice, table.sides, False)))]

    def read(self, table: Table[T], total: i64) -> T:
        """A table's row for a total already thrown."""
        row = table.row_for(total)
        if self.source is not None:
            self.source.landed(table, row)
        return table.rows[row]

    def _cast(self, step: str, dice: i64, sides: i64, way: i64, target: i64) -> i64:
        if self._watched:
            return self._watch(step, dice, sides, way, target, None)
        return self._settle(self._draw(dice, sides, False))

    def _watch(
        self, step: str, dice: i64, sides: i64, way: i64, target: i64, table: Option | None
    ) -> i64:
        throw = Throw(step, dice, sides, dice, way, target)
        throw.table = table
        return self._cast_watched(throw)

    def _draw(self, dice: i64, sides: i64, shown: bool) -> i64:
        """The total. The faces are sure to be in `_faces` only if they are to be `shown`."""
        self.throws += 1
        if dice == 2 and sides == 6 and not self._recalling:  # these take one draw, not two
            both = self._dice.randrange(36)
            first = (both * 43) >> 8  # both // 6
            second = both - first * 6
            if shown:
                self._faces[0] = first + 1
                self._faces[1] = second + 1
            return first + second + 2
        if dice == 1 and not shown:
            return self._face(sides)
        total: i64 = 0
        for die in range(dice):
            face = self._face(sides)
            self._faces[die] = face
            total += face
        return total

    def _face(self, sides: i64) -> i64:
        return self._recall(sides) if self._recalling else self._dice.randrange(sides) + 1

    def _sum_best(self, dice: i64, keep: i64) -> i64:
        """Sum the faces, after marking the lowest as dropped until `keep` are left."""
        faces = self._faces
        total: i64 = 0
        for die in range(dice):
            total += faces[die]
        for _turn in range(dice - keep):
            lowest: i64 = _DROPPED * MOST_DICE
            for die in range(dice):
                lowest = min(lowest, faces[die] * MOST_DICE + die)
            total -= lowest // MOST_DICE
            faces[lowest % MOST_DICE] = _DROPPED
        return total

    def _settle(self, natural: i64) -> i64:
        self.natural = natural
        self.total = natural + self._dm
        self._dm = 0
        return self.total

    def _cast_watched(self, throw: Throw) -> i64:
        """The same throw, shown to whatever is plugged in."""
        throw.dm = self._dm
        throw.subject, self._subject = self._subject, ""
        throw.modifiers, self._modifiers = self._modifiers, throw.modifiers
        self._dm = 0
        rule = None if self._bending else self._bend
        if rule is not None:
            self._bending = True
            _modify(throw, rule, rule.before(throw))

        self._draw(throw.dice, throw.sides, True)
        faces: tuple[int, ...] = ()
        if self.logging or self.source is not None:
            faces = self._fallen(throw)
        if self.source is not None:
            faces = self.source.faces(throw, faces)
            for die in range(throw.dice):
                self._faces[die] = faces[die]
        natural = self._sum_best(throw.dice, throw.keep)
        event = self._log_throw(throw, faces, natural) if self.logging else None

        if rule is not None:
            _modify(throw, rule, rule.after(throw, natural + throw.dm))
            self._bending = False
            if event is not None:
                _score(self._to_change(event), throw, natural)
                self._latest = event
        self._dm = throw.dm
        return self._settle(natural)

    def _fallen(self, throw: Throw) -> tuple[int, ...]:
        faces = self._faces
        if throw.sides == 6 and throw.dice == 1:
            return _SINGLES[faces[0] - 1]
        if throw.sides == 6 and throw.dice == 2:
            return _PAIRS[faces[0] * 6 + faces[1] - 7]
        return tuple([faces[die] for die in range(throw.dice)])

    def _log_throw(self, throw: Throw, faces: tuple[int, ...], natural: i64) -> Logged:
        by = "" if self.source is None else self.source.by
        event = self._log(throw.step)
        if self.source is not None and self.source.total_only:
            self._record(throw.step, natural, by)
            event.dice_total, event.dice_count = natural, throw.dice
        else:
            self._record(throw.step, faces, by)
            event.dice = faces
        if by == PERSON:
            event.typed = True
            self.typed += 1
        if throw.sides != 6:
            event.sides = throw.sides
        if throw.keep < throw.dice and event.dice:
            event.kept = tuple([face for face in self._faces[: throw.dice] if face != _DROPPED])
        if throw.table is not None:
            event.table = throw.table.name
            event.table_id = cast(Table[Option], throw.table).id()
        _score(event, throw, natural)
        return event

    def _record(self, step: str, value: tuple[int, ...] | int | str, by: str) -> None:
        if not self.recording:
            return
        pc = self.pc
        if pc.terms != self._terms_seen or (pc.terms and step in ("enlistment", "reenlistment")):
            self._terms_seen = pc.terms
            self.settled = len(self.inputs)
        self.inputs.append(Input(step, value, by))

    # Decisions

    def whim(self, ways: i64) -> i64:
        """The sensible player's own draw, from 0 to ways - 1. Only advice may depend on it."""
        return self._player.randrange(ways)

    def choose(self, question: str, options: list[T], advised: i64, about: str = "") -> i64:
        """The index of the answer. `advised` is the sensible player's; a lone option is taken."""
        if self.advised_stands or len(options) == 1:
            return advised
        return self._ask(question, cast(list[Option], options), advised, about)

    def pick(self, question: str, options: list[T], advised: i64, about: str = "") -> T:
        return options[self.choose(question, options, advised, about)]

    def agrees(self, question: str, advised: bool, about: str = "") -> bool:
        return self.choose(question, NO_YES, 1 if advised else 0, about) == 1

    def wants_another_term(self) -> bool:
        """Whether the terms asked for, or else the sensible player's plan, are still to serve."""
        return self.pc.terms < (self.terms_asked if self.terms_asked >= 0 else self.terms_planned)

    def stays(self, question: str) -> bool:
        """Whether to serve on, given the choice. A number of terms asked for settles it."""
        if self.meeting is not None and self.meeting.between_terms:
            self.at_work(TERM)
            if self.pc.age < self.reached:  # part of the next term has been served
                return True
        more = self.wants_another_term()
        if self.terms_asked >= 0:
            return more
        return self.choose(question, LEAVE_STAY, 1 if more else 0, self.career) == 1

    def _ask(self, question: str, options: list[Option], advised: i64, about: str) -> i64:
        answer = self._player.randrange(len(options)) if self.random_player else advised
        if self.standing and question in self.standing:
            for name in self.standing[question]:
                for place in range(i64(len(options))):
                    if options[place].name == name:
                        return place
        if self._recalling:
            return self._recall(len(options))
        self.offered += len(options)
        if self.leaning is not None:
            answer = self.leaning.choose(self.pc, options, answer)
        if self.steerer is not None:
            answer = self.steerer.choose(self.pc, question, options, answer)
        by = ""
        if self.source is not None:
            answer = self.source.answer(Question(question, about, options, answer))
            by = self.source.by
        if self.logging:
            self._record(question, options[answer].name, by)
        return answer

    # The story

    @property
    def events(self) -> list[Event]:
        """The log as it is stored and shown. Throughout one life it is the same list."""
        events = self._events
        for place in range(len(events), len(self.log)):
            events.append(self.log[place].event())
        return events

    def _to_change(self, logged: Logged) -> Logged:
        """Its event, if it has been read, will be made again."""
        if logged.copied:
            del self._events[self.log.index(logged) :]
        return logged

    def last_logged(self) -> Logged:
        """For a rule that learns the career or assignment only from the throw."""
        return self._to_change(self.log[-1])

    def swap_last_two(self) -> None:
        self._to_change(self.log[-2])
        self.log.insert(-1, self.log.pop())

    def event(self, step: str) -> None:
        """Begin an event that has no dice; `tell` says what it was."""
        if self.logging:
            self._log(step)

    def tell(self, outcome: str, what: str = "", amount: i64 = 0) -> None:
        """Say what came of the latest event. A second outcome becomes an event of its own."""
        if self.logging:
            self._tell(outcome, what, amount)

    def _tell(self, outcome: str, what: str, amount: i64) -> None:
        event = self._latest
        if event is None or event.outcome is not None:
            event = self._log("life" if event is None else event.step)
        self._to_change(event).outcome = outcome
        if what:
            event.what = what
        if amount:
            event.amount = amount

    def _log(self, step: str) -> Logged:
        age = max(self.pc.age, self.reached)
        event = Logged(step, age, self.career or None, self.assignment or None)
        self.log.append(event)
        self._latest = event
        return event


def _modify(throw: Throw, rule: Bend, amount: i64) -> None:
    if amount:
        throw.dm += amount
        throw.modifiers.append((rule.label(), amount))


def _score(event: Logged, throw: Throw, natural: i64) -> None:
    event.dm = throw.dm
    event.total = natural + throw.dm
    if throw.modifiers:
        event.modifiers = tuple(throw.modifiers)
    if throw.way != ROLL:
        event.target = throw.target
        event.under = throw.way == UNDER
        event.success = throw.passes(natural + throw.dm)
